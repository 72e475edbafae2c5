package doomscript

import (
	"math"

	"mappipe/internal/base/geom"
)

var mathEvents = map[string]func(*Call){
	"getFrameTime":     func(c *Call) { c.ReturnFloat(1 / c.frameRate) },
	"getTicsPerSecond": func(c *Call) { c.ReturnFloat(c.frameRate) },
	"sin": func(c *Call) {
		sin, _ := geom.SinCos(float64(c.Float()))
		c.ReturnFloat(sin + 0)
	},
	"cos": func(c *Call) {
		_, cos := geom.SinCos(float64(c.Float()))
		c.ReturnFloat(cos + 0)
	},
	"sqrt":      func(c *Call) { c.ReturnFloat(math.Sqrt(max(float64(c.Float()), 0))) },
	"vecLength": func(c *Call) { c.ReturnFloat(c.Vector().Len()) },
	"vecNormalize": func(c *Call) {
		if v := c.Vector(); v != (geom.Vec{}) {
			c.ReturnVector(v.Normalize())
		}
	},
	"DotProduct":   func(c *Call) { c.result[0] = dot(vectorAt(c.take(3), 0), vectorAt(c.take(3), 0)) },
	"CrossProduct": func(c *Call) { c.ReturnVector(c.Vector().Cross(c.Vector())) },
	"angToForward": func(c *Call) { c.ReturnVector(angleVectors(c.Vector())[0]) },
	"angToRight":   func(c *Call) { c.ReturnVector(angleVectors(c.Vector())[1]) },
	"angToUp":      func(c *Call) { c.ReturnVector(angleVectors(c.Vector())[2]) },
	"VecToAngles":  func(c *Call) { c.ReturnVector(vectorToAngles(c.Vector())) },
}

// angleVectors returns the forward, right and up vectors for a pitch, yaw and roll.
func angleVectors(angles geom.Vec) [3]geom.Vec {
	forward, right, up := geom.Axes(angles[1], angles[0])
	sin, cos := geom.SinCos(angles[2])
	return [...]geom.Vec{forward, right.Mul(cos).Sub(up.Mul(sin)), up.Mul(cos).Add(right.Mul(sin))}
}

// vectorToAngles returns the pitch and yaw of a direction. The yaw and the elevation both run from 0 to 360, and
// the pitch is minus the elevation.
func vectorToAngles(v geom.Vec) geom.Vec {
	positive := func(degrees float64) float64 { return math.Mod(degrees+360, 360) }
	switch level := v.Vec2().Len(); {
	case level > 0:
		return geom.Vec{-positive(geom.Bearing(level, v[2])), positive(geom.Bearing(v[0], v[1]))}
	case v[2] > 0:
		return geom.Vec{-90}
	}
	return geom.Vec{-270}
}
