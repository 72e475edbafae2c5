package geom_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

// corners is the definition of a solid's corners, and the oracle: the points
// where three planes meet that lie outside no plane.
func corners(planes []geom.Plane) (points []geom.Vec) {
	for i, a := range planes {
		for j, b := range planes[:i] {
			for _, c := range planes[:j] {
				det := a.Normal.Dot(b.Normal.Cross(c.Normal))
				if math.Abs(det) < 1e-9 {
					continue
				}
				p := b.Normal.Cross(c.Normal).Mul(a.Dist).
					Add(c.Normal.Cross(a.Normal).Mul(b.Dist)).
					Add(a.Normal.Cross(b.Normal).Mul(c.Dist)).
					Mul(1 / det)
				excludes := func(plane geom.Plane) bool { return plane.Distance(p) > 1e-7 }
				if !slices.ContainsFunc(planes, excludes) && !hasNear(points, p) {
					points = append(points, p)
				}
			}
		}
	}
	return points
}

func hasNear(points []geom.Vec, p geom.Vec) bool {
	return slices.ContainsFunc(points, func(q geom.Vec) bool { return q.Sub(p).Len() < 1e-4 })
}

func volume(p geom.Polyhedron) (sum float64) {
	for _, face := range p.Faces {
		at := func(i int) geom.Vec { return p.Vertices[face.Corners[i]].Sub(p.Vertices[0]) }
		for i := 2; i < len(face.Corners); i++ {
			sum += at(0).Dot(at(i-1).Cross(at(i))) / 6
		}
	}
	return sum
}

func checkClosed(t rapid.TB, p geom.Polyhedron, planes []geom.Plane) {
	t.Helper()
	edges := map[[2]int]int{}
	for _, face := range p.Faces {
		var area geom.Vec
		for i, from := range face.Corners {
			to := face.Corners[(i+1)%len(face.Corners)]
			first := p.Vertices[face.Corners[0]]
			edges[[2]int{from, to}]++
			area = area.Add(p.Vertices[from].Sub(first).Cross(p.Vertices[to].Sub(first)))
			if off := planes[face.Plane].Distance(p.Vertices[from]); math.Abs(off) > 1e-4 {
				t.Fatalf("a corner of face %d is %g off its plane", face.Plane, off)
			}
		}
		if area.Dot(planes[face.Plane].Normal) <= 0 {
			t.Fatalf("face %d is not counter-clockwise from outside", face.Plane)
		}
	}
	for edge, count := range edges {
		if back := edges[[2]int{edge[1], edge[0]}]; count != 1 || back != 1 {
			t.Fatalf("edge %v is used %d times, and %d times backwards", edge, count, back)
		}
	}
}

func drawVec(t *rapid.T, limit int) (v geom.Vec) {
	for k := range v {
		v[k] = float64(rapid.IntRange(-limit, limit).Draw(t, "coordinate"))
	}
	return v
}

// Small whole numbers make many planes that coincide, graze or share a corner.
func TestEncloseAgreesWithTriplePlanes(t *testing.T) {
	var builder geom.Builder
	fixture.Check(t, func(t *rapid.T) {
		for range 10 {
			centre := drawVec(t, 30000)
			planes := geom.BoxAround(centre).Grown(geom.Vec{16, 24, 32}).Planes()
			for range rapid.IntRange(0, 12).Draw(t, "cuts") {
				normal := drawVec(t, 3)
				planes = append(planes, geom.NewPlane(normal, normal.Dot(centre)+8*float64(rapid.IntRange(1, 12).Draw(t, "depth"))))
			}
			planes = rapid.Permutation(planes).Draw(t, "planes")
			solid, err := builder.Enclose(planes)
			if err != nil {
				t.Fatal(err)
			}
			want := corners(planes)
			isMissing := func(p geom.Vec) bool { return !hasNear(solid.Vertices, p) }
			if len(want) != len(solid.Vertices) || slices.ContainsFunc(want, isMissing) {
				t.Fatalf("got corners %v, want %v", solid.Vertices, want)
			}
			checkClosed(t, solid, planes)
		}
	})
}

