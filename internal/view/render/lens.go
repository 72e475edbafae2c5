package render

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
)

// nearest is the least depth of what is drawn.
const nearest = 0.1

// lens turns points into places in the picture, and those into rays. A pixel's middle is at a half.
type lens struct {
	eye, forward, right, up geom.Vec
	focal                   float64 // pixels to a unit at a depth of 1
	centre                  canvas.Point
	// sides enclose what is in view.
	sides [5]geom.Plane
}

func (c *Camera) lens() lens {
	l := lens{eye: c.Eye, centre: canvas.Point{float64(c.Width) / 2, float64(c.Height) / 2}}
	l.forward, l.right, l.up = geom.Axes(c.Yaw, c.Pitch)
	l.focal = l.centre[0] / c.halfWidth()
	return l.inside(geom.Vec{}, 0)
}

// inside returns the lens in the coordinates of something that has been turned by a yaw and then moved.
func (l lens) inside(offset geom.Vec, yaw float64) lens {
	sin, cos := geom.SinCos(yaw)
	l.eye = l.eye.Sub(offset)
	for _, v := range [...]*geom.Vec{&l.eye, &l.forward, &l.right, &l.up} {
		v[0], v[1] = cos*v[0]+sin*v[1], cos*v[1]-sin*v[0]
	}
	for i := range 4 {
		outward := [2]geom.Vec{l.right, l.up}[i/2].Mul(float64(1 - i%2*2))
		normal := outward.Sub(l.forward.Mul((l.centre[i/2] + 1) / l.focal))
		l.sides[i] = geom.NewPlane(normal, normal.Dot(l.eye))
	}
	l.sides[4] = geom.Plane{Normal: l.forward.Mul(-1), Dist: -l.forward.Dot(l.eye) - nearest}
	return l
}

// mayShow reports whether some of a box may be in view.
func (l *lens) mayShow(box geom.Box) bool {
	for _, side := range l.sides {
		if least, _ := box.DistanceRange(side); !(least <= 0) {
			return false
		}
	}
	return true
}

// project returns the place of a point in front of the eye, and 1 over its depth.
func (l *lens) project(p geom.Vec) (at canvas.Point, nearness float64) {
	p = p.Sub(l.eye)
	nearness = 1 / p.Dot(l.forward)
	return canvas.Point{l.centre[0] + l.focal*nearness*p.Dot(l.right), l.centre[1] - l.focal*nearness*p.Dot(l.up)}, nearness
}

// ramp is a value that changes evenly across the picture: along x, along y, and at the top left.
type ramp [3]float64

func (r *ramp) at(x, y float64) float64 { return r[0]*x + r[1]*y + r[2] }

// along returns how far the ray through each place goes along an axis, for each unit of depth.
func (l *lens) along(axis geom.Vec) ramp {
	x := axis.Dot(l.right) / l.focal
	y := -axis.Dot(l.up) / l.focal
	return ramp{x, y, axis.Dot(l.forward) - x*l.centre[0] - y*l.centre[1]}
}

// over returns axis·p + offset, times the nearness, for the points p of a plane that has that nearness.
func (l *lens) over(nearness *ramp, axis geom.Vec, offset float64) ramp {
	r := l.along(axis)
	atEye := axis.Dot(l.eye) + offset
	return ramp{r[0] + atEye*nearness[0], r[1] + atEye*nearness[1], r[2] + atEye*nearness[2]}
}
