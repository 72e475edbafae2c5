package render

import (
	"math"

	"mappipe/internal/geom"
)

// ripples returns how much of its colour a liquid shows at a place on it.
func ripples(uv, blur [2]float64) float64 {
	const length = 7 // texels to a radian
	sharp := 1 - (blur[0]+blur[1])/(3*length)
	if !(sharp > 0 && math.Abs(uv[0])+math.Abs(uv[1]) < greatest) {
		return 1
	}
	u, v := uv[0]/length, uv[1]/length
	return 1 + 0.13*sharp*math.Sin(u+1.4*math.Sin(0.7*v))*math.Sin(v+1.4*math.Sin(0.6*u))
}

// skyColour is the sky in a direction: pale at the horizon, and deep overhead.
func skyColour(direction geom.Vec) geom.Vec {
	return mix(geom.Vec{0.72, 0.66, 0.7}, geom.Vec{0.24, 0.33, 0.58}, math.Sqrt(math.Abs(direction[2])/direction.Len()))
}

// voidColour is what shows where there is no level at all.
var voidColour = geom.Vec{0.08, 0.09, 0.11}

func mix(a, b geom.Vec, t float64) geom.Vec { return a.Add(b.Sub(a).Mul(t)) }
