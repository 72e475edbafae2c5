package quake

import (
	"maps"
	"slices"
)

// lightStyles holds the styles of the lights that can be switched. Style 0 stands for all other lights.
type lightStyles struct {
	lit    []bool // whether each style is on, from style 1
	byName map[string]int32
	// ownsNames tells that no clone shares byName.
	ownsNames bool
}

func (s lightStyles) clone() lightStyles {
	s.lit = slices.Clone(s.lit)
	if s.ownsNames {
		s.byName = maps.Clone(s.byName)
	}
	return s
}

// lightStyle returns the number of the style that has a name, and adds the style if it is new.
func (w *World) lightStyle(name string) int32 {
	s := &w.styles
	if s.byName[name] == 0 {
		if !w.IsLoading() && !s.ownsNames {
			s.byName = maps.Clone(s.byName)
			s.ownsNames = true
		}
		s.lit = append(s.lit, true)
		s.byName[name] = int32(len(s.lit))
	}
	return s.byName[name]
}

// setLit switches a style, and with it all the lights that have it.
func (w *World) setLit(style int32, lit bool) { w.styles.lit[style-1] = lit }

// isLit reports whether a style is on. Style 0 always is.
func (w *World) isLit(style int32) bool { return style == 0 || w.styles.lit[style-1] }