func cone(sides int) []geom.Plane {
	planes := []geom.Plane{{Normal: geom.Vec{0, 0, -1}}}
	for i := range sides {
		sin, cos := geom.SinCos(float64(i) * 360 / float64(sides))
		planes = append(planes, geom.NewPlane(geom.Vec{cos, sin, 1}, 60))
	}
	return planes
}

func TestEncloseHardSolids(t *testing.T) {
	unit := geom.Box{Max: geom.Vec{1, 1, 1}}
	faceless := []geom.Plane{{}, geom.NewPlane(geom.Vec{1, 1, 0}, 2), geom.NewPlane(geom.Vec{1, 1, 1}, 3)}
	for name, test := range map[string]struct {
		planes []geom.Plane
		faces  int
		volume float64
	}{
		"thin":              {geom.Box{Max: geom.Vec{4096, 4096, 1.0 / 64}}.Planes(), 6, 262144},
		"far out":           {unit.Moved(geom.Vec{4e6, -4e6, 4e6}).Planes(), 6, 1},
		"huge":              {geom.Box{Max: geom.Vec{2e6, 2e6, 1}}.Planes(), 6, 4e12},
		"repeated planes":   {append(unit.Planes(), unit.Planes()...), 6, 1},
		"no plane, grazing": {append(unit.Planes(), faceless...), 6, 1},
		"64 through a tip":  {cone(64), 65, 64 * 3600 * math.Tan(math.Pi/64) * 60 / 3},
	} {
		t.Run(name, func(t *testing.T) {
			solid, err := new(geom.Builder).Enclose(test.planes)
			if err != nil {
				t.Fatal(err)
			}
			checkClosed(t, solid, test.planes)
			if got := volume(solid); len(solid.Faces) != test.faces || math.Abs(got/test.volume-1) > 1e-9 {
				t.Errorf("got %d faces and volume %g, want %d and %g", len(solid.Faces), got, test.faces, test.volume)
			}
		})
	}
}

func TestEncloseNothing(t *testing.T) {
	for name, test := range map[string]struct {
		planes []geom.Plane
		want   error
	}{
		"no planes":  {nil, geom.ErrUnbounded},
		"open":       {geom.Box{Max: geom.Vec{1, 1, 1}}.Planes()[1:], geom.ErrUnbounded},
		"flat":       {geom.Box{Max: geom.Vec{1, 1, 0}}.Planes(), geom.ErrEmpty},
		"inside out": {geom.Box{Min: geom.Vec{1, 1, 1}}.Planes(), geom.ErrEmpty},
		"too many":   {cone(geom.MaxPlanes), geom.ErrTooMany},
	} {
		if _, err := new(geom.Builder).Enclose(test.planes); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func BenchmarkEnclose(b *testing.B) {
	var builder geom.Builder
	for planes := cone(8); b.Loop(); {
		if _, err := builder.Enclose(planes); err != nil {
			b.Fatal(err)
		}
	}
}

func TestCuboidsAreAsIfCarved(t *testing.T) {
	var b geom.Builder
	fixture.Check(t, func(t *rapid.T) {
		corner := fixture.Point(t, 1<<20, 1)
		box := geom.BoxAround(corner, corner.Add(fixture.Point(t, 64, 1)))
		planes := rapid.Permutation(box.Planes()[:4]).Draw(t, "planes")
		planes = append(planes, geom.Box{Min: corner, Max: corner.Add(fixture.Point(t, 4096, 1))}.Planes()[4:]...)
		got, err := b.Enclose(planes)
		// A seventh plane, which bounds nothing, turns off the fast path for cuboids.
		want, wantErr := b.Enclose(append(planes, geom.Plane{}))
		if !errors.Is(err, wantErr) || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v; want %v, %v", got, err, want, wantErr)
		}
	})
}
