package mapfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// DetectGame returns the game that a map is for: the one that its header names, or else the one that its classes or its
// syntax show. A map whose header names an unknown game, and whose classes are no known game's, is for a game of one's
// own.
func DetectGame(m *level.Map) level.Game {
	if m.Version != 0 {
		return level.Doom3
	}
	rules, _ := headerValue(m, rulesLine)
	title, hasTitle := headerValue(m, gameLine)
	if named := cmp.Or(profile.ByHeader(rules), profile.ByHeader(title)); named != nil || len(m.Entities) == 0 {
		return gameOf(named)
	}
	if hasTitle {
		return gameOf(cmp.Or(gameByClasses(m, profile.ManyTelltales), level.Generic.Profile()))
	}
	format, _ := headerValue(m, formatLine)
	var game level.Game
	if named := profile.ByHeader(format); named != nil {
		game = gameOf(named)
	} else {
		game = gameBySyntax(m)
	}
	if alike := lookalikes[game]; alike != nil {
		if shown := gameOf(gameByClasses(m, profile.FewTelltales)); slices.Contains(alike, shown) {
			return shown
		}
	}
	return game
}

// lookalikes holds, for a game, the games whose faces can look the same as its own.
var lookalikes = map[level.Game][]level.Game{
	level.Quake:  {level.HalfLife, level.Hexen2},
	level.Quake2: {level.Quake3},
}

// KeepGame returns a map that will be read as being for the same game as m. That is m itself, unless the entities that
// showed the game have been left out. Then it is a copy whose header has a line that names the game's rules.
func KeepGame(m *level.Map) *level.Map {
	// Records that name no game only say that nothing was known of it.
	if len(m.Entities) == 0 || m.Game == level.Generic || m.Game == level.Quake && m.Stream != "" {
		return m
	}
	first := *m.Entities[0]
	header := strings.FieldsFunc(m.Text.Open, func(r rune) bool { return r == '\r' || r == '\n' })
	first.Comments = append(header, first.Comments...)
	if DetectGame(m.With(slices.Concat([]*level.Entity{&first}, m.Entities[1:]))) == m.Game {
		return m
	}
	return withHeaderLine(m, rulesLine+" "+m.Profile().Title)
}

// gameOf returns the game of a profile, and Quake for nil.
func gameOf(p *profile.Profile) level.Game {
	if p == nil {
		return level.Quake
	}
	return level.Game(p.Name)
}

// maxTelltaleClasses is how many distinct classes of a map are looked at to tell its game.
const maxTelltaleClasses = 1000

// gameByClasses returns the profile of the game whose classes a map has, or nil.
func gameByClasses(m *level.Map, enough int) *profile.Profile {
	classes := map[string]bool{}
	for i := 0; i < len(m.Entities) && len(classes) < maxTelltaleClasses; i++ {
		classes[m.Entities[i].Class()] = true
	}
	return profile.ByClasses(maps.Keys(classes), enough)
}

// HasGameLine reports whether a map's header names a game.
func HasGameLine(m *level.Map) bool {
	_, has := headerValue(m, gameLine)
	_, hasRules := headerValue(m, rulesLine)
	return has || hasRules
}

// headerValue returns what follows a prefix in a map's header, and whether anything does.
func headerValue(m *level.Map, prefix string) (value string, has bool) {
	for _, first := range m.Entities[:min(len(m.Entities), 1)] {
		for _, comment := range first.Comments {
			if rest, found := strings.CutPrefix(comment, prefix); found {
				value = strings.TrimSpace(rest)
				return value, value != ""
			}
		}
	}
	return "", false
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
