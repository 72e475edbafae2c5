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

func surfaceFor(upright float64) NodeKind {
	if upright > sim.FloorNormal {
		return Floor
	}
	return Slope
}

func (f *nodeBuilder) addFloorNodes() {
	free := f.template.span
	if !math.IsInf(free.low, -1) {
		f.addNode(free.low, surfaceFor(free.normalZ), nil)
	}
	for i := range f.column.gateSpans {
		if c := &f.column.gateSpans[i]; free.contains(c.restHeight()) && !f.Gates[c.gate].isBox {
			f.addNode(c.restHeight(), surfaceFor(c.normalZ), c)
		}
	}
}

func (f *nodeBuilder) addWaterNodes(pools []span) {
	free := f.template.span
	for _, pool := range pools {
		low := max(free.low, pool.low)
		high := min(free.high-1, pool.high-surfaceDepth)
		if high < low+surfaceDepth {
			continue
		}
		f.addNode(high, Water, nil)
		step := layerHeight * math.Ceil((high-low)/layerHeight/maxLayers)
		for z := math.Floor((high-layerHeight/4)/step) * step; z > low+layerHeight/4; z -= step {
			f.addNode(z, Water, nil)
		}
	}
}

// addAirNodes adds spots in the air for the triggers that he would else not be known to pass.
func (f *nodeBuilder) addAirNodes(marks []geom.Box) {
	const inset, most = 2, 4
	free := f.template.span
	for _, mark := range marks {
		low := max(free.low, mark.Min[2]+inset)
		high := min(free.high-1, mark.Max[2]-inset)
		if low > high || slices.ContainsFunc(f.column.nodes[f.firstNode:], func(p NodeID) bool { return f.Node(p).Gate == NoGate && mark.Contains(f.Node(p).Origin) }) {
			continue
		}
		parts := min(math.Ceil((high-low)/layerHeight), most-1)
		for part := 0.0; part <= parts; part++ {
			f.addNode(low+(high-low)*part/max(parts, 1), Air, nil)
		}
	}
}

func (f *nodeBuilder) addNode(z float64, footing NodeKind, on *gateSpan) {
	s := f.template
	s.Origin[2] = z
	s.Kind = footing
	d := make(preconditionSet, 0, 8)
	if on != nil {
		s.Gate = on.gate
		s.Pose = on.pose
		d.require(on.gate, 1<<on.pose)
	}
	d.requireFree(f.column, z, z)
	var possible bool
	s.Preconditions, possible = f.intern(d)
	if !possible {
		return
	}
	if f.hasLiquid {
		f.checkWater(&s)
	}
	for _, gate := range f.triggers {
		switch g := &f.Gates[gate]; {
		case !g.Zone.Contains(s.Origin):
		case g.Kind == GateHurt:
			s.HurtGate = gate
		case s.Transport == NoGate || f.Gates[s.Transport].Kind == GatePush || f.Gates[s.Transport].NeedsUse && !g.NeedsUse:
			s.Transport = gate
		}
	}
	f.column.nodes = append(f.column.nodes, NodeID(len(f.nodes)))
	f.nodes = append(f.nodes, &s)
}

// checkWater finds how deep a spot is in liquid.
func (t *Graph) checkWater(s *Node) {
	for _, depth := range sim.WaterProbeHeights {
		liquid := t.world.PointLiquid(s.Origin.Add(geom.Vec{2: depth}))
		if liquid == 0 {
			break
		}
		s.Liquid = cmp.Or(s.Liquid, liquid)
		s.WaterLevel = s.WaterLevel + 1
	}
	s.isSurface = s.WaterLevel == sim.SwimLevel
	if s.WaterLevel >= sim.SwimLevel {
		s.Kind = Water
	} else if s.Kind == Water {
		s.Kind = Air
	}
}

// IsHazard reports whether the spot may hurt.
func (s *Node) IsHazard() bool {
	return s.Liquid&(level.ContentsLava|level.ContentsSlime) != 0 || s.HurtGate != NoGate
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
