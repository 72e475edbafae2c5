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

// checkedModes returns the modes whose findings are reported.
func (p *pass) checkedModes() classes.Modes {
	if p.options.Modes != classes.AllModes {
		return p.options.Modes
	}
	return p.intendedModes
}

// shouldReport reports whether a fault holds in a mode that matters, and is not silenced.
func (p *pass) shouldReport(f *fault) bool {
	if p.ignores(f.node.Entity, f.rule) {
		return false
	}
	return f.modes&p.checkedModes() != 0 || f.modes == 0 && p.options.Modes == classes.AllModes
}

// maxExcerptLength is the maximum length in bytes of the script line that a finding shows.
const maxExcerptLength = 1024

// finding turns a fault into a finding, with its severity, its position and its source line.
func (p *pass) finding(f *fault) finding.Finding {
	node, message := f.node, f.message
	if f.modes != 0 && node.Modes&p.intendedModes&^f.modes != 0 {
		message = cmp.Or(f.modes&p.intendedModes, f.modes).String() + ", " + message
	}
	found := finding.Finding{Node: node, Subject: f.subject, EntFile: p.Map.EntFile, Finding: record.Finding{
		File: p.Map.File, Line: node.Line, ID: node.ID, Classname: node.Class(), Rule: f.rule, Severity: record.Warning,
		Modes: f.modes.Names(), Message: message, At: f.at, Path: f.path, Key: f.key, Brush: f.brush,
	}}
	if f.fatal && f.modes != 0 {
		found.Severity = record.Error
	}
	if at, ok := p.position(node); ok && f.at == nil {
		found.At = &at
	}
	if w := f.wire; w != nil && w.Reference != nil {
		found.File = w.ScriptPos.File
		found.Line = w.ScriptPos.Line
		found.At = nil
		excerpt := p.Script.Files.Excerpt(w.Reference.Pos, maxExcerptLength)
		found.Source = mapfile.Excerpt{Line: w.ScriptPos.Line, Text: strings.TrimSpace(excerpt)}
	} else if w != nil && w.Connection != nil {
		found.Source = connectionSource(node, w.Connection)
	} else if f.brush != nil {
		brush := &node.Brushes[*f.brush]
		found.Line = cmp.Or(brush.Line, node.Line)
		if len(brush.Faces) > 0 {
			found.Source = mapfile.FaceSource(brush, f.face)
		}
	} else if i := pairIndex(node, f); i >= 0 {
		found.Source = mapfile.PairSource(node.Entity, i)
	}
	if !f.isGlobalSubject {
		found.Subject = finding.Subject(node, f.subject)
	}
	return found
}

// connectionSource returns the source line of a connection, which may be stored as one of the entity's keys.
func connectionSource(node *wiring.Node, c *level.Connection) mapfile.Excerpt {
	if i := slices.IndexFunc(node.Pairs, func(pair level.Pair) bool {
		return pair.Key == c.Output && level.ParseConnection(pair.Key, pair.Value) == *c
	}); i >= 0 {
		return mapfile.PairSource(node.Entity, i)
	}
	value, _ := c.Value()
	return mapfile.Excerpt{Line: c.Line, Text: `"` + c.Output + `" "` + strings.ReplaceAll(value, "\x1b", ",") + `"`}
}

// pairIndex returns the index of the pair to show: the pair at fault, or else the last pair with the key at fault.
func pairIndex(node *wiring.Node, f *fault) int {
	if f.pair != nil {
		return *f.pair
	}
	return finding.PairIndex(node, f.key)
}
