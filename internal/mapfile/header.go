package mapfile

import (
	"slices"
	"strings"

	"mappipe/internal/diag"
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

// gameNames holds the names of games in TrenchBroom's header. Longer names come
// first, since a prefix matches, whatever its case and blanks.
var gameNames = []struct {
	name string
	game level.Game
}{
	{"Quake 2", level.Quake2}, {"Quake 3", level.Quake3}, {"Doom 3", level.Doom3}, {"Quake 4", level.Doom3}, {"Quake", level.Quake},
	{"Hexen 2", level.Hexen2}, {"Half-Life", level.HalfLife}, {"Daikatana", level.Daikatana}, {"Source", level.Source},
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
		if i := slices.IndexFunc(e.Comments, func(comment string) bool { return strings.HasPrefix(comment, formatLine) }); i >= 0 {
			e.Comments[i] = line
		}
	}
}

// RemoveVersion takes Doom 3's "Version" line off a map.
func RemoveVersion(m *level.Map) {
	p := rereader(m.Text.Open, nil)
	if start := p.pos; p.keyword("Version") {
		p.number()
		_, lineEnd := p.restOfLine()
		m.Text.Open = m.Text.Open[:start] + m.Text.Open[lineEnd:]
	}
	m.Version = 0
}

// DetectGame tells whose rules apply: by the header, or else by the syntax.
func DetectGame(m *level.Map) level.Game {
	if m.Version != 0 {
		return level.Doom3
	}
	if game, isStated := StatedGame(m); isStated || len(m.Entities) == 0 {
		return game
	}
	return gameBySyntax(m)
}

// StatedGame returns the game that a map's header names, if it names one that is known.
func StatedGame(m *level.Map) (game level.Game, isStated bool) {
	if len(m.Entities) == 0 {
		return level.Quake, false
	}
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, " ", "")) }
	for _, comment := range m.Entities[0].Comments {
		name, found := strings.CutPrefix(comment, gameLine)
		if !found {
			name, found = strings.CutPrefix(comment, formatLine)
		}
		for _, known := range gameNames {
			if found && strings.HasPrefix(plain(name), plain(known.name)) {
				return known.game, true
			}
		}
	}
	return level.Quake, false
}

func gameBySyntax(m *level.Map) level.Game {
	game := level.Quake
	if strings.Contains(strings.ToLower(m.Entities[0].Value("wad")), "halflife.wad") {
		game = level.HalfLife
	}
	for _, e := range m.Entities {
		if len(e.Patches) > 0 {
			if e.Patches[0].Steps != nil {
				return level.Doom3
			}
			return level.Quake3
		}
		for i := range e.Brushes {
			for k := range e.Brushes[i].Faces {
				switch f := &e.Brushes[i].Faces[k]; {
				case f.Syntax == level.BrushDef3:
					return level.Doom3
				case f.Syntax == level.BrushDef, len(f.Extras) == 3 && f.Texture == "common/caulk":
					return level.Quake3
				case len(f.Extras) == 6:
					return level.Daikatana
				case len(f.Extras) == 3:
					game = level.Quake2
				case len(f.Extras) == 1 && game == level.Quake:
					game = level.Hexen2
				case f.Syntax == level.Valve && strings.EqualFold(f.Texture, "aaatrigger"):
					game = level.HalfLife
				}
			}
		}
	}
	return game
}
