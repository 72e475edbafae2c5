package sim

import (
	"iter"
	"slices"
)

const (
	// maxHelpers bounds what a level can make as it runs. The real game's limit
	// is 600 entities in all, and that of its modern engines 32768.
	maxHelpers = 32768
	// A freed slot rests for this long, unless it was freed while the level was starting.
	slotRest     = 0.5
	startingTime = 2
)

// At returns the entity in a slot, even if it is gone.
func (w *World) At(ref Ref) *Entity {
	if int(ref) < len(w.entities) {
		return &w.entities[ref]
	}
	return w.newborn[int(ref)-len(w.entities)]
}

func (w *World) slots() Ref { return Ref(len(w.entities) + len(w.newborn)) }

// After yields, in slot order, the entities that come after a slot and are not gone.
func (w *World) After(ref Ref) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for ref++; ref < w.slots() && w.err == nil; ref++ {
			if e := w.At(ref); !e.Gone && !yield(e) {
				return
			}
		}
	}
}

// IsFirstOf reports whether this is the first time that it is asked about a
// class. It is for use while entities spawn.
func (w *World) IsFirstOf(class string) bool {
	seen := w.seen[class]
	w.seen[class] = true
	return !seen
}

// Helper makes a blank entity, such as a timer, that acts in its owner's name.
// One that is solid or moves has to be [World.Put] somewhere.
func (w *World) Helper(owner *Entity) *Entity {
	e := w.allocate()
	if w.isFull(e) {
		w.Fail(owner, "%s is in a loop that multiplies or never lets time pass: over %d delays and shots are under way%s", owner, maxHelpers, w.lastUsed())
	}
	e.Source, e.Helper, e.Owner = owner.Source, true, owner.Ref
	return e
}

func (w *World) isFull(latest *Entity) bool { return int(latest.Ref) > len(w.Map.Entities)+maxHelpers }

// allocate blanks the lowest slot that has rested, or else adds one.
func (w *World) allocate() *Entity {
	for ; len(w.resting) > 0 && w.hasRested(w.At(w.resting[0])); w.resting = w.resting[1:] {
		at, _ := slices.BinarySearch(w.free, w.resting[0])
		w.free = slices.Insert(w.free, at, w.resting[0])
	}
	if w.serial++; len(w.free) > 0 {
		e := w.At(w.free[0])
		*e, w.free = Entity{Ref: e.Ref, serial: w.serial, stray: e.stray}, w.free[1:]
		return e
	}
	e := &Entity{Ref: w.slots(), serial: w.serial}
	if int(e.Ref/64) == len(w.busy) {
		w.busy = append(w.busy, 0)
	}
	w.newborn = append(w.newborn, e)
	return e
}

// hasRested reports whether a gone entity's slot can be used again. That is
// never so in the frame in which it went, as a callback may still hold it.
func (w *World) hasRested(e *Entity) bool {
	rested := w.clock - e.goneAt
	return w.FrameLength == 0 || rested > slotRest || rested > 0 && e.goneAt < startingTime
}

// Remove takes an entity out of the level, with no event.
func (w *World) Remove(e *Entity) {
	if e.Gone || e.isGoing {
		return
	}
	e.isGoing = true
	w.notice(e, Removed)
	e.Gone, e.goneAt = true, w.clock
	e.NextThink, e.Solid, e.Vulnerable = 0, NotSolid, false
	// A pusher keeps its slot, as its group, its field and its riders still refer to
	// it. So does an entity whose callback has yet to return.
	isHeld := e.Motion == Pusher && (e.SpawnedAt == nil || e.Field != Worldspawn)
	if e.Ref >= firstOrdinary && !isHeld && e.nesting == 0 {
		w.resting = append(w.resting, e.Ref)
	}
}

// settle ends a tick or an action, when no pointer to an entity is held.
func (w *World) settle() error {
	for _, e := range w.newborn {
		w.entities = append(w.entities, *e)
	}
	w.newborn, w.uses, w.emitted, w.Now = nil, 0, 0, w.clock
	return w.err
}
