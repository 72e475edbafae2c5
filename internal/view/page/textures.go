package page

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"

	"mappipe/internal/base/parallel"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/mip"
	"mappipe/internal/view/scene"
)

// maxImageSize is the longest side of an image on the page, in pixels. A larger image is halved until it fits.
const maxImageSize = 512

// packedTexture describes a texture to the page.
type packedTexture struct {
	Name       string     `json:"name"`
	Kind       string     `json:"kind"`
	Blend      string     `json:"blend"`
	Opacity    float64    `json:"opacity"`
	IsTwoSided bool       `json:"isTwoSided"`
	IsBlocky   bool       `json:"isBlocky"`
	Size       [2]float64 `json:"size"`
	// Each frame is the index of its base image, and the index of the glow or cloud image over the base, or -1.
	Frames     [][2]int `json:"frames"`
	Alternates [][2]int `json:"alternates"`
}

var (
	kindNames = map[level.Surface]string{
		level.Opaque: "wall",
		level.Sky:    "sky",
		level.Liquid: "liquid",
		level.Tool:   "tool",
	}
	blendNames = map[material.Blend]string{
		material.Opaque:      "opaque",
		material.Masked:      "masked",
		material.Translucent: "clear",
	}
)

// textureImage holds an image's pixels until the image is encoded, and only the encoded file afterwards.
type textureImage struct {
	image *mip.Image
	file  []byte
}

// textureFrames holds a texture's animation frames. A frame is a base image and a top layer, which may be nil.
type textureFrames struct {
	primary, alternate [][2]*textureImage
	isBlocky           bool
}

// textureTable gives indexes to the textures that a level uses, and to their image files.
type textureTable struct {
	indexes map[*scene.Skin]int
	used    []*scene.Skin
	// cache holds the encoded frames by their texture's fingerprint, for the next revision of the level.
	cache map[string]*textureFrames
	files [][]byte
}

func (table *textureTable) indexOf(s *scene.Skin) int {
	if _, known := table.indexes[s]; !known {
		table.indexes[s] = len(table.used)
		table.used = append(table.used, s)
	}
	return table.indexes[s]
}

// loadFrames returns the encoded frames of each used texture. It loads only the textures that are not in the cache of
// the earlier revision.
func (table *textureTable) loadFrames(earlier map[string]*textureFrames) (loaded []*textureFrames) {
	var fresh []*textureImage
	imagesOf := func(textures []scene.Texture) [][2]*textureImage {
		frames := make([][2]*textureImage, len(textures))
		for i, t := range textures {
			for k, layer := range [2]*mip.Image{t.Colour, t.TopLayer} {
				if layer != nil {
					frames[i][k] = &textureImage{image: layer}
					fresh = append(fresh, frames[i][k])
				}
			}
		}
		return frames
	}
	table.cache = map[string]*textureFrames{}
	for _, s := range table.used {
		fingerprint := s.Fingerprint()
		entry := earlier[fingerprint]
		if entry == nil || fingerprint == "" {
			primary, alternate := s.Frames()
			entry = &textureFrames{imagesOf(primary), imagesOf(alternate), primary[0].Colour.Pixelated}
		}
		table.cache[fingerprint] = entry
		loaded = append(loaded, entry)
	}
	parallel.Each(len(fresh), func() func(int) {
		return func(i int) { *fresh[i] = textureImage{file: encodeImage(fresh[i].image.Pixels(maxImageSize))} }
	})
	return loaded
}

// pack returns the descriptions of the used textures, and collects their image files. Identical files are stored once.
func (table *textureTable) pack(earlier map[string]*textureFrames) (textures []packedTexture) {
	fileIndexes := map[[sha256.Size]byte]int{}
	fileIndex := func(p *textureImage) int {
		if p == nil {
			return -1
		}
		sum := sha256.Sum256(p.file)
		if _, known := fileIndexes[sum]; !known {
			fileIndexes[sum] = len(table.files)
			table.files = append(table.files, p.file)
		}
		return fileIndexes[sum]
	}
	frameIndexes := func(frames [][2]*textureImage) (all [][2]int) {
		for _, frame := range frames {
			all = append(all, [2]int{fileIndex(frame[0]), fileIndex(frame[1])})
		}
		return all
	}
	for i, entry := range table.loadFrames(earlier) {
		s := table.used[i]
		textures = append(textures, packedTexture{
			Name:       s.Name,
			Kind:       kindNames[s.Surface],
			Blend:      blendNames[s.Blend],
			Opacity:    s.Opacity,
			IsTwoSided: s.TwoSided,
			IsBlocky:   entry.isBlocky,
			Size:       s.Size,
			Frames:     frameIndexes(entry.primary),
			Alternates: frameIndexes(entry.alternate),
		})
		if s.IsSprite {
			textures[i].Kind = "sprite"
		}
	}
	return textures
}

// encodeImage returns a PNG, or a JPEG if the image is large and like a photograph. The PNG is not compressed, since
// the pack is compressed as a whole.
func encodeImage(pixels *image.RGBA) []byte {
	const small, quality = 128 * 128, 88
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	// Writing an image that has pixels to memory cannot fail.
	if indexed := toPaletted(pixels); indexed != nil {
		_ = encoder.Encode(&file, indexed)
	} else if pixels.Opaque() && len(pixels.Pix)/4 > small {
		_ = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: quality})
	} else {
		_ = encoder.Encode(&file, pixels)
	}
	return file.Bytes()
}

// toPaletted returns a copy of an image with a palette, or nil if the image has more than 256 colours.
func toPaletted(pixels *image.RGBA) *image.Paletted {
	indexed := image.NewPaletted(pixels.Rect, nil)
	indexes := map[[4]byte]uint8{}
	for i := range indexed.Pix {
		c := [4]byte(pixels.Pix[4*i:])
		index, known := indexes[c]
		if !known {
			if len(indexes) == 256 {
				return nil
			}
			index = uint8(len(indexes))
			indexed.Palette = append(indexed.Palette, color.RGBA{c[0], c[1], c[2], c[3]})
			indexes[c] = index
		}
		indexed.Pix[i] = index
	}
	return indexed
}
