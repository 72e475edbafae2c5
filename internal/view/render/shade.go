package render

import (
	"image"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/mip"
	"mappipe/internal/view/scene"
)

// This file shades pixels: it samples textures and lightmaps, and blends the samples of each pixel.

// colour has channels from 0 to 255, or more where it is overbright.
type colour struct{ r, g, b float32 }

func (c colour) plus(other colour) colour    { return colour{c.r + other.r, c.g + other.g, c.b + other.b} }
func (c colour) times(factor float32) colour { return colour{c.r * factor, c.g * factor, c.b * factor} }

func (c colour) lerp(other colour, weight float32) colour {
	return c.times(1 - weight).plus(other.times(weight))
}

// voidColour is the background, which shows where no polygon is.
var voidColour = colour{20, 23, 28}

// shader shades bands, for one goroutine.
type shader struct {
	*Renderer
	time    float64
	sampler *lightmap.Sampler
	ray     [3]gradient // the direction of the ray through each screen position, for the sky
	// frontalArea is the area that a pixel covers on a wall straight ahead, over the square of its depth.
	frontalArea float64
	gamma       *gammaTable
	img         *image.RGBA
}

// shadeBand writes the pixels of a band whose opaque polygons have been rasterized.
func (s *shader) shadeBand(b *band, translucent []int32) {
	b.collectFragments(translucent)
	for row := range b.rows {
		polygonIDs := b.polygonIDs[row*samplesPerPixel*b.width:]
		pixels := s.img.Pix[(b.top+row)*s.img.Stride:]
		for x := range b.width {
			ids := [samplesPerPixel]int32{
				polygonIDs[x], polygonIDs[x+b.width], polygonIDs[x+2*b.width], polygonIDs[x+3*b.width],
			}
			var c colour
			id := ids[0]
			if id != noIndex && id == ids[1] && id == ids[2] && id == ids[3] &&
				b.firstFragment[row*b.width+x] == noIndex {
				c, _ = s.shade(b.polygons[id], float64(x)+0.5, float64(b.top+row)+0.5)
			} else {
				c = s.resolvePixel(b, x, row, &ids)
			}
			s.gamma.store(pixels[4*x:], c)
		}
	}
}

// resolvePixel returns the colour of a pixel that has several polygons. Each polygon is shaded once, at the centroid
// of the samples that it covers.
func (s *shader) resolvePixel(b *band, x, row int, ids *[samplesPerPixel]int32) (sum colour) {
	shadeAt := func(id int32, coverage uint8) (colour, float32) {
		var px, py, count float64
		for sample := range samplesPerPixel {
			if coverage&(1<<sample) != 0 {
				px += sampleX[sample]
				py += sampleY(sample)
				count++
			}
		}
		return s.shade(b.polygons[id], float64(x)+px/count, float64(b.top+row)+py/count)
	}
	var colours [samplesPerPixel]colour
	for left := uint8(1<<samplesPerPixel - 1); left != 0; {
		id := int32(noIndex)
		coverage := uint8(0)
		c := voidColour
		for sample := range samplesPerPixel {
			if left&(1<<sample) != 0 && (coverage == 0 || ids[sample] == id) {
				id = ids[sample]
				coverage |= 1 << sample
			}
		}
		left &^= coverage
		if id != noIndex {
			c, _ = shadeAt(id, coverage)
		}
		blendSamples(&colours, coverage, c, 1)
	}
	for i := b.firstFragment[row*b.width+x]; i != noIndex; i = b.fragments[i].next {
		c, alpha := shadeAt(b.fragments[i].polygon, b.fragments[i].coverage)
		blendSamples(&colours, b.fragments[i].coverage, c, alpha)
	}
	for _, c := range colours {
		sum = sum.plus(c.times(1.0 / samplesPerPixel))
	}
	return sum
}

// blendSamples blends a colour into the samples whose bits are set in coverage.
func blendSamples(colours *[samplesPerPixel]colour, coverage uint8, c colour, alpha float32) {
	for sample := range colours {
		if coverage&(1<<sample) != 0 {
			colours[sample] = colours[sample].lerp(c, alpha)
		}
	}
}

