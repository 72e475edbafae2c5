package leak

import (
	"math"

	"mappipe/internal/base/geom"
)

const (
	// sampleCount is how many brushes supply the sides of their bounds as candidates for the splitting plane.
	sampleCount = 4
	// manyPlanes is the number of a brush's crossing planes from which the cell is halved first, since splitting by
	// the planes one by one would take cubic time.
	manyPlanes = 24
)

// choosePlane returns a splitting plane that crosses the cell. Slanted planes come last, so that they cut only
// the space near their brushes.
func choosePlane(c *cell, refs []brushRef) geom.Plane {
	var best geom.Plane
	minCost := math.Inf(1)
	size := c.bounds.Size()
	try := func(k int, at float64) {
		below := at - c.bounds.Min[k]
		above := c.bounds.Max[k] - at
		if below <= onEpsilon || above <= onEpsilon {
			return
		}
		// Each side costs its surface area for each brush in that side.
		u, v := size[(k+1)%3], size[(k+2)%3]
		costBelow := u*v + below*(u+v)
		costAbove := u*v + above*(u+v)
		cost := 0.0
		for i := range refs {
			if refs[i].bounds.Min[k] < at {
				cost += costBelow
			}
			if refs[i].bounds.Max[k] > at {
				cost += costAbove
			}
		}
		if cost < minCost {
			minCost = cost
			best = geom.Plane{Dist: at}
			best.Normal[k] = 1
		}
	}
	offer := func(ref *brushRef) {
		for k := range 3 {
			try(k, ref.bounds.Min[k])
			try(k, ref.bounds.Max[k])
		}
	}
	step := max(len(refs)/sampleCount, 1)
	for i := step / 2; i < len(refs); i += step {
		offer(&refs[i])
	}
	for i := 0; step > 1 && i < len(refs) && best.IsZero(); i++ {
		offer(&refs[i])
	}
	if k := axisOf(geom.Plane{Normal: size}); best.IsZero() && len(refs[0].crossing) >= manyPlanes && size[k] > 1 {
		try(k, c.bounds.Min[k]+size[k]/2)
	}
	if best.IsZero() {
		return refs[0].crossing[len(refs[0].crossing)/2]
	}
	return best
}
