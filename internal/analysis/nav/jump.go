package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

const (
	// maxJumpDistance is the longest jump that is tried, in map units. Only in weak gravity or
	// down a deep drop could the player get farther.
	maxJumpDistance = 512
	// runUpTime is the time, in seconds, that the player takes to line up for a jump.
	runUpTime = 0.4
)

// AirTime returns how many seconds the player is in the air on a Jump or RunOff edge.
func (e *Edge) AirTime() float64 { return float64(e.Time) - runUpTime }

// Jumps calls take with each Jump or RunOff edge from a node to a node that isWanted
// accepts. There are many candidates, so each is traced only when it is first wanted.
func (g *Graph) Jumps(from NodeID, isWanted func(NodeID) bool, take func(Edge)) {
	a := g.Node(from)
	jumps, isKnown := g.jumps[from]
	if !isKnown {
		g.scratchJumps = g.appendJumpCandidates(g.scratchJumps[:0], a)
		if g.IsCancelled() {
			return
		}
		jumps = append(jumps, g.scratchJumps...)
		g.numBytes += mapEntryBytes + cap(jumps)*linkBytes
	}
	kept := jumps[:0]
	for _, jump := range jumps {
		if isWanted(jump.to()) && !g.IsCancelled() {
			var edge Edge
			if jump.kind() == untracedLink {
				edge = g.jumpEdge(a, jump.to())
				if edge.To == 0 {
					continue
				}
				jump = g.pack(&edge)
			}
			g.unpack(jump, &edge)
			take(edge)
		}
		kept = append(kept, jump)
	}
	if !isKnown || len(kept) < len(jumps) {
		g.jumps[from] = kept
	}
}

// appendJumpCandidates appends an untraced link to each landing within jumping range of a ledge node. A landing
// on a floor has to be on a ledge that faces the node. From a step, only a landing that is too high for a jump from
// the floor below counts.
func (g *Graph) appendJumpCandidates(jumps []link, a *Node) []link {
	if !g.IsTakeOff(a) || g.isThinnedOut(a) {
		return jumps
	}
	minStepRise := g.jumpHeight - sim.StepHeight
	radius := float64(maxJumpDistance)
	if !g.IsLedge(a) {
		radius = min(radius, sim.MaxSpeed*g.AirTime(g.JumpSpeed, minStepRise)+g.Spacing)
	}
	reach := geom.Vec{radius, radius}
	low := g.cellAt(a.Origin.Sub(reach)).tile()
	high := g.cellAt(a.Origin.Add(reach))
	for y := low.y; y <= high.y; y += tileSide {
		for x := low.x; x <= high.x; x += tileSide {
			for _, id := range g.landings(cell{x, y}, a.Origin[2]+g.jumpHeight) {
				b := g.Node(id)
				dx := b.Origin[0] - a.Origin[0]
				dy := b.Origin[1] - a.Origin[1]
				rise := b.Origin[2] - a.Origin[2]
				if rise > g.jumpHeight || a.Gate != NoGate && a.Gate == b.Gate && a.Pose != b.Pose {
					continue
				}
				across := math.Sqrt(dx*dx + dy*dy)
				needsStep := rise > minStepRise && b.Kind == Floor
				if across > 1.2*g.Spacing &&
					across <= min(maxJumpDistance, sim.MaxSpeed*g.AirTime(g.JumpSpeed, rise)+g.Spacing) &&
					(a.hasLedgeToward(dx, dy) || needsStep && hasSideToward(a.stepSides, dx, dy)) &&
					(b.Kind != Floor || b.hasLedgeToward(-dx, -dy)) {
					jumps = append(jumps, newLink(id, untracedLink, 0))
				}
			}
		}
	}
	return jumps
}

// isThinnedOut reports whether a node is left out of jumps. A gate that travels far has so
// many nodes that half of them are enough.
func (g *Graph) isThinnedOut(n *Node) bool {
	const far = 6 // poses
	return n.Gate != NoGate && len(g.Gates[n.Gate].Poses) > far && (n.cell.x+n.cell.y)&1 != 0
}

// landings returns the nodes of a tile on which a jump may end: all those up to a height, and perhaps more.
func (g *Graph) landings(corner cell, height float64) []NodeID {
	found := g.tile(corner)
	if found == nil {
		return nil
	}
	if height <= found.landingsHeight {
		return found.landings
	}
	// The list is made again for each greater height, so the height goes up by whole layers.
	height = math.Ceil(height/layerHeight) * layerHeight
	found.landings = found.landings[:0]
	for i := range int32(tileSide * tileSide) {
		for id, n := range g.nodesOf(g.columnUpTo(cell{corner.x + i%tileSide, corner.y + i/tileSide}, height)) {
			if n.Origin[2] > height {
				continue
			}
			// Of the many nodes in the air or at a liquid's surface, every fourth is enough.
			isSample := i%2 == 0 && i/tileSide%2 == 0
			if n.Kind == Floor && !g.isThinnedOut(n) && g.IsLedge(n) ||
				isSample && (n.Kind == Air || n.isSurface && !n.IsHazard() && g.IsBorder(n)) {
				found.landings = append(found.landings, id)
			}
		}
	}
	found.landingsHeight = height
	if g.IsCancelled() {
		found.landingsHeight = math.Inf(-1)
	}
	return found.landings
}

