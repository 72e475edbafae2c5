package merge

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// Result is a merged map, with what a person still has to look at.
type Result struct {
	// Map has the lines of the three files that it was made from. [Result.Report] tells the lines that it gets.
	Map *level.Map

	clashes  []*Clash
	warnings []warning
}

// Clash is two edits that cannot be combined.
type Clash struct {
	record.Clash
	// subject is the entity that the clash is listed on, and parked the entity that holds their side of it.
	subject, parked *level.Entity
}

func newClash(what, reason string) *Clash {
	return &Clash{Clash: record.Clash{What: what, Message: reason}}
}

// warning is about an entity that has been merged cleanly, but may not work as either side meant.
type warning struct {
	subject *level.Entity
	message string
}

func (r *Result) warn(subject *level.Entity, format string, args ...any) {
	r.warnings = append(r.warnings, warning{subject, fmt.Sprintf(format, args...)})
}

// HasReport reports whether there are any clashes or warnings.
func (r *Result) HasReport() bool { return len(r.clashes)+len(r.warnings) > 0 }

// Report returns the clashes and the warnings, with their places in the written map. That is the merged map as it has
// been read back.
func (r *Result) Report(written *level.Map) (clashes []record.Clash, warnings []error) {
	rewritten := make(map[*level.Entity]*level.Entity, len(written.Entities))
	for i, e := range r.Map.Entities {
		rewritten[e] = written.Entities[i]
	}
	keyLines := map[*level.Entity]map[string]int{}
	for _, c := range r.clashes {
		clash := c.Clash
		subject := rewritten[c.subject]
		clash.File = written.File
		clash.ID = subject.ID
		clash.Classname = subject.Class()
		clash.Line = subject.Line
		clash.ParkedID = rewritten[c.parked].ID
		clash.ParkedLine = rewritten[c.parked].Line
		switch {
		case clash.What == match.KindBrush:
			clash.Line = subject.Brushes[*clash.Index].Line
		case clash.What == match.KindPatch:
			clash.Line = subject.Patches[*clash.Index].Line
		case clash.Key != "":
			if keyLines[subject] == nil {
				keyLines[subject] = mapfile.KeyLines(subject)
			}
			clash.Line = cmp.Or(keyLines[subject][clash.Key], clash.Line)
		}
		clashes = append(clashes, clash)
	}
	slices.SortStableFunc(clashes, func(a, b record.Clash) int { return cmp.Compare(a.Line, b.Line) })
	for _, w := range r.warnings {
		// An entity may have been parked since it was warned of.
		if subject := rewritten[w.subject]; subject != nil {
			warnings = append(warnings, diag.Errorf(written.Pos(subject.Line), "%s: %s", subject, w.message))
		}
	}
	return clashes, warnings
}
