package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// placeDelay is how long an item waits to be dropped, so that doors and plats are in place.
const placeDelay = 0.2

func isRune(e *Entity) bool { return e.Def.Item.Kind == classes.GivesRune }

func spawnItem(w *World, e *Entity) {
	if isRune(e) && e.SpawnFlags == 0 && objerror(w, e, "has no spawnflags to say which rune it is") {
		return
	}
	e.Box = e.Def.Box
	w.SetThink(e, placeDelay, placeItem)
}

// placeItem drops an item to the floor. An item with no floor within reach, or stuck in a wall, is lost.
func placeItem(w *World, e *Entity) {
	e.Solid = sim.SolidTrigger
	e.Flags |= sim.FlagItem
	e.MoveType = sim.MoveToss
	e.Touch = touchItem
	if dropToFloor(w, e, classes.ItemLift) {
		return
	}
	// Only an item that the level's logic may depend on is worth a warning in every run.
	isKey := e.Def.Item.Kind == classes.GivesKey
	if e.Target.Set || e.KillTarget.Set || isKey || isRune(e) {
		w.Warn(e, "%s is lost, as it is stuck in a wall or has no floor within 256 units", e)
	}
	w.Remove(e)
}

// dropToFloor raises an entity and sets it down on the floor, and reports whether it has found a floor. In a fragment
// the entity stays where it is.
func dropToFloor(w *World, e *Entity, lift geom.Vec) bool {
	if w.Fragment {
		e.Flags |= sim.FlagOnGround
		w.Link(e, e.Origin)
		return true
	}
	w.Link(e, e.Origin.Add(lift))
	return w.DropToFloor(e.Entity)
}

// touchItem gives an item to the player. An item that the player refuses stays, and fires nothing.
func touchItem(w *World, e, other *Entity) {
	if !other.IsPlayer() || other.Health <= 0 || !takeItem(w, e) {
		return
	}
	w.BeginCause(e, record.EventPickup)
	e.Solid = sim.SolidNot
	e.Spent = true
	w.MarkDirty(e)
	switch {
	case isRune(e):
		CenterPrint(w, e, "You got the rune!")
	case isMegahealth(e):
		w.SetThink(e, rotDelay, rotMegahealth)
	default:
		scheduleRespawn(w, e)
	}
	w.Activator = other.Ref
	UseTargets(w, e)
	w.EndCause()
}

// rotDelay is how long a megahealth lasts before it starts to wear off, by a point a second.
const rotDelay = 5

// rotMegahealth takes a point off the player's health each second, until that is down to fullHealth. Only then does the
// item's time to respawn begin.
func rotMegahealth(w *World, e *Entity) {
	if player := w.Player(); player.Health > fullHealth {
		player.Health--
		w.SetThink(e, 1, rotMegahealth)
	} else {
		scheduleRespawn(w, e)
	}
}

func scheduleRespawn(w *World, e *Entity) {
	if after := e.Def.Item.Respawn; w.Deathmatch && after > 0 {
		w.SetThink(e, after, respawnItem)
	}
}

func respawnItem(w *World, e *Entity) {
	e.Solid = sim.SolidTrigger
	e.Spent = false
	w.Link(e, e.Origin)
	w.Emit(e, record.EventRespawn).Origin = sim.RoundVec(e.Origin)
}

const backpackTime = 120

// dropBackpack leaves the ammunition of a monster that has died in one piece.
func dropBackpack(w *World, monster *Entity) {
	pack := w.SpawnHelper(monster)
	pack.Box, _ = classes.Box("item_armor1")
	pack.Solid = sim.SolidTrigger
	pack.Flags |= sim.FlagItem
	pack.MoveType = sim.MoveToss
	pack.Touch = touchBackpack
	pack.Def = monster.Def
	w.Link(pack, monster.Origin.Add(geom.Vec{2: monster.Box.Min[2]}))
	w.Launch(pack, geom.Vec{w.RandomBetween(-100, 100), w.RandomBetween(-100, 100), 300})
	w.SetThink(pack, backpackTime, (*World).Remove)
}

func touchBackpack(w *World, pack, other *Entity) {
	if other.IsPlayer() && other.Health > 0 {
		w.Client.addAmmo(pack.Def.Monster.Backpack)
		w.Remove(pack)
	}
}
