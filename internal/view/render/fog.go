package render

import (
	"math"

	"mappipe/internal/view/scene"
)

// This file has what lies between the level and the screen: fog, the liquid that the eye is in, and gamma.

// fog is that of today's engines.
type fog struct {
	density float64 // for each unit
	colour  colour
}

func fogOf(s *scene.Scene) fog {
	density, c := s.Fog()
	return fog{density, colour{float32(255 * c[0]), float32(255 * c[1]), float32(255 * c[2])}}
}

// at returns how much the fog hides at a depth.
func (f *fog) at(depth float64) float32 {
	thickness := f.density * depth
	return float32(1 - math.Exp(-thickness*thickness))
}
