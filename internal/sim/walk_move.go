package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// canStep reports whether a monster has anything to step on or in.
func (e *Entity) canStep() bool { return e.OnGround() || e.IsFloating() }

// WalkMove moves a monster by a delta at once, or not at all, and has it touch the triggers there.
func (w *World) WalkMove(e *Entity, delta geom.Vec) bool {
	if !e.canStep() {
		return false
	}
	end, ground, ok := w.tryStep(e, delta)
	if ok {
		e.Origin = end
		e.GroundEntity = ground
		w.linkAndTouch(e)
	}
	return ok
}

// tryStep returns where a step would end. A walking monster is set down there, up to a step higher or lower, and the
// way between is not tested.
func (w *World) tryStep(e *Entity, delta geom.Vec) (end geom.Vec, ground Ref, ok bool) {
	if e.IsFloating() {
		t := w.traceEntity(e, delta)
		return t.End, e.GroundEntity, t.Fraction == 1 && (e.Flags&FlagSwim == 0 || w.PointContents(t.End) != 0)
	}
	end = e.Origin.Add(delta)
	t := w.trace(e, e.Box, end.Add(geom.Vec{2: StepHeight}), geom.Vec{2: -2 * StepHeight}, TraceNormal|stopIfAllSolid)
	if t.StartSolid && !t.AllSolid {
		// There is no room overhead.
		t = w.trace(e, e.Box, end, geom.Vec{2: -StepHeight}, TraceNormal|stopIfAllSolid)
	}
	if t.StartSolid || t.Fraction == 1 {
		return end, Worldspawn, false
	}
	// A monster that has been left on poor footing may take any step until it is off that.
	ok = w.checkBottom(e, e.Box.Moved(t.End)) || delta != geom.Vec{} && !w.checkBottom(e, e.Bounds())
	return t.End, t.Entity.Ref, ok
}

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
