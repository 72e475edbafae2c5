package material_test

import (
	"image/color"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/testutil/fixture"
)

func setOf(t *testing.T, game level.Game, worldKeys string) *material.Set {
	t.Helper()
	red := fixture.Red(255)
	blue := color.NRGBA{B: 255, A: 255}
	dir := fixture.Files{
		"holes.png":       fixture.PNG(2, 2, red, color.NRGBA{}),
		"tinted.png":      fixture.PNG(2, 2, color.NRGBA{A: 128}),
		"wall.png":        fixture.PNG(32, 16, red),
		"sky1.png":        fixture.PNG(4, 2, red, fixture.Red(0), blue, blue),
		"e1/pool.wal":     fixture.WAL(16, 16, 16, 32, 1),
		"a/waterfall.png": fixture.PNG(2, 2, red),
		"a.shader": "textures/a/skylight { { blendfunc blend } } textures/liquids/pipe {} " +
			"textures/a/bars { { alphafunc ge128 } } textures/a/glassy {} textures/a/mark { surfaceparm nodraw }",
	}.Write(t)
	cache, err := asset.Sources{Folders: []string{dir}}.Open()
	if err != nil {
		t.Fatal(err)
	}
	m := fixture.Map(t, fixture.Entity("worldspawn "+worldKeys))
	m.File = filepath.Join(dir, m.File)
	m.Game = game
	return material.NewSet(m, cache.NewLibrary(m, func(err error) { t.Error(err) }), nil)
}

func TestOcclusionAndBlend(t *testing.T) {
	for _, c := range []struct {
		game    level.Game
		texture string
		sight   material.Occlusion
		blend   material.Blend
		opacity float64
	}{
		{level.Quake, "wall", material.Occludes, material.Opaque, 1},
		{level.Quake, "sky1", material.Occludes, material.Opaque, 1},
		{level.Quake, "CLIP", material.Invisible, material.Opaque, 1},
		{level.Quake, "*water", material.SeeThrough, material.Translucent, 0.5},
		{level.Quake, "{vine", material.SeeThrough, material.Masked, 1},
		{level.Quake, "glass1", material.SeeThrough, material.Opaque, 1},
		{level.Quake, "holes", material.SeeThrough, material.Masked, 1},
		{level.Quake, "tinted", material.SeeThrough, material.Translucent, 1},
		{level.Quake2, "e1/pool", material.SeeThrough, material.Translucent, 0.33},
		{level.Quake3, "common/caulk", material.Backing, material.Opaque, 1},
		{level.Quake3, "a/glass", material.SeeThrough, material.Translucent, 0.35},
		{level.Quake3, "a/glassy", material.Occludes, material.Opaque, 1},
		{level.Quake3, "a/waterfall", material.Occludes, material.Opaque, 1},
		{level.Quake3, "watertower/brick", material.Occludes, material.Opaque, 1},
		{level.Quake3, "a/skylight", material.SeeThrough, material.Translucent, 0.35},
		{level.Quake3, "liquids/pipe", material.Occludes, material.Opaque, 1},
		{level.Quake3, "a/bars", material.SeeThrough, material.Masked, 1},
		{level.Quake3, "a/mark", material.Invisible, material.Opaque, 1},
	} {
		m := setOf(t, c.game, "_wateralpha=0.5").Of(&level.Face{Texture: c.texture}, 1)
		if m.Occlusion() != c.sight || m.Blend() != c.blend || m.Opacity != c.opacity {
			t.Errorf("got %d, %d and %g, want %v", m.Occlusion(), m.Blend(), m.Opacity, c)
		}
	}
}

func TestMissingTexturesAreListedOnceAndDrawnAsGrids(t *testing.T) {
	set := setOf(t, level.Quake, "wad=lost.wad")
	tints := map[color.NRGBA]bool{}
	for _, name := range []string{"Rock", "ROCK", "door", "clip"} {
		m := set.Of(&level.Face{Texture: name}, 1)
		m.Use()
		grid := m.Picture().Image
		tints[fixture.ColourAt(grid, 8, 8)] = true
		if grid.At(0, 8) == grid.At(8, 8) {
			t.Errorf("%s has no lines", name)
		}
	}
	if size := set.Of(&level.Face{Texture: "wall"}, 1).Size(); size != [2]float64{32, 16} || len(tints) != 3 {
		t.Errorf("got the size %v, and %d tints", size, len(tints))
	}
	got := set.Missing().Error()
	const want = "found no image for 2 textures " +
		"(could not find lost.wad; --wad, --textures or --game tells where to look): door rock"
	if !strings.HasSuffix(got, want) {
		t.Error(got)
	}
}

func TestASkyShowsItsCloudsOverItsBackground(t *testing.T) {
	sky := setOf(t, level.Quake, "").Of(&level.Face{Texture: "sky1"}, 1).Picture().Image
	for x, want := range []uint8{255, 0, 255, 0} {
		if got := fixture.ColourAt(sky, x, 0); got.R != want || got.B != 255-want {
			t.Errorf("pixel %d is %v", x, got)
		}
	}
}

func TestOnlyTheFirstMissingTexturesAreNamed(t *testing.T) {
	set := setOf(t, level.Quake, "")
	for i := range 1003 {
		set.Of(&level.Face{Texture: strconv.Itoa(1000 + i)}, 1).Use()
	}
	got := set.Missing().Error()
	if !strings.Contains(got, "1003 textures") || !strings.HasSuffix(got, " 1998 1999 and 3 more") {
		t.Error(got)
	}
}
