package scene_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/scene"
)

func TestOnlyTheNearestPointEntitiesAreDrawn(t *testing.T) {
	var warnings fixture.Messages
	dogs := fixture.Map(t, stage.RepeatEntity(5010, "monster_dog origin=%d,0,0"))
	s := stage.Scene(t, dogs, scene.Options{Warn: warnings.Add})
	for range 2 {
		if near := s.Nearest(s.Bodies[:5010], geom.Vec{9000}, s.AtRest()); !slices.Equal(near, s.Bodies[10:5010]) {
			t.Errorf("got %d, from %s", len(near), near[0])
		}
	}
	fixture.SameLines(t, warnings.String(), "test.map: drew only the nearest 5000 point entities, which is the limit")
}

func TestModelsPastTheirLimitAreSprites(t *testing.T) {
	const count, triangles = 300, 4096
	var warnings fixture.Messages
	// The header counts the triangles, which follow the skin and its texture coordinates.
	model := fixture.MDL(0, 1, []int{40})
	first := 84 + 4 + 16 + 8*12
	padding := strings.Repeat(model[first:][:16], triangles-12)
	model = model[:64] + fixture.Int32s(triangles) + model[68:first] + padding + model[first:]
	game := fixture.Files{"gfx/palette.lmp": fixture.Palette(0), "progs/dog.mdl": model}.Write(t)
	dogs := fixture.Map(t, stage.RepeatEntity(count, "monster_dog origin=0,0,0"))
	s := stage.Scene(t, dogs, scene.Options{Warn: warnings.Add}, game)
	if first := slices.IndexFunc(s.Bodies, func(b *scene.Body) bool { return s.ModelOf(b).Sprite != nil }); first != 256 {
		t.Errorf("body %d is the first sprite", first)
	}
	fixture.SameLines(t, warnings.String(),
		"test.map: some models are drawn as sprites, to keep within the limit of 1048576 triangles for all")
}

func TestTexturesShareALimit(t *testing.T) {
	const count = 36
	var warnings fixture.Messages
	lumps := fixture.Files{"PALETTE": fixture.Palette(0)}
	brushes := ""
	lump := fixture.MipTexture(1024, 1024, 1)
	for i := range count {
		lumps[strconv.Itoa(i)] = lump
		brushes += fixture.Box(strconv.Itoa(i), float64(2*i), 0, 0, float64(2*i+1), 1, 1)
	}
	game := fixture.Files{"a.wad": lumps.WAD(2)}.Write(t)
	s := stage.Scene(t, fixture.Map(t, fixture.Entity("worldspawn", brushes)), scene.Options{Warn: warnings.Add}, game)
	faces := s.Bodies[0].Faces
	for _, f := range faces {
		f.Skin.Frames()
	}
	side := func(f scene.Face) int { return f.Skin.At(0, false).Colour.Pixels(1024).Rect.Dx() }
	first := side(faces[0])
	last := side(faces[len(faces)-1])
	if first != 1024 || last != 512 {
		t.Errorf("the first is %d wide, and the last %d", first, last)
	}
	fixture.SameLines(t, warnings.String(),
		"test.map: some textures are drawn coarser than they are, to keep within the limit of 256 MiB for all")
}

func TestRaysTestOnlyTheFirstOfManyCoincidentSolids(t *testing.T) {
	var heap, row string
	for i := range 100 {
		heap += fixture.Box("wall", 0, 0, 0, 64, 64, 64+float64(i)/10)
		row += fixture.Box("wall", 1000, 0, float64(i), 3000, 1, float64(i+1))
	}
	m := fixture.Map(t, fixture.Entity("worldspawn", heap, row))
	walls := stage.Scene(t, m, scene.Options{Culling: scene.CullNone}).ShadowCasters()
	for x, want := range map[float64]int32{0.5: 63, 1000.5: 64 + 99} {
		if hit, _ := walls.Trace(geom.Vec{x, 0.5, 500}, geom.Vec{2: -1}, 1000); hit.Solid != want {
			t.Errorf("at %v a ray meets solid %d, want %d", x, hit.Solid, want)
		}
	}
}
