package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// A passage that is little wider than the player may run between two rows of columns. Such narrows get floor nodes of
// their own, on a grid of half the spacing. These are in no column, so only edges lead to them.

// narrowsSpeed is how fast the player is expected to get through narrows, in map units a second.
const narrowsSpeed = 160

// halfCell is a point of the finer grid. Where both coordinates are even, it is the centre of a cell.
type halfCell struct{ x, y int32 }

// narrowsKey identifies a node in narrows by its point and its rounded height.
type narrowsKey struct {
	at     halfCell
	height int32
}

func (h halfCell) moved(by cell) halfCell { return halfCell{h.x + by.x, h.y + by.y} }

// cells returns the lowest and the highest of the cells that the point lies between.
func (h halfCell) cells() (low, high cell) {
	return cell{h.x >> 1, h.y >> 1}, cell{(h.x + 1) >> 1, (h.y + 1) >> 1}
}

// halfCellOf returns the point of the finer grid that a node is at.
func (g *Graph) halfCellOf(n *Node) halfCell {
	offset := n.Origin.Sub(g.cellCentre(n.cell)).Mul(2 / g.Spacing)
	return halfCell{2*n.cell.x + int32(math.Round(offset[0])), 2*n.cell.y + int32(math.Round(offset[1]))}
}

// isBetweenWalls reports whether none of the columns round a point has room at a height, or a step above it.
func (g *Graph) isBetweenWalls(h halfCell, z float64) bool {
	low, high := h.cells()
	for y := low.y; y <= high.y; y++ {
		for x := low.x; x <= high.x; x++ {
			if g.column(cell{x, y}).hasRoom(z, z+sim.StepHeight) {
				return false
			}
		}
	}
	return true
}

// halfSteps returns the horizontal move of some steps on the finer grid.
func (g *Graph) halfSteps(by cell) geom.Vec {
	return geom.Vec{float64(by.x), float64(by.y)}.Mul(g.Spacing / 2)
}

// appendNarrowsEntries appends the edges from a node in a column to the narrows that begin half a column from it.
func (g *Graph) appendNarrowsEntries(edges []Edge, a *Node) []Edge {
	if a.Gate != NoGate || a.Kind != Floor {
		return edges
	}
	for _, side := range sides[:4] {
		if g.hasMouthAt(a, side) || g.hasShaftAt(a, side) {
			edges = g.appendNarrowsEdge(edges, a, side)
		}
	}
	return edges
}

// hasMouthAt reports whether a narrow passage leads off at a right angle, half a column to one side of a node.
func (g *Graph) hasMouthAt(a *Node, side cell) bool {
	mouth := halfCell{2 * a.cell.x, 2 * a.cell.y}.moved(side)
	for _, ahead := range [...]cell{{2 * side.y, 2 * side.x}, {-2 * side.y, -2 * side.x}} {
		if !g.isBetweenWalls(mouth.moved(ahead), a.Origin[2]) {
			continue
		}
		if _, isOpen := g.stepAcross(a.Origin.Add(g.halfSteps(side)), g.halfSteps(ahead)); isOpen {
			return true
		}
	}
	return false
}

// hasShaftAt reports whether a narrow shaft leads down between a node and a wall in the next column to one side.
func (g *Graph) hasShaftAt(a *Node, side cell) bool {
	beyond := halfCell{2 * (a.cell.x + side.x), 2 * (a.cell.y + side.y)}
	top := a.Origin.Add(g.halfSteps(side))
	return g.isBetweenWalls(beyond, a.Origin[2]) && g.isClear(top, top.Sub(geom.Vec{2: maxWalkDrop}))
}

// appendNarrowsEdges appends the edges from a node in narrows: along them, to their mouths, and on to columns.
func (g *Graph) appendNarrowsEdges(edges []Edge, a *Node) []Edge {
	here, z := g.halfCellOf(a), a.Origin[2]
	isInside := g.isBetweenWalls(here, z)
	for _, side := range sides[:4] {
		for _, by := range [...]cell{side, {2 * side.x, 2 * side.y}} {
			to := here.moved(by)
			numOdd := to.x&1 + to.y&1
			if numOdd == 0 || numOdd == 1 && isInside || g.isBetweenWalls(to, z) {
				edges = g.appendNarrowsEdge(edges, a, by)
				break
			}
		}
	}
	return edges
}

