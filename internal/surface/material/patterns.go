package material

import (
	"image"
	"image/color"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
)

// This file paints the placeholders for missing textures.

// pattern returns the brightness of a placeholder at a texel. A pattern repeats after [tileSize] texels.
type pattern func(t texel) float64

const tileSize = level.GuessedImageSize

type texel struct {
	x, y int
	seed uint32
}

// Placeholder paints a picture for a texture whose image is missing, as the texture's name suggests. A masked
// picture has holes.
func Placeholder(name string, surface level.Surface, isMasked bool) *texture.Picture {
	style := placeholderFor(name)
	if surface == level.Sky {
		return &texture.Picture{Image: paintSky(style.seed)}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, tileSize, tileSize))
	for i := range tileSize * tileSize {
		const bars, barWidth = 16, 3
		t := texel{i % tileSize, i / tileSize, style.seed}
		c := toColour(style.colour.Mul(style.pattern(t)))
		if isMasked && t.x%bars >= barWidth && t.y%bars >= barWidth {
			c.A = 0
		}
		picture.SetNRGBA(t.x, t.y, c)
	}
	if style.glows && surface == level.Opaque && !isMasked {
		return &texture.Picture{Image: picture, Glow: picture}
	}
	return &texture.Picture{Image: picture}
}

func toColour(c geom.Vec) color.NRGBA {
	channel := func(k int) uint8 { return uint8(255*min(max(c[k], 0), 1) + 0.5) }
	return color.NRGBA{channel(0), channel(1), channel(2), 255}
}

// cellNoise returns a number from -1 to 1 for a cell.
func (t texel) cellNoise(column, row int) float64 {
	return noise(t.seed + uint32(column)*7919 + uint32(row)*104729)
}

// valueNoise returns smooth noise with cells of width by height texels, which repeats after period texels.
func (t texel) valueNoise(width, height, period int) float64 {
	ease := func(at, size int) float64 {
		x := (float64(at%size) + 0.5) / float64(size)
		return x * x * (3 - 2*x)
	}
	t.seed += uint32(width)
	along := func(row int) float64 {
		row %= period / height
		left := t.cellNoise(t.x/width%(period/width), row)
		right := t.cellNoise((t.x/width+1)%(period/width), row)
		return left + (right-left)*ease(t.x, width)
	}
	upper := along(t.y / height)
	return upper + (along(t.y/height+1)-upper)*ease(t.y, height)
}

// fractalNoise sums octaves of value noise, each with smaller cells and a smaller amplitude than the last.
func (t texel) fractalNoise(largest, period int) (sum float64) {
	amplitude := 0.5
	for size := largest; size > 0; size /= 2 {
		sum += amplitude * t.valueNoise(size, size, period)
		amplitude *= 0.62
	}
	return sum
}

func rough(t texel) float64 {
	return 1 + 0.28*t.fractalNoise(16, tileSize) + 0.04*t.cellNoise(t.x, t.y)
}

// masonry is a pattern of rectangles with dark joints and bevelled edges. Each row is shifted from the previous
// row.
func (t texel) masonry(width, height, shift int) float64 {
	row := t.y / height
	x, y := (t.x+row*shift)%width, t.y%height
	shade := 1 + 0.09*t.cellNoise((t.x+row*shift)%tileSize/width, row)
	switch {
	case x == 0, y == 0:
		return 0.52
	case x == 1, y == 1:
		return 1.14 * shade
	case x == width-1, y == height-1:
		return 0.8 * shade
	}
	return shade
}

func (t texel) wear() float64 {
	return 1 + 0.17*t.fractalNoise(16, tileSize) + 0.03*t.cellNoise(t.x, t.y)
}

func bricks(t texel) float64 { return t.masonry(32, 16, 16) * t.wear() }
func blocks(t texel) float64 { return t.masonry(64, 32, 32) * t.wear() }
func slabs(t texel) float64  { return t.masonry(32, 32, 0) * t.wear() }
func panes(t texel) float64  { return 0.45 + 0.5*t.masonry(8, 8, 0) }

func planks(t texel) float64 {
	const width = 16
	grain := t
	grain.y += t.x / width * 23
	shade := 1 + 0.13*grain.valueNoise(1, 16, tileSize) + 0.1*grain.valueNoise(4, 32, tileSize)
	return texel{t.x, 2, t.seed}.masonry(width, tileSize, 0) * shade
}

func plates(t texel) float64 {
	const size, inset = 32, 4
	shade := t.masonry(size, size, 0) * (1 + 0.1*t.fractalNoise(32, tileSize) + 0.03*t.valueNoise(16, 1, tileSize))
	// A rivet is two texels wide, lit from the top left.
	x := (t.x%size - inset + size - 2*inset) % (size - 2*inset)
	y := (t.y%size - inset + size - 2*inset) % (size - 2*inset)
	switch {
	case x+y == 0:
		return 1.45 * shade
	case x < 2 && y < 2:
		return shade * (1.6 - 0.5*float64(x+y))
	}
	return shade
}

func ripples(t texel) float64 {
	crest := 1 - math.Abs(t.valueNoise(16, 16, tileSize)+0.4*t.valueNoise(8, 8, tileSize))
	return 0.8 + 0.42*crest*crest*crest + 0.08*t.valueNoise(4, 4, tileSize)
}

// paintSky returns the two layers of a Quake sky: clouds with gaps on the left, and the background on the right.
func paintSky(seed uint32) image.Image {
	const size = 128
	deep := geom.Vec{0.25, 0.33, 0.55}
	pale := geom.Vec{0.47, 0.52, 0.7}
	cloud := geom.Vec{0.86, 0.78, 0.76}
	sky := image.NewNRGBA(image.Rect(0, 0, 2*size, size))
	for i := range size * size {
		x, y := i%size, i/size
		sky.SetNRGBA(size+x, y, toColour(deep.Add(pale.Sub(deep).Mul(0.5+0.8*texel{x, y, seed}.fractalNoise(32, size)))))
		if thickness := 2.2 * (texel{x, y, seed + 1}.fractalNoise(32, size) - 0.05); thickness > 0 {
			c := toColour(cloud)
			c.A = uint8(255 * min(thickness, 0.9))
			sky.SetNRGBA(x, y, c)
		}
	}
	return sky
}
