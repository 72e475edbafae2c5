package leak

import "mappipe/internal/base/geom"

// tree is a BSP tree of the box around a level, with the portals between its empty cells.
type tree struct {
	bounds geom.Box
	root   nodeRef
	nodes  []node
	// parent is a union-find forest of the empty cells, the void included. Each entry is a lower-numbered cell that
	// is connected to the cell, or the cell itself.
	parent  []int32
	portals []portal // empty if the tree was built with regionsOnly
}

// nodeRef is a node's index if it is not negative, and else a leaf: solid, or an empty cell.
type nodeRef int32

const solid nodeRef = -1

// void is the cell beyond the tree's bounds.
const void = 0

func leaf(cell int32) nodeRef { return nodeRef(-2 - cell) }
func (b nodeRef) cell() int32 { return int32(-2 - b) }

type node struct {
	plane       geom.Plane
	back, front nodeRef
}

// portal is the area that two empty cells share.
type portal struct {
	cells  [2]int32
	area   float64
	centre geom.Vec
	bounds geom.Box
}

// cellAt returns the empty cell that a point is in. A point on a solid's surface is in no empty cell, since
// compilers treat an entity on a level's outer surface as in solid.
func (t *tree) cellAt(p geom.Vec) (cell int32, isEmpty bool) {
	if !t.bounds.Contains(p) {
		return void, true
	}
	found := t.locate(t.root, p)
	return found.cell(), found != solid
}

func (t *tree) locate(at nodeRef, p geom.Vec) nodeRef {
	for at >= 0 {
		n := &t.nodes[at]
		switch d := n.plane.Distance(p); {
		case d < -onEpsilon:
			at = n.back
		case d <= onEpsilon && t.locate(n.back, p) == solid:
			return solid
		default:
			at = n.front
		}
	}
	return at
}

// isClear reports whether a line segment touches nothing solid.
func (t *tree) isClear(from, to geom.Vec) bool { return t.clearIn(t.root, from, to) }

func (t *tree) clearIn(at nodeRef, from, to geom.Vec) bool {
	if at < 0 {
		return at != solid
	}
	n := &t.nodes[at]
	// Each child gets the part of the segment that is on its side of the plane, or nearly so.
	side := func(child nodeRef, d0, d1 float64) bool {
		a, b := from, to
		switch {
		case d0 > 0 && d1 > 0:
			return true
		case d0 > 0:
			a = from.Add(to.Sub(from).Mul(d0 / (d0 - d1)))
		case d1 > 0:
			b = from.Add(to.Sub(from).Mul(d0 / (d0 - d1)))
		}
		return t.clearIn(child, a, b)
	}
	d0 := n.plane.Distance(from)
	d1 := n.plane.Distance(to)
	return side(n.back, d0-onEpsilon, d1-onEpsilon) && side(n.front, -d0-onEpsilon, -d1-onEpsilon)
}

// findRegion returns the lowest-numbered cell that portals connect to a cell, and compresses the path in parent.
// The result is the void if the cell is open to the void.
func (t *tree) findRegion(cell int32) int32 {
	for t.parent[cell] != cell {
		t.parent[cell] = t.parent[t.parent[cell]]
		cell = t.parent[cell]
	}
	return cell
}

// cellEdges lists the directed edges that leave each cell. Portal p is edge 2p from its first cell and edge 2p+1
// from its second cell, so an edge's number tells its direction.
func (t *tree) cellEdges() [][]int32 {
	lists := make([][]int32, len(t.parent))
	for i := range t.portals {
		for side, cell := range t.portals[i].cells {
			lists[cell] = append(lists[cell], int32(2*i+side))
		}
	}
	return lists
}

// edgeTarget returns the cell that a directed edge leads to.
func (t *tree) edgeTarget(edge int32) int32 { return t.portals[edge/2].cells[1-edge%2] }
