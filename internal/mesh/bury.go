package mesh

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/material"
	"mappipe/internal/space"
)

// This file decides which parts of which faces cannot be seen.

const (
	// flush is how near, in map units, two faces count as on one plane.
	flush = space.Crack
	// parallel is the cosine from which two faces may be.
	parallel = 0.9999
	// recess is how far the part of a face is set back that would flicker against
	// another entity's, where neither can go because either may be seen alone.
	recess = 1.0 / 32
)

// hider is a brush, as far as it bears on what is seen of others.
type hider struct {
	*brush
	bounds geom.Box
	order  int
	// isOpaque tells that nothing in it can be seen.
	isOpaque bool
	isDetail bool
	liquid   level.Contents
}

func newHider(b *brush, order int) (h hider, matters bool) {
	h = hider{brush: b, bounds: b.Bounds(), order: order, isDetail: !b.body.Entity.IsWorld() && b.body.Entity.Class() != "func_group"}
	passes := b.body.Entity.Class() == "func_detail_fence"
	for i := range b.faces {
		f := &b.faces[i]
		sight := f.material.Sight()
		matters, passes, h.isOpaque = matters || f.winding != nil, passes || sight == material.Passes, h.isOpaque || sight == material.Stops
		if f.material.Surface == level.Liquid && h.liquid == 0 {
			h.liquid = cmp.Or(b.Brush.Contents(level.Quake)&level.InLiquid, level.InWater)
		}
	}
	h.isOpaque = h.isOpaque && !passes
	return h, matters
}

// mayHide reports whether one brush is sure to be where it is whenever another is seen.
func (h *hider) mayHide(other *hider) bool {
	return h.body == other.body || h.body.role == isWorld && other.body.role != moves
}

// side is a face of a hider.
type side struct {
	*face
	of *hider
}

// beats reports whether a face is the one to be seen where it lies on another.
// All else being equal that is the later, as in the compilers.
func (s side) beats(other side) bool {
	rank := func(s side) (rank int) {
		rank = int(s.of.body.role)
		for _, merit := range [...]bool{s.material.Sight() == material.Stops, s.material.Surface != level.Sky, !s.of.isDetail} {
			if rank *= 2; merit {
				rank++
			}
		}
		return rank
	}
	return s.winding != nil && cmp.Or(rank(s)-rank(other), s.of.order-other.of.order) > 0
}

// replaces reports whether a face beats another, which can then go.
func (s side) replaces(other side) bool {
	return s.of.mayHide(other.of) && s.beats(other) && (s.material.Sight() == material.Stops || other.material.Sight() != material.Stops)
}

// burial is the work of [bury].
type burial struct {
	cutter
	hiders []hider
	index  *geom.BVH

	near      []*hider
	obstacles []obstacle
	planes    []geom.Plane
}

// bury cuts each face down to what can be seen of it.
func bury(bodies []*body) {
	var w burial
	var boxes []geom.Box
	for _, body := range bodies {
		for _, b := range body.brushes {
			if h, matters := newHider(b, len(boxes)); matters {
				w.hiders, boxes = append(w.hiders, h), append(boxes, h.bounds)
			}
		}
	}
	w.index = geom.NewBVH(boxes)
	for i := range w.hiders {
		w.eachFace(&w.hiders[i], w.hide)
	}
	for i := range w.hiders {
		if h := &w.hiders[i]; h.body.role != isWorld {
			w.eachFace(h, w.setBack)
		}
	}
}

var slack = geom.Vec{flush, flush, flush}

// eachFace notes the brushes near one, and calls do for those of its faces that have something left.
func (w *burial) eachFace(h *hider, do func(side)) {
	w.near = w.near[:0]
	w.index.Touching(h.bounds.Grown(slack), func(i int) {
		if other := &w.hiders[i]; other != h && other.body.Shift == h.body.Shift {
			w.near = append(w.near, other)
		}
	})
	for i := range h.faces {
		if w.obstacles, w.planes = w.obstacles[:0], w.planes[:0]; len(h.faces[i].pieces) > 0 {
			do(side{&h.faces[i], h})
		}
	}
}

