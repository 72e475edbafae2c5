package merge

import (
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file repeats one side's move of a brush on its other versions, so that all can be compared in one place.

// movedAlong returns a version of a brush, moved as a side has moved the base's version. Each texture stays behind or
// comes along as it did on that side, where the editor's texture lock may have been off.
func movedAlong(own, before, after *solid, by geom.Vec) solid {
	brush := *own.brush
	brush.Faces = slices.Clone(brush.Faces)
	brush.ShiftPlaneOrigin(own.origin.Mul(-1))
	edit.MoveBrush(&brush, by)
	for i := range own.Surfaces {
		surface := &own.Surfaces[i]
		old, now := before.Parallel(surface), after.Parallel(surface)
		face := &brush.Faces[surface.Face]
		switch {
		case old == nil, now == nil, isQuArK(*face), now.IsAlignedAs(old, by):
		case now.IsAlignedAs(old, geom.Vec{}):
			copyAlignment(face, &own.brush.Faces[surface.Face])
		default:
			wrapOffsets(face, old, now, by)
		}
	}
	return solid{content{brush: &brush}, own.Moved(&brush, by)}
}

// leastImageSize is the number of texels of which the sides of a texture are taken to be a multiple.
const leastImageSize = 16

// wrapOffsets shifts a face's texture as the mover's editor has, if that was by whole tiles. An editor keeps the
// offsets of a locked texture within the size of its image.
func wrapOffsets(face *level.Face, old, now *match.Surface, by geom.Vec) {
	locked := old.Projection.UV(now.Corners[0].Sub(by))
	wrapped := *old
	found := now.Projection.UV(now.Corners[0])
	var shift [2]float64
	for k := range shift {
		shift[k] = math.Round((found[k]-locked[k])/leastImageSize) * leastImageSize
		wrapped.Projection.Offset[k] += shift[k]
	}
	if !now.IsAlignedAs(&wrapped, by) {
		return
	}
	for k, texels := range shift {
		if face.Syntax.HasMatrix() {
			face.Axes[k][2] = decimal.Snap(face.Axes[k][2] + texels/level.GuessedImageSize)
		} else {
			face.Offset[k] = decimal.Snap(face.Offset[k] + texels)
		}
	}
}
