// Package render draws a scene in perspective, as Quake does or as Wolfenstein 3D does.
//
// A scene, a [Camera] and a moment go in, and pixels come out, or the bodies that
// the camera's rays reach. Every pixel depends only on those three, so a picture is
// the same on any number of cores.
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
	// Fullbright shows each texture as it was painted, and Unlit shades it by the way that it faces.
	Fullbright, Unlit bool
	// Gamma is below 1 for a brighter picture.
	Gamma float64
}

// Renderer draws a scene in the first person, one picture at a time. It keeps the lightmaps from one to the next.
type Renderer struct {
	scene   *scene.Scene
	options Options
	baker   func() *lightmap.Baker
	fog     fog
}

// NewRenderer returns the viewer of a scene.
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

// Draw fills a picture of the camera's size with what it sees, using all cores.
// Progress is told, from any of them, of each share of the picture that is done.
func (r *Renderer) Draw(img *image.RGBA, c Camera, frame *scene.Frame, progress func(share float64)) {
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
		Renderer: r, time: frame.Time, frontalArea: 1 / (view.focal * view.focal), gamma: newGammaTable(liquid, r.options.Gamma),
		ray: [3]gradient{view.rayGradient(geom.Vec{0: 1}), view.rayGradient(geom.Vec{1: 1}), view.rayGradient(geom.Vec{2: 1})},
		img: img,
	}
	eachBand(builder.build(r.scene.Nearest(builder.pointEntities(), c.Eye, frame), builder.addModel), c.Width, c.Height, func() func(*band, []int32) {
		own := shared
		own.sampler = sampler()
		return func(b *band, translucent []int32) {
			own.shadeBand(b, translucent)
			progress(float64(b.rows) / float64(c.Height))
		}
	})
}

// Visible returns the entities that a ray reaches before a wall, in file order: a brush entity
// by a face, and a point entity by its box. The world, and what is joined to it, is the wall.
func (r *Renderer) Visible(c Camera, frame *scene.Frame) []*scene.Body {
	builder := polygonBuilder{Renderer: r, camera: c, frame: frame}
	reached := make([]atomic.Bool, len(r.scene.Bodies))
	// The boxes share these, since only their one skin is looked at later.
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
