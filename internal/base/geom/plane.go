// Package geom is the geometry under brushes. Planes go in, and out come the polyhedra that they enclose,
// windings, bounding boxes, spatial indexes, and collision models that trace rays and boxes.
//
// Space is right-handed with z up, in map units. Normals have unit length and
// point out of the solid. Polygons run counter-clockwise seen from outside.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a direction.
type Vec = mgl64.Vec3

// Unit returns a direction scaled to length 1, or the zero vector if the direction has no length.
func Unit(direction Vec) Vec { return NewPlane(direction, 0).Normal }

// Plane bounds the half-space Normal·p ≤ Dist. The zero Plane bounds nothing.
type Plane struct {
	Normal Vec
	Dist   float64
}

// NewPlane returns the plane of normal·p ≤ dist, for a normal of any length.
// It is the zero Plane if the normal has no length, or a number overflows.
func NewPlane(normal Vec, dist float64) Plane {
	return newPlane(normal[0], normal[1], normal[2], dist)
}

// newPlane is [NewPlane] with the normal as three numbers, which unlike an array can stay in registers.
func newPlane(x, y, z, dist float64) Plane {
	size := length(x, y, z)
	dist /= size
	if size == 0 || !IsFinite(size) || !IsFinite(dist) {
		return Plane{}
	}
	return Plane{Vec{x / size, y / size, z / size}, dist}
}

// collinearSine is the sine of the angle below which three points count as collinear.
// It is a ratio, so that points very close together still make a plane.
const collinearSine = 1e-10

// PlaneThrough returns the plane of three points that go clockwise seen from
// outside, or the zero Plane if they are collinear.
func PlaneThrough(points [3]Vec) Plane {
	p := &points[1]
	ax := points[0][0] - p[0]
	ay := points[0][1] - p[1]
	az := points[0][2] - p[2]
	bx := points[2][0] - p[0]
	by := points[2][1] - p[1]
	bz := points[2][2] - p[2]
	x := ay*bz - az*by
	y := az*bx - ax*bz
	z := ax*by - ay*bx
	if x*x+y*y+z*z <= collinearSine*collinearSine*(ax*ax+ay*ay+az*az)*(bx*bx+by*by+bz*bz) {
		return Plane{}
	}
	return newPlane(x, y, z, x*p[0]+y*p[1]+z*p[2])
}

// Distance is how far p lies outside the plane; it is negative inside.
func (pl Plane) Distance(p Vec) float64 {
	return pl.Normal[0]*p[0] + pl.Normal[1]*p[1] + pl.Normal[2]*p[2] - pl.Dist
}

// Flipped returns the plane that bounds the other half-space.
func (pl Plane) Flipped() Plane { return Plane{pl.Normal.Mul(-1), -pl.Dist} }

// IsAxial reports whether the plane faces along an axis, or is the zero Plane.
func (pl Plane) IsAxial() bool {
	x := math.Abs(pl.Normal[0])
	y := math.Abs(pl.Normal[1])
	z := math.Abs(pl.Normal[2])
	return x+y+z-max(x, y, z) < 1e-12
}

// IsZero reports whether pl is the zero Plane, which bounds nothing.
func (pl Plane) IsZero() bool { return pl.Normal == Vec{} }

func length(x, y, z float64) float64 { return math.Sqrt(x*x + y*y + z*z) }

// IsFinite reports whether a number is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Coincides reports whether two planes are the same within a tolerance, and face the same way.
func (pl Plane) Coincides(other Plane) bool {
	return math.Abs(pl.Dist-other.Dist) < tolerance && pl.Normal.Sub(other.Normal).LenSqr() < 1e-18
}
