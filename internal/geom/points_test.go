package geom_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/fixture"
	"mappipe/internal/geom"
)

func TestPointIndexFindsWhatALoopDoes(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		points := make([]geom.Vec, rapid.IntRange(0, 200).Draw(t, "count"))
		box := geom.BoxAround(fixture.Point(t, 8, 1), fixture.Point(t, 8, 1))
		var got, want []int
		for i := range points {
			if points[i] = fixture.Point(t, 8, 2); box.Touches(geom.BoxAround(points[i])) {
				want = append(want, i)
			}
		}
		geom.NewPointIndex(points).Within(box, func(i int) { got = append(got, i) })
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
