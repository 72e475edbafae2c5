package asset_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// libraryOf returns the library of a map, with sources whose paths are those of some files.
func libraryOf(t *testing.T, m *level.Map, in files, sources asset.Sources) (*asset.Library, *fixture.Messages) {
	t.Helper()
	in["palette.lmp"] = fixture.Palette(0)
	dir := in.Write(t)
	sources.Palette = filepath.Join(dir, "palette.lmp")
	for _, paths := range [][]string{sources.WADs, sources.Folders} {
		for i := range paths {
			paths[i] = filepath.Join(dir, paths[i])
		}
	}
	cache, err := sources.Open()
	if err != nil {
		t.Fatal(err)
	}
	warnings := &fixture.Messages{}
	return cache.NewLibrary(m, warnings.Add), warnings
}

func TestWhereACompiledLevelsTexturesAreFound(t *testing.T) {
	type sources = asset.Sources
	cube := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()))
	withWall := func(version, image string) *level.Map {
		return qbsp.Compiler{Version: version, Textures: map[string]string{"wall": image}}.Level(t, cube)
	}
	own, nameOnly := withWall("29", fixture.MipTexture(48, 16, 7)), withWall("29", qbsp.NameOnly)
	halfLife := withWall("30", fixture.MipTextureWAD3(fixture.Palette(9), 16, 16, 250))
	zipped := files{"a.zip": files{"maps/a.bsp": qbsp.Cube(3)}.ZIP()}
	for name, c := range map[string]struct {
		m *level.Map
		files
		sources
		want string // the width, the red and the green, and whether the texture glows
	}{
		"own":            {own, files{}, sources{}, "48 7 0 false"},
		"fullbright":     {withWall("29", fixture.MipTexture(16, 16, 250)), files{}, sources{}, "16 250 0 true"},
		"own palette":    {halfLife, files{}, sources{}, "16 250 9 false"},
		"own before WAD": {own, files{"a.wad": wadOf(2)}, sources{WADs: []string{"a.wad"}}, "48 7 0 false"},
		"replaced":       {own, files{"t/wall.png": pngOf(1)}, sources{Folders: []string{"t"}}, "48 1 0 false"},
		"name only":      {nameOnly, files{"a.wad": wadOf(2)}, sources{WADs: []string{"a.wad"}}, "32 2 0 false"},
		"level as a WAD": {cube, files{"a.bsp": qbsp.Cube(3)}, sources{WADs: []string{"a.bsp"}}, "16 3 0 false"},
		"level in a ZIP": {cube, zipped, sources{WADs: []string{"a.zip/maps/a.bsp"}}, "16 3 0 false"},
	} {
		t.Run(name, func(t *testing.T) {
			library, warnings := libraryOf(t, c.m, c.files, c.sources)
			wall := library.Find("WALL")
			if wall == nil {
				t.Fatalf("found nothing: %v", warnings)
			}
			picture := wall.Picture()
			colour := fixture.ColourAt(picture.Image, 0, 0)
			if got := fmt.Sprint(wall.Width, colour.R, colour.G, picture.Glow != nil); got != c.want || warnings.Len() > 0 {
				t.Errorf("got %s, want %s; warnings: %v", got, c.want, warnings)
			}
		})
	}
	library, _ := libraryOf(t, nameOnly, files{}, sources{})
	if size, found := library.Size("wall"); found || size != [2]float64{32, 32} {
		t.Errorf("a texture with no image has the size %v, found: %v", size, found)
	}
}

func TestABrokenLevelAsAWADIsReported(t *testing.T) {
	broken := files{"a.bsp": qbsp.Cube(3)[:200]}
	library, warnings := libraryOf(t, &level.Map{}, broken, asset.Sources{WADs: []string{"a.bsp"}})
	if library.Find("wall") != nil || !strings.Contains(warnings.String(), "a.bsp") {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestTexturesThatShareTheirPixelsAreLimited(t *testing.T) {
	const count, side = 2000, 1024
	data := []byte(fixture.MipTexture(side, side, 1))
	c := &level.Compiled{File: "a.bsp"}
	for i := range count {
		shared := level.CompiledTexture{Name: fmt.Sprint("t", i), Width: side, Height: side, Data: data}
		c.Textures = append(c.Textures, shared)
	}
	library, warnings := libraryOf(t, &level.Map{Compiled: c}, files{}, asset.Sources{})
	if library.Find("t0") == nil || library.Find("t20") != nil || !strings.Contains(warnings.String(), "the limit") {
		t.Errorf("the warnings are %v", warnings)
	}
}
