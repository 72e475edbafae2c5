package quake

import (
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// RemoveWithEvent takes an entity out of the level, and emits the event for that.
func RemoveWithEvent(w *World, e *Entity) {
	if !e.Helper && !e.Gone {
		w.Emit(e, record.EventRemove)
	}
	w.Remove(e)
}

// objerror gives up on an entity that cannot do its job. It reports whether the engine has removed the entity, and
// plays on.
func objerror(w *World, e *Entity, what string) (isRemoved bool) {
	isRemoved = w.ObjError(e.Entity, what)
	if isRemoved {
		RemoveWithEvent(w, e)
	}
	return isRemoved
}

// Remove takes an entity out of the level, with no event.
func (w *World) Remove(e *Entity) {
	if e.Gone || e.beingRemoved {
		return
	}
	e.beingRemoved = true
	w.Notify(e, SignalRemoved)
	// A pusher keeps its slot, as its group, its field and its riders still refer to
	// it. So does an entity whose use callback has yet to return.
	isReferredTo := e.MoveType == sim.MovePush && (e.SpawnedAt == nil || e.TriggerField != sim.Worldspawn)
	if isReferredTo || e.useDepth > 0 {
		w.RemoveKeepingSlot(e.Entity)
	} else {
		w.World.Remove(e.Entity)
	}
}

// RemoveLater removes an entity, with an event, once the extensions have run.
func (w *World) RemoveLater(e *Entity) { w.pendingRemovals = append(w.pendingRemovals, e.Handle()) }
