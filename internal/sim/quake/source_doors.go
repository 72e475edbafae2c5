package quake

import (
	"cmp"

	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

func spawnSourceDoor(w *sim.World, e *sim.Entity) {
	slideAlong(w, e, 100)
	if e.Has(doorStartsOpen) || isSet(w, e, "spawnpos") {
		e.Origin = e.AwayAt
		e.Phase = sim.Away
	}
	if e.Has(doorPassable) {
		e.Solid = sim.NotSolid
	}
	e.Use = useSourceDoor
	e.Touch = bumpSourceDoor
	e.Blocked = blockSourceDoor
}

func sending(acts func(e *sim.Entity, locked bool) bool) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		if acts(e, partOf(w, e).locked) {
			e.Activator = m.from(w).Ref
			moveDoor(w, e)
		}
	}
}

// doorSound plays the first that the door has of some.
func doorSound(w *sim.World, e *sim.Entity, closing bool, whenClosing, otherwise string) {
	sound := keyOf(w, e, otherwise)
	if closing {
		sound = cmp.Or(keyOf(w, e, whenClosing), sound)
	}
	if !e.Has(doorSilent) {
		play(w, e, sound)
	}
}

func moveDoor(w *sim.World, e *sim.Entity) {
	doorSound(w, e, isOpening(e), "startclosesound", "noise1")
	turnRound(w, e, doorRests)
}

func doorRests(w *sim.World, e *sim.Entity) {
	doorSound(w, e, !isOpening(e), "closesound", "noise2")
	rest(w, e, moveDoor)
}

func useSourceDoor(w *sim.World, e, _ *sim.Entity) {
	tryDoor(w, e, w.At(w.Activator), e.Has(classes.SourceDoorUsed))
}

func bumpSourceDoor(w *sim.World, e, other *sim.Entity) {
	tryDoor(w, e, other, e.Has(classes.SourceDoorTouched) && other.IsPlayer() && (!partOf(w, e).locked || rested(w, e, lockedRest)))
}

// tryDoor is the player's own try, if the door is open to that.
func tryDoor(w *sim.World, e, activator *sim.Entity, allowed bool) {
	switch {
	case !allowed, e.Moving, e.Phase == sim.Away && !e.Has(moverToggles):
	case partOf(w, e).locked:
		doorSound(w, e, false, "", "locked_sound")
		output(w, e, "OnLockedUse", activator, nothing)
	default:
		e.Activator = activator.Ref
		doorSound(w, e, false, "", "unlocked_sound")
		moveDoor(w, e)
	}
}

// The other doors of its name turn round with it.
func blockSourceDoor(w *sim.World, e, victim *sim.Entity) {
	if keepTouch(w, e, doorFreed) {
		output(w, e, "OnBlocked"+heading(e), victim, nothing)
	}
	hurt(w, victim, e, e.Damage)
	if e.Wait < 0 || isSet(w, e, "forceclosed") || !e.Moving {
		return
	}
	was := e.Phase
	moveDoor(w, e)
	for other := range logicOf(w).folded.Of(w, foldedName(e)) {
		if other.Class == e.Class && other.Phase == was && other.Wait >= 0 {
			moveDoor(w, other)
		}
	}
}

func heading(e *sim.Entity) string {
	if isOpening(e) {
		return "Opening"
	}
	return "Closing"
}

func doorFreed(w *sim.World, e *sim.Entity) {
	if hasLostTouch(w, e, doorFreed) {
		output(w, e, "OnUnblocked"+heading(e), e, nothing)
	}
}
