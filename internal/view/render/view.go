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

// Viewer draws a scene in the first person, one picture at a time. It keeps the lightmaps from one to the next.
type Viewer struct {
	scene   *scene.Scene
	options Options
	baker   func() *lightmap.Baker
	fog     fog
}

// NewViewer returns the viewer of a scene.
func NewViewer(s *scene.Scene, options Options) *Viewer {
	v := &Viewer{scene: s, options: options, baker: func() *lightmap.Baker { return nil }}
	if !options.Fullbright && !options.Unlit {
		v.baker = sync.OnceValue(func() *lightmap.Baker { return lightmap.New(s) })
	}
	if !s.IsOpened() {
		v.fog = fogOf(s)
	}
	return v
}

// Draw fills a picture of the camera's size with what it sees, using all cores.
// Progress is told, from any of them, of each share of the picture that is done.
func (v *Viewer) Draw(picture *image.RGBA, c Camera, at *scene.Moment, progress func(share float64)) {
	sampler := func() *lightmap.Sampler { return nil }
	if baker := v.baker(); baker != nil {
		baker.Trim()
		weights := baker.Weights(at)
		sampler = func() *lightmap.Sampler { return baker.Sampler(weights) }
	}
	s := stage{Viewer: v, camera: c, at: at, sampler: sampler()}
	view := c.lens()
	_, liquid := v.scene.Around(c.Eye, at)
	shared := painter{
		Viewer: v, clock: at.Clock, frontal: 1 / (view.focal * view.focal), finish: newFinish(liquid, v.options.Gamma),
		ray:     [3]ramp{view.along(geom.Vec{0: 1}), view.along(geom.Vec{1: 1}), view.along(geom.Vec{2: 1})},
		picture: picture,
	}
	eachBand(s.gather(v.scene.Nearest(s.figures(), c.Eye, at), s.addFigure), c.Width, c.Height, func() func(*band, []int32) {
		w := shared
		w.sampler = sampler()
		return func(b *band, seeThrough []int32) {
			w.paint(b, seeThrough)
			progress(float64(b.rows) / float64(c.Height))
		}
	})
}

// Visible returns the entities that a ray reaches before a wall, in file order: a brush entity
// by a face, and a point entity by its box. The world, and what is joined to it, is the wall.
func (v *Viewer) Visible(c Camera, at *scene.Moment) []*scene.Body {
	s := stage{Viewer: v, camera: c, at: at}
	reached := make([]atomic.Bool, len(v.scene.Bodies))
	// The boxes share these, since only their one skin is looked at later.
	var faces []scene.Face
	polygons := s.gather(s.figures(), func(view *lens, b *scene.Body) {
		// A box that stands against a wall must not show through it.
		const slack = -0.5
		if box := at.Box(b).Grown(geom.Vec{slack, slack, slack}); view.mayShow(box) {
			faces = v.scene.AppendBoxFaces(faces[:0], box)
			for i := range faces {
				s.addFace(view, &faces[i], b, func(*lens, *polygon) {})
			}
		}
	})
	eachBand(polygons, c.Width, c.Height, func() func(*band, []int32) {
		return func(b *band, seeThrough []int32) {
			last := int32(nothing)
			for _, id := range b.met[:b.rows*rays*b.width] {
				if id != last && id != nothing {
					last = id
					reached[polygons[id].body.Index].Store(true)
				}
			}
			for _, id := range seeThrough {
				if flag := &reached[polygons[id].body.Index]; !flag.Load() {
					b.eachRay(polygons[id], func(int, int, float64) bool {
						flag.Store(true)
						return false
					})
				}
			}
		}
	})
	return reachedBodies(v.scene, reached)
}

func reachedBodies(s *scene.Scene, reached []atomic.Bool) (bodies []*scene.Body) {
	for i, b := range s.Bodies {
		if reached[i].Load() && !b.IsWall() && b != s.Player {
			bodies = append(bodies, b)
		}
	}
	return bodies
}
