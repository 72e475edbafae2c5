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
	occ := occluder{brush: b, bounds: b.Bounds(), order: order, isDetail: !e.IsWorld() && e.Class() != "func_group"}
	occ.size = occ.bounds.Size().LenSqr()
	var has [material.SeeThrough + 1]bool
	for i := range b.faces {
		mat := b.faces[i].material
		has[mat.Occlusion()] = true
		if mat.Surface == level.Liquid {
			occ.liquid = cmp.Or(b.Brush.Contents(game)&level.ContentsLiquid, level.ContentsWater)
		}
	}
	// The backing of a wall that seals is on the side of the void.
	seals := has[material.Backing] && !occ.isDetail && b.Brush.Seals(game)
	for i := range b.faces {
		if occlusion := b.faces[i].material.Occlusion(); occlusion == material.Invisible || occlusion == material.Backing && !seals {
			occ.gaps = append(occ.gaps, &b.faces[i])
		}
	}
	occ.isOpaque = has[material.Occludes] && !has[material.SeeThrough] && !b.Brush.IsDisplaced() && e.Class() != "func_detail_fence"
	occ.isShell = seals && !has[material.Occludes] && !has[material.SeeThrough]
	return occ
}

// mayHide reports whether one brush is sure to be where it is whenever another is seen.
func (occ *occluder) mayHide(other *occluder) bool {
	return occ.entity == other.entity || occ.entity.mobility == worldSolid && other.entity.mobility != movable
}

// occluderFace is a face of a hider.
type occluderFace struct {
	*face
	owner *occluder
}

// outranks reports whether a face is the one to be seen where it lies on another.
// All else being equal that is the later, as in the compilers.
func (f occluderFace) outranks(other occluderFace) bool {
	rank := func(f occluderFace) (rank int) {
		rank = int(f.owner.entity.mobility)
		for _, score := range [...]bool{f.material.Occlusion() == material.Occludes, f.material.Surface != level.Sky, !f.owner.isDetail} {
			rank *= 2
			if score {
				rank++
			}
		}
		return rank
	}
	return f.isDrawn && cmp.Or(rank(f)-rank(other), f.owner.order-other.owner.order) > 0
}

// replaces reports whether a face beats another, which can then go.
func (f occluderFace) replaces(other occluderFace) bool {
	return f.owner.mayHide(other.owner) && f.outranks(other) && (f.material.Occlusion() == material.Occludes || other.material.Occlusion() != material.Occludes)
}
