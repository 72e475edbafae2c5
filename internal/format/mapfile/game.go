package mapfile

import (
	"strings"

	"mappipe/internal/level"
)

// DetectGame returns the game that a map is for, by its header or else by its syntax.
func DetectGame(m *level.Map) level.Game {
	if m.Version != 0 {
		return level.Doom3
	}
	if game, isStated := HeaderGame(m); isStated || len(m.Entities) == 0 {
		return game
	}
	return gameBySyntax(m)
}

// HeaderGame returns the game that a map's header names, and whether the header names a known game.
func HeaderGame(m *level.Map) (game level.Game, isStated bool) {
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

// gameNames holds the names of games in TrenchBroom's header. Longer names come first, because names are matched by
// prefix, without regard to case or blanks.
var gameNames = []struct {
	name string
	game level.Game
}{
	{"Quake 2", level.Quake2},
	{"Quake 3", level.Quake3},
	{"Doom 3", level.Doom3},
	{"Quake 4", level.Doom3},
	{"Quake", level.Quake},
	{"Hexen 2", level.Hexen2},
	{"Half-Life", level.HalfLife},
	{"Daikatana", level.Daikatana},
	{"Source", level.Source},
}
