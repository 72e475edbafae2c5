// Package curve turns patches and displacements into grids of vertices.
package curve

import (
	"errors"
	"iter"
	"math"

	"mappipe/internal/base/geom"
)

// Vertex is a point of a curved surface.
type Vertex struct {
	At     geom.Vec
	Normal geom.Vec // zero where it is left to the triangles
	// UV is in tiles on a patch, and in texels on a displacement.
	UV [2]float64
	// Flat is its place, in map units, when the surface is laid out flat with no overlap.
	Flat [2]float64
}

// Grid is a surface of rows of vertices. It faces along the step to the next row × the step along a row.
type Grid struct {
	Rows, Columns int
	Vertices      []Vertex
}

// maxCoordinate is the greatest coordinate of a vertex, which must still mean something in 32 bits.
const maxCoordinate = 1 << 30

// errTooFar completes "the patch …".
var errTooFar = errors.New("reaches too far from the origin")

func isInRange(p geom.Vec) bool { return math.Abs(p[0])+math.Abs(p[1])+math.Abs(p[2]) < maxCoordinate }

// Triangles yields the grid's, as indices of vertices, counter-clockwise. Some may have no area.
// The diagonals alternate, as a displacement's must.
func (g *Grid) Triangles() iter.Seq[[3]int] {
	return func(yield func([3]int) bool) {
		for row := range g.Rows - 1 {
			for column := range g.Columns - 1 {
				a := row*g.Columns + column
				b := a + g.Columns
				c := a + g.Columns + 1
				d := a + 1
				if (row+column)%2 == 1 {
					a, b, c, d = b, c, d, a
				}
				if !yield([3]int{a, b, c}) || !yield([3]int{a, c, d}) {
					return
				}
			}
		}
	}
}

// unwrap gives each row and each column of cells the mean of its widths.
func (g *Grid) unwrap() {
	down := make([]float64, g.Rows)
	along := make([]float64, g.Columns)
	for i, v := range g.Vertices {
		row, column := i/g.Columns, i%g.Columns
		if row > 0 {
			down[row] += v.At.Sub(g.Vertices[i-g.Columns].At).Len() / float64(g.Columns)
		}
		if column > 0 {
			along[column] += v.At.Sub(g.Vertices[i-1].At).Len() / float64(g.Rows)
		}
	}
	for _, widths := range [][]float64{down, along} {
		for i := 1; i < len(widths); i++ {
			widths[i] += widths[i-1]
		}
	}
	for i := range g.Vertices {
		g.Vertices[i].Flat = [2]float64{down[i/g.Columns], along[i%g.Columns]}
	}
}
