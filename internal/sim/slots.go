package sim

import (
	"iter"
	"math"

	"mappipe/internal/base/pqueue"
)

const (
	// maxExtraEntities bounds the entities that a level can make as it runs, beyond a helper for each of the map's
	// entities. The real game's limit is 600 entities in all, and its modern engines hold 32768.
	maxExtraEntities = 32768
	// A freed slot is not reused for slotReuseDelay seconds, unless it was freed before earlyReuseUntil.
	slotReuseDelay  = 0.5
	earlyReuseUntil = 2
)

// page is a stretch of the array of entities, which so grows without moving any entity.
type page [pageLength]Entity

const pageLength = 16

// At returns the entity in a slot, even if it is gone.
func (w *World) At(ref Ref) *Entity { return &w.pages[uint32(ref)/pageLength][uint32(ref)%pageLength] }

// Slots returns how many slots the array has, which decides what a clone costs.
func (w *World) Slots() int { return int(w.slots) }

// After yields, in slot order, the entities that come after a slot and are not gone.
func (w *World) After(ref Ref) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for ref++; ref < w.slots && w.err == nil; ref++ {
			if e := w.At(ref); !e.Gone && !yield(e) {
				return
			}
		}
	}
}

// SpawnHelper makes a blank entity, such as a timer, that acts in its owner's name.
// A helper that is solid or moves has to be placed with [World.Link].
func (w *World) SpawnHelper(owner *Entity) *Entity {
	e := w.allocate()
	if limit := len(w.Map.Entities) + maxExtraEntities; int(e.Ref) > len(w.Map.Entities)+limit {
		w.Fail(owner, "%s is in a loop that multiplies or never lets time pass: "+
			"over the limit of %d delays and shots are under way%s", owner, limit, w.game.Backtrace())
	}
	e.Source = owner.Source
	e.Helper = true
	e.Owner = owner.Ref
	return e
}

// allocate blanks the lowest slot that can be reused, or else adds a slot.
func (w *World) allocate() *Entity {
	for ; len(w.recentlyFreed) > 0 && w.isReusable(w.At(w.recentlyFreed[0])); w.recentlyFreed = w.recentlyFreed[1:] {
		w.free.Push(pqueue.Priority(w.recentlyFreed[0]), w.recentlyFreed[0])
	}
	w.serial++
	if ref, _, isFree := w.free.Pop(math.MaxInt64); isFree {
		e := w.At(ref)
		*e = Entity{Ref: ref, serial: w.serial, indexVersion: e.indexVersion + 1}
		return e
	}
	ref := w.slots
	w.slots++
	if ref%pageLength == 0 {
		w.pages = append(w.pages, new(page))
	}
	w.active.grow(ref)
	w.sleeping.grow(ref)
	w.dirty.grow(ref)
	e := w.At(ref)
	e.Ref = ref
	e.serial = w.serial
	return e
}

// isReusable reports whether a removed entity's slot can be used again. In the built-in game that is never so in the
// frame of the removal, as a callback may still hold the entity.
func (w *World) isReusable(e *Entity) bool {
	elapsed := w.clock - e.goneAt
	return w.FrameLength == 0 || elapsed > slotReuseDelay || (elapsed > 0 || w.isExact) && e.goneAt < earlyReuseUntil
}

// Remove takes an entity out of the level, with no event. Its slot is reused after a while. The game is
// not told, and sees only that the entity is Gone.
func (w *World) Remove(e *Entity) {
	if !e.Gone && e.Ref >= firstGeneralSlot {
		w.recentlyFreed = append(w.recentlyFreed, e.Ref)
	}
	w.RemoveKeepingSlot(e)
}

// RemoveKeepingSlot is [World.Remove] for an entity to which the game still refers. Its slot is never reused.
func (w *World) RemoveKeepingSlot(e *Entity) {
	if e.Gone {
		return
	}
	e.Gone = true
	e.goneAt = w.clock
	e.NextThink = 0
	e.Solid = SolidNot
	e.TakeDamage = false
}
