package render

import (
	"image"
	"image/color"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"mappipe/internal/geom"
	"mappipe/internal/level"
)

const (
	// Light costs a ray for each lamp in reach, so it is sampled only at the
	// corners of cells this many pixels wide, wherever those agree.
	cellSize = 4
	// smooth is the most by which corners may differ and agree.
	smooth = 0.04
	// bandHeight is how many rows of pixels a goroutine takes at once.
	bandHeight = 8 * cellSize
)

// drawing is a picture under way.
type drawing struct {
	*Scene
	lens
	lit     bool
	liquid  int32 // a face of the one that the eye is in
	picture *image.RGBA
	seen    []int32 // the face at each pixel
}

// sample is the face and the light at a pixel.
type sample struct {
	face  int32
	light geom.Vec
}

// Draw returns what the camera sees, using all cores.
func (s *Scene) Draw(c Camera) *image.RGBA {
	d := drawing{
		Scene: s, lens: c.lens(), lit: s.lights.some && !c.Unlit,
		picture: image.NewRGBA(image.Rect(0, 0, c.Width, c.Height)), seen: make([]int32, c.Width*c.Height),
	}
	_, d.liquid = s.around(c.Eye)
	inBands(c.Height, d.drawBand)
	return d.softened()
}

// inBands shares the rows of a picture out among the cores.
func inBands(height int, do func(top, bottom int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for bottom := int(next.Add(bandHeight)); bottom-bandHeight < height; bottom = int(next.Add(bandHeight)) {
				do(bottom-bandHeight, min(bottom, height))
			}
		})
	}
	workers.Wait()
}

func (d *drawing) see(x, y float64) (geom.Ray, hit) {
	ray := d.ray(x, y)
	return ray, d.trace(&ray, d.liquid != noFace)
}

func (d *drawing) drawBand(top, bottom int) {
	var suspects []int32
	if d.lit {
		suspects = make([]int32, len(d.lights.all))
	}
	width := d.picture.Rect.Dx()
	above, below := make([]sample, width/cellSize+2), make([]sample, width/cellSize+2)
	sampleRow := func(row []sample, y int) {
		for i := range row {
			ray, h := d.see(float64(i*cellSize), float64(y))
			row[i] = sample{h.face, d.light(&ray, h, suspects)}
		}
	}
	sampleRow(below, top)
	for y := top; y < bottom; y++ {
		if y%cellSize == 0 {
			above, below = below, above
			sampleRow(below, y+cellSize)
		}
		for x := range width {
			ray, h := d.see(float64(x), float64(y))
			i := x / cellSize
			light, ok := blend(h.face, &[4]sample{above[i], above[i+1], below[i], below[i+1]}, x%cellSize, y%cellSize)
			if !ok {
				light = d.light(&ray, h, suspects)
			}
			d.seen[y*width+x] = h.face
			d.picture.SetRGBA(x, y, toPixel(d.colour(&ray, h, light)))
		}
	}
}

// blend returns the light at a pixel in a cell, if the corners are on its face and agree.
func blend(face int32, corners *[4]sample, x, y int) (light geom.Vec, ok bool) {
	for i := range corners {
		if corners[i].face != face || corners[i].light.Sub(corners[0].light).LenSqr() > 3*smooth*smooth {
			return light, false
		}
	}
	across, down := float64(x)/cellSize, float64(y)/cellSize
	return mix(mix(corners[0].light, corners[1].light, across), mix(corners[2].light, corners[3].light, across), down), true
}

func (d *drawing) light(ray *geom.Ray, h hit, suspects []int32) geom.Vec {
	if h.face == noFace {
		return white
	}
	f := &d.faces[h.face]
	if f.surface != level.Opaque || f.material.Glows {
		suspects = nil
	}
	return d.lightAt(ray.At(h.distance), f.normal, suspects)
}

func (d *drawing) colour(ray *geom.Ray, h hit, light geom.Vec) geom.Vec {
	var colour geom.Vec
	switch {
	case h.face == noFace:
		colour = voidColour
	case d.faces[h.face].surface == level.Sky:
		colour = skyColour(ray.Direction)
	default:
		f := &d.faces[h.face]
		if uv, blur := f.projection.UV(ray.At(h.distance)), d.blur(ray, h); f.surface == level.Liquid {
			colour = f.material.Colour.Mul(ripples(uv, blur))
		} else {
			colour = f.material.Colour.Mul(f.material.Pattern(uv, blur))
		}
		colour = geom.Vec{colour[0] * light[0], colour[1] * light[1], colour[2] * light[2]}
	}
	if d.liquid != noFace {
		colour = mix(colour, d.faces[d.liquid].material.Colour, 0.45)
	}
	return colour
}

// blur returns how many texels a pixel covers along each of a face's texture axes.
func (d *drawing) blur(ray *geom.Ray, h hit) (texels [2]float64) {
	f := &d.faces[h.face]
	for _, step := range [2]geom.Vec{d.right, d.down} {
		onFace := step.Sub(ray.Direction.Mul(step.Dot(f.normal) / ray.Direction.Dot(f.normal)))
		for k := range texels {
			texels[k] += math.Abs(onFace.Dot(f.projection.Axes[k])) * h.distance
		}
	}
	return texels
}

// toPixel rolls bright light off toward white, so that lit surfaces keep their detail.
func toPixel(colour geom.Vec) color.RGBA {
	const knee = 0.7
	var channels [3]uint8
	for k, x := range colour {
		if over := (x - knee) / (1 - knee); over > 0 {
			x = knee + (1-knee)*over/(1+over)
		}
		channels[k] = uint8(255*x + 0.5)
	}
	return color.RGBA{channels[0], channels[1], channels[2], 255}
}
