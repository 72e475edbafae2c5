package export

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
)

// MaterialCache holds materials as they are written, with their images encoded. One can serve several scenes.
type MaterialCache struct {
	warn    func(error)
	encoder png.Encoder

	bySource      map[*material.Material]*exportedMaterial
	byValue       map[exportedMaterial]*exportedMaterial
	images        map[[sha256.Size]byte]*imageFile
	materialNames nameSet
	imageNames    nameSet
	size          int
	hasOverflowed bool
}

// exportedMaterial is a material as it is written.
type exportedMaterial struct {
	name string
	// The glow is nil if nothing shines by itself, and the mask unless OBJ needs one.
	colour, glow, mask *imageFile
	blend              material.Blend
	opacity            float64

	twoSided, isUnlit, isPixelArt bool
}

// imageFile is an image file.
type imageFile struct {
	name, format string
	content      []byte
	isWritten    bool
}

// maxImageBytes is the most bytes that a gallery's images may take.
const maxImageBytes = 512 << 20

// NewMaterialCache returns an empty gallery.
func NewMaterialCache(warn func(error)) *MaterialCache {
	return &MaterialCache{
		warn: warn, encoder: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoderPool{}},
		bySource: map[*material.Material]*exportedMaterial{}, byValue: map[exportedMaterial]*exportedMaterial{}, images: map[[sha256.Size]byte]*imageFile{},
		materialNames: nameSet{collisionMaterial: 1}, imageNames: nameSet{},
	}
}

// encoderPool spares each image a compressor of its own.
type encoderPool struct{ buffer *png.EncoderBuffer }

func (l *encoderPool) Get() *png.EncoderBuffer       { return l.buffer }
func (l *encoderPool) Put(buffer *png.EncoderBuffer) { l.buffer = buffer }

// collisionMaterial is the name of the colliders', which is not seen.
const collisionMaterial = "collision"

// materialDetail is how much a format takes of a material.
type materialDetail uint8

const (
	nameOnly materialDetail = iota
	withImages
	withMask
)

func (g *MaterialCache) materialOf(m *material.Material, detail materialDetail) *exportedMaterial {
	if known := g.bySource[m]; known != nil {
		return known
	}
	l := exportedMaterial{name: strings.ToLower(m.Name)}
	if detail != nameOnly {
		g.addImages(&l, m, detail)
	}
	if g.byValue[l] == nil {
		named := l
		named.name = g.materialNames.unique(avoidGodotHint(objWord(m.Name), "_"))
		g.byValue[l] = &named
	}
	g.bySource[m] = g.byValue[l]
	return g.byValue[l]
}

func (g *MaterialCache) addImages(l *exportedMaterial, m *material.Material, detail materialDetail) {
	l.blend = m.Blend()
	l.opacity = m.Opacity
	l.twoSided = m.TwoSided
	l.isUnlit = m.Surface == level.Sky
	picture, name := m.GridPicture, imageName(m.Name)
	if g.size < maxImageBytes {
		picture = m.Picture
	} else if !g.hasOverflowed {
		g.warn(fmt.Errorf("the images have passed the limit of %d MiB, so the rest are drawn as grids", maxImageBytes>>20))
		g.hasOverflowed = true
	}
	p := picture()
	l.colour, l.isPixelArt = g.encodeImage(name, p), m.IsPixelArt(p)
	if p.Glow != nil {
		l.glow = g.encodeImage(name+"_glow", &texture.Picture{Image: p.Glow})
	}
	if detail == withMask && l.blend != material.Opaque {
		if unseen, partly := p.CountTransparent(); unseen+partly > 0 {
			l.mask = g.encodeImage(name+"_mask", &texture.Picture{Image: maskOf(p.Image)})
		}
	}
}

// maskOf returns an image's alpha in all four channels, as readers of OBJ differ in which they take.
func maskOf(picture image.Image) image.Image {
	mask := texture.ToNRGBA(picture)
	for pixel := range slices.Chunk(mask.Pix, 4) {
		pixel[0], pixel[1], pixel[2] = pixel[3], pixel[3], pixel[3]
	}
	return mask
}

// encodeImage encodes an image, unless it came as a file that will do.
func (g *MaterialCache) encodeImage(name string, p *texture.Picture) *imageFile {
	kept := &imageFile{format: p.Format, content: p.File}
	if p.Format == "" {
		var file bytes.Buffer
		// It fails only for an image with no pixels, which is never read.
		_ = g.encoder.Encode(&file, p.Image)
		kept.format, kept.content = texture.PNG, file.Bytes()
	}
	sum := sha256.Sum256(append([]byte(name), kept.content...))
	if g.images[sum] == nil {
		kept.name = g.imageNames.unique(name) + ".png"
		if kept.format == texture.JPEG {
			kept.name = strings.TrimSuffix(kept.name, "png") + "jpg"
		}
		g.images[sum] = kept
		g.size = g.size + len(kept.content)
	}
	return g.images[sum]
}

// pathOf writes an image beside the main file, unless that has been done, and returns the way to it.
func (b *Sidecars) pathOf(p *imageFile) (path string, err error) {
	path = imageFolder(b.Shared) + p.name
	if !p.isWritten {
		p.isWritten, err = true, b.Write(path, p.content)
	}
	return path, err
}
