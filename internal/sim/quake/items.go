package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// placeDelay is how long an item waits to be dropped, so that doors and plats are in place.
const placeDelay = 0.2

func spawnItem(w *sim.World, e *sim.Entity) {
	if e.Class == "item_sigil" && e.Flags == 0 && objerror(w, e, "has no spawnflags to say which rune it is") {
		return
	}
	e.Box, _ = classes.Box(e.Class)
	w.Schedule(e, placeDelay, placeItem)
}

// An item with no floor within reach, or stuck in a wall, is lost.
func placeItem(w *sim.World, e *sim.Entity) {
	e.Solid = sim.Pickup
	e.Motion = sim.Tossed
	e.Touch = touchItem
	if drop(w, e, classes.ItemLift) {
		return
	}
	// Only an item that a machine may hang on is worth a warning in every run.
	if e.Target.Set || e.KillTarget.Set || pickups[e.Class].bit&(silverKey|goldKey) != 0 || e.Class == "item_sigil" {
		w.Warn(e, "%s is lost, as it is stuck in a wall or has no floor within 256 units", e)
	}
	w.Remove(e)
}

// drop raises an entity and sets it down on the floor, and reports whether it
// has found one. In a fragment it stays where it is.
func drop(w *sim.World, e *sim.Entity, lift geom.Vec) bool {
	if w.Fragment {
		e.OnGround = true
		w.Put(e, e.Origin)
		return true
	}
	w.Put(e, e.Origin.Add(lift))
	return w.Drop(e)
}

// An item that the player refuses stays, and fires nothing.
func touchItem(w *sim.World, e, other *sim.Entity) {
	kind := pickups[e.Class]
	if !other.IsPlayer() || other.Health <= 0 || !kind.take(w, e, kind) {
		return
	}
	w.Begin(e, record.EventPickup)
	e.Solid = sim.NotSolid
	e.Spent = true
	w.Stir(e)
	switch {
	case e.Class == "item_sigil":
		show(w, e, "You got the rune!")
	case isMegahealth(e):
		w.Schedule(e, rotDelay, rot)
	default:
		awaitRespawn(w, e)
	}
	w.Activator = other.Ref
	fire(w, e)
	w.End()
}

// rotDelay is how long a megahealth lasts before it starts to wear off, by a point a second.
const rotDelay = 5

func rot(w *sim.World, e *sim.Entity) {
	if player := w.Player(); player.Health > fullHealth {
		player.Health--
		w.Schedule(e, 1, rot)
	} else {
		awaitRespawn(w, e)
	}
}

func awaitRespawn(w *sim.World, e *sim.Entity) {
	if after := pickups[e.Class].respawn; w.Deathmatch && after > 0 {
		w.Schedule(e, after, respawn)
	}
}

func respawn(w *sim.World, e *sim.Entity) {
	e.Solid = sim.Pickup
	e.Spent = false
	w.Put(e, e.Origin)
	w.Emit(e, record.EventRespawn).Origin = sim.Point(e.Origin)
}

const backpackTime = 120

// dropBackpack leaves the ammunition of a monster that has died in one piece.
func dropBackpack(w *sim.World, monster *sim.Entity, loot supply) {
	pack := w.Helper(monster)
	pack.Box, _ = classes.Box("item_armor1")
	pack.Solid = sim.Pickup
	pack.Motion = sim.Tossed
	pack.Touch = touchBackpack
	pack.Items = uint32(loot.kind)
	pack.Count = loot.count
	w.Put(pack, monster.Origin.Add(geom.Vec{2: monster.Box.Min[2]}))
	w.Launch(pack, geom.Vec{w.Between(-100, 100), w.Between(-100, 100), 300})
	w.Schedule(pack, backpackTime, (*sim.World).Remove)
}

func touchBackpack(w *sim.World, pack, other *sim.Entity) {
	if other.IsPlayer() && other.Health > 0 {
		supply{ammunition(pack.Items), pack.Count}.addTo(&w.Client)
		w.Remove(pack)
	}
}
