package curve

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

const (
	// MaxSteps is the maximum number of segments along a side of a patch's block.
	MaxSteps = 64
	// curvedSteps is how many segments a block gets in a direction in which it bends. It is the same for all
	// blocks, so that patches which share a border share its vertices.
	curvedSteps = 8
)

// controlPoint is x, y, z, s and t.
type controlPoint = [5]float64

// Patch is a patch, with the segments chosen for each row and each column of its blocks.
type Patch struct {
	*level.Patch
	steps [2][]int
}

// Plan chooses how finely to tessellate a patch. A block gets the number of segments that the patch fixes, or
// else steps, or if steps is 0 as many as its shape needs.
func Plan(patch *level.Patch, steps int) (Patch, error) {
	p := Patch{patch, [2][]int{make([]int, patch.Width/2), make([]int, patch.Height/2)}}
	for _, control := range patch.Points {
		if !isInRange(geom.Vec(control[:3])) || !isInRange(geom.Vec(control[2:])) {
			return p, errTooFar
		}
	}
	for i := range p.steps[0] {
		for j := range p.steps[1] {
			for k, at := range [2]int{i, j} {
				wanted := steps
				if patch.Steps != nil && patch.Steps[k] >= 1 {
					wanted = int(min(patch.Steps[k], MaxSteps))
				} else if b := p.block(i, j); steps == 0 {
					wanted = b.stepsNeeded(k)
				}
				p.steps[k][at] = max(p.steps[k][at], wanted)
			}
		}
	}
	return p, nil
}

// MaxTriangles returns an upper bound on the number of the patch's triangles.
func (p Patch) MaxTriangles() int { return 2 * p.segments(0) * p.segments(1) }

// segments returns the number of the patch's segments in a direction, 0 or 1.
func (p Patch) segments(direction int) (sum int) {
	for _, n := range p.steps[direction] {
		sum += n
	}
	return sum
}

// Grid returns the patch's surface. The vertices between two blocks are there twice,
// each with the normal of its own block, so that a crease stays sharp.
func (p Patch) Grid() *Grid {
	rows, columns := p.segments(0)+len(p.steps[0]), p.segments(1)+len(p.steps[1])
	g := &Grid{Rows: rows, Columns: columns, Vertices: make([]Vertex, 0, rows*columns)}
	for i, down := range p.steps[0] {
		for row := range down + 1 {
			for j, along := range p.steps[1] {
				b := p.block(i, j)
				for column := range along + 1 {
					g.Vertices = append(g.Vertices, b.vertex(float64(row)/float64(down), float64(column)/float64(along)))
				}
			}
		}
	}
	g.unwrap()
	return g
}

// block is the 3 by 3 control points of a quadratic Bezier surface.
type block [3][3]controlPoint

func (p Patch) block(i, j int) (b block) {
	for k := range b {
		b[k] = [3]controlPoint(p.Points[(2*i+k)*p.Height+2*j:])
	}
	return b
}

// stepsNeeded returns the number of segments that the block needs in a direction, 0 or 1. It is 1 if neither the
// block nor its texture bends in that direction.
func (b *block) stepsNeeded(direction int) int {
	// The tolerances are in map units for x, y and z, and in tiles for s and t.
	tolerance := controlPoint{0.01, 0.01, 0.01, 1e-3, 1e-3}
	for k := range 3 {
		line := b[k]
		if direction == 0 {
			line = [3]controlPoint{b[0][k], b[1][k], b[2][k]}
		}
		for c := range tolerance {
			if math.Abs((line[0][c]+line[2][c])/2-line[1][c]) > tolerance[c] {
				return curvedSteps
			}
		}
	}
	// Straight lines can still make a twisted surface.
	corner := func(i, j int) geom.Vec { return geom.Vec(b[i][j][:3]) }
	for _, k := range [2]int{0, 1} {
		plane := geom.PlaneThrough([3]geom.Vec{corner(0, 0), corner(k+1, 0), corner(0, 2)})
		opposite := corner(k+1, 2)
		if direction == 1 {
			plane = geom.PlaneThrough([3]geom.Vec{corner(0, 0), corner(0, k+1), corner(2, 0)})
			opposite = corner(2, k+1)
		}
		if math.Abs(plane.Distance(opposite)) > 1 {
			return curvedSteps
		}
	}
	return 1
}

// weightedSum returns the sum of the control points, each with the weights of its row and its column.
func (b *block) weightedSum(rows, columns [3]float64) (sum controlPoint) {
	for i := range 3 {
		for j := range 3 {
			for c := range sum {
				sum[c] += rows[i] * columns[j] * b[i][j][c]
			}
		}
	}
	return sum
}

func bernstein(t float64) [3]float64       { return [3]float64{(1 - t) * (1 - t), 2 * t * (1 - t), t * t} }
func bernsteinSlopes(t float64) [3]float64 { return [3]float64{t - 1, 1 - 2*t, t} }

func (b *block) vertex(s, t float64) Vertex {
	at := b.weightedSum(bernstein(s), bernstein(t))
	v := Vertex{At: geom.Vec(at[:3]), UV: [2]float64(at[3:])}
	// Where a row shrinks to a point there is no normal, so the normal is taken a little further in.
	for _, inward := range [...]float64{0, 1e-3} {
		s += (0.5 - s) * inward
		t += (0.5 - t) * inward
		down := b.weightedSum(bernsteinSlopes(s), bernstein(t))
		along := b.weightedSum(bernstein(s), bernsteinSlopes(t))
		if normal := geom.Vec(down[:3]).Cross(geom.Vec(along[:3])); normal.Len() > 1e-6 {
			v.Normal = normal.Normalize()
			break
		}
	}
	return v
}
