package solve

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// A map within these limits leaves room in 1 GiB for a navigation graph. Brushes in omitted layers count too,
// as they take memory all the same.
const maxMapBrushes, maxMapFaces = 100_000, 750_000

// countBrushes returns how many brushes a map has, and how many faces they have.
func countBrushes(m *level.Map) (brushes, faces int) {
	for _, e := range m.Entities {
		brushes += len(e.Brushes)
		for i := range e.Brushes {
			faces += len(e.Brushes[i].Faces)
		}
	}
	return brushes, faces
}

// checkMapSize returns an error if a map is too large to solve. It builds nothing, so it answers at once.
func checkMapSize(m *level.Map) error {
	brushes, faces := countBrushes(m)
	switch pos := (diag.Pos{File: m.File}); {
	case brushes > maxMapBrushes:
		return diag.Errorf(pos, "has %d brushes, and the solver's limit is %d", brushes, maxMapBrushes)
	case faces > maxMapFaces:
		return diag.Errorf(pos, "has %d faces, and the solver's limit is %d", faces, maxMapFaces)
	}
	return nil
}

// maxNodesFor returns the limit on a map's navigation graphs. They share the memory with the map's faces, and with
// the copies of its entities that a search holds.
func maxNodesFor(m *level.Map) int {
	const total, perFace, perEntity, least = 2_250_000, 2, 25, 500_000 // all in nodes
	_, faces := countBrushes(m)
	return min(max(total-perFace*faces-perEntity*len(m.Entities), least), nav.DefaultMaxNodes)
}
