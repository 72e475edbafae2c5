package mesh

import (
	"math"
	"slices"

	"mappipe/internal/geom"
)

// This file takes convex areas out of a convex polygon.

// sliver is the width, in map units, of what is too narrow to cut off.
const sliver = 0.005

// obstacle is an area to take out: what is inside its planes, which is all within its bounds.
type obstacle struct {
	planes []geom.Plane
	bounds geom.Box
	size   float64
}

func newObstacle(area geom.Winding, planes []geom.Plane) obstacle {
	bounds := geom.BoxAround(area...)
	return obstacle{planes, bounds.Grown(slack), bounds.Size().LenSqr()}
}

// cutter holds working space. Growing it leaves earlier slices valid.
type cutter struct {
	corners       []geom.Vec
	stack         []*obstacle
	free, covered []geom.Winding
}

// reset frees the windings that have been clipped.
func (c *cutter) reset() { c.corners = c.corners[:0] }

func (c *cutter) clip(w geom.Winding, plane geom.Plane) geom.Winding {
	start := len(c.corners)
	c.corners = w.AppendInside(c.corners, plane)
	return c.corners[start:]
}

// subtract returns the pieces of a winding that are in no obstacle. Those that are, it only lends until its next use.
func (c *cutter) subtract(w geom.Winding, obstacles []obstacle) (free, covered []geom.Winding) {
	c.reset()
	c.stack, c.free, c.covered = c.stack[:0], nil, c.covered[:0]
	for i := range obstacles {
		c.stack = append(c.stack, &obstacles[i])
	}
	c.divide(w, c.stack)
	if len(c.covered) == 0 {
		return []geom.Winding{w}, nil
	}
	for i, piece := range c.free {
		c.free[i] = slices.Clone(piece)
	}
	return merge(c.free), c.covered
}

// divide cuts around one obstacle, and leaves each part to those of the rest that reach it.
func (c *cutter) divide(w geom.Winding, obstacles []*obstacle) {
	bounds, first := geom.BoxAround(w...), len(c.stack)
	defer func() { c.stack = c.stack[:first] }()
	for _, o := range obstacles {
		if !o.bounds.Touches(bounds) {
			continue
		}
		switch reaches, covers := c.meet(w, o); {
		case covers:
			c.covered = append(c.covered, w)
			return
		case reaches:
			c.stack = append(c.stack, o)
		}
	}
	if obstacles = c.stack[first:]; len(obstacles) == 0 {
		if area, perimeter, _ := w.Measure(); 4*area > sliver*perimeter {
			c.free = append(c.free, w)
		}
		return
	}
	next := choose(obstacles, bounds.Centre())
	o := obstacles[next]
	obstacles[next] = obstacles[0]
	// Cuts along the axes come first, as they stay on the grid and keep the others short.
	for _, axial := range [...]bool{true, false} {
		for _, plane := range o.planes {
			if plane.IsAxial() != axial {
				continue
			}
			switch least, most := w.Span(plane); {
			case most <= sliver:
			case least >= -sliver:
				c.divide(w, obstacles[1:])
				return
			default:
				c.divide(c.clip(w, plane.Flipped()), obstacles[1:])
				w = c.clip(w, plane)
			}
		}
	}
	c.covered = append(c.covered, w)
}

// meet tells whether an obstacle takes some of a winding, or all.
func (c *cutter) meet(w geom.Winding, o *obstacle) (reaches, covers bool) {
	used := len(c.corners)
	reaches, covers = true, true
	for i := 0; reaches && i < len(o.planes); i++ {
		if least, most := w.Span(o.planes[i]); most > sliver {
			if reaches, covers = least < -sliver, false; reaches {
				w = c.clip(w, o.planes[i])
			}
		}
	}
	c.corners = c.corners[:used]
	return reaches, covers
}

// choose picks the largest obstacle, which leaves the fewest pieces, but of many the middle one, which halves the work.
func choose(obstacles []*obstacle, middle geom.Vec) (best int) {
	const many = 48
	merit := func(o *obstacle) float64 {
		if len(obstacles) > many {
			return -o.bounds.Centre().Sub(middle).LenSqr()
		}
		return o.size
	}
	for i, o := range obstacles {
		if merit(o) > merit(obstacles[best]) {
			best = i
		}
	}
	return best
}

// merge joins the pieces of one plane that share an edge and are convex together.
func merge(pieces []geom.Winding) []geom.Winding {
	// Pieces that can be joined were cut at about the same time, and so are near in the list.
	const reach = 64
	for i := 1; i < len(pieces); i++ {
		for k := i - 1; k >= max(i-reach, 0); k-- {
			if pieces[k] == nil {
				continue
			}
			if both := joined(pieces[i], pieces[k]); both != nil {
				pieces[i], pieces[k], k = both, nil, i
			}
		}
	}
	return slices.DeleteFunc(pieces, func(w geom.Winding) bool { return w == nil })
}

// joined returns the two windings as one, or nil.
func joined(a, b geom.Winding) geom.Winding {
	const same = 1e-6
	for i := range a {
		for k := range b {
			if a[i].Sub(b[k]).LenSqr() > same*same {
				continue
			}
			// The edge runs from here to the next corner in a, and the other way in b.
			at := func(w geom.Winding, index int) *geom.Vec { return &w[(index+len(w))%len(w)] }
			if at(a, i+1).Sub(*at(b, k-1)).LenSqr() > same*same {
				continue
			}
			normal := a.Normal()
			start, end := bulge(at(a, i-1), &a[i], at(b, k+1), &normal), bulge(at(b, k-2), at(a, i+1), at(a, i+2), &normal)
			if min(start, end) < -same || normal == (geom.Vec{}) {
				return nil
			}
			var both geom.Winding
			if end > same {
				both = append(both, *at(a, i+1))
			}
			for n := 2; n < len(a); n++ {
				both = append(both, *at(a, i+n))
			}
			if start > same {
				both = append(both, a[i])
			}
			for n := 1; n < len(b)-1; n++ {
				both = append(both, *at(b, k+n))
			}
			return both
		}
	}
	return nil
}

// bulge returns how far a corner stands out of the line between its neighbours, seen against a unit normal.
func bulge(before, corner, after, normal *geom.Vec) float64 {
	x, y, z := after[0]-before[0], after[1]-before[1], after[2]-before[2]
	u, v, w := corner[0]-before[0], corner[1]-before[1], corner[2]-before[2]
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return 0
	}
	return ((v*z-w*y)*normal[0] + (w*x-u*z)*normal[1] + (u*y-v*x)*normal[2]) / length
}
