package assemble

import (
	"maps"
	"slices"
	"strconv"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// maxFreeStyle is the highest style that a level can have for itself. The game sets the one above it.
const maxFreeStyle = 62

// lightStyles is the switched styles of one or more maps. Lights that share a style are switched together, whatever their names.
type lightStyles struct {
	explicit map[int]bool
	// named holds the names of lights that state no style. The compiler numbers those from the first switched style up.
	named map[string]bool
}

func newLightStyles() *lightStyles {
	return &lightStyles{explicit: map[int]bool{}, named: map[string]bool{}}
}

// switchedStyle returns the style that a light states, or else its name. Both are zero if it cannot be switched.
func switchedStyle(game level.Game, e *level.Entity) (number int, name string) {
	switch style := e.Number("style"); {
	case !classes.IsLight(e.Class()), game == level.Quake3, game == level.Doom3:
	case style >= classes.FirstSwitchedStyle && style <= maxFreeStyle+1:
		return int(style), ""
	case style == 0:
		return 0, e.Value("targetname")
	}
	return 0, ""
}

func (s *lightStyles) add(m *level.Map) *lightStyles {
	for _, e := range m.Entities {
		switch number, name := switchedStyle(m.Game, e); {
		case number != 0:
			s.explicit[number] = true
		case name != "":
			s.named[name] = true
		}
	}
	return s
}

// clashesWith returns those of a later map's stated styles that these have too, or may be given by the compiler.
// It also tells whether the compiler would give one of that map's names a style which these state.
func (s *lightStyles) clashesWith(own *lightStyles) (numbers []int, namesClash bool) {
	givenBefore := classes.FirstSwitchedStyle + len(s.named)
	givenInAll := givenBefore + len(own.named)
	for _, number := range slices.Sorted(maps.Keys(own.explicit)) {
		if s.explicit[number] || len(s.named) > 0 && number < givenInAll {
			numbers = append(numbers, number)
		}
	}
	for number := range s.explicit {
		namesClash = namesClash || number >= givenBefore && number < givenInAll
	}
	return numbers, namesClash
}

// separate gives a later map's lights other styles where they would share one with these, and returns how many styles have changed.
func (s *lightStyles) separate(m *level.Map, warn func(error)) (changed int) {
	type style struct {
		number int
		name   string
	}
	own := newLightStyles().add(m)
	numbers, namesClash := s.clashesWith(own)
	// Styles are taken from the top, away from those that the compiler gives out.
	next := maxFreeStyle
	lowest := classes.FirstSwitchedStyle + len(s.named) + len(own.named)
	fresh := map[style]int{}
	for _, e := range m.Entities {
		var old style
		old.number, old.name = switchedStyle(m.Game, e)
		if !slices.Contains(numbers, old.number) && (!namesClash || old.name == "") {
			continue
		}
		if fresh[old] == 0 {
			for s.explicit[next] || own.explicit[next] {
				next--
			}
			if next < lowest {
				warn(diag.Errorf(m.Pos(e.Line), "%s may be switched together with the lights of another map, since no style is left to give it", e))
				continue
			}
			fresh[old] = next
			next--
		}
		edit.Set(m, e, "style", strconv.Itoa(fresh[old]))
	}
	return len(fresh)
}
