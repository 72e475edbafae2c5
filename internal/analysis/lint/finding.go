package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Finding is a fault, with what is needed to show it and to know it again.
type Finding struct {
	record.Finding
	Part   *wiring.Part // nil if the map could not be loaded
	Source mapfile.Excerpt
	// Subject tells it from the other findings of its rule, by nothing that changes
	// when entities are added, reordered or moved. Baselines store it.
	Subject string
}

// counts reports whether a fault holds in a mode that matters, and is not silenced.
func (p *pass) counts(f *fault) bool {
	if p.ignores(f.part.Entity, f.rule) {
		return false
	}
	if p.options.Modes != classes.AllModes {
		return f.modes&p.options.Modes != 0
	}
	return f.modes == 0 || f.modes&p.meant != 0
}

// longestExcerpt is in bytes, of a script's line.
const longestExcerpt = 1024

func (p *pass) finding(f *fault) Finding {
	part, message := f.part, f.message
	if f.modes != 0 && part.Modes&p.meant&^f.modes != 0 {
		message = cmp.Or(f.modes&p.meant, f.modes).String() + ", " + message
	}
	found := Finding{Part: part, Subject: f.subject, Finding: record.Finding{
		File: p.Map.File, Line: part.Line, ID: part.ID, Classname: part.Class(), Rule: f.rule, Severity: record.Warning,
		Modes: f.modes.Names(), Message: message, At: f.at, Path: f.path, Key: f.key, Brush: f.brush,
	}}
	if f.fatal && f.modes != 0 {
		found.Severity = record.Error
	}
	if at, ok := p.place(part); ok && f.at == nil {
		found.At = &at
	}
	if w := f.wire; w != nil && w.Reference != nil {
		found.File, found.Line, found.At = w.Place.File, w.Place.Line, nil
		found.Source = mapfile.Excerpt{Line: w.Place.Line, Text: strings.TrimSpace(p.Script.Files.Excerpt(w.Reference.Pos, longestExcerpt))}
	} else if w != nil && w.Connection != nil {
		found.Source = connectionSource(part, w.Connection)
	} else if f.brush != nil {
		brush := &part.Brushes[*f.brush]
		if found.Line = cmp.Or(brush.Line, part.Line); len(brush.Faces) > 0 {
			found.Source = mapfile.FaceSource(brush, f.face)
		}
	} else if i := pairOf(part, f); i >= 0 {
		found.Source = mapfile.PairSource(part.Entity, i)
	}
	if !f.general {
		found.Subject = subjectOf(part, f)
	}
	return found
}

// NewFinding returns one that has been made outside the linter, about a part as a whole.
func NewFinding(g *wiring.Graph, part *wiring.Part, rule Rule, modes classes.Modes, message string) Finding {
	f := &fault{}
	found := Finding{Part: part, Subject: subjectOf(part, f), Finding: record.Finding{
		File: g.Map.File, Line: part.Line, ID: part.ID, Classname: part.Class(), Rule: rule.Name, Severity: rule.Worst, Modes: modes.Names(), Message: message,
	}}
	if i := pairOf(part, f); i >= 0 {
		found.Source = mapfile.PairSource(part.Entity, i)
	}
	return found
}

// LoadFinding returns the finding for an error that kept a map from being checked.
func LoadFinding(fault *diag.Error) *Finding {
	return &Finding{Subject: fault.Message, Finding: record.Finding{
		File: fault.File, Line: fault.Line, Rule: LoadError.Name, Severity: LoadError.Worst, Modes: classes.AllModes.Names(), Message: fault.Message,
	}}
}

// connectionSource returns the line of a connection, which may be one of the keys.
func connectionSource(part *wiring.Part, c *level.Connection) mapfile.Excerpt {
	if i := slices.IndexFunc(part.Pairs, func(pair level.Pair) bool {
		return pair.Key == c.Output && level.ParseConnection(pair.Key, pair.Value) == *c
	}); i >= 0 {
		return mapfile.PairSource(part.Entity, i)
	}
	value, _ := c.Value()
	return mapfile.Excerpt{Line: c.Line, Text: `"` + c.Output + `" "` + strings.ReplaceAll(value, "\x1b", ",") + `"`}
}

// pairOf returns which pair to show: the last with the key at fault, or else the classname.
func pairOf(part *wiring.Part, f *fault) int {
	if f.pair != nil {
		return *f.pair
	}
	for _, key := range [...]string{cmp.Or(f.key, "classname"), "classname"} {
		for i, pair := range slices.Backward(part.Pairs) {
			if strings.TrimRight(pair.Key, " ") == key {
				return i
			}
		}
	}
	return min(len(part.Pairs)-1, 0)
}

// mostInSubject is how many of an entity's names or links are in the subject of each of its findings.
const mostInSubject = 64

// subjectOf knows an entity by its name, or else by what it points at.
func subjectOf(part *wiring.Part, f *fault) string {
	words := map[string]bool{}
	if part.Function != nil {
		words["name "+part.Function.Name] = true
	}
	for _, n := range part.Names[:min(len(part.Names), mostInSubject)] {
		words["name "+n.Text] = true
	}
	for _, w := range part.Wires[:min(len(part.Wires), mostInSubject)] {
		if len(part.Names) == 0 && w.IsPlain() {
			words[w.Key+" "+w.Name.Text] = true
		}
	}
	if f.subject != "" {
		words[f.subject] = true
	}
	return strings.Join(append([]string{part.Class()}, slices.Sorted(maps.Keys(words))...), ", ")
}
