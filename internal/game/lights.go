package game

import (
	"mappipe/internal/classes"
	"mappipe/internal/sim"
)

// A light's brightness is baked into the level. All that the game can do is switch some.
var lights = map[string]sim.Action{
	"light":                       spawnLight,
	"light_fluoro":                spawnSwitched,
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

func spawnSwitched(_ *sim.World, e *sim.Entity) {
	if classes.IsSwitched(e.Source) {
		e.Dark, e.Use = e.Has(classes.StartOff), switchLight
	}
}

func switchLight(w *sim.World, e, _ *sim.Entity) {
	e.Dark = !e.Dark
	w.Emit(e, "light").On = new(!e.Dark)
}
