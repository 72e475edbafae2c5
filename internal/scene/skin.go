package scene

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/asset"
	"mappipe/internal/classes"
	"mappipe/internal/level"
	"mappipe/internal/material"
	"mappipe/internal/mip"
)

// Skin is how some faces look.
type Skin struct {
	Name     string
	Surface  level.Surface // [level.Tool] for what the game hides
	Blend    material.Blend
	Opacity  float64
	TwoSided bool
	Size     [2]float64 // of a tile, in texels
	// Tint is the colour of a tool.
	Tint color.NRGBA
	// IsSprite tells that it comes from no file, so that any goroutine may be the first to ask for it.
	IsSprite bool

	frames func() (usual, alternate []Texture)
	stamp  func() string // or nil
}

// Texture is one frame of a skin.
type Texture struct {
	Colour *mip.Image
	// Over is what shines by itself, or the clouds of a sky. It may be nil.
	Over *mip.Image
}

// Frames returns all that it has. The second are nil if it has no others to swap to.
func (s *Skin) Frames() (usual, alternate []Texture) { return s.frames() }

// Stamp returns a text that another edition's skin has only if its frames are the same, or "" if there is no telling.
func (s *Skin) Stamp() string {
	if s.stamp == nil {
		return ""
	}
	return fmt.Sprintln(s.Blend, s.stamp())
}

// At returns the frame for some seconds on the level's clock.
func (s *Skin) At(clock float64, isAlternate bool) *Texture {
	const framesPerSecond = 5
	frames, alternate := s.frames()
	if isAlternate && alternate != nil {
		frames = alternate
	}
	return &frames[int(clock*framesPerSecond+1e-6)%len(frames)]
}

type skinKey struct {
	material *material.Material
	tint     color.NRGBA
}

func (s *Scene) skinOf(m *material.Material, b *Body) *Skin {
	if known := s.skins[skinKey{material: m}]; known != nil {
		return known
	}
	skin := &Skin{Name: m.Name, Surface: m.Surface, Blend: m.Blend(), TwoSided: m.TwoSided, Size: m.Size(), stamp: m.Stamp}
	if skin.Opacity = m.Opacity; m.Surface == level.Liquid && strings.HasPrefix(m.Name, "*") {
		if skin.Opacity = s.liquidOpacity(m.Name) * classes.Opacity(b.Entity); skin.Opacity == 1 {
			skin.Blend = material.Opaque
		}
	}
	skin.frames = sync.OnceValues(func() (usual, alternate []Texture) {
		textures := func(pictures []*asset.Picture) (all []Texture) {
			for _, picture := range pictures {
				if m.Surface == level.Sky {
					all = append(all, skyOf(picture.Image, m.Name))
				} else {
					all = append(all, textureOf(picture, skin.Blend == material.Opaque, m.IsPixelArt(picture)))
				}
			}
			return all
		}
		first, second := m.Frames()
		return textures(first), textures(second)
	})
	s.skins[skinKey{material: m}] = skin
	return skin
}

// liquidOpacity is 1 in Quake, unless the world has one of the keys of today's engines.
func (s *Scene) liquidOpacity(texture string) float64 {
	world := s.Map.World()
	if world == nil {
		return 1
	}
	stated := func(kind string) float64 {
		return max(cmp.Or(world.Number("_"+kind+"alpha"), world.Number(kind+"alpha")), 0)
	}
	opacity := stated("water")
	for _, kind := range []string{"lava", "slime", "tele"} {
		if strings.HasPrefix(strings.ToLower(texture), "*"+kind) {
			opacity = cmp.Or(stated(kind), opacity)
		}
	}
	return min(cmp.Or(opacity, 1), 1)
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
	if t.Colour.Blocky = isBlocky; picture.Glow != nil {
		t.Over = mip.New(picture.Glow)
		t.Over.Blocky = isBlocky
	}
	return t
}

// skyOf parts the two layers of a Quake sky. The skies of other games are boxes, and get the stand-in.
func skyOf(picture image.Image, name string) Texture {
	size := picture.Bounds().Size()
	if size.X != 2*size.Y {
		return skyOf(material.StandIn(name, level.Sky, false).Image, name)
	}
	pixels := asset.Pixels(picture)
	clouds := pixels.SubImage(image.Rect(0, 0, size.Y, size.Y)).(*image.NRGBA)
	for i := range size.Y * size.Y {
		if x, y := i%size.Y, i/size.Y; clouds.NRGBAAt(x, y) == (color.NRGBA{A: 255}) {
			clouds.SetNRGBA(x, y, color.NRGBA{})
		}
	}
	return Texture{mip.New(pixels.SubImage(image.Rect(size.Y, 0, size.X, size.Y))), mip.New(clouds)}
}

// The colours of what the game hides.
var (
	triggerTint = color.NRGBA{240, 140, 20, 255}
	clipTint    = color.NRGBA{205, 50, 150, 255}
	hintTint    = color.NRGBA{150, 190, 60, 255}
)

// toolSkin returns see-through stripes.
func (s *Scene) toolSkin(tint color.NRGBA) *Skin {
	const side, faint, strong = 32, 50, 110
	key := skinKey{tint: tint}
	if s.skins[key] == nil {
		stripes := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			c := tint
			if c.A = faint; (i%side+i/side)%(side/2) < side/8 {
				c.A = strong
			}
			stripes.SetNRGBA(i%side, i/side, c)
		}
		s.skins[key] = stillSkin(Texture{Colour: mip.New(stripes)}, material.Translucent)
		s.skins[key].Surface, s.skins[key].Size, s.skins[key].Tint = level.Tool, [2]float64{side, side}, tint
	}
	return s.skins[key]
}

func stillSkin(t Texture, blend material.Blend) *Skin {
	frames := []Texture{t}
	return &Skin{Blend: blend, Opacity: 1, frames: func() (_, _ []Texture) { return frames, nil }}
}
