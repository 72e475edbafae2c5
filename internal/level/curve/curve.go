// Package curve tessellates curved surfaces. A Bezier patch or a displacement goes in, and a [Grid] of vertices
// comes out. Coordinates that are too large for 32 bits are an error.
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
	Normal geom.Vec // zero where each triangle's own normal is to be used
	// UV is in tiles on a patch, and in texels on a displacement.
	UV [2]float64
	// Flat is the vertex's position, in map units, when the surface is unwrapped flat with no overlap.
	Flat [2]float64
}

// Grid is a surface of rows of vertices. Its front faces along the cross product of the step to the next row and
// the step along a row.
type Grid struct {
	Rows, Columns int
	Vertices      []Vertex
}

// maxCoordinate is the greatest coordinate of a vertex, which must still mean something in 32 bits.
const maxCoordinate = 1 << 30

// errTooFar completes "the patch …".
var errTooFar = errors.New("reaches too far from the origin")

func isInRange(p geom.Vec) bool { return math.Abs(p[0])+math.Abs(p[1])+math.Abs(p[2]) < maxCoordinate }

// Triangles yields the grid's triangles, as indices of vertices, counter-clockwise. Some may have no area. The
// diagonals alternate, as they must in a displacement.
func (g *Grid) Triangles() iter.Seq[[3]int] {
	return func(yield func([3]int) bool) {
		for row := range g.Rows - 1 {
			for column := range g.Columns - 1 {
				a := row*g.Columns + column
				b := a + g.Columns
				c := a + g.Columns + 1
				d := a + 1
				if (row+column)%2 == 1 {
					first := a
					a = b
					b = c
					c = d
					d = first
				}
				if !yield([3]int{a, b, c}) || !yield([3]int{a, c, d}) {
					return
				}
			}
		}
	}
}

// unwrap sets each vertex's Flat position. Each row and each column of cells gets the mean of its cells' widths.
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
