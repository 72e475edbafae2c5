package web

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"

	"mappipe/internal/cores"
	"mappipe/internal/level"
	"mappipe/internal/material"
	"mappipe/internal/mip"
	"mappipe/internal/scene"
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

// wardrobe numbers the skins that are worn, and their images.
type wardrobe struct {
	numbers map[*scene.Skin]int
	skins   []skin
	images  []*mip.Image
	files   [][]byte
}

func (w *wardrobe) number(worn *scene.Skin) int {
	if number, known := w.numbers[worn]; known {
		return number
	}
	usual, alternate := worn.Frames()
	s := skin{
		Name: worn.Name, Kind: kindNames[worn.Surface], Blend: blendNames[worn.Blend], Opacity: worn.Opacity, IsTwoSided: worn.TwoSided,
		IsBlocky: usual[0].Colour.Blocky, Size: worn.Size, Frames: w.frames(usual), Alternates: w.frames(alternate),
	}
	if worn.IsSprite {
		s.Kind = "sprite"
	}
	w.numbers[worn], w.skins = len(w.skins), append(w.skins, s)
	return len(w.skins) - 1
}

func (w *wardrobe) frames(textures []scene.Texture) (frames [][2]int) {
	for _, t := range textures {
		frame := [2]int{-1, -1}
		for k, picture := range [2]*mip.Image{t.Colour, t.Over} {
			if picture != nil {
				frame[k], w.images = len(w.images), append(w.images, picture)
			}
		}
		frames = append(frames, frame)
	}
	return frames
}

// finish writes the files, of which those that are the same become one, and returns the skins.
func (w *wardrobe) finish() []skin {
	files := make([][]byte, len(w.images))
	cores.Each(len(files), func() func(int) {
		return func(i int) { files[i] = fileOf(w.images[i].Pixels(longestSide)) }
	})
	numbers := map[string]int{}
	renumber := func(frames [][2]int) {
		for i := range 2 * len(frames) {
			if number := &frames[i/2][i%2]; *number >= 0 {
				file := files[*number]
				if _, known := numbers[string(file)]; !known {
					numbers[string(file)], w.files = len(w.files), append(w.files, file)
				}
				*number = numbers[string(file)]
			}
		}
	}
	for _, s := range w.skins {
		renumber(s.Frames)
		renumber(s.Alternates)
	}
	w.images = nil
	return w.skins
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
	indexed, numbers := image.NewPaletted(pixels.Rect, nil), map[[4]byte]uint8{}
	for i := range indexed.Pix {
		c := [4]byte(pixels.Pix[4*i:])
		number, known := numbers[c]
		if !known {
			if len(numbers) == 256 {
				return nil
			}
			number, indexed.Palette = uint8(len(numbers)), append(indexed.Palette, color.RGBA{c[0], c[1], c[2], c[3]})
			numbers[c] = number
		}
		indexed.Pix[i] = number
	}
	return indexed
}
