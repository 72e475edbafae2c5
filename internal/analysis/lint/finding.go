package lint

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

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

func (p *pass) finding(f *fault) finding.Finding {
	part, message := f.part, f.message
	if f.modes != 0 && part.Modes&p.meant&^f.modes != 0 {
		message = cmp.Or(f.modes&p.meant, f.modes).String() + ", " + message
	}
	found := finding.Finding{Node: part, Subject: f.subject, Finding: record.Finding{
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
		found.File = w.ScriptPos.File
		found.Line = w.ScriptPos.Line
		found.At = nil
		found.Source = mapfile.Excerpt{Line: w.ScriptPos.Line, Text: strings.TrimSpace(p.Script.Files.Excerpt(w.Reference.Pos, longestExcerpt))}
	} else if w != nil && w.Connection != nil {
		found.Source = connectionSource(part, w.Connection)
	} else if f.brush != nil {
		brush := &part.Brushes[*f.brush]
		found.Line = cmp.Or(brush.Line, part.Line)
		if len(brush.Faces) > 0 {
			found.Source = mapfile.FaceSource(brush, f.face)
		}
	} else if i := pairOf(part, f); i >= 0 {
		found.Source = mapfile.PairSource(part.Entity, i)
	}
	if !f.general {
		found.Subject = finding.Subject(part, f.subject)
	}
	return found
}

// connectionSource returns the line of a connection, which may be one of the keys.
func connectionSource(part *wiring.Node, c *level.Connection) mapfile.Excerpt {
	if i := slices.IndexFunc(part.Pairs, func(pair level.Pair) bool {
		return pair.Key == c.Output && level.ParseConnection(pair.Key, pair.Value) == *c
	}); i >= 0 {
		return mapfile.PairSource(part.Entity, i)
	}
	value, _ := c.Value()
	return mapfile.Excerpt{Line: c.Line, Text: `"` + c.Output + `" "` + strings.ReplaceAll(value, "\x1b", ",") + `"`}
}

// pairOf returns which pair to show: the one at fault, or else the last with the key at fault.
func pairOf(part *wiring.Node, f *fault) int {
	if f.pair != nil {
		return *f.pair
	}
	return finding.PairIndex(part, f.key)
}
