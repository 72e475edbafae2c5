package mesh

import (
	"slices"

	"mappipe/internal/base/geom"
)

// This file takes convex areas out of a convex polygon.

// sliver is the width, in map units, of what is too narrow to cut off.
const sliver = 0.005

// workPerPiece is what a piece counts as, for all that is done with it later.
const workPerPiece = 400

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
	corners       []geom.Vec // of the windings that are being cut
	stack         []*obstacle
	free, covered []geom.Winding
	lent          []geom.Vec // the corners of those that are covered
	work          int        // that may still be done, in corners looked at
}

// span is [geom.Winding.Span], counted as work.
func (c *cutter) span(w geom.Winding, plane geom.Plane) (least, most float64) {
	c.work -= len(w)
	return w.Span(plane)
}

// clip returns what of a winding is inside a plane. That replaces all the corners from some place on, which may be the winding's own.
func (c *cutter) clip(w geom.Winding, plane geom.Plane, place int) geom.Winding {
	end := len(c.corners)
	c.corners = w.AppendInside(c.corners, plane)
	c.corners = append(c.corners[:place], c.corners[end:]...)
	return c.corners[place:]
}

// subtract returns the pieces of a winding that are in no obstacle. Those that are, it only lends until its next use.
// If it runs out of work, it leaves the winding whole.
func (c *cutter) subtract(w geom.Winding, obstacles []obstacle) (free, covered []geom.Winding) {
	c.stack = c.stack[:0]
	c.free = nil
	c.covered = c.covered[:0]
	c.lent = c.lent[:0]
	for i := range obstacles {
		c.stack = append(c.stack, &obstacles[i])
	}
	if len(obstacles) > 0 {
		c.divide(w, c.stack)
	}
	if len(c.covered) == 0 || c.work < 0 {
		return []geom.Winding{w}, nil
	}
	return merge(c.free), c.covered
}

func (c *cutter) cover(w geom.Winding) {
	c.lent = append(c.lent, w...)
	c.covered = append(c.covered, c.lent[len(c.lent)-len(w):])
}

// divide cuts around one obstacle, and leaves each part to those of the rest that reach it.
func (c *cutter) divide(w geom.Winding, obstacles []*obstacle) {
	c.work -= len(obstacles)
	if c.work < 0 {
		return
	}
	bounds := geom.BoxAround(w...)
	first := len(c.stack)
	used := len(c.corners)
	defer func() { c.stack, c.corners = c.stack[:first], c.corners[:used] }()
	for _, o := range obstacles {
		if !o.bounds.Touches(bounds) {
			continue
		}
		switch reaches, covers := c.meet(w, o); {
		case covers:
			c.cover(w)
			return
		case reaches:
			c.stack = append(c.stack, o)
		}
	}
	obstacles = c.stack[first:]
	if len(obstacles) == 0 {
		if area, perimeter, _ := w.Measure(); 4*area > sliver*perimeter {
			c.free = append(c.free, slices.Clone(w))
			c.work = c.work - workPerPiece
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
			switch least, most := c.span(w, plane); {
			case most <= sliver:
			case least >= -sliver:
				c.divide(w, obstacles[1:])
				return
			default:
				c.divide(c.clip(w, plane.Flipped(), len(c.corners)), obstacles[1:])
				w = c.clip(w, plane, used)
			}
		}
	}
	c.cover(w)
}

// meet tells whether an obstacle takes some of a winding, or all.
func (c *cutter) meet(w geom.Winding, o *obstacle) (reaches, covers bool) {
	used := len(c.corners)
	reaches = true
	covers = true
	for i := 0; reaches && i < len(o.planes) && c.work >= 0; i++ {
		if least, most := c.span(w, o.planes[i]); most > sliver {
			reaches = least < -sliver
			covers = false
			if reaches {
				w = c.clip(w, o.planes[i], used)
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
