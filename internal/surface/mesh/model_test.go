package mesh_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

const cubeArea = 6 * 64 * 64

func compile(t *testing.T, entities ...string) *level.Map {
	t.Helper()
	return qbsp.Compiler{}.Level(t, fixture.Map(t, entities...))
}

func cubeOf(texture string, x float64) string { return fixture.Box(texture, x, 0, 0, x+64, 64, 64) }

// editFaces replaces the faces of a compiled entity's model.
func editFaces(e *level.Entity, edit func([]level.ModelFace) []level.ModelFace) {
	faces := edit(slices.Clone(e.Model.Faces()))
	e.Model.Faces = func() []level.ModelFace { return faces }
}

func TestWhichCompiledFacesAreMeshed(t *testing.T) {
	m := compile(t,
		fixture.Entity("worldspawn", cubeOf("wall", 0), cubeOf("*water", 100), fixture.Box("sky1", 200, -8, -8, 280, 72, 72),
			cubeOf("behindsky", 208)),
		fixture.Entity("trigger_once", cubeOf("volume", 300)),
		fixture.Entity("func_wall", fixture.Box("buried", 8, 8, 8, 40, 40, 40)),
		fixture.Entity("func_door", fixture.Box("hidden", 16, 16, 16, 48, 48, 48)))
	usual := trianglesOf(build(t, m, mesh.Options{}))
	all := trianglesOf(build(t, m, mesh.Options{All: true}))
	for texture, want := range map[string][2]float64{
		"wall":      {cubeArea, cubeArea},
		"*water":    {cubeArea, cubeArea},
		"behindsky": {0, cubeArea},
		"volume":    {0, cubeArea},
		"buried":    {0, cubeArea / 4},
		"hidden":    {cubeArea / 4, cubeArea / 4},
	} {
		if got := [2]float64{usual.of(texture).area(), all.of(texture).area()}; got != want {
			t.Errorf("%s has an area of %v without and with All, want %v", texture, got, want)
		}
	}
	if volume := usual.of("*water").volume(); math.Abs(volume-64*64*64) > 1 {
		t.Errorf("the water's faces enclose %g, so some look inward", volume)
	}
}

func TestAnIllusionaryLiquidHasOneSide(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn", cubeOf("*water", 0)))
	m.World().Model.Hulls[0].Root = hull.Leaf(0)
	if area := trianglesOf(build(t, m, mesh.Options{})).area(); area != cubeArea {
		t.Errorf("the area is %g", area)
	}
}

func TestOddCompiledFacesGiveSoundTriangles(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn", fixture.Cube()))
	editFaces(m.World(), func(faces []level.ModelFace) []level.ModelFace {
		line, point := faces[0], faces[0]
		line.Winding = geom.Winding{{200}, {210}, {220}}
		point.Winding = geom.Winding{{300}, {300}, {300}}
		w := faces[1].Winding
		faces[1].Winding = slices.Insert(slices.Clone(w), 1, w[0], w[0].Add(w[1]).Mul(0.5))
		faces[2].Plane = geom.Plane{}
		return append(faces, line, point)
	})
	got := trianglesOf(build(t, m, mesh.Options{Lightmap: true}))
	for _, one := range got {
		if one.Normal().Dot(one.corners[0].Normal) < 0.999 {
			t.Errorf("%v has no area, or has the normal %v", one.Winding, one.corners[0].Normal)
		}
	}
	if got.area() != cubeArea || got.openEdges() != nil {
		t.Errorf("the area is %g, and the open edges are %v", got.area(), got.openEdges())
	}
}

func TestTwistedCompiledFacesAreSkipped(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn", fixture.Cube()))
	editFaces(m.World(), func(faces []level.ModelFace) []level.ModelFace {
		faces[0].Winding = geom.Winding{{}, {64}, {64, 64, 64}, {0, 64}}
		faces[1].Winding = geom.Winding{{}, {256}, {0, 64}, {128, 64}}
		return faces
	})
	warnings := &fixture.Messages{}
	area := trianglesOf(build(t, m, mesh.Options{Warn: warnings.Add})).area()
	if area != 4*64*64 || !strings.Contains(warnings.String(), "skipped 2 faces of #0 worldspawn") {
		t.Errorf("the area is %g, and the warnings are %q", area, warnings)
	}
}

