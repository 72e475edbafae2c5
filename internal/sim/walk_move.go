package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// A flier or swimmer that hunts climbs or sinks by hoverStep in a step, to be from hoverLow to hoverHigh above its
// enemy.
const hoverStep, hoverLow, hoverHigh = 8, 30, 40

// canStep reports whether a monster has anything to step on or in.
func (e *Entity) canStep() bool { return e.OnGround() || e.fliesOrSwims() }

// WalkMove moves a monster by a delta at once, or not at all, and has it touch the triggers there. Its enemy may be
// nil.
func (w *World) WalkMove(e *Entity, delta geom.Vec, enemy *Entity) bool {
	if !e.canStep() {
		return false
	}
	end, ground, ok := w.tryStep(e, delta, enemy)
	if ok {
		e.Origin = end
		e.GroundEntity = ground
		w.linkAndTouch(e)
	}
	return ok
}

// tryStep returns where a step would end. A walking monster is set down there, up to a step higher or lower, and the
// way between is not tested.
func (w *World) tryStep(e *Entity, delta geom.Vec, enemy *Entity) (end geom.Vec, ground Ref, ok bool) {
	if e.fliesOrSwims() {
		end, ok = w.tryFloating(e, delta, enemy)
		return end, e.GroundEntity, ok
	}
	end = e.Origin.Add(delta)
	t := w.trace(e, e.Box, end.Add(geom.Vec{2: StepHeight}), geom.Vec{2: -2 * StepHeight}, TraceNormal|stopIfAllSolid)
	if t.StartSolid && !t.AllSolid {
		// There is no room overhead.
		t = w.trace(e, e.Box, end, geom.Vec{2: -StepHeight}, TraceNormal|stopIfAllSolid)
	}
	onPoorFooting := e.Flags&FlagPartialGround != 0
	switch {
	case t.StartSolid, t.Fraction == 1 && !onPoorFooting:
		return end, Worldspawn, false
	case t.Fraction == 1:
		e.Flags &^= FlagOnGround
		return end, e.GroundEntity, true
	case w.checkBottom(e, e.Box.Moved(t.End)):
		e.Flags &^= FlagPartialGround
		return t.End, t.Entity.Ref, true
	case w.isExact:
		return t.End, e.GroundEntity, onPoorFooting
	}
	// The built-in game keeps no flag, and asks where the monster stands.
	return t.End, t.Entity.Ref, delta != geom.Vec{} && !w.CheckBottom(e)
}

// tryFloating returns where the step of a flier or a swimmer would end. A swimmer stays in liquid.
func (w *World) tryFloating(e *Entity, delta geom.Vec, enemy *Entity) (end geom.Vec, ok bool) {
	climb := 0.0
	switch {
	case enemy == nil:
	case e.Origin[2]-enemy.Origin[2] > hoverHigh:
		climb = -hoverStep
	case e.Origin[2]-enemy.Origin[2] < hoverLow:
		climb = hoverStep
	}
	t := w.trace(e, e.Box, e.Origin, delta.Add(geom.Vec{2: climb}), w.slideTraceType(e))
	if t.Fraction < 1 && climb != 0 {
		t = w.trace(e, e.Box, e.Origin, delta, w.slideTraceType(e))
	}
	return t.End, t.Fraction == 1 && (e.Flags&FlagSwim == 0 || w.PointContents(t.End) != 0)
}

// CheckBottom reports whether an entity has good footing.
func (w *World) CheckBottom(e *Entity) bool { return w.checkBottom(e, e.Bounds()) }

// checkBottom reports whether a box has floor under all its corners, so that no
// monster walks off a ledge.
func (w *World) checkBottom(e *Entity, box geom.Box) bool {
	z := box.Min[2]
	corners := [...]geom.Vec{
		box.Min, {box.Min[0], box.Max[1], z}, {box.Max[0], box.Min[1], z}, {box.Max[0], box.Max[1], z},
	}
	allSolid := true
	for _, corner := range corners {
		allSolid = allSolid && w.worldModel.Solids.Contents(corner.Sub(geom.Vec{2: 1}))&level.ContentsSolid != 0
	}
	if allSolid {
		return true
	}
	traceDown := func(from geom.Vec) Trace {
		return w.TraceLine(e, from, from.Sub(geom.Vec{2: 2 * StepHeight}), TraceNoMonsters)
	}
	middle := traceDown(box.Centre().Vec2().Vec3(z))
	if middle.Fraction == 1 {
		return false
	}
	for _, corner := range corners {
		if t := traceDown(corner); t.Fraction == 1 || middle.End[2]-t.End[2] > StepHeight {
			return false
		}
	}
	return true
}
