package nav

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// Open water is the part of a deep pool that is far from everything: the world's solids, the pool's sides, the
// gates, the target zones and the points where the player appears. A sea would fill the graph, so open water has
// nodes only along the lines of a lattice. The lines join the full layers of nodes that lie round everything.
const (
	// minOpenWaterDepth is the depth, in map units, from which a pool may have open water.
	minOpenWaterDepth = 512
	// latticeStep is the distance between the lattice's lines, in columns and in layers.
	latticeStep = 8
)

// openWater tells which heights of one column are open water.
type openWater struct {
	// nearThings holds the heights at which something is near.
	nearThings []surfaceSpan
	// poolsAround holds the pools at four points round the column.
	poolsAround [4][]surfaceSpan
}

// isOnLattice reports whether a line of the lattice passes through a cell at a layer.
func isOnLattice(c cell, layer int) bool {
	isOnX := c.x%latticeStep == 0
	isOnY := c.y%latticeStep == 0
	return isOnX && isOnY || (isOnX || isOnY) && layer%latticeStep == 0
}

// findOpenWater returns the open water of the column at a point.
func (g *Graph) findOpenWater(at geom.Vec) *openWater {
	// With this margin a line of the lattice comes near even the smallest thing.
	margin := geom.Vec{latticeStep / 2 * g.Spacing, latticeStep / 2 * g.Spacing, layerHeight}
	o := &openWater{nearThings: g.solidSpans(nil, g.worldModel, classes.PlayerBox.Grown(margin), at, geom.Vec{})}
	add := func(box geom.Box) {
		o.nearThings = append(o.nearThings, surfaceSpan{span: span{box.Min[2] - margin[2], box.Max[2] + margin[2]}})
	}
	around := g.verticalLine(at).Grown(margin)
	g.gateTree.Touching(around, func(item int) { add(g.Gates[item].Range()) })
	g.targetTree.Touching(around, func(item int) { add(g.targetZones[item]) })
	g.arrivalTree.Touching(around, func(item int) { add(g.arrivals[item]) })
	for i, side := range sides[len(sides)/2:] {
		corner := at.Add(geom.Vec{float64(side.x) * margin[0], float64(side.y) * margin[1]})
		o.poolsAround[i] = g.solidSpans(nil, g.world.Liquids(), geom.PointBox(geom.Vec{}), corner, geom.Vec{})
	}
	return o
}

// findArrivals returns a box round the player's start, and one round the way out of each teleporter's destination.
func (g *Graph) findArrivals() []geom.Box {
	const glideTime = 1 // seconds
	arrivals := []geom.Box{geom.BoxAround(g.world.Player().Origin)}
	for i := range g.Gates {
		for _, exit := range g.Gates[i].Exits {
			arrivals = append(arrivals, geom.BoxAround(exit.Origin, exit.Origin.Add(exit.Velocity.Mul(glideTime))))
		}
	}
	return arrivals
}

// contains reports whether a height in a pool is open water.
func (o *openWater) contains(z float64) bool {
	hasHeight := func(s surfaceSpan) bool { return s.contains(z) }
	for _, pools := range o.poolsAround {
		if !slices.ContainsFunc(pools, hasHeight) {
			return false
		}
	}
	return !slices.ContainsFunc(o.nearThings, hasHeight)
}
