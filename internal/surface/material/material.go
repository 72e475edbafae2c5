// Package material tells how a face looks, and what the face hides. A face goes in, and out comes a [Material],
// decided from the texture's name, the face's flags, the game's shaders and the image itself. An image is read
// only once something asks about it.
package material

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/shader"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// Material is what the faces that look alike share.
type Material struct {
	Name    string // the texture, as it was first spelled
	Surface level.Surface
	// Skipped tells that the user has asked to leave the texture out.
	Skipped bool
	// Opacity multiplies the image's alpha.
	Opacity        float64
	TwoSided       bool
	BlocksMovement bool

	set     *Set
	size    [2]float64 // cached by Size
	isCaulk bool
	// isWindow tells that the material is meant to be looked through, even if nothing makes it translucent.
	isWindow bool
	// blend is final only once isBlendResolved is set, since it may depend on the image's alpha.
	blend           Blend
	isBlendResolved bool
}

// Blend is how a material mixes with what is behind it.
type Blend uint8

// The ways in which a material can be blended.
const (
	Opaque Blend = iota
	Masked       // each pixel is opaque or fully transparent
	Translucent
)

// Occlusion is what a face does to a line of sight.
type Occlusion uint8

// The effects that a face can have on a line of sight.
const (
	Occludes Occlusion = iota // is drawn, and hides what is behind it
	// Backing is not drawn, but is only put where the player cannot look, as caulk is.
	Backing
	// Invisible is not drawn, and may be where the player can look, as skip and clip are.
	Invisible
	SeeThrough // is drawn, and shows what is behind it
)

// The default opacities of liquids and glass.
const (
	liquidOpacity = 0.7
	glassOpacity  = 0.35
)

// Set holds the materials of one map, for one goroutine.
type Set struct {
	m       *level.Map
	library *asset.Library
	skips   func(texture string) bool

	cache     map[cacheKey]*Material
	missing   map[string]bool
	coverages map[*asset.Texture][2]int
}

type cacheKey struct {
	texture         string
	contents, flags float64
	hasBits         bool
	opacity         float64
}

// NewSet returns the materials of a map. Skips picks the textures to leave out, and may be nil.
func NewSet(m *level.Map, library *asset.Library, skips func(texture string) bool) *Set {
	return &Set{
		m:         m,
		library:   library,
		skips:     skips,
		cache:     map[cacheKey]*Material{},
		missing:   map[string]bool{},
		coverages: map[*asset.Texture][2]int{},
	}
}

// Of returns the material of a face, given the opacity of its entity. For a patch, only the face's texture need
// be set.
func (s *Set) Of(f *level.Face, opacity float64) *Material {
	spelled := cacheKey{texture: f.Texture, opacity: opacity}
	if len(f.Extras) >= 2 && s.m.Profile().Contents == profile.Bits {
		spelled.contents = f.Extras[0]
		spelled.flags = f.Extras[1]
		spelled.hasBits = true
	}
	m := s.cache[spelled]
	if m == nil {
		folded := spelled
		folded.texture = strings.ToLower(f.Texture)
		m = s.cache[folded]
		if m == nil {
			m = s.newMaterial(*f, opacity)
		}
		s.cache[spelled] = m
		s.cache[folded] = m
	}
	return m
}

func (s *Set) newMaterial(f level.Face, opacity float64) *Material {
	game := s.m.Game
	// A Quake 2 map with no header and no flags is taken for Quake's, but Quake's textures are in no folders.
	mayHaveBits := game.Profile().Contents == profile.Bits ||
		game.Profile().HasQuakeClasses && strings.Contains(f.Texture, "/")
	if len(f.Extras) == 0 && mayHaveBits {
		// A Quake 2 face that states no flags takes the flags of its WAL file.
		if t := s.library.Find(f.Texture); t != nil && t.WALFlags != nil {
			f.Extras = t.WALFlags
			game = level.Quake2
		}
	}
	m := &Material{
		Name:           f.Texture,
		Surface:        f.Surface(game),
		BlocksMovement: f.BlocksMovement(game),
		isCaulk:        f.IsCaulk(game),
		set:            s,
	}
	m.Skipped = s.skips != nil && (s.skips(f.Texture) || s.skips(path.Base(f.Texture)))
	m.Opacity, m.isWindow = f.Opacity(game)
	if texture.IsMasked(f.Texture) {
		m.blend = Masked
		m.isBlendResolved = true
	}
	if shader, found := s.library.Shader(f.Texture); found {
		m.applyShader(shader)
	} else {
		m.guessFromName(game)
	}
	if m.Surface == level.Liquid {
		m.TwoSided = true
		m.BlocksMovement = false
		if m.Opacity == 1 {
			m.Opacity = s.liquidOpacity()
		}
	}
	if m.Surface == level.Sky {
		m.Opacity = 1
		m.isWindow = false
		m.blend = Opaque
		m.isBlendResolved = true
	}
	// The entity's opacity does not make a window: the inner faces of a brush entity are not seen, however faint
	// the entity is.
	m.isWindow = m.isWindow || m.Opacity < 1
	m.Opacity *= opacity
	return m
}

