package render

import (
	"image"
	"math"
	"slices"
	"sync/atomic"

	"mappipe/internal/base/geom"
	"mappipe/internal/base/parallel"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/mip"
	"mappipe/internal/view/scene"
)

// Raycaster draws a scene as Wolfenstein 3D does: one ray and one strip of wall for each column, with no pitch and no
// lighting.
type Raycaster struct {
	Scene *scene.Scene
	Gamma float64
}

// columnsPerTask is how many columns a goroutine takes at once. Their pixels in one row share a cache line.
const columnsPerTask = 16

var ceilingColour, floorColour = colour{34, 35, 40}, colour{82, 80, 77}

// eachColumn divides the columns of a picture among the cores. Each goroutine calls start once.
func eachColumn(width int, start func() func(x int)) {
	parallel.Each((width+columnsPerTask-1)/columnsPerTask, func() func(int) {
		do := start()
		return func(part int) {
			for x := part * columnsPerTask; x < min((part+1)*columnsPerTask, width); x++ {
				do(x)
			}
		}
	})
}

// Draw is like [Renderer.Draw].
func (r Raycaster) Draw(img *image.RGBA, c Camera, frame *scene.Frame, progress func(fraction float64)) {
	sec, pointEntities := newSection(r.Scene, c, frame)
	for _, b := range r.Scene.Nearest(pointEntities, c.Eye, frame) {
		sec.addSprite(r.Scene, b, frame.Box(b))
	}
	identity := newGammaTable(0, 1)
	for y := range c.Height {
		row := img.Pix[y*img.Stride:][:img.Stride]
		identity.store(row, floorColour)
		if 2*y < c.Height {
			identity.store(row, ceilingColour)
		}
		for done := 4; done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
	}
	shown := make([][]strip, c.Width)
	eachColumn(c.Width, func() func(int) {
		var strips []strip
		return func(x int) {
			strips = sec.cast(strips[:0], x)
			if excess := len(strips) - maxFragments; excess > 1 {
				strips = slices.Delete(strips, 1, excess)
			}
			shown[x] = slices.Clone(strips)
		}
	})
	for _, strips := range shown {
		for i, s := range strips {
			strips[i].texture = s.face.Skin.At(frame.Time, frame.Poses[s.body.Index].IsAlternate)
		}
	}
	eachColumn(c.Width, func() func(int) {
		return func(x int) {
			for _, s := range shown[x] {
				sec.drawStrip(img, x, s, frame.Time, identity)
			}
			progress(1 / float64(c.Width))
		}
	})
	if r.Gamma != 1 {
		gamma := newGammaTable(0, r.Gamma)
		for i, value := range img.Pix {
			img.Pix[i] = gamma[0][value]
		}
	}
}

// drawStrip draws a strip in column x. The strip covers its first and last pixels only in part.
func (sec *section) drawStrip(img *image.RGBA, x int, s strip, seconds float64, gamma *gammaTable) {
	direction := sec.direction(x)
	perPixel := s.depth / sec.focal
	top := max(sec.centre[1]-s.top/perPixel, 0)
	bottom := min(sec.centre[1]-s.bottom/perPixel, float64(img.Rect.Dy()))
	// aside is the step along the wall from this column to the next.
	aside := sec.right.Sub(direction.Mul(sec.right.Dot(s.face.Normal) / direction.Dot(s.face.Normal))).Mul(perPixel)
	uv, skin := &s.face.UV, s.face.Skin
	middle := uv.UV(sec.eye.Add(direction.Mul(s.depth)).Sub(s.offset))
	pixel := mip.Footprint{
		Ux: uv.Axes[0].Dot(aside),
		Vx: uv.Axes[1].Dot(aside),
		Uy: -uv.Axes[0][2] * perPixel,
		Vy: -uv.Axes[1][2] * perPixel,
	}
	brightness := s.shade * lightmap.Neutral
	opacity := float32(skin.Opacity)
	var texture filters
	texture.prepare(s.texture, &pixel)
	isPlain := skin.Blend == material.Opaque && skin.Surface != level.Sky && pixel.Uy == 0 && s.texture.TopLayer == nil
	for y, end := int(top), int(math.Ceil(bottom)); y < end; y++ {
		down := float64(y) + 0.5 - sec.centre[1]
		var c colour
		alpha := float32(1)
		v := middle[1] + down*pixel.Vy
		if skin.Surface == level.Sky {
			c = skyColour(s.texture, direction.Sub(geom.Vec{2: down / sec.focal}), seconds)
		} else {
			base, emissive := texture.at(middle[0]+down*pixel.Uy, v)
			c, alpha = applyLight(base, emissive, brightness, brightness, brightness)
		}
		stored := img.Pix[y*img.Stride+4*x:]
		isWhole := skin.Blend == material.Opaque && y != int(top) && y != end-1
		if !isWhole {
			coverage := float32(min(float64(y+1), bottom) - max(float64(y), top))
			c = colour{float32(stored[0]), float32(stored[1]), float32(stored[2])}.lerp(c, alpha*opacity*coverage)
		}
		gamma.store(stored, c)
		if !isWhole || !isPlain {
			continue
		}
		// Close to a wall, a run of pixels shows one texel, and can be copied.
		for last := min(y+texture.base.RunLength(v, pixel.Vy), end-2); y < last; y++ {
			*(*[4]byte)(img.Pix[(y+1)*img.Stride+4*x:]) = [4]byte(stored)
		}
	}
}

// Visible is like [Renderer.Visible], for the rays of the columns. A point entity is visible if its sprite is.
func (r Raycaster) Visible(c Camera, frame *scene.Frame) []*scene.Body {
	sec, pointEntities := newSection(r.Scene, c, frame)
	for _, b := range pointEntities {
		sec.addSprite(r.Scene, b, frame.Box(b))
	}
	reached := make([]atomic.Bool, len(r.Scene.Bodies))
	eachColumn(c.Width, func() func(int) {
		var strips []strip
		return func(x int) {
			strips = sec.cast(strips[:0], x)
			for _, s := range strips {
				reached[s.body.Index].Store(true)
			}
		}
	})
	return reachedBodies(r.Scene, reached)
}
