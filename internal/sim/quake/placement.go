package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file has what scripts and connections can do to where and how an entity stands.

// SetEntityOrigin puts an entity somewhere, with no regard to what is there. A body falls from there.
func SetEntityOrigin(w *World, e *Entity, origin geom.Vec) {
	StopScriptMove(w, e)
	switch {
	case e.Ref == sim.Worldspawn:
		return
	case e.IsPlayer():
		pitch := e.Angles[0]
		w.PlacePlayer(origin, e.Angles[1])
		e.Angles[0] = pitch
	case e.IsBody():
		w.Link(e, origin)
		w.Launch(e, geom.Vec{})
	default:
		w.Link(e, origin)
	}
	w.Emit(e, record.EventPlace).Origin = sim.RoundVec(origin)
}

// SetHidden hides or shows an entity, and emits the event for that.
func SetHidden(w *World, e *Entity, hidden bool) {
	if e.Hidden != hidden && e.Ref != sim.Worldspawn {
		e.Hidden = hidden
		w.Emit(e, map[bool]record.EventKind{true: record.EventHide, false: record.EventShow}[hidden])
	}
}

// StopScriptMove ends a script's move where the entity is now.
func StopScriptMove(w *World, e *Entity) {
	if e.ScriptMovable && e.Moving {
		e.FinalDest = e.Origin
		e.NextThink = 0
		CalcMoveDone(w, e)
	}
}

// SetAngles turns an entity.
func SetAngles(w *World, e *Entity, angles geom.Vec) {
	e.Angles = angles
	w.overrides.Get(e).turned = true
	w.MarkDirty(e)
}
