package mip_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"mappipe/internal/view/mip"
)

func TestAPixelGetsTheMeanOfWhatItCovers(t *testing.T) {
	const side, texel = 64, 1.0 / 64
	// The stripes are 8 texels wide, and run along v.
	stripes := image.NewGray(image.Rect(0, 0, side, side))
	for i := range side * side {
		stripes.SetGray(i%side, i/side, color.Gray{Y: uint8(i / 8 % 2 * 200)})
	}
	near := mip.Footprint{Ux: texel / 16, Vy: texel / 16}
	for name, c := range map[string]struct {
		pixel       mip.Footprint
		isPixelated bool
		u, want     float64
	}{
		"in a stripe":           {near, false, 12 * texel, 200},
		"tiles away":            {near, false, 12*texel - 1000, 200},
		"near its edge":         {near, false, 8.25 * texel, 150},
		"there, in squares":     {near, true, 8.25 * texel, 200},
		"at the tile's edge":    {near, false, 0, 100},
		"from afar":             {mip.Footprint{Ux: 1e9, Vy: 1e9}, true, 12 * texel, 100},
		"at a slant along them": {mip.Footprint{Ux: texel, Vy: 16 * texel}, true, 12 * texel, 200},
		"at a slant across":     {mip.Footprint{Ux: 16 * texel, Vy: texel}, true, 12 * texel, 100},
	} {
		var filter mip.Filter
		m := mip.New(stripes)
		m.Pixelated = c.isPixelated
		m.Prepare(&filter, &c.pixel)
		if got, _, _, alpha := filter.Sample(c.u, 0.3).RGBA(); math.Abs(float64(got)-c.want) > 1 || alpha != 255 {
			t.Errorf("%s: got %v with the alpha %v, want %v", name, got, alpha, c.want)
		}
	}
}

func TestOddSizesAndCoordinates(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {3, 1}, {5, 2049}} {
		plain := image.NewNRGBA(image.Rectangle{Max: size})
		for i := range plain.Pix {
			plain.Pix[i] = 255
		}
		m := mip.New(plain)
		for _, x := range []float64{0, -1e-300, 0.999999, 1e300, math.Inf(-1), math.NaN()} {
			var filter mip.Filter
			m.Prepare(&filter, &mip.Footprint{Ux: x, Vy: 0.1})
			if r, _, _, _ := filter.Sample(x, x).RGBA(); r != 255 || !m.Nearest(x, x).PassesAlphaTest() {
				t.Errorf("a white image of %v has %v at %v", size, r, x)
			}
		}
	}
}
