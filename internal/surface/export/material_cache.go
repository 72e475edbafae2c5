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

// MaterialCache holds materials as they are written, with their images encoded. One cache can serve several scenes.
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
	// glow is nil if the material emits no light, and mask is nil unless OBJ needs a mask.
	colour, glow, mask *imageFile
	blend              material.Blend
	opacity            float64

	twoSided, isUnlit, isPixelArt bool
}

// imageFile is an encoded image, with its file name.
type imageFile struct {
	name, format string
	content      []byte
	isWritten    bool
}

// maxImageBytes is the maximum total size of the images in a cache.
const maxImageBytes = 512 << 20

// NewMaterialCache returns an empty cache.
func NewMaterialCache(warn func(error)) *MaterialCache {
	return &MaterialCache{
		warn:          warn,
		encoder:       png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoderPool{}},
		bySource:      map[*material.Material]*exportedMaterial{},
		byValue:       map[exportedMaterial]*exportedMaterial{},
		images:        map[[sha256.Size]byte]*imageFile{},
		materialNames: nameSet{collisionMaterial: 1},
		imageNames:    nameSet{},
	}
}

// encoderPool lets all the images reuse a single PNG compressor.
type encoderPool struct{ buffer *png.EncoderBuffer }

func (p *encoderPool) Get() *png.EncoderBuffer       { return p.buffer }
func (p *encoderPool) Put(buffer *png.EncoderBuffer) { p.buffer = buffer }

// collisionMaterial is the name of the invisible material that colliders have.
const collisionMaterial = "collision"

// materialDetail is how much of a material a format needs.
type materialDetail uint8

const (
	nameOnly materialDetail = iota
	withImages
	withMask
)

func (c *MaterialCache) materialOf(m *material.Material, detail materialDetail) *exportedMaterial {
	if known := c.bySource[m]; known != nil {
		return known
	}
	mat := exportedMaterial{name: strings.ToLower(m.Name)}
	if detail != nameOnly {
		c.addImages(&mat, m, detail)
	}
	if c.byValue[mat] == nil {
		named := mat
		named.name = c.materialNames.unique(avoidGodotHint(objWord(m.Name), "_"))
		c.byValue[mat] = &named
	}
	c.bySource[m] = c.byValue[mat]
	return c.byValue[mat]
}

func (c *MaterialCache) addImages(mat *exportedMaterial, m *material.Material, detail materialDetail) {
	mat.blend = m.Blend()
	mat.opacity = m.Opacity
	mat.twoSided = m.TwoSided
	mat.isUnlit = m.Surface == level.Sky
	picture, name := m.GridPicture, imageName(m.Name)
	if c.size < maxImageBytes {
		picture = m.Picture
	} else if !c.hasOverflowed {
		c.warn(fmt.Errorf("the images have passed the limit of %d MiB, so the rest are drawn as grids", maxImageBytes>>20))
		c.hasOverflowed = true
	}
	p := picture()
	mat.colour = c.encodeImage(name, p)
	mat.isPixelArt = m.IsPixelArt(p)
	if p.Glow != nil {
		mat.glow = c.encodeImage(name+"_glow", &texture.Picture{Image: p.Glow})
	}
	if detail == withMask && mat.blend != material.Opaque {
		if unseen, partly := p.CountTransparent(); unseen+partly > 0 {
			mat.mask = c.encodeImage(name+"_mask", &texture.Picture{Image: maskOf(p.Image)})
		}
	}
}

// maskOf returns an image's alpha in all four channels, since readers of OBJ differ in which channel they use.
func maskOf(picture image.Image) image.Image {
	mask := texture.ToNRGBA(picture)
	for pixel := range slices.Chunk(mask.Pix, 4) {
		pixel[0] = pixel[3]
		pixel[1] = pixel[3]
		pixel[2] = pixel[3]
	}
	return mask
}

// encodeImage returns the cached file for an image. It encodes the image as PNG, unless the image came from a
// file that can be used unchanged.
func (c *MaterialCache) encodeImage(name string, p *texture.Picture) *imageFile {
	kept := &imageFile{format: p.Format, content: p.File}
	if p.Format == "" {
		var file bytes.Buffer
		// Encode fails only for an image with no pixels, and no decoder returns such an image.
		_ = c.encoder.Encode(&file, p.Image)
		kept.format = texture.PNG
		kept.content = file.Bytes()
	}
	sum := sha256.Sum256(append([]byte(name), kept.content...))
	if c.images[sum] == nil {
		kept.name = c.imageNames.unique(name) + ".png"
		if kept.format == texture.JPEG {
			kept.name = strings.TrimSuffix(kept.name, "png") + "jpg"
		}
		c.images[sum] = kept
		c.size += len(kept.content)
	}
	return c.images[sum]
}

// pathOf returns the relative path of an image's sidecar file, and writes the file if it has not been written yet.
func (s *Sidecars) pathOf(file *imageFile) (path string, err error) {
	path = imageFolder(s.Shared) + file.name
	if !file.isWritten {
		err = s.Write(path, file.content)
		file.isWritten = true
	}
	return path, err
}
