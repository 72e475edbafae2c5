package geom

import (
	"cmp"
	"slices"
)

// CollisionModel is a set of convex solids that are traced together, with their spatial index. It does not
// change once built, so goroutines can share it.
type CollisionModel struct {
	solids []Convex
	index  *BVH
}

// pointBoxMargin widens the boxes in the index, so that the sweep of a [PointBox] can be looked up as a ray.
var pointBoxMargin = Vec{4 * TouchEpsilon, 4 * TouchEpsilon, 4 * TouchEpsilon}

// NewCollisionModel indexes solids.
func NewCollisionModel(solids []Convex) CollisionModel {
	boxes := make([]Box, len(solids))
	for i := range solids {
		boxes[i] = solids[i].Bounds.Grown(pointBoxMargin)
	}
	return CollisionModel{solids, NewBVH(boxes)}
}

// minRayLength is the length, in map units, from which the sweep of a [PointBox] is looked up as a ray and not
// by its bounds.
const minRayLength = 64

// eachOverlap calls visit for each solid that the swept box overlaps at some point of the sweep.
func (m *CollisionModel) eachOverlap(s *Sweep, visit func(overlap)) {
	var o overlap
	try := func(item int) {
		if solid := &m.solids[item]; solid.Kind&s.Ignore == 0 && solid.clipSweep(s, &o) {
			visit(o)
		}
	}
	if s.Box.Max[0]-s.Box.Min[0] > pointBoxMargin[0] || s.Delta.LenSqr() < minRayLength*minRayLength {
		m.index.Touching(s.Bounds(), try)
		return
	}
	ray := NewRay(s.Box.Min, s.Delta)
	m.index.AlongRay(&ray, 1, func(item int) float64 {
		try(item)
		return 1
	})
}

// Trace sweeps a box against the solids.
func (m *CollisionModel) Trace(s *Sweep) Hit {
	if len(m.solids) == 0 {
		return Hit{Fraction: 1}
	}
	first := overlap{enter: 2}
	m.eachOverlap(s, func(o overlap) {
		if o.enter < first.enter {
			first = o
		}
	})
	switch {
	case first.enter > 1:
		return Hit{Fraction: 1}
	case first.enter < 0:
		return m.traceFromSolid(s)
	}
	return first.hit()
}

// traceFromSolid sweeps a box that starts in solid. The box passes from one solid into the next for as long as
// they overlap, and can be stopped only once it is out.
func (m *CollisionModel) traceFromSolid(s *Sweep) Hit {
	all := make([]overlap, 0, 8)
	m.eachOverlap(s, func(o overlap) { all = append(all, o) })
	slices.SortStableFunc(all, func(a, b overlap) int { return cmp.Compare(a.enter, b.enter) })
	out := 0.0
	for i := range all {
		// For a point box, two solids that only touch are 2*TouchEpsilon apart.
		if o := &all[i]; o.enter < 0 || (o.enter-out)*o.approach <= 2*TouchEpsilon {
			out = max(out, o.leave)
		} else {
			hit := o.hit()
			hit.StartSolid = true
			return hit
		}
	}
	return Hit{Fraction: 1, StartSolid: true, AllSolid: out > 1}
}

// Span is the part of a sweep that lies in one solid, in fractions of the sweep's Delta.
type Span struct {
	Enter, Leave float64 // below 0 and above 1 if the sweep starts or ends inside
	Normal       Vec     // of the plane through which the sweep enters
}

// Spans appends a span for each solid that a sweep overlaps, in order of entry.
func (m *CollisionModel) Spans(found []Span, s *Sweep) []Span {
	start := len(found)
	if len(m.solids) > 0 {
		m.eachOverlap(s, func(o overlap) { found = append(found, Span{o.enter, o.leave, o.normal}) })
	}
	slices.SortStableFunc(found[start:], func(a, b Span) int { return cmp.Compare(a.Enter, b.Enter) })
	return found
}

// KindsIn returns the kinds of the solids that a box overlaps.
func (m *CollisionModel) KindsIn(box Box) (kinds Kinds) {
	if len(m.solids) > 0 {
		m.eachOverlap(&Sweep{Box: box}, func(o overlap) { kinds |= o.kind })
	}
	return kinds
}
