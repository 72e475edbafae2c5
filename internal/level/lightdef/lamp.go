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
	// Full is the strength at which a surface shows its own colour.
	Full = 256
	// Near is the distance at which a light that does not fade linearly has its own strength.
	Near = 128
)

// Falloff is how a light weakens with distance. The values are those of the "delay" key.
type Falloff int

// The falloffs.
const (
	Linear Falloff = iota
	Inverse
	InverseSquare
	Constant
	Floor // raises what it reaches to its strength
	SoftInverseSquare
)

// Lamp is a point light, a spotlight or a sun.
type Lamp struct {
	Entity *level.Entity // the world, for its sun
	Origin geom.Vec
	Colour geom.Vec // from 0 to 1, as a screen shows it
	// Strength can be negative, which darkens.
	Strength float64
	Falloff  Falloff
	Fade     float64 // multiplies distances
	// AngleScale is how much of the light depends on the angle at which it falls.
	AngleScale float64
	// Spread softens shadows: the radius of a light's ball, or half a sun's width in degrees.
	Spread float64
	Style  Style

	// Aim is the way that a spotlight or a sun shines, and zero for a point light.
	Aim geom.Vec
	// Cone is a spotlight's full width in degrees, and Core that of the part that does not fade.
	Cone, Core float64
	IsSun      bool
	StartsOff  bool

	// Surface is the texture whose faces shine so, wherever the entity stands.
	Surface string
	// Half is 1 for the light of the sky's upper half, and -1 for that of the lower.
	Half int
}

// IsSpot reports whether the lamp shines in a cone.
func (l *Lamp) IsSpot() bool { return l.Aim != geom.Vec{} && !l.IsSun }

// Reach returns the distance at which the light would end if its falloff were linear.
func (l *Lamp) Reach() float64 { return math.Abs(l.Strength) / l.Fade }

// FadesTo returns the distance at which the light is down to some strength, which may be infinite.
func (l *Lamp) FadesTo(least float64) float64 {
	switch ratio := math.Abs(l.Strength) / least; l.Falloff {
	case Linear:
		return l.Reach()
	case Inverse:
		return Near * ratio / l.Fade
	case InverseSquare, SoftInverseSquare:
		return Near * math.Sqrt(ratio) / l.Fade
	}
	return math.Inf(1)
}

// At returns the light's strength at a distance.
func (l *Lamp) At(distance float64) float64 {
	switch x := distance * l.Fade; l.Falloff {
	case Linear:
		return math.Copysign(max(math.Abs(l.Strength)-x, 0), l.Strength)
	case Inverse:
		return l.Strength * Near / x
	case InverseSquare:
		return l.Strength * Near * Near / (x * x)
	case SoftInverseSquare:
		return l.Strength * Near * Near / ((x + Near) * (x + Near))
	}
	return l.Strength
}
