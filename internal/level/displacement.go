package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// Displacement replaces a four-cornered face with a grid of vertices, 2^Power cells a side. The rows step clockwise
// from the corner nearest to Start, and a row's entries step counter-clockwise.
type Displacement struct {
	Power     int
	Start     geom.Vec
	Elevation float64 // along the face's normal
	// Grids hold "normals", "distances", "offsets" and any other data with an entry for each vertex or cell.
	Grids []Grid
	VMF   *Node
}

// Grid is a square table of a displacement's data. Each entry is a fixed count of consecutive numbers in its row.
type Grid struct {
	Name string
	Rows [][]float64
}

// isSquare reports whether each row has as many entries as there are rows.
func (g Grid) isSquare() bool {
	return len(g.Rows) > 0 && len(g.Rows[0])%len(g.Rows) == 0 &&
		!slices.ContainsFunc(g.Rows, func(row []float64) bool { return len(row) != len(g.Rows[0]) })
}

// GridEntrySize returns how many numbers each vertex has in the grid of this name. It is 0 unless the grid is a known
// one that shapes or paints the displacement.
func GridEntrySize(grid string) int {
	switch strings.ToLower(grid) {
	case "normals", "offsets", "offset_normals":
		return 3
	case "distances", "alphas":
		return 1
	}
	return 0
}

// IsDisplacementPower reports whether a displacement can have this power.
func IsDisplacementPower(power float64) bool { return power == 2 || power == 3 || power == 4 }

// Fits reports whether a grid has the size that its name and the displacement's power require.
func (d *Displacement) Fits(g Grid) bool {
	side := 1<<d.Power + 1
	size := GridEntrySize(g.Name)
	return g.isSquare() && (size == 0 || len(g.Rows) == side && len(g.Rows[0]) == side*size)
}

// Rows returns the rows of the named grid. It returns nil for a missing grid, which stands for all zeros.
func (d *Displacement) Rows(name string) [][]float64 {
	for _, g := range d.Grids {
		if strings.EqualFold(g.Name, name) {
			return g.Rows
		}
	}
	return nil
}

// EnsureGrid adds the named grid, filled with zeros, if the displacement lacks it.
func (d *Displacement) EnsureGrid(name string) {
	if side := 1<<d.Power + 1; d.Rows(name) == nil {
		size := side * GridEntrySize(name)
		d.Grids = append(d.Grids, Grid{name, slices.Collect(slices.Chunk(make([]float64, side*size), size))})
	}
}

// Clone returns a copy whose numbers can be edited without changing the original.
func (d *Displacement) Clone() *Displacement {
	c := *d
	c.Grids = slices.Clone(d.Grids)
	for i, g := range c.Grids {
		c.Grids[i].Rows = make([][]float64, len(g.Rows))
		for k, row := range g.Rows {
			c.Grids[i].Rows[k] = slices.Clone(row)
		}
	}
	return &c
}

// IsDisplaced reports whether one of the brush's faces is a displacement.
func (b Brush) IsDisplaced() bool {
	for i := range b.Faces {
		if b.Faces[i].Displacement != nil {
			return true
		}
	}
	return false
}
