package asset_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/model"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func gameOf(t testing.TB, in files) *search {
	in["gfx/palette.lmp"] = fixture.Palette(0)
	return open(t, files{"id1/pak0.pak": in.PAK(), "id1/progs/loose.mdl": fixture.MDL(0, 1, []int{9})}, "a.map", "", level.Quake, asset.Sources{Games: []string{"."}})
}

// describe tells each pose's bounds, and the colour of the sides that face +x and -x. All must face outward.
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
			reds[normal[0]] = fixture.ColourAt(skin, int(triangle.UV[0][0]*float64(skin.Bounds().Dx()))%skin.Bounds().Dx(), 0).R
		}
		text += fmt.Sprintf("%v to %v in %d and %d until %v; ", box.Min, box.Max, reds[1], reds[-1], pose.EndTime)
	}
	return text + fmt.Sprint("spins: ", model.Rotates)
}

func TestModels(t *testing.T) {
	s := gameOf(t, files{"progs/a.mdl": fixture.MDL(8, 2, []int{40}, []int{10, 20}), "maps/b.bsp": fixture.BSP(7)})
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
			t.Fatalf("%s is not read\n%s", c.name, s.said())
		}
		fixture.SameLines(t, describe(t, model), c.want)
	}
	if s.Model("progs/none.mdl", 0, 0) != nil || s.Model("../id1/progs/loose.mdl", 0, 0) != nil || s.said() != "" {
		t.Errorf("a model that is not in the game is found, or reported\n%s", s.said())
	}
}

func TestBrokenModelsAreNamed(t *testing.T) {
	mdl := fixture.MDL(0, 1, []int{8})
	bsp := fixture.BSP(1)
	with := func(data string, at, word int) string { return data[:at] + fixture.Int32s(word) + data[at+4:] }
	const firstTriangle, notANumber = 84 + 4 + 16 + 8*12, 0x7fc00000
	for _, c := range [][3]string{
		{"a.mdl", "IDP2" + mdl[4:], "is not one of Quake's MDL files"},
		{"a.mdl", mdl[:len(mdl)-1], "cut short"},
		{"a.mdl", with(mdl, 60, 1<<30), "cut short"},
		{"a.mdl", with(mdl, 68, 0), "is empty"},
		{"a.mdl", with(mdl, 8, notANumber), "reaches beyond"},
		{"a.mdl", with(mdl, firstTriangle+4, 8), "parts that it does not have"},
		{"a.bsp", with(bsp, 0, 38), "is not one of Quake's compiled levels"},
		{"a.bsp", bsp[:len(bsp)-1], "cut short"},
		{"a.bsp", with(bsp, len(bsp)-4, 99), "parts that it does not have"},
	} {
		s := gameOf(t, files{c[0]: c[1]})
		if s.Model(c[0], 0, 0) != nil || !strings.Contains(s.said(), c[2]) || !strings.Contains(s.said(), c[0]) {
			t.Errorf("got %q, want the name %s and %q", s.said(), c[0], c[2])
		}
	}
}

func TestAModelsNumbersAreFinite(t *testing.T) {
	half := fixture.Int32s(0x3f000000)
	four := fixture.Int32s(0x40800000)
	noNumber := fixture.Int32s(0x7fc00000)
	for name, content := range map[string]string{
		"a.mdl": strings.Replace(fixture.MDL(0, 1, []int{10, 20}), half, noNumber, 1), "a.bsp": strings.Replace(fixture.BSP(1), four, noNumber, 1),
	} {
		s := gameOf(t, files{name: content})
		if s.Model(name, 0, 0) != nil || !strings.Contains(s.said(), "no number") {
			t.Errorf("%s: got %q", name, s.said())
		}
	}
}
