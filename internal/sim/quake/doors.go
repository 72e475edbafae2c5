package quake

import (
	"cmp"
	"slices"

	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
	"mappipe/internal/sim"
)

var doors = family{"func_door": spawnDoor}

// DoorStartsOpen is a door's spawnflag.
const DoorStartsOpen = 1

const (
	linkDelay            = 0.1 // so that all doors have spawned
	touchMessageInterval = 2
)

func spawnDoor(w *World, e *Entity) {
	e.Speed = cmp.Or(e.Speed, 100)
	e.Wait = cmp.Or(e.Wait, 3)
	e.Lip = cmp.Or(e.Lip, profile.DoorLip)
	InitPusher(e, blockDoor)
	setEnds(e)
	if e.HasSpawnFlag(DoorStartsOpen) {
		e.Pos1, e.Pos2 = e.Pos2, e.Pos1
		e.Origin = e.Pos1
	}
	switch {
	case e.HasSpawnFlag(classes.DoorGoldKey):
		e.Items = classes.GoldKeyBit
		e.Wait = -1
	case e.HasSpawnFlag(classes.DoorSilverKey):
		e.Items = classes.SilverKeyBit
		e.Wait = -1
	}
	initShootable(e, doorShot)
	e.Use = useDoor
	e.Touch = touchDoor
	if e.SpawnedAt != nil {
		// A door that a script has spawned has no brushes, and so touches no other door.
		e.Owner = e.Ref
		e.Group = []sim.Ref{e.Ref}
	} else {
		w.SetThink(e, linkDelay, linkDoors)
	}
}

// useDoor works the door's whole group.
func useDoor(w *World, door, _ *Entity) {
	master := w.At(door.Owner)
	// The message is a notice that the door is locked, which it no longer is.
	door.Message = ""
	closing := master.HasSpawnFlag(classes.DoorToggle) && IsOpening(master)
	if !closing && master.OpenedIn == w.TurnCount() {
		// All the doors of a group may have the name that is fired, and it is enough to open them once.
		return
	}
	w.CountChecks(door, len(master.Group))
	for _, ref := range master.Group {
		switch member := w.At(ref); {
		case member.Gone, w.Err() != nil:
		case closing:
			closeDoor(w, member)
		default:
			member.Message = ""
			openDoor(w, member)
		}
	}
	if !slices.ContainsFunc(master.Group, func(ref sim.Ref) bool { return !w.At(ref).Gone && !IsOpening(w.At(ref)) }) {
		master.OpenedIn = w.TurnCount()
	}
}

// SendDoors opens or closes a door's group, but for the members that are at that end or on the way there.
func SendDoors(w *World, door *Entity, open bool) {
	w.CountChecks(door, len(w.At(door.Owner).Group))
	for _, ref := range w.At(door.Owner).Group {
		switch member := w.At(ref); {
		case member.Gone, IsOpening(member) == open:
		case open:
			member.Message = ""
			openDoor(w, member)
		default:
			closeDoor(w, member)
		}
	}
}

// IsOpening reports whether a door or button is at its far end, or on the way there.
func IsOpening(e *Entity) bool { return e.Phase == sim.Leaving || e.Phase == sim.Away }

func openDoor(w *World, door *Entity) {
	switch door.Phase {
	case sim.Away:
		w.SetThink(door, door.Wait, closeDoor)
	case sim.Home, sim.Returning:
		door.Phase = sim.Leaving
		calcMove(w, door, door.Pos2, doorOpened)
		UseTargets(w, door)
	}
}

func doorOpened(w *World, door *Entity) {
	door.Phase = sim.Away
	if !door.HasSpawnFlag(classes.DoorToggle) {
		w.SetThink(door, door.Wait, closeDoor)
	}
}

func closeDoor(w *World, door *Entity) {
	resetHealth(door)
	door.Phase = sim.Returning
	w.At(door.Owner).OpenedIn = 0
	calcMove(w, door, door.Pos1, arriveHome)
}

// blockDoor hurts the victim in every frame. Only the blocked member of a group turns round, and a door that would
// never come back keeps pressing.
func blockDoor(w *World, door, victim *Entity) {
	DamageBy(w, victim, door, door.Damage)
	switch {
	case door.Wait < 0:
	case door.Phase == sim.Returning:
		openDoor(w, door)
	default:
		closeDoor(w, door)
	}
}

// doorShot opens the group of a shootable door that has lost all its health.
func doorShot(w *World, door, attacker *Entity) {
	master := w.At(door.Owner)
	master.Health = master.MaxHealth
	master.TakeDamage = false
	useDoor(w, master, attacker)
}

// touchDoor shows the group's message, and tries the player's key.
func touchDoor(w *World, door, other *Entity) {
	master := w.At(door.Owner)
	if !other.IsPlayer() || !Debounce(w, master, touchMessageInterval) {
		return
	}
	CenterPrint(w, door, master.Message)
	switch {
	case door.Items == 0:
	case other.Items&door.Items == 0:
		CenterPrint(w, door, "You need the "+keyName(w, door.Items))
	default:
		other.Items &^= door.Items
		door.Touch = nil
		for i, ref := range master.Group {
			if ref == door.Ref {
				w.At(master.Group[(i+1)%len(master.Group)]).Touch = nil
			}
		}
		useDoor(w, door, other)
	}
}

// keyName returns what a locked door calls its key, which depends on the level's worldtype.
func keyName(w *World, key uint32) string {
	metal := "silver"
	if key == classes.GoldKeyBit {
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
