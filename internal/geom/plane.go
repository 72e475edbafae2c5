// Package geom is the geometry under brushes: planes, boxes, the polyhedron
// that a set of planes encloses, and a spatial index with ray and box traces.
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

// Unit returns a direction at length 1, or zero if it has none.
func Unit(direction Vec) Vec { return NewPlane(direction, 0).Normal }

// Plane bounds the half-space Normal·p ≤ Dist. The zero Plane bounds nothing.
type Plane struct {
	Normal Vec
	Dist   float64
}

// NewPlane returns the plane of normal·p ≤ dist, for a normal of any length.
// It is the zero Plane if the normal has no length, or a number overflows.
func NewPlane(normal Vec, dist float64) Plane {
	length := normal.Len()
	dist /= length
	if length == 0 || !isFinite(length) || !isFinite(dist) {
		return Plane{}
	}
	return Plane{Vec{normal[0] / length, normal[1] / length, normal[2] / length}, dist}
}

// inLine is the sine of the angle below which three points count as in a line.
// It is a ratio, so that points very close together still make a plane.
const inLine = 1e-10

// PlaneThrough returns the plane of three points that go clockwise seen from
// outside, or the zero Plane if they are in a line.
func PlaneThrough(points [3]Vec) Plane {
	a, b := points[0].Sub(points[1]), points[2].Sub(points[1])
	normal := a.Cross(b)
	if normal.LenSqr() <= inLine*inLine*a.LenSqr()*b.LenSqr() {
		return Plane{}
	}
	return NewPlane(normal, normal.Dot(points[1]))
}

// Distance is how far p lies outside the plane; it is negative inside.
func (pl Plane) Distance(p Vec) float64 { return pl.Normal.Dot(p) - pl.Dist }

// Flipped returns the plane that bounds the other half-space.
func (pl Plane) Flipped() Plane { return Plane{pl.Normal.Mul(-1), -pl.Dist} }

// IsAxial reports whether the plane faces along an axis, or is no plane.
func (pl Plane) IsAxial() bool {
	x, y, z := math.Abs(pl.Normal[0]), math.Abs(pl.Normal[1]), math.Abs(pl.Normal[2])
	return x+y+z-max(x, y, z) < 1e-12
}

// IsZero reports whether pl is no plane at all.
func (pl Plane) IsZero() bool { return pl.Normal == Vec{} }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
