// Package lightdef reads a map's lights as its game's light compiler does, and gives
// them all in Quake's terms. Strengths are those of Quake's "light" key: a sum
// of [Full] shows a texture as it was painted.
package lightdef

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

const (
	// FullIntensity is the strength at which a surface shows its own colour.
	FullIntensity = 256
	// ReferenceDistance is the distance at which a light that does not fade linearly has its own strength.
	ReferenceDistance = 128
)

// Falloff is how a light weakens with distance. The values are those of the "delay" key.
type Falloff int

// The falloffs.
const (
	Linear Falloff = iota
	Inverse
	InverseSquare
	Constant
	LocalMin // raises what it reaches to its strength
	SoftInverseSquare
)

// Light is a point light, a spotlight or a sun.
type Light struct {
	Entity *level.Entity // the world, for its sun
	Origin geom.Vec
	Colour geom.Vec // from 0 to 1, as a screen shows it
	// Intensity can be negative, which darkens.
	Intensity float64
	Falloff   Falloff
	Fade      float64 // multiplies distances
	// AngleScale is how much of the light depends on the angle at which it falls.
	AngleScale float64
	// Spread softens shadows: the radius of a light's ball, or half a sun's width in degrees.
	Spread float64
	Style  Style

	// Direction is the way that a spotlight or a sun shines, and zero for a point light.
	Direction geom.Vec
	// Cone is a spotlight's full width in degrees, and Core that of the part that does not fade.
	Cone, InnerCone float64
	IsSun           bool
	StartsOff       bool

	// Surface is the texture whose faces shine so, wherever the entity stands.
	Surface string
	// Hemisphere is 1 for the light of the sky's upper half, and -1 for that of the lower.
	Hemisphere int
}

// IsSpot reports whether the lamp shines in a cone.
func (l *Light) IsSpot() bool { return l.Direction != geom.Vec{} && !l.IsSun }

// Range returns the distance at which the light would end if its falloff were linear.
func (l *Light) Range() float64 { return math.Abs(l.Intensity) / l.Fade }

// DistanceAt returns the distance at which the light is down to some strength, which may be infinite.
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

// At returns the light's strength at a distance.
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
