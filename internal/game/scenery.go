package game

import (
	"mappipe/internal/diag"
	"mappipe/internal/sim"
)

// scenery holds the classes that only stand there, or are not there at all.
var scenery = map[string]sim.Action{
	"func_wall":        stay,
	"func_bossgate":    stay,
	"air_bubbles":      stay,
	"func_episodegate": (*sim.World).Remove, // it takes a rune to close one
	"func_illusionary": (*sim.World).Remove,
	"info_null":        (*sim.World).Remove,
}

func stay(*sim.World, *sim.Entity) {}

// spawnInert leaves an entity of a class with no behaviour here where it was
// put. It can be killed by name, and warns when it should have reacted.
func spawnInert(_ *sim.World, e *sim.Entity) {
	e.Inert, e.Use, e.Touch = true, warnInert, warnInert
}

func warnInert(w *sim.World, self, _ *sim.Entity) {
	w.Warn(self, "the class %s is not simulated, so it does not react", diag.Quote(self.Class))
}
