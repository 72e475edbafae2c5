package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// SinCos returns the sine and cosine of an angle in degrees. They are exact at
// multiples of 90°, so that axis-aligned things stay on the grid.
func SinCos(degrees float64) (sin, cos float64) {
	if degrees == 0 {
		return 0, 1
	}
	degrees = math.Mod(degrees, 360)
	switch degrees {
	case 90, -270:
		return 1, 0
	case 180, -180:
		return 0, -1
	case 270, -90:
		return -1, 0
	}
	return math.Sincos(degrees * (math.Pi / 180))
}

// Axes returns the directions of a view. Yaw is anticlockwise from +x and
// positive pitch looks down, both in degrees.
func Axes(yaw, pitch float64) (forward, right, up Vec) {
	sy, cy := SinCos(yaw)
	sp, cp := SinCos(pitch)
	return Vec{cp * cy, cp * sy, -sp}, Vec{sy, -cy, 0}, Vec{sp * cy, sp * sy, cp}
}

// Bearing returns the angle from +x to a direction in the plane, from -180 to 180 degrees.
func Bearing(x, y float64) float64 { return mgl64.RadToDeg(math.Atan2(y, x)) }

// WholeYaw returns the [Bearing] of a direction in whole degrees. It is never -0, so it can be written as it is.
func WholeYaw(x, y float64) float64 { return math.Round(Bearing(x, y)) + 0 }

// RolledAxes is [Axes] for Quake's three angles: pitch, yaw and roll. Positive roll lowers the right side.
func RolledAxes(angles Vec) (forward, right, up Vec) {
	forward, right, up = Axes(angles[1], angles[0])
	if angles[2] == 0 {
		return forward, right, up
	}
	sin, cos := SinCos(angles[2])
	return forward, right.Mul(cos).Sub(up.Mul(sin)), right.Mul(sin).Add(up.Mul(cos))
}
