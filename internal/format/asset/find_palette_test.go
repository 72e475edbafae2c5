package asset_test

import (
	"image/color"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// In each case the right palette has a green of 1.
func TestWherePalettesAreFound(t *testing.T) {
	right := fixture.Palette(1)
	wrong := fixture.Palette(2)
	bare := files{"wall": fixture.MipTexture(16, 16, 7)}.WAD(2)
	holding := func(palette string) string {
		return files{"wall": fixture.MipTexture(16, 16, 7), "PALETTE": palette}.WAD(2)
	}
	pcx := "\x0a" + strings.Repeat("\x00", 200) + "\x0c" + right
	//nolint:lll // a table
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
			fixture.SameLines(t, s.warnings(), "")
		})
	}
}

func TestAMissingPaletteIsReportedOnce(t *testing.T) {
	wad := files{"grey": fixture.MipTexture(16, 16, 0, 15), "blood": fixture.MipTexture(16, 16, 79)}.WAD(2)
	s := open(t, files{"a.wad": wad}, "x.map", "a.wad", level.Quake, asset.Sources{})
	grey := s.picture(t, "grey").Image
	blood := fixture.ColourAt(s.picture(t, "blood").Image, 0, 0)
	black, white := fixture.ColourAt(grey, 0, 0), fixture.ColourAt(grey, 1, 0)
	if black != fixture.Red(0) || white.B < 200 || blood.R < 100 || blood.G > 20 {
		t.Errorf("the colours are off: %v, %v, %v", grey.At(0, 0), grey.At(1, 0), blood)
	}
	fixture.SameLines(t, s.warnings(),
		"x.map: found no palette.lmp, so the colours are only approximate; --palette or --game tells where it is")
}
