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
	for _, gate := range b.GatesIn(b.verticalLine(b.template.Origin).Grown(geom.Vec{b.Spacing, b.Spacing})) {
		ladder := &b.Gates[gate]
		low := max(b.template.span.low+rungHeight/2, ladder.Zone.Min[2]+inset)
		high := min(b.template.span.high-1, ladder.Zone.Max[2]-inset)
		for z, rungs := high, 0; ladder.Kind == GateLadder && z >= low && rungs < maxRungs; z, rungs = z-rungHeight, rungs+1 {
			if b.isAtLadder(b.template.Origin.Vec2().Vec3(z), ladder) {
				b.addNode(z, Air, nil)
			}
		}
	}
}

// Grip returns the origin nearest to another at which the player is well in the gate's zone.
func (g *Gate) Grip(at geom.Vec) geom.Vec {
	// Walls lie on whole units, and in a hull an origin that is on a wall's plane may be in the wall.
	const depth = 2 - 2*geom.StopDistance
	return g.Zone.Inset(depth).Nearest(at).Vec2().Vec3(at[2])
}

// isAtLadder reports whether the player can get on a ladder from an origin. The room between a ladder's outside and its
// wall may be too narrow for a column, so the columns next to it count too.
func (g *Graph) isAtLadder(at geom.Vec, ladder *Gate) bool {
	grip := ladder.Grip(at)
	return ladder.Zone.Contains(grip) && (grip == at || grip.Sub(at).Len() < g.Spacing && g.isClear(at, grip))
}

// ladderAt returns a ladder that the player can get on from an origin, or NoGate.
func (g *Graph) ladderAt(at geom.Vec) int32 {
	if !g.hasLadders {
		return NoGate
	}
	for _, gate := range g.GatesIn(geom.BoxAround(at).Grown(geom.Vec{g.Spacing, g.Spacing})) {
		if g.Gates[gate].Kind == GateLadder && g.isAtLadder(at, &g.Gates[gate]) {
			return gate
		}
	}
	return NoGate
}

// appendClimbEdges appends the edges from a node on a ladder: up its column, and to the nodes beside it.
func (g *Graph) appendClimbEdges(edges []Edge, a *Node) []Edge {
	// A climber who comes to the top flies on by about lastRise.
	const maxRise, lastRise = 1.5 * rungHeight, 14
	ladder := g.ladderAt(a.Origin)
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
			isRung := b.Kind == Air && g.ladderAt(b.Origin) != NoGate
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
			time := (math.Abs(rise) + HorizontalDistance(a.Origin, b.Origin)) / climbSpeed
			edges = g.appendEdge(edges, a, to, kind, time, required)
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
