package render

import (
	"math"

	"mappipe/internal/level"
)

// gammaTable is what each value of each channel becomes on the screen.
type gammaTable [3][256]uint8

func newGammaTable(liquid level.Contents, gamma float64) *gammaTable {
	tint, share := [3]float64{}, 0.0
	switch liquid {
	case level.ContentsWater:
		tint = [3]float64{130, 80, 50}
		share = 128.0 / 256
	case level.ContentsSlime:
		tint = [3]float64{0, 25, 5}
		share = 150.0 / 256
	case level.ContentsLava:
		tint = [3]float64{255, 80, 0}
		share = 150.0 / 256
	}
	var f gammaTable
	for k := range f {
		for i := range f[k] {
			x := float64(i) + (tint[k]-float64(i))*share
			if gamma != 1 {
				x = 255 * math.Pow((x+0.5)/255.5, gamma)
			}
			f[k][i] = uint8(x + 0.5)
		}
	}
	return &f
}

func (f *gammaTable) store(pixel []byte, c colour) {
	*(*[4]byte)(pixel) = [4]byte{f[0][uint8(int32(c.r+0.5))], f[1][uint8(int32(c.g+0.5))], f[2][uint8(int32(c.b+0.5))], 255}
}
