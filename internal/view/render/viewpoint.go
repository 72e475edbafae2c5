package render

import (
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

// Viewpoint tells what is drawn over a picture where things are in it.
type Viewpoint struct {
	lens
	at        *scene.Moment
	obstacles func() *scene.Solids
}

// NewViewpoint returns that of a camera at a moment.
func NewViewpoint(s *scene.Scene, c Camera, at *scene.Moment) *Viewpoint {
	return &Viewpoint{c.lens(), at, sync.OnceValue(func() *scene.Solids {
		if s.IsOpened() {
			return nil
		}
		return s.Obstacles(at)
	})}
}

// Project returns the part of a line that is in view, and whether there is one.
func (v *Viewpoint) Project(a, b geom.Vec) (from, to canvas.Point, ok bool) {
	a, b, ok = geom.ClipSegment(a, b, v.sides[:])
	if ok {
		from, _ = v.project(a)
		to, _ = v.project(b)
	}
	return from, to, ok
}

// Sees reports whether a box is in view, and nothing stands before the middle of it or one of its sides.
func (v *Viewpoint) Sees(box geom.Box) bool {
	const slack = 2
	box = box.Grown(geom.Vec{slack, slack, slack})
	suspect := int32(0)
	for i := 0; i < 7 && v.mayShow(box); i++ {
		p := box.Centre()
		if i < 6 {
			p[i/2] = [2]geom.Vec{box.Min, box.Max}[i%2][i/2]
		}
		if v.obstacles() == nil || v.obstacles().IsClear(v.eye, p, &suspect) {
			return true
		}
	}
	return false
}
