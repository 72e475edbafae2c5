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

// maxFreeStyle is the highest light style that a level can use for itself. The game sets style 63.
const maxFreeStyle = 62

// lightStyles holds the switched light styles of one or more maps. Lights that share a style are switched together,
// whatever their names.
type lightStyles struct {
	explicit map[int]bool
	// named holds the names of lights without a style key. The compiler assigns styles to these names, from the first
	// switched style up.
	named map[string]bool
}

func newLightStyles() *lightStyles {
	return &lightStyles{explicit: map[int]bool{}, named: map[string]bool{}}
}

// switchedStyle returns a light's explicit style, or else its name. Both are zero if the light cannot be switched.
func switchedStyle(game level.Game, e *level.Entity) (number int, name string) {
	switch style := e.Number("style"); {
	case !classes.IsLight(e.Class()), !game.Profile().Lights.SwitchesStyles:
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

// clashesWith returns the explicit styles of a later map that s has too, or that the compiler may assign to the names
// in s. It also reports whether the compiler would assign one of the later map's names a style that is explicit in s.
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

// separate gives a later map's lights new styles where they would clash with s, and returns how many styles it has
// changed.
func (s *lightStyles) separate(m *level.Map, warn func(error)) (changed int) {
	type style struct {
		number int
		name   string
	}
	own := newLightStyles().add(m)
	numbers, namesClash := s.clashesWith(own)
	// New styles are taken from the top, away from the styles that the compiler assigns.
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
				warn(diag.Errorf(m.Pos(e.Line),
					"%s may be switched together with the lights of another map, since no style is left to give it", e))
				continue
			}
			fresh[old] = next
			next--
		}
		edit.Set(m, e, "style", strconv.Itoa(fresh[old]))
	}
	return len(fresh)
}
