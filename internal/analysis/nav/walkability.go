package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// hasWaterJumpWall reports whether a swimmer on the way from node a to node b faces a wall, which a water jump needs.
func (g *Graph) hasWaterJumpWall(a, b *Node) bool {
	const reach = 40
	// The swimmer may be anywhere from waist deep to neck deep.
	for _, up := range [...]float64{11, 4, -4} {
		if at := a.Origin.Add(geom.Vec{2: up}); b.Origin[2]-at[2] <= maxWaterJump-2*surfaceDepth+4 {
			probe := sim.Hull(geom.BoxAround(at), b.Origin.Sub(a.Origin).Vec2().Normalize().Mul(reach).Vec3(0))
			var required preconditionSet
			g.requireClearSweep(&required, probe, NoGate)
			if g.worldModel.Trace(probe).Fraction < 1 || len(required) > 0 {
				return true
			}
		}
	}
	return false
}

// CrossingHeight returns the height at which the player can cross from the column of node a into the column of node b.
func CrossingHeight(a, b *Node) float64 {
	low := max(a.span.low, b.span.low)
	high := min(a.span.high, b.span.high)
	margin := min(max(high-low, 0)/2, 4)
	return min(max(b.Origin[2], low+margin), high-margin)
}

// isDiagonalClear reports whether the static world leaves the way free at height z between two diagonal neighbours.
func (g *Graph) isDiagonalClear(a, b *Node, side int, z float64) bool {
	if g.column(a.cell.neighbour(side-4)).hasRoom(z, z) && g.column(a.cell.neighbour((side-3)%4)).hasRoom(z, z) {
		return true
	}
	return g.isClear(a.Origin.Vec2().Vec3(z), b.Origin.Vec2().Vec3(z))
}

// hasRoom reports whether the world leaves the column free anywhere between two heights.
func (c *column) hasRoom(low, high float64) bool {
	for _, s := range c.free {
		if s.low-heightEpsilon <= high && s.high >= low {
			return true
		}
	}
	return false
}

// canStepTo reports whether the player gets from node a to node b in short steps, as on
// steep stairs or under a sloping ceiling.
func (g *Graph) canStepTo(a, b *Node) bool {
	const parts = 4
	if a.Gate != NoGate || b.Gate != NoGate {
		// A gate's shape is known only at the columns.
		return a.Gate == b.Gate && b.Origin[2]-a.Origin[2] <= 1.5*g.Spacing && b.Origin[2] <= b.span.high &&
			a.span.contains(b.Origin[2])
	}
	at := a.Origin
	stride := b.Origin.Sub(a.Origin).Vec2().Mul(1.0 / parts).Vec3(0)
	for range parts {
		raised, _ := g.trace(at, at.Add(geom.Vec{2: sim.StepHeight}))
		ahead, hit := g.trace(raised, raised.Add(stride))
		if hit.Fraction < 1 {
			// The ceiling may slope too, so try again without stepping up in full.
			low := at.Add(geom.Vec{2: min(max((b.Origin[2]-a.Origin[2])/parts, 0)+geom.StopDistance, sim.StepHeight)})
			ahead = low.Add(stride)
			if !g.isClear(at, ahead) {
				return false
			}
		}
		at, hit = g.trace(ahead, ahead.Sub(geom.Vec{2: sim.StepHeight + maxWalkDrop}))
		if hit.Normal[2] <= sim.FloorNormal {
			return false
		}
	}
	return math.Abs(at[2]-b.Origin[2]) < 1
}

// canClimbLadder reports whether a ladder leads from node a up to node b. A ladder is stairs
// whose treads are much shorter than the grid's spacing.
func (g *Graph) canClimbLadder(a, b *Node) bool {
	const minTread, minRise = 0.2, 4
	if a.Gate != NoGate || b.Gate != NoGate || a.Kind != Floor && a.Kind != Water || b.Kind != Floor {
		return false
	}
	for at, isFirst := a.Origin, true; at[2] < b.Origin[2]-1; isFirst = false {
		raised, _ := g.trace(at, at.Add(geom.Vec{2: sim.StepHeight}))
		ahead, _ := g.trace(raised, b.Origin.Vec2().Vec3(raised[2]))
		next, hit := g.trace(ahead, ahead.Vec2().Vec3(at[2]-1))
		if HorizontalDistance(at, next) < minTread || hit.Normal[2] <= sim.FloorNormal ||
			next[2] < at[2]+minRise && !isFirst {
			return false
		}
		at = next
		if at[2] > b.Origin[2]-1 {
			return g.isClear(at.Add(geom.Vec{2: 1}), b.Origin.Add(geom.Vec{2: 1}))
		}
	}
	return false
}
