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

// longestSide is the most pixels across a page's image. Larger ones are halved.
const longestSide = 512

type skin struct {
	Name       string     `json:"name"`
	Kind       string     `json:"kind"`
	Blend      string     `json:"blend"`
	Opacity    float64    `json:"opacity"`
	IsTwoSided bool       `json:"isTwoSided"`
	IsBlocky   bool       `json:"isBlocky"`
	Size       [2]float64 `json:"size"`
	// A frame is the numbers of its colours' image and of what lies over that, or -1.
	Frames     [][2]int `json:"frames"`
	Alternates [][2]int `json:"alternates"`
}

var (
	kindNames  = map[level.Surface]string{level.Opaque: "wall", level.Sky: "sky", level.Liquid: "liquid", level.Tool: "tool"}
	blendNames = map[material.Blend]string{material.Opaque: "opaque", material.Masked: "masked", material.Translucent: "clear"}
)

// picture is an image, until its file is written.
type picture struct {
	image *mip.Image
	file  []byte
}

// outfit is a skin's pictures. The second of a frame may be nil.
type outfit struct {
	usual, alternate [][2]*picture
	isBlocky         bool
}

// wardrobe numbers the skins that are worn, and their files.
type wardrobe struct {
	numbers map[*scene.Skin]int
	worn    []*scene.Skin
	// outfits are by their skins' stamps, for the next edition.
	outfits map[string]*outfit
	files   [][]byte
}

func (w *wardrobe) number(s *scene.Skin) int {
	if _, known := w.numbers[s]; !known {
		w.numbers[s] = len(w.worn)
		w.worn = append(w.worn, s)
	}
	return w.numbers[s]
}

// dress returns the outfit of each skin. It reads only those that an earlier edition lacks.
func (w *wardrobe) dress(earlier map[string]*outfit) (outfits []*outfit) {
	var fresh []*picture
	picturesOf := func(textures []scene.Texture) [][2]*picture {
		frames := make([][2]*picture, len(textures))
		for i, t := range textures {
			for k, layer := range [2]*mip.Image{t.Colour, t.Over} {
				if layer != nil {
					frames[i][k] = &picture{image: layer}
					fresh = append(fresh, frames[i][k])
				}
			}
		}
		return frames
	}
	w.outfits = map[string]*outfit{}
	for _, s := range w.worn {
		stamp := s.Stamp()
		o := earlier[stamp]
		if o == nil || stamp == "" {
			usual, alternate := s.Frames()
			o = &outfit{picturesOf(usual), picturesOf(alternate), usual[0].Colour.Blocky}
		}
		w.outfits[stamp] = o
		outfits = append(outfits, o)
	}
	parallel.Each(len(fresh), func() func(int) {
		return func(i int) { *fresh[i] = picture{file: fileOf(fresh[i].image.Pixels(longestSide))} }
	})
	return outfits
}

// finish returns the skins, and gathers their files, of which those that are the same become one.
func (w *wardrobe) finish(earlier map[string]*outfit) (skins []skin) {
	numbers := map[[sha256.Size]byte]int{}
	fileNumber := func(p *picture) int {
		if p == nil {
			return -1
		}
		sum := sha256.Sum256(p.file)
		if _, known := numbers[sum]; !known {
			numbers[sum] = len(w.files)
			w.files = append(w.files, p.file)
		}
		return numbers[sum]
	}
	numbered := func(frames [][2]*picture) (all [][2]int) {
		for _, frame := range frames {
			all = append(all, [2]int{fileNumber(frame[0]), fileNumber(frame[1])})
		}
		return all
	}
	for i, o := range w.dress(earlier) {
		s := w.worn[i]
		skins = append(skins, skin{s.Name, kindNames[s.Surface], blendNames[s.Blend], s.Opacity, s.TwoSided, o.isBlocky, s.Size, numbered(o.usual), numbered(o.alternate)})
		if s.IsSprite {
			skins[i].Kind = "sprite"
		}
	}
	return skins
}

// fileOf returns a PNG, or a JPEG if the image is large and like a photograph. The pack is compressed as a whole, so a PNG is not.
func fileOf(pixels *image.RGBA) []byte {
	const small, quality = 128 * 128, 88
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	// Writing an image that has pixels to memory cannot fail.
	if indexed := indexedCopy(pixels); indexed != nil {
		_ = encoder.Encode(&file, indexed)
	} else if pixels.Opaque() && len(pixels.Pix)/4 > small {
		_ = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: quality})
	} else {
		_ = encoder.Encode(&file, pixels)
	}
	return file.Bytes()
}

// indexedCopy returns nil if there are too many colours.
func indexedCopy(pixels *image.RGBA) *image.Paletted {
	indexed := image.NewPaletted(pixels.Rect, nil)
	numbers := map[[4]byte]uint8{}
	for i := range indexed.Pix {
		c := [4]byte(pixels.Pix[4*i:])
		number, known := numbers[c]
		if !known {
			if len(numbers) == 256 {
				return nil
			}
			number = uint8(len(numbers))
			indexed.Palette = append(indexed.Palette, color.RGBA{c[0], c[1], c[2], c[3]})
			numbers[c] = number
		}
		indexed.Pix[i] = number
	}
	return indexed
}
