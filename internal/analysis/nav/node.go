package nav

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// nodeBuilder adds the nodes of one free span to its column.
type nodeBuilder struct {
	*Graph
	column    *column
	template  Node
	triggers  []int32
	hasLiquid bool
	firstNode NodeID // the ID that the span's first node gets
}

// buildNodes adds the nodes of a column's free spans that start at or below a height.
func (g *Graph) buildNodes(c cell, col *column, height float64) {
	at := g.cellCentre(c)
	line := g.verticalLine(at)
	var triggers []int32
	var zones []geom.Box
	g.targetTree.Touching(line, func(item int) { zones = append(zones, g.targetZones[item]) })
	g.gateTree.Touching(line, func(item int) {
		if gate := &g.Gates[item]; gate.Kind != GateSolid {
			triggers = append(triggers, int32(item))
		}
		if gate := &g.Gates[item]; gate.Kind != GateSolid && gate.Kind != GateLadder {
			zones = append(zones, gate.Zone)
		}
	})
	var buffer [8]surfaceSpan
	pools := g.solidSpans(buffer[:0], g.world.Liquids(), geom.PointBox(geom.Vec{}), at, geom.Vec{})
	for col.numUnbuilt > 0 && col.free[col.numUnbuilt-1].low <= height {
		col.numUnbuilt--
		free := col.free[col.numUnbuilt]
		builder := nodeBuilder{
			Graph:     g,
			column:    col,
			template:  Node{Origin: at, Gate: NoGate, Transport: NoGate, HurtGate: NoGate, cell: c, span: free.span},
			triggers:  triggers,
			hasLiquid: len(pools) > 0,
			firstNode: NodeID(g.Len()),
		}
		builder.addFloorNodes(free)
		builder.addWaterNodes(pools)
		if g.hasLadders {
			builder.addRungs()
		}
		builder.addAirNodes(zones)
		builder.stackNodes()
	}
}

// stackNodes puts the span's nodes on top of the column's, in order of height.
func (b *nodeBuilder) stackNodes() {
	ids := b.scratchNodes[:0]
	for id := b.firstNode; int(id) < b.Len(); id++ {
		ids = append(ids, id)
	}
	slices.SortStableFunc(ids, func(x, y NodeID) int { return cmp.Compare(b.Node(y).Origin[2], b.Node(x).Origin[2]) })
	for _, id := range slices.Backward(ids) {
		b.Node(id).below = b.column.top
		b.column.top = id
	}
	b.scratchNodes = ids
}

// surfaceFor returns the kind of a node that rests on a surface, given the upward part of the surface's normal.
func surfaceFor(normalZ float64) NodeKind {
	if normalZ > sim.FloorNormal {
		return Floor
	}
	return Slope
}

func (b *nodeBuilder) addFloorNodes(free surfaceSpan) {
	if !math.IsInf(free.low, -1) {
		b.addNode(free.low, surfaceFor(free.normalZ), nil)
	}
	for i := range b.column.gateSpans {
		if c := &b.column.gateSpans[i]; free.contains(c.restHeight()) && !b.Gates[c.gate].isBox {
			b.addNode(c.restHeight(), surfaceFor(c.normalZ), c)
		}
	}
}

func (b *nodeBuilder) addWaterNodes(pools []surfaceSpan) {
	free := b.template.span
	for _, pool := range pools {
		low := max(free.low, pool.low)
		high := min(free.high-1, pool.high-surfaceDepth)
		if high < low+surfaceDepth {
			continue
		}
		b.addNode(high, Water, nil)
		if !b.divingArea.Contains(b.template.Origin) {
			continue
		}
		step := layerHeight * math.Ceil((high-low)/layerHeight/maxLayers)
		var open *openWater
		if high-low >= minOpenWaterDepth {
			open = b.findOpenWater(b.template.Origin)
		}
		for z := math.Floor((high-layerHeight/4)/step) * step; z > low+layerHeight/4; z -= step {
			if open == nil || isOnLattice(b.template.cell, int(z/step)) || !open.contains(z) {
				b.addNode(z, Water, nil)
			}
		}
	}
}

