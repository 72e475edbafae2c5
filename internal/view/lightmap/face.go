package lightmap

import (
	"math"

	"mappipe/internal/view/scene"
)

// This file bakes all of a face at once, for a page, which may be seen from anywhere.

// Extent is the least and the greatest of a face's coordinates along its [scene.Face.Axes].
type Extent [2][2]float64

// ExtentOf returns a face's.
func ExtentOf(f *scene.Face) Extent {
	first, second, _ := f.Axes()
	e := Extent{{math.Inf(1), math.Inf(-1)}, {math.Inf(1), math.Inf(-1)}}
	for _, winding := range f.Windings {
		for _, p := range winding {
			for k, x := range [2]float64{p[first], p[second]} {
				e[k] = [2]float64{min(e[k][0], x), max(e[k][1], x)}
			}
		}
	}
	return e
}

// Grid is a rectangle of a lightmap's values. Value i lies at (First + i + 0.5) × Spacing.
type Grid struct {
	Spacing      float64
	First, Count [2]int

	level int
}

// Grid returns the one that covers the extent. Its spacing is that of a picture's near faces, doubled so many times.
func (e Extent) Grid(doublings int) Grid {
	g := Grid{Spacing: math.Ldexp(minSpacing, doublings), level: doublings}
	for k, span := range e {
		g.First[k] = int(math.Floor(span[0]/g.Spacing - 0.5))
		g.Count[k] = int(math.Floor(span[1]/g.Spacing-0.5)) + 2 - g.First[k]
	}
	return g
}

// BakeFace returns the values on a face's grid, row by row, that [Sampler.At] would blend. The steady style is first.
func (s *Sampler) BakeFace(f *scene.Face, g Grid) (layers []Layer) {
	known := &s.worker.faces[f.Index]
	known.outlines, known.extent = outlinesOf(f), ExtentOf(f)
	for row := g.First[1] >> tileShift; row <= (g.First[1]+g.Count[1]-2)>>tileShift; row++ {
		for column := g.First[0] >> tileShift; column <= (g.First[0]+g.Count[0]-2)>>tileShift; column++ {
			tile, baked := s.worker.bakeTile(f, tileKey{g.level, column, row})
			for _, part := range baked {
				if luxels := layerLuxels(&layers, part.Style, g.Count[0]*g.Count[1]); luxels != nil {
					g.paste(luxels, part.Luxels, tile)
				}
			}
		}
	}
	return layers
}

// paste copies those of a tile's values that are on the grid.
func (g *Grid) paste(to, luxels []RGB, tile sampleGrid) {
	width := tile.Count[0] - 1
	for i, value := range luxels {
		x := tile.First[0] + i%width - g.First[0]
		y := tile.First[1] + i/width - g.First[1]
		if x >= 0 && x < g.Count[0] && y >= 0 && y < g.Count[1] {
			to[y*g.Count[0]+x] = value
		}
	}
}
