package level

import (
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
)

// This file converts a texture projection back to the alignment numbers of each face syntax.

// ToValve converts a face that is defined by points to the Valve 220 syntax, and keeps its texture in place.
func (f *Face) ToValve() {
	switch f.Syntax {
	case Valve:
	case Standard:
		for k, axis := range f.standardAxes() {
			f.Axes[k] = Snap(axis)
		}
	default:
		pr := f.Projection(geom.Vec{})
		for k, axis := range pr.Axes {
			f.Axes[k] = geom.Vec{}
			f.Offset[k] = decimal.Snap(pr.Offset[k])
			f.Scale[k] = 1
			f.Rotation = 0
			if length := axis.Len(); length > 0 {
				f.Axes[k] = Snap(axis.Mul(1 / length))
				f.Scale[k] = decimal.Snap(1 / length)
			}
		}
	}
	f.Syntax = Valve
}

// SetMatrix sets the face's texture matrix so that it gives a projection on the face's plane.
func (f *Face) SetMatrix(pr Projection, plane geom.Plane) {
	s, t := matrixBase(plane.Normal)
	for k, axis := range pr.Axes {
		row := geom.Vec{axis.Dot(s), axis.Dot(t), pr.Offset[k] + axis.Dot(plane.Normal)*plane.Dist}
		for i, texels := range row {
			f.Axes[k][i] = keepIfClose(f.Axes[k][i], decimal.Snap(texels)/GuessedImageSize)
		}
	}
}

// maxTexelError is how far a texture may move, in texels, and still count as being in place.
const maxTexelError = 0.02

// ToStandard converts a Valve face to the standard syntax, and reports whether its texture stays in place. A skewed
// texture stays in place only at the middle of the face's corners. The corners function is called only for a skewed
// texture.
func (f *Face) ToStandard(corners func() []geom.Vec) (stays bool) {
	want := f.Projection(geom.Vec{})
	plane := f.Plane(geom.Vec{})
	f.Syntax = Standard
	f.Axes = [2]geom.Vec{}
	if plane.IsZero() {
		return true
	}
	// On the plane, the coordinate that a standard face ignores follows from the other two.
	ignored, first, second := f.standardBase()
	var flat [2]complex128
	for k, axis := range want.Axes {
		along := axis[ignored] / plane.Normal[ignored]
		flat[k] = complex(axis[first]-along*plane.Normal[first], axis[second]-along*plane.Normal[second])
		if along != 0 {
			f.Offset[k] = decimal.Snap(want.Offset[k] + along*plane.Dist)
		}
	}
	return f.fitAxes(flat[0], flat[1]) || f.centreOn(want, corners())
}

// fitAxes sets the rotation and scales that give two texture axes in the base plane, and reports whether the fit is
// exact. Every solution has a twin that is rotated by 180 degrees and has negated scales.
func (f *Face) fitAxes(u, v complex128) (exact bool) {
	const epsilon = 1e-9
	// The rotation points along u, and a quarter turn left of v.
	v *= 1i
	lead := u
	if math.Hypot(real(u), imag(u)) < epsilon {
		lead = v
	}
	rotation := geom.Bearing(real(lead), imag(lead))
	if math.Abs(math.Remainder(rotation-f.Rotation, 180)) > epsilon {
		if f.Scale[0] < 0 {
			rotation += 180
		}
		f.Rotation = NormalizeAngle(rotation)
	}
	sin, cos := geom.SinCos(f.Rotation)
	exact = true
	for k, axis := range [...]complex128{u, v} {
		along := real(axis)*cos + imag(axis)*sin
		across := imag(axis)*cos - real(axis)*sin
		if math.Abs(along) < epsilon {
			along = 1
			exact = false
		}
		exact = exact && math.Abs(across) < epsilon
		f.SetScale(k, 1/along)
	}
	return exact
}

// centreOn shifts the texture so that it matches the wanted projection at the middle of the corners. It reports whether
// the texture then matches at every corner.
func (f *Face) centreOn(want Projection, corners []geom.Vec) (stays bool) {
	texelError := func(p geom.Vec, k int) float64 {
		got := f.Projection(geom.Vec{})
		return want.UV(p)[k] - got.UV(p)[k]
	}
	stays = true
	for k := range f.Offset {
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range corners {
			low = min(low, texelError(p, k))
			high = max(high, texelError(p, k))
		}
		if max(-low, high) > maxTexelError {
			f.Offset[k] = decimal.Round(f.Offset[k] + (low+high)/2)
			stays = stays && high-low <= 2*maxTexelError
		}
	}
	return stays
}

// EffectiveScale returns the face's scale along texture axis k. A scale of 0 counts as 1.
func (f *Face) EffectiveScale(k int) float64 {
	if f.Scale[k] == 0 {
		return 1
	}
	return f.Scale[k]
}

// SetScale sets the face's scale along texture axis k, unless the effective scale differs only by rounding.
func (f *Face) SetScale(k int, scale float64) {
	if old := f.EffectiveScale(k); keepIfClose(old, scale) != old {
		f.Scale[k] = decimal.Snap(scale)
	}
}

// keepIfClose returns result, or old if the two differ only by rounding.
func keepIfClose(old, result float64) float64 {
	if math.Abs(result-old) <= 1e-12*math.Abs(old) {
		return old
	}
	return result
}

// Snap applies [decimal.Snap] to each component of a vector.
func Snap(v geom.Vec) geom.Vec {
	return geom.Vec{decimal.Snap(v[0]), decimal.Snap(v[1]), decimal.Snap(v[2])}
}

// NormalizeAngle brings a computed angle into the range from 0 up to, but not including, 360 degrees.
func NormalizeAngle(degrees float64) float64 {
	return math.Mod(decimal.Snap(degrees-360*math.Floor(degrees/360)), 360)
}

// BreakAxisTie is for a standard face at 45°, where rounding alone decides the base texture axes. It nudges the points
// until the face has the base axes of an exact tie, which is what a compiler with less precision will see.
func (f *Face) BreakAxisTie() {
	const tie = 1e-9
	n := f.Plane(geom.Vec{}).Normal
	want, _, _ := baseAxes(math.Abs(n[0])+tie, math.Abs(n[1]), math.Abs(n[2])+2*tie)
	points := f.Points
	for nudge := 1e-15; nudge < 100*tie && n != (geom.Vec{}); nudge *= 4 {
		if ignored, _, _ := f.standardBase(); ignored == want {
			return
		}
		// Drawing the points together along an axis leans the normal toward it.
		for _, i := range [...]int{0, 2} {
			f.Points[i][want] = points[i][want] - (points[i][want]-points[1][want])*nudge
		}
	}
}
