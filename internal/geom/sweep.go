package geom

import (
	"cmp"
	"slices"
)

const (
	// Gap is how far short of a solid, along its normal, a sweep is stopped.
	Gap = 1.0 / 32
	// Skin is how deep a box may be in a solid and still count as only touching it.
	Skin = 1.0 / 1024
	// roundingError is above that of a distance within any level.
	roundingError = 1e-9
)

// Speck returns the box that stands for a point in a sweep. A true point could
// slip along the seam between two solids, touching both and in neither. This
// one belongs to the side with the greater coordinate.
func Speck(p Vec) Box { return Box{p, p.Add(Vec{3 * Skin, 3 * Skin, 3 * Skin})} }

// Sweep is a box that moves in a straight line.
type Sweep struct {
	Box Box // at the start
	Way Vec
	// Through holds the kinds of obstacle that it takes no notice of.
	Through Kinds
}

// Bounds returns the box around all the places that the sweep passes.
func (s *Sweep) Bounds() Box {
	box := s.Box
	for k, d := range &s.Way {
		if d < 0 {
			box.Min[k] += d
		} else {
			box.Max[k] += d
		}
	}
	return box
}

// Hit is how a sweep ends. Only one that would enter a solid is stopped. One
// that starts in solid may leave it, and one that never does goes its whole way.
type Hit struct {
	Fraction float64 // of the way that is gone; 1 unless it is stopped
	Normal   Vec     // of what stops it
	// StartSolid and AllSolid tell that the box is in solid at the start, and all the way.
	StartSolid, AllSolid bool

	contact float64 // the fraction at which it would have touched
}

// Before reports whether this hit would stop the sweep sooner than another. Of
// two solids that are both within the gap, the one that it would touch first counts.
func (h *Hit) Before(other *Hit) bool {
	return h.Fraction < other.Fraction || h.Fraction == other.Fraction && h.contact < other.contact
}

func (p *passage) hit() Hit {
	hit := Hit{Normal: p.normal, contact: p.enter}
	// A box that rests at the gap makes no headway, however its place was rounded.
	if room := p.height - Gap; room > roundingError {
		hit.Fraction = room / p.closing
	}
	return hit
}

// Trace sweeps a box against the solid.
func (c *Convex) Trace(s *Sweep) Hit {
	var p passage
	switch {
	case !c.pass(s, &p):
		return Hit{Fraction: 1}
	case p.enter < 0:
		return Hit{Fraction: 1, StartSolid: true, AllSolid: p.leave > 1}
	}
	return p.hit()
}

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
