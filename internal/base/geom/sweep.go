package geom

const (
	// StopDistance is how far short of a solid, along its normal, a sweep is stopped.
	StopDistance = 1.0 / 32
	// TouchEpsilon is how deep a box may be in a solid and still count as only touching it.
	TouchEpsilon = 1.0 / 1024
	// roundingError is above that of a distance within any level.
	roundingError = 1e-9
)

// PointBox returns the box that stands for a point in a sweep. A true point could
// slip along the seam between two solids, touching both and in neither. This
// one belongs to the side with the greater coordinate.
func PointBox(p Vec) Box {
	return Box{p, p.Add(Vec{3 * TouchEpsilon, 3 * TouchEpsilon, 3 * TouchEpsilon})}
}

// Sweep is a box that moves in a straight line.
type Sweep struct {
	Box   Box // at the start
	Delta Vec
	// Ignore holds the kinds of obstacle that it takes no notice of.
	Ignore Kinds
}

// Bounds returns the box around all the places that the sweep passes.
func (s *Sweep) Bounds() Box {
	box := s.Box
	for k, d := range &s.Delta {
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

func (o *overlap) hit() Hit {
	hit := Hit{Normal: o.normal, contact: o.enter}
	// A box that rests at the gap makes no headway, however its place was rounded.
	if clearance := o.startDist - StopDistance; clearance > roundingError {
		hit.Fraction = clearance / o.approach
	}
	return hit
}

// Trace sweeps a box against the solid.
func (c *Convex) Trace(s *Sweep) Hit {
	var o overlap
	switch {
	case !c.clipSweep(s, &o):
		return Hit{Fraction: 1}
	case o.enter < 0:
		return Hit{Fraction: 1, StartSolid: true, AllSolid: o.leave > 1}
	}
	return o.hit()
}
