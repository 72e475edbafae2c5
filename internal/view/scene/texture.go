package scene

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/mip"
)

// Texture is one frame of a skin.
type Texture struct {
	Colour *mip.Image
	// TopLayer holds the fullbright texels, or the clouds of a sky. It may be nil.
	TopLayer *mip.Image
}

// framesKey identifies a material's images. Materials that differ only in their degree of translucency share a key.
type framesKey struct {
	name     string
	surface  level.Surface
	isOpaque bool
}

// framesOf returns a function that loads a material's images the first time that it is called.
func (s *Scene) framesOf(m *material.Material, isOpaque bool) func() (usual, alternate []Texture) {
	key := framesKey{strings.ToLower(m.Name), m.Surface, isOpaque}
	if s.frames[key] == nil {
		s.frames[key] = sync.OnceValues(func() (usual, alternate []Texture) {
			m.EachFrame(func(img *texture.Picture, isAlternate bool) {
				var t Texture
				if m.Surface == level.Sky {
					t = newSkyTexture(img.Image, m.Name)
				} else {
					t = newTexture(img, isOpaque, m.IsPixelArt(img))
				}
				s.fitToBudget(t)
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

// maxTextureBytes limits the memory of a scene's images.
const maxTextureBytes = 256 << 20

// fitToBudget counts a texture against maxTextureBytes, and drops its largest mip levels if need be. No image may
// take more than a fixed share of what is left, so there is always room for another.
func (s *Scene) fitToBudget(t Texture) {
	const maxShareDivisor = 16
	for _, layer := range [...]*mip.Image{t.Colour, t.TopLayer} {
		if layer == nil {
			continue
		}
		for layer.Bytes() > (maxTextureBytes-s.textureBytes)/maxShareDivisor && layer.DropLargestLevel() {
			s.warnOnce("some textures are drawn coarser than they are, to keep within the limit of %d MiB for all",
				maxTextureBytes>>20)
		}
		s.textureBytes += layer.Bytes()
	}
}

func newTexture(img *texture.Picture, isOpaque, isPixelated bool) (t Texture) {
	colours := img.Image
	if known, ok := colours.(interface{ Opaque() bool }); isOpaque && ok && !known.Opaque() {
		// The alpha channel of an opaque material's image means something other than opacity.
		pixels := texture.ToNRGBA(colours)
		for pixel := range slices.Chunk(pixels.Pix, 4) {
			pixel[3] = 255
		}
		colours = pixels
	}
	t.Colour = mip.New(colours)
	t.Colour.Pixelated = isPixelated
	if img.Glow != nil {
		t.TopLayer = mip.New(img.Glow)
		t.TopLayer.Pixelated = isPixelated
	}
	return t
}

// newSkyTexture splits a Quake sky into its two layers. The skies of other games are boxes, and get the placeholder.
func newSkyTexture(img image.Image, name string) Texture {
	size := img.Bounds().Size()
	if size.X != 2*size.Y {
		return newSkyTexture(material.Placeholder(name, level.Sky, false).Image, name)
	}
	pixels := texture.ToNRGBA(img)
	clouds := pixels.SubImage(image.Rect(0, 0, size.Y, size.Y)).(*image.NRGBA)
	for i := range size.Y * size.Y {
		x, y := i%size.Y, i/size.Y
		if clouds.NRGBAAt(x, y) == (color.NRGBA{A: 255}) {
			clouds.SetNRGBA(x, y, color.NRGBA{})
		}
	}
	return Texture{mip.New(pixels.SubImage(image.Rect(size.Y, 0, size.X, size.Y))), mip.New(clouds)}
}
