package mesh_test

import (
	"math"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

func TestSmoothing(t *testing.T) {
	for name, c := range map[string]struct {
		keys     string
		options  mesh.Options
		isSmooth bool
	}{
		"by default":          {"func_wall", mesh.Options{}, false},
		"under the angle":     {"func_wall", mesh.Options{Smooth: 89}, false},
		"at the angle":        {"func_wall", mesh.Options{Smooth: 90}, true},
		"with all faces":      {"func_wall", mesh.Options{Smooth: 90, All: true}, true},
		"_phong":              {"func_wall _phong=1", mesh.Options{Smooth: 100}, false},
		"_phong_angle":        {"func_wall _phong=1 _phong_angle=100", mesh.Options{}, true},
		"the angle by itself": {"func_wall _phong_angle=100", mesh.Options{}, true},
	} {
		for _, triangle := range trianglesOf(build(t, fixture.Map(t, entity(c.keys, fixture.Cube())), c.options)) {
			for k, at := range triangle.Winding {
				want := triangle.Normal()
				if c.isSmooth {
					want = geom.Unit(at.Sub(geom.Vec{32, 32, 32}))
				}
				if got := triangle.corners[k].Normal; got.Sub(want).Len() > 1e-9 {
					t.Fatalf("%s: the normal at %v is %v, want %v", name, at, got, want)
				}
			}
		}
	}
}

func TestLightmapsHaveOneScaleAndNoOverlap(t *testing.T) {
	maps := []*level.Map{
		fixture.Demo(t),
		fixture.Map(t, fixture.Dialect(t, "quake3.map")),
		fixture.Map(t, fixture.Dialect(t, "source.vmf")),
	}
	for n, m := range maps {
		made := build(t, m, mesh.Options{Lightmap: true})
		all := trianglesOf(made).where(func(t triangle) bool { return t.object == made.Objects[0] })
		side := float64(made.Objects[0].LightmapSize)
		flat := all.inLightmap(side)
		if fill := flat.area() / side / side; flat.overlap() > 1e-6 || fill < 0.35 {
			t.Errorf("map %d: the charts fill %.2f, and share %g texels", n, fill, flat.overlap())
		}
		meanScale := flat.area() / all.area()
		for i, triangle := range flat {
			bounds := geom.BoxAround(triangle.Winding...)
			scale := flat[i:i+1].area() / all[i:i+1].area() / meanScale
			isAtEdge := min(bounds.Min[0], bounds.Min[1]) < 0.99 || max(bounds.Max[0], bounds.Max[1]) > side-0.99
			if isAtEdge || math.Abs(scale-1) > 0.3 {
				t.Fatalf("map %d: a triangle lies at %v, at %g times the scale", n, triangle.Winding, scale)
			}
		}
	}
}

func TestEachSolidBrushHasAHull(t *testing.T) {
	cube := func(texture string) string { return box(texture, 0, 0, 0, 64, 64, 64) }
	m := fixture.Map(t,
		world(cube("wall"), cube("wall"), cube("clip"), cube("sky1"), cube("*water"), cube("hint"), cube("unwanted")),
		entity("func_door", cube("wall"), cube("origin")),
		entity("trigger_once", cube("trigger")),
		entity("func_illusionary", cube("wall")))
	made := build(t, m, mesh.Options{Collision: true}, "unwanted")
	for i, want := range []int{5, 1, 0, 0} {
		if got := len(made.Objects[i].Colliders); got != want {
			t.Errorf("%s has %d hulls, want %d", made.Objects[i].Entity, got, want)
		}
		for _, c := range made.Objects[i].Colliders {
			var hull triangles
			for _, points := range c.Triangles {
				winding := geom.Winding{made.Points[points[0]], made.Points[points[1]], made.Points[points[2]]}
				hull = append(hull, triangle{Winding: winding})
			}
			checkWatertight(t, hull)
			if !c.IsConvex || !near(hull.volume(), 64*64*64) {
				t.Errorf("a hull holds %g", hull.volume())
			}
		}
	}
}

func TestPivots(t *testing.T) {
	m := fixture.Map(t,
		world(fixture.Cube()),
		entity("func_door", fixture.Cube()),
		entity("trigger_once", fixture.Cube()),
		entity("func_rotating", fixture.Cube(), box("origin", 0, 0, 0, 16, 16, 16)),
		entity("light origin=1,2,3"),
		entity("func_wall origin=0,0,8", fixture.Cube()),
		entity("func_detail origin=0,0,8", fixture.Cube()))
	made := build(t, m, mesh.Options{})
	for i, want := range []geom.Vec{{}, {32, 32, 32}, {32, 32, 32}, {8, 8, 8}, {1, 2, 3}, {32, 32, 40}, {0, 0, 8}} {
		if o := made.Objects[i]; o.Pivot.Add(o.Shift) != want {
			t.Errorf("%s is at %v and %v, want %v", o.Entity, o.Pivot, o.Shift, want)
		}
	}
}

func TestCurvedSurfaces(t *testing.T) {
	patched := fixture.Map(t, fixture.Dialect(t, "quake3.map"))
	for steps, want := range map[int]int{0: 128, 1: 2, 5: 50} {
		if got := len(trianglesOf(build(t, patched, mesh.Options{Subdivide: steps})).of("base/curve")); got != want {
			t.Errorf("in %d steps the patch has %d triangles, want %d", steps, got, want)
		}
	}
	// Only the displacement of a displaced brush is drawn.
	ground := trianglesOf(build(t, fixture.Map(t, fixture.Dialect(t, "source.vmf")), mesh.Options{})).of("NATURE/GRASS")
	if up := ground.where(func(t triangle) bool { return t.Normal()[2] > 0 }); len(ground) != 32 || len(up) != 32 {
		t.Errorf("the ground has %d triangles, of which %d face up", len(ground), len(up))
	}
}

func TestWhatIsBrokenIsNamedAndSkipped(t *testing.T) {
	var messages fixture.Messages
	far := strings.Replace(fixture.Dialect(t, "quake3.map"), "( 32 32 96 ", "( 32 32 1e30 ", 1)
	m := fixture.Map(t, far, entity("func_wall", box("wall", 0, 0, 0, 8, 8, 0)))
	if all := trianglesOf(build(t, m, mesh.Options{Warn: messages.Add})); len(all) != 12 {
		t.Errorf("got %d triangles, want the cube's", len(all))
	}
	fixture.SameLines(t, messages.String(), `
		test.map:14:1: skipped patch 0 of #0 worldspawn, which reaches too far from the origin
		test.map:33:1: skipped brush 0 of #2 func_wall, which encloses nothing: `+
		"it has no thickness, or its faces are wound inward")
}
