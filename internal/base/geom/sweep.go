package geom

const (
	// StopDistance is how far short of a solid, along its normal, a sweep is stopped.
	StopDistance = 1.0 / 32
	// TouchEpsilon is how deep a box may be in a solid and still count as only touching it.
	TouchEpsilon = 1.0 / 1024
	// roundingError exceeds the floating-point error of any distance within a level.
	roundingError = 1e-9
)

// PointBox returns the tiny box that stands for a point in a sweep. A true point could slip along the seam
// between two solids, touching both and inside neither. The box belongs to the side with the greater coordinate.
func PointBox(p Vec) Box {
	return Box{p, p.Add(Vec{3 * TouchEpsilon, 3 * TouchEpsilon, 3 * TouchEpsilon})}
}

// Sweep is a box that moves in a straight line.
type Sweep struct {
	Box   Box // at the start
	Delta Vec
	// Ignore holds the kinds of solid that the box passes through.
	Ignore Kinds
}

// Bounds returns the box around the whole volume that is swept.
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

// Hit is the result of a trace. A sweep is stopped only where it would enter a solid. A sweep that starts in
// solid may leave the solid, and a sweep that never leaves it goes the whole distance.
type Hit struct {
	Fraction float64 // of Delta that is covered; 1 unless the sweep is stopped
	Normal   Vec     // of the plane that stops the sweep
	// StartSolid and AllSolid tell that the box is in solid at the start, and all the way.
	StartSolid, AllSolid bool

	contact float64 // the fraction at which the box would have touched the solid
}

// Before reports whether h would stop the sweep sooner than other. If two solids are both within [StopDistance],
// the solid that the box would touch first counts.
func (h *Hit) Before(other *Hit) bool {
	return h.Fraction < other.Fraction || h.Fraction == other.Fraction && h.contact < other.contact
}

func (o *overlap) hit() Hit {
	hit := Hit{Normal: o.normal, contact: o.enter}
	// A box that rests at StopDistance does not advance, however its position was rounded.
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
