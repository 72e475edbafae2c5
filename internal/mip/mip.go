// Package mip holds an image in ever smaller sizes, and tells its mean colour under a pixel.
// Images repeat, and places on them are in tiles from the top left.
package mip

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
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

// New prepares a picture.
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
			l.texels[i] = binary.LittleEndian.Uint32(pixels.Pix[4*i:])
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

// Pixels returns the largest size of the image that has at most so many pixels a side.
func (m *Image) Pixels(side int) *image.RGBA {
	l := m.levels[slices.IndexFunc(m.levels, func(l level) bool { return max(l.width, l.height) <= side })]
	pixels := image.NewRGBA(image.Rect(0, 0, l.width, l.height))
	for i, texel := range l.texels {
		binary.LittleEndian.PutUint32(pixels.Pix[4*i:], texel)
	}
	return pixels
}

// place is the fraction of a coordinate, in 32 bits, so that it wraps by itself.
type place = uint32

// placeOf gives some place for a coordinate that is not finite.
func placeOf(tiles float64) place { return place(int64(tiles * (1 << 32))) }

// Nearest returns the texel at a place.
func (m *Image) Nearest(u, v float64) Texel {
	l := &m.levels[0]
	return unpack(l.texels[(uint64(placeOf(v))*uint64(l.height)>>32)*uint64(l.width)+uint64(placeOf(u))*uint64(l.width)>>32])
}

// Footprint is the steps on an image from a pixel to its neighbours.
type Footprint struct{ Ux, Vx, Uy, Vy float64 }

// Filter samples an image for pixels that have one footprint.
type Filter struct {
	level *level
	// sharpU and sharpV, in 256ths, narrow the blend between two texels.
	sharpU, sharpV int64
	// There are 1 << tapShift samples, a step apart, along a pixel that is seen at a slant.
	tapShift     uint8
	stepU, stepV place
}

// Prepare sets a filter for a footprint.
func (m *Image) Prepare(filter *Filter, f *Footprint) {
	const mostTaps = 4
	l := &m.levels[0]
	ux, vx, uy, vy := f.Ux*l.size[0], f.Vx*l.size[1], f.Uy*l.size[0], f.Vy*l.size[1]
	// These are squares of lengths in texels.
	long, short, du, dv := ux*ux+vx*vx, uy*uy+vy*vy, f.Ux, f.Vx
	if short > long {
		long, short, du, dv = short, long, f.Uy, f.Vy
	}
	if *filter = (Filter{level: l, sharpU: 256, sharpV: 256}); long < 1.5 {
		if m.Blocky {
			filter.sharpU, filter.sharpV = sharpness(ux*ux+uy*uy), sharpness(vx*vx+vy*vy)
		}
		return
	}
	if least := long / (mostTaps * mostTaps); short < least {
		short = least
	}
	// A level serves from 0.7 to 1.4 texels to a pixel.
	exponent := int(math.Float64bits(short)>>52&0x7ff) - 1023
	depth := min(max((exponent+1)>>1, 0), len(m.levels)-1)
	filter.level = &m.levels[depth]
	if texel := float64(int(1) << (2 * depth)); long > 12*texel {
		filter.tapShift, filter.stepU, filter.stepV = 2, placeOf(du/4), placeOf(dv/4)
	} else if long > 2.5*texel {
		filter.tapShift, filter.stepU, filter.stepV = 1, placeOf(du/2), placeOf(dv/2)
	}
}

// sharpness narrows a blend to one pixel, given the square of how much of a texel that is.
func sharpness(square float64) int64 {
	if square < 1 {
		return int64(256 / float32(math.Sqrt(float64(float32(square)+1e-6))))
	}
	return 256
}

// At returns the mean colour under the pixel whose middle is at a place.
func (f *Filter) At(u, v float64) Texel {
	x, y := placeOf(u), placeOf(v)
	if f.tapShift == 0 {
		return f.blend(x, y)
	}
	taps := int32(1) << f.tapShift
	x, y = x-place(int32(f.stepU)/2*(taps-1)), y-place(int32(f.stepV)/2*(taps-1))
	sum := Texel(taps/2) * 0x0001000100010001
	for range taps {
		sum += f.blend(x, y)
		x, y = x+f.stepU, y+f.stepV
	}
	return sum >> f.tapShift & channels
}

// Steady returns how many more steps along v alone give the same colour as a place, because they stay on one texel.
func (f *Filter) Steady(v, step float64) int {
	within, edge := float64(placeOf(v)*uint32(f.level.height))/(1<<32), 128/float64(f.sharpV)
	if step < 0 {
		within = 1 - within
	}
	if steps := (1 - edge - within) / math.Abs(step*f.level.size[1]); f.tapShift == 0 && within > edge && steps >= 1 && steps < math.MaxInt32 {
		return int(steps)
	}
	return 0
}

// blend mixes the four texels around a place.
func (f *Filter) blend(x, y place) Texel {
	l := f.level
	x0, x1, across := between(x, l.width, f.sharpU)
	y0, y1, down := between(y, l.height, f.sharpV)
	y0, y1 = y0*l.width, y1*l.width
	return mix(mix(unpack(l.texels[y0+x0]), unpack(l.texels[y0+x1]), across), mix(unpack(l.texels[y1+x0]), unpack(l.texels[y1+x1]), across), down)
}

// between returns the texels on both sides of a place, and the second one's share in 256ths.
func between(at place, count int, sharp int64) (first, second int, share Texel) {
	texels := uint64(at)*uint64(count) + 1<<31
	second, share = int(texels>>32), Texel(min(max(int64(int32(uint32(texels)-1<<31))*sharp>>32+128, 0), 256))
	if first = second - 1; uint(first) >= uint(count-1) {
		return count - 1, 0, share
	}
	return first, second, share
}

// Smooth returns the colour at a place from close by, with no squares.
func (m *Image) Smooth(u, v float64) Texel {
	return (&Filter{level: &m.levels[0], sharpU: 256, sharpV: 256}).blend(placeOf(u), placeOf(v))
}
