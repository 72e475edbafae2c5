package mesh

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file finds what of one face its neighbours cover.

// uncovered returns what is left of a face without the part that each near brush covers.
func (w *culler) uncovered(s occluderFace, covered func(occluderFace, *occluder) (cutout, bool)) []geom.Winding {
	w.cutouts = w.cutouts[:0]
	w.planes = w.planes[:0]
	core := coreBounds(s.winding)
	for _, other := range s.owner.neighbours {
		w.work--
		if w.work < 0 {
			break
		}
		if !other.mayHide(s.owner) || !other.bounds.Touches(core) || s.owner.isCrowded && !w.isInside(s.winding, other) {
			continue
		}
		used := len(w.planes)
		switch o, covers := covered(s, other); {
		case covers && len(o.planes) == 0:
			return nil
		case covers && !s.owner.isCrowded:
			w.cutouts = append(w.cutouts, o)
		default:
			w.planes = w.planes[:used]
		}
	}
	free, _ := w.subtract(s.winding, w.cutouts)
	return free
}

// coreBounds returns a box that a brush must touch to cover some of a winding. Most neighbours only share an edge with it, and do not.
func coreBounds(winding geom.Winding) geom.Box {
	const wide, hair = 1, 1e-6
	box := geom.BoxAround(winding...)
	for k := range 3 {
		margin := float64(coplanarEpsilon)
		if box.Max[k]-box.Min[k] > wide {
			margin = -hair
		}
		box.Min[k], box.Max[k] = box.Min[k]-margin, box.Max[k]+margin
	}
	return box
}

// isInside reports whether all of a winding is in a brush or on it.
func (w *culler) isInside(winding geom.Winding, h *occluder) bool {
	for i := range h.faces {
		if _, most := w.distanceRange(winding, *h.faces[i].plane); most > coplanarEpsilon {
			return false
		}
	}
	return true
}

// hiddenBy returns the part of a face that a brush hides, if there is one.
func (w *culler) hiddenBy(s occluderFace, other *occluder) (o cutout, hides bool) {
	isOneLiquid := other.liquid != 0 && other.liquid == s.owner.liquid && s.material.Surface == level.Liquid
	return w.coveredPart(s, other, other.isOpaque || isOneLiquid, func(flush occluderFace) bool { return flush.replaces(s) })
}

// coveredPart returns the part of a face that is in a brush or on it, and whether that is covered.
// Buries says so for what is in it, and replaces for what lies on one of its faces and looks the same way.
func (w *culler) coveredPart(s occluderFace, other *occluder, buries bool, replaces func(flush occluderFace) bool) (o cutout, covers bool) {
	covers = buries
	x, y, z := s.plane.Normal.Elem()
	isParallel := func(f *face) bool {
		n := &f.plane.Normal
		return math.Abs(n[0]*x+n[1]*y+n[2]*z) > parallelCosine
	}
	first, overlap := len(w.planes), s.winding
	w.corners = w.corners[:0]
	w.work = w.work - len(other.faces)
	// cut narrows the overlap to what is inside a plane, and reports whether something is.
	cut := func(plane geom.Plane) bool {
		least, most := w.distanceRange(overlap, plane)
		if least < -sliverWidth && most > sliverWidth {
			overlap = w.clip(overlap, plane, 0)
		}
		if _, most := w.distanceRange(s.winding, plane); most > sliverWidth {
			w.planes = append(w.planes, plane)
		}
		return least < -sliverWidth
	}
	for i := range other.faces {
		if f := &other.faces[i]; !isParallel(f) && !cut(*f.plane) {
			return o, false
		}
	}
	// Whether two faces are flush is judged where they overlap, so that both come to the same answer.
	for i := range other.faces {
		f := &other.faces[i]
		if !isParallel(f) {
			continue
		}
		switch least, most := w.distanceRange(overlap, *f.plane); {
		case least < -coplanarEpsilon || most > coplanarEpsilon:
			if !cut(*f.plane) {
				return o, false
			}
		case f.plane.Normal.Dot(s.plane.Normal) > 0, !buries && f.material.TwoSided && s.material.TwoSided:
			covers = replaces(occluderFace{f, other})
			if !covers {
				return o, false
			}
		}
	}
	return newCutout(overlap, w.planes[first:]), covers
}
