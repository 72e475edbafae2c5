package render

import (
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

// Projector tells an overlay where the points of a level are in a camera's picture, and whether they can be seen.
type Projector struct {
	frustum
	occluders func() *scene.Solids
}

// NewProjector returns the projector of a camera in a frame.
func NewProjector(s *scene.Scene, c Camera, frame *scene.Frame) *Projector {
	return &Projector{c.frustum(), sync.OnceValue(func() *scene.Solids {
		if s.IsCutaway() {
			return nil
		}
		return s.Occluders(frame)
	})}
}

// Project returns the screen positions of the part of a line that is in view, and whether any part is.
func (p *Projector) Project(a, b geom.Vec) (from, to canvas.Point, ok bool) {
	a, b, ok = geom.ClipSegment(a, b, p.planes[:])
	if ok {
		from, _ = p.project(a)
		to, _ = p.project(b)
	}
	return from, to, ok
}

// Flatten returns the screen positions of the part of a convex polygon, or of a line, that is in front of the eye.
func (p *Projector) Flatten(corners geom.Winding) []canvas.Point {
	near := p.planes[len(p.planes)-1:]
	if len(corners) != 2 {
		corners = corners.AppendClipped(nil, near[0])
	} else if a, b, ok := geom.ClipSegment(corners[0], corners[1], near); ok {
		corners = geom.Winding{a, b}
	} else {
		return nil
	}
	points := make([]canvas.Point, len(corners))
	for i, corner := range corners {
		points[i], _ = p.project(corner)
	}
	return points
}

// Sees reports whether a box is in view, and nothing hides its centre or the centre of one of its sides.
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

// Hides reports whether a point is out of view, or something is between it and the eye.
func (p *Projector) Hides(point geom.Vec) bool {
	if !p.intersects(geom.BoxAround(point)) {
		return true
	}
	return p.occluders() != nil && !p.occluders().IsClear(p.eye, point, new(int32))
}