// AirTime returns how many seconds a player who leaves the ground at an upward speed takes
// to come down to rise above the start.
func (g *Graph) AirTime(speed, rise float64) float64 {
	gravity := g.gravity()
	speed = max(speed-gravity*sim.TickLength/2, 0)
	return (speed + math.Sqrt(max(speed*speed-2*gravity*rise, 0))) / gravity
}

// jumpEdge returns the edge for the first move that gets from node a to another: a full jump,
// a jump that a ceiling cuts short, or running off. If none does, it returns the zero Edge.
func (g *Graph) jumpEdge(a *Node, to NodeID) Edge {
	b := g.Node(to)
	if !g.mayClearWalls(a, b) {
		return Edge{}
	}
	edge, roof := g.traceArc(a, to, g.JumpSpeed, math.Inf(1))
	if edge.To == 0 && roof > max(a.Origin[2]+1, b.Origin[2]) {
		edge, _ = g.traceArc(a, to, g.JumpSpeed, roof-a.Origin[2]-1)
	}
	if edge.To == 0 && b.Origin[2] < a.Origin[2] {
		edge, _ = g.traceArc(a, to, 0, 0)
	}
	return edge
}

// mayClearWalls is a cheap test that rules out most jumps through a wall.
func (g *Graph) mayClearWalls(a, b *Node) bool {
	parts := math.Ceil(HorizontalDistance(a.Origin, b.Origin) / (2 * g.Spacing))
	for part := 1.0; part < parts; part++ {
		at := a.Origin.Add(b.Origin.Sub(a.Origin).Mul(part / parts))
		if !g.column(g.cellAt(at)).hasRoom(at[2]-g.Spacing, a.Origin[2]+g.jumpHeight) {
			return false
		}
	}
	return true
}

// traceArc traces a jump with the upward speed up, at the constant horizontal speed that
// lands the player on node to. The arc rises at most maxRise. If it is blocked the edge is
// zero, and if a ceiling blocks it, roof is the height of the origin there.
func (g *Graph) traceArc(a *Node, to NodeID, up, maxRise float64) (edge Edge, roof float64) {
	const parts, lift = 6, 0.5
	b := g.Node(to)
	gravity := g.gravity()
	kind := Jump
	start := a.Origin
	rise := b.Origin[2] - a.Origin[2]
	up = max(up-gravity*sim.TickLength/2, 0)
	apex := min(up*up/(2*gravity), maxRise)
	rising := (up - math.Sqrt(max(up*up-2*gravity*apex, 0))) / gravity
	time := rising + g.fallTime(apex-rise)
	across := HorizontalDistance(a.Origin, b.Origin)
	if across > sim.MaxSpeed*time+g.Spacing {
		return Edge{}, math.Inf(-1)
	}
	points := append(make([]geom.Vec, 0, parts+2), start)
	if up == 0 {
		// The fall starts at the ledge itself, which is up to a column farther on.
		start = start.Add(b.Origin.Sub(a.Origin).Vec2().Mul(min(g.Spacing*1.2/across, 1)).Vec3(0))
		kind = RunOff
		points = append(points, start)
	}
	for part := 1.0; part <= parts; part++ {
		at := time * part / parts
		z := up*at - gravity*at*at/2
		if at > rising {
			z = apex - gravity*(at-rising)*(at-rising)/2
		}
		points = append(points, start.Add(b.Origin.Sub(start).Vec2().Mul(part/parts).Vec3(z+lift)))
	}
	for i := range len(points) - 1 {
		if end, hit := g.trace(points[i], points[i+1]); hit.Normal[2] < -sim.FloorNormal {
			return Edge{}, end[2]
		} else if hit.Fraction < 1 {
			return Edge{}, math.Inf(-1)
		}
	}
	required := append(make(preconditionSet, 0, 16), g.Preconditions(a.Preconditions)...)
	required.requireAll(g.Preconditions(b.Preconditions))
	for i := range len(points) - 1 {
		g.requireClearSweep(&required, playerSweep(points[i], points[i+1]), NoGate)
		g.requireNoTransport(&required, points[i+1], b.Transport)
	}
	var buffer [1]Edge
	if edges := g.appendEdge(buffer[:0], a, to, kind, runUpTime+time, required); len(edges) > 0 {
		edge = edges[0]
		edge.HurtGate = g.hurtGateAlong(points)
	}
	return edge, math.Inf(-1)
}

// hurtGateAlong returns a gate that would hurt the player on a path, or NoGate.
func (g *Graph) hurtGateAlong(points []geom.Vec) int32 {
	hurtGate := NoGate
	g.gateTree.Touching(geom.BoxAround(points...), func(item int) {
		if g.Gates[item].Kind != GateHurt {
			return
		}
		planes := g.Gates[item].Zone.Inset(2).Planes()
		for i := 1; i < len(points); i++ {
			ray := geom.NewRay(points[i-1], points[i].Sub(points[i-1]))
			if _, plane := ray.Enters(planes, 1); plane >= 0 {
				hurtGate = int32(item)
			}
		}
	})
	return hurtGate
}

// requireNoTransport requires every teleporter and push at a point to be gone, except one gate.
func (g *Graph) requireNoTransport(required *preconditionSet, at geom.Vec, except int32) {
	g.gateTree.Touching(geom.BoxAround(at), func(item int) {
		if kind := g.Gates[item].Kind; int32(item) != except && (kind == GateTeleporter || kind == GatePush) {
			required.require(int32(item), 1<<PoseGone)
		}
	})
}