// addAirNodes adds nodes in mid-air to each zone that has no static node in this span, so
// that paths can lead through the zone.
func (b *nodeBuilder) addAirNodes(zones []geom.Box) {
	const inset, maxNodes = 2, 4
	free := b.template.span
	for _, zone := range zones {
		low := max(free.low, zone.Min[2]+inset)
		high := min(free.high-1, zone.Max[2]-inset)
		if low > high || b.hasStaticNodeIn(zone) {
			continue
		}
		if isWide(zone) {
			// The player comes into so wide a zone from above.
			low = high
		}
		parts := min(math.Ceil((high-low)/layerHeight), maxNodes-1)
		for part := 0.0; part <= parts; part++ {
			b.addNode(low+(high-low)*part/max(parts, 1), Air, nil)
		}
	}
}

// isWide reports whether a zone is as wide as a hall both ways, as one that catches a fall may be.
func isWide(zone geom.Box) bool { return min(zone.Size()[0], zone.Size()[1]) > 768 }

// hasStaticNodeIn reports whether the span has a node in a zone that does not rest on a gate.
func (b *nodeBuilder) hasStaticNodeIn(zone geom.Box) bool {
	for id := b.firstNode; int(id) < b.Len(); id++ {
		if n := b.Node(id); n.Gate == NoGate && zone.Contains(n.Origin) {
			return true
		}
	}
	return false
}

// addNode adds a node at a height, unless gates always block it. on is the gate span that the node rests on, or nil.
func (b *nodeBuilder) addNode(z float64, kind NodeKind, on *gateSpan) {
	if z < b.playArea.Min[2] {
		return
	}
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
		case !g.Zone.Contains(n.Origin), g.Kind == GateLadder:
		case g.Kind == GateHurt:
			n.HurtGate = gate
		case n.Transport == NoGate || b.Gates[n.Transport].Kind == GatePush || b.Gates[n.Transport].NeedsUse && !g.NeedsUse:
			n.Transport = gate
		}
	}
	b.nodes.Append(n)
	b.numBytes += nodeBytes
}

// checkWater sets a node's liquid and water level, and corrects its kind to match.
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

// IsHazard reports whether the node is in lava, slime or a trigger_hurt.
func (n *Node) IsHazard() bool {
	return n.Liquid&(level.ContentsLava|level.ContentsSlime) != 0 || n.HurtGate != NoGate
}

// NodeKind is what supports the player at a node.
type NodeKind uint8

// The kinds of node.
const (
	Floor NodeKind = iota
	Slope          // too steep to stand on
	Water          // or any liquid that is deep enough to swim in
	Air            // nothing: the player can only pass through
)

// Node is a position for the player's origin. It holds no pointers, so the garbage collector skips the nodes.
type Node struct {
	Origin geom.Vec
	// Gate is the gate that the player stands on, or NoGate. The node belongs to one Pose of that gate.
	Gate int32
	Pose uint8

	Kind       NodeKind
	Liquid     level.Contents
	WaterLevel int8 // Quake's waterlevel, 0 to 3
	// Preconditions must be met for the player to be at the node.
	Preconditions PreconditionsID
	// Transport is the teleporter or push that the node is in, and HurtGate the trigger_hurt. Either may be NoGate.
	Transport, HurtGate int32

	// isSurface marks the highest node at which the player swims.
	isSurface bool
	// isInNarrows marks a node that lies between columns.
	isInNarrows bool
	// Once hasSides is set, borderSides has a bit for each side to which the player cannot
	// simply walk or swim, and ledgeSides for each such side that is open space and not a wall.
	// stepSides has a bit for each side on which the floor is a step lower.
	hasSides                           bool
	ledgeSides, borderSides, stepSides uint8
	cell                               cell
	span                               span
	// below is the next node down in the column, or 0.
	below NodeID
	// firstLink is the index of the node's first edge in Graph.links, or else linksUnknown or linksNone.
	firstLink int32
}
