package mesh_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

var box, entity = fixture.Box, fixture.Entity

func world(brushes ...string) string { return entity("worldspawn", brushes...) }

func near(got, want float64) bool { return math.Abs(got-want) < 1e-6*max(math.Abs(want), 1) }

// checkWatertight fails unless the triangles make closed surfaces, with no triangle that overlaps another or has
// no area.
func checkWatertight(t rapid.TB, all triangles) {
	t.Helper()
	if open := all.openEdges(); len(open) > 0 {
		t.Errorf("%d edges are open, such as %v", len(open), open[0])
	}
	if overlap := all.overlap(); overlap > 0.01 {
		t.Errorf("an area of %g is there twice", overlap)
	}
	if flat := all.where(func(t triangle) bool { return triangles{t}.area() < 1e-9 }); len(flat) > 0 {
		t.Errorf("%v has no area", flat[0].Winding)
	}
}

// The boxes lie on a grid, so counting the filled cells gives the volume and area of their union.
func TestBoxesLeaveTheSurfaceOfTheirUnion(t *testing.T) {
	const step = 16
	fixture.Check(t, func(t *rapid.T) {
		var brushes []string
		filled := map[[3]int]bool{}
		for range rapid.IntRange(1, 10).Draw(t, "boxes") {
			var corner, size [3]int
			for k := range 3 {
				corner[k] = rapid.IntRange(0, 4).Draw(t, "place")
				size[k] = rapid.IntRange(1, 4).Draw(t, "size")
			}
			for i := range size[0] * size[1] * size[2] {
				filled[[3]int{corner[0] + i%size[0], corner[1] + i/size[0]%size[1], corner[2] + i/size[0]/size[1]}] = true
			}
			at := func(k, far int) float64 { return float64(step * (corner[k] + far*size[k])) }
			texture := rapid.SampledFrom([]string{"a", "b"}).Draw(t, "texture")
			brushes = append(brushes, box(texture, at(0, 0), at(1, 0), at(2, 0), at(0, 1), at(1, 1), at(2, 1)))
		}
		sides := 0.0
		for cell := range filled {
			for i := range 6 {
				next := cell
				next[i/2] += i%2*2 - 1
				if !filled[next] {
					sides++
				}
			}
		}
		all := trianglesOf(build(t, fixture.Map(t, world(brushes...)), mesh.Options{}))
		checkWatertight(t, all)
		if !near(all.area(), sides*step*step) || !near(all.volume(), float64(len(filled))*step*step*step) {
			t.Errorf("got area %g and volume %g for %d cells with %g sides", all.area(), all.volume(), len(filled), sides)
		}
	})
}

func TestFromOutsideCutBrushesLookAsWithAllTheirFaces(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		m := fixture.Map(t, world())
		for range rapid.IntRange(2, 5).Draw(t, "brushes") {
			b := fixture.RandomMap(t, level.Standard).Entities[0].Brushes[0]
			shift := fixture.Point(t, 64, 16).Sub(b.Faces[0].Points[1])
			for i := range b.Faces {
				for k := range 3 {
					b.Faces[i].Points[k] = b.Faces[i].Points[k].Add(shift)
				}
			}
			m.Entities[0].Brushes = append(m.Entities[0].Brushes, b)
		}
		all := trianglesOf(build(t, m, mesh.Options{All: true}))
		seen := trianglesOf(build(t, m, mesh.Options{}))
		checkWatertight(t, seen)
		allIndex := all.index()
		seenIndex := seen.index()
		for range 40 {
			from := geom.Unit(fixture.Point(t, 8, 1).Add(geom.Vec{0.31, 0.17, 0.43})).Mul(1000)
			ray := geom.NewRay(from, geom.Unit(fixture.Point(t, 64, 1).Add(geom.Vec{64.3, 64.1, 64.2}).Sub(from)))
			got := seen.distance(seenIndex, ray)
			want := all.distance(allIndex, ray)
			if got != want && math.Abs(got-want) > 0.5 {
				t.Fatalf("a ray from %v ends after %g, want %g", from, got, want)
			}
		}
	})
}

