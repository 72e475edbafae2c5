package geom_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

func drawBox(t *rapid.T) geom.Box {
	corner := drawVec(t, 20)
	return geom.BoxAround(corner, corner.Add(drawVec(t, 10)))
}

func TestBVHFindsWhatASearchOfAllFinds(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(rapid.Custom(drawBox), 0, 60).Draw(t, "boxes")
		tree := geom.NewBVH(boxes)
		probe := drawBox(t)
		ray := geom.NewRay(drawVec(t, 25), drawVec(t, 2))
		nearer := func(best float64, i int) float64 {
			if distance, plane := ray.Enters(boxes[i].Planes(), best); plane >= 0 {
				return distance
			}
			return best
		}

		var got, want []int
		gotHit, wantHit := math.Inf(1), math.Inf(1)
		for i, box := range boxes {
			wantHit = nearer(wantHit, i)
			if box.Touches(probe) {
				want = append(want, i)
			}
		}
		tree.Touching(probe, func(i int) { got = append(got, i) })
		tree.AlongRay(&ray, gotHit, func(i int) float64 {
			gotHit = nearer(gotHit, i)
			return gotHit
		})
		slices.Sort(got)
		if !slices.Equal(got, want) || gotHit != wantHit {
			t.Fatalf("touching %v and hit at %g, want %v and %g", got, gotHit, want, wantHit)
		}
	})
}

func TestRayEnters(t *testing.T) {
	planes := geom.Box{Min: geom.Vec{10, -1, -1}, Max: geom.Vec{20, 1, 1}}.Planes()
	for _, test := range []struct {
		from, along     geom.Vec
		limit, distance float64
		plane           int
	}{
		{geom.Vec{}, geom.Vec{2, 0, 0}, 100, 5, 0},
		{geom.Vec{15, 0, 9}, geom.Vec{0, 0, -1}, 100, 8, 5},
		{geom.Vec{}, geom.Vec{1, 0, 0}, 9, 0, -1},
		{geom.Vec{}, geom.Vec{1, 1, 0}, 100, 0, -1},
		{geom.Vec{15, 0, 0}, geom.Vec{1, 0, 0}, 100, 0, -1},
	} {
		ray := geom.NewRay(test.from, test.along)
		if distance, plane := ray.Enters(planes, test.limit); distance != test.distance || plane != test.plane {
			t.Errorf("%+v: got plane %d at %g", test, plane, distance)
		}
	}
}
