package quake

import (
	"cmp"
	"slices"

	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var doors = family{"func_door": spawnDoor}

const doorStartsOpen = 1 // spawnflag

const (
	linkDelay = 0.1 // so that all doors have spawned
	bumpRest  = 2
)

func spawnDoor(w *sim.World, e *sim.Entity) {
	e.Speed, e.Wait, e.Lip = cmp.Or(e.Speed, 100), cmp.Or(e.Wait, 3), cmp.Or(e.Lip, classes.DoorLip)
	makeMover(e, blockDoor)
	slide(e)
	if e.Has(doorStartsOpen) {
		e.HomeAt, e.AwayAt = e.AwayAt, e.HomeAt
		e.Origin = e.HomeAt
	}
	switch {
	case e.Has(classes.DoorGoldKey):
		e.Items = goldKey
		e.Wait = -1
	case e.Has(classes.DoorSilverKey):
		e.Items = silverKey
		e.Wait = -1
	}
	makeShootable(e, doorShot)
	e.Use = useDoor
	e.Touch = bumpDoor
	if e.SpawnedAt != nil {
		// With no brushes it touches no other door.
		e.Owner = e.Ref
		e.Group = []sim.Ref{e.Ref}
	} else {
		w.Schedule(e, linkDelay, linkDoors)
	}
}

// useDoor works the door's whole group.
func useDoor(w *sim.World, door, _ *sim.Entity) {
	master := w.At(door.Owner)
	// The message is a notice that the door is locked, which it no longer is.
	door.Message = ""
	closing := master.Has(classes.DoorToggle) && isOpening(master)
	if !closing && master.OpenedIn == w.Turn() {
		// All the doors of a group may have the name that is fired, and it is enough to open them once.
		return
	}
	w.Spend(door, len(master.Group))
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
	if !slices.ContainsFunc(master.Group, func(ref sim.Ref) bool { return !w.At(ref).Gone && !isOpening(w.At(ref)) }) {
		master.OpenedIn = w.Turn()
	}
}

// sendDoors sends a door's group one way, but for those that are there or on the way.
func sendDoors(w *sim.World, door *sim.Entity, open bool) {
	w.Spend(door, len(w.At(door.Owner).Group))
	for _, ref := range w.At(door.Owner).Group {
		switch member := w.At(ref); {
		case member.Gone, isOpening(member) == open:
		case open:
			member.Message = ""
			openDoor(w, member)
		default:
			closeDoor(w, member)
		}
	}
}

// isOpening reports whether a door or button is at its far end, or on the way there.
func isOpening(e *sim.Entity) bool { return e.Phase == sim.Leaving || e.Phase == sim.Away }

func openDoor(w *sim.World, door *sim.Entity) {
	switch door.Phase {
	case sim.Away:
		w.Schedule(door, door.Wait, closeDoor)
	case sim.Home, sim.Returning:
		door.Phase = sim.Leaving
		travel(w, door, door.AwayAt, doorOpened)
		fire(w, door)
	}
}

func doorOpened(w *sim.World, door *sim.Entity) {
	door.Phase = sim.Away
	if !door.Has(classes.DoorToggle) {
		w.Schedule(door, door.Wait, closeDoor)
	}
}

func closeDoor(w *sim.World, door *sim.Entity) {
	heal(door)
	door.Phase, w.At(door.Owner).OpenedIn = sim.Returning, 0
	travel(w, door, door.HomeAt, reachHome)
}

// blockDoor hurts in every frame. Only the blocked member of a group turns
// round, and one that would never come back keeps pressing.
func blockDoor(w *sim.World, door, victim *sim.Entity) {
	hurt(w, victim, door, door.Damage)
	switch {
	case door.Wait < 0:
	case door.Phase == sim.Returning:
		openDoor(w, door)
	default:
		closeDoor(w, door)
	}
}

func doorShot(w *sim.World, door, attacker *sim.Entity) {
	master := w.At(door.Owner)
	master.Health = master.FullHealth
	master.Vulnerable = false
	useDoor(w, master, attacker)
}

// bumpDoor shows the group's message, and tries the player's key.
func bumpDoor(w *sim.World, door, other *sim.Entity) {
	master := w.At(door.Owner)
	if !other.IsPlayer() || !rested(w, master, bumpRest) {
		return
	}
	show(w, door, master.Message)
	switch {
	case door.Items == 0:
	case other.Items&door.Items == 0:
		show(w, door, "You need the "+keyName(w, door.Items))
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
