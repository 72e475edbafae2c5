package game

import (
	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/sim"
)

var keys = map[string]sim.Action{silverKeyClass: spawnKey, goldKeyClass: spawnKey}

const silverKeyClass, goldKeyClass = "item_key1", "item_key2"

// The bits of an entity's Items.
const (
	silverKey = 1 << iota
	goldKey
)

var itemBits = map[string]uint32{silverKeyClass: silverKey, goldKeyClass: goldKey}

// itemMargin makes up the difference between an item's reach, 16 sideways and 1
// up and down, and a trigger's.
var itemMargin = geom.Vec{14, 14, -1}

func spawnKey(_ *sim.World, e *sim.Entity) {
	body, _ := classes.Box(e.Class)
	e.Box, e.Items, e.Trigger, e.Touch = body.Grown(itemMargin), itemBits[e.Class], true, touchKey
}

// A key that the player holds already stays where it is.
func touchKey(w *sim.World, e, other *sim.Entity) {
	if !other.IsPlayer() || other.Health <= 0 || other.Items&e.Items != 0 {
		return
	}
	other.Items |= e.Items
	w.Emit(e, "pickup")
	w.Activator = other.Ref
	fire(w, e)
	w.Remove(e)
}

// keyName is what a locked door calls its key, which depends on the level's theme.
func keyName(w *sim.World, key uint32) string {
	metal := "silver"
	if key == goldKey {
		metal = "gold"
	}
	switch w.At(sim.Worldspawn).WorldType {
	case 1:
		return metal + " runekey"
	case 2:
		return metal + " keycard"
	}
	return metal + " key"
}
