package mesh

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file finds what of one face its neighbours cover.

// uncovered returns what is left of a face without the part that each near brush covers.
func (w *burial) uncovered(s side, covered func(side, *hider) (obstacle, bool)) []geom.Winding {
	w.obstacles = w.obstacles[:0]
	w.planes = w.planes[:0]
	core := coreOf(s.winding)
	for _, other := range s.of.near {
		w.work--
		if w.work < 0 {
			break
		}
		if !other.mayHide(s.of) || !other.bounds.Touches(core) || s.of.isCrowded && !w.isIn(s.winding, other) {
			continue
		}
		used := len(w.planes)
		switch o, covers := covered(s, other); {
		case covers && len(o.planes) == 0:
			return nil
		case covers && !s.of.isCrowded:
			w.obstacles = append(w.obstacles, o)
		default:
			w.planes = w.planes[:used]
		}
	}
	free, _ := w.subtract(s.winding, w.obstacles)
	return free
}

// coreOf returns a box that a brush must touch to cover some of a winding. Most neighbours only share an edge with it, and do not.
func coreOf(winding geom.Winding) geom.Box {
	const wide, hair = 1, 1e-6
	box := geom.BoxAround(winding...)
	for k := range 3 {
		margin := float64(flush)
		if box.Max[k]-box.Min[k] > wide {
			margin = -hair
		}
		box.Min[k], box.Max[k] = box.Min[k]-margin, box.Max[k]+margin
	}
	return box
}

// isIn reports whether all of a winding is in a brush or on it.
func (w *burial) isIn(winding geom.Winding, h *hider) bool {
	for i := range h.faces {
		if _, most := w.span(winding, *h.faces[i].plane); most > flush {
			return false
		}
	}
	return true
}

// hiddenBy returns the part of a face that a brush hides, if there is one.
func (w *burial) hiddenBy(s side, other *hider) (o obstacle, hides bool) {
	isOneLiquid := other.liquid != 0 && other.liquid == s.of.liquid && s.material.Surface == level.Liquid
	return w.within(s, other, other.isOpaque || isOneLiquid, func(flush side) bool { return flush.replaces(s) })
}

// within returns the part of a face that is in a brush or on it, and whether that is covered.
// Buries says so for what is in it, and replaces for what lies on one of its faces and looks the same way.
func (w *burial) within(s side, other *hider, buries bool, replaces func(flush side) bool) (o obstacle, covers bool) {
	covers = buries
	x, y, z := s.plane.Normal.Elem()
	isParallel := func(f *face) bool {
		n := &f.plane.Normal
		return math.Abs(n[0]*x+n[1]*y+n[2]*z) > parallel
	}
	first, overlap := len(w.planes), s.winding
	w.corners = w.corners[:0]
	w.work = w.work - len(other.faces)
	// cut narrows the overlap to what is inside a plane, and reports whether something is.
	cut := func(plane geom.Plane) bool {
		least, most := w.span(overlap, plane)
		if least < -sliver && most > sliver {
			overlap = w.clip(overlap, plane, 0)
		}
		if _, most := w.span(s.winding, plane); most > sliver {
			w.planes = append(w.planes, plane)
		}
		return least < -sliver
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
		switch least, most := w.span(overlap, *f.plane); {
		case least < -flush || most > flush:
			if !cut(*f.plane) {
				return o, false
			}
		case f.plane.Normal.Dot(s.plane.Normal) > 0, !buries && f.material.TwoSided && s.material.TwoSided:
			covers = replaces(side{f, other})
			if !covers {
				return o, false
			}
		}
	}
	return newObstacle(overlap, w.planes[first:]), covers
}
