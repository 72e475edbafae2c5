package mesh

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
)

// This file decides which brushes hide other brushes, and which of two coplanar faces is seen.

// occluder is a brush with the facts that decide what it hides.
type occluder struct {
	*brush
	bounds     geom.Box
	size       float64
	order      int
	neighbours []*occluder
	// isOpaque tells that nothing inside the brush can be seen, provided that its gaps are covered.
	isOpaque bool
	// gaps are the faces that are not drawn, and through which the brush's inside might be seen.
	gaps []*face
	// isShell tells that the brush seals the level, and has nothing to draw.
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
	// The caulk on a sealing brush is on the side of the void.
	seals := has[material.Backing] && !occ.isDetail && b.Brush.Seals(game)
	for i := range b.faces {
		occlusion := b.faces[i].material.Occlusion()
		if occlusion == material.Invisible || occlusion == material.Backing && !seals {
			occ.gaps = append(occ.gaps, &b.faces[i])
		}
	}
	occ.isOpaque = has[material.Occludes] && !has[material.SeeThrough] &&
		!b.Brush.IsDisplaced() && e.Class() != "func_detail_fence"
	occ.isShell = seals && !has[material.Occludes] && !has[material.SeeThrough]
	return occ
}

// mayHide reports whether the brush is sure to be in place whenever the other brush is seen.
func (occ *occluder) mayHide(other *occluder) bool {
	return occ.entity == other.entity || occ.entity.mobility == worldSolid && other.entity.mobility != movable
}

// occluderFace is a face together with its occluder.
type occluderFace struct {
	*face
	owner *occluder
}

// outranks reports whether f is the face to be seen where it is coplanar with other. All else being equal the
// later face wins, as in the compilers.
func (f occluderFace) outranks(other occluderFace) bool {
	rank := func(f occluderFace) (rank int) {
		rank = int(f.owner.entity.mobility)
		for _, isBetter := range [...]bool{
			f.material.Occlusion() == material.Occludes,
			f.material.Surface != level.Sky,
			!f.owner.isDetail,
		} {
			rank *= 2
			if isBetter {
				rank++
			}
		}
		return rank
	}
	return f.isDrawn && cmp.Or(rank(f)-rank(other), f.owner.order-other.owner.order) > 0
}

// replaces reports whether f outranks and hides the other face, so that the other face can be dropped.
func (f occluderFace) replaces(other occluderFace) bool {
	return f.owner.mayHide(other.owner) && f.outranks(other) &&
		(f.material.Occlusion() == material.Occludes || other.material.Occlusion() != material.Occludes)
}
