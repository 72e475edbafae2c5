package curve_test

import (
	"errors"
	"math"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/curve"
	"mappipe/internal/testutil/fixture"
)

// patch returns a patch whose rows are 32 apart along x, at the given heights, and level along y.
func patch(heights ...float64) *level.Patch {
	p := &level.Patch{Width: len(heights), Height: 3}
	for i, z := range heights {
		for j := range 3 {
			p.Points = append(p.Points, [5]float64{32 * float64(i), 32 * float64(j), z, float64(i) / 2, float64(j) / 2})
		}
	}
	return p
}

func gridOf(t *testing.T, p *level.Patch, steps int) *curve.Grid {
	t.Helper()
	planned, err := curve.Plan(p, steps)
	if err != nil {
		t.Fatal(err)
	}
	return planned.Grid()
}

func TestAPatchFollowsItsParabola(t *testing.T) {
	g := gridOf(t, patch(0, 32, 0), 0)
	if g.Rows != 9 || g.Columns != 2 {
		t.Errorf("got %d by %d vertices, want 9 where it bends and 2 where it does not", g.Rows, g.Columns)
	}
	for _, v := range g.Vertices {
		x := v.At[0]
		normal := geom.Unit(geom.Vec{x/32 - 1, 0, 1})
		if math.Abs(v.At[2]-x*(64-x)/64) > 1e-9 || v.Normal.Sub(normal).Len() > 1e-9 ||
			v.UV != [2]float64{x / 64, v.At[1] / 64} {
			t.Errorf("got %+v", v)
		}
	}
	for corners := range g.Triangles() {
		if (geom.Winding{g.Vertices[corners[0]].At, g.Vertices[corners[1]].At, g.Vertices[corners[2]].At}).Normal()[2] <= 0 {
			t.Errorf("the triangle %v faces against its normals", corners)
		}
	}
}

func TestSteps(t *testing.T) {
	fixed := patch(0, 32, 0)
	fixed.Steps = &[2]float64{3, 1e9}
	for _, c := range []struct {
		patch                *level.Patch
		steps, rows, columns int
	}{
		{patch(0, 0, 0), 0, 2, 2},
		{patch(0, 0, 0), 4, 5, 5},
		{patch(0, 0, 0, 32, 0), 0, 2 + 9, 2},
		{fixed, 2, 4, curve.MaxSteps + 1},
	} {
		if g := gridOf(t, c.patch, c.steps); g.Rows != c.rows || g.Columns != c.columns {
			t.Errorf("got %d by %d vertices, want %d by %d", g.Rows, g.Columns, c.rows, c.columns)
		}
	}
}

func TestADisplacementRisesFromItsStartingCorner(t *testing.T) {
	face := &fixture.Map(t, fixture.Dialect(t, "source.vmf")).Entities[0].Brushes[0].Faces[0]
	corners := []geom.Vec{{256, 128, 0}, {0, 128, 0}, {0, 0, 0}, {256, 0, 0}}
	up := geom.Vec{2: 1}
	projection := face.Projection(geom.Vec{})
	g, err := curve.Displace(face.Displacement, corners, up, projection)
	if err != nil {
		t.Fatal(err)
	}
	uvAt := map[geom.Vec][2]float64{}
	for _, v := range g.Vertices {
		uvAt[level.Snap(v.At)] = v.UV
	}
	// Each vertex is moved by the elevation of 2, its distance along its normal, and its offset. Its UV is unchanged.
	for flat, at := range map[geom.Vec]geom.Vec{
		{0, 0, 0}:   {0, 0, 2},
		{256, 0, 0}: {256, 0, 18},
		{0, 128, 0}: {0, 128, 14},
		{192, 0, 0}: {192, 4, 11},
		{0, 32, 0}:  {1.8, 32, 4.4},
	} {
		if uv, found := uvAt[at]; !found || uv != projection.UV(flat) {
			t.Errorf("%v has not come to %v, or has the coordinates %v", flat, at, uv)
		}
	}
	_, err = curve.Displace(face.Displacement, corners[:3], up, level.Projection{})
	if !errors.Is(err, curve.ErrCorners) {
		t.Errorf("on a triangle: %v", err)
	}
}
