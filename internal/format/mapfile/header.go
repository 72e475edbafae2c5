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

// headerLength returns how much of the text before the first entity is the file's header. That is all of the text,
// except for a last line that numbers the entity.
func headerLength(text string) int {
	trimmed := strings.TrimRight(text, " \t\r\n")
	if lastLine := strings.LastIndexAny(trimmed, "\r\n") + 1; isNumbering(trimmed[lastLine:]) {
		return lastLine
	}
	return len(text)
}

// The prefixes of the lines of TrenchBroom's header.
const (
	gameLine      = "// Game:"
	formatLine    = "// Format:"
	generatorLine = "// Generator:"
	// rulesLine is mappipe's own. It names the game where the editor's line names a mod, or is missing.
	rulesLine = "// Rules:"
)

func isHeaderLine(comment string) bool {
	return strings.HasPrefix(comment, gameLine) ||
		strings.HasPrefix(comment, formatLine) ||
		strings.HasPrefix(comment, generatorLine) ||
		strings.HasPrefix(comment, rulesLine)
}

// AddHeader adds TrenchBroom's "Game" and "Format" lines to a map that has no source text, unless it has a header.
func AddHeader(m *level.Map, format string) {
	if len(m.Entities) == 0 || slices.ContainsFunc(m.Entities[0].Comments, isHeaderLine) {
		return
	}
	first := m.Entities[0]
	first.Comments = append([]string{gameLine + " " + m.Profile().Title, formatLine + " " + format}, first.Comments...)
}

// RemoveHeader removes TrenchBroom's header lines from a map that has no source text.
func RemoveHeader(m *level.Map) {
	for _, e := range m.Entities {
		e.Comments = slices.DeleteFunc(e.Comments, isHeaderLine)
	}
}

// SetFormat changes the header's "Format" line, if the map has such a line.
func SetFormat(m *level.Map, format string) { setHeaderLine(m, formatLine, format) }

// SetGameLine makes the header's "Game" line name the map's game, if the map has such a line.
func SetGameLine(m *level.Map) {
	setHeaderLine(m, gameLine, m.Profile().Title)
	setHeaderLine(m, rulesLine, m.Profile().Title)
}

func setHeaderLine(m *level.Map, prefix, value string) {
	line := prefix + " " + value
	if start := strings.Index(m.Text.Open, prefix); start >= 0 {
		m.Text.Open = m.Text.Open[:start] + line + m.Text.Open[start+diag.LineLength(m.Text.Open[start:]):]
	}
	for _, e := range m.Entities[:min(len(m.Entities), 1)] {
		i := slices.IndexFunc(e.Comments, func(comment string) bool { return strings.HasPrefix(comment, prefix) })
		if i >= 0 {
			e.Comments[i] = line
		}
	}
}

// RemoveVersion removes Doom 3's "Version" line from a map.
func RemoveVersion(m *level.Map) {
	p := newReparser(m.Text.Open, nil)
	if start := p.pos; p.keyword("Version") {
		p.number()
		_, lineEnd := p.restOfLine()
		m.Text.Open = m.Text.Open[:start] + m.Text.Open[lineEnd:]
	}
	m.Version = 0
}

// BeginsWithEntity reports whether an entity's opening brace is the first token of a text, after its header.
func BeginsWithEntity(text string) bool {
	p := newReparser(text, nil)
	if p.keyword("Version") {
		p.number()
	}
	return p.peek() == '{'
}

// withHeaderLine returns a copy of a map whose header ends with a further line.
func withHeaderLine(m *level.Map, line string) *level.Map {
	named := m.With(m.Entities)
	if open := m.Text.Open; open != "" && !isLineEnd(open[len(open)-1]) {
		named.Text.Open += "\n"
	}
	named.Text.Open += line + "\n"
	return named
}
