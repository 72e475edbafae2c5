package sim

import "maps"

// LightStyle returns the number, from 1, of the light style that has a name.
func (w *World) LightStyle(name string) int32 {
	if w.styles[name] == 0 {
		if !w.loading && !w.ownsStyles {
			// Clones share it by now.
			w.styles = maps.Clone(w.styles)
			w.ownsStyles = true
		}
		w.lit = append(w.lit, true)
		w.styles[name] = int32(len(w.lit))
	}
	return w.styles[name]
}

// SetLit switches a style, and with it all the lights that have it.
func (w *World) SetLit(style int32, lit bool) { w.lit[style-1] = lit }

// IsLit reports whether a style is on. Style 0 always is.
func (w *World) IsLit(style int32) bool { return style == 0 || w.lit[style-1] }
