package lightmap

import (
	"math"

	"mappipe/internal/view/scene"
)

// This file bakes all of a face at once, for the web page, where a face may be seen from anywhere.

// Extent is the minimum and maximum of each of a face's two [Coordinates].
type Extent [2][2]float64

// ExtentOf returns the extent of a face.
func ExtentOf(f *scene.Face) Extent {
	projection := Coordinates(f)
	e := Extent{{math.Inf(1), math.Inf(-1)}, {math.Inf(1), math.Inf(-1)}}
	for _, winding := range f.Windings {
		for _, p := range winding {
			for k, x := range projection.UV(p) {
				e[k] = [2]float64{min(e[k][0], x), max(e[k][1], x)}
			}
		}
	}
	return e
}

// Grid is a rectangle of luxels. Along each axis, luxel i lies at (First + i + 0.5) × Spacing.
type Grid struct {
	Spacing      float64
	First, Count [2]int

	level int
}

// Grid returns the grid that covers the extent. Its spacing is the finest that a [Sampler] uses, doubled some number
// of times.
func (e Extent) Grid(doublings int) Grid {
	g := Grid{Spacing: math.Ldexp(minSpacing, doublings), level: doublings}
	for k, span := range e {
		g.First[k] = int(math.Floor(span[0]/g.Spacing - 0.5))
		g.Count[k] = int(math.Floor(span[1]/g.Spacing-0.5)) + 2 - g.First[k]
	}
	return g
}

// BakeFace returns the luxels of a face's grid, row by row. They are the luxels that [Sampler.At] would interpolate.
// There is at least one layer.
func (s *Sampler) BakeFace(f *scene.Face, g Grid) (layers []Layer) {
	if f.Light != nil {
		return s.worker.storedLayers(f.Light, g.Count[0]*g.Count[1], g.coordinatesOf)
	}
	known := &s.worker.faces[f.Index]
	known.outlines = outlinesOf(f)
	known.extent = ExtentOf(f)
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

// IsFinest reports whether the grid's spacing has not been doubled.
func (g *Grid) IsFinest() bool { return g.level == 0 }

// coordinatesOf returns the [Coordinates] of a luxel, which is counted row by row.
func (g *Grid) coordinatesOf(luxel int) (at [2]float64) {
	for k, i := range [2]int{luxel % g.Count[0], luxel / g.Count[0]} {
		at[k] = (float64(g.First[k]+i) + 0.5) * g.Spacing
	}
	return at
}

// paste copies a tile's luxels into the grid's, and skips any that lie outside the grid.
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
