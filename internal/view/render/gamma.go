package render

import (
	"math"

	"mappipe/internal/level"
)

// gammaTable maps each value of each channel to its value on the screen.
type gammaTable [3][256]uint8

// newGammaTable returns the table that applies the tint of the liquid that the eye is in, and then a gamma.
func newGammaTable(liquid level.Contents, gamma float64) *gammaTable {
	var tint [3]float64
	var opacity float64
	switch liquid {
	case level.ContentsWater:
		tint = [3]float64{130, 80, 50}
		opacity = 128.0 / 256
	case level.ContentsSlime:
		tint = [3]float64{0, 25, 5}
		opacity = 150.0 / 256
	case level.ContentsLava:
		tint = [3]float64{255, 80, 0}
		opacity = 150.0 / 256
	}
	var t gammaTable
	for k := range t {
		for i := range t[k] {
			x := float64(i) + (tint[k]-float64(i))*opacity
			if gamma != 1 {
				x = 255 * math.Pow((x+0.5)/255.5, gamma)
			}
			t[k][i] = uint8(x + 0.5)
		}
	}
	return &t
}

// store writes a colour through the table to an opaque RGBA pixel.
func (t *gammaTable) store(pixel []byte, c colour) {
	*(*[4]byte)(pixel) = [4]byte{
		t[0][uint8(int32(c.r+0.5))],
		t[1][uint8(int32(c.g+0.5))],
		t[2][uint8(int32(c.b+0.5))],
		255,
	}
}
