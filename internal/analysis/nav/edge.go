package nav

import (
	"math"
	"math/bits"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// EdgeKind is the move by which the player follows an edge.
type EdgeKind uint8

// The kinds of edge. Only Graph.Jumps gives Jump and RunOff edges, and Graph.Edges gives the rest.
const (
	Walk     EdgeKind = iota
	Swim              // swim, or climb out of the water
	Hop               // jump up to a node in the same column or the next
	Drop              // step off a ledge, or go on sliding or falling
	Jump              // take a running jump
	RunOff            // run off a ledge without jumping
	Ride              // stand on a gate while it moves
	Fall              // stand still while the gate underfoot moves away
	Teleport          // go through a teleporter
	Fly               // be thrown by a trigger_push
	Climb             // go up or along a mod's ladder, or off it
)

// Edge is a move from one node to another.
type Edge struct {
	To NodeID
	// Preconditions must be met for the player to set out. They include the preconditions of the node To.
	Preconditions PreconditionsID
	Time          float32 // in seconds
	Kind          EdgeKind
	// AirControl is how the player steers in the air on a Teleport or Fly edge.
	AirControl AirControl
	// Transport is the gate that teleports, pushes or carries the player, and HurtGate is a trigger_hurt
	// that a jump passes through. Either may be NoGate.
	Transport, HurtGate int32
}

// Speeds for estimating an edge's time, in map units a second.
const (
	swimSpeed = 210
	wadeSpeed = 280
)

const (
	// maxStairSlope is the greatest rise or fall of stairs between neighbouring columns, as a
	// multiple of the grid's spacing.
	maxStairSlope = 4.5
	// maxWalkDrop is the deepest drop, in map units, that still counts as walking.
	maxWalkDrop = 40
	// maxWaterJump is how far above a surface node the player can climb out of the water, in map units.
	maxWaterJump = 62
)

// sides holds the offsets to a cell's neighbours: four along the axes, and then the four diagonals.
var sides = [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func (c cell) neighbour(side int) cell { return cell{c.x + sides[side].x, c.y + sides[side].y} }

// AppendEdges appends the edges that leave a node, except the running jumps, which [Graph.Jumps] gives.
func (g *Graph) AppendEdges(edges []Edge, id NodeID) []Edge {
	a := g.Node(id)
	if a.firstLink != linksUnknown {
		return g.appendStoredEdges(edges, a)
	}
	start := len(edges)
	if a.isInNarrows {
		edges = g.appendNarrowsEdges(edges, a)
	} else {
		edges = g.appendColumnEdges(edges, id)
	}
	if g.IsCancelled() {
		return edges[:start]
	}
	g.storeEdges(a, edges[start:])
	return edges
}

// appendColumnEdges finds the edges from a node that is in a column.
func (g *Graph) appendColumnEdges(edges []Edge, id NodeID) []Edge {
	a := g.Node(id)
	edges = g.appendTransportEdges(edges, a)
	edges = g.appendRideEdges(g.appendVerticalEdges(edges, id), a)
	edges = g.appendClimbEdges(edges, a)
	for side := range sides {
		if a.Kind != Air {
			edges = g.appendSideEdges(edges, a, side)
		}
	}
	return g.appendNarrowsEntries(edges, a)
}

// appendEdge appends an edge that the player follows unaided from node a, unless its
// preconditions contradict each other.
func (g *Graph) appendEdge(
	edges []Edge, a *Node, to NodeID, kind EdgeKind, time float64, required preconditionSet,
) []Edge {
	required.requireAll(g.Preconditions(g.Node(to).Preconditions))
	if kind != Fall {
		required.requireAll(g.Preconditions(a.Preconditions))
	}
	if a.Transport != NoGate {
		required.require(a.Transport, 1<<PoseGone)
	}
	if preconditions, possible := g.intern(required); possible {
		edge := Edge{
			To:            to,
			Preconditions: preconditions,
			Time:          float32(time),
			Kind:          kind,
			Transport:     NoGate,
			HurtGate:      NoGate,
		}
		return append(edges, edge)
	}
	return edges
}

func (g *Graph) fallTime(height float64) float64 {
	return math.Sqrt(2 * max(height, 0) / g.gravity())
}

// appendVerticalEdges appends the edges from a node to other nodes of its column.
func (g *Graph) appendVerticalEdges(edges []Edge, id NodeID) []Edge {
	a := g.Node(id)
	col := g.column(a.cell)
	caught := false
	for to, b := range g.nodesOf(col) {
		if to == id || b.span != a.span || caught || a.Gate != NoGate && a.Gate == b.Gate {
			continue
		}
		rise := b.Origin[2] - a.Origin[2]
		required := make(preconditionSet, 0, 8)
		required.requireFree(col, min(a.Origin[2], b.Origin[2]), max(a.Origin[2], b.Origin[2]))
		switch {
		case a.Kind == Water && b.Kind == Water &&
			math.Abs(rise) <= 1.5*layerHeight*math.Ceil((a.span.high-a.span.low)/layerHeight/maxLayers):
			edges = g.appendEdge(edges, a, to, Swim, math.Abs(rise)/swimSpeed, required)
		case rise > 0:
			if b.Kind == Air && (a.Kind == Floor && rise <= g.jumpHeight || a.isSurface && rise <= 2*surfaceDepth) {
				edges = g.appendEdge(edges, a, to, Hop, g.fallTime(rise), required)
			}
		case a.Gate != NoGate:
			edges = g.appendEdge(edges, a, to, Fall, g.fallTime(-rise), required)
		case a.Kind == Air, a.Kind == Water && b.Kind != Water:
			edges = g.appendEdge(edges, a, to, Drop, g.fallTime(-rise), required)
		}
		caught = rise < 0 && b.Gate == NoGate
	}
	return edges
}

// appendRideEdges appends the edges by which the gate under a node carries the player to the gate's next poses.
func (g *Graph) appendRideEdges(edges []Edge, a *Node) []Edge {
	if a.Gate == NoGate || a.Kind == Slope {
		return edges
	}
	gate := &g.Gates[a.Gate]
	for next := gate.Next[a.Pose] &^ (1 << a.Pose); next != 0; next &= next - 1 {
		pose := uint8(bits.TrailingZeros64(uint64(next)))
		goal := a.Origin.Add(gate.Poses[pose].Sub(gate.Poses[a.Pose]))
		best, minDistance := NodeID(0), math.Inf(1)
		for id := range g.NodesIn(geom.BoxAround(goal).Grown(geom.Vec{g.Spacing, g.Spacing, g.Spacing})) {
			if b := g.Node(id); b.Gate == a.Gate && b.Pose == pose && b.Origin.Sub(goal).Len() < minDistance {
				best = id
				minDistance = b.Origin.Sub(goal).Len()
			}
		}
		if best != 0 && g.isClear(a.Origin, g.Node(best).Origin) {
			edges = append(edges, Edge{To: best, Kind: Ride, Transport: NoGate, HurtGate: NoGate})
		}
	}
	return edges
}

// appendSideEdges appends the edges from a node into the neighbouring column on one side.
func (g *Graph) appendSideEdges(edges []Edge, a *Node, side int) []Edge {
	from := g.column(a.cell)
	col := g.columnUpTo(a.cell.neighbour(side), max(a.span.high, a.Origin[2]+maxStairSlope*g.Spacing))
	var caught span // the span in which a fall has already ended, on a node that is always there
	for to, b := range g.nodesOf(col) {
		isAlongside := a.Gate != NoGate && b.Gate == a.Gate
		if isAlongside && b.Pose != a.Pose {
			continue
		}
		kind, ok := g.edgeKindTo(a, b, side)
		if b.span == caught || !ok && b.Origin[2] > a.Origin[2] {
			continue
		}
		if (b.Gate == NoGate || isAlongside) && b.Origin[2] <= a.Origin[2] {
			caught = b.span
		}
		if !ok {
			continue
		}
		// The player crosses at the height of the higher node, if there is headroom for that.
		crossing := min(max(a.Origin[2], b.Origin[2]), a.span.high, b.span.high)
		required := make(preconditionSet, 0, 8)
		required.requireFree(from, min(a.Origin[2], crossing), max(a.Origin[2], crossing))
		required.requireFree(col, min(b.Origin[2], crossing), max(b.Origin[2], crossing))
		if side >= 4 {
			required.requireFree(g.column(a.cell.neighbour(side-4)), crossing, crossing)
			required.requireFree(g.column(a.cell.neighbour((side-3)%4)), crossing, crossing)
		}
		if a.Gate != NoGate && kind == Walk {
			// A gate's own ramps and steps are no obstacle.
			required = append(required[:0], g.Preconditions(a.Preconditions)...)
		}
		edges = g.appendEdge(edges, a, to, kind, g.edgeTime(a, b, kind), required)
	}
	return edges
}

// edgeTime estimates the seconds that a move between nodes of neighbouring columns takes.
func (g *Graph) edgeTime(a, b *Node, kind EdgeKind) float64 {
	const pause = 0.2
	switch across := HorizontalDistance(a.Origin, b.Origin); {
	case kind == Swim:
		return b.Origin.Sub(a.Origin).Len() / swimSpeed
	case kind != Walk:
		return pause + g.fallTime(math.Abs(b.Origin[2]-a.Origin[2]))
	case a.WaterLevel > 0:
		return across / wadeSpeed
	default:
		return across / sim.MaxSpeed
	}
}

// edgeKindTo returns the move that leads from node a to node b in the neighbouring column,
// and whether there is such a move.
func (g *Graph) edgeKindTo(a, b *Node, side int) (kind EdgeKind, ok bool) {
	rise := b.Origin[2] - a.Origin[2]
	top := max(a.Origin[2], b.Origin[2])
	isRoomy := top <= a.span.high && top <= b.span.high
	switch {
	case a.Kind == Water && b.Kind == Water:
		low := max(a.span.low, b.span.low)
		high := min(a.span.high, b.span.high)
		if low > high || math.Abs(rise) > layerHeight {
			return Swim, math.Abs(rise) <= g.Spacing*2 && g.isClear(a.Origin.Add(geom.Vec{2: 1}), b.Origin.Add(geom.Vec{2: 1}))
		}
		return Swim, side < 4 || g.isDiagonalClear(a, b, side, min(top, high))
	case a.Kind == Water && rise >= -maxWalkDrop:
		return Swim, isRoomy && side < 4 && b.Kind == Floor &&
			(rise <= sim.StepHeight || a.isSurface && rise <= maxWaterJump && g.hasWaterJumpWall(a, b))
	case a.Kind == Floor && (b.Kind == Floor || b.Kind == Water) && math.Abs(rise) <= maxStairSlope*g.Spacing:
		if isRoomy && rise <= sim.StepHeight && rise >= -maxWalkDrop {
			return Walk, side < 4 || g.isDiagonalClear(a, b, side, top)
		}
		if rise >= -maxWalkDrop && g.canStepTo(a, b) {
			return Walk, true
		}
	}
	switch {
	case side < 4 && rise > sim.StepHeight && isRoomy && g.canClimbLadder(a, b):
		return Walk, true
	case side >= 4:
		return Drop, a.Kind == Slope && rise < 0 && isRoomy && g.isDiagonalClear(a, b, side, top)
	case rise > heightEpsilon:
		return Hop, isRoomy && a.Kind == Floor && (b.Kind == Floor || b.Kind == Water) && rise <= g.jumpHeight
	}
	// Under a ceiling that slopes with a chute there is no room to cross horizontally.
	return Drop, isRoomy || a.Kind == Slope && b.Kind != Air && rise > -4*g.Spacing &&
		g.isClear(a.Origin.Add(geom.Vec{2: 2}), b.Origin.Add(geom.Vec{2: 2}))
}
