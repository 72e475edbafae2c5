package leak

import (
	"math"

	"mappipe/internal/base/geom"
)

// flowNetwork is the graph of cells and portals, in which each portal's capacity is its area. The minimum cut
// between the entities and the void is the smallest area that would seal the entities in: the hole.
type flowNetwork struct {
	*tree
	edges    [][]int32
	residual []int64 // the unused capacity of each edge
	depth    []int32 // of each cell, in steps from a source; -1 if flow cannot reach it
	next     []int   // for each cell, the first of its edges that may still lead to the void
}

// flowPerArea is how many units of flow pass through a square map unit.
const flowPerArea = 16

// minCut separates the sources from the void by the smallest area, and returns for each cell whether it is on
// the side of the sources. This is Dinic's algorithm.
func (t *tree) minCut(edges [][]int32, sources []int32) []bool {
	n := flowNetwork{t, edges, make([]int64, 2*len(t.portals)), make([]int32, len(t.parent)), make([]int, len(t.parent))}
	for i := range n.residual {
		n.residual[i] = int64(math.Ceil(min(t.portals[i/2].area, 1e12) * flowPerArea))
	}
	for n.computeDepths(sources) {
		clear(n.next)
		for _, source := range sources {
			n.augment(source, math.MaxInt64)
		}
	}
	enclosed := make([]bool, len(t.parent))
	for cell, depth := range n.depth {
		enclosed[cell] = depth >= 0
	}
	return enclosed
}

// computeDepths finds each cell's depth, and reports whether more flow can reach the void.
func (n *flowNetwork) computeDepths(sources []int32) bool {
	for i := range n.depth {
		n.depth[i] = -1
	}
	queue := append(make([]int32, 0, len(n.parent)), sources...)
	for _, source := range sources {
		n.depth[source] = 0
	}
	for i := 0; i < len(queue) && n.depth[void] < 0; i++ {
		for _, edge := range n.edges[queue[i]] {
			if to := n.edgeTarget(edge); n.residual[edge] > 0 && n.depth[to] < 0 {
				n.depth[to] = n.depth[queue[i]] + 1
				queue = append(queue, to)
			}
		}
	}
	return n.depth[void] >= 0
}

// augment pushes up to maxFlow from a cell to the void, always a step deeper, and returns the flow that was sent.
func (n *flowNetwork) augment(cell int32, maxFlow int64) (sent int64) {
	if cell == void {
		return maxFlow
	}
	for ; n.next[cell] < len(n.edges[cell]); n.next[cell]++ {
		edge := n.edges[cell][n.next[cell]]
		if to := n.edgeTarget(edge); n.residual[edge] > 0 && n.depth[to] == n.depth[cell]+1 {
			flow := n.augment(to, min(maxFlow-sent, n.residual[edge]))
			n.residual[edge] -= flow
			n.residual[edge^1] += flow
			sent += flow
			if sent == maxFlow {
				break
			}
		}
	}
	return sent
}

// holeCentre returns the centre of the opening that a portal is part of. The opening is all the portals of the
// cut that touch the first portal, directly or through each other.
func (t *tree) holeCentre(first int32, enclosed []bool) geom.Vec {
	rim := []int32{first}
	boxes := []geom.Box{t.portals[first].bounds}
	for i, p := range t.portals {
		if enclosed[p.cells[0]] != enclosed[p.cells[1]] && int32(i) != first {
			rim = append(rim, int32(i))
			boxes = append(boxes, p.bounds)
		}
	}
	index := geom.NewBVH(boxes)
	taken := map[int]bool{0: true}
	var sum geom.Vec
	area := 0.0
	for open := []int{0}; len(open) > 0; open = open[1:] {
		p := &t.portals[rim[open[0]]]
		sum = sum.Add(p.centre.Mul(p.area))
		area += p.area
		index.Touching(p.bounds.Grown(geom.Vec{MaxCrack, MaxCrack, MaxCrack}), func(i int) {
			if !taken[i] {
				taken[i] = true
				open = append(open, i)
			}
		})
	}
	return sum.Mul(1 / area)
}
