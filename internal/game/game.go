// Package game is how Quake's classes behave, one file to a family. It stands
// behind the seam that package sim defines, and keeps no state of its own.
//
// A class is a spawn function that fills in an entity's defaults and a few
// callbacks. Two shared routines carry most of the work: fire, which applies
// the firing rule, and travel, which takes a mover to a goal. Where the
// original game does something odd, so does this package.
package game

import (
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/sim"
)

// Quake is the original game: the full one, with no runes held.
type Quake struct{}

// families are the classes with a behaviour. Each file lists its own.
var families = []map[string]sim.Action{doors, secretDoors, buttons, plats, trains, triggers, touchTriggers, lights, keys, scenery}

// Spawn readies an entity by its class, or removes it if it is not in this mode.
func (Quake) Spawn(w *sim.World, e *sim.Entity) {
	switch {
	case e.Ref == sim.Worldspawn:
		return
	case e.Class == "", classes.IsWorldGeometry(e.Class), classes.ModesOf(w.Map.Game, e.Source)&mode(w) == 0:
		w.Remove(e)
		return
	}
	for _, family := range families {
		if spawn, known := family[e.Class]; known {
			spawn(w, e)
			return
		}
	}
	if !strings.HasPrefix(e.Class, "info_") && !strings.HasPrefix(e.Class, "ambient_") && !classes.IsLight(e.Class) {
		spawnInert(w, e)
	}
}

func mode(w *sim.World) classes.Modes { return classes.ModeFor(w.Skill, w.Deathmatch) }
