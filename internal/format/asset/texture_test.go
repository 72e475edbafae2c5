package asset_test

import (
	"archive/zip"
	"bytes"
	"image/color"
	"runtime"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// folderOf opens files as a folder of textures that has a palette.
func folderOf(t testing.TB, in files) *testLibrary {
	t.Helper()
	in["palette.lmp"] = fixture.Palette(0)
	return open(t, in, "x.map", "", level.Quake, asset.Sources{Folders: []string{"."}})
}

func TestAMisnamedImageIsRead(t *testing.T) {
	if p := folderOf(t, files{"a.jpg": pngOf(1)}).picture(t, "a"); p.Format != texture.PNG {
		t.Errorf("the format is %q", p.Format)
	}
}

func TestMasksAndFullbrights(t *testing.T) {
	lump := fixture.MipTexture(16, 16, 10, 230, 255, 20)
	s := folderOf(t, files{
		"a.wad": files{"lamp": lump, "{vine": lump, "dull": fixture.MipTexture(16, 16, 223)}.WAD(2),
		"b.wad": files{"later": fixture.MipTextureWAD3(fixture.Palette(0), 16, 16, 10, 230, 255, 20)}.WAD(3),

		"{keyed.png":      fixture.PNG(4, 1, fixture.Red(10), color.NRGBA{B: 255, A: 255}),
		"sign_fbr.png":    fixture.PNG(4, 1, fixture.Red(10), fixture.Red(230)),
		"screen.png":      fixture.PNG(4, 1, fixture.Red(10)),
		"screen_glow.png": fixture.PNG(4, 1, fixture.Red(0), fixture.Red(9)),
	})
	// Each of the first three pixels is transparent (.), fullbright (*) or neither (o).
	for name, want := range map[string]string{
		"lamp": "o**", "{vine": "o*.", "dull": "ooo", "later": "ooo", "{keyed": "o.o", "sign": "o*o", "screen": "o*o",
	} {
		p := s.picture(t, name)
		got := []byte("ooo")
		for x := range got {
			if fixture.ColourAt(p.Image, x, 0).A == 0 {
				got[x] = '.'
			}
			if p.Glow != nil && fixture.ColourAt(p.Glow, x, 0).R > 0 {
				got[x] = '*'
			}
		}
		if string(got) != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestBrokenFilesAreNamedAndCostNoMemory(t *testing.T) {
	const huge = 1<<31 - 1
	lump := fixture.MipTexture(16, 16, 1)
	good := wadOf(1)
	hugeHeader := fixture.PNGChunk("IHDR", "\x00\x00\x75\x30\x00\x00\x75\x30\x08\x06\x00\x00\x00")
	hugePNG := pngOf(1)[:8] + hugeHeader + pngOf(1)[fixture.PNGHeaderSize:]
	wideTGA := []byte(fixture.TGA(10, 24, 0, "", "\xff123"))
	wideTGA[13] = 15
	wideTGA[15] = 15
	//nolint:lll // a table
	for _, c := range []struct{ name, content, want string }{
		{"a.wad", "", "a.wad: is not a WAD2 or WAD3 file"},
		{"a.wad", "IWAD" + good[4:], "a.wad: is not a WAD2 or WAD3 file"},
		{"a.wad", good[:len(good)-1], "a.wad: is cut short: its directory lies beyond its end"},
		{"a.wad", "WAD2" + fixture.Int32s(huge, 12), "a.wad: is cut short: its directory lies beyond its end"},
		{"a.wad", files{"wall": lump[:16] + fixture.Int32s(huge, huge) + lump[24:]}.WAD(2), "a.wad(wall): is 2147483647 x 2147483647, beyond the limit"},
		{"a.wad", files{"wall": lump[:16] + fixture.Int32s(4096, 4096) + lump[24:]}.WAD(2), "a.wad(wall): is cut short"},
		{"a.wad", files{"wall": lump[:16] + fixture.Int32s(0, 16) + lump[24:]}.WAD(2), "a.wad(wall): is 0 x 16, and so has no pixels"},
		{"a.wad", files{"wall": lump}.WAD(3), "a.wad(wall): is cut short"},
		{"a.pak", "PACK" + fixture.Int32s(12, huge), "a.pak: is cut short: its directory lies beyond its end"},
		{"a.pk3", "PK\x03\x04 and no more", "a.pk3: is not a PAK or ZIP archive, or is cut short"},
		{"wall.png", hugePNG, "wall.png: is 30000 x 30000, beyond the limit"},
		{"wall.png", pngOf(1)[:50], "wall.png: is a broken image"},
		{"wall.jpg", "\xff\xd8\xff\xe0", "wall.jpg: is a broken image"},
		{"wall.tga", string(wideTGA), "wall.tga: is cut short"},
		{"wall.tga", "<html>this is no image</html>", "wall.tga: is not a PNG, TGA, JPEG, WebP or BMP image"},
		{"wall.wal", fixture.WAL(16, 16, 0, 0, 1)[:200], "wall.wal: is cut short"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := folderOf(t, files{c.name: c.content})
		for range 2 {
			if texture := s.Find("wall"); texture != nil && texture.Picture() != nil {
				t.Errorf("%s was read", c.want)
			}
		}
		runtime.ReadMemStats(&after)
		warnings := s.warnings()
		allocated := after.TotalAlloc - before.TotalAlloc
		if !strings.HasPrefix(warnings, c.want) || strings.Count(warnings, "\n") != 1 || allocated > 1<<20 {
			t.Errorf("took %d bytes and said %q, want %q", allocated, warnings, c.want)
		}
	}
}

func TestABrokenTextureGivesWayToTheNext(t *testing.T) {
	in := files{"a.wad": wadOf(1), "b.wad": files{"wall": "short"}.WAD(2)}
	s := open(t, in, "x.map", "a.wad;b.wad", level.Quake, asset.Sources{})
	if got := fixture.ColourAt(s.picture(t, "wall").Image, 0, 0); got != fixture.Red(1) {
		t.Errorf("got %v", got)
	}
	fixture.SameLines(t, s.warnings(), "b.wad(wall): is cut short")
}

func TestAnImageWithABrokenBodyGivesWayToTheNext(t *testing.T) {
	s := folderOf(t, files{"wall.png": pngOf(9)[:50], "wall.tga": fixture.TGA(10, 24, 0, "", "\x83\x00\x00\x01")})
	for range 2 {
		got := fixture.ColourAt(s.picture(t, "wall").Image, 0, 0)
		if got != fixture.Red(1) || s.Find("wall").ShowsAlpha {
			t.Errorf("got %v", got)
		}
	}
	warnings := s.warnings()
	if !strings.HasPrefix(warnings, "wall.png: is a broken image") || strings.Count(warnings, "\n") != 1 {
		t.Error(warnings)
	}
}

// zipClaiming returns a ZIP archive of empty files, each of which says that it unpacks to some size.
func zipClaiming(t *testing.T, size uint64, names ...string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range names {
		if _, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestWhatWouldUnpackToTooMuchIsRefused(t *testing.T) {
	//nolint:lll // a table
	for want, in := range map[string]files{
		"a.pk3(wall.png): is larger than the limit of 128 MiB":                     {"a.pk3": zipClaiming(t, 1<<40, "wall.png")},
		"a.pk3(b.wad): is not read: the limit for WADs in ZIP archives is 128 MiB": {"a.pk3": zipClaiming(t, 100<<20, "a.wad", "b.wad")},
		"wall.jpg: has more than the limit of 256 scans":                           {"wall.jpg": "\xff\xd8" + strings.Repeat("\xff\xda", 257)},
	} {
		s := folderOf(t, in)
		if s.Find("wall") != nil || !strings.Contains(s.warnings(), want) {
			t.Errorf("got %q, want %q", s.warnings(), want)
		}
	}
}
