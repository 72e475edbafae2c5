package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

const (
	// maxJumpDistance is in map units. Only in a weak gravity or down a deep drop could he get farther.
	maxJumpDistance = 512
	// runUpTime is the time, in seconds, that he takes to line up for one.
	runUpTime = 0.4
)

// AirTime returns how long a leap or a dash has him in the air.
func (w *Edge) AirTime() float64 { return float64(w.Time) - runUpTime }

// jumpCandidate is one that may be possible. Its way has no time until it has been traced.
type jumpCandidate struct {
	to   NodeID
	edge Edge
}

// Jumps calls take with each running jump from a place to one that is wanted.
// There are many, so each is traced only when it is first wanted.
func (t *Graph) Jumps(from NodeID, isWanted func(NodeID) bool, take func(Edge)) {
	a := t.Node(from)
	if a.jumps == nil {
		leaps := t.jumpCandidates(a)
		if t.IsCancelled() {
			return
		}
		a.jumps, t.numLinks = append(make([]jumpCandidate, 0, len(leaps)), leaps...), t.numLinks+len(leaps)
	}
	kept := a.jumps[:0]
	for _, l := range a.jumps {
		if isWanted(l.to) && !t.IsCancelled() {
			if l.edge.To == 0 {
				l.edge = t.jumpEdge(a, l.to)
			}
			if l.edge.To == 0 {
				continue
			}
			take(l.edge)
		}
		kept = append(kept, l)
	}
	a.jumps = kept
}

// jumpCandidates lists the brinks that face a spot, and the spots in the air, that he may be fast enough for.
func (t *Graph) jumpCandidates(a *Node) []jumpCandidate {
	var leaps []jumpCandidate
	if !t.IsLedge(a) || t.isThinnedOut(a) {
		return leaps
	}
	reach := geom.Vec{maxJumpDistance, maxJumpDistance}
	low := t.cellAt(a.Origin.Sub(reach)).tile()
	high := t.cellAt(a.Origin.Add(reach))
	for y := low.y; y <= high.y; y += tileSide {
		for x := low.x; x <= high.x; x += tileSide {
			for _, p := range t.landings(cell{x, y}) {
				b := t.Node(p)
				dx := b.Origin[0] - a.Origin[0]
				dy := b.Origin[1] - a.Origin[1]
				rise := b.Origin[2] - a.Origin[2]
				if rise > t.jumpHeight || a.Gate != NoGate && a.Gate == b.Gate && a.Pose != b.Pose {
					continue
				}
				across := math.Sqrt(dx*dx + dy*dy)
				if across > 1.2*t.Spacing && across <= min(maxJumpDistance, sim.MaxSpeed*t.AirTime(quake.JumpSpeed, rise)+t.Spacing) &&
					a.hasLedgeToward(dx, dy) && (b.Kind != Floor || b.hasLedgeToward(-dx, -dy)) {
					leaps = append(leaps, jumpCandidate{to: p})
				}
			}
		}
	}
	return leaps
}

// isThinnedOut reports whether a spot is left out of leaps. A gate that goes far has so many that half are enough.
func (t *Graph) isThinnedOut(s *Node) bool {
	const far = 6 // poses
	return s.Gate != NoGate && len(t.Gates[s.Gate].Poses) > far && (s.cell.x+s.cell.y)&1 != 0
}

func (t *Graph) landings(corner cell) []NodeID {
	found := t.tile(corner)
	for i := int32(0); i < tileSide*tileSide && !found.hasLandings; i++ {
		for _, p := range t.column(cell{corner.x + i%tileSide, corner.y + i/tileSide}).nodes {
			// Of the many in the air or at a surface, every fourth is enough.
			s := t.Node(p)
			isSample := i%2 == 0 && i/tileSide%2 == 0
			if s.Kind == Floor && !t.isThinnedOut(s) && t.IsLedge(s) || isSample && (s.Kind == Air || s.isSurface && !s.IsHazard() && t.IsBorder(s)) {
				found.landings = append(found.landings, p)
			}
		}
	}
	found.hasLandings = true
	return found.landings
}

// AirTime returns how long he takes to come down to a height, from leaving the ground at an upward speed.
func (t *Graph) AirTime(speed, rise float64) float64 {
	g := t.gravity()
	speed = max(speed-g*sim.TickLength/2, 0)
	return (speed + math.Sqrt(max(speed*speed-2*g*rise, 0))) / g
}