// shade returns a polygon's colour and alpha at a screen position.
func (s *shader) shade(p *polygon, x, y float64) (c colour, alpha float32) {
	skin := p.face.Skin
	if skin.Surface == level.Sky {
		return skyColour(p.texture, geom.Vec{s.ray[0].at(x, y), s.ray[1].at(x, y), s.ray[2].at(x, y)}, s.time), 1
	}
	depth := 1 / p.invDepth.at(x, y)
	u, v := p.uv[0].at(x, y)*depth, p.uv[1].at(x, y)*depth
	pixel := mip.Footprint{
		Ux: (p.uv[0][0] - u*p.invDepth[0]) * depth, Uy: (p.uv[0][1] - u*p.invDepth[1]) * depth,
		Vx: (p.uv[1][0] - v*p.invDepth[0]) * depth, Vy: (p.uv[1][1] - v*p.invDepth[1]) * depth,
	}
	if skin.Surface == level.Liquid {
		u, v = turbulence(u, v, &pixel, skin, s.time)
	}
	r := p.light[0]
	g := p.light[1]
	b := p.light[2]
	switch p.lighting {
	case lightmapped:
		// Seen at a slant, a pixel's footprint is longer but no wider, and the lightmap must still be fine enough across
		// it.
		const maxSlant = 6
		area := p.pixelArea * depth
		if area > maxSlant*s.frontalArea {
			area = maxSlant * s.frontalArea
		}
		first := p.lightCoords[0].at(x, y) * depth
		second := p.lightCoords[1].at(x, y) * depth
		r, g, b = s.sampler.At(p.face, first, second, area*depth*depth)
	case gouraudLit:
		const maxLight = 192
		facing := float32(p.lightCoords[0].at(x, y) * depth)
		side := func(floor float32) float32 { return min(min(floor, lightmap.Neutral)+floor*facing, maxLight) }
		r = side(r)
		g = side(g)
		b = side(b)
	}
	var texture filters
	if p.texture != nil {
		texture.prepare(p.texture, &pixel)
	} else {
		texture.prepare(skin.At(0, false), &pixel)
	}
	base, emissive := texture.at(u, v)
	c, alpha = applyLight(base, emissive, r, g, b)
	if s.fog.density > 0 {
		c = c.lerp(s.fog.colour, s.fog.at(depth))
	}
	return c, alpha * float32(skin.Opacity)
}

func atMost(x, limit float32) float32 {
	if x > limit {
		return limit
	}
	return x
}

// filters sample a texture and its fullbright texels.
type filters struct {
	base, fullbright mip.Filter
	hasFullbright    bool
}

func (f *filters) prepare(t *scene.Texture, pixel *mip.Footprint) {
	t.Colour.Prepare(&f.base, pixel)
	f.hasFullbright = t.TopLayer != nil
	if f.hasFullbright {
		t.TopLayer.Prepare(&f.fullbright, pixel)
	}
}

func (f *filters) at(u, v float64) (base, emissive mip.Texel) {
	if f.hasFullbright {
		emissive = f.fullbright.Sample(u, v)
	}
	return f.base.Sample(u, v), emissive
}

// applyLight returns a texel's colour under a light, and its alpha. The emissive part of the texel is not dimmed.
func applyLight(base, emissive mip.Texel, r, g, b float32) (c colour, alpha float32) {
	c.r, c.g, c.b, alpha = base.RGBA()
	var own colour
	if emissive != 0 {
		own.r, own.g, own.b, _ = emissive.RGBA()
		c = colour{c.r - atMost(own.r, c.r), c.g - atMost(own.g, c.g), c.b - atMost(own.b, c.b)}
	}
	c = colour{
		c.r * atMost(r, lightmap.MaxLight),
		c.g * atMost(g, lightmap.MaxLight),
		c.b * atMost(b, lightmap.MaxLight),
	}.times(1.0 / lightmap.Neutral).plus(own)
	if alpha < 255 && alpha > 0 {
		c = c.times(255 / alpha)
	}
	return colour{atMost(c.r, 255), atMost(c.g, 255), atMost(c.b, 255)}, alpha * (1.0 / 255)
}

// turbulence warps the texture coordinates of a liquid, and scales the footprint to match. The game treats every
// liquid's image as 64 texels a side.
func turbulence(u, v float64, pixel *mip.Footprint, skin *scene.Skin, seconds float64) (float64, float64) {
	const side, height, length, period = 64, 8, 128, 6.4
	su, sv := skin.Size[0]/side, skin.Size[1]/side
	u *= su
	v *= sv
	*pixel = mip.Footprint{Ux: pixel.Ux * su, Uy: pixel.Uy * su, Vx: pixel.Vx * sv, Vy: pixel.Vy * sv}
	wave := func(coord float64) float64 {
		return math.Sin(2*math.Pi*(coord*side/length+seconds/period)) * height / side
	}
	return u + wave(v), v + wave(u)
}

// skyColour returns the sky's colour in a direction. The sky is two layers on a flattened dome, which scroll at
// different speeds.
func skyColour(t *scene.Texture, direction geom.Vec, seconds float64) (c colour) {
	const side, dome, flatness, drift = 128, 378, 3, 8
	x := direction[0]
	y := direction[1]
	z := direction[2] * flatness
	scale := dome / math.Sqrt(x*x+y*y+z*z) / side
	scroll := seconds * drift / side
	var clouds colour
	var cover float32
	c.r, c.g, c.b, _ = t.Colour.Bilinear(x*scale+scroll, y*scale+scroll).RGBA()
	clouds.r, clouds.g, clouds.b, cover = t.TopLayer.Bilinear(x*scale+2*scroll, y*scale+2*scroll).RGBA()
	return c.times(1 - cover/255).plus(clouds)
}
