package mapfile

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// isNumbering reports whether a comment is an editor's "// entity 12".
func isNumbering(comment string) bool {
	number, found := strings.CutPrefix(strings.TrimRight(comment, " \t"), "// entity ")
	return found && number != "" && strings.Trim(number, "0123456789") == ""
}

// headerLength tells how much of the text before the first entity is about the
// whole file: all but a last line that numbers the entity.
func headerLength(text string) int {
	trimmed := strings.TrimRight(text, " \t\r\n")
	if lastLine := strings.LastIndexAny(trimmed, "\r\n") + 1; isNumbering(trimmed[lastLine:]) {
		return lastLine
	}
	return len(text)
}

// The beginnings of the lines of TrenchBroom's header.
const (
	gameLine      = "// Game:"
	formatLine    = "// Format:"
	generatorLine = "// Generator:"
)

func isHeaderLine(comment string) bool {
	return strings.HasPrefix(comment, gameLine) || strings.HasPrefix(comment, formatLine) || strings.HasPrefix(comment, generatorLine)
}

// AddHeader gives a map that has no layout TrenchBroom's first two lines, unless it has them.
func AddHeader(m *level.Map, format string) {
	if len(m.Entities) == 0 || slices.ContainsFunc(m.Entities[0].Comments, isHeaderLine) {
		return
	}
	for _, known := range gameNames {
		if first := m.Entities[0]; known.game == m.Game {
			first.Comments = append([]string{gameLine + " " + known.name, formatLine + " " + format}, first.Comments...)
			return
		}
	}
}

// RemoveHeader takes TrenchBroom's lines off a map that has no layout.
func RemoveHeader(m *level.Map) {
	for _, e := range m.Entities {
		e.Comments = slices.DeleteFunc(e.Comments, isHeaderLine)
	}
}

// SetFormat changes the format that the header names, if it names one.
func SetFormat(m *level.Map, format string) {
	line := formatLine + " " + format
	if start := strings.Index(m.Text.Open, formatLine); start >= 0 {
		m.Text.Open = m.Text.Open[:start] + line + m.Text.Open[start+diag.LineLength(m.Text.Open[start:]):]
	}
	for _, e := range m.Entities[:min(len(m.Entities), 1)] {
		i := slices.IndexFunc(e.Comments, func(comment string) bool { return strings.HasPrefix(comment, formatLine) })
		if i >= 0 {
			e.Comments[i] = line
		}
	}
}

// RemoveVersion takes Doom 3's "Version" line off a map.
func RemoveVersion(m *level.Map) {
	p := newReparser(m.Text.Open, nil)
	if start := p.pos; p.keyword("Version") {
		p.number()
		_, lineEnd := p.restOfLine()
		m.Text.Open = m.Text.Open[:start] + m.Text.Open[lineEnd:]
	}
	m.Version = 0
}

// BeginsWithEntity reports whether an entity's brace is the first thing in a text, after its header.
func BeginsWithEntity(text string) bool {
	p := newReparser(text, nil)
	if p.keyword("Version") {
		p.number()
	}
	return p.peek() == '{'
}