func (w *burial) hide(s side) {
	bounds := geom.BoxAround(s.winding...).Grown(slack)
	for _, other := range w.near {
		if !other.bounds.Touches(bounds) || !other.mayHide(s.of) {
			continue
		}
		o, hides := w.hiddenBy(s, other)
		if hides && len(o.planes) == 0 {
			s.pieces = nil
			return
		}
		if hides {
			w.obstacles = append(w.obstacles, o)
		}
	}
	if len(w.obstacles) > 0 {
		s.pieces, _ = w.subtract(s.winding, w.obstacles)
	}
}

// hiddenBy returns the part of a face that a brush hides, if there is one.
func (w *burial) hiddenBy(s side, other *hider) (o obstacle, hides bool) {
	hides = other.isOpaque || other.liquid != 0 && other.liquid == s.of.liquid && s.material.Surface == level.Liquid
	isParallel := func(f *face) bool { return math.Abs(f.plane.Normal.Dot(s.plane.Normal)) > parallel }
	first, overlap := len(w.planes), s.winding
	w.reset()
	// cut narrows the overlap to what is inside a plane, and reports whether something is.
	cut := func(plane geom.Plane) bool {
		least, most := overlap.Span(plane)
		if least < -sliver && most > sliver {
			overlap = w.clip(overlap, plane)
		}
		if _, most := s.winding.Span(plane); most > sliver {
			w.planes = append(w.planes, plane)
		}
		return least < -sliver
	}
	for i := range other.faces {
		if f := &other.faces[i]; !isParallel(f) && !cut(f.plane) {
			return o, false
		}
	}
	// Whether two faces are flush is judged where they overlap, so that both come to the same answer.
	for i := range other.faces {
		f := &other.faces[i]
		if !isParallel(f) {
			continue
		}
		switch least, most := overlap.Span(f.plane); {
		case least < -flush || most > flush:
			if !cut(f.plane) {
				return o, false
			}
		case f.plane.Normal.Dot(s.plane.Normal) > 0, !hides && f.material.TwoSided && s.material.TwoSided:
			if hides = (side{f, other}).replaces(s); !hides {
				return o, false
			}
		}
	}
	return newObstacle(overlap, w.planes[first:]), hides
}

// setBack moves into its brush what of a face lies on a face that beats it.
func (w *burial) setBack(s side) {
	for _, other := range w.near {
		for i := range other.faces {
			f := side{&other.faces[i], other}
			if other.body == s.of.body || f.plane.Normal.Dot(s.plane.Normal) < parallel || !f.beats(s) {
				continue
			}
			for _, piece := range f.pieces {
				if least, most := piece.Span(s.plane); least >= -flush && most <= flush {
					w.obstacles = append(w.obstacles, newObstacle(piece, wallsOf(piece, f.plane.Normal)))
				}
			}
		}
	}
	if len(w.obstacles) == 0 {
		return
	}
	var pieces []geom.Winding
	for _, piece := range s.pieces {
		free, covered := w.subtract(piece, w.obstacles)
		for _, part := range merge(covered) {
			part = slices.Clone(part)
			for i := range part {
				part[i] = part[i].Sub(s.plane.Normal.Mul(recess))
			}
			free = append(free, part)
		}
		pieces = append(pieces, free...)
	}
	s.pieces = pieces
}

// wallsOf returns the planes that stand on a winding's edges.
func wallsOf(w geom.Winding, normal geom.Vec) (walls []geom.Plane) {
	for i, corner := range w {
		if outward := w[(i+1)%len(w)].Sub(corner).Cross(normal); outward.Len() > sliver {
			walls = append(walls, geom.NewPlane(outward, outward.Dot(corner)))
		}
	}
	return walls
}
