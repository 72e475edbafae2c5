package mesh

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file finds the parts of one face that neighbouring brushes cover.

// uncovered returns the pieces of a face that are left after subtracting the part that each neighbouring brush
// covers.
func (c *culler) uncovered(s occluderFace, covered func(occluderFace, *occluder) (cutout, bool)) []geom.Winding {
	c.cutouts = c.cutouts[:0]
	c.planes = c.planes[:0]
	core := coreBounds(s.winding)
	for _, other := range s.owner.neighbours {
		c.work--
		if c.work < 0 {
			break
		}
		if !other.mayHide(s.owner) || !other.bounds.Touches(core) || s.owner.isCrowded && !c.isInside(s.winding, other) {
			continue
		}
		used := len(c.planes)
		switch o, covers := covered(s, other); {
		case covers && len(o.planes) == 0:
			return nil
		case covers && !s.owner.isCrowded:
			c.cutouts = append(c.cutouts, o)
		default:
			c.planes = c.planes[:used]
		}
	}
	free, _ := c.subtract(s.winding, c.cutouts)
	return free
}

// coreBounds returns a box that a brush must touch to cover part of a winding. Most neighbours only share an
// edge with the winding, and do not touch the box.
func coreBounds(winding geom.Winding) geom.Box {
	const wide, epsilon = 1, 1e-6
	box := geom.BoxAround(winding...)
	for k := range 3 {
		margin := float64(coplanarEpsilon)
		if box.Max[k]-box.Min[k] > wide {
			margin = -epsilon
		}
		box.Min[k] -= margin
		box.Max[k] += margin
	}
	return box
}

// isInside reports whether all of a winding is inside a brush or on its surface.
func (c *culler) isInside(winding geom.Winding, occ *occluder) bool {
	for i := range occ.faces {
		if _, maxDist := c.distanceRange(winding, *occ.faces[i].plane); maxDist > coplanarEpsilon {
			return false
		}
	}
	return true
}

// hiddenBy returns the part of a face that a brush hides, and whether the brush hides any part.
func (c *culler) hiddenBy(s occluderFace, other *occluder) (o cutout, hides bool) {
	isOneLiquid := other.liquid != 0 && other.liquid == s.owner.liquid && s.material.Surface == level.Liquid
	replaces := func(coplanar occluderFace) bool { return coplanar.replaces(s) }
	return c.coveredPart(s, other, other.isOpaque || isOneLiquid, replaces)
}

// coveredPart returns the part of a face that is inside a brush or on its surface, and whether that part is
// covered. For a part inside the brush, hidesInterior decides. For a part that lies on a face of the brush and
// faces the same way, replaces decides.
func (c *culler) coveredPart(
	s occluderFace, other *occluder, hidesInterior bool, replaces func(coplanar occluderFace) bool,
) (o cutout, covers bool) {
	covers = hidesInterior
	x, y, z := s.plane.Normal.Elem()
	isParallel := func(f *face) bool {
		n := &f.plane.Normal
		return math.Abs(n[0]*x+n[1]*y+n[2]*z) > parallelCosine
	}
	first, overlap := len(c.planes), s.winding
	c.corners = c.corners[:0]
	c.work -= len(other.faces)
	// cut narrows the overlap to the part inside a plane, and reports whether anything is left.
	cut := func(plane geom.Plane) bool {
		minDist, maxDist := c.distanceRange(overlap, plane)
		if minDist < -sliverWidth && maxDist > sliverWidth {
			overlap = c.clip(overlap, plane, 0)
		}
		if _, maxDist := c.distanceRange(s.winding, plane); maxDist > sliverWidth {
			c.planes = append(c.planes, plane)
		}
		return minDist < -sliverWidth
	}
	for i := range other.faces {
		if f := &other.faces[i]; !isParallel(f) && !cut(*f.plane) {
			return o, false
		}
	}
	// Whether two faces are coplanar is tested where they overlap, so that the answer is the same for both faces.
	for i := range other.faces {
		f := &other.faces[i]
		if !isParallel(f) {
			continue
		}
		switch minDist, maxDist := c.distanceRange(overlap, *f.plane); {
		case minDist < -coplanarEpsilon || maxDist > coplanarEpsilon:
			if !cut(*f.plane) {
				return o, false
			}
		case f.plane.Normal.Dot(s.plane.Normal) > 0, !hidesInterior && f.material.TwoSided && s.material.TwoSided:
			covers = replaces(occluderFace{f, other})
			if !covers {
				return o, false
			}
		}
	}
	return newCutout(overlap, c.planes[first:]), covers
}
