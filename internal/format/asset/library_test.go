package asset_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

type files = fixture.Files

// search is the library of a map in a folder of files, with what it has reported.
type search struct {
	*asset.Library
	dir      string
	messages fixture.Messages
}

// open takes the paths of the map and of the sources from the folder.
func open(t testing.TB, in files, mapPath, wadKey string, game level.Game, sources asset.Sources) *search {
	t.Helper()
	s := &search{dir: in.Write(t)}
	within := func(paths []string) (full []string) {
		for _, path := range paths {
			full = append(full, filepath.Join(s.dir, path))
		}
		return full
	}
	sources.WADs, sources.Folders, sources.Games = within(sources.WADs), within(sources.Folders), within(sources.Games)
	if sources.Palette != "" {
		sources.Palette = filepath.Join(s.dir, sources.Palette)
	}
	shelf, err := sources.Open()
	if err != nil {
		t.Fatal(err)
	}
	m := fixture.Map(t, fixture.Entity("worldspawn"))
	m.File = filepath.Join(s.dir, mapPath)
	m.Game = game
	m.Entities[0].Set("wad", wadKey)
	s.Library = shelf.NewLibrary(m, s.messages.Add)
	return s
}

func (s *search) said() string {
	return filepath.ToSlash(strings.ReplaceAll(s.messages.String(), s.dir+string(filepath.Separator), ""))
}

func (s *search) picture(t *testing.T, name string) *texture.Picture {
	t.Helper()
	texture := s.Find(name)
	if texture == nil {
		t.Fatalf("%s is not found\n%s", name, s.said())
	}
	picture := texture.Picture()
	if picture == nil {
		t.Fatalf("%s is not read\n%s", name, s.said())
	}
	return picture
}

// wadOf has one texture, "wall", all of one index.
func wadOf(index byte) string {
	return files{"WALL": fixture.MipTexture(16, 16, index), "PALETTE": fixture.Palette(0)}.WAD(2)
}

func pngOf(red byte) string { return fixture.PNG(4, 4, fixture.Red(red)) }

// In each case the right image has a red of 1.
func TestWhereTexturesAreFound(t *testing.T) {
	type sources = asset.Sources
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
			fixture.SameLines(t, s.said(), "")
		})
	}
}

func TestWhatIsNotFound(t *testing.T) {
	s := open(t, files{"mod/textures/a/wall.png": pngOf(1), "mod/gfx/sky.png": pngOf(1)}, "mod/maps/x.map", `c:\one.wad;/dev/zero;two`, level.Quake, asset.Sources{})
	for _, name := range []string{"b/wall", "sky", "", "..", "../gfx/sky"} {
		if size, found := s.Size(name); found || size != [2]float64{64, 64} {
			t.Errorf("%q: got %v, %v", name, size, found)
		}
	}
	fixture.SameLines(t, strings.Join(s.MissingWADs(), " "), "one.wad zero two")
}

func TestAReplacementKeepsTheSizeOfTheOriginal(t *testing.T) {
	in := files{"a.wad": wadOf(1), "t/wall.png": pngOf(1), "g/textures/e1/floor.wal": fixture.WAL(32, 16, 0, 0, 1), "t/e1/floor.png": pngOf(1)}
	s := open(t, in, "x.map", "a.wad", level.Quake, asset.Sources{Folders: []string{"t"}, Games: []string{"g"}})
	for name, want := range map[string][2]float64{"wall": {16, 16}, "e1/floor": {32, 16}} {
		if size, _ := s.Size(name); size != want || s.picture(t, name).Image.Bounds().Dx() != 4 {
			t.Errorf("%s has %v texels, want %v and the PNG's pixels", name, size, want)
		}
	}
}

// In each case the right palette has a green of 1.
func TestWherePalettesAreFound(t *testing.T) {
	right := fixture.Palette(1)
	wrong := fixture.Palette(2)
	bare := files{"wall": fixture.MipTexture(16, 16, 7)}.WAD(2)
	holding := func(palette string) string {
		return files{"wall": fixture.MipTexture(16, 16, 7), "PALETTE": palette}.WAD(2)
	}
	pcx := "\x0a" + strings.Repeat("\x00", 200) + "\x0c" + right
	for name, in := range map[string]files{
		"flag":        {"mod/a.wad": holding(wrong), "given": right},
		"flag of PCX": {"mod/a.wad": bare, "given": pcx},
		"WAD":         {"mod/a.wad": holding(right), "mod/maps/palette.lmp": wrong},
		"WAD3":        {"mod/a.wad": files{"wall": fixture.MipTextureWAD3(right, 16, 16, 7)}.WAD(3), "given": wrong},
		"by the map":  {"mod/a.wad": bare, "mod/maps/PALETTE.LMP": right, "mod/gfx/palette.lmp": wrong},
		"by the WAD":  {"mod/wads/a.wad": bare, "mod/wads/palette.lmp": right},
		"in a PAK":    {"mod/a.wad": bare, "id1/pak0.pak": files{"gfx/palette.lmp": right}.PAK()},
		"Quake 2":     {"mod/pak0.pak": files{"pics/colormap.pcx": pcx, "textures/wall.wal": fixture.WAL(16, 16, 0, 0, 7)}.PAK()},
	} {
		t.Run(name, func(t *testing.T) {
			var sources asset.Sources
			if in["given"] != "" {
				sources.Palette = "given"
			}
			s := open(t, in, "mod/maps/x.map", "a.wad", level.Quake, sources)
			if got := fixture.ColourAt(s.picture(t, "wall").Image, 0, 0); got != (color.NRGBA{7, 1, 0, 255}) {
				t.Errorf("got %v", got)
			}
			fixture.SameLines(t, s.said(), "")
		})
	}
}

