package mesh

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// weldEpsilon is the distance, in map units, within which two vertices are welded, or a vertex is on an edge. It
// exceeds coplanarEpsilon, and is less than the thickness of the thinnest real brush.
const weldEpsilon = 0.012

// welder numbers points through a spatial hash, and gives points within weldEpsilon of each other the same number.
type welder struct {
	points  *[]geom.Vec
	cells   map[uint64]int32 // the index of each cell's last entry
	entries []weldEntry
}

type weldEntry struct{ point, earlier int32 }

func newWelder(points *[]geom.Vec) *welder {
	return &welder{points: points, cells: map[uint64]int32{}, entries: []weldEntry{{}}}
}

// cellOf returns the cell of the hash grid that a point is in. The cells' boundaries avoid round numbers, and a
// cell is so small that it holds few distinct points.
func cellOf(p *geom.Vec, margin float64) (cell [3]int32) {
	const perUnit, stagger = 16, 0.37
	for k, x := range p {
		cell[k] = int32(int64(math.Floor((x+margin)*perUnit + stagger)))
	}
	return cell
}

// keyOf packs a cell into a number, which is quicker to look up. Cells that are very far apart may share a key.
func keyOf(cell [3]int32) uint64 {
	return uint64(cell[0])<<42 + uint64(cell[1])<<21 + uint64(cell[2])
}

func (w *welder) add(p geom.Vec) int32 {
	minCell := cellOf(&p, -weldEpsilon)
	maxCell := cellOf(&p, weldEpsilon)
	for x := range maxCell[0] - minCell[0] + 1 {
		for y := range maxCell[1] - minCell[1] + 1 {
			for z := range maxCell[2] - minCell[2] + 1 {
				key := keyOf([3]int32{minCell[0] + x, minCell[1] + y, minCell[2] + z})
				for at := w.cells[key]; at != 0; at = w.entries[at].earlier {
					if point := w.entries[at].point; distanceSquared(&(*w.points)[point], &p) <= weldEpsilon*weldEpsilon {
						return point
					}
				}
			}
		}
	}
	cell := keyOf(cellOf(&p, 0))
	point := int32(len(*w.points))
	*w.points = append(*w.points, p)
	w.entries = append(w.entries, weldEntry{point, w.cells[cell]})
	w.cells[cell] = int32(len(w.entries) - 1)
	return point
}

// addPolygon returns the polygon of a winding's points, or nil if fewer than three of them are distinct.
func (w *welder) addPolygon(winding geom.Winding) Polygon {
	p := make(Polygon, len(winding))
	for k, at := range winding {
		p[k] = w.add(at)
	}
	return p.welded()
}

// welded returns the polygon without the repeated points that welding has left, or nil if fewer than three
// points remain.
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
