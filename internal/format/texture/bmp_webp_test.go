package texture_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"mappipe/internal/format/texture"
	"mappipe/internal/testutil/fixture"
)

// losslessWebP is 2 x 2: red and blue above a transparent row.
const losslessWebP = "" +
	"\x52\x49\x46\x46\x24\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4c\x17\x00\x00\x00\x2f\x01\x40\x00" +
	"\x10\x17\x10\xf3\x2f\x20\x28\xf2\x7f\xb4\xf9\x0f\xf8\x60\x0c\x22\xfa\x1f\x01\x00"

// lossyWebP is 48 x 2, in three stripes: black, white and the colour 200 40 40.
const lossyWebP = "\x52\x49\x46\x46\x50\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x20\x44\x00\x00\x00\x30\x03\x00\x9d" +
	"\x01\x2a\x30\x00\x02\x00\x3e\x31\x16\x89\x43\x22\x21\x21\x15\x54\x00\x20\x03\x04\xb1\x80\x3b\x00" +
	"\x7e\x00\x01\x3d\x78\x40\x00\xfe\xff\x60\x49\x7f\xfa\xcf\x53\xfc\xc6\x1f\xff\xfe\x60\x95\xf9\x06" +
	"\xed\x43\xff\xff\x38\x8b\xf3\x88\xbf\x38\x8b\xff\x37\x00\x00\x00"

// redBMP returns a file of 2 x 2 with red at its top left.
func redBMP(t testing.TB) string {
	picture := image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{color.Black, fixture.Red(255)})
	picture.Pix[0] = 1
	var file bytes.Buffer
	if err := bmp.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestBMPAndWebPAreNotExportedAsTheyAre(t *testing.T) {
	for content, holes := range map[string]int{redBMP(t): 0, losslessWebP: 2} {
		p := decodeImage(t, content)
		transparent, _ := p.CountTransparent()
		if fixture.ColourAt(p.Image, 0, 0) != fixture.Red(255) || transparent != holes || p.Format != "" || p.File != nil {
			t.Errorf("%.4q gives %+v", content, p)
		}
		if header, _ := texture.ReadImage(fileOf(content)); header.ShowsAlpha != (holes > 0) {
			t.Errorf("%.4q gives %+v", content, header)
		}
	}
}

func TestALossyWebPHasTheFullRangeOfColours(t *testing.T) {
	picture := decodeImage(t, lossyWebP).Image
	isNear := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for x, want := range map[int]color.NRGBA{8: {0, 0, 0, 255}, 24: {255, 255, 255, 255}, 40: {200, 40, 40, 255}} {
		got := fixture.ColourAt(picture, x, 0)
		if !isNear(got.R, want.R) || !isNear(got.G, want.G) || !isNear(got.B, want.B) {
			t.Errorf("at %d: got %v, want %v", x, got, want)
		}
	}
}

func TestBadHeadersOfBMPAndWebP(t *testing.T) {
	patched := func(file string, offset int, text string) string {
		return file[:offset] + text + file[offset+len(text):]
	}
	for content, want := range map[string]string{
		patched(redBMP(t), 18, fixture.Int32s(5000, 5000)): "is 5000 x 5000, beyond the limit",
		patched(redBMP(t), 30, fixture.Int32s(1)):          "is a kind of BMP that is not read",
		patched(lossyWebP, 26, "\xff\x3f\xff\x3f"):         "is 16383 x 16383, beyond the limit",
		"BM":                       "is a broken image",
		"RIFF\x04\x00\x00\x00WAVE": "is a broken image",
	} {
		if _, err := texture.ReadImage(fileOf(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzBMPAndWebP(f *testing.F) { fuzz(f, checkImage, redBMP(f), losslessWebP, lossyWebP) }
