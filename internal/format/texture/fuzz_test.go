package texture_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/testutil/fixture"
)

// fuzz calls check with files that are mutated from the seeds.
func fuzz(f *testing.F, check func(t *testing.T, file vfs.File), seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { check(t, vfs.MemoryFile(data)) })
}

// checkPicture reads every pixel of a picture, and checks that the picture has the size that its header states.
func checkPicture(t *testing.T, p *texture.Picture, width, height int) {
	t.Helper()
	wholly, partly := p.CountTransparent()
	if p.Image.Bounds() != image.Rect(0, 0, width, height) || wholly+partly > width*height {
		t.Errorf("it is %v, and its header says %d x %d", p.Image.Bounds(), width, height)
	}
	if p.Glow != nil && texture.ToNRGBA(p.Glow).Rect != texture.ToNRGBA(p.Image).Rect {
		t.Errorf("it is %v, and its glow %v", p.Image.Bounds(), p.Glow.Bounds())
	}
}

// checkMipTexture decodes a texture as masked and fullbright, with its own palette if that can be read.
func checkMipTexture(t *testing.T, header *texture.MipTexture) {
	t.Helper()
	palette, err := header.ReadPalette()
	if err != nil {
		palette = texture.ApproximatePalette()
	}
	if p, err := header.Decode(palette, texture.IndexRules{Masked: true, Fullbrights: true}); err == nil {
		checkPicture(t, p, header.Width, header.Height)
	}
}

func FuzzWAD(f *testing.F) {
	check := func(t *testing.T, file vfs.File) {
		wad, err := texture.ReadWAD(file)
		if err != nil {
			return
		}
		for _, lump := range wad.Textures {
			if header, err := lump.ReadHeader(); err == nil {
				checkMipTexture(t, header)
			}
		}
	}
	fuzz(f, check,
		fixture.Files{"PALETTE": fixture.Palette(0), "{vine": fixture.MipTexture(8, 8, 230, 255)}.WAD(2),
		fixture.Files{"wall": fixture.MipTextureWAD3(fixture.Palette(0), 8, 8, 1)}.WAD(3),
		fixture.Files{"a": fixture.MipTexture(8, 8, 1), "b": fixture.MipTexture(16, 8, 2)}.WAD(2))
}

func FuzzWAL(f *testing.F) {
	check := func(t *testing.T, file vfs.File) {
		if header, err := texture.ReadWAL(file); err == nil {
			checkMipTexture(t, header)
		}
	}
	fuzz(f, check, fixture.WAL(8, 8, 0, 0, 1, 255))
}

// checkImage decodes a file as the image of a masked texture with fullbright colours.
func checkImage(t *testing.T, file vfs.File) {
	const maxPixels = 1 << 18 // keeps each run quick
	header, err := texture.ReadImage(file)
	if err != nil || header.Width*header.Height > maxPixels {
		return
	}
	p, err := header.Decode()
	if err != nil {
		return
	}
	if p.Format != "" {
		decodeImage(t, string(p.File))
	}
	p.ClearKeyColour()
	p.Glow = texture.Fullbrights(p.Image, texture.ApproximatePalette())
	checkPicture(t, p, header.Width, header.Height)
}

func FuzzTGA(f *testing.F) {
	fuzz(f, checkImage,
		fixture.TGA(10, 24, 0, "", "\x83123"),
		fixture.TGA(1, 8, 0x30, "123", "\x00\x01\x00\x00"),
		fixture.TGA(2, 16, 0, "", "12345678"))
}

func FuzzPNGAndJPEG(f *testing.F) {
	keyColour := color.NRGBA{B: 255, A: 255}
	fuzz(f, checkImage, fixture.PNG(2, 2, fixture.Red(1), keyColour), greyJPEG(f))
}

func FuzzPalette(f *testing.F) {
	check := func(t *testing.T, file vfs.File) {
		data, _ := file.ReadAll()
		if p, err := texture.ReadPalette(file); err == nil && p[255].B != data[len(data)-1] {
			t.Errorf("the last colour is %v", p[255])
		}
	}
	fuzz(f, check, fixture.Palette(0), "\x0a"+strings.Repeat("\x00", 128)+"\x0c"+fixture.Palette(0))
}
