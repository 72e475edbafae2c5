package levelflags

import (
	"errors"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Expanded returns a document whose map has its external maps and instances in their places, as the compiler would put
// them there. The records, and the document that is passed in, stay as they are. Watch, if set, is told of each file
// that is read, and warn of each that cannot be.
func Expanded(doc *record.Document, watch func(path string), warn func(error)) (*record.Document, error) {
	if doc.Map.Compiled != nil || !slices.ContainsFunc(doc.Map.Entities, (*level.Entity).IsIncluder) {
		return doc, nil
	}
	m := doc.Map.Clone()
	ships := map[*level.Entity]bool{}
	for _, e := range m.Exported().Entities {
		ships[e] = true
	}
	var skipped []error
	expander := assemble.Expander{
		Catalog: classes.NewCatalog(nil, nil),
		Read: func(path string) (*level.Map, error) {
			if watch != nil {
				watch(path)
			}
			return infile.ReadMap(path)
		},
		Picks:      func(e *level.Entity) bool { return ships[e] },
		AsCompiled: true,
		Skip:       func(err error) { skipped = append(skipped, err) },
		Losses:     new(dialect.Losses),
		Warn:       func(error) {},
	}
	if _, err := expander.Expand(m); err != nil {
		return nil, err
	}
	if len(skipped) > 0 {
		warn(leftOut(m, skipped[0]))
	}
	return &record.Document{Map: m, Records: doc.Records, Unexpanded: doc.Map}, nil
}

// leftOut returns the warning for a map in which some external maps or instances are still to be expanded.
func leftOut(m *level.Map, firstCause error) error {
	count := 0
	for _, e := range m.Exported().Entities {
		if e.IsIncluder() && !e.IsIdleInstance() {
			count++
		}
	}
	warning := &diag.Error{Pos: m.Pos(0), Message: firstCause.Error()}
	if placed, isPlaced := errors.AsType[*diag.Error](firstCause); isPlaced {
		warning = new(*placed)
	}
	what := diag.Count(max(count, 1), "external map or instance", "external maps or instances")
	warning.Message = "left out the brushes of " + what + ": " + warning.Message
	return warning
}
