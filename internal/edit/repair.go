package edit

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// Repair turns the faces of an entity that are wound inward, and removes those that
// bound nothing. Each change is told to report, and each brush that stays broken to warn.
func Repair(m *level.Map, e *level.Entity, report, warn func(error)) {
	if len(e.Brushes) == 0 {
		return
	}
	var shaper level.BrushBuilder
	name := e.String()
	for solid := range shaper.All(e) {
		if inward := solid.Inward; inward != nil {
			for _, face := range inward.Faces {
				solid.Brush.Faces[face].Flip()
			}
			report(diag.Errorf(m.BrushPos(e, solid.Index), "brush %d of %s: turned %s outward", solid.Index, name, level.NameFaces(inward.Faces)))
		}
	}
	for solid, err := range shaper.All(e) {
		at := m.BrushPos(e, solid.Index)
		if err != nil {
			warn(diag.Errorf(at, "brush %d of %s has no one sure repair; it %v", solid.Index, name, err))
			continue
		}
		if shaper.IsAmbiguous(solid) {
			warn(diag.Errorf(at, "brush %d of %s has no one sure repair; some of its faces bound nothing, but would if others were turned", solid.Index, name))
			continue
		}
		var spare []int
		for face := range solid.Planes {
			if why := whySpare(solid, face); why != "" {
				spare = append(spare, face)
				report(diag.Errorf(at, "brush %d of %s: removed face %d, which %s", solid.Index, name, face, why))
			}
		}
		mapfile.RemoveFaces(solid.Brush, spare)
	}
}

// whySpare completes "the face …" for one that bounds nothing, and is "" for any other.
func whySpare(solid level.Solid, face int) string {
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
