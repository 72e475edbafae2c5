package merge

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file merges a patch that both sides have changed, part by part.

func mergePatch(in [3]*match.Primitive) (merged content, reason string) {
	patches := patchesInOnePlace(in)
	patch := *in[ours].Patch
	their := patches[theirs]
	var c choices
	names := bySide(func(s side) string { return patches[s].Texture })
	if c.isTheirs(settleTextures(names), texturesClash(names)) {
		patch.Texture = their.Texture
	}
	if c.isTheirs(settleValues(bySide(func(s side) [3]float64 { return patches[s].Extras })), bothFlagged) {
		patch.Extras = their.Extras
	}
	steps := bySide(func(s side) string { return fmt.Sprint(patches[s].Steps) })
	if c.isTheirs(settleValues(steps), "both changed its subdivisions, but not alike") {
		patch.Steps = their.Steps
	}
	if c.isTheirs(settle(func(a, b side) bool { return sameNotes(patches[a].Notes, patches[b].Notes) }), bothNoted) {
		patch.Notes = their.Notes
	}
	// A control point's first three numbers place it, and the other two lay the texture on it.
	sameColumns := func(from, to int, tolerance float64) outcome {
		return settle(func(a, b side) bool {
			return patches[a].Width == patches[b].Width &&
				slices.EqualFunc(patches[a].Points, patches[b].Points, func(p, q [5]float64) bool {
					return slices.EqualFunc(p[from:to], q[from:to], func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
				})
		})
	}
	shape, alignment := patches[ours], patches[ours]
	if c.isTheirs(sameColumns(0, 3, match.Tolerance), "both moved it or changed its shape, but not alike") {
		shape = their
	}
	if c.isTheirs(sameColumns(3, 5, match.TexelTolerance/level.GuessedImageSize), bothAligned) {
		alignment = their
	}
	if c.reason != "" {
		return merged, c.reason
	}
	patch.Width = shape.Width
	patch.Height = shape.Height
	patch.Points = slices.Clone(shape.Points)
	for i := range patch.Points {
		copy(patch.Points[i][3:], alignment.Points[i][3:])
	}
	return content{patch: &patch}, ""
}

// patchesInOnePlace returns the versions of a patch. If only one side has moved the patch, the other two are moved too.
func patchesInOnePlace(in [3]*match.Primitive) [3]*level.Patch {
	patches := bySide(func(s side) *level.Patch { return in[s].Patch })
	var moves [3]geom.Vec
	for _, s := range editedSides {
		if by, hasSameShape := in[base].OffsetTo(in[s]); hasSameShape {
			moves[s] = by
		}
	}
	for _, mover := range editedSides {
		if moves[mover] == (geom.Vec{}) || moves[mover.other()] != (geom.Vec{}) {
			continue
		}
		for _, s := range [...]side{base, mover.other()} {
			moved := *patches[s]
			moved.Points = slices.Clone(moved.Points)
			for i := range moved.Points {
				at := (*geom.Vec)(moved.Points[i][:3])
				*at = level.Snap(at.Add(moves[mover]))
			}
			patches[s] = &moved
		}
	}
	return patches
}
