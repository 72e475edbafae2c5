package geom

import (
	"cmp"
	"slices"
)

// Obstacles is a set of solids that act as one, with their index. It does not
// change once built, so goroutines can share it.
type Obstacles struct {
	solids []Convex
	index  *BVH
}

// speckRoom widens the boxes in the index, so that a ray can stand for a speck.
var speckRoom = Vec{4 * Skin, 4 * Skin, 4 * Skin}

// NewObstacles indexes solids.
func NewObstacles(solids []Convex) Obstacles {
	boxes := make([]Box, len(solids))
	for i := range solids {
		boxes[i] = solids[i].Bounds.Grown(speckRoom)
	}
	return Obstacles{solids, NewBVH(boxes)}
}

// longWay is the length, in map units, from which a speck's sweep is looked up
// as a ray and not by its bounds.
const longWay = 64

// passages calls visit for each solid that the sweep is ever in.
func (o *Obstacles) passages(s *Sweep, visit func(passage)) {
	var p passage
	try := func(item int) {
		if solid := &o.solids[item]; solid.Kind&s.Through == 0 && solid.pass(s, &p) {
			visit(p)
		}
	}
	if s.Box.Max[0]-s.Box.Min[0] > speckRoom[0] || s.Way.LenSqr() < longWay*longWay {
		o.index.Touching(s.Bounds(), try)
		return
	}
	ray := NewRay(s.Box.Min, s.Way)
	o.index.Along(&ray, 1, func(item int) float64 {
		try(item)
		return 1
	})
}

// Trace sweeps a box against the solids.
func (o *Obstacles) Trace(s *Sweep) Hit {
	if len(o.solids) == 0 {
		return Hit{Fraction: 1}
	}
	first := passage{enter: 2}
	o.passages(s, func(p passage) {
		if p.enter < first.enter {
			first = p
		}
	})
	switch {
	case first.enter > 1:
		return Hit{Fraction: 1}
	case first.enter < 0:
		return o.traceOut(s)
	}
	return first.hit()
}

// traceOut sweeps a box that starts in solid. It passes from one solid into the
// next for as long as they overlap, and can be stopped only once it is out.
func (o *Obstacles) traceOut(s *Sweep) Hit {
	all := make([]passage, 0, 8)
	o.passages(s, func(p passage) { all = append(all, p) })
	slices.SortStableFunc(all, func(a, b passage) int { return cmp.Compare(a.enter, b.enter) })
	out := 0.0
	for i := range all {
		// Solids that only touch are two skins apart for a speck.
		if p := &all[i]; p.enter < 0 || (p.enter-out)*p.closing <= 2*Skin {
			out = max(out, p.leave)
		} else {
			hit := p.hit()
			hit.StartSolid = true
			return hit
		}
	}
	return Hit{Fraction: 1, StartSolid: true, AllSolid: out > 1}
}

// Stretch is the part of a sweep that lies in one solid, in fractions of its way.
type Stretch struct {
	Enter, Leave float64 // below 0 and above 1 if it starts or ends inside
	Normal       Vec     // where it enters
	Kind         Kinds
}

// Stretches appends those of a sweep, in the order in which it enters them.
func (o *Obstacles) Stretches(found []Stretch, s *Sweep) []Stretch {
	start := len(found)
	if len(o.solids) > 0 {
		o.passages(s, func(p passage) { found = append(found, Stretch{p.enter, p.leave, p.normal, p.kind}) })
	}
	slices.SortStableFunc(found[start:], func(a, b Stretch) int { return cmp.Compare(a.Enter, b.Enter) })
	return found
}

// KindsIn returns the kinds of the solids that a box is in.
func (o *Obstacles) KindsIn(box Box) (kinds Kinds) {
	if len(o.solids) > 0 {
		o.passages(&Sweep{Box: box}, func(p passage) { kinds |= p.kind })
	}
	return kinds
}
