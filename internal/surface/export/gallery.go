package export

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
)

// Gallery holds materials as they are written, with their images encoded. One can serve several scenes.
type Gallery struct {
	warn    func(error)
	encoder png.Encoder

	looks         map[*material.Material]*look
	alike         map[look]*look
	images        map[[sha256.Size]byte]*picture
	lookNames     names
	imageNames    names
	size          int
	hasOverflowed bool
}

// look is a material as it is written.
type look struct {
	name string
	// The glow is nil if nothing shines by itself, and the mask unless OBJ needs one.
	colour, glow, mask *picture
	blend              material.Blend
	opacity            float64

	twoSided, isUnlit, isPixelArt bool
}

// picture is an image file.
type picture struct {
	name, format string
	content      []byte
	isWritten    bool
}

// maxImages is the most bytes that a gallery's images may take.
const maxImages = 512 << 20

// NewGallery returns an empty gallery.
func NewGallery(warn func(error)) *Gallery {
	return &Gallery{
		warn: warn, encoder: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &lastBuffer{}},
		looks: map[*material.Material]*look{}, alike: map[look]*look{}, images: map[[sha256.Size]byte]*picture{},
		lookNames: names{collisionMaterial: 1}, imageNames: names{},
	}
}

// lastBuffer spares each image a compressor of its own.
type lastBuffer struct{ buffer *png.EncoderBuffer }

func (l *lastBuffer) Get() *png.EncoderBuffer       { return l.buffer }
func (l *lastBuffer) Put(buffer *png.EncoderBuffer) { l.buffer = buffer }

// collisionMaterial is the name of the colliders', which is not seen.
const collisionMaterial = "collision"

// need is how much a format takes of a material.
type need uint8

const (
	nameOnly need = iota
	withImages
	withMask
)

func (g *Gallery) lookOf(m *material.Material, needs need) *look {
	if known := g.looks[m]; known != nil {
		return known
	}
	l := look{name: strings.ToLower(m.Name)}
	if needs != nameOnly {
		g.paint(&l, m, needs)
	}
	if g.alike[l] == nil {
		named := l
		named.name = g.lookNames.unique(withoutHint(word(m.Name), "_"))
		g.alike[l] = &named
	}
	g.looks[m] = g.alike[l]
	return g.alike[l]
}

func (g *Gallery) paint(l *look, m *material.Material, needs need) {
	l.blend = m.Blend()
	l.opacity = m.Opacity
	l.twoSided = m.TwoSided
	l.isUnlit = m.Surface == level.Sky
	picture, name := m.Grid, fileName(m.Name)
	if g.size < maxImages {
		picture = m.Picture
	} else if !g.hasOverflowed {
		g.warn(fmt.Errorf("the images have passed the limit of %d MiB, so the rest are drawn as grids", maxImages>>20))
		g.hasOverflowed = true
	}
	p := picture()
	l.colour, l.isPixelArt = g.keep(name, p), m.IsPixelArt(p)
	if p.Glow != nil {
		l.glow = g.keep(name+"_glow", &asset.Picture{Image: p.Glow})
	}
	if needs == withMask && l.blend != material.Opaque {
		if unseen, partly := p.Coverage(); unseen+partly > 0 {
			l.mask = g.keep(name+"_mask", &asset.Picture{Image: maskOf(p.Image)})
		}
	}
}

// maskOf returns an image's alpha in all four channels, as readers of OBJ differ in which they take.
func maskOf(picture image.Image) image.Image {
	mask := asset.Pixels(picture)
	for pixel := range slices.Chunk(mask.Pix, 4) {
		pixel[0], pixel[1], pixel[2] = pixel[3], pixel[3], pixel[3]
	}
	return mask
}

// keep encodes an image, unless it came as a file that will do.
func (g *Gallery) keep(name string, p *asset.Picture) *picture {
	kept := &picture{format: p.Format, content: p.File}
	if p.Format == "" {
		var file bytes.Buffer
		// It fails only for an image with no pixels, which is never read.
		_ = g.encoder.Encode(&file, p.Image)
		kept.format, kept.content = asset.PNG, file.Bytes()
	}
	sum := sha256.Sum256(append([]byte(name), kept.content...))
	if g.images[sum] == nil {
		kept.name = g.imageNames.unique(name) + ".png"
		if kept.format == asset.JPEG {
			kept.name = strings.TrimSuffix(kept.name, "png") + "jpg"
		}
		g.images[sum] = kept
		g.size = g.size + len(kept.content)
	}
	return g.images[sum]
}

// pathOf writes an image beside the main file, unless that has been done, and returns the way to it.
func (b *Beside) pathOf(p *picture) (path string, err error) {
	path = imageFolder(b.Shared) + p.name
	if !p.isWritten {
		p.isWritten, err = true, b.Write(path, p.content)
	}
	return path, err
}
