package asset

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/format/model"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// fuzz gives a reader files that are made from some seeds.
func fuzz(f *testing.F, seeds []string, check func(t *testing.T, content file)) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { check(t, inMemory(data)) })
}

// bareLibrary has a palette, and looks for nothing.
func bareLibrary() *Library {
	return (&Cache{palette: texture.ApproximatePalette()}).NewLibrary(&level.Map{}, func(error) {})
}

// checkPicture reads every pixel of one that is to have some size.
func checkPicture(t *testing.T, p *texture.Picture, width, height int) {
	t.Helper()
	unseen, partly := p.CountTransparent()
	if p.Image.Bounds() != image.Rect(0, 0, width, height) || unseen+partly > width*height {
		t.Errorf("it is %v, and its header says %d x %d", p.Image.Bounds(), width, height)
	}
	if p.Glow != nil && texture.ToNRGBA(p.Glow).Rect != texture.ToNRGBA(p.Image).Rect {
		t.Errorf("it is %v, and its glow %v", p.Image.Bounds(), p.Glow.Bounds())
	}
}

func FuzzWAD(f *testing.F) {
	seeds := []string{
		fixture.Files{"PALETTE": fixture.Palette(0), "{vine": fixture.MipTexture(8, 8, 230, 255)}.WAD(2),
		fixture.Files{"wall": fixture.MipTextureWAD3(fixture.Palette(0), 8, 8, 1)}.WAD(3),
		fixture.Files{"a": fixture.MipTexture(8, 8, 1), "b": fixture.MipTexture(16, 8, 2)}.WAD(2),
	}
	l := bareLibrary()
	fuzz(f, seeds, func(t *testing.T, content file) {
		w, err := readWAD(content)
		if err != nil {
			return
		}
		for name, entry := range w.textures {
			if found, err := l.fromLump(entry, name); err == nil {
				if p, err := found.decode(); err == nil {
					checkPicture(t, p, found.Width, found.Height)
				}
			}
		}
	})
}

func fuzzArchive(f *testing.F, pack func(fixture.Files) string) {
	seeds := []string{pack(fixture.Files{}), pack(fixture.Files{"a/b.txt": strings.Repeat("ab", 40), "C": ""})}
	fuzz(f, seeds, func(t *testing.T, content file) {
		_ = readArchive(content, func(path string, member file) {
			if opened, err := member.open(); err == nil {
				if data, err := member.bytes(); err != nil || int64(len(data)) != opened.Size() {
					t.Errorf("%q has %d bytes, of which %d are read: %v", path, opened.Size(), len(data), err)
				}
			}
		})
	})
}

func FuzzPAK(f *testing.F) { fuzzArchive(f, fixture.Files.PAK) }
func FuzzPK3(f *testing.F) { fuzzArchive(f, fixture.Files.ZIP) }

// fuzzImage reads files as the image of a masked texture with fullbright colours.
func fuzzImage(f *testing.F, extension string, seeds ...string) {
	const quick = 1 << 18 // pixels
	l := bareLibrary()
	name := "{a_fbr" + extension
	fuzz(f, seeds, func(t *testing.T, content file) {
		found, err := l.fromFile(&folder{files: map[string]file{name: content}}, name, "{a")
		if err != nil || found.Width*found.Height > quick {
			return
		}
		if p, err := found.decode(); err == nil {
			checkPicture(t, p, found.Width, found.Height)
		}
		if p, err := decodeFile(content); err == nil && p.Format != "" {
			if _, err := decodeFile(inMemory(p.File)); err != nil {
				t.Errorf("the file that is passed on %v", err)
			}
		}
	})
}

func FuzzTGA(f *testing.F) {
	fuzzImage(f, ".tga", fixture.TGA(10, 24, 0, "", "\x83123"), fixture.TGA(1, 8, 0x30, "123", "\x00\x01\x00\x00"), fixture.TGA(2, 16, 0, "", "12345678"))
}

func FuzzWAL(f *testing.F) { fuzzImage(f, ".wal", fixture.WAL(8, 8, 0, 0, 1, 255)) }

func FuzzPNGAndJPEG(f *testing.F) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		f.Fatal(err)
	}
	fuzzImage(f, ".png", fixture.PNG(2, 2, fixture.Red(1), texture.KeyColours[1]), photo.String())
}

func FuzzPalette(f *testing.F) {
	seeds := []string{fixture.Palette(0), "\x0a" + strings.Repeat("\x00", 128) + "\x0c" + fixture.Palette(0)}
	fuzz(f, seeds, func(t *testing.T, content file) {
		data, _ := content.bytes()
		if p, err := readPalette(content); err == nil && p[255].B != data[len(data)-1] {
			t.Errorf("the last colour is %v", p[255])
		}
	})
}

func checkModel(t *testing.T, result *model.Model) {
	t.Helper()
	for _, pose := range result.Poses {
		for _, triangle := range pose.Triangles {
			sum := pose.EndTime
			for k, corner := range triangle.Vertices {
				sum += corner.Len() + triangle.Normals[k].Len() + triangle.UV[k][0] + triangle.UV[k][1]
			}
			if result.Skins[triangle.Skin].Image.Bounds().Empty() || math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("until %v it has the triangle %v", pose.EndTime, triangle)
			}
		}
	}
}

func FuzzMDL(f *testing.F) {
	f.Add([]byte(fixture.MDL(8, 2, []int{40}, []int{10, 20})), 1, 1)
	palette := texture.ApproximatePalette()
	f.Fuzz(func(t *testing.T, data []byte, skin, frame int) {
		if result, err := readMDL(data, skin, frame, palette); err == nil {
			checkModel(t, result)
		}
	})
}

func FuzzBSP(f *testing.F) {
	f.Add([]byte(fixture.BSP(1)))
	palette := texture.ApproximatePalette()
	f.Fuzz(func(t *testing.T, data []byte) {
		if result, err := readBSP(data, palette); err == nil {
			checkModel(t, result)
		}
	})
}

// FuzzScripts holds that the line ends play no part.
func FuzzScripts(f *testing.F) {
	f.Add("textures/a // b\n{ cull none\nsurfaceparm fog { map a.tga\nalphafunc ge128 } /* } */ { animmap 2 c d } }")
	f.Add("material \"a\" {\ntranslucent diffusemap (b, c)\n{ blend diffusemap map d } }")
	f.Fuzz(func(t *testing.T, text string) {
		plain := parseScripts(text)
		windows := parseScripts(strings.ReplaceAll(text, "\n", "\r\n"))
		for name, script := range plain {
			other, has := windows[name]
			if !has || !slices.Equal(script.images, other.images) || script.Masked != other.Masked {
				t.Errorf("%q is %v, and with CRLF %v", name, script, other)
			}
		}
	})
}
