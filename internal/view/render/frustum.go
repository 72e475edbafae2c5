package render

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
)

// nearClip is the depth of the near clipping plane.
const nearClip = 0.1

// frustum is a camera's projection: it turns points into screen positions, and screen positions into rays. The centre
// of a pixel is at a half in each coordinate.
type frustum struct {
	eye, forward, right, up geom.Vec
	focal                   float64 // pixels per map unit at a depth of 1
	centre                  canvas.Point
	// planes enclose what is in view: the four sides, and the near plane.
	planes [5]geom.Plane
}

func (c *Camera) frustum() frustum {
	f := frustum{eye: c.Eye, centre: canvas.Point{float64(c.Width) / 2, float64(c.Height) / 2}}
	f.forward, f.right, f.up = geom.Axes(c.Yaw, c.Pitch)
	f.focal = f.centre[0] / c.halfWidth()
	return f.toLocal(geom.Vec{}, 0)
}

// toLocal returns the frustum in the local coordinates of a body that has been turned by a yaw and then moved.
func (f frustum) toLocal(offset geom.Vec, yaw float64) frustum {
	sin, cos := geom.SinCos(yaw)
	f.eye = f.eye.Sub(offset)
	for _, v := range [...]*geom.Vec{&f.eye, &f.forward, &f.right, &f.up} {
		x, y := v[0], v[1]
		v[0] = cos*x + sin*y
		v[1] = cos*y - sin*x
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
		if nearest, _ := box.DistanceRange(side); !(nearest <= 0) {
			return false
		}
	}
	return true
}

// project returns the screen position of a point in front of the eye, and its inverse depth.
func (f *frustum) project(p geom.Vec) (point canvas.Point, invDepth float64) {
	p = p.Sub(f.eye)
	invDepth = 1 / p.Dot(f.forward)
	return canvas.Point{
		f.centre[0] + f.focal*invDepth*p.Dot(f.right),
		f.centre[1] - f.focal*invDepth*p.Dot(f.up),
	}, invDepth
}

// gradient is a linear function of the screen position: its slope along x, its slope along y, and its value at the
// top left.
type gradient [3]float64

func (g *gradient) at(x, y float64) float64 { return g[0]*x + g[1]*y + g[2] }

// rayGradient returns how far the ray through each screen position goes along an axis, per unit of depth.
func (f *frustum) rayGradient(axis geom.Vec) gradient {
	x := axis.Dot(f.right) / f.focal
	y := -axis.Dot(f.up) / f.focal
	return gradient{x, y, axis.Dot(f.forward) - x*f.centre[0] - y*f.centre[1]}
}

// planeGradient returns (axis·p + offset) / depth for the points p of the plane that has the given inverse depth.
// Dividing the result by the inverse depth gives perspective-correct interpolation.
func (f *frustum) planeGradient(invDepth *gradient, axis geom.Vec, offset float64) gradient {
	r := f.rayGradient(axis)
	atEye := axis.Dot(f.eye) + offset
	return gradient{r[0] + atEye*invDepth[0], r[1] + atEye*invDepth[1], r[2] + atEye*invDepth[2]}
}
