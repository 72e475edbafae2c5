package mapfile

import (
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
	title, hasTitle := headerValue(m, gameLine)
	if named := profile.ByHeader(title); named != nil || len(m.Entities) == 0 {
		return gameOf(named)
	}
	format, _ := headerValue(m, formatLine)
	game := gameBySyntax(m)
	if named := profile.ByHeader(format); named != nil {
		game = gameOf(named)
	}
	switch shown := gameByClasses(m); {
	case shown != nil && (hasTitle || sharesDialect(shown, game.Profile())):
		return gameOf(shown)
	case hasTitle:
		return level.Generic
	}
	return game
}

// gameOf returns the game of a profile, and Quake for nil.
func gameOf(p *profile.Profile) level.Game {
	if p == nil {
		return level.Quake
	}
	return level.Game(p.Name)
}

// sharesDialect reports whether the faces of one game can be taken for another's.
func sharesDialect(a, b *profile.Profile) bool {
	hasFlags := func(p *profile.Profile) bool { return p.Contents == profile.Bits || p.ShowsBareImages }
	return hasFlags(a) && hasFlags(b) ||
		slices.ContainsFunc(a.Dialects, func(dialect string) bool { return slices.Contains(b.Dialects, dialect) })
}

// maxTelltaleClasses is how many distinct classes of a map are looked at to tell its game.
const maxTelltaleClasses = 1000

// gameByClasses returns the profile of the game whose classes a map has, or nil.
func gameByClasses(m *level.Map) *profile.Profile {
	classes := map[string]bool{}
	for i := 0; i < len(m.Entities) && len(classes) < maxTelltaleClasses; i++ {
		classes[m.Entities[i].Class()] = true
	}
	return profile.ByClasses(maps.Keys(classes))
}

// HasGameLine reports whether a map's header names a game.
func HasGameLine(m *level.Map) bool {
	_, has := headerValue(m, gameLine)
	return has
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
