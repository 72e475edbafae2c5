package texture_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"testing"

	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/testutil/fixture"
)

func fileOf(content string) vfs.File { return vfs.MemoryFile([]byte(content)) }

func decodeImage(t *testing.T, content string) *texture.Picture {
	t.Helper()
	header, err := texture.ReadImage(fileOf(content))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := header.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func greyJPEG(t testing.TB) string {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	return photo.String()
}

// Each image has red at its top left, and blue in the rest of its top row.
func TestImageFormats(t *testing.T) {
	const red, blue, black = "\x00\x00\xff", "\xff\x00\x00", "\x00\x00\x00"
	for name, content := range map[string]string{
		"bottom-up.tga":  fixture.TGA(2, 24, 0, "", black+black+red+blue),
		"top-down.tga":   fixture.TGA(2, 24, 0x20, "", red+blue+black+black),
		"from-right.tga": fixture.TGA(2, 24, 0x30, "", blue+red+black+black),
		"alpha.tga":      fixture.TGA(2, 32, 0x28, "", red+"\xff"+blue+"\xff"+black+"\x00"+black+"\x00"),
		"short.tga":      fixture.TGA(2, 16, 0x20, "", "\x00\x7c\x1f\x00\x00\x00\x00\x00"),
		"runs.tga":       fixture.TGA(10, 24, 0x20, "", "\x00"+red+"\x82"+blue),
		"mapped.tga":     fixture.TGA(1, 8, 0, blue+red, "\x00\x09\x01\x00"),
		"plain.png":      fixture.PNG(2, 2, fixture.Red(255), color.NRGBA{B: 255, A: 255}),
	} {
		picture := decodeImage(t, content).Image
		left := fixture.ColourAt(picture, 0, 0)
		right := fixture.ColourAt(picture, 1, 0)
		if left != fixture.Red(255) || right != (color.NRGBA{B: 255, A: 255}) {
			t.Errorf("%s: got %v and %v", name, left, right)
		}
	}
}

func TestFilesAreKeptWithoutTheirMetadata(t *testing.T) {
	if p := decodeImage(t, greyJPEG(t)); p.Format != texture.JPEG || string(p.File) != greyJPEG(t) {
		t.Errorf("the JPEG became %q", p.Format)
	}
	plain := fixture.PNG(4, 4, fixture.Red(1))
	gamma := fixture.PNGChunk("gAMA", "1234")
	p := decodeImage(t, plain[:fixture.PNGHeaderSize]+gamma+plain[fixture.PNGHeaderSize:]+"more")
	if p.Format != texture.PNG || string(p.File) != plain {
		t.Errorf("the PNG became %q", p.File)
	}
}

func TestTheLastColoursOfAPalette(t *testing.T) {
	wad, err := texture.ReadWAD(fileOf(fixture.Files{
		"PALETTE": fixture.Palette(0), "{Vine": fixture.MipTexture(16, 8, 10, 230, 255, 20),
	}.WAD(2)))
	if err != nil {
		t.Fatal(err)
	}
	header, err := wad.Textures["{vine"].ReadHeader()
	if err != nil {
		t.Fatal(err)
	}
	for _, rules := range []texture.IndexRules{{}, {Masked: true}, {Fullbrights: true}} {
		p, err := header.Decode(wad.Palette, rules)
		if err != nil {
			t.Fatal(err)
		}
		checkPicture(t, p, 16, 8)
		if transparent, _ := p.CountTransparent(); transparent > 0 != rules.Masked || p.Glow != nil != rules.Fullbrights {
			t.Errorf("%+v: %d pixels are transparent, and the glow is %T", rules, transparent, p.Glow)
		}
	}
}
