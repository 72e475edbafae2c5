package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Trace is how far something gets along a line.
type Trace struct {
	geom.Hit
	End geom.Vec
	// Struck is what stops it, or else what it starts in, or nil.
	Struck *Entity
}

// Against says what can stop a trace.
type Against uint8

// What can stop a trace.
const (
	Everything Against = iota
	BrushesOnly
	// asMissile is Everything, with monsters larger than they are.
	asMissile
	// asDrop is Everything for a way straight down. It does not tell of a block that it starts in.
	asDrop

	// unlessBuried is added by one who wants to know no more if the trace is all in solid.
	// So each of a heap of bodies does not look at all the rest.
	unlessBuried Against = 1 << 7
)

// FloorNormal is the least upward part in the normal of a floor.
const FloorNormal = 0.7

var missileMargin = geom.Vec{15, 15, 15}

// The two boxes for which the real game's compiler grows the brushes.
var smallHull, largeHull = geom.Vec{32, 32, 56}, geom.Vec{64, 64, 88}

// pointWidth is the width below which a box counts as a point.
const pointWidth = 3

// Hull returns the sweep that stands for a box against brushes: the nearest of
// the three shapes, laid at the box's minimum corner.
func Hull(box geom.Box, way geom.Vec) geom.Sweep {
	switch width := box.Max[0] - box.Min[0]; {
	case width < pointWidth:
		return geom.Sweep{Box: geom.PointBox(box.Min), Delta: way, Ignore: level.ContentsClip | level.ContentsSky}
	case width <= smallHull[0]+geom.TouchEpsilon:
		box.Max = box.Min.Add(smallHull)
	default:
		box.Max = box.Min.Add(largeHull)
	}
	return geom.Sweep{Box: box, Delta: way}
}

// Line traces a point from one place to another. It never strikes the entity that it is for.
func (w *World) Line(e *Entity, from, to geom.Vec, against Against) Trace {
	return w.trace(e, geom.Box{}, from, to.Sub(from), against)
}

// IsOverVoid reports whether the player would fall for ever from a place.
func (w *World) IsOverVoid(at geom.Vec) bool {
	const depth = 1 << 20
	return w.IsPlaying() && w.trace(nil, w.Player().Box, at, geom.Vec{2: -depth}, BrushesOnly).Struck == nil
}

// Sweep traces the player's box from a place.
func (w *World) Sweep(from, way geom.Vec) Trace {
	return w.trace(w.Player(), w.Player().Box, from, way, Everything)
}

// sweep traces an entity's own box from where it is.
func (w *World) sweep(e *Entity, way geom.Vec) Trace {
	return w.trace(e, e.Box, e.Origin, way, e.obstacles())
}

// obstacles returns what stops the entity.
func (e *Entity) obstacles() Against {
	switch {
	case e.Motion == Missile:
		return asMissile
	case e.Solid < Block:
		return BrushesOnly
	}
	return Everything
}

// isStuck reports whether an entity is in something solid.
func (w *World) isStuck(e *Entity) bool {
	return w.trace(e, e.Box, e.Origin, geom.Vec{}, e.obstacles()|unlessBuried).StartSolid
}

func (w *World) trace(mover *Entity, box geom.Box, from, way geom.Vec, against Against) Trace {
	box = box.Moved(from)
	asHull := Hull(box, way)
	asBox := geom.Sweep{Box: box, Delta: way}
	t := Trace{Hit: geom.Hit{Fraction: 1}}
	t.add(w.geometry.solids.Trace(&asHull), w.At(Worldspawn))

	isBrief, among, search := against&unlessBuried != 0, layers(1<<walls|1<<blocks), asHull.Bounds().Union(asBox.Bounds())
	try := func(e *Entity) bool {
		switch {
		case e == mover, mover != nil && mover.isShot() && mover.Owner == e.Ref:
		case e.Solid == Brushes && e.model != nil:
			t.add(e.strike(asHull), e)
		case e.Solid == Block && e.Box.Min != e.Box.Max:
			block := geom.Convex{Bounds: e.Bounds()}
			if against == asMissile && e.Monster {
				block.Bounds = block.Bounds.Grown(missileMargin)
			}
			t.add(block.Trace(&asBox), e)
		}
		return isBrief && t.AllSolid
	}
	against &^= unlessBuried
	switch against {
	case BrushesOnly:
		among = 1 << walls
	case asMissile:
		search = search.Grown(missileMargin)
	case asDrop:
		// A block matters if its top is under the feet, or if it reaches to the end of the way.
		under := search
		among = 1 << walls
		under.Max[2] = box.Min[2]
		w.anyNear(1<<blocks|lidsOnly, under, try)
		w.anyNear(1<<blocks, box.Moved(way), try)
	}
	w.anyNear(among, search, try)
	t.End = from.Add(way.Mul(t.Fraction))
	return t
}

// strike traces a sweep against an entity's brushes, where they are now.
func (e *Entity) strike(s geom.Sweep) geom.Hit {
	s.Box = s.Box.Moved(e.Origin.Mul(-1))
	return e.model.solids.Trace(&s)
}

// add takes in how the trace ends against one more entity. Of two that tie, the lower slot counts.
func (t *Trace) add(hit geom.Hit, e *Entity) {
	startSolid := t.StartSolid || hit.StartSolid
	allSolid := t.AllSolid || hit.AllSolid
	isLower := t.Struck == nil || e.Ref < t.Struck.Ref
	if hit.Before(&t.Hit) || isLower && (hit.Fraction < 1 || hit.StartSolid) && !t.Before(&hit) {
		t.Hit = hit
		t.Struck = e
	}
	t.StartSolid = startSolid
	t.AllSolid = allSolid
}

func (t *Trace) isFloor() bool { return t.Normal[2] > FloorNormal }
