package scene

import (
	"cmp"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
)

// Fog parses worldspawn's fog key, "density r g b", in which the density or the colour may be left out. The density
// that it returns is per map unit.
func (s *Scene) Fog() (density float64, colour geom.Vec) {
	const unit, grey, maxDensity = 64, 0.3, 1e6
	numbers, _ := decimal.ParseList(cmp.Or(s.World.Value("_fog"), s.World.Value("fog")))
	if len(numbers) != 1 && len(numbers) < 4 {
		return 0, colour
	}
	numbers = append(numbers, grey, grey, grey)
	for k := range colour {
		colour[k] = min(max(numbers[k+1], 0), 1)
	}
	return min(max(numbers[0], 0), maxDensity) / unit, colour
}
