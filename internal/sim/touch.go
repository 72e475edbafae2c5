package sim

import (
	"mappipe/internal/base/geom"
)

// touch lets an entity react to another.
func (w *World) touch(e, other *Entity) {
	w.epoch++
	if e.IsTouchable() {
		w.game.Touch(e, other)
	}
}

// IsTouchable reports whether the entity is there to be touched.
func (e *Entity) IsTouchable() bool { return !e.Gone && e.Solid != SolidNot && !e.Hidden }

// touchesTrigger reports whether a body reaches a trigger.
func (e *Entity) touchesTrigger(trigger *Entity) bool {
	if !trigger.TouchByBrushes || trigger.model == nil {
		return trigger.absBox.Touches(e.absBox)
	}
	return trigger.traceModel(geom.Sweep{Box: e.Bounds()}).StartSolid
}

// impact is what happens when a move is stopped: each entity touches the other.
func (w *World) impact(mover, struck *Entity) {
	w.touch(mover, struck)
	w.touch(struck, mover)
}

// linkAndTouch links an entity where it is now, and has it touch the triggers there.
func (w *World) linkAndTouch(e *Entity) {
	w.Link(e, e.Origin)
	if e.Solid == SolidNot {
		return
	}
	var buffer [16]Ref
	searched := touchedByAnything
	if e.IsPlayer() {
		searched = touchedByPlayer
	} else if e.IsBody() || e.TakeDamage || e.Health > 0 {
		searched = touchedByCreatures
	}
	for _, ref := range w.appendInBox(buffer[:0], searched, e.absBox) {
		// One trigger may have taken the entity away from the next trigger.
		if trigger := w.At(ref); trigger != e && trigger.isTrigger() && !e.Gone && e.touchesTrigger(trigger) {
			w.touch(trigger, e)
		}
	}
}

// ForceRetouch has every entity touch the triggers that it is in, moving or
// not, for the rest of this frame and all of the next.
func (w *World) ForceRetouch() { w.RetouchFrames = 2 }

// retouch is an entity's part in a forced re-touch. In the real game triggers touch each other too. Few built-in
// triggers would notice, so only those with TouchAnything look for the rest, and a heap of triggers in one place costs
// no more than its size.
func (w *World) retouch(e *Entity) {
	if !e.isTrigger() || w.isExact {
		w.linkAndTouch(e)
		return
	}
	w.Link(e, e.Origin)
	if e.TouchFilter == TouchAnything {
		for _, ref := range w.appendInBox(nil, touchedByPlayer, e.AbsBox()) {
			if other := w.At(ref); other != e && other.isTrigger() {
				w.touch(e, other)
			}
		}
	}
}
