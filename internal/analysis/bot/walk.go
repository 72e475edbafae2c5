package bot

import (
	"math"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

const (
	// maxSegmentSteps is the most steps of a path that are merged into one straight segment.
	maxSegmentSteps = 48
	// walkSpeed is the speed, in map units a second, at which the player comes to a ledge or a sharp turn.
	walkSpeed = 120
	// clearance is how many map units farther from walls and ledges the player keeps than the nodes next to them are.
	clearance = 3
)

// walkStyle is a way to try a straight segment.
type walkStyle struct {
	maxSpeed    float64
	stops, hops bool
	// isExact has the player make for the node itself, with no clearance.
	isExact bool
}

// walk walks or swims as far along the path as the player can get in a straight line.
func (b *Bot) walk(cur cursor) (cursor, bool) {
	end := cur.step
	limit := min(len(b.task.Steps), cur.step+maxSegmentSteps>>min(b.Precision, 2))
	for end < limit && b.extendsSegment(cur, end) &&
		(end == cur.step || b.node(end).Transport == nav.NoGate || b.isWalkOrSwim(end)) {
		end++
	}
	for ; end > cur.step+1; end-- {
		if !b.canShortcut(cur, end) {
			continue
		}
		if next, ok := b.moveStraight(cur, end, walkStyle{maxSpeed: sim.MaxSpeed}); ok {
			return next, true
		}
		if b.blockerRef != sim.Worldspawn && end <= cur.step+4 {
			return cur, false
		}
		end = cur.step + (end-cur.step)/2 + 1
	}
	styles := [...]walkStyle{
		{maxSpeed: sim.MaxSpeed},
		{maxSpeed: walkSpeed, stops: true, isExact: true},
		{maxSpeed: sim.MaxSpeed, stops: true, hops: true},
	}
	for _, style := range styles {
		if next, ok := b.moveStraight(cur, cur.step+1, style); ok {
			return next, true
		}
	}
	if next, ok := b.swimByColumns(cur); ok {
		return next, true
	}
	if cur.step+1 < len(b.task.Steps) && b.extendsSegment(cur, cur.step+1) {
		// Skip the node, which may be on a sliver that the player cannot stand on.
		return b.moveStraight(cur, cur.step+2, walkStyle{maxSpeed: sim.MaxSpeed, stops: true})
	}
	return cur, false
}

// swimByColumns swims one step exactly as the graph has it: up or down in the first column,
// and then across to the second.
func (b *Bot) swimByColumns(cur cursor) (cursor, bool) {
	const timeout = 12 // ticks
	from := b.node(cur.step)
	to := b.node(cur.step + 1)
	if from.Kind != nav.Water {
		return cur, false
	}
	r := cur.clone()
	z := nav.CrossingHeight(from, to)
	for _, goal := range [...]geom.Vec{from.Origin, from.Origin.Vec2().Vec3(z), to.Origin.Vec2().Vec3(z)} {
		steerer := steering{maxSpeed: walkSpeed}
		var stuck stuckDetector
		for !stuck.isStuck(goal.Sub(r.player().Origin).Len(), timeout) {
			keys, _ := steerer.steer(r, goal)
			if !b.tick(r, steerer.yaw, keys) {
				return b.endTry(r, cur)
			}
		}
	}
	return b.moveStraight(cursor{r, cur.step}, cur.step+1, walkStyle{maxSpeed: walkSpeed, isExact: true})
}

func (b *Bot) isWalkOrSwim(step int) bool {
	return step < len(b.task.Steps) && (b.task.Steps[step].Kind == nav.Walk || b.task.Steps[step].Kind == nav.Swim)
}

// extendsSegment reports whether a step is of the same kind as the cursor's step, and can be taken now.
func (b *Bot) extendsSegment(cur cursor, step int) bool {
	edge := &b.task.Steps[step].Edge
	return step == cur.step || edge.Kind == b.task.Steps[cur.step].Kind && b.isPassable(cur, edge)
}

// isPassable reports whether an edge's preconditions are met now, apart from any on the gate that the player stands on.
func (b *Bot) isPassable(cur cursor, edge *nav.Edge) bool {
	return b.Graph.AreMet(cur.World, edge.Preconditions, b.Graph.GateOf(cur.ground()), 0)
}

// canShortcut reports whether the straight line to a later step looks as good as the path.
func (b *Bot) canShortcut(cur cursor, end int) bool {
	graph := b.Graph
	if b.task.Steps[cur.step].Kind == nav.Swim {
		from := cur.player().Origin.Add(geom.Vec{2: 1})
		to := b.node(end).Origin.Add(geom.Vec{2: 1})
		return b.node(end).Kind == nav.Water && cur.World.TracePlayer(from, to.Sub(from)).Fraction == 1 &&
			b.keepsToPath(cur.step, end)
	}
	return graph.CanWalkStraight(b.nodeID(cur.step), b.nodeID(end), func(edge *nav.Edge) bool {
		for step := cur.step + 1; step <= end; step++ {
			if b.nodeID(step) == edge.To {
				return true
			}
		}
		node := graph.Node(edge.To)
		return !graph.IsBorder(node) && !node.IsHazard() && !b.task.Avoids(edge.To) && b.isPassable(cur, edge)
	})
}

// keepsToPath reports whether the straight line between two steps stays near the path, and
// skips no place where the path comes up for air.
func (b *Bot) keepsToPath(start, end int) bool {
	const near = 64
	from := b.node(start)
	to := b.node(end)
	delta := to.Origin.Sub(from.Origin)
	for step := start + 1; step < end; step++ {
		node := b.node(step)
		off := node.Origin.Sub(from.Origin)
		if node.WaterLevel < min(from.WaterLevel, to.WaterLevel) || off.Cross(delta).Len() > near*delta.Len() {
			return false
		}
	}
	return true
}

// endSpeed returns how fast the player may arrive at the start of a step, coming straight from the cursor.
func (b *Bot) endSpeed(cur cursor, step int) float64 {
	if !b.isWalkOrSwim(step) || !b.isPassable(cur, &b.task.Steps[step].Edge) {
		return 0
	}
	const lookahead = 3
	later := step + 1
	for later < step+lookahead && b.isWalkOrSwim(later) {
		later++
	}
	here := b.node(step)
	in := here.Origin.Sub(cur.player().Origin).Vec2()
	out := b.node(later).Origin.Sub(here.Origin).Vec2()
	switch turn := in.Dot(out) / max(in.Len()*out.Len(), 1); {
	case turn < 0.3, b.Graph.IsLedge(here), later < step+lookahead, b.Precision > 0:
		return walkSpeed
	default:
		return sim.MaxSpeed
	}
}

// moveStraight tries to move the player in a straight line to the node that the step end starts from.
func (b *Bot) moveStraight(cur cursor, end int, style walkStyle) (cursor, bool) {
	const timeout = 16 // ticks
	r := cur.clone()
	node := b.node(end)
	steerer := steering{maxSpeed: style.maxSpeed, endSpeed: b.endSpeed(cur, end)}
	if style.stops {
		steerer.endSpeed = 0
		if !b.comeToRest(r) {
			return b.endTry(r, cur)
		}
	}
	var offset geom.Vec
	if !style.isExact {
		offset = b.Graph.AwayFromBorder(node).Mul(clearance)
	}
	var stuck stuckDetector
	lowest := min(r.player().Origin[2], b.minHeight(cur.step, end)) - 2*sim.StepHeight
	for tick := 0; ; tick++ {
		goal := b.Graph.CurrentOrigin(r.World, node).Add(offset)
		keys, isThere := steerer.steer(r, goal)
		player := r.player()
		rise := player.Origin[2] - goal[2]
		across := nav.HorizontalDistance(goal, player.Origin)
		isRunningThrough := steerer.endSpeed == sim.MaxSpeed && rise > -sim.StepHeight && rise < 3*sim.StepHeight
		switch next, isTransported := b.findTransport(cur, r, end); {
		case isTransported, r.isDone && r.isSupported():
			return next, true
		case r.teleports != cur.teleports, player.Origin[2] < lowest && node.Gate == nav.NoGate:
			return b.endTry(r, cur)
		case isThere && (r.isSupported() && math.Abs(rise) <= sim.StepHeight+2 || isRunningThrough):
			return cursor{r, end}, true
		case stuck.isStuck(across+math.Abs(rise)/2, timeout):
			if across < 2*clearance+2 && math.Abs(rise) <= sim.StepHeight && r.isSupported() {
				return cursor{r, end}, true
			}
			if r.isSupported() || stuck.idleTicks > 4*timeout {
				return b.endTry(r, cur)
			}
		}
		keys.Jump = style.hops && (tick == 2 || r.isSwimming())
		if r.isSwimming() && node.Kind == nav.Floor {
			// To climb out, the player has to push against the bank at the surface.
			keys.Forward = runSpeed
			keys.Up = math.Copysign(runSpeed/2, swimTolerance-rise)
		}
		if !b.tick(r, steerer.yaw, keys) {
			return b.endTry(r, cur)
		}
	}
}

func (b *Bot) minHeight(start, end int) float64 {
	z := math.Inf(1)
	for step := start; step <= end; step++ {
		z = min(z, b.node(step).Origin[2])
	}
	return z
}

// endTry ends a try that has not reached its waypoint, and records any monster that blocked
// it and anything that it set off. The try still succeeds if the task is done.
func (b *Bot) endTry(r *Run, cur cursor) (cursor, bool) {
	if !r.isAlive() {
		return cur, false
	}
	if r.isDone {
		return cursor{r, cur.step}, true
	}
	for _, ref := range r.World.EntitiesInBox(r.player().AbsBox()) {
		if e := r.World.At(ref); e.IsMonster() && e.IsSolidBox() && cur.World.Resolve(e.Handle()) != nil {
			b.blockerRef = ref
			b.lastBlocker = Blocker{e.Handle(), e.Bounds()}
			b.blockedRun = r
		}
	}
	if (r.hasTriggered || r.teleports != cur.teleports) && b.comeToRest(r) {
		r.hasTriggered = true
		b.saveTriggered(r)
	}
	return cur, false
}

// rejoinPath returns a cursor at the nearest waypoint, from the step first on, to where the
// player has landed. If no waypoint is near, it ends the try.
func (b *Bot) rejoinPath(r *Run, cur cursor, first int) (cursor, bool) {
	const near, steps = 40, 24
	best, minDistance := 0, float64(near)
	for step := first; step <= min(first+steps, len(b.task.Steps)); step++ {
		node := b.node(step)
		player := r.player()
		delta := b.Graph.CurrentOrigin(r.World, node).Sub(player.Origin)
		isLevel := math.Abs(delta[2]) <= sim.StepHeight ||
			r.isSwimming() && node.Kind == nav.Water && math.Abs(delta[2]) < 8*near
		isOn := node.Gate == nav.NoGate || b.Graph.GateOf(r.ground()) == node.Gate || r.isSwimming()
		distance := delta.Vec2().Len()
		if isLevel && isOn && distance < minDistance && node.Kind != nav.Air && node.Kind != nav.Slope {
			start := player.Origin.Add(geom.Vec{2: max(delta[2], 0) + 1})
			if r.World.TracePlayer(start, delta.Vec2().Vec3(0)).Fraction*distance > distance-2*clearance {
				best = step
				minDistance = distance
			}
		}
		if step < len(b.task.Steps) && b.task.Steps[step].Kind == nav.Ride && best != 0 {
			break
		}
	}
	if best == 0 {
		return b.endTry(r, cur)
	}
	return cursor{r, best}, true
}
