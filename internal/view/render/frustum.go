package render

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
)

// nearClip is the least depth of what is drawn.
const nearClip = 0.1

// frustum turns points into places in the picture, and those into rays. A pixel's middle is at a half.
type frustum struct {
	eye, forward, right, up geom.Vec
	focal                   float64 // pixels to a unit at a depth of 1
	centre                  canvas.Point
	// planes enclose what is in view.
	planes [5]geom.Plane
}

func (c *Camera) frustum() frustum {
	f := frustum{eye: c.Eye, centre: canvas.Point{float64(c.Width) / 2, float64(c.Height) / 2}}
	f.forward, f.right, f.up = geom.Axes(c.Yaw, c.Pitch)
	f.focal = f.centre[0] / c.halfWidth()
	return f.toLocal(geom.Vec{}, 0)
}

// toLocal returns the lens in the coordinates of something that has been turned by a yaw and then moved.
func (f frustum) toLocal(offset geom.Vec, yaw float64) frustum {
	sin, cos := geom.SinCos(yaw)
	f.eye = f.eye.Sub(offset)
	for _, v := range [...]*geom.Vec{&f.eye, &f.forward, &f.right, &f.up} {
		v[0], v[1] = cos*v[0]+sin*v[1], cos*v[1]-sin*v[0]
	}
	for i := range 4 {
		outward := [2]geom.Vec{f.right, f.up}[i/2].Mul(float64(1 - i%2*2))
		normal := outward.Sub(f.forward.Mul((f.centre[i/2] + 1) / f.focal))
		f.planes[i] = geom.NewPlane(normal, normal.Dot(f.eye))
	}
	f.planes[4] = geom.Plane{Normal: f.forward.Mul(-1), Dist: -f.forward.Dot(f.eye) - nearClip}
	return f
}

// intersects reports whether some of a box may be in view.
func (f *frustum) intersects(box geom.Box) bool {
	for _, side := range f.planes {
		if least, _ := box.DistanceRange(side); !(least <= 0) {
			return false
		}
	}
	return true
}

// project returns the place of a point in front of the eye, and 1 over its depth.
func (f *frustum) project(p geom.Vec) (point canvas.Point, invDepth float64) {
	p = p.Sub(f.eye)
	invDepth = 1 / p.Dot(f.forward)
	return canvas.Point{f.centre[0] + f.focal*invDepth*p.Dot(f.right), f.centre[1] - f.focal*invDepth*p.Dot(f.up)}, invDepth
}

// gradient is a value that changes evenly across the picture: along x, along y, and at the top left.
type gradient [3]float64

func (r *gradient) at(x, y float64) float64 { return r[0]*x + r[1]*y + r[2] }

// rayGradient returns how far the ray through each place goes along an axis, for each unit of depth.
func (f *frustum) rayGradient(axis geom.Vec) gradient {
	x := axis.Dot(f.right) / f.focal
	y := -axis.Dot(f.up) / f.focal
	return gradient{x, y, axis.Dot(f.forward) - x*f.centre[0] - y*f.centre[1]}
}

// planeGradient returns axis·p + offset, times the nearness, for the points p of a plane that has that nearness.
func (f *frustum) planeGradient(invDepth *gradient, axis geom.Vec, offset float64) gradient {
	r := f.rayGradient(axis)
	atEye := axis.Dot(f.eye) + offset
	return gradient{r[0] + atEye*invDepth[0], r[1] + atEye*invDepth[1], r[2] + atEye*invDepth[2]}
}
