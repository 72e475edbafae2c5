package scene

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/mip"
)

// Texture is one frame of a skin.
type Texture struct {
	Colour *mip.Image
	// Over is what shines by itself, or the clouds of a sky. It may be nil.
	Over *mip.Image
}

// framesKey is shared by the materials that differ only in how faint they are.
type framesKey struct {
	name     string
	surface  level.Surface
	isOpaque bool
}

// framesOf returns a function that reads a material's images, the first time that it is called.
func (s *Scene) framesOf(m *material.Material, isOpaque bool) func() (usual, alternate []Texture) {
	key := framesKey{strings.ToLower(m.Name), m.Surface, isOpaque}
	if s.frames[key] == nil {
		s.frames[key] = sync.OnceValues(func() (usual, alternate []Texture) {
			m.EachFrame(func(picture *asset.Picture, isAlternate bool) {
				var t Texture
				if m.Surface == level.Sky {
					t = skyOf(picture.Image, m.Name)
				} else {
					t = textureOf(picture, isOpaque, m.IsPixelArt(picture))
				}
				s.keep(t)
				if isAlternate {
					alternate = append(alternate, t)
				} else {
					usual = append(usual, t)
				}
			})
			return usual, alternate
		})
	}
	return s.frames[key]
}

// textureRoom is the most bytes of a scene's images.
const textureRoom = 256 << 20

// keep makes room for a texture. No image may take more than a share of what is left, so there is always some.
func (s *Scene) keep(t Texture) {
	const shares = 16
	for _, layer := range [...]*mip.Image{t.Colour, t.Over} {
		if layer == nil {
			continue
		}
		for layer.Bytes() > (textureRoom-s.textureBytes)/shares && layer.Halve() {
			s.warnOnce("some textures are drawn coarser than they are, to keep within the limit of %d MiB for all", textureRoom>>20)
		}
		s.textureBytes += layer.Bytes()
	}
}

func textureOf(picture *asset.Picture, isOpaque, isBlocky bool) (t Texture) {
	colours := picture.Image
	if known, ok := colours.(interface{ Opaque() bool }); isOpaque && ok && !known.Opaque() {
		// Its alpha is meant for something else.
		pixels := asset.Pixels(colours)
		for pixel := range slices.Chunk(pixels.Pix, 4) {
			pixel[3] = 255
		}
		colours = pixels
	}
	t.Colour = mip.New(colours)
	t.Colour.Blocky = isBlocky
	if picture.Glow != nil {
		t.Over = mip.New(picture.Glow)
		t.Over.Blocky = isBlocky
	}
	return t
}

// skyOf parts the two layers of a Quake sky. The skies of other games are boxes, and get the stand-in.
func skyOf(picture image.Image, name string) Texture {
	size := picture.Bounds().Size()
	if size.X != 2*size.Y {
		return skyOf(material.Placeholder(name, level.Sky, false).Image, name)
	}
	pixels := asset.Pixels(picture)
	clouds := pixels.SubImage(image.Rect(0, 0, size.Y, size.Y)).(*image.NRGBA)
	for i := range size.Y * size.Y {
		x, y := i%size.Y, i/size.Y
		if clouds.NRGBAAt(x, y) == (color.NRGBA{A: 255}) {
			clouds.SetNRGBA(x, y, color.NRGBA{})
		}
	}
	return Texture{mip.New(pixels.SubImage(image.Rect(size.Y, 0, size.X, size.Y))), mip.New(clouds)}
}
