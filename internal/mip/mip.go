// Package mip holds an image in ever smaller sizes, and tells its mean colour under a pixel.
// Images repeat, and places on them are in tiles from the top left.
package mip

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// Texel is a colour with its alpha multiplied in. Each channel has the low half
// of 16 bits, so that one multiplication scales all four.
type Texel uint64

const channels = 0x00ff00ff00ff00ff

// RGBA returns the channels, from 0 to 255.
func (t Texel) RGBA() (r, g, b, a float32) {
	return float32(uint8(t)), float32(uint8(t >> 32)), float32(uint8(t >> 16)), float32(uint8(t >> 48))
}

// IsSeen reports whether the texel is at least half opaque.
func (t Texel) IsSeen() bool { return t>>55 != 0 }

func unpack(stored uint32) Texel { return (Texel(stored) | Texel(stored)<<24) & channels }

func (t Texel) packed() uint32 { return uint32(t | t>>24) }

// mix goes some 256ths of the way from a to b.
func mix(a, b, share Texel) Texel {
	return (a*(256-share) + b*share + 0x0080008000800080) >> 8 & channels
}

// Image does not change once made.
type Image struct {
	levels []level // each half the size of the last
	// Blocky shows each texel as a square from close by.
	Blocky bool
}

type level struct {
	texels        []uint32
	width, height int
	size          [2]float64
}

// longestSide bounds the memory of an image. Larger ones are halved.
const longestSide = 1024

// New prepares a picture whose top left is at 0, 0.
func New(picture image.Image) *Image {
	size := picture.Bounds().Size()
	l := newLevel(size.X, size.Y)
	stored := func(c color.RGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24 }
	if indexed, ok := picture.(*image.Paletted); ok && indexed.Stride == size.X {
		var palette [256]uint32
		for i, c := range indexed.Palette {
			palette[i] = stored(color.RGBAModel.Convert(c).(color.RGBA))
		}
		for i := range l.texels {
			l.texels[i] = palette[indexed.Pix[i]]
		}
	} else {
		pixels := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(pixels, pixels.Rect, picture, picture.Bounds().Min, draw.Src)
		for i := range l.texels {
			l.texels[i] = stored(pixels.RGBAAt(i%size.X, i/size.X))
		}
	}
	m := &Image{}
	for ; ; l = l.halved() {
		if max(l.width, l.height) <= longestSide {
			m.levels = append(m.levels, l)
		}
		if len(l.texels) == 1 {
			return m
		}
	}
}

func newLevel(width, height int) level {
	return level{make([]uint32, width*height), width, height, [2]float64{float64(width), float64(height)}}
}

func (l *level) halved() level {
	half := newLevel((l.width+1)/2, (l.height+1)/2)
	for y := range half.height {
		upper, lower := l.texels[2*y*l.width:], l.texels[min(2*y+1, l.height-1)*l.width:]
		for x := range half.width {
			left, right := 2*x, min(2*x+1, l.width-1)
			sum := unpack(upper[left]) + unpack(upper[right]) + unpack(lower[left]) + unpack(lower[right])
			half.texels[y*half.width+x] = ((sum + 0x0002000200020002) >> 2 & channels).packed()
		}
	}
	return half
}

// Mean returns the colour of the whole image from afar.
func (m *Image) Mean() Texel { return unpack(m.levels[len(m.levels)-1].texels[0]) }

// wrap returns the fraction of a coordinate, which is 0 for one that is not finite.
func wrap(x float64) float64 {
	if x -= math.Floor(x); x < 1 {
		return x
	}
	return 0
}

// Nearest returns the texel at a place.
func (m *Image) Nearest(u, v float64) Texel {
	l := &m.levels[0]
	return unpack(l.texels[min(int(wrap(v)*l.size[1]), l.height-1)*l.width+min(int(wrap(u)*l.size[0]), l.width-1)])
}

// Footprint is a pixel on an image: its middle, and the steps to its neighbours.
type Footprint struct{ U, V, Ux, Vx, Uy, Vy float64 }

// mostTaps is how many samples may be spread along a pixel that is seen at a slant.
const mostTaps = 4

// Sample returns the mean colour under a pixel.
func (m *Image) Sample(f *Footprint) Texel {
	l := &m.levels[0]
	ux, vx, uy, vy := f.Ux*l.size[0], f.Vx*l.size[1], f.Uy*l.size[0], f.Vy*l.size[1]
	// These are squares of lengths in texels.
	long, short, du, dv := ux*ux+vx*vx, uy*uy+vy*vy, f.Ux, f.Vx
	if short > long {
		long, short, du, dv = short, long, f.Uy, f.Vy
	}
	if long < 1.5 {
		if !m.Blocky {
			return l.blend(f.U, f.V, 1, 1)
		}
		return l.blend(f.U, f.V, sharpness(math.Abs(ux)+math.Abs(uy)), sharpness(math.Abs(vx)+math.Abs(vy)))
	}
	if least := long / (mostTaps * mostTaps); short < least {
		short = least
	}
	// A level serves from 0.7 to 1.4 texels to a pixel.
	exponent := int(math.Float64bits(short)>>52&0x7ff) - 1023
	depth := min(max((exponent+1)>>1, 0), len(m.levels)-1)
	l = &m.levels[depth]
	switch texel := float64(int(1) << (2 * depth)); {
	case long < 2.5*texel:
		return l.blend(f.U, f.V, 1, 1)
	case long < 12*texel:
		return (l.blend(f.U-du/4, f.V-dv/4, 1, 1) + l.blend(f.U+du/4, f.V+dv/4, 1, 1) + 0x0001000100010001) >> 1 & channels
	}
	sum := Texel(0x0002000200020002)
	for along := -0.375; along < 0.5; along += 0.25 {
		sum += l.blend(f.U+along*du, f.V+along*dv, 1, 1)
	}
	return sum >> 2 & channels
}

// sharpness narrows the blend between two texels to one pixel, given how much of a texel that is.
func sharpness(width float64) float64 {
	if width < 1 {
		return 1 / (width + 1e-6)
	}
	return 1
}

// blend mixes the four texels around a place.
func (l *level) blend(u, v, sharpU, sharpV float64) Texel {
	x0, x1, across := between(u, l.size[0], l.width, sharpU)
	y0, y1, down := between(v, l.size[1], l.height, sharpV)
	upper, lower := l.texels[y0*l.width:], l.texels[y1*l.width:]
	return mix(mix(unpack(upper[x0]), unpack(upper[x1]), across), mix(unpack(lower[x0]), unpack(lower[x1]), across), down)
}

// between returns the texels on both sides of a coordinate, and the second one's share in 256ths.
func between(at, size float64, count int, sharp float64) (first, second int, share Texel) {
	at = wrap(at)*size + 0.5
	second = int(at)
	share = Texel(min(max(int((at-float64(second)-0.5)*sharp*256)+128, 0), 256))
	if first = second - 1; uint(first) >= uint(count-1) {
		return count - 1, 0, share
	}
	return first, second, share
}
