package mesh

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/space"
)

// This file decides which parts of which faces cannot be seen.

const (
	// flush is how near, in map units, two faces count as on one plane.
	flush = space.Crack
	// parallel is the cosine from which two faces may be.
	parallel = 0.9999
)

// The work that a map may take, counted in corners looked at. Real levels need under 1,000 for each face.
const (
	baseWork    = 50_000_000
	workPerFace = 4_000
)

// burial is the work of [bury].
type burial struct {
	cutter
	hiders []hider
	// crowded holds the brushes that touch too many, and uncut those for which no work was left.
	crowded, uncut []*brush

	obstacles []obstacle
	planes    []geom.Plane
}

// bury cuts each face down to what can be seen of it. It tells warn where that is not exact.
func bury(m *level.Map, bodies []*body, warn func(error)) {
	// Only what the game moves equally far from where it was drawn can meet.
	var shifts []geom.Vec
	groups := map[geom.Vec][]*body{}
	w := burial{cutter: cutter{work: baseWork}}
	for _, b := range bodies {
		if groups[b.Shift] = append(groups[b.Shift], b); len(groups[b.Shift]) == 1 {
			shifts = append(shifts, b.Shift)
		}
		for _, brush := range b.brushes {
			w.work += workPerFace * len(brush.faces)
		}
		for _, c := range b.curves {
			w.work += workPerFace * len(c.Vertices)
		}
	}
	for _, shift := range shifts {
		w.bury(groups[shift], m.Game)
	}
	tell := func(brushes []*brush, limit string) {
		if len(brushes) > 0 {
			const message = "too many brushes overlap here, so %s may keep faces that are hidden; the limit is %s"
			warn(diag.Errorf(m.BrushPos(brushes[0].body.Entity, brushes[0].Index), message, diag.Count(len(brushes), "brush", "brushes"), limit))
		}
	}
	tell(w.crowded, fmt.Sprintf("%d neighbours for each brush, and %d more in all", fewNeighbours, crowdPairs))
	tell(w.uncut, fmt.Sprintf("%d steps of cutting for each face, and %d more in all", workPerFace, baseWork))
}

func (w *burial) bury(bodies []*body, game level.Game) {
	w.hiders = w.hiders[:0]
	for _, body := range bodies {
		for _, b := range body.brushes {
			b.wind()
			if h := newHider(b, game, len(w.hiders)); h.isShell || slices.ContainsFunc(b.faces, func(f face) bool { return f.isDrawn }) {
				w.hiders = append(w.hiders, h)
			}
		}
	}
	index := introduce(w.hiders)
	w.openGaps()
	for i := range w.hiders {
		h := &w.hiders[i]
		if h.eachFace(func(s side) { s.pieces = w.uncovered(s, w.hiddenBy) }); h.isCrowded {
			w.crowded = append(w.crowded, h.brush)
		} else if w.work < 0 {
			w.uncut = append(w.uncut, h.brush)
		}
	}
	w.separate()
	for _, body := range bodies {
		body.dropTwins()
		for i := range body.curves {
			if c := &body.curves[i]; c.brush == nil && c.isDrawn {
				w.drape(body, c, index)
			}
		}
	}
}

var slack = geom.Vec{flush, flush, flush}

// eachFace calls do for those of a brush's faces that have something left.
func (h *hider) eachFace(do func(side)) {
	for i := range h.faces {
		if len(h.faces[i].pieces) > 0 {
			do(side{&h.faces[i], h})
		}
	}
}

// openGaps finds the brushes into which one can look. Each may uncover the gaps of its neighbours.
func (w *burial) openGaps() {
	var doubtful []*hider
	for i := range w.hiders {
		doubtful = append(doubtful, &w.hiders[i])
	}
	covers := func(s side, other *hider) (obstacle, bool) {
		return w.within(s, other, other.isOpaque || other.isShell, func(flush side) bool { return flush.isDrawn && other.isOpaque })
	}
	for len(doubtful) > 0 {
		h := doubtful[len(doubtful)-1]
		if doubtful = doubtful[:len(doubtful)-1]; !h.isOpaque || len(h.gaps) == 0 {
			continue
		}
		if slices.ContainsFunc(h.gaps, func(gap *face) bool { return len(w.uncovered(side{gap, h}, covers)) > 0 }) {
			h.isOpaque, doubtful = false, append(doubtful, h.near...)
		}
	}
}

// uncovered returns what is left of a face without the part that each near brush covers.
func (w *burial) uncovered(s side, covered func(side, *hider) (obstacle, bool)) []geom.Winding {
	w.obstacles, w.planes = w.obstacles[:0], w.planes[:0]
	core := coreOf(s.winding)
	for _, other := range s.of.near {
		if w.work--; w.work < 0 {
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
	w.corners, w.work = w.corners[:0], w.work-len(other.faces)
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
			if covers = replaces(side{f, other}); !covers {
				return o, false
			}
		}
	}
	return newObstacle(overlap, w.planes[first:]), covers
}
