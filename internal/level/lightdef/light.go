// Package lightdef reads a map's lights as its game's light compiler does. A map goes in, and out come its
// lights, all in Quake's terms. Intensities are in the units of Quake's "light" key: a sum of [FullIntensity]
// shows a texture as it was painted.
package lightdef

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

const (
	// FullIntensity is the intensity at which a surface shows its own colour.
	FullIntensity = 256
	// ReferenceDistance is the distance at which a light with an inverse falloff has its stated intensity.
	ReferenceDistance = 128
)

// Falloff is how a light weakens with distance. The numbers are the values of the "delay" key.
type Falloff int

// The attenuation formulas of Quake's light compilers.
const (
	Linear Falloff = iota
	Inverse
	InverseSquare
	Constant
	LocalMin // raises the surfaces that the light reaches to its intensity
	SoftInverseSquare
)

// Light is a point light, a spotlight or a sun.
type Light struct {
	Entity *level.Entity // worldspawn, for the sun and the sky that its keys define
	Origin geom.Vec
	Colour geom.Vec // from 0 to 1, as a screen shows it
	// Intensity can be negative, which darkens.
	Intensity float64
	Falloff   Falloff
	Fade      float64 // multiplies distances
	// AngleScale is how much of the light depends on the angle of incidence.
	AngleScale float64
	// Spread softens shadows: the radius of a light's ball, or half a sun's width in degrees.
	Spread float64
	Style  Style

	// Direction is the direction in which a spotlight or a sun shines, and zero for a point light.
	Direction geom.Vec
	// Cone is a spotlight's full width in degrees, and InnerCone the width of the part that does not fade.
	Cone, InnerCone float64
	IsSun           bool
	StartsOff       bool

	// Surface is set for a surface light: the texture whose faces emit the light, wherever the entity stands.
	Surface string
	// Hemisphere is 1 for the light of the sky's upper half, -1 for the lower half, and 0 for any other light.
	Hemisphere int
}

// IsSpot reports whether the light shines in a cone.
func (l *Light) IsSpot() bool { return l.Direction != geom.Vec{} && !l.IsSun }

// Range returns the distance at which the light would end if its falloff were linear.
func (l *Light) Range() float64 { return math.Abs(l.Intensity) / l.Fade }

// DistanceAt returns the distance at which the light has faded to an intensity. The distance may be infinite.
func (l *Light) DistanceAt(intensity float64) float64 {
	switch ratio := math.Abs(l.Intensity) / intensity; l.Falloff {
	case Linear:
		return l.Range()
	case Inverse:
		return ReferenceDistance * ratio / l.Fade
	case InverseSquare, SoftInverseSquare:
		return ReferenceDistance * math.Sqrt(ratio) / l.Fade
	}
	return math.Inf(1)
}

// At returns the light's intensity at a distance.
func (l *Light) At(distance float64) float64 {
	switch x := distance * l.Fade; l.Falloff {
	case Linear:
		return math.Copysign(max(math.Abs(l.Intensity)-x, 0), l.Intensity)
	case Inverse:
		return l.Intensity * ReferenceDistance / x
	case InverseSquare:
		return l.Intensity * ReferenceDistance * ReferenceDistance / (x * x)
	case SoftInverseSquare:
		return l.Intensity * ReferenceDistance * ReferenceDistance / ((x + ReferenceDistance) * (x + ReferenceDistance))
	}
	return l.Intensity
}
