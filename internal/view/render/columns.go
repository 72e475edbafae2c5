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

// Columns draws a scene as Wolfenstein 3D does: one ray and one strip of wall for each column, with no pitch and no light.
type Columns struct {
	Scene *scene.Scene
	Gamma float64
}

// columnsAtOnce is how many a goroutine takes. Their pixels in one row share a line of its cache.
const columnsAtOnce = 16

var ceilingColour, floorColour = colour{34, 35, 40}, colour{82, 80, 77}

// eachColumn shares the columns of a picture out among the cores.
func eachColumn(width int, start func() func(x int)) {
	parallel.Each((width+columnsAtOnce-1)/columnsAtOnce, func() func(int) {
		do := start()
		return func(part int) {
			for x := part * columnsAtOnce; x < min((part+1)*columnsAtOnce, width); x++ {
				do(x)
			}
		}
	})
}

// Draw is as [Viewer.Draw].
func (r Columns) Draw(picture *image.RGBA, c Camera, at *scene.Moment, progress func(share float64)) {
	cut, figures := newSlice(r.Scene, c, at)
	for _, b := range r.Scene.Nearest(figures, c.Eye, at) {
		cut.addSprite(r.Scene, b, at.Box(b))
	}
	finish := newFinish(0, 1)
	for y := range c.Height {
		row := picture.Pix[y*picture.Stride:][:picture.Stride]
		finish.store(row, floorColour)
		if 2*y < c.Height {
			finish.store(row, ceilingColour)
		}
		for done := 4; done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
	}
	shown := make([][]strip, c.Width)
	eachColumn(c.Width, func() func(int) {
		var strips []strip
		return func(x int) {
			strips = cut.cast(strips[:0], x)
			if many := len(strips) - mostVeils; many > 1 {
				strips = slices.Delete(strips, 1, many)
			}
			shown[x] = slices.Clone(strips)
		}
	})
	for _, strips := range shown {
		for i, s := range strips {
			strips[i].texture = s.face.Skin.At(at.Clock, at.Poses[s.body.Index].IsAlternate)
		}
	}
	eachColumn(c.Width, func() func(int) {
		return func(x int) {
			for _, s := range shown[x] {
				cut.paint(picture, x, s, at.Clock, finish)
			}
			progress(1 / float64(c.Width))
		}
	})
	for i, gamma := 0, newFinish(0, r.Gamma); r.Gamma != 1 && i < len(picture.Pix); i++ {
		picture.Pix[i] = gamma[0][picture.Pix[i]]
	}
}

// paint draws a strip. Its first and last pixels are covered only in part.
func (cut *slice) paint(picture *image.RGBA, x int, s strip, clock float64, finish *finish) {
	direction := cut.direction(x)
	perPixel := s.depth / cut.focal
	top := max(cut.centre[1]-s.top/perPixel, 0)
	bottom := min(cut.centre[1]-s.bottom/perPixel, float64(picture.Rect.Dy()))
	// The step along the wall from this column to the next.
	aside := cut.right.Sub(direction.Mul(cut.right.Dot(s.face.Normal) / direction.Dot(s.face.Normal))).Mul(perPixel)
	uv, skin := &s.face.UV, s.face.Skin
	middle := uv.UV(cut.eye.Add(direction.Mul(s.depth)).Sub(s.offset))
	pixel := mip.Footprint{Ux: uv.Axes[0].Dot(aside), Vx: uv.Axes[1].Dot(aside), Uy: -uv.Axes[0][2] * perPixel, Vy: -uv.Axes[1][2] * perPixel}
	brightness := s.shade * lightmap.Normal
	opacity := float32(skin.Opacity)
	var texture filters
	texture.prepare(s.texture, &pixel)
	isPlain := skin.Blend == material.Opaque && skin.Surface != level.Sky && pixel.Uy == 0 && s.texture.Over == nil
	for y, end := int(top), int(math.Ceil(bottom)); y < end; y++ {
		down := float64(y) + 0.5 - cut.centre[1]
		var c colour
		alpha, v := float32(1), middle[1]+down*pixel.Vy
		if skin.Surface == level.Sky {
			c = skyColour(s.texture, direction.Sub(geom.Vec{2: down / cut.focal}), clock)
		} else {
			base, glow := texture.at(middle[0]+down*pixel.Uy, v)
			c, alpha = lit(base, glow, brightness, brightness, brightness)
		}
		stored := picture.Pix[y*picture.Stride+4*x:]
		isWhole := skin.Blend == material.Opaque && y != int(top) && y != end-1
		if !isWhole {
			covered := float32(min(float64(y+1), bottom) - max(float64(y), top))
			c = colour{float32(stored[0]), float32(stored[1]), float32(stored[2])}.toward(c, alpha*opacity*covered)
		}
		finish.store(stored, c)
		if !isWhole || !isPlain {
			continue
		}
		// From close by, many pixels in a row show one texel.
		for last := min(y+texture.base.Steady(v, pixel.Vy), end-2); y < last; y++ {
			*(*[4]byte)(picture.Pix[(y+1)*picture.Stride+4*x:]) = [4]byte(stored)
		}
	}
}

// Visible is as [Viewer.Visible], for the rays of the columns. A point entity is reached by its sprite.
func (r Columns) Visible(c Camera, at *scene.Moment) []*scene.Body {
	cut, figures := newSlice(r.Scene, c, at)
	for _, b := range figures {
		cut.addSprite(r.Scene, b, at.Box(b))
	}
	reached := make([]atomic.Bool, len(r.Scene.Bodies))
	eachColumn(c.Width, func() func(int) {
		var strips []strip
		return func(x int) {
			strips = cut.cast(strips[:0], x)
			for _, s := range strips {
				reached[s.body.Index].Store(true)
			}
		}
	})
	return reachedBodies(r.Scene, reached)
}
