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
	"light_fluorospark":           doNothing,
	"light_globe":                 (*sim.World).Remove,
	"light_torch_small_walltorch": (*sim.World).Remove,
	"light_flame_large_yellow":    (*sim.World).Remove,
	"light_flame_small_yellow":    (*sim.World).Remove,
	"light_flame_small_white":     (*sim.World).Remove,
}

func spawnLight(w *sim.World, e *sim.Entity) {
	if e.TargetName.Set {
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
	style := "named " + e.TargetName.Text
	if number := e.Source.Number("style"); number != 0 {
		style = decimal.String(number)
	}
	initSwitchedLight(w, e, style)
}

func initSwitchedLight(w *sim.World, e *sim.Entity, style string) {
	e.LightStyle, e.LightOff, e.Use = w.LightStyle(style), e.HasSpawnFlag(classes.StartOff), switchLight
	w.SetLit(e.LightStyle, !e.LightOff)
}

func switchLight(w *sim.World, e, _ *sim.Entity) { setLight(w, e, e.LightOff) }

func setLight(w *sim.World, e *sim.Entity, on bool) {
	if e.LightStyle == 0 || e.LightOff != on && w.IsLit(e.LightStyle) == on {
		return
	}
	e.LightOff = !on
	w.SetLit(e.LightStyle, on)
	w.Emit(e, record.EventLight).On = &on
}
