package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Trace is how far something gets along a line.
type Trace struct {
	geom.Hit
	End geom.Vec
	// Entity is what stops the trace, or else what the trace starts in, or nil.
	Entity *Entity
}

// TraceType says what can stop a trace.
type TraceType uint8

// TraceNormal is stopped by brush models and by boxes, and TraceNoMonsters only by brush models.
const (
	TraceNormal TraceType = iota
	TraceNoMonsters
	// TraceMissile is TraceNormal, with monsters larger than they are.
	TraceMissile
	// traceDrop is TraceNormal for a trace straight down. It does not tell of a box that it starts in.
	traceDrop

	// stopIfAllSolid is added by a caller that wants to know no more if the trace is all in solid. So each of a heap of
	// bodies does not look at all the rest.
	stopIfAllSolid TraceType = 1 << 7
)

// FloorNormal is the least upward part in the normal of a floor.
const FloorNormal = 0.7

var missileMargin = geom.Vec{15, 15, 15}

// SmallHull and largeHull are the sizes of the two boxes for which Quake's compiler grows the brushes.
var SmallHull, largeHull = geom.Vec{32, 32, 56}, geom.Vec{64, 64, 88}

// pointWidth is the width below which a box counts as a point.
const pointWidth = 3

// HullNumber returns which of Quake's three hulls is nearest to a box.
func HullNumber(box geom.Box) int {
	switch width := box.Max[0] - box.Min[0]; {
	case width < pointWidth:
		return 0
	case width <= SmallHull[0]+geom.TouchEpsilon:
		return 1
	}
	return 2
}

// Hull returns the sweep that stands for a box against brush models: the nearest hull, laid at the box's minimum
// corner.
func Hull(box geom.Box, delta geom.Vec) geom.Sweep {
	switch HullNumber(box) {
	case 0:
		return geom.Sweep{Box: geom.PointBox(box.Min), Delta: delta, Ignore: level.ContentsClip | level.ContentsSky}
	case 1:
		box.Max = box.Min.Add(SmallHull)
	default:
		box.Max = box.Min.Add(largeHull)
	}
	return geom.Sweep{Box: box, Delta: delta}
}

// TraceLine traces a point from one place to another. It passes through the entity e.
func (w *World) TraceLine(e *Entity, from, to geom.Vec, traceType TraceType) Trace {
	return w.trace(e, geom.Box{}, from, to.Sub(from), traceType)
}

// IsOverVoid reports whether the player would fall for ever from a place.
func (w *World) IsOverVoid(at geom.Vec) bool {
	const depth = 1 << 20
	return w.IsPlaying() && w.trace(nil, w.Player().Box, at, geom.Vec{2: -depth}, TraceNoMonsters).Entity == nil
}

// TracePlayer traces the player's box from a place.
func (w *World) TracePlayer(from, delta geom.Vec) Trace {
	return w.trace(w.Player(), w.Player().Box, from, delta, TraceNormal)
}

// traceEntity traces an entity's own box from where it is.
func (w *World) traceEntity(e *Entity, delta geom.Vec) Trace {
	return w.trace(e, e.Box, e.Origin, delta, e.traceType())
}

// traceType returns what stops the entity's own moves.
func (e *Entity) traceType() TraceType {
	switch {
	case e.MoveType == MoveFlyMissile:
		return TraceMissile
	case e.Solid < SolidBBox:
		return TraceNoMonsters
	}
	return TraceNormal
}

// slideTraceType returns what stops an entity that slides, and what it can be stuck in.
func (w *World) slideTraceType(e *Entity) TraceType {
	if w.isExact {
		return TraceNormal
	}
	return e.traceType()
}

// passesThrough reports whether a trace that is made for a mover, which may be nil, ignores an entity.
func (w *World) passesThrough(mover, e *Entity) bool {
	switch {
	case mover == nil:
		return false
	case e == mover:
		return true
	case w.isExact:
		return e.Owner == mover.Ref || mover.Owner == e.Ref || mover.hasWidth() && !e.hasWidth()
	}
	return mover.isProjectile() && mover.Owner == e.Ref
}