func TestACompiledDoorIsSetBackFromTheFloor(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn", fixture.Floor()),
		fixture.Entity("func_door", fixture.Box("door", 0, 0, -16, 64, 64, 0)))
	tops := trianglesOf(build(t, m, mesh.Options{})).of("door").where(func(t triangle) bool { return t.Normal()[2] > 0.9 })
	if tops.area() != 64*64 || slices.ContainsFunc(tops, func(t triangle) bool { return t.Winding[0][2] >= 0 }) {
		t.Errorf("the door's top is %v", tops)
	}
}

func TestAnOriginMovesACompiledModelAndIsItsPivot(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn"), fixture.Entity("rotate_object", fixture.Cube()))
	recorded := func() (polygon record.Polygon) {
		r := mesher(t, m, mesh.Options{})
		err := r.Records(r.Whole(), func(b *record.Brush) error {
			polygon = record.Polygon{Vertices: slices.Clone(b.Faces[0].Vertices), UV: slices.Clone(b.Faces[0].UV)}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return polygon
	}
	before := recorded()
	origin := geom.Vec{100, 200, 300}
	m.Entities[1].Set("origin", level.FormatVector(origin))
	if o := build(t, m, mesh.Options{}).Objects[1]; o.Shift != origin || o.Pivot != (geom.Vec{}) {
		t.Errorf("the pivot is %v, and the shift %v", o.Pivot, o.Shift)
	}
	if after := recorded(); after.Vertices[0] != before.Vertices[0].Add(origin) || !slices.Equal(after.UV, before.UV) {
		t.Errorf("the record has gone from %v to %v", before, after)
	}
}

func TestACompiledModelCollidesByItsSolidFaces(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn", cubeOf("wall", 0), cubeOf("*water", 100), cubeOf("sky1", 200)),
		fixture.Entity("func_illusionary", cubeOf("wall", 300)))
	objects := build(t, m, mesh.Options{Collision: true}, "sky1").Objects
	world := objects[0].Colliders
	if len(world) != 1 || world[0].IsConvex || len(world[0].Triangles) != 24 || objects[1].Colliders != nil {
		t.Errorf("the colliders are %v and %v", world, objects[1].Colliders)
	}
}

func TestInsideWarnsOnlyOfAnUnfilledLevel(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn", fixture.Cube()))
	for _, void := range []level.Contents{0, level.ContentsSolid} {
		m.World().Model.Hulls[0].Root = hull.Leaf(void)
		isSealed := true
		made := build(t, m, mesh.Options{Inside: true, Unsealed: func(error) { isSealed = false }})
		if isSealed != (void != 0) || trianglesOf(made).area() != cubeArea {
			t.Errorf("with a void of %d, sealed is %v and the area %g", void, isSealed, trianglesOf(made).area())
		}
	}
}

func TestALevelThatCannotBeOpenedIsAnError(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn"))
	m.Compiled = &level.Compiled{Unavailable: errors.New("gone")}
	r := mesher(t, m, mesh.Options{Inside: true})
	if _, err := r.Mesh(r.Whole()); !errors.Is(err, m.Compiled.Unavailable) {
		t.Errorf("got %v", err)
	}
}

func TestAPileOfModelsGetsAWarning(t *testing.T) {
	m := compile(t, fixture.Entity("worldspawn"), fixture.Entity("func_door", fixture.Cube()))
	for range 500 {
		m.Entities = append(m.Entities, new(*m.Entities[1]))
	}
	warnings := ""
	build(t, m, mesh.Options{Warn: func(err error) { warnings += err.Error() }})
	if !strings.Contains(warnings, "too many faces of models overlap") {
		t.Errorf("the warnings are %q", warnings)
	}
}
