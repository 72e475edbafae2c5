package nav

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// nodeBuilder gives one free span its spots.
type nodeBuilder struct {
	*Graph
	column    *column
	template  Node
	triggers  []int32
	hasLiquid bool
	firstNode int // of the column's places
}

func surfaceFor(normalZ float64) NodeKind {
	if normalZ > sim.FloorNormal {
		return Floor
	}
	return Slope
}

func (b *nodeBuilder) addFloorNodes() {
	free := b.template.span
	if !math.IsInf(free.low, -1) {
		b.addNode(free.low, surfaceFor(free.normalZ), nil)
	}
	for i := range b.column.gateSpans {
		if c := &b.column.gateSpans[i]; free.contains(c.restHeight()) && !b.Gates[c.gate].isBox {
			b.addNode(c.restHeight(), surfaceFor(c.normalZ), c)
		}
	}
}

func (b *nodeBuilder) addWaterNodes(pools []span) {
	free := b.template.span
	for _, pool := range pools {
		low := max(free.low, pool.low)
		high := min(free.high-1, pool.high-surfaceDepth)
		if high < low+surfaceDepth {
			continue
		}
		b.addNode(high, Water, nil)
		step := layerHeight * math.Ceil((high-low)/layerHeight/maxLayers)
		for z := math.Floor((high-layerHeight/4)/step) * step; z > low+layerHeight/4; z -= step {
			b.addNode(z, Water, nil)
		}
	}
}

// addAirNodes adds spots in the air for the triggers that he would else not be known to pass.
func (b *nodeBuilder) addAirNodes(zones []geom.Box) {
	const inset, maxNodes = 2, 4
	free := b.template.span
	for _, zone := range zones {
		low := max(free.low, zone.Min[2]+inset)
		high := min(free.high-1, zone.Max[2]-inset)
		isInZone := func(id NodeID) bool { return b.Node(id).Gate == NoGate && zone.Contains(b.Node(id).Origin) }
		if low > high || slices.ContainsFunc(b.column.nodes[b.firstNode:], isInZone) {
			continue
		}
		parts := min(math.Ceil((high-low)/layerHeight), maxNodes-1)
		for part := 0.0; part <= parts; part++ {
			b.addNode(low+(high-low)*part/max(parts, 1), Air, nil)
		}
	}
}

func (b *nodeBuilder) addNode(z float64, kind NodeKind, on *gateSpan) {
	n := b.template
	n.Origin[2] = z
	n.Kind = kind
	required := make(preconditionSet, 0, 8)
	if on != nil {
		n.Gate = on.gate
		n.Pose = on.pose
		required.require(on.gate, 1<<on.pose)
	}
	required.requireFree(b.column, z, z)
	var possible bool
	n.Preconditions, possible = b.intern(required)
	if !possible {
		return
	}
	if b.hasLiquid {
		b.checkWater(&n)
	}
	for _, gate := range b.triggers {
		switch g := &b.Gates[gate]; {
		case !g.Zone.Contains(n.Origin):
		case g.Kind == GateHurt:
			n.HurtGate = gate
		case n.Transport == NoGate || b.Gates[n.Transport].Kind == GatePush || b.Gates[n.Transport].NeedsUse && !g.NeedsUse:
			n.Transport = gate
		}
	}
	b.column.nodes = append(b.column.nodes, NodeID(len(b.nodes)))
	b.nodes = append(b.nodes, &n)
}

// checkWater finds how deep a spot is in liquid.
func (g *Graph) checkWater(n *Node) {
	for _, depth := range sim.WaterProbeHeights {
		liquid := g.world.PointLiquid(n.Origin.Add(geom.Vec{2: depth}))
		if liquid == 0 {
			break
		}
		n.Liquid = cmp.Or(n.Liquid, liquid)
		n.WaterLevel++
	}
	n.isSurface = n.WaterLevel == sim.SwimLevel
	if n.WaterLevel >= sim.SwimLevel {
		n.Kind = Water
	} else if n.Kind == Water {
		n.Kind = Air
	}
}

// IsHazard reports whether the spot may hurt.
func (n *Node) IsHazard() bool {
	return n.Liquid&(level.ContentsLava|level.ContentsSlime) != 0 || n.HurtGate != NoGate
}

// NodeKind is what holds the player at a spot.
type NodeKind uint8

// The footings.
const (
	Floor NodeKind = iota
	Slope          // too steep to stand on
	Water          // or any liquid that is deep enough to swim in
	Air            // nothing: he can only pass
)

// Node is a place for the player's origin.
type Node struct {
	Origin geom.Vec
	// Gate is the one that he stands on, in one Pose, or NoGate.
	Gate int32
	Pose uint8

	Kind       NodeKind
	Liquid     level.Contents
	WaterLevel int8 // his water level
	// Preconditions is what lets him be here.
	Preconditions PreconditionsID
	// Transport is the teleporter or the push that he is in, and Hurter the trigger that hurts him, or NoGate.
	Transport, HurtGate int32

	cell cell
	span span
	// isSurface marks the highest spot at which he swims.
	isSurface bool
	// Once it has been looked round, open has a bit for each side with a brink or a
	// ledge, and blocked for each side that he cannot simply go to.
	hasSides                bool
	ledgeSides, borderSides uint8
	edges                   []Edge
	jumps                   []jumpCandidate
}
