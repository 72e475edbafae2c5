package render

import (
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

// Projector tells what is drawn over a picture where things are in it.
type Projector struct {
	frustum
	frame     *scene.Frame
	occluders func() *scene.Solids
}

// NewProjector returns that of a camera at a moment.
func NewProjector(s *scene.Scene, c Camera, frame *scene.Frame) *Projector {
	return &Projector{c.frustum(), frame, sync.OnceValue(func() *scene.Solids {
		if s.IsCutaway() {
			return nil
		}
		return s.Occluders(frame)
	})}
}

// Project returns the part of a line that is in view, and whether there is one.
func (p *Projector) Project(a, b geom.Vec) (from, to canvas.Point, ok bool) {
	a, b, ok = geom.ClipSegment(a, b, p.planes[:])
	if ok {
		from, _ = p.project(a)
		to, _ = p.project(b)
	}
	return from, to, ok
}

// Sees reports whether a box is in view, and nothing stands before the middle of it or one of its sides.
func (p *Projector) Sees(box geom.Box) bool {
	const slack = 2
	box = box.Grown(geom.Vec{slack, slack, slack})
	lastOccluder := int32(0)
	for i := 0; i < 7 && p.intersects(box); i++ {
		point := box.Centre()
		if i < 6 {
			point[i/2] = [2]geom.Vec{box.Min, box.Max}[i%2][i/2]
		}
		if p.occluders() == nil || p.occluders().IsClear(p.eye, point, &lastOccluder) {
			return true
		}
	}
	return false
}
