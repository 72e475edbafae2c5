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

	frames      func() (usual, alternate []Texture)
	fingerprint func() string // or nil
}

// Frames returns all that it has. The second are nil if it has no others to swap to.
func (s *Skin) Frames() (usual, alternate []Texture) { return s.frames() }

// Fingerprint returns a text that another edition's skin has only if its frames are the same, or "" if there is no telling.
func (s *Skin) Fingerprint() string {
	if s.fingerprint == nil {
		return ""
	}
	return fmt.Sprintln(s.Blend, s.fingerprint())
}

// At returns the frame for some seconds on the level's clock.
func (s *Skin) At(seconds float64, isAlternate bool) *Texture {
	const framesPerSecond = 5
	frames, alternate := s.frames()
	if isAlternate && alternate != nil {
		frames = alternate
	}
	return &frames[int(seconds*framesPerSecond+1e-6)%len(frames)]
}

type skinKey struct {
	material *material.Material
	tint     color.NRGBA
}

func (s *Scene) skinOf(m *material.Material, b *Body) *Skin {
	if known := s.skins[skinKey{material: m}]; known != nil {
		return known
	}
	skin := &Skin{Name: m.Name, Surface: m.Surface, Blend: m.Blend(), TwoSided: m.TwoSided, Size: m.Size(), fingerprint: m.Fingerprint}
	skin.Opacity = m.Opacity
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

// liquidOpacity is 1 in Quake, unless the world has one of the keys of today's engines.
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

func staticSkin(t Texture, blend material.Blend) *Skin {
	frames := []Texture{t}
	return &Skin{Blend: blend, Opacity: 1, frames: func() (_, _ []Texture) { return frames, nil }}
}