// stepAcross returns where a short horizontal move ends, before any fall, and whether the static world has room for it.
func (g *Graph) stepAcross(from, delta geom.Vec) (end geom.Vec, isOpen bool) {
	raised, hit := g.trace(from, from.Add(geom.Vec{2: sim.StepHeight}))
	if hit.StartSolid {
		return from, false
	}
	end = raised.Add(delta)
	if g.isClear(raised, end) {
		return end, true
	}
	return from.Add(delta), g.isClear(from, from.Add(delta))
}

// appendNarrowsEdge appends the edge for some steps on the finer grid, if the player can take them.
func (g *Graph) appendNarrowsEdge(edges []Edge, a *Node, by cell) []Edge {
	delta := g.halfSteps(by)
	across, isOpen := g.stepAcross(a.Origin, delta)
	if !isOpen {
		return edges
	}
	to := g.nodeUnder(g.halfCellOf(a).moved(by), across)
	if to == 0 {
		return edges
	}
	b := g.Node(to)
	drop := a.Origin[2] - b.Origin[2]
	kind, time := Walk, delta.Len()/narrowsSpeed
	if drop > maxWalkDrop || a.Kind == Slope || b.Kind == Slope || b.Kind == Air {
		kind = Drop
		time += g.fallTime(drop)
	}
	if kind == Drop && drop < 0 {
		return edges
	}
	var required preconditionSet
	crossing := b.Origin.Vec2().Vec3(max(a.Origin[2], b.Origin[2]))
	g.requireClearSweep(&required, playerSweep(crossing.Sub(delta), crossing), NoGate)
	g.requireClearSweep(&required, playerSweep(crossing, b.Origin), NoGate)
	return g.appendEdge(edges, a, to, kind, time, required)
}

// nodeUnder returns the static node that the player comes down to from an origin at a point of the finer grid, or 0.
func (g *Graph) nodeUnder(h halfCell, from geom.Vec) NodeID {
	low, high := h.cells()
	if low != high {
		return g.narrowsNode(h, from)
	}
	for id, n := range g.nodesOf(g.columnUpTo(low, from[2])) {
		if n.Gate == NoGate && n.span.contains(from[2]) && n.Origin[2] <= from[2]+heightEpsilon {
			return id
		}
	}
	return 0
}

// narrowsNode is [Graph.nodeUnder] between columns, where it makes the node if need be. There is none under water, or
// in a trigger that acts on the player.
func (g *Graph) narrowsNode(h halfCell, from geom.Vec) NodeID {
	at, hit := g.trace(from, from.Vec2().Vec3(g.playArea.Min[2]))
	key := narrowsKey{h, int32(math.Round(at[2]))}
	if id := g.narrows[key]; id != 0 || hit.Fraction == 1 || g.IsFull() {
		return id
	}
	n := Node{Origin: at, Gate: NoGate, Transport: NoGate, HurtGate: NoGate, Kind: surfaceFor(hit.Normal[2])}
	n.cell, _ = h.cells()
	n.span = span{at[2], from[2]}
	n.isInNarrows = true
	n.hasSides = true
	n.borderSides = math.MaxUint8
	g.checkWater(&n)
	isTrigger := func(item int) bool { return g.Gates[item].Kind != GateSolid }
	if n.Kind == Water || g.gateTree.AnyTouching(geom.BoxAround(at), isTrigger) {
		return 0
	}
	var required preconditionSet
	g.requireClearSweep(&required, playerSweep(at, at), NoGate)
	n.Preconditions, _ = g.intern(required)
	g.narrows[key] = NodeID(g.nodes.Append(n))
	g.numBytes += nodeBytes + mapEntryBytes
	return g.narrows[key]
}
