package geom_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

func TestPointIndexFindsWhatALoopDoes(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		points := make([]geom.Vec, rapid.IntRange(0, 200).Draw(t, "count"))
		from := fixture.Point(t, 8, 1)
		to := fixture.Point(t, 8, 1)
		for i := range points {
			points[i] = fixture.Point(t, 8, 1)
		}
		var found []int
		geom.NewPointIndex(points).NearSegment(from, to, 1.5, func(i int) { found = append(found, i) })
		for i, p := range points {
			delta := to.Sub(from)
			nearest := from.Add(delta.Mul(min(max(p.Sub(from).Dot(delta)/max(delta.LenSqr(), 1), 0), 1)))
			if p.Sub(nearest).Len() < 1.49 && !slices.Contains(found, i) {
				t.Errorf("%v is not found", p)
			}
		}
	})
}
