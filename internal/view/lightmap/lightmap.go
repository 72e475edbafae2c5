// Package lightmap works out a scene's lightmaps as the light compiler would.
//
// A [Baker] has the scene's lamps. It lights a face at points on a lattice that
// all faces in one plane share, with a layer for each style, so that lights
// flicker and switch with no more work. A [Sampler] bakes only the parts of faces
// that a picture asks about, as finely as its pixels need. Each value depends
// only on its place, so the order of the work plays no part. The work for
// one tile has a bound, however many lamps reach it.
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

// RGB is light by channel. In a lightmap, [Normal] shows a texture as it was painted.
type RGB [3]float32

// The values of a lightmap.
const (
	Neutral  = 128
	MaxLight = 255
)

func rgb(colour geom.Vec, strength float64) RGB {
	return RGB{float32(colour[0] * strength), float32(colour[1] * strength), float32(colour[2] * strength)}
}

func (c *RGB) addScaled(other *RGB, weight float32) {
	c[0], c[1], c[2] = c[0]+other[0]*weight, c[1]+other[1]*weight, c[2]+other[2]*weight
}

func (c *RGB) raiseTo(minimum RGB) {
	c[0], c[1], c[2] = max(c[0], minimum[0]), max(c[1], minimum[1]), max(c[2], minimum[2])
}

// Baker lights one scene. Goroutines can share it.
type Baker struct {
	// Styles are those of the lamps. The first is the steady one.
	Styles []lightdef.Style

	solids      *scene.Solids
	lights      []light
	reachIndex  *geom.BVH // of the sources' reach
	originIndex func() *geom.BVH
	sky         [2]lightdef.Light
	startsOff   map[lightdef.Style]bool
	settings

	faces       []faceTiles
	bounceCache sync.Map // what each part of a wall gives back
	// These count what those two hold.
	luxelCount, patchCount atomic.Int64
}

// settings are the keys of the world.
type settings struct {
	minLight             RGB
	scale, gamma         float64
	dirtDepth, dirtScale float64
	albedo               float64 // 0 without bounces
	// fill lights everything a little, in the games whose surfaces shine in ways that are not known here.
	fill float64
}

// New returns the baker of a scene, or nil if that has no light at all.
func New(s *scene.Scene) *Baker {
	b := &Baker{Styles: []lightdef.Style{{}}, settings: readSettings(s.Map.Game, s.World), startsOff: map[lightdef.Style]bool{}}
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
			styles[l.Style], b.Styles, b.startsOff[l.Style] = len(b.Styles), append(b.Styles, l.Style), l.StartsOff
		}
		l.Fade *= positiveKey(s.World, "_dist", 1)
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

// positiveKey returns a key's number within sane bounds, or a default if it is not above 0.
func positiveKey(e *level.Entity, key string, otherwise float64) float64 {
	if x := e.Number(key); x > 0 {
		return min(max(x, 1e-3), 1e6)
	}
	return otherwise
}

func minLightOf(e *level.Entity) RGB {
	strength := positiveKey(e, "_minlight", 0)
	colour := "_minlight_color"
	if e.IsWorld() {
		strength = cmp.Or(strength, positiveKey(e, "light", 0))
	}
	if e.Value(colour) == "" {
		colour = "_mincolor"
	}
	return rgb(lightdef.ColourOf(e, colour), strength)
}

func readSettings(game level.Game, world *level.Entity) settings {
	const fill, grey, bounceFalloff = 120, 0.5, 0.35
	s := settings{minLight: minLightOf(world), scale: positiveKey(world, "_range", 0.5), gamma: positiveKey(world, "_gamma", 1)}
	if world.Number("_dirt") > 0 {
		s.dirtDepth, s.dirtScale = positiveKey(world, "_dirtdepth", 128), positiveKey(world, "_dirtscale", 1)
	}
	if bounces := math.Floor(positiveKey(world, "_bounce", 0)); bounces > 0 {
		// The compiler takes every wall for grey. Later bounces only strengthen the first here.
		s.albedo = grey * positiveKey(world, "_bouncescale", 1) * (1 - math.Pow(bounceFalloff, bounces)) / (1 - bounceFalloff)
	}
	if game != level.Quake && game != level.Hexen2 {
		s.fill = fill
	}
	return s
}

// StartsOff reports whether a style is dark until it is switched on.
func (b *Baker) StartsOff(style lightdef.Style) bool { return b.startsOff[style] }

// StyleWeights returns what multiplies each style's layer at a moment.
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
