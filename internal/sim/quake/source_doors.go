package quake

import (
	"cmp"

	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

func spawnSourceDoor(w *sim.World, e *sim.Entity) {
	initLinearMove(w, e, 100)
	if e.HasSpawnFlag(doorStartsOpen) || keyBool(w, e, "spawnpos") {
		e.Origin = e.Pos2
		e.Phase = sim.Away
	}
	if e.HasSpawnFlag(doorPassable) {
		e.Solid = sim.SolidNot
	}
	e.Use = useSourceDoor
	e.Touch = touchSourceDoor
	e.Blocked = blockSourceDoor
}

func doorInput(acts func(e *sim.Entity, locked bool) bool) input {
	return func(w *sim.World, e *sim.Entity, m *ioEvent) {
		if acts(e, partOf(w, e).locked) {
			e.Activator = m.activatorEntity(w).Ref
			moveDoor(w, e)
		}
	}
}

// doorSound plays the first that the door has of some.
func doorSound(w *sim.World, e *sim.Entity, closing bool, whenClosing, otherwise string) {
	sound := keyValue(w, e, otherwise)
	if closing {
		sound = cmp.Or(keyValue(w, e, whenClosing), sound)
	}
	if !e.HasSpawnFlag(doorSilent) {
		playSound(w, e, sound)
	}
}

func moveDoor(w *sim.World, e *sim.Entity) {
	doorSound(w, e, isOpening(e), "startclosesound", "noise1")
	toggleMove(w, e, doorMoveDone)
}

func doorMoveDone(w *sim.World, e *sim.Entity) {
	doorSound(w, e, !isOpening(e), "closesound", "noise2")
	finishMove(w, e, moveDoor)
}

func useSourceDoor(w *sim.World, e, _ *sim.Entity) {
	tryDoor(w, e, w.At(w.Activator), e.HasSpawnFlag(classes.SourceDoorUsed))
}

func touchSourceDoor(w *sim.World, e, other *sim.Entity) {
	tryDoor(w, e, other, e.HasSpawnFlag(classes.SourceDoorTouched) && other.IsPlayer() && (!partOf(w, e).locked || debounce(w, e, lockedInterval)))
}

// tryDoor is the player's own try, if the door is open to that.
func tryDoor(w *sim.World, e, activator *sim.Entity, allowed bool) {
	switch {
	case !allowed, e.Moving, e.Phase == sim.Away && !e.HasSpawnFlag(moverToggles):
	case partOf(w, e).locked:
		doorSound(w, e, false, "", "locked_sound")
		fireOutput(w, e, "OnLockedUse", activator, noValue)
	default:
		e.Activator = activator.Ref
		doorSound(w, e, false, "", "unlocked_sound")
		moveDoor(w, e)
	}
}

// The other doors of its name turn round with it.
func blockSourceDoor(w *sim.World, e, victim *sim.Entity) {
	if noteTouch(w, e, checkUnblocked) {
		fireOutput(w, e, "OnBlocked"+blockedSuffix(e), victim, noValue)
	}
	damageBy(w, victim, e, e.Damage)
	if e.Wait < 0 || keyBool(w, e, "forceclosed") || !e.Moving {
		return
	}
	was := e.Phase
	moveDoor(w, e)
	for other := range logicOf(w).byName.Find(w, foldedName(e)) {
		if other.ClassName == e.ClassName && other.Phase == was && other.Wait >= 0 {
			moveDoor(w, other)
		}
	}
}

func blockedSuffix(e *sim.Entity) string {
	if isOpening(e) {
		return "Opening"
	}
	return "Closing"
}

func checkUnblocked(w *sim.World, e *sim.Entity) {
	if hasTouchEnded(w, e, checkUnblocked) {
		fireOutput(w, e, "OnUnblocked"+blockedSuffix(e), e, noValue)
	}
}
