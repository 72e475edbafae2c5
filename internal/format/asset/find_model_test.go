package asset_test

import (
	"fmt"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/model"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

func gameOf(t testing.TB, in files) *testLibrary {
	in["gfx/palette.lmp"] = fixture.Palette(0)
	game := files{"id1/pak0.pak": in.PAK(), "id1/progs/loose.mdl": fixture.MDL(0, 1, []int{9})}
	return open(t, game, "a.map", "", level.Quake, asset.Sources{Games: []string{"."}})
}

// describe lists each pose's bounds, and the colours of its +x and -x sides. It checks that triangles face outward.
func describe(t *testing.T, model *model.Model) (text string) {
	t.Helper()
	for _, pose := range model.Poses {
		box := geom.EmptyBox()
		reds := map[float64]uint8{}
		for _, triangle := range pose.Triangles {
			box = box.Union(geom.BoxAround(triangle.Vertices[:]...))
		}
		for _, triangle := range pose.Triangles {
			normal := geom.Winding(triangle.Vertices[:]).Normal()
			skin := model.Skins[triangle.Skin].Image
			if normal.Dot(triangle.Vertices[0].Sub(box.Centre())) <= 0 || normal.Dot(triangle.Normals[0]) <= 0 {
				t.Errorf("%v faces inward", triangle)
			}
			width := skin.Bounds().Dx()
			reds[normal[0]] = fixture.ColourAt(skin, int(triangle.UV[0][0]*float64(width))%width, 0).R
		}
		text += fmt.Sprintf("%v to %v in %d and %d until %v; ", box.Min, box.Max, reds[1], reds[-1], pose.EndTime)
	}
	return text + fmt.Sprint("spins: ", model.Rotates)
}

func TestModels(t *testing.T) {
	s := gameOf(t, files{"progs/a.mdl": fixture.MDL(8, 2, []int{40}, []int{10, 20}), "maps/b.bsp": qbsp.Cube(7)})
	//nolint:lll // a table
	for _, c := range []struct {
		name        string
		skin, frame int
		want        string
	}{
		{"progs/a.mdl", 0, 0, "[-16 -8 0] to [16 8 40] in 1 and 11 until 0; spins: true"},
		{"PROGS/A.MDL", 1, 1, "[-16 -8 0] to [16 8 10] in 2 and 12 until 0.5; [-16 -8 0] to [16 8 20] in 2 and 12 until 1; spins: true"},
		{"progs/a.mdl", 2, 2, "[-16 -8 0] to [16 8 40] in 1 and 11 until 0; spins: true"},
		{"progs/loose.mdl", 0, 0, "[-16 -8 0] to [16 8 9] in 1 and 11 until 0; spins: false"},
		{"maps/b.bsp", 0, 0, "[0 0 0] to [32 32 32] in 7 and 7 until 0; spins: false"},
	} {
		model := s.Model(c.name, c.skin, c.frame)
		if model == nil {
			t.Fatalf("%s is not read\n%s", c.name, s.warnings())
		}
		fixture.SameLines(t, describe(t, model), c.want)
	}
	if s.Model("progs/none.mdl", 0, 0) != nil || s.Model("../id1/progs/loose.mdl", 0, 0) != nil || s.warnings() != "" {
		t.Errorf("a model that is not in the game is found, or reported\n%s", s.warnings())
	}
}

func TestBrokenModelsAreNamed(t *testing.T) {
	s := gameOf(t, files{"a.mdl": qbsp.Cube(1), "a.bsp": fixture.MDL(0, 1, []int{8})})
	if s.Model("a.mdl", 0, 0) != nil || s.Model("a.bsp", 0, 0) != nil {
		t.Error("a broken model is returned")
	}
	fixture.SameLines(t, s.warnings(), `id1/pak0.pak(a.mdl): is not one of Quake's MDL files
id1/pak0.pak(a.bsp): is not one of Quake's compiled levels`)
}
