package render

import (
	"image"
	"math"
	"sync/atomic"

	"mappipe/internal/cores"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/light"
	"mappipe/internal/material"
	"mappipe/internal/mip"
	"mappipe/internal/scene"
)

// Columns draws a scene as Wolfenstein 3D does: one ray and one strip of wall for each column, with no pitch and no light.
type Columns struct {
	Scene *scene.Scene
	Gamma float64
}

// columnsAtOnce is how many a goroutine takes. Their pixels in one row share a line of its cache.
const columnsAtOnce = 16

var ceilingColour, floorColour = colour{44, 44, 48}, colour{96, 94, 92}

// each casts the rays of a picture on all cores.
func (cut *slice) each(width int, use func(x int, strips []strip)) {
	cores.Each((width+columnsAtOnce-1)/columnsAtOnce, func() func(int) {
		var strips []strip
		return func(part int) {
			for x := part * columnsAtOnce; x < min((part+1)*columnsAtOnce, width); x++ {
				strips = cut.cast(strips[:0], x)
				use(x, strips)
			}
		}
	})
}

// Draw is as [Viewer.Draw].
func (r Columns) Draw(c Camera, at *scene.Moment, progress func(share float64)) *image.RGBA {
	cut, finish, picture := newSlice(r.Scene, c, at), newFinish(0, 1), image.NewRGBA(image.Rect(0, 0, c.Width, c.Height))
	for y := range c.Height {
		row := picture.Pix[y*picture.Stride:][:picture.Stride]
		if finish.store(row, floorColour); 2*y < c.Height {
			finish.store(row, ceilingColour)
		}
		for done := 4; done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
	}
	cut.each(c.Width, func(x int, strips []strip) {
		for _, s := range strips[max(len(strips)-2*mostVeils, 0):] {
			cut.paint(picture, x, s, at.Clock, finish)
		}
		progress(1 / float64(c.Width))
	})
	for i, gamma := 0, newFinish(0, r.Gamma); r.Gamma != 1 && i < len(picture.Pix); i++ {
		picture.Pix[i] = gamma[0][picture.Pix[i]]
	}
	return picture
}

// paint draws a strip. Its first and last pixels are covered only in part.
func (cut *slice) paint(picture *image.RGBA, x int, s strip, clock float64, finish *finish) {
	direction, perPixel := cut.direction(x), s.depth/cut.focal
	top, bottom := max(cut.centre[1]-s.top/perPixel, 0), min(cut.centre[1]-s.bottom/perPixel, float64(picture.Rect.Dy()))
	// The step along the wall from this column to the next.
	aside := cut.right.Sub(direction.Mul(cut.right.Dot(s.face.Normal) / direction.Dot(s.face.Normal))).Mul(perPixel)
	uv, skin := &s.face.UV, s.face.Skin
	middle := uv.UV(cut.eye.Add(direction.Mul(s.depth)).Sub(s.offset))
	pixel := mip.Footprint{Ux: uv.Axes[0].Dot(aside), Vx: uv.Axes[1].Dot(aside), Uy: -uv.Axes[0][2] * perPixel, Vy: -uv.Axes[1][2] * perPixel}
	brightness, opacity := s.shade*light.Normal, float32(skin.Opacity)
	for y, end := int(top), int(math.Ceil(bottom)); y < end; y++ {
		down := float64(y) + 0.5 - cut.centre[1]
		c, alpha := colour{}, float32(1)
		if pixel.U, pixel.V = middle[0]+down*pixel.Uy, middle[1]+down*pixel.Vy; skin.Surface == level.Sky {
			c = skyColour(s.texture, direction.Sub(geom.Vec{2: down / cut.focal}), clock)
		} else {
			c, alpha = lit(s.texture, &pixel, brightness, brightness, brightness)
		}
		stored := picture.Pix[y*picture.Stride+4*x:]
		if skin.Blend != material.Opaque || y == int(top) || y == end-1 {
			covered := float32(min(float64(y+1), bottom) - max(float64(y), top))
			c = colour{float32(stored[0]), float32(stored[1]), float32(stored[2])}.toward(c, alpha*opacity*covered)
		}
		finish.store(stored, c)
	}
}

// Visible is as [Viewer.Visible], for the rays of the columns. A point entity is reached by its sprite.
func (r Columns) Visible(c Camera, at *scene.Moment) []*scene.Body {
	reached := make([]atomic.Bool, len(r.Scene.Bodies))
	newSlice(r.Scene, c, at).each(c.Width, func(_ int, strips []strip) {
		for _, s := range strips {
			reached[s.body.Index].Store(true)
		}
	})
	return reachedBodies(r.Scene, reached)
}
