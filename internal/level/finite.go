package level

import (
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
)

// CheckFinite returns an error if a number in the map has overflowed, which no format can hold. The readers accept only
// finite numbers, but a conversion can overflow a number that is near the limit.
func (m *Map) CheckFinite() error {
	for _, e := range m.Entities {
		if !e.IsFinite() {
			const message = "%s cannot be written: one of its numbers would be past the limit of %.1e"
			return diag.Errorf(m.Pos(e.Line), message, e, math.MaxFloat64)
		}
	}
	return nil
}

// IsFinite reports whether all the numbers of the entity's brushes and patches are finite.
func (e *Entity) IsFinite() bool {
	for i := range e.Brushes {
		for k := range e.Brushes[i].Faces {
			if !e.Brushes[i].Faces[k].isFinite() {
				return false
			}
		}
	}
	return !slices.ContainsFunc(e.Patches, func(patch Patch) bool {
		return slices.ContainsFunc(patch.Points, func(p [5]float64) bool { return !decimal.AreFinite(p[:]...) })
	})
}

func (f *Face) isFinite() bool {
	if d := f.Displacement; d != nil {
		hasOverflowed := func(g Grid) bool { return !areFinite(g.Rows...) }
		if !areFinite(d.Start[:], []float64{d.Elevation}) || slices.ContainsFunc(d.Grids, hasOverflowed) {
			return false
		}
	}
	return areFinite(f.Points[0][:], f.Points[1][:], f.Points[2][:], f.Equation[:],
		f.Axes[0][:], f.Axes[1][:], f.Offset[:], f.Scale[:], []float64{f.Rotation})
}

func areFinite(lists ...[]float64) bool {
	return !slices.ContainsFunc(lists, func(numbers []float64) bool { return !decimal.AreFinite(numbers...) })
}
