package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

// touch lets an entity react to another.
func (w *World) touch(e, other *Entity) {
	w.calm++
	if w.Logic != nil && other.IsPlayer() && e.isTouchable() {
		if owner := w.At(e.Owner); !e.Helper {
			w.notice(e, Touched)
		} else if owner.Field == e.Ref {
			w.notice(owner, Touched)
		}
	}
	switch {
	case e.Touch == nil || !e.isTouchable():
	case e.Helper && w.At(e.Owner).Field != e.Ref:
		// To touch a spike is not to touch its shooter.
		e.Touch(w, e, other)
	default:
		w.BeginIfNeeded(e, record.EventTouch, other)
		e.Touch(w, e, other)
		w.End()
	}
}

func (e *Entity) isTouchable() bool {
	return !e.Gone && e.Solid != NotSolid && !e.Hidden && (!e.Disabled || !e.isTrigger())
}

// isIn reports whether a body reaches a trigger.
func (e *Entity) isIn(trigger *Entity) bool {
	if !trigger.Shaped || trigger.model == nil {
		return trigger.Reach().Touches(e.Reach())
	}
	return trigger.strike(geom.Sweep{Box: e.Bounds()}).StartSolid
}

// bump is what happens when a move is stopped: each touches the other.
func (w *World) bump(mover, struck *Entity) {
	w.touch(mover, struck)
	w.touch(struck, mover)
}

// land makes an entity's new place known, and has it touch the triggers there.
func (w *World) land(e *Entity) {
	w.Put(e, e.Origin)
	if e.Solid == NotSolid {
		return
	}
	var room [16]Ref
	among := keenLayers
	if e.IsPlayer() {
		among = triggerLayers
	} else if e.IsBody() || e.Vulnerable || e.Health > 0 {
		among = creatureLayers
	}
	for _, ref := range w.near(room[:0], among, e.Reach()) {
		// One trigger may have taken it away from the next.
		if trigger := w.At(ref); trigger != e && trigger.isTrigger() && !e.Gone && e.isIn(trigger) {
			w.touch(trigger, e)
		}
	}
}

// ForceRetouch has every entity touch the triggers that it is in, moving or
// not, for the rest of this frame and all of the next.
func (w *World) ForceRetouch() { w.retouches = 2 }

// retouch is an entity's part in a forced re-touch. In the real game triggers
// touch each other too. Few would notice, so only those look for the rest,
// and a heap of triggers in one place costs no more than its size.
func (w *World) retouch(e *Entity) {
	if !e.isTrigger() {
		w.land(e)
		return
	}
	w.Put(e, e.Origin)
	if e.Heeds == Anything {
		for _, ref := range w.near(nil, triggerLayers, e.Reach()) {
			if other := w.At(ref); other != e && other.isTrigger() {
				w.touch(e, other)
			}
		}
	}
}
