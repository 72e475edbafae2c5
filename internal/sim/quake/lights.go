package quake

import (
	"mappipe/internal/base/decimal"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// A light's brightness is baked into the level. All that the game can do is switch some.
var lights = family{
	"light":                       spawnLight,
	"light_fluoro":                spawnSwitched,
	"light_fluorospark":           stay,
	"light_globe":                 (*sim.World).Remove,
	"light_torch_small_walltorch": (*sim.World).Remove,
	"light_flame_large_yellow":    (*sim.World).Remove,
	"light_flame_small_yellow":    (*sim.World).Remove,
	"light_flame_small_white":     (*sim.World).Remove,
}

func spawnLight(w *sim.World, e *sim.Entity) {
	if e.Name.Set {
		spawnSwitched(w, e)
	} else {
		w.Remove(e)
	}
}

// Lights share a style by its number, or else by their name, for which the
// compiler picks one. Each has its own switch, and the last to write it wins.
func spawnSwitched(w *sim.World, e *sim.Entity) {
	if !classes.IsSwitched(e.Source) {
		return
	}
	style := "named " + e.Name.Text
	if number := e.Source.Number("style"); number != 0 {
		style = decimal.String(number)
	}
	makeSwitched(w, e, style)
}

func makeSwitched(w *sim.World, e *sim.Entity, style string) {
	e.Style, e.Dark, e.Use = w.Style(style), e.Has(classes.StartOff), switchLight
	w.SetLit(e.Style, !e.Dark)
}

func switchLight(w *sim.World, e, _ *sim.Entity) { setLight(w, e, e.Dark) }

func setLight(w *sim.World, e *sim.Entity, on bool) {
	if e.Style == 0 || e.Dark != on && w.IsLit(e.Style) == on {
		return
	}
	e.Dark = !on
	w.SetLit(e.Style, on)
	w.Emit(e, record.EventLight).On = &on
}
