// Package texture decodes the games' texture formats: WAD2, WAD3, WAL, PNG, JPEG, TGA, BMP and WebP, and their
// palettes. A [vfs.File] goes in and a [Picture] comes out. Package asset decides which file a name stands for.
//
// Reading a header and decoding the pixels are separate steps, so that a texture's size is cheap to learn. Every size
// is checked against the limits before pixels are allocated. An error's text completes a sentence that starts with the
// file's name.
package texture

import (
	"image"
	"image/color"
	"image/draw"
	"path"
	"slices"
	"strings"
)

// Picture is a texture's decoded pixels.
type Picture struct {
	Image image.Image
	// Glow holds the fullbright pixels, and is black elsewhere. It is nil if no pixel is fullbright.
	Glow image.Image
	// Format is [PNG] or [JPEG] if File holds Image encoded in that format. Otherwise it is "".
	Format string
	File   []byte
}

// The formats in which an image file can be exported without encoding it again.
const (
	PNG  = "png"
	JPEG = "jpeg"
)

var black = color.NRGBA{A: 255}

// IsMasked reports whether a texture's name says that one of its colours is transparent.
func IsMasked(name string) bool { return strings.HasPrefix(path.Base(name), "{") }

// IndexRules tells what the last colours of a palette mean in a texture.
type IndexRules struct {
	Masked      bool // the last colour is transparent
	Fullbrights bool // the last 32 colours ignore light
}

// FromIndices makes a picture from rows of palette indices, which it does not copy.
func FromIndices(indices []byte, size image.Point, palette *Palette, rules IndexRules) *Picture {
	indexed := &image.Paletted{Pix: indices, Stride: size.X, Rect: image.Rectangle{Max: size}, Palette: palette.colours()}
	p := &Picture{Image: indexed}
	isFullbright := func(index byte) bool {
		return index >= firstFullbright && (index != transparentIndex || !rules.Masked)
	}
	if rules.Fullbrights && slices.ContainsFunc(indices, isFullbright) {
		glow := *indexed
		glow.Palette = slices.Clone(indexed.Palette)
		for i := range glow.Palette {
			if !isFullbright(byte(i)) {
				glow.Palette[i] = black
			}
		}
		p.Glow = &glow
	}
	if rules.Masked {
		var mean meanColour
		for _, index := range indices {
			if index != transparentIndex {
				mean.add(palette[index])
			}
		}
		indexed.Palette[transparentIndex] = mean.transparent()
	}
	return p
}

// meanColour averages a texture's opaque pixels, to give a colour to the transparent pixels. Filtering blends a
// transparent pixel into its neighbours, where the key colour would show as a fringe.
type meanColour struct{ r, g, b, count int }

func (m *meanColour) add(c color.NRGBA) {
	m.r += int(c.R)
	m.g += int(c.G)
	m.b += int(c.B)
	m.count++
}

// transparent returns the mean colour with an alpha of 0.
func (m *meanColour) transparent() color.NRGBA {
	n := max(m.count, 1)
	return color.NRGBA{uint8(m.r / n), uint8(m.g / n), uint8(m.b / n), 0}
}

// ToNRGBA returns a copy of an image that the caller may change. The image's top left must be at 0, 0.
func ToNRGBA(picture image.Image) *image.NRGBA {
	pixels := image.NewNRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}

// CountTransparent counts the pixels that are wholly transparent, and the pixels that are partly transparent.
func (p *Picture) CountTransparent() (wholly, partly int) {
	if known, ok := p.Image.(interface{ Opaque() bool }); ok && known.Opaque() {
		return 0, 0
	}
	// Dithering and compression leave alpha values that are close to 0 or 255, but not equal.
	const tolerance = 16
	row := image.NewNRGBA(image.Rect(0, 0, p.Image.Bounds().Dx(), 1))
	for y := range p.Image.Bounds().Dy() {
		draw.Draw(row, row.Rect, p.Image, image.Pt(0, y), draw.Src)
		for pixel := range slices.Chunk(row.Pix, 4) {
			if alpha := pixel[3]; alpha < tolerance {
				wholly++
			} else if alpha < 256-tolerance {
				partly++
			}
		}
	}
	return wholly, partly
}

// keyColours mark the transparent pixels in Quake's and Half-Life's masked textures.
var keyColours = []color.NRGBA{{159, 91, 83, 255}, {0, 0, 255, 255}}

// ClearKeyColour makes the pixels that have a key colour transparent, if the image was saved without alpha.
func (p *Picture) ClearKeyColour() {
	if wholly, partly := p.CountTransparent(); wholly+partly > 0 {
		return
	}
	pixels := ToNRGBA(p.Image)
	var mean meanColour
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if c := colourOf(pixel); !slices.Contains(keyColours, c) {
			mean.add(c)
		}
	}
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if slices.Contains(keyColours, colourOf(pixel)) {
			setColour(pixel, mean.transparent())
		}
	}
	*p = Picture{Image: pixels}
}

func colourOf(pixel []byte) color.NRGBA { return color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]} }

func setColour(pixel []byte, c color.NRGBA) {
	pixel[0] = c.R
	pixel[1] = c.G
	pixel[2] = c.B
	pixel[3] = c.A
}

// Fullbrights returns a glow image for a true-colour image, made of the pixels whose nearest palette colour is
// fullbright. It returns nil if there is no such pixel, or if the image has too many colours to come from a palette.
func Fullbrights(picture image.Image, palette *Palette) image.Image {
	const maxColours = 4096
	// Index returns the first of equally near colours. The palette is reversed so that a fullbright colour wins.
	reversed := palette.colours()[:transparentIndex]
	slices.Reverse(reversed)
	glow := ToNRGBA(picture)
	cache := map[color.NRGBA]bool{}
	found := false
	for pixel := range slices.Chunk(glow.Pix, 4) {
		c := colourOf(pixel)
		isFullbright, known := cache[c]
		if !known {
			if len(cache) == maxColours {
				return nil
			}
			isFullbright = c.A == 255 && reversed.Index(c) < transparentIndex-firstFullbright
			cache[c] = isFullbright
		}
		found = found || isFullbright
		if !isFullbright {
			setColour(pixel, black)
		}
	}
	if !found {
		return nil
	}
	return glow
}
