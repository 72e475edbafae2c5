package render

import (
	"math"

	"mappipe/internal/geom"
)

const (
	// fullLight is the sum of strengths at which a surface shows its own colour.
	fullLight = 256
	// lift is how far off a face its light is sampled.
	lift = 0.05
)

var white = geom.Vec{1, 1, 1}

// keyLight is the direction from which every face gets a little shading, so that
// its shape shows where no light reaches.
var keyLight = geom.Vec{0.35, -0.55, 0.76}

// lightAt returns how brightly a point on a face is lit: 1 shows its own colour.
// Suspects has an element for each light, for [Scene.isClear]. Without it the
// lights are ignored.
func (s *Scene) lightAt(p, normal geom.Vec, suspects []int32) geom.Vec {
	shading := 0.5 + 0.5*normal.Dot(keyLight)
	if suspects == nil {
		return white.Mul(0.4 + 0.75*shading)
	}
	sum := geom.Vec{0.92, 0.97, 1.1}.Mul(0.24 + 0.22*shading)
	p = p.Add(normal.Mul(lift))
	s.lights.index.Touching(geom.Box{Min: p, Max: p}, func(i int) {
		l := &s.lights.all[i]
		way := l.Origin.Sub(p)
		height, distance := way.Dot(normal), math.Sqrt(way.LenSqr())
		left := l.Strength - distance*l.Fade
		if height > 0 && left > 0 && -way.Dot(l.Aim) >= l.cone*distance && s.isClear(p, l.Origin, &suspects[i]) {
			sum = sum.Add(l.Colour.Mul(left * (0.5 + 0.5*height/distance) / fullLight))
		}
	})
	for _, sun := range s.lights.suns {
		if cos := sun.toward.Dot(normal); cos > 0 && s.seesSky(p, sun.toward) {
			sum = sum.Add(sun.colour.Mul((0.5 + 0.5*cos) / fullLight))
		}
	}
	return sum
}
