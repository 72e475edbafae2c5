package mesh

import (
	"slices"

	"mappipe/internal/base/geom"
)

// This file takes convex areas out of a convex polygon.

// sliverWidth is the width, in map units, of what is too narrow to cut off.
const sliverWidth = 0.005

// workPerPiece is what a piece counts as, for all that is done with it later.
const workPerPiece = 400

// cutout is an area to take out: what is inside its planes, which is all within its bounds.
type cutout struct {
	planes []geom.Plane
	bounds geom.Box
	size   float64
}

func newCutout(area geom.Winding, planes []geom.Plane) cutout {
	bounds := geom.BoxAround(area...)
	return cutout{planes, bounds.Grown(coplanarMargin), bounds.Size().LenSqr()}
}

// subtractor holds working space. Growing it leaves earlier slices valid.
type subtractor struct {
	corners        []geom.Vec // of the windings that are being cut
	stack          []*cutout
	free, covered  []geom.Winding
	coveredCorners []geom.Vec // the corners of those that are covered
	work           int        // that may still be done, in corners looked at
}

// distanceRange is [geom.Winding.Span], counted as work.
func (c *subtractor) distanceRange(w geom.Winding, plane geom.Plane) (least, most float64) {
	c.work -= len(w)
	return w.DistanceRange(plane)
}

// clip returns what of a winding is inside a plane. That replaces all the corners from some place on, which may be the winding's own.
func (c *subtractor) clip(w geom.Winding, plane geom.Plane, place int) geom.Winding {
	end := len(c.corners)
	c.corners = w.AppendClipped(c.corners, plane)
	c.corners = append(c.corners[:place], c.corners[end:]...)
	return c.corners[place:]
}

// subtract returns the pieces of a winding that are in no obstacle. Those that are, it only lends until its next use.
// If it runs out of work, it leaves the winding whole.
func (c *subtractor) subtract(w geom.Winding, cutouts []cutout) (free, covered []geom.Winding) {
	c.stack = c.stack[:0]
	c.free = nil
	c.covered = c.covered[:0]
	c.coveredCorners = c.coveredCorners[:0]
	for i := range cutouts {
		c.stack = append(c.stack, &cutouts[i])
	}
	if len(cutouts) > 0 {
		c.divide(w, c.stack)
	}
	if len(c.covered) == 0 || c.work < 0 {
		return []geom.Winding{w}, nil
	}
	return mergePieces(c.free), c.covered
}

func (c *subtractor) addCovered(w geom.Winding) {
	c.coveredCorners = append(c.coveredCorners, w...)
	c.covered = append(c.covered, c.coveredCorners[len(c.coveredCorners)-len(w):])
}

// divide cuts around one obstacle, and leaves each part to those of the rest that reach it.
func (c *subtractor) divide(w geom.Winding, cutouts []*cutout) {
	c.work -= len(cutouts)
	if c.work < 0 {
		return
	}
	bounds := geom.BoxAround(w...)
	first := len(c.stack)
	used := len(c.corners)
	defer func() { c.stack, c.corners = c.stack[:first], c.corners[:used] }()
	for _, o := range cutouts {
		if !o.bounds.Touches(bounds) {
			continue
		}
		switch reaches, covers := c.classify(w, o); {
		case covers:
			c.addCovered(w)
			return
		case reaches:
			c.stack = append(c.stack, o)
		}
	}
	cutouts = c.stack[first:]
	if len(cutouts) == 0 {
		if area, perimeter, _ := w.Measure(); 4*area > sliverWidth*perimeter {
			c.free = append(c.free, slices.Clone(w))
			c.work = c.work - workPerPiece
		}
		return
	}
	next := chooseCutout(cutouts, bounds.Centre())
	o := cutouts[next]
	cutouts[next] = cutouts[0]
	// Cuts along the axes come first, as they stay on the grid and keep the others short.
	for _, axial := range [...]bool{true, false} {
		for _, plane := range o.planes {
			if plane.IsAxial() != axial {
				continue
			}
			switch least, most := c.distanceRange(w, plane); {
			case most <= sliverWidth:
			case least >= -sliverWidth:
				c.divide(w, cutouts[1:])
				return
			default:
				c.divide(c.clip(w, plane.Flipped(), len(c.corners)), cutouts[1:])
				w = c.clip(w, plane, used)
			}
		}
	}
	c.addCovered(w)
}

// classify tells whether an obstacle takes some of a winding, or all.
func (c *subtractor) classify(w geom.Winding, o *cutout) (reaches, covers bool) {
	used := len(c.corners)
	reaches = true
	covers = true
	for i := 0; reaches && i < len(o.planes) && c.work >= 0; i++ {
		if least, most := c.distanceRange(w, o.planes[i]); most > sliverWidth {
			reaches = least < -sliverWidth
			covers = false
			if reaches {
				w = c.clip(w, o.planes[i], used)
			}
		}
	}
	c.corners = c.corners[:used]
	return reaches, covers
}

// chooseCutout picks the largest obstacle, which leaves the fewest pieces, but of many the middle one, which halves the work.
func chooseCutout(cutouts []*cutout, middle geom.Vec) (best int) {
	const many = 48
	score := func(o *cutout) float64 {
		if len(cutouts) > many {
			return -o.bounds.Centre().Sub(middle).LenSqr()
		}
		return o.size
	}
	for i, o := range cutouts {
		if score(o) > score(cutouts[best]) {
			best = i
		}
	}
	return best
}