// A cube of 16 stands half sunk in the top of a block, which is 64 a side.
func TestWhatHidesWhat(t *testing.T) {
	const whole, sunk = 6 * 16 * 16, 16*16 + 4*16*8
	const block, holed = 6 * 64 * 64, 6*64*64 - 16*16
	for name, c := range map[string]struct {
		class, texture string
		cube, block    float64
	}{
		"wall":      {"func_group", "stone", sunk, holed},
		"detail":    {"func_detail", "stone", sunk, holed},
		"sky":       {"func_group", "sky1", sunk, holed},
		"water":     {"func_group", "*water", whole, holed},
		"glass":     {"func_group", "glass1", whole, holed},
		"fence":     {"func_group", "{bars", whole, holed},
		"clip":      {"func_group", "clip", whole, 0},
		"caulk":     {"func_group", "common/caulk", whole, 0},
		"skipped":   {"func_group", "unwanted", whole, 0},
		"door":      {"func_door", "stone", whole, block},
		"func_wall": {"func_wall", "stone", whole, holed},
		"trigger":   {"trigger_once", "stone", whole, 0},
	} {
		m := fixture.Map(t, world(box("cube", 24, 24, 56, 40, 40, 72)), entity(c.class, box(c.texture, 0, 0, 0, 64, 64, 64)))
		all := trianglesOf(build(t, m, mesh.Options{}, "unwanted"))
		cube := all.of("cube").area()
		block := all.of(c.texture).area()
		if !near(cube, c.cube) || !near(block, c.block) {
			t.Errorf("%s: the cube has %g and the block %g, want %g and %g", name, cube, block, c.cube, c.block)
		}
	}
}

func TestOneLiquidHasNoInnerWalls(t *testing.T) {
	for second, want := range map[string]float64{"*water2": 10 * 64 * 64, "*lava": 11 * 64 * 64} {
		m := fixture.Map(t, world(box("*water1", 0, 0, 0, 64, 64, 64), box(second, 64, 0, 0, 128, 64, 64)))
		if got := trianglesOf(build(t, m, mesh.Options{})).area(); !near(got, want) {
			t.Errorf("water and %s have an area of %g, want %g", second, got, want)
		}
	}
}

func TestABrushThatCanBeLookedIntoHidesNothing(t *testing.T) {
	open := strings.Replace(box("stone", 0, 0, 0, 64, 64, 64), "stone", "skip", 1)
	cube := box("cube", 24, 24, 24, 40, 40, 40)
	lid := box("stone", -16, 0, 0, 0, 64, 64)
	skipped := strings.Replace(open, "skip", "unwanted", 1)
	for brushes, want := range map[string]float64{
		open + cube:       6 * 16 * 16,
		skipped + cube:    6 * 16 * 16,
		open + cube + lid: 0,
	} {
		got := trianglesOf(build(t, fixture.Map(t, world(brushes)), mesh.Options{}, "unwanted")).of("cube").area()
		if !near(got, want) {
			t.Errorf("the cube has %g, want %g", got, want)
		}
	}
}

func TestOfTwoFacesInOnePlaceTheLaterIsSeen(t *testing.T) {
	m := fixture.Map(t, world(box("a", 0, 0, 0, 64, 64, 64), box("b", 0, 0, 0, 64, 64, 64)))
	all := trianglesOf(build(t, m, mesh.Options{}))
	if len(all) != 12 || len(all.of("b")) != 12 {
		t.Errorf("got %d triangles, of which %d are the later's", len(all), len(all.of("b")))
	}
}

func TestDoorsFlushWithAWallAreWholeAndDoNotFlicker(t *testing.T) {
	door := func(x float64) string { return entity("func_door", box("door", x, 0, 0, x+64, 16, 64)) }
	m := fixture.Map(t, world(box("wall", 0, 0, 0, 64, 16, 64)), door(32), door(16), door(48))
	all := trianglesOf(build(t, m, mesh.Options{}))
	wall := all.of("wall").area()
	doors := all.of("door").area()
	if !near(wall, 12288) || !near(doors, 3*wall) || all.overlap() > 0 {
		t.Errorf("the wall has %g, the doors %g, and they share %g", wall, doors, all.overlap())
	}
}

