package leak

import (
	"cmp"
	"container/heap"
	"slices"

	"mappipe/internal/base/geom"
)

// pathNode is an entry of Dijkstra's search: a cell, and the edge by which a path from an entity enters the cell.
type pathNode struct {
	length float64
	cell   int32
	edge   int32 // -1 in the entity's own cell
}

type pathHeap []pathNode

func (h pathHeap) Len() int { return len(h) }
func (h pathHeap) Less(i, k int) bool {
	return cmp.Or(cmp.Compare(h[i].length, h[k].length), cmp.Compare(h[i].cell, h[k].cell)) < 0
}
func (h pathHeap) Swap(i, k int) { h[i], h[k] = h[k], h[i] }
func (h *pathHeap) Push(x any)   { *h = append(*h, x.(pathNode)) }
func (h *pathHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// shortestPath returns the edges that lead from the nearest source to the void, or nil.
func (t *tree) shortestPath(edges [][]int32, sources []int32, occupantsByCell map[int32][]occupant) (path []int32) {
	entered := make([]int32, len(t.parent))
	reached := make([]bool, len(t.parent))
	var open pathHeap
	for _, source := range sources {
		heap.Push(&open, pathNode{0, source, -1})
	}
	for len(open) > 0 && !reached[void] {
		current := heap.Pop(&open).(pathNode)
		if reached[current.cell] {
			continue
		}
		entered[current.cell] = current.edge
		reached[current.cell] = true
		here := occupantsByCell[current.cell]
		if current.edge >= 0 {
			here = []occupant{{origin: t.portals[current.edge/2].centre}}
		}
		for _, edge := range edges[current.cell] {
			if to := t.edgeTarget(edge); !reached[to] {
				centre := t.portals[edge/2].centre
				from := nearest(here, centre).origin
				heap.Push(&open, pathNode{current.length + centre.Sub(from).Len(), to, edge})
			}
		}
	}
	for cell := int32(void); reached[cell] && entered[cell] >= 0; cell = t.edgeTarget(entered[cell] ^ 1) {
		path = append(path, entered[cell])
	}
	slices.Reverse(path)
	return path
}

// exits returns the points beyond the level that can be seen from p along an axis.
func (t *tree) exits(p geom.Vec) (found []geom.Vec) {
	for k := range 3 {
		for _, end := range []float64{min(t.bounds.Min[k], p[k]-margin), max(t.bounds.Max[k], p[k]+margin)} {
			exit := p
			exit[k] = end
			if t.isClear(p, exit) {
				found = append(found, exit)
			}
		}
	}
	return found
}

// isInTheOpen reports whether the void is on most sides of a point.
func (t *tree) isInTheOpen(p geom.Vec) bool { return len(t.exits(p)) > 3 }

// leadOut follows a path until a straight line leads out of the level, and ends the path with that line.
func (t *tree) leadOut(points []geom.Vec) []geom.Vec {
	for i, p := range points {
		if exits := t.exits(p); len(exits) > 0 {
			exit := slices.MinFunc(exits, func(a, b geom.Vec) int { return cmp.Compare(a.Sub(p).Len(), b.Sub(p).Len()) })
			return append(t.straighten(points[:i+1]), exit)
		}
	}
	return t.straighten(points)
}

// straighten drops the points of a path that a clear straight line can skip.
func (t *tree) straighten(points []geom.Vec) []geom.Vec {
	kept := []geom.Vec{points[0]}
	for i := 1; i < len(points); i++ {
		if i == len(points)-1 || !t.isClear(kept[len(kept)-1], points[i+1]) {
			kept = append(kept, points[i])
		}
	}
	return kept
}
