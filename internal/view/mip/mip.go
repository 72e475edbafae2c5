// Package mip builds mipmaps and filters textures.
//
// An image goes in, and out comes its mean colour under a pixel. Images wrap around, and texture coordinates count
// repeats of the image from its top left.
package mip

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// Texel is a colour with premultiplied alpha. Each channel has the low half of 16 bits, so that one multiplication
// scales all four.
type Texel uint64

const channelMask = 0x00ff00ff00ff00ff

// RGBA returns the channels, from 0 to 255.
func (t Texel) RGBA() (r, g, b, a float32) {
	return float32(uint8(t)), float32(uint8(t >> 32)), float32(uint8(t >> 16)), float32(uint8(t >> 48))
}

// PassesAlphaTest reports whether the texel is at least half opaque.
func (t Texel) PassesAlphaTest() bool { return t>>55 != 0 }

func unpack(stored uint32) Texel { return (Texel(stored) | Texel(stored)<<24) & channelMask }

func (t Texel) packed() uint32 { return uint32(t | t>>24) }

// lerp interpolates from a to b by a weight in 256ths.
func lerp(a, b, weight Texel) Texel {
	return (a*(256-weight) + b*weight + 0x0080008000800080) >> 8 & channelMask
}

// Image is a texture with its mip levels. Goroutines can share it once it is set up.
type Image struct {
	levels []level // each is half the size of the level before
	// Pixelated shows each texel as a square when the image is magnified.
	Pixelated bool
}

// level is one mip level.
type level struct {
	texels        []uint32
	width, height int
	size          [2]float64
}

// maxSide limits the width and height of an image, and so its memory. Larger images are halved until they fit.
const maxSide = 1024

// New builds the mip levels of an image.
func New(img image.Image) *Image {
	size := img.Bounds().Size()
	l := newLevel(size.X, size.Y)
	stored := func(c color.RGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24 }
	if indexed, ok := img.(*image.Paletted); ok && indexed.Stride == size.X {
		var palette [256]uint32
		for i, c := range indexed.Palette {
			palette[i] = stored(color.RGBAModel.Convert(c).(color.RGBA))
		}
		for i := range l.texels {
			l.texels[i] = palette[indexed.Pix[i]]
		}
	} else {
		row := image.NewRGBA(image.Rect(0, 0, size.X, 1))
		for y := range size.Y {
			draw.Draw(row, row.Rect, img, img.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
			for x := range size.X {
				l.texels[y*size.X+x] = binary.LittleEndian.Uint32(row.Pix[4*x:])
			}
		}
	}
	m := &Image{}
	for ; ; l = l.halved() {
		if max(l.width, l.height) <= maxSide {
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
		upper := l.texels[2*y*l.width:]
		lower := l.texels[min(2*y+1, l.height-1)*l.width:]
		for x := range half.width {
			left, right := 2*x, min(2*x+1, l.width-1)
			sum := unpack(upper[left]) + unpack(upper[right]) + unpack(lower[left]) + unpack(lower[right])
			half.texels[y*half.width+x] = ((sum + 0x0002000200020002) >> 2 & channelMask).packed()
		}
	}
	return half
}

// Bytes returns the memory that the texels of all mip levels take.
func (m *Image) Bytes() (sum int) {
	for _, l := range m.levels {
		sum += 4 * len(l.texels)
	}
	return sum
}

// DropLargestLevel drops the largest mip level unless it is the only level, and reports whether it did.
func (m *Image) DropLargestLevel() bool {
	if len(m.levels) == 1 {
		return false
	}
	m.levels = slices.Delete(m.levels, 0, 1)
	return true
}

// Pixels returns the largest mip level whose width and height are at most side.
func (m *Image) Pixels(side int) *image.RGBA {
	l := m.levels[slices.IndexFunc(m.levels, func(l level) bool { return max(l.width, l.height) <= side })]
	pixels := image.NewRGBA(image.Rect(0, 0, l.width, l.height))
	for i, texel := range l.texels {
		binary.LittleEndian.PutUint32(pixels.Pix[4*i:], texel)
	}
	return pixels
}

// fixedCoord is the fractional part of a texture coordinate in 32 bits, so that it wraps by overflowing.
type fixedCoord = uint32

// toFixed converts a texture coordinate. If the coordinate is not finite, the result is arbitrary.
func toFixed(coord float64) fixedCoord { return fixedCoord(int64(coord * (1 << 32))) }

// Nearest returns the texel of the largest mip level at u, v, without filtering.
func (m *Image) Nearest(u, v float64) Texel {
	l := &m.levels[0]
	x := uint64(toFixed(u)) * uint64(l.width) >> 32
	y := uint64(toFixed(v)) * uint64(l.height) >> 32
	return unpack(l.texels[y*uint64(l.width)+x])
}