// guessFromName guesses the properties of a texture that has no shader. Mistaking a wall for a window only keeps
// a few hidden faces.
func (m *Material) guessFromName(game level.Game) {
	name := path.Base(strings.ToLower(m.Name))
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case !game.Profile().HasShaders:
		m.isWindow = m.isWindow || has("glass")
	case game.Profile().ShowsBareImages && m.set.library.Find(m.Name) != nil:
		// The game shows an image that has no shader as it is, but the shader files may just be missing here.
		m.isWindow = has("glass", "grate", "fence")
		if m.Surface == level.Sky && !strings.Contains(strings.ToLower(m.Name), "skies/") {
			m.Surface = level.Opaque
		}
	case has("glass", "fog", "water"):
		m.Opacity = glassOpacity
	case has("window", "grate", "fence", "chain", "alpha", "field", "leaf", "leaves"):
		m.isWindow = true
	}
}

func (m *Material) applyShader(script shader.Shader) {
	if m.Surface == level.Liquid || m.Surface == level.Sky && !m.set.m.Profile().NamesSky {
		m.Surface = level.Opaque
		m.BlocksMovement = true
	}
	m.TwoSided = script.TwoSided
	m.BlocksMovement = m.BlocksMovement && (!script.NotSolid || m.Surface == level.Tool)
	m.isBlendResolved = true
	switch {
	case script.Hidden, m.Surface == level.Tool:
		m.Surface = level.Tool
	case script.Sky:
		m.Surface = level.Sky
	case script.Liquid:
		m.Surface = level.Liquid
	case script.Masked:
		m.blend = Masked
	case script.Blended:
		m.blend = Translucent
		m.isBlendResolved = false
	}
}

func (s *Set) liquidOpacity() float64 {
	if world := s.m.World(); world != nil {
		if stated := cmp.Or(world.Number("_wateralpha"), world.Number("wateralpha")); stated > 0 {
			return min(stated, 1)
		}
	}
	return liquidOpacity
}

// IsDrawn reports whether the game shows the material, and the user has not skipped it.
func (m *Material) IsDrawn() bool { return m.Surface != level.Tool && !m.Skipped }

// Occlusion tells what a face of the material does to a line of sight.
func (m *Material) Occlusion() Occlusion {
	switch {
	case m.Surface == level.Tool && m.isCaulk:
		return Backing
	case m.Surface == level.Tool:
		return Invisible
	case m.isWindow, m.Surface == level.Liquid, m.resolveBlend() != Opaque:
		return SeeThrough
	case m.Skipped:
		return Invisible
	}
	return Occludes
}

// Blend returns how the material mixes with what is behind it. The first call may change Opacity.
func (m *Material) Blend() Blend {
	if blend := m.resolveBlend(); m.Opacity == 1 {
		return blend
	}
	return Translucent
}

// resolveBlend decides the blend from the image's alpha, on the first call, and returns the blend.
func (m *Material) resolveBlend() Blend {
	if m.isBlendResolved {
		return m.blend
	}
	transparent, translucent := m.set.coverage(m.Name, m.blend == Translucent)
	m.isBlendResolved = true
	switch {
	case m.blend == Translucent && transparent+translucent == 0:
		// The shader adds or multiplies the image, and translucency is the nearest approximation.
		m.Opacity *= glassOpacity
	case m.blend == Translucent, translucent > transparent:
		m.blend = Translucent
	case transparent > 0:
		m.blend = Masked
	}
	return m.blend
}

// coverage returns [texture.Picture.Coverage] if a texture's alpha counts, and else zeros. Alpha counts in any
// image that a shader blends.
func (s *Set) coverage(name string, isBlended bool) (transparent, translucent int) {
	t := s.library.Find(name)
	if t == nil || !t.ShowsAlpha && !isBlended {
		return 0, 0
	}
	counts, known := s.coverages[t]
	if !known {
		// If the file is broken, an image whose alpha does not count may take its place.
		if picture := t.Picture(); picture != nil && (t.ShowsAlpha || isBlended) {
			counts[0], counts[1] = picture.CountTransparent()
		}
		s.coverages[t] = counts
	}
	return counts[0], counts[1]
}

// Use looks for the material's image, so that [Set.Missing] reports the image if it is missing.
func (m *Material) Use() { m.Size() }

// Size returns the size of one tile in texels. If the image is missing the size is a guess, and the texture is
// recorded for [Set.Missing].
func (m *Material) Size() [2]float64 {
	if m.size == [2]float64{} {
		var found bool
		m.size, found = m.set.library.Size(m.Name)
		if !found && m.Surface != level.Tool {
			m.set.missing[diag.Shorten(strings.ToLower(m.Name), 80)] = true
		}
	}
	return m.size
}

// Missing returns an error that lists the textures whose size had to be guessed, or nil if there are none.
func (s *Set) Missing() error {
	// TrenchBroom gives this name to a face that has no texture.
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.missing)), func(name string) bool { return name == "__tb_empty" })
	if len(names) == 0 {
		return nil
	}
	if s.m.Compiled != nil && slices.Equal(names, []string{level.LostTexture}) {
		return diag.Errorf(s.m.Pos(0), "some faces have a stand-in, since the level was compiled without their textures")
	}
	advice := "--wad, --textures or --game tells where to look"
	if lost := s.library.MissingWADs(); len(lost) > 0 {
		advice = "could not find " + diag.ListAtMost(lost, 12) + "; " + advice
	}
	const maxNamed = 1000
	listed := strings.Join(names[:min(len(names), maxNamed)], " ")
	if len(names) > maxNamed {
		listed += fmt.Sprintf(" and %d more", len(names)-maxNamed)
	}
	count := diag.Count(len(names), "texture", "textures")
	return diag.Errorf(s.m.Pos(0), "found no image for %s (%s): %s", count, advice, listed)
}
