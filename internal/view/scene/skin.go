package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/surface/material"
)

// Skin is the material of some faces as the renderers need it: its blending and its animated texture.
type Skin struct {
	Name     string
	Surface  level.Surface // [level.Tool] for what the game hides
	Blend    material.Blend
	Opacity  float64
	TwoSided bool
	Size     [2]float64 // of one repeat of the texture, in texels
	// Tint is the colour of a tool brush.
	Tint color.NRGBA
	// IsSprite is set if the texture comes from no file, so that any goroutine may be the first to ask for it.
	IsSprite bool

	frames      func() (usual, alternate []Texture)
	fingerprint func() string // may be nil
}

// Frames returns the frames of the skin's animation, and of its alternate animation, which may be nil.
func (s *Skin) Frames() (usual, alternate []Texture) { return s.frames() }

// Fingerprint returns a string that a skin in another revision of the level shares only if it has the same frames. It
// returns "" if that cannot be known.
func (s *Skin) Fingerprint() string {
	if s.fingerprint == nil {
		return ""
	}
	return fmt.Sprintln(s.Blend, s.fingerprint())
}

// At returns the frame of the skin's animation that shows at a time.
func (s *Skin) At(seconds float64, isAlternate bool) *Texture {
	const framesPerSecond = 5
	frames, alternate := s.frames()
	if isAlternate && alternate != nil {
		frames = alternate
	}
	return &frames[int(seconds*framesPerSecond+1e-6)%len(frames)]
}

// skinKey identifies the skin of a material, or of a tool brush's tint. Only one field is set.
type skinKey struct {
	material *material.Material
	tint     color.NRGBA
}

func (s *Scene) skinOf(m *material.Material, b *Body) *Skin {
	if known := s.skins[skinKey{material: m}]; known != nil {
		return known
	}
	skin := &Skin{
		Name:        m.Name,
		Surface:     m.Surface,
		Blend:       m.Blend(),
		Opacity:     m.Opacity,
		TwoSided:    m.TwoSided,
		Size:        m.Size(),
		fingerprint: m.Fingerprint,
	}
	if m.Surface == level.Liquid && strings.HasPrefix(m.Name, "*") {
		skin.Opacity = s.liquidOpacity(m.Name) * classes.Opacity(b.Entity)
		if skin.Opacity == 1 {
			skin.Blend = material.Opaque
		}
	}
	skin.frames = s.framesOf(m, skin.Blend == material.Opaque)
	s.skins[skinKey{material: m}] = skin
	return skin
}

// liquidOpacity returns the opacity of a Quake liquid. It is 1 unless worldspawn has one of the keys of modern
// engines, such as wateralpha.
func (s *Scene) liquidOpacity(texture string) float64 {
	stated := func(kind string) float64 {
		return max(cmp.Or(s.World.Number("_"+kind+"alpha"), s.World.Number(kind+"alpha")), 0)
	}
	opacity := stated("water")
	for _, kind := range []string{"lava", "slime", "tele"} {
		if strings.HasPrefix(strings.ToLower(texture), "*"+kind) {
			opacity = cmp.Or(stated(kind), opacity)
		}
	}
	return min(cmp.Or(opacity, 1), 1)
}

// staticSkin returns a skin with one frame.
func staticSkin(t Texture, blend material.Blend) *Skin {
	frames := []Texture{t}
	return &Skin{Blend: blend, Opacity: 1, frames: func() (_, _ []Texture) { return frames, nil }}
}
