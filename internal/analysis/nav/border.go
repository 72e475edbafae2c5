package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// minStepHeight is the least height, in map units, that makes a step worth jumping from.
const minStepHeight = 7

// classifySides fills in a node's borderSides, ledgeSides and stepSides, unless that has been done.
func (g *Graph) classifySides(a *Node) {
	if a.hasSides {
		return
	}
	maxRise := max(sim.StepHeight, 1.5*g.Spacing)
	a.borderSides = 0
	a.ledgeSides = 0
	a.stepSides = 0
	for side := range sides {
		col := g.columnUpTo(a.cell.neighbour(side), a.Origin[2]+maxRise)
		level := false
		for _, b := range g.nodesOf(col) {
			if a.Kind == Water {
				level = b.span.contains(a.Origin[2])
			} else {
				level = b.Kind == Floor && math.Abs(b.Origin[2]-a.Origin[2]) <= maxRise &&
					(b.Gate == NoGate || b.Gate == a.Gate && b.Pose == a.Pose) &&
					(a.IsHazard() || !b.IsHazard()) && b.Transport == a.Transport
			}
			if level && a.Kind == Floor && a.Origin[2]-b.Origin[2] >= minStepHeight {
				a.stepSides |= 1 << side
			}
			if level {
				break
			}
		}
		if level {
			continue
		}
		a.borderSides |= 1 << side
		if a.Kind == Floor && col.hasRoom(a.Origin[2], a.Origin[2]+min(g.jumpHeight, layerHeight)) {
			a.ledgeSides |= 1 << side
		}
	}
	a.hasSides = !g.IsCancelled()
}

// IsBorder reports whether a node is next to a wall or a ledge.
func (g *Graph) IsBorder(n *Node) bool {
	g.classifySides(n)
	return n.borderSides != 0
}

// IsLedge reports whether a floor node is next to a drop, a rise that can be jumped, or a hazard.
func (g *Graph) IsLedge(n *Node) bool {
	g.classifySides(n)
	return n.ledgeSides != 0
}

// IsTakeOff reports whether jumps may start at a node: it is on a ledge, or at the top of a step.
func (g *Graph) IsTakeOff(n *Node) bool { return g.IsLedge(n) || n.stepSides != 0 }

// AwayFromBorder returns the unit vector that leads away from a node's walls and ledges, or else the zero vector.
func (g *Graph) AwayFromBorder(n *Node) (sum geom.Vec) {
	g.classifySides(n)
	for side, c := range sides {
		if n.borderSides&(1<<side) != 0 {
			sum = sum.Sub(geom.Vec{float64(c.x), float64(c.y)})
		}
	}
	if sum == (geom.Vec{}) {
		return sum
	}
	return sum.Normalize()
}

// hasLedgeToward reports whether a node has a ledge roughly in the direction x, y.
func (n *Node) hasLedgeToward(x, y float64) bool { return hasSideToward(n.ledgeSides, x, y) }

// hasSideToward reports whether one of a set of sides is roughly in the direction x, y.
func hasSideToward(set uint8, x, y float64) bool {
	for side, c := range sides {
		along := float64(c.x)*x + float64(c.y)*y
		if set&(1<<side) != 0 && along > 0 && (side < 4 || along*along > 1.5*(x*x+y*y)) {
			return true
		}
	}
	return false
}

// CanWalkStraight reports whether a straight line of Walk edges, each of which passes a test, joins two nodes.
func (g *Graph) CanWalkStraight(from, to NodeID, passes func(*Edge) bool) bool {
	start, end := g.Node(from).cell, g.Node(to).cell
	dx := float64(end.x - start.x)
	dy := float64(end.y - start.y)
	steps := max(math.Abs(dx), math.Abs(dy))
	edges := make([]Edge, 0, 2*len(sides))
	for step := 1.0; step <= steps && from != 0; step++ {
		next := cell{start.x + int32(math.Round(dx*step/steps)), start.y + int32(math.Round(dy*step/steps))}
		edges = g.AppendEdges(edges[:0], from)
		from = 0
		for i := range edges {
			if edge := &edges[i]; edge.Kind == Walk && g.Node(edge.To).cell == next && passes(edge) {
				from = edge.To
				break
			}
		}
	}
	return from != 0 && math.Abs(g.Node(from).Origin[2]-g.Node(to).Origin[2]) < sim.StepHeight
}