func TestInside(t *testing.T) {
	room := fixture.Room(64, 128)
	start := entity("info_player_start origin=0,0,32")
	outdoors := entity("func_train", box("train", 512, 0, 0, 528, 16, 16))
	all := trianglesOf(build(t, fixture.Map(t, world(room...), start, outdoors), mesh.Options{Inside: true}))
	checkWatertight(t, all)
	if want := 16*16*16 - 128*128*128.0; !near(all.volume(), want) {
		t.Errorf("the volume is %g, want %g: the room's from within, and the train's", all.volume(), want)
	}

	var messages fixture.Messages
	leaky := fixture.Map(t, world(room[1:]...), start)
	got := trianglesOf(build(t, leaky, mesh.Options{Inside: true, Unsealed: messages.Add}))
	want := trianglesOf(build(t, leaky, mesh.Options{}))
	if len(got) != len(want) || !strings.Contains(messages.String(), "the level leaks at") {
		t.Errorf("of a leaky room %d triangles are left of %d, and it says %q", len(got), len(want), messages.String())
	}
}

func TestRealLevelsAreWatertight(t *testing.T) {
	check := func(t *testing.T, m *level.Map) {
		all := trianglesOf(build(t, m, mesh.Options{}))
		isWorldSolid := func(t triangle) bool { return t.object.Entity.IsWorld() && t.material.Surface != level.Liquid }
		checkWatertight(t, all.where(isWorldSolid))
		if overlap := all.overlap(); overlap > 0.1 {
			t.Errorf("an area of %g flickers", overlap)
		}
	}
	t.Run("demo", func(t *testing.T) { check(t, fixture.Demo(t)) })
	t.Run("e1m1", func(t *testing.T) { check(t, fixture.Map(t, fixture.Read(t, fixture.Corpus(t, "id1/e1m1.map")[0]))) })
}

func TestCrowds(t *testing.T) {
	pillars := box("floor", 0, 0, -16, 16000, 8, 0)
	for i := range 1000 {
		pillars += box("pillar", 16*float64(i), 0, 0, 16*float64(i)+8, 8, 8)
	}
	const warning = "test.map:6651:1: too many brushes overlap here, so 832 brushes may keep faces that are hidden; " +
		"the limit is 32 neighbours for each brush, and 131072 more in all"
	for name, c := range map[string]struct {
		brushes string
		volume  float64
		says    string
	}{
		"pillars":    {pillars, 16000*8*16 + 1000*8*8*8, ""},
		"small heap": {strings.Repeat(fixture.Cube(), 300), 64 * 64 * 64, ""},
		"large heap": {strings.Repeat(fixture.Cube(), 1000), 64 * 64 * 64, warning},
	} {
		var messages fixture.Messages
		all := trianglesOf(build(t, fixture.Map(t, world(c.brushes)), mesh.Options{Warn: messages.Add}))
		checkWatertight(t, all)
		if !near(all.volume(), c.volume) {
			t.Errorf("%s: the volume is %g, want %g", name, all.volume(), c.volume)
		}
		fixture.SameLines(t, messages.String(), c.says)
	}
}

// flatPatch returns a square patch that faces up, 32 a side from 16 16, at height z.
func flatPatch(texture string, z float64) string {
	text := "{ patchDef2 { " + texture + " ( 3 3 0 0 0 ) (\n"
	for x := 16; x <= 48; x += 16 {
		text += fmt.Sprintf("( ( %[1]d 16 %[2]g 0 0 ) ( %[1]d 32 %[2]g 0 0 ) ( %[1]d 48 %[2]g 0 0 ) )\n", x, z)
	}
	return text + ") } }\n"
}

func TestPatchesAmongBrushes(t *testing.T) {
	const cube, patch = 6 * 64 * 64, 32 * 32
	for name, c := range map[string]struct {
		patches     string
		wall, other float64
	}{
		"above":     {flatPatch("rug", 65), cube, patch},
		"on top":    {flatPatch("rug", 64), cube - patch, patch},
		"twice":     {flatPatch("rug", 65) + flatPatch("mat", 65), cube, patch},
		"a decal":   {flatPatch("{stain", 64), cube, patch},
		"buried":    {flatPatch("rug", 63), cube, 0},
		"facing in": {flatPatch("rug", 0), cube, 0},
	} {
		all := trianglesOf(build(t, fixture.Map(t, world(fixture.Cube(), c.patches)), mesh.Options{}))
		wall := all.of("wall").area()
		if !near(wall, c.wall) || !near(all.area()-wall, c.other) || all.overlap() > 0 {
			t.Errorf("%s: the cube has %g and the patches %g, and they share %g", name, wall, all.area()-wall, all.overlap())
		}
	}
}
