package source

import (
	"cmp"

	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

func spawnSourceDoor(w *World, e *Entity) {
	initLinearMove(w, e, 100)
	if e.HasSpawnFlag(quake.DoorStartsOpen) || keyBool(w, e, "spawnpos") {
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

// doorInput makes an input that sends a door to its other end, if acts returns true for it.
func doorInput(acts func(e *Entity, locked bool) bool) input {
	return func(w *World, e *Entity, event *ioEvent) {
		if acts(e, stateOf(w, e).locked) {
			e.Activator = event.activatorEntity(w).Ref
			moveDoor(w, e)
		}
	}
}

// doorSound plays the sound of one of two keys: whenClosing if the door is closing and has it, and else the other.
func doorSound(w *World, e *Entity, closing bool, whenClosing, otherwise string) {
	sound := quake.KeyValue(w, e, otherwise)
	if closing {
		sound = cmp.Or(quake.KeyValue(w, e, whenClosing), sound)
	}
	if !e.HasSpawnFlag(doorSilent) {
		quake.PlaySound(w, e, sound)
	}
}

func moveDoor(w *World, e *Entity) {
	doorSound(w, e, quake.IsOpening(e), "startclosesound", "noise1")
	toggleMove(w, e, doorMoveDone)
}

func doorMoveDone(w *World, e *Entity) {
	doorSound(w, e, !quake.IsOpening(e), "closesound", "noise2")
	finishMove(w, e, moveDoor)
}

func useSourceDoor(w *World, e, _ *Entity) {
	tryOpenDoor(w, e, w.At(w.Activator), e.HasSpawnFlag(classes.SourceDoorUsed))
}

func touchSourceDoor(w *World, e, other *Entity) {
	opensByTouch := e.HasSpawnFlag(classes.SourceDoorTouched) && other.IsPlayer()
	tryOpenDoor(w, e, other, opensByTouch && (!stateOf(w, e).locked || quake.Debounce(w, e, lockedInterval)))
}

// tryOpenDoor is the player's own touch or use of a door, if the door's flags allow that kind.
func tryOpenDoor(w *World, e, activator *Entity, allowed bool) {
	switch {
	case !allowed, e.Moving, e.Phase == sim.Away && !e.HasSpawnFlag(moverToggles):
	case stateOf(w, e).locked:
		doorSound(w, e, false, "", "locked_sound")
		fireOutput(w, e, "OnLockedUse", activator, noValue)
	default:
		e.Activator = activator.Ref
		doorSound(w, e, false, "", "unlocked_sound")
		moveDoor(w, e)
	}
}

// blockSourceDoor turns a blocked door round, and the other doors of its name with it.
func blockSourceDoor(w *World, e, victim *Entity) {
	if noteTouch(w, e, checkUnblocked) {
		fireOutput(w, e, "OnBlocked"+blockedSuffix(e), victim, noValue)
	}
	quake.DamageBy(w, victim, e, e.Damage)
	if e.Wait < 0 || keyBool(w, e, "forceclosed") || !e.Moving {
		return
	}
	oldPhase := e.Phase
	moveDoor(w, e)
	for other := range findByName(w, e.TargetName.Text) {
		if other.ClassName == e.ClassName && other.Phase == oldPhase && other.Wait >= 0 {
			moveDoor(w, other)
		}
	}
}

// blockedSuffix returns the end of the names of a door's OnBlocked and OnUnblocked outputs.
func blockedSuffix(e *Entity) string {
	if quake.IsOpening(e) {
		return "Opening"
	}
	return "Closing"
}

// checkUnblocked is the think that fires a door's OnUnblocked output once nothing blocks the door.
func checkUnblocked(w *World, e *Entity) {
	if hasTouchEnded(w, e, checkUnblocked) {
		fireOutput(w, e, "OnUnblocked"+blockedSuffix(e), e, noValue)
	}
}
