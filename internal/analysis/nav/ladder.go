package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file has the nodes and edges of a mod's ladders: volumes in which the player can go up.

const (
	// rungHeight is the vertical distance between the nodes on a ladder, in map units.
	rungHeight = 32
	// climbSpeed is about how fast the player climbs, in map units a second.
	climbSpeed = 150
)

// addRungs adds nodes in mid-air to each ladder in the span, up to its very top.
func (b *nodeBuilder) addRungs() {
	const inset, maxRungs = 3, 256
	for _, gate := range b.triggers {
		ladder := &b.Gates[gate]
		low := max(b.template.span.low+rungHeight/2, ladder.Zone.Min[2]+inset)
		high := min(b.template.span.high-1, ladder.Zone.Max[2]-inset)
		if ladder.Kind != GateLadder || !ladder.Zone.Inset(inset).Contains(b.template.Origin.Vec2().Vec3(high)) {
			continue
		}
		for z, rungs := high, 0; z >= low && rungs < maxRungs; z, rungs = z-rungHeight, rungs+1 {
			b.addNode(z, Air, nil)
		}
	}
}

// appendClimbEdges appends the edges from a node on a ladder: up its column, and to the nodes beside it.
func (g *Graph) appendClimbEdges(edges []Edge, a *Node) []Edge {
	// A climber who comes to the top flies on by about lastRise.
	const maxRise, lastRise = 1.5 * rungHeight, 14
	ladder := g.GateAt(a.Origin, GateLadder)
	if ladder == NoGate {
		return edges
	}
	top := g.Gates[ladder].Zone.Max[2] + lastRise
	for side := -1; side < len(sides)/2; side++ {
		at := a.cell
		if side >= 0 {
			at = at.neighbour(side)
		}
		col := g.columnUpTo(at, a.Origin[2]+maxRise)
		for to, b := range g.nodesOf(col) {
			rise := b.Origin[2] - a.Origin[2]
			crossing := max(a.Origin[2], b.Origin[2])
			isRung := b.Kind == Air && g.GateAt(b.Origin, GateLadder) != NoGate
			kind := Climb
			switch {
			case b == a, b.Kind == Slope, b.Kind == Air && !isRung, a.Kind != Air && !isRung, rise > maxRise,
				crossing > min(top, a.span.high, b.span.high), side < 0 && rise < 0:
				continue
			case rise < -maxRise && !isRung:
				kind = Drop
			case rise < -maxRise:
				continue
			}
			required := preconditionSet{{ladder, 1}}
			required.requireFree(g.column(a.cell), a.Origin[2], crossing)
			required.requireFree(col, b.Origin[2], crossing)
			count := len(edges)
			edges = g.appendEdge(edges, a, to, kind, (math.Abs(rise)+HorizontalDistance(a.Origin, b.Origin))/climbSpeed, required)
			if len(edges) > count && kind == Climb {
				edges[count].Transport = ladder
			}
			if !isRung && b.Gate == NoGate && rise < sim.StepHeight {
				// Nothing below a floor can be reached from above it.
				break
			}
		}
	}
	return edges
}

// IsOnLadder reports whether an origin is in a ladder.
func (g *Graph) IsOnLadder(at geom.Vec) bool { return g.GateAt(at, GateLadder) != NoGate }
