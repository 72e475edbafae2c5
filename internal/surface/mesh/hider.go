package mesh

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
)

// This file says which brushes hide others, and which of two faces on one plane is seen.

// hider is a brush, as far as it bears on what is seen of others.
type hider struct {
	*brush
	bounds geom.Box
	size   float64
	order  int
	near   []*hider
	// isOpaque tells that nothing in it can be seen, provided that its gaps are covered.
	isOpaque bool
	// gaps are the faces that are not drawn, and through which one might look in.
	gaps []*face
	// isShell tells that it seals the level, and has nothing to draw.
	isShell  bool
	isDetail bool
	liquid   level.Contents
}

func newHider(b *brush, game level.Game, order int) hider {
	e := b.body.Entity
	h := hider{brush: b, bounds: b.Bounds(), order: order, isDetail: !e.IsWorld() && e.Class() != "func_group"}
	h.size = h.bounds.Size().LenSqr()
	var has [material.Passes + 1]bool
	for i := range b.faces {
		look := b.faces[i].material
		has[look.Sight()] = true
		if look.Surface == level.Liquid {
			h.liquid = cmp.Or(b.Brush.Contents(game)&level.ContentsLiquid, level.ContentsWater)
		}
	}
	// The backing of a wall that seals is on the side of the void.
	seals := has[material.Backs] && !h.isDetail && b.Brush.Seals(game)
	for i := range b.faces {
		if sight := b.faces[i].material.Sight(); sight == material.Absent || sight == material.Backs && !seals {
			h.gaps = append(h.gaps, &b.faces[i])
		}
	}
	h.isOpaque = has[material.Stops] && !has[material.Passes] && !b.Brush.IsDisplaced() && e.Class() != "func_detail_fence"
	h.isShell = seals && !has[material.Stops] && !has[material.Passes]
	return h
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
			rank *= 2
			if merit {
				rank++
			}
		}
		return rank
	}
	return s.isDrawn && cmp.Or(rank(s)-rank(other), s.of.order-other.of.order) > 0
}

// replaces reports whether a face beats another, which can then go.
func (s side) replaces(other side) bool {
	return s.of.mayHide(other.of) && s.beats(other) && (s.material.Sight() == material.Stops || other.material.Sight() != material.Stops)
}
