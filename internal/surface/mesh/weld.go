package mesh

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// weldEpsilon is how near, in map units, two vertices are one, or a vertex is on an
// edge. It closes what counts as flush, and is less than the thinnest real brush.
const weldEpsilon = 0.012

// welder numbers points, and gives those that are near each other one number.
type welder struct {
	points  *[]geom.Vec
	cells   map[uint64]int32 // the last link in each
	entries []weldEntry
}

type weldEntry struct{ point, earlier int32 }

func newWelder(points *[]geom.Vec) *welder {
	return &welder{points: points, cells: map[uint64]int32{}, entries: []weldEntry{{}}}
}

// cellOf returns the cell of the grid that a point is in. The cells' walls avoid round
// numbers, and they are so small that few points which are not weldable fit in one.
func cellOf(p *geom.Vec, margin float64) (cell [3]int32) {
	const perUnit, stagger = 16, 0.37
	for k, x := range p {
		cell[k] = int32(int64(math.Floor((x+margin)*perUnit + stagger)))
	}
	return cell
}

// keyOf packs a cell into a number, which is quicker to look up. Cells that are very far apart may share one.
func keyOf(cell [3]int32) uint64 {
	return uint64(cell[0])<<42 + uint64(cell[1])<<21 + uint64(cell[2])
}

func (w *welder) add(p geom.Vec) int32 {
	minDist := cellOf(&p, -weldEpsilon)
	maxDist := cellOf(&p, weldEpsilon)
	for x := range maxDist[0] - minDist[0] + 1 {
		for y := range maxDist[1] - minDist[1] + 1 {
			for z := range maxDist[2] - minDist[2] + 1 {
				for at := w.cells[keyOf([3]int32{minDist[0] + x, minDist[1] + y, minDist[2] + z})]; at != 0; at = w.entries[at].earlier {
					if point := w.entries[at].point; distanceSquared(&(*w.points)[point], &p) <= weldEpsilon*weldEpsilon {
						return point
					}
				}
			}
		}
	}
	cell := keyOf(cellOf(&p, 0))
	point := int32(len(*w.points))
	*w.points, w.entries = append(*w.points, p), append(w.entries, weldEntry{point, w.cells[cell]})
	w.cells[cell] = int32(len(w.entries) - 1)
	return point
}

// welded returns the polygon without the points that welding has made one, or nil if too few are left.
func (p Polygon) welded() Polygon {
	p = slices.Compact(p)
	if p[0] == p[len(p)-1] {
		p = p[:len(p)-1]
	}
	if len(p) < 3 {
		return nil
	}
	return slices.Clip(p)
}