// jumpEdge returns the way, or the zero one: by a jump, by one that a roof cuts short, or by running off.
func (t *Graph) jumpEdge(a *Node, to NodeID) Edge {
	b := t.Node(to)
	if !t.mayClearWalls(a, b) {
		return Edge{}
	}
	way, roof := t.traceArc(a, to, quake.JumpSpeed, math.Inf(1))
	if way.To == 0 && roof > max(a.Origin[2]+1, b.Origin[2]) {
		way, _ = t.traceArc(a, to, quake.JumpSpeed, roof-a.Origin[2]-1)
	}
	if way.To == 0 && b.Origin[2] < a.Origin[2] {
		way, _ = t.traceArc(a, to, 0, 0)
	}
	return way
}

// mayClearWalls rules out at little cost most leaps that go through a wall.
func (t *Graph) mayClearWalls(a, b *Node) bool {
	parts := math.Ceil(HorizontalDistance(a.Origin, b.Origin) / (2 * t.Spacing))
	for part := 1.0; part < parts; part++ {
		at := a.Origin.Add(b.Origin.Sub(a.Origin).Mul(part / parts))
		if !t.column(t.cellAt(at)).hasRoom(at[2]-t.Spacing, a.Origin[2]+t.jumpHeight) {
			return false
		}
	}
	return true
}

// traceArc traces a flight at the even speed that brings him down on a place. It rises
// no higher than it is told. If a roof stops it, the height of that is returned.
func (t *Graph) traceArc(a *Node, to NodeID, up, highest float64) (way Edge, roof float64) {
	const parts, hair = 6, 0.5
	b := t.Node(to)
	g := t.gravity()
	move := Jump
	start, rise := a.Origin, b.Origin[2]-a.Origin[2]
	up = max(up-g*sim.TickLength/2, 0)
	apex := min(up*up/(2*g), highest)
	rising := (up - math.Sqrt(max(up*up-2*g*apex, 0))) / g
	time, across := rising+t.fallTime(apex-rise), HorizontalDistance(a.Origin, b.Origin)
	if across > sim.MaxSpeed*time+t.Spacing {
		return Edge{}, math.Inf(-1)
	}
	points := append(make([]geom.Vec, 0, parts+2), start)
	if up == 0 {
		// He starts to fall at the brink itself, which is up to a step on.
		start = start.Add(b.Origin.Sub(a.Origin).Vec2().Mul(min(t.Spacing*1.2/across, 1)).Vec3(0))
		move = RunOff
		points = append(points, start)
	}
	for part := 1.0; part <= parts; part++ {
		at := time * part / parts
		z := up*at - g*at*at/2
		if at > rising {
			z = apex - g*(at-rising)*(at-rising)/2
		}
		points = append(points, start.Add(b.Origin.Sub(start).Vec2().Mul(part/parts).Vec3(z+hair)))
	}
	for i := range len(points) - 1 {
		if end, hit := t.trace(points[i], points[i+1]); hit.Normal[2] < -sim.FloorNormal {
			return Edge{}, end[2]
		} else if hit.Fraction < 1 {
			return Edge{}, math.Inf(-1)
		}
	}
	d := append(make(preconditionSet, 0, 16), t.Preconditions(a.Preconditions)...)
	d.requireAll(t.Preconditions(b.Preconditions))
	for i := range len(points) - 1 {
		t.requireClearSweep(&d, playerSweep(points[i], points[i+1]), NoGate)
		t.requireNoTransport(&d, points[i+1], b.Transport)
	}
	var room [1]Edge
	if ways := t.appendEdge(room[:0], a, to, move, runUpTime+time, d); len(ways) > 0 {
		way = ways[0]
		way.HurtGate = t.hurtGateAlong(points)
	}
	return way, math.Inf(-1)
}

// hurtGateAlong returns a trigger that would hurt him on a path, or NoGate.
func (t *Graph) hurtGateAlong(points []geom.Vec) int32 {
	hurter := NoGate
	t.gateTree.Touching(geom.BoxAround(points...), func(item int) {
		if t.Gates[item].Kind != GateHurt {
			return
		}
		planes := t.Gates[item].Zone.Inset(2).Planes()
		for i := 1; i < len(points); i++ {
			ray := geom.NewRay(points[i-1], points[i].Sub(points[i-1]))
			if _, plane := ray.Enters(planes, 1); plane >= 0 {
				hurter = int32(item)
			}
		}
	})
	return hurter
}

// requireNoTransport asks that no teleporter or push, but for one, takes him at a point.
func (t *Graph) requireNoTransport(d *preconditionSet, at geom.Vec, but int32) {
	t.gateTree.Touching(geom.BoxAround(at), func(item int) {
		if nature := t.Gates[item].Kind; int32(item) != but && (nature == GateTeleporter || nature == GatePush) {
			d.require(int32(item), 1<<PoseGone)
		}
	})
}
