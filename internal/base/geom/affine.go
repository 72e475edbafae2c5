package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Affine is a transform of space: p goes to Linear·p + Offset. Linear has an inverse.
type Affine struct {
	Linear mgl64.Mat3
	Offset Vec
}

// Translation returns the transform that moves everything by an offset.
func Translation(by Vec) Affine { return Affine{mgl64.Ident3(), by} }

// Scaling returns the transform that multiplies each coordinate by its factor. A negative factor mirrors.
func Scaling(factors Vec) Affine { return Affine{Linear: mgl64.Diag3(factors)} }

// Rotation returns the rotation by Quake's angles, in degrees: roll about x, then pitch about y, then yaw about z.
func Rotation(pitch, yaw, roll float64) Affine {
	forward, right, up := RolledAxes(Vec{pitch, yaw, roll})
	return Affine{Linear: mgl64.Mat3FromCols(forward, Vec{}.Sub(right), up)}
}

// Then returns the transform that applies a and then next.
func (a Affine) Then(next Affine) Affine {
	both := Affine{next.Linear.Mul3(a.Linear), next.Point(a.Offset)}
	// Rotations that add up to a right angle must leave points on the grid.
	noise := 1e-15 * both.MeanScale()
	for i, x := range both.Linear {
		if whole := math.Round(x); math.Abs(x-whole) < noise {
			both.Linear[i] = whole
		}
	}
	return both
}

// Point transforms a point.
func (a Affine) Point(p Vec) Vec { return a.Direction(p).Add(a.Offset) }

// Direction transforms a difference of two points, to which the offset does not apply.
func (a Affine) Direction(v Vec) Vec { return a.Linear.Mul3x1(v) }

// Gradient transforms the vector g of a linear function g·p, such as a normal or a texture's axis.
func (a Affine) Gradient(g Vec) Vec {
	x, y, z := a.Linear.Cols()
	sum := y.Cross(z).Mul(g[0]).Add(z.Cross(x).Mul(g[1])).Add(x.Cross(y).Mul(g[2]))
	volume := a.Linear.Det()
	return Vec{sum[0] / volume, sum[1] / volume, sum[2] / volume}
}

// Mirrors reports whether the transform turns clockwise into anticlockwise.
func (a Affine) Mirrors() bool { return a.Linear.Det() < 0 }

// MeanScale returns the factor by which lengths grow, on average.
func (a Affine) MeanScale() float64 { return math.Cbrt(math.Abs(a.Linear.Det())) }

// KeepsDirections reports whether the transform only moves things, and scales them evenly.
func (a Affine) KeepsDirections() bool {
	factor := a.Linear[0]
	return factor > 0 && a.Linear == mgl64.Diag3(Vec{factor, factor, factor})
}

// Angles returns the pitch, yaw and roll of something that faces forward, with
// its top as near to up as may be. It undoes [Rotation].
func Angles(forward, up Vec) (pitch, yaw, roll float64) {
	forward = forward.Normalize()
	flat := forward.Vec2().Len()
	pitch = Bearing(flat, -forward[2])
	if flat < 1e-12 {
		// Facing straight up or down, yaw and roll are about the same axis.
		return pitch, Bearing(-forward[2]*up[0], -forward[2]*up[1]), 0
	}
	yaw = Bearing(forward[0], forward[1])
	_, right, level := Axes(yaw, pitch)
	return pitch, yaw, Bearing(up.Dot(level), up.Dot(right))
}
