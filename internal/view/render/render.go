// Package render draws a scene in perspective, as Quake does or as Wolfenstein 3D does.
//
// A scene, a [Camera] and a frame go in. Out come pixels, or a list of the bodies that the camera sees. Every pixel
// depends only on those three inputs, so a picture is the same on any number of cores.
package render

import (
	"image"
	"sync"
	"sync/atomic"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// Options says how a scene is drawn.
type Options struct {
	// Fullbright shows each texture at its own brightness. Unlit shades each face only by the way that it faces.
	Fullbright, Unlit bool
	// Gamma is below 1 for a brighter picture.
	Gamma float64
}

// Renderer draws a scene in the first person, one picture at a time. It keeps the lightmaps from one picture to the
// next.
type Renderer struct {
	scene   *scene.Scene
	options Options
	baker   func() *lightmap.Baker
	fog     fog
}

// NewRenderer returns a renderer of a scene.
func NewRenderer(s *scene.Scene, options Options) *Renderer {
	r := &Renderer{scene: s, options: options, baker: func() *lightmap.Baker { return nil }}
	if !options.Fullbright && !options.Unlit {
		r.baker = sync.OnceValue(func() *lightmap.Baker { return lightmap.New(s) })
	}
	if !s.IsCutaway() {
		r.fog = fogOf(s)
	}
	return r
}

// Draw fills an image of the camera's size with what the camera sees, using all cores. Any goroutine may call
// progress, with the fraction of the picture that it has just finished.
func (r *Renderer) Draw(img *image.RGBA, c Camera, frame *scene.Frame, progress func(fraction float64)) {
	sampler := func() *lightmap.Sampler { return nil }
	if baker := r.baker(); baker != nil {
		baker.Trim()
		weights := baker.StyleWeights(frame)
		sampler = func() *lightmap.Sampler { return baker.Sampler(weights) }
	}
	builder := polygonBuilder{Renderer: r, camera: c, frame: frame, sampler: sampler()}
	view := c.frustum()
	_, liquid := r.scene.ContentsAt(c.Eye, frame)
	shared := shader{
		Renderer:    r,
		time:        frame.Time,
		frontalArea: 1 / (view.focal * view.focal),
		gamma:       newGammaTable(liquid, r.options.Gamma),
		img:         img,
		ray: [3]gradient{
			view.rayGradient(geom.Vec{0: 1}),
			view.rayGradient(geom.Vec{1: 1}),
			view.rayGradient(geom.Vec{2: 1}),
		},
	}
	polygons := builder.build(r.scene.Nearest(builder.pointEntities(), c.Eye, frame), builder.addModel)
	eachBand(polygons, c.Width, c.Height, func() func(*band, []int32) {
		own := shared
		own.sampler = sampler()
		return func(b *band, translucent []int32) {
			own.shadeBand(b, translucent)
			progress(float64(b.rows) / float64(c.Height))
		}
	})
}

// Visible returns the entities that the camera sees, in file order. A brush entity is seen by its faces, and a point
// entity by its box. World geometry hides entities, and is not listed.
func (r *Renderer) Visible(c Camera, frame *scene.Frame) []*scene.Body {
	builder := polygonBuilder{Renderer: r, camera: c, frame: frame}
	reached := make([]atomic.Bool, len(r.scene.Bodies))
	// All boxes share this slice, since only the faces' skin, which is always the same, is read later.
	var faces []scene.Face
	polygons := builder.build(builder.pointEntities(), func(view *frustum, b *scene.Body) {
		// A box that stands against a wall must not show through it.
		const slack = -0.5
		if box := frame.Box(b).Grown(geom.Vec{slack, slack, slack}); view.intersects(box) {
			faces = r.scene.AppendBoxFaces(faces[:0], box)
			for i := range faces {
				builder.addFace(view, &faces[i], b, func(*frustum, *polygon) {})
			}
		}
	})
	eachBand(polygons, c.Width, c.Height, func() func(*band, []int32) {
		return func(b *band, translucent []int32) {
			last := int32(noIndex)
			for _, id := range b.polygonIDs[:b.rows*samplesPerPixel*b.width] {
				if id != last && id != noIndex {
					last = id
					reached[polygons[id].body.Index].Store(true)
				}
			}
			for _, id := range translucent {
				if flag := &reached[polygons[id].body.Index]; !flag.Load() {
					b.eachSample(polygons[id], func(int, int, float64) bool {
						flag.Store(true)
						return false
					})
				}
			}
		}
	})
	return reachedBodies(r.scene, reached)
}

func reachedBodies(s *scene.Scene, reached []atomic.Bool) (bodies []*scene.Body) {
	for i, b := range s.Bodies {
		if reached[i].Load() && !b.IsWorldGeometry() && b != s.Player {
			bodies = append(bodies, b)
		}
	}
	return bodies
}
