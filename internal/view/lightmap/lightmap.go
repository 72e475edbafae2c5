// Package lightmap bakes a scene's lightmaps as the light compiler would.
//
// A scene goes in, and luxels come out. A [Baker] holds the scene's lights. It lights a face at samples on a grid
// that all faces in one plane share, with a layer for each light style, so that lights flicker and switch without
// baking again. A [Sampler] bakes only the tiles of faces that a picture asks for, as finely as its pixels need. Each
// luxel depends only on its position, so the order of the work does not matter. The work for one tile is bounded,
// however many lights reach it.
//
// For a compiled level nothing is baked: the same calls read the lightmaps that the level has stored.
package lightmap

import (
	"cmp"
	"math"
	"sync"
	"sync/atomic"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// RGB is an amount of light in each channel.
type RGB [3]float32

const (
	// Neutral is the luxel value that shows a texture at its own brightness.
	Neutral = 128
	// MaxLight is the largest luxel value.
	MaxLight = 255
)

func rgb(colour geom.Vec, strength float64) RGB {
	return RGB{float32(colour[0] * strength), float32(colour[1] * strength), float32(colour[2] * strength)}
}

func (c *RGB) addScaled(other *RGB, weight float32) {
	c[0] += other[0] * weight
	c[1] += other[1] * weight
	c[2] += other[2] * weight
}

func (c *RGB) raiseTo(minimum RGB) {
	c[0] = max(c[0], minimum[0])
	c[1] = max(c[1], minimum[1])
	c[2] = max(c[2], minimum[2])
}

// Baker lights one scene. Goroutines can share it.
type Baker struct {
	// Styles are the light styles that the scene uses. The first is the steady style.
	Styles []lightdef.Style

	scene *scene.Scene
	// storedStyles has the index in Styles for each style number of a compiled level. It is nil for any other level.
	storedStyles []int

	solids      *scene.Solids
	lights      []light
	reachIndex  *geom.BVH         // of the boxes that the lights reach
	originIndex func() *geom.BVH  // of the lights' origins
	sky         [2]lightdef.Light // the upper and the lower hemisphere
	startsOff   map[lightdef.Style]bool
	settings

	faces       []faceTiles // by [scene.Face.Index]
	bounceCache sync.Map    // from a patchKey to the *RGB that falls on the patch
	// luxelCount counts the luxels in faces, and patchCount the patches that were offered to bounceCache.
	luxelCount, patchCount atomic.Int64
}

// settings are the light compiler's options, from the keys of worldspawn.
type settings struct {
	minLight             RGB
	scale, gamma         float64
	dirtDepth, dirtScale float64
	albedo               float64 // 0 without bounces
	// fill lights everything a little, in games whose surfaces emit light in ways that the baker does not model.
	fill float64
}

// New returns the baker of a scene, or nil if the scene has no light at all.
func New(s *scene.Scene) *Baker {
	b := &Baker{
		Styles:    []lightdef.Style{{}},
		scene:     s,
		settings:  readSettings(s.Map.Game, s.World),
		startsOff: map[lightdef.Style]bool{},
	}
	if s.Map.Compiled != nil {
		b.addStoredStyles(s)
		return b
	}
	defs := lightdef.GatherAll(s.Map)
	if len(defs) == 0 && b.minLight == (RGB{}) {
		return nil
	}
	b.solids = s.ShadowCasters()
	b.faces = make([]faceTiles, s.FaceCount)
	styles := map[lightdef.Style]int{{}: 0}
	surfaces := surfaceLights{scene: s}
	b.lights = make([]light, 0, len(defs))
	for i := range defs {
		l := &defs[i]
		if _, known := styles[l.Style]; !known {
			styles[l.Style] = len(b.Styles)
			b.Styles = append(b.Styles, l.Style)
			b.startsOff[l.Style] = l.StartsOff
		}
		l.Fade *= positiveKey(s.World, "dist", 1)
		switch {
		case l.Intensity == 0:
		case l.Hemisphere != 0:
			b.sky[(1-l.Hemisphere)/2] = *l
		case l.Surface != "":
			for _, copied := range surfaces.copiesOf(*l) {
				b.addLightDef(&copied, styles[l.Style])
			}
		default:
			b.addLightDef(l, styles[l.Style])
		}
	}
	b.indexLights()
	return b
}

// positiveKey returns the number in a light key, clamped to sane bounds, or a default if the number is not above 0.
func positiveKey(e *level.Entity, key string, otherwise float64) float64 {
	if x := lightdef.Number(e, key); x > 0 {
		return min(max(x, 1e-3), 1e6)
	}
	return otherwise
}

// minLightOf returns the minimum light that an entity's keys ask for.
func minLightOf(e *level.Entity) RGB {
	strength := positiveKey(e, "minlight", 0)
	if e.IsWorld() {
		strength = cmp.Or(strength, positiveKey(e, "light", 0))
	}
	return rgb(lightdef.ColourOf(e, "minlight_color", "mincolor"), strength)
}

func readSettings(game level.Game, world *level.Entity) settings {
	const fill, grey, bounceFalloff = 120, 0.5, 0.35
	s := settings{
		minLight: minLightOf(world),
		scale:    positiveKey(world, "range", 0.5),
		gamma:    positiveKey(world, "gamma", 1),
	}
	if lightdef.Number(world, "dirt", "dirty") > 0 {
		s.dirtDepth = positiveKey(world, "dirtdepth", 128)
		s.dirtScale = positiveKey(world, "dirtscale", 1)
	}
	if bounces := math.Floor(positiveKey(world, "bounce", 0)); bounces > 0 {
		// The light compiler treats every wall as grey. Only one bounce is traced, and further bounces strengthen it.
		scale := positiveKey(world, "bouncescale", 1)
		s.albedo = grey * scale * (1 - math.Pow(bounceFalloff, bounces)) / (1 - bounceFalloff)
	}
	if !game.Profile().Lights.IsDirectOnly {
		s.fill = fill
	}
	return s
}

// Lights reports whether the baker has a lightmap for a face. It may be nil, and then has none.
func (b *Baker) Lights(f *scene.Face) bool {
	if b != nil && b.IsStored() {
		return f.Light != nil && !f.Light.IsFullbright
	}
	return b != nil && f.Skin.Surface == level.Opaque
}

// Coordinates returns the projection that takes a point of a face to its place in the face's lightmap.
func Coordinates(f *scene.Face) (pr level.Projection) {
	if f.Light != nil {
		return storedCoordinates(f.Light)
	}
	first, second, _ := f.Axes()
	pr.Axes[0][first] = 1
	pr.Axes[1][second] = 1
	return pr
}

// StartsOff reports whether a style is dark until it is switched on.
func (b *Baker) StartsOff(style lightdef.Style) bool { return b.startsOff[style] }

// StyleWeights returns the factor for each light style's layer in a frame.
func (b *Baker) StyleWeights(frame *scene.Frame) []float32 {
	switched := map[lightdef.Style]bool{}
	for _, s := range frame.Switches {
		switched[lightdef.StyleOf(s.Light)] = s.On
	}
	weights := make([]float32, len(b.Styles))
	for i, style := range b.Styles {
		switch on, wasSwitched := switched[style]; {
		case i > 0 && !on && (wasSwitched || b.startsOff[style]):
		case frame.IsTimed:
			weights[i] = float32(style.At(frame.Time))
		default:
			weights[i] = float32(style.Steady())
		}
	}
	return weights
}