func TestWithNoPaletteThatIsSaidOnce(t *testing.T) {
	wad := files{"grey": fixture.MipTexture(16, 16, 0, 15), "blood": fixture.MipTexture(16, 16, 79)}.WAD(2)
	s := open(t, files{"a.wad": wad}, "x.map", "a.wad", level.Quake, asset.Sources{})
	grey, blood := s.picture(t, "grey").Image, fixture.ColourAt(s.picture(t, "blood").Image, 0, 0)
	if fixture.ColourAt(grey, 0, 0) != fixture.Red(0) || fixture.ColourAt(grey, 1, 0).B < 200 || blood.R < 100 || blood.G > 20 {
		t.Errorf("the colours are off: %v, %v, %v", grey.At(0, 0), grey.At(1, 0), blood)
	}
	fixture.SameLines(t, s.said(), "x.map: found no palette.lmp, so the colours are only approximate; --palette or --game tells where it is")
}

func TestScripts(t *testing.T) {
	const text = `// textures/a/wall { surfaceparm nodraw }
textures/a/wall { { map $lightmap } { map x.tga blendFunc GL_DST_COLOR GL_ZERO } }
textures/a/Grate{cull none /* } */ {map x.tga blendfunc blend alphaFunc GE128}}
textures/a/beam { surfaceparm nonsolid { map x.tga blendFunc add } }
textures/a/plain { q3map_material water { map x.tga blendFunc GL_ONE GL_ZERO } }
textures/a/night { skyParms - 512 - { map x.tga blendfunc add } }
textures/a/pool { surfaceparm water }
textures/a/mist { surfaceparm fog } } {`
	s := open(t, files{"g/scripts/a.shader": text}, "x.map", "", level.Quake3, asset.Sources{Games: []string{"g"}})
	for name, want := range map[string]string{
		"wall": "", "grate": "masked two-sided", "beam": "blended not-solid", "plain": "", "night": "sky", "pool": "liquid", "mist": "hidden",
	} {
		script, found := s.Shader("a/" + name)
		var got []string
		for i, has := range []bool{script.Hidden, script.Sky, script.Liquid, script.Masked, script.Blended, script.TwoSided, script.NotSolid} {
			if has {
				got = append(got, strings.Fields("hidden sky liquid masked blended two-sided not-solid")[i])
			}
		}
		if !found || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, %v, want %s", name, got, found, want)
		}
	}
}

func TestScriptsHaveALimit(t *testing.T) {
	archive := files{"a.shader": "textures/a {}", "b.shader": strings.Repeat(" ", 16<<20)}.ZIP()
	s := open(t, files{"g/a.pk3": archive}, "x.map", "", level.Quake3, asset.Sources{Games: []string{"g"}})
	if _, found := s.Shader("a"); !found {
		t.Error("the first script is lost")
	}
	fixture.SameLines(t, s.said(), "g/a.pk3(b.shader): and the scripts after it are not read: the limit is 16 MiB and 524288 blocks in all")
}

func TestARefreshedShelfSeesARebuiltArchive(t *testing.T) {
	dir := t.TempDir()
	m := fixture.Map(t, fixture.Entity("worldspawn"))
	shelf, err := asset.Sources{Games: []string{dir}}.Open()
	if err != nil {
		t.Fatal(err)
	}
	for _, width := range []int{2, 200} {
		archive := files{"textures/a.txt": strings.Repeat("x", width), "textures/wall.png": fixture.PNG(width, 2, fixture.Red(1))}.PAK()
		if err := os.WriteFile(filepath.Join(dir, "pak0.pak"), []byte(archive), 0o600); err != nil {
			t.Fatal(err)
		}
		shelf.Refresh()
		texture := shelf.NewLibrary(m, func(err error) { t.Error(err) }).Find("wall")
		if texture == nil || texture.Width != width {
			t.Errorf("got %+v for a width of %d", texture, width)
		}
	}
}
