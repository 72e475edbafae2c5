package render

import (
	"math"

	"mappipe/internal/view/scene"
)

// fog is exponential-squared fog, as modern Quake engines draw it.
type fog struct {
	density float64 // per map unit
	colour  colour
}

func fogOf(s *scene.Scene) fog {
	density, c := s.Fog()
	return fog{density, colour{float32(255 * c[0]), float32(255 * c[1]), float32(255 * c[2])}}
}

// at returns the fraction of a surface's colour that the fog replaces at a depth.
func (f *fog) at(depth float64) float32 {
	thickness := f.density * depth
	return float32(1 - math.Exp(-thickness*thickness))
}
