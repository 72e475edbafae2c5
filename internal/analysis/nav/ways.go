package nav

import (
	"math"
	"math/bits"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// EdgeKind is how the player takes a way.
type EdgeKind uint8

// The moves.
const (
	Walk     EdgeKind = iota
	Swim              // or climb out of the water
	Hop               // jump up to what is next to him, or over him
	Drop              // step off, or slide or fall on
	Jump              // take a running jump
	RunOff            // run off a brink
	Ride              // stand on a gate while it moves
	Fall              // stay while it goes from under him
	Teleport          // be taken by the spot's teleporter
	Fly               // be thrown by its push
)

// Edge is a move to a place.
type Edge struct {
	To NodeID
	// Preconditions is what lets him set out, and includes what lets him arrive.
	Preconditions PreconditionsID
	Time          float32 // in seconds
	Kind          EdgeKind
	// AirControl is how he is to steer while he is thrown.
	AirControl AirControl
	// Transport is the gate that teleports or throws him, and Hurter one that he leaps through.
	Transport, HurtGate int32
}

// Speeds for estimates, in map units a second.
const (
	swimSpeed = 210
	wadeSpeed = 280
)

const (
	// maxStairSlope is the most, in steps of the grid, that two columns can be apart in height with stairs between.
	maxStairSlope = 4.5
	// maxWalkDrop is the deepest drop, in map units, that he takes in his stride.
	maxWalkDrop = 40
	// maxWaterJump is the highest that he gets out of the water, above the spot at its surface.
	maxWaterJump = 62
)

// sides holds the four along the axes, and then those between them.
var sides = [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func (c cell) neighbour(side int) cell { return cell{c.x + sides[side].x, c.y + sides[side].y} }

// Edges returns those that lead from a place, but for the leaps.
func (t *Graph) Edges(p NodeID) []Edge {
	a := t.Node(p)
	if a.edges != nil {
		return a.edges
	}
	var room [32]Edge
	ways := t.appendTransportEdges(room[:0], a)
	ways = t.appendRideEdges(t.appendVerticalEdges(ways, p), a)
	for side := range sides {
		if a.Kind != Air {
			ways = t.appendSideEdges(ways, a, side)
		}
	}
	if t.IsCancelled() {
		return nil
	}
	a.edges, t.numLinks = append(make([]Edge, 0, len(ways)), ways...), t.numLinks+len(ways)
	return a.edges
}

// appendEdge appends a way of his own from a spot, unless its needs cannot be met.
func (t *Graph) appendEdge(ways []Edge, a *Node, to NodeID, move EdgeKind, time float64, d preconditionSet) []Edge {
	d.requireAll(t.Preconditions(t.Node(to).Preconditions))
	if move != Fall {
		d.requireAll(t.Preconditions(a.Preconditions))
	}
	if a.Transport != NoGate {
		d.require(a.Transport, 1<<PoseGone)
	}
	if needs, possible := t.intern(d); possible {
		return append(ways, Edge{To: to, Preconditions: needs, Time: float32(time), Kind: move, Transport: NoGate, HurtGate: NoGate})
	}
	return ways
}

func (t *Graph) fallTime(height float64) float64 {
	return math.Sqrt(2 * max(height, 0) / t.gravity())
}

// appendVerticalEdges appends the ways within a column.
func (t *Graph) appendVerticalEdges(ways []Edge, p NodeID) []Edge {
	a := t.Node(p)
	col := t.column(a.cell)
	caught := false
	for _, to := range col.nodes {
		b := t.Node(to)
		if to == p || b.span != a.span || caught || a.Gate != NoGate && a.Gate == b.Gate {
			continue
		}
		rise, d := b.Origin[2]-a.Origin[2], make(preconditionSet, 0, 8)
		d.requireFree(col, min(a.Origin[2], b.Origin[2]), max(a.Origin[2], b.Origin[2]))
		switch {
		case a.Kind == Water && b.Kind == Water && math.Abs(rise) <= 1.5*layerHeight*math.Ceil((a.span.high-a.span.low)/layerHeight/maxLayers):
			ways = t.appendEdge(ways, a, to, Swim, math.Abs(rise)/swimSpeed, d)
		case rise > 0:
			if b.Kind == Air && (a.Kind == Floor && rise <= t.jumpHeight || a.isSurface && rise <= 2*surfaceDepth) {
				ways = t.appendEdge(ways, a, to, Hop, t.fallTime(rise), d)
			}
		case a.Gate != NoGate:
			ways = t.appendEdge(ways, a, to, Fall, t.fallTime(-rise), d)
		case a.Kind == Air, a.Kind == Water && b.Kind != Water:
			ways = t.appendEdge(ways, a, to, Drop, t.fallTime(-rise), d)
		}
		caught = rise < 0 && b.Gate == NoGate
	}
	return ways
}

// appendRideEdges appends the ways by which a spot's gate takes him to its next poses.
func (t *Graph) appendRideEdges(ways []Edge, a *Node) []Edge {
	if a.Gate == NoGate || a.Kind == Slope {
		return ways
	}
	g := &t.Gates[a.Gate]
	for next := g.Next[a.Pose] &^ (1 << a.Pose); next != 0; next &= next - 1 {
		pose := uint8(bits.TrailingZeros64(uint64(next)))
		goal := a.Origin.Add(g.Poses[pose].Sub(g.Poses[a.Pose]))
		best, least := NodeID(0), math.Inf(1)
		for p := range t.NodesIn(geom.BoxAround(goal).Grown(geom.Vec{t.Spacing, t.Spacing, t.Spacing})) {
			if b := t.Node(p); b.Gate == a.Gate && b.Pose == pose && b.Origin.Sub(goal).Len() < least {
				best = p
				least = b.Origin.Sub(goal).Len()
			}
		}
		if best != 0 && t.isClear(a.Origin, t.Node(best).Origin) {
			ways = append(ways, Edge{To: best, Kind: Ride, Transport: NoGate, HurtGate: NoGate})
		}
	}
	return ways
}

// appendSideEdges appends the ways into the column on one side.
func (t *Graph) appendSideEdges(ways []Edge, a *Node, side int) []Edge {
	from := t.column(a.cell)
	col := t.column(a.cell.neighbour(side))
	var caught span // by a spot that is always there, below which he does not get
	for _, to := range col.nodes {
		b := t.Node(to)
		isAlongside := a.Gate != NoGate && b.Gate == a.Gate
		if isAlongside && b.Pose != a.Pose {
			continue
		}
		move, ok := t.edgeKindTo(a, b, side)
		if b.span == caught || !ok && b.Origin[2] > a.Origin[2] {
			continue
		}
		if (b.Gate == NoGate || isAlongside) && b.Origin[2] <= a.Origin[2] {
			caught = b.span
		}
		if !ok {
			continue
		}
		// He crosses as high as the higher is, if there is room for that.
		crossing := min(max(a.Origin[2], b.Origin[2]), a.span.high, b.span.high)
		d := make(preconditionSet, 0, 8)
		d.requireFree(from, min(a.Origin[2], crossing), max(a.Origin[2], crossing))
		d.requireFree(col, min(b.Origin[2], crossing), max(b.Origin[2], crossing))
		if side >= 4 {
			d.requireFree(t.column(a.cell.neighbour(side-4)), crossing, crossing)
			d.requireFree(t.column(a.cell.neighbour((side-3)%4)), crossing, crossing)
		}
		if a.Gate != NoGate && move == Walk {
			// A gate's own ramps and steps are no obstacle.
			d = append(d[:0], t.Preconditions(a.Preconditions)...)
		}
		ways = t.appendEdge(ways, a, to, move, t.edgeTime(a, b, move), d)
	}
	return ways
}

func (t *Graph) edgeTime(a, b *Node, move EdgeKind) float64 {
	const pause = 0.2
	switch across := HorizontalDistance(a.Origin, b.Origin); {
	case move == Swim:
		return b.Origin.Sub(a.Origin).Len() / swimSpeed
	case move != Walk:
		return pause + t.fallTime(math.Abs(b.Origin[2]-a.Origin[2]))
	case a.WaterLevel > 0:
		return across / wadeSpeed
	default:
		return across / sim.MaxSpeed
	}
}

// edgeKindTo tells how he gets to a spot in the next column, if he does.
func (t *Graph) edgeKindTo(a, b *Node, side int) (move EdgeKind, ok bool) {
	rise := b.Origin[2] - a.Origin[2]
	top := max(a.Origin[2], b.Origin[2])
	isRoomy := top <= a.span.high && top <= b.span.high
	switch {
	case a.Kind == Water && b.Kind == Water:
		low := max(a.span.low, b.span.low)
		high := min(a.span.high, b.span.high)
		if low > high || math.Abs(rise) > layerHeight {
			return Swim, math.Abs(rise) <= t.Spacing*2 && t.isClear(a.Origin.Add(geom.Vec{2: 1}), b.Origin.Add(geom.Vec{2: 1}))
		}
		return Swim, side < 4 || t.isDiagonalClear(a, b, side, min(top, high))
	case a.Kind == Water && rise >= -maxWalkDrop:
		return Swim, isRoomy && side < 4 && b.Kind == Floor && (rise <= sim.StepHeight || a.isSurface && rise <= maxWaterJump && t.hasWaterJumpWall(a, b))
	case a.Kind == Floor && (b.Kind == Floor || b.Kind == Water) && math.Abs(rise) <= maxStairSlope*t.Spacing:
		if isRoomy && rise <= sim.StepHeight && rise >= -maxWalkDrop {
			return Walk, side < 4 || t.isDiagonalClear(a, b, side, top)
		}
		if rise >= -maxWalkDrop && t.canStepTo(a, b) {
			return Walk, true
		}
	}
	switch {
	case side < 4 && rise > sim.StepHeight && isRoomy && t.canClimbLadder(a, b):
		return Walk, true
	case side >= 4:
		return Drop, a.Kind == Slope && rise < 0 && isRoomy && t.isDiagonalClear(a, b, side, top)
	case rise > heightEpsilon:
		return Hop, isRoomy && a.Kind == Floor && (b.Kind == Floor || b.Kind == Water) && rise <= t.jumpHeight
	}
	// Under a roof that slopes with a chute there is no room to cross on the level.
	return Drop, isRoomy || a.Kind == Slope && b.Kind != Air && rise > -4*t.Spacing && t.isClear(a.Origin.Add(geom.Vec{2: 2}), b.Origin.Add(geom.Vec{2: 2}))
}
