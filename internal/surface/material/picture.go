package material

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"mappipe/internal/format/asset"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
)

// Picture returns the material's image, or a grid if the image is missing. Each call makes a new picture.
func (m *Material) Picture() *texture.Picture {
	var picture *texture.Picture
	if t := m.set.library.Find(m.Name); t != nil {
		picture = t.Picture()
	}
	switch {
	case picture == nil:
		return m.GridPicture()
	case m.Surface != level.Sky:
		return picture
	}
	size := picture.Image.Bounds().Size()
	if size.X == 2*size.Y && m.set.m.Profile().HasTwoLayerSky {
		return &texture.Picture{Image: flattenSky(picture.Image)}
	}
	picture.Glow = nil
	return picture
}

// EachFrame calls use for each frame of the material's animation, of which there is at least one, and then for
// each frame of the alternate animation. Frames come one by one, as each may be large. A missing image gives a
// [Placeholder], and a Quake sky gives its two layers side by side.
func (m *Material) EachFrame(use func(picture *texture.Picture, isAlternate bool)) {
	decode := func(textures []*asset.Texture, isAlternate bool) (some bool) {
		for _, t := range textures {
			frame := t.Picture()
			if frame == nil {
				break
			}
			use(frame, isAlternate)
			some = true
		}
		return some
	}
	own := m.set.library.Find(m.Name)
	usual, alternate := m.animations()
	if own != nil && (decode(usual, false) || decode([]*asset.Texture{own}, false)) {
		decode(alternate, true)
	} else {
		use(Placeholder(m.Name, m.Surface, m.isBlendResolved && m.blend == Masked), false)
	}
}

// animations returns the frames of a texture whose name starts with a plus.
func (m *Material) animations() (usual, alternate []*asset.Texture) {
	name := strings.ToLower(m.Name)
	if len(name) < 2 || name[0] != '+' {
		return nil, nil
	}
	loop := func(marks string) (frames []*asset.Texture) {
		for _, mark := range marks {
			frame := m.set.library.Find("+" + string(mark) + name[2:])
			if frame == nil {
				break
			}
			frames = append(frames, frame)
		}
		return frames
	}
	usual = loop("0123456789")
	alternate = loop("abcdefghij")
	if name[1] >= 'a' {
		return alternate, usual
	}
	return usual, alternate
}

// Fingerprint returns a text that is the same in another revision of the map only if the material's frames are
// the same.
func (m *Material) Fingerprint() string {
	stamp := fmt.Sprintln(m.Name, m.Surface, m.Blend())
	usual, alternate := m.animations()
	for _, t := range slices.Concat(usual, alternate, []*asset.Texture{m.set.library.Find(m.Name)}) {
		if t != nil {
			stamp += t.Stamp()
		}
	}
	return stamp
}

// IsPixelArt reports whether the material's game shows each texel as a square.
func (m *Material) IsPixelArt(picture *texture.Picture) bool {
	size, found := m.set.library.Size(m.Name)
	return !found || !m.set.m.Profile().HasShaders && picture.Image.Bounds().Dx() <= int(size[0])
}

// flattenSky lays the clouds of a Quake sky, which are its left half, over its right half, and puts the result
// in both halves.
func flattenSky(layers image.Image) image.Image {
	sky := texture.ToNRGBA(layers)
	side := sky.Rect.Dy()
	for y := range side {
		for x := range side {
			c := sky.NRGBAAt(x, y)
			if c.A < 128 || c.R|c.G|c.B == 0 {
				c = sky.NRGBAAt(side+x, y)
			}
			c.A = 255
			sky.SetNRGBA(x, y, c)
			sky.SetNRGBA(side+x, y, c)
		}
	}
	return sky
}

// GridPicture returns the picture for a missing image, tinted as the texture's name suggests.
// The lines at its top and left are the darkest, so that the alignment shows.
func (m *Material) GridPicture() *texture.Picture {
	const size, cell = level.GuessedImageSize, 16
	const plain, line, edge = 0, 1, 2
	style := placeholderFor(m.Name)
	shade := func(factor float64) color.NRGBA {
		channel := func(k int) uint8 { return uint8(255 * min(style.colour[k]*factor, 1)) }
		return color.NRGBA{channel(0), channel(1), channel(2), 255}
	}
	palette := color.Palette{plain: shade(1), line: shade(0.78), edge: shade(0.5)}
	if transparent := shade(0.78); m.isBlendResolved && m.blend == Masked {
		transparent.A = 0
		palette[plain] = transparent
	}
	grid := image.NewPaletted(image.Rect(0, 0, size, size), palette)
	for i := range grid.Pix {
		x, y := i%size, i/size
		if x == 0 || y == 0 {
			grid.Pix[i] = edge
		} else if x%cell == 0 || y%cell == 0 {
			grid.Pix[i] = line
		}
	}
	return &texture.Picture{Image: grid}
}
