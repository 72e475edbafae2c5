// Package texture holds the pixels and palettes of textures.
package texture

import (
	"image"
	"image/color"
	"image/draw"
	"path"
	"slices"
	"strings"
)

// Picture is a texture's pixels.
type Picture struct {
	Image image.Image
	// Glow is black but for what shines by itself. It is nil if nothing does.
	Glow image.Image
	// File holds Image in a Format, [PNG] or [JPEG], unless Format is "".
	Format string
	File   []byte
}

var black = color.NRGBA{A: 255}

// FromIndices applies the rules for the last colours of a palette.
func FromIndices(indexed *image.Paletted, isMasked, hasFullbrights bool) *Picture {
	p := &Picture{Image: indexed}
	glows := func(index byte) bool { return index >= firstFullbright && (index != clearIndex || !isMasked) }
	if hasFullbrights && slices.ContainsFunc(indexed.Pix, glows) {
		glow := *indexed
		glow.Palette = slices.Clone(indexed.Palette)
		for i := range glow.Palette {
			if !glows(byte(i)) {
				glow.Palette[i] = black
			}
		}
		p.Glow = &glow
	}
	if isMasked {
		var mean meanColour
		for _, index := range indexed.Pix {
			if index != clearIndex {
				mean.add(indexed.Palette[index].(color.NRGBA))
			}
		}
		indexed.Palette[clearIndex] = mean.unseen()
	}
	return p
}

// meanColour is what a see-through pixel gets. Filtering blends it into its
// neighbours, where the key colour would show as a fringe.
type meanColour struct{ r, g, b, count int }

func (m *meanColour) add(c color.NRGBA) {
	m.r = m.r + int(c.R)
	m.g = m.g + int(c.G)
	m.b = m.b + int(c.B)
	m.count = m.count + 1
}

func (m *meanColour) unseen() color.NRGBA {
	n := max(m.count, 1)
	return color.NRGBA{uint8(m.r / n), uint8(m.g / n), uint8(m.b / n), 0}
}

// ToNRGBA returns a copy of an image, whose top left is at 0, 0, that can be changed.
func ToNRGBA(picture image.Image) *image.NRGBA {
	pixels := image.NewNRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}

// CountTransparent tells how many of a picture's pixels are wholly see-through, and how many partly.
func (p *Picture) CountTransparent() (unseen, partly int) {
	if known, ok := p.Image.(interface{ Opaque() bool }); ok && known.Opaque() {
		return 0, 0
	}
	// Dithering and compression leave traces at both ends.
	const trace = 16
	row := image.NewNRGBA(image.Rect(0, 0, p.Image.Bounds().Dx(), 1))
	for y := range p.Image.Bounds().Dy() {
		draw.Draw(row, row.Rect, p.Image, image.Pt(0, y), draw.Src)
		for pixel := range slices.Chunk(row.Pix, 4) {
			if alpha := pixel[3]; alpha < trace {
				unseen++
			} else if alpha < 256-trace {
				partly++
			}
		}
	}
	return unseen, partly
}

// KeyColours are those that Quake's and Half-Life's masked textures have where they are see-through.
var KeyColours = []color.NRGBA{{159, 91, 83, 255}, {0, 0, 255, 255}}

// ClearKeyColour makes those see-through in an image that was saved without alpha.
func (p *Picture) ClearKeyColour() {
	if unseen, partly := p.CountTransparent(); unseen+partly > 0 {
		return
	}
	pixels := ToNRGBA(p.Image)
	var mean meanColour
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if c := colourOf(pixel); !slices.Contains(KeyColours, c) {
			mean.add(c)
		}
	}
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if slices.Contains(KeyColours, colourOf(pixel)) {
			setColour(pixel, mean.unseen())
		}
	}
	*p = Picture{Image: pixels}
}

func colourOf(pixel []byte) color.NRGBA { return color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]} }

func setColour(pixel []byte, c color.NRGBA) {
	pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
}

// Fullbrights returns the pixels of a true-colour image that are nearest to one of
// Quake's fullbright colours, or nil if there are none or it was not painted in a palette.
func Fullbrights(picture image.Image, palette *Palette) image.Image {
	const mostColours = 4096
	// Of equals the first is taken for the nearest, and that must be the fullbright one.
	backward := palette.Colours()[:clearIndex]
	slices.Reverse(backward)
	glow := ToNRGBA(picture)
	glows := map[color.NRGBA]bool{}
	some := false
	for pixel := range slices.Chunk(glow.Pix, 4) {
		c := colourOf(pixel)
		shines, known := glows[c]
		if !known {
			if len(glows) == mostColours {
				return nil
			}
			shines = c.A == 255 && backward.Index(c) < clearIndex-firstFullbright
			glows[c] = shines
		}
		some = some || shines
		if !shines {
			setColour(pixel, black)
		}
	}
	if !some {
		return nil
	}
	return glow
}

// The formats in which a picture can be passed on as it is.
const (
	PNG  = "png"
	JPEG = "jpeg"
)

// IsMasked reports whether a texture's name says that one of its colours is see-through.
func IsMasked(name string) bool { return strings.HasPrefix(path.Base(name), "{") }