func (e *Entity) hasWidth() bool { return e.Box.Min[0] != e.Box.Max[0] }

// isInSolid reports whether an entity is in something solid.
func (w *World) isInSolid(e *Entity) bool {
	return w.trace(e, e.Box, e.Origin, geom.Vec{}, w.slideTraceType(e)|stopIfAllSolid).StartSolid
}

// trace is Quake's SV_Move. It sweeps a box, which is relative to from, against the world, the brush models and the
// solid boxes. It is made for a mover, which may be nil; see [World.passesThrough].
func (w *World) trace(mover *Entity, box geom.Box, from, delta geom.Vec, traceType TraceType) Trace {
	box = box.Moved(from)
	asHull := Hull(box, delta)
	asBox := geom.Sweep{Box: box, Delta: delta}
	t := Trace{Hit: geom.Hit{Fraction: 1}}
	world := w.worldModel.Solids.Trace(asHull)
	if !w.isExact || world.AllSolid {
		t.add(world, w.At(Worldspawn))
	}

	stopsEarly := traceType&stopIfAllSolid != 0
	searched := layers(1<<layerBrushModels | 1<<layerBoxes)
	bounds := asHull.Bounds().Union(asBox.Bounds())
	if w.isExact {
		// A brush entity that only the hull reaches is not found.
		bounds = asBox.Bounds().Grown(touchMargin)
	}
	clip := func(e *Entity) bool {
		switch {
		case w.passesThrough(mover, e):
		case e.Solid == SolidBSP && e.model != nil:
			t.add(e.traceModel(asHull), e)
		case e.IsSolidBox() && traceType != TraceNoMonsters && (e.Box.Min != e.Box.Max || w.isExact):
			obstacle := geom.Convex{Bounds: e.Bounds()}
			if traceType == TraceMissile && e.IsMonster() {
				obstacle.Bounds = obstacle.Bounds.Grown(missileMargin)
			}
			t.add(obstacle.Trace(&asBox), e)
		}
		return stopsEarly && t.AllSolid
	}
	traceType &^= stopIfAllSolid
	switch traceType {
	case TraceNoMonsters:
		searched = 1 << layerBrushModels
	case TraceMissile:
		bounds = bounds.Grown(missileMargin)
	case traceDrop:
		// A box matters if its top is under the feet, or if it reaches to the end of the trace.
		under := bounds
		searched = 1 << layerBrushModels
		under.Max[2] = box.Min[2]
		w.anyInBox(1<<layerBoxes|topsOnly, under, clip)
		w.anyInBox(1<<layerBoxes, box.Moved(delta), clip)
	}
	w.anyInBox(searched, bounds, clip)
	// Quake forgets what a trace has hit of the world if it starts in an entity. So a corpse in a door sinks through
	// the floor, and a monster that starts in a door is not dropped.
	if w.isExact && !t.StartSolid {
		t.add(world, w.At(Worldspawn))
	}
	t.End = from.Add(delta.Mul(t.Fraction))
	return t
}

// traceModel traces a sweep against an entity's brush model, where that is now.
func (e *Entity) traceModel(s geom.Sweep) geom.Hit {
	s.Box = s.Box.Moved(e.model.Pivot.Sub(e.Origin))
	return e.model.Solids.Trace(s)
}

// add merges the hit against one more entity into the trace. Of two entities that tie, the entity in the lower slot
// counts.
func (t *Trace) add(hit geom.Hit, e *Entity) {
	startSolid := t.StartSolid || hit.StartSolid
	allSolid := t.AllSolid || hit.AllSolid
	isLower := t.Entity == nil || e.Ref < t.Entity.Ref
	if hit.Before(&t.Hit) || isLower && (hit.Fraction < 1 || hit.StartSolid) && !t.Before(&hit) {
		t.Hit = hit
		t.Entity = e
	}
	t.StartSolid = startSolid
	t.AllSolid = allSolid
}

func (t *Trace) isFloor() bool { return t.Normal[2] > FloorNormal }
