package mapfile

import (
	"strings"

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

// gameNames maps TrenchBroom's names for games and formats, in lower case and
// without blanks, to games. Longer names come first, since a prefix matches.
var gameNames = []struct {
	prefix string
	game   level.Game
}{
	{"quake2", level.Quake2}, {"quake3", level.Quake3}, {"quake4", level.Doom3}, {"quake", level.Quake},
	{"doom3", level.Doom3}, {"hexen2", level.Hexen2}, {"half-life", level.HalfLife}, {"daikatana", level.Daikatana},
}

// detectGame tells whose rules apply: by the header, or else by the syntax.
func detectGame(m *level.Map) level.Game {
	if m.Version != 0 {
		return level.Doom3
	}
	if len(m.Entities) == 0 {
		return level.Quake
	}
	for _, comment := range m.Entities[0].Comments {
		name, found := strings.CutPrefix(comment, "// Game:")
		if !found {
			name, found = strings.CutPrefix(comment, "// Format:")
		}
		name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
		for _, known := range gameNames {
			if found && strings.HasPrefix(name, known.prefix) {
				return known.game
			}
		}
	}
	return gameBySyntax(m)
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
