package edit

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// Repair flips the faces of an entity that are wound inward, and removes the faces that bound nothing. It passes each
// change to report, and each brush that stays broken to warn.
func Repair(m *level.Map, e *level.Entity, report, warn func(error)) {
	if len(e.Brushes) == 0 {
		return
	}
	var builder level.BrushBuilder
	name := e.String()
	for solid := range builder.All(e) {
		if inward := solid.Inward; inward != nil {
			for _, face := range inward.Faces {
				solid.Brush.Faces[face].Flip()
			}
			report(diag.Errorf(m.BrushPos(e, solid.Index),
				"brush %d of %s: turned %s outward", solid.Index, name, level.NameFaces(inward.Faces)))
		}
	}
	for solid, err := range builder.All(e) {
		at := m.BrushPos(e, solid.Index)
		if err != nil {
			warn(diag.Errorf(at, "brush %d of %s has no one sure repair; it %v", solid.Index, name, err))
			continue
		}
		if builder.IsAmbiguous(solid) {
			warn(diag.Errorf(at,
				"brush %d of %s has no one sure repair; some of its faces bound nothing, but would if others were turned",
				solid.Index, name))
			continue
		}
		var redundant []int
		for face := range solid.Planes {
			if why := whyRedundant(solid, face); why != "" {
				redundant = append(redundant, face)
				report(diag.Errorf(at, "brush %d of %s: removed face %d, which %s", solid.Index, name, face, why))
			}
		}
		mapfile.RemoveFaces(solid.Brush, redundant)
	}
}

// whyRedundant completes the sentence "the face …" for a face that bounds nothing. It returns "" for any other face.
func whyRedundant(solid level.Solid, face int) string {
	plane := solid.Planes[face]
	if solid.Winding(face) != nil {
		return ""
	}
	if plane.IsZero() {
		return "has no plane"
	}
	if first := slices.IndexFunc(solid.Planes[:face], plane.Coincides); first >= 0 {
		return "repeats " + level.NameFaces([]int{first})
	}
	return "bounds nothing"
}
