package asset_test

import (
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// In each case the right image has a red of 1.
func TestWhereTexturesAreFound(t *testing.T) {
	type sources = asset.Sources
	//nolint:lll // a table
	for name, c := range map[string]struct {
		files
		sources
		key, texture string
	}{
		"key":                    {files: files{"mod/maps/a.wad": wadOf(1)}, key: "a.wad"},
		"key from the game":      {files: files{"mod/gfx/a.wad": wadOf(1), "mod/maps/a.wad": wadOf(2)}, key: "gfx/a.wad"},
		"key from Windows":       {files: files{"mod/Gfx/A.wad": wadOf(1)}, key: `C:\Quake\ID1\GFX\a.WAD`},
		"key from a share":       {files: files{"mod/gfx/a.wad": wadOf(1)}, key: `\\server\gfx\a.wad`},
		"key with only the name": {files: files{"mod/maps/mine/a.wad": wadOf(1)}, key: "/home/x/a.wad"},
		"key with no extension":  {files: files{"mod/maps/a.wad": wadOf(1)}, key: " a ;;"},
		"later in the key":       {files: files{"mod/maps/a.wad": wadOf(2), "mod/maps/b.wad": wadOf(1)}, key: "a.wad;lost.wad;b.wad"},
		"flag before key":        {files: files{"mod/maps/a.wad": wadOf(2), "b.wad": wadOf(1)}, key: "a.wad", sources: sources{WADs: []string{"b.wad"}}},
		"folder before WAD":      {files: files{"a.wad": wadOf(2), "t/wall.png": pngOf(1)}, sources: sources{WADs: []string{"a.wad"}, Folders: []string{"t"}}},
		"no key":                 {files: files{"mod/maps/gfx/a.wad": wadOf(1), "mod/maps/doom.wad": "IWAD"}},
		"key with a drive":       {files: files{"mod/maps/a.wad": wadOf(1)}, key: "C:a.wad"},
		"later flag":             {files: files{"a.wad": wadOf(2), "b.wad": wadOf(1)}, sources: sources{WADs: []string{"a.wad", "b.wad"}}},
		"folder before key":      {files: files{"mod/maps/a.wad": wadOf(2), "t/deep/Wall.PNG": pngOf(1)}, key: "a.wad", sources: sources{Folders: []string{"t"}}},
		"key before game":        {files: files{"mod/maps/a.wad": wadOf(1), "g/textures/wall.png": pngOf(2)}, key: "a.wad", sources: sources{Games: []string{"g"}}},
		"unnamed WAD":            {files: files{"t/any.wad": wadOf(1)}, sources: sources{Folders: []string{"t"}}},
		"WAD in a PAK":           {files: files{"g/pak0.pak": files{"gfx/a.wad": wadOf(1)}.PAK()}, key: "gfx/a.wad", sources: sources{Games: []string{"g"}}},
		"beside the map":         {files: files{"mod/maps/textures/wall.png": pngOf(1)}},
		"the game around":        {files: files{"mod/textures/wall.png": pngOf(1), "id1/textures/wall.png": pngOf(2)}},
		"the mod's base":         {files: files{"id1/textures/wall.png": pngOf(1)}},
		"installed game":         {files: files{"g/baseq3/textures/wall.png": pngOf(1)}, sources: sources{Games: []string{"g"}}},
		"star":                   {files: files{"mod/textures/star_lava_fbr.png": pngOf(1)}, texture: "*LAVA"},
		"hash":                   {files: files{"mod/textures/#lava.png": pngOf(1)}, texture: "*lava"},
		"plus":                   {files: files{"mod/textures/plus_0b.png": pngOf(1)}, texture: "+0b"},
		"path":                   {files: files{"mod/textures/a/w.png": pngOf(2), "mod/textures/b/w.png": pngOf(1)}, texture: "b/w"},
		"long name": {
			files: files{"mod/maps/a.wad": files{"fifteen_letters": fixture.MipTexture(16, 16, 1), "PALETTE": fixture.Palette(0)}.WAD(2)},
			key:   "a.wad", texture: "fifteen_letters_and_more",
		},
		"later archive": {files: files{
			"mod/textures/wall.png": pngOf(2), "mod/pak0.pak": files{"textures/wall.png": pngOf(3)}.PAK(), "mod/PAK1.pk3": files{"Textures/wall.png": pngOf(1)}.ZIP(),
		}},
		"animated shader": {files: files{"mod/scripts/a.shader": "textures/a/b { { animMap 5 textures/c.tga x.tga } }", "mod/textures/c.png": pngOf(1)}, texture: "a/b"},
		"shader": {files: files{
			"mod/scripts/a.shader": "textures/a/b { qer_editorimage textures/c.tga { map $lightmap } }", "mod/textures/c.png": pngOf(1),
		}, texture: "a/b"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.texture == "" {
				c.texture = "wall"
			}
			s := open(t, c.files, "mod/maps/x.map", c.key, level.Quake, c.sources)
			if got := fixture.ColourAt(s.picture(t, c.texture).Image, 0, 0); got != fixture.Red(1) {
				t.Errorf("got %v", got)
			}
			fixture.SameLines(t, s.warnings(), "")
		})
	}
}

func TestWhatIsNotFound(t *testing.T) {
	in := files{"mod/textures/a/wall.png": pngOf(1), "mod/gfx/sky.png": pngOf(1)}
	s := open(t, in, "mod/maps/x.map", `c:\one.wad;/dev/zero;two`, level.Quake, asset.Sources{})
	for _, name := range []string{"b/wall", "sky", "", "..", "../gfx/sky"} {
		if size, found := s.Size(name); found || size != [2]float64{64, 64} {
			t.Errorf("%q: got %v, %v", name, size, found)
		}
	}
	fixture.SameLines(t, strings.Join(s.MissingWADs(), " "), "one.wad zero two")
}

func TestAReplacementKeepsTheSizeOfTheOriginal(t *testing.T) {
	in := files{
		"a.wad": wadOf(1), "t/wall.png": pngOf(1),
		"g/textures/e1/floor.wal": fixture.WAL(32, 16, 0, 0, 1), "t/e1/floor.png": pngOf(1),
	}
	s := open(t, in, "x.map", "a.wad", level.Quake, asset.Sources{Folders: []string{"t"}, Games: []string{"g"}})
	for name, want := range map[string][2]float64{"wall": {16, 16}, "e1/floor": {32, 16}} {
		if size, _ := s.Size(name); size != want || s.picture(t, name).Image.Bounds().Dx() != 4 {
			t.Errorf("%s has %v texels, want %v and the PNG's pixels", name, size, want)
		}
	}
}
