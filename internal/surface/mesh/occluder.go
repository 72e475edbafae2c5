package mesh

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
)

// This file says which brushes hide others, and which of two faces on one plane is seen.

// occluder is a brush, as far as it bears on what is seen of others.
type occluder struct {
	*brush
	bounds     geom.Box
	size       float64
	order      int
	neighbours []*occluder
	// isOpaque tells that nothing in it can be seen, provided that its gaps are covered.
	isOpaque bool
	// gaps are the faces that are not drawn, and through which one might look in.
	gaps []*face
	// isShell tells that it seals the level, and has nothing to draw.
	isShell  bool
	isDetail bool
	liquid   level.Contents
}

func newOccluder(b *brush, game level.Game, order int) occluder {
	e := b.entity.Entity
	h := occluder{brush: b, bounds: b.Bounds(), order: order, isDetail: !e.IsWorld() && e.Class() != "func_group"}
	h.size = h.bounds.Size().LenSqr()
	var has [material.SeeThrough + 1]bool
	for i := range b.faces {
		mat := b.faces[i].material
		has[mat.Occlusion()] = true
		if mat.Surface == level.Liquid {
			h.liquid = cmp.Or(b.Brush.Contents(game)&level.ContentsLiquid, level.ContentsWater)
		}
	}
	// The backing of a wall that seals is on the side of the void.
	seals := has[material.Backing] && !h.isDetail && b.Brush.Seals(game)
	for i := range b.faces {
		if occlusion := b.faces[i].material.Occlusion(); occlusion == material.Invisible || occlusion == material.Backing && !seals {
			h.gaps = append(h.gaps, &b.faces[i])
		}
	}
	h.isOpaque = has[material.Occludes] && !has[material.SeeThrough] && !b.Brush.IsDisplaced() && e.Class() != "func_detail_fence"
	h.isShell = seals && !has[material.Occludes] && !has[material.SeeThrough]
	return h
}

// mayHide reports whether one brush is sure to be where it is whenever another is seen.
func (h *occluder) mayHide(other *occluder) bool {
	return h.entity == other.entity || h.entity.mobility == worldSolid && other.entity.mobility != movable
}

// occluderFace is a face of a hider.
type occluderFace struct {
	*face
	owner *occluder
}

// outranks reports whether a face is the one to be seen where it lies on another.
// All else being equal that is the later, as in the compilers.
func (s occluderFace) outranks(other occluderFace) bool {
	rank := func(s occluderFace) (rank int) {
		rank = int(s.owner.entity.mobility)
		for _, score := range [...]bool{s.material.Occlusion() == material.Occludes, s.material.Surface != level.Sky, !s.owner.isDetail} {
			rank *= 2
			if score {
				rank++
			}
		}
		return rank
	}
	return s.isDrawn && cmp.Or(rank(s)-rank(other), s.owner.order-other.owner.order) > 0
}

// replaces reports whether a face beats another, which can then go.
func (s occluderFace) replaces(other occluderFace) bool {
	return s.owner.mayHide(other.owner) && s.outranks(other) && (s.material.Occlusion() == material.Occludes || other.material.Occlusion() != material.Occludes)
}
