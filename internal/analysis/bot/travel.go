package bot

import (
	"math"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

const (
	// maxSegmentSteps is in steps.
	maxSegmentSteps = 48
	// walkSpeed is the speed, in map units a second, at which he comes to a brink or a sharp turn.
	walkSpeed = 120
	// clearance is how far he keeps off walls and brinks, beyond the spots that are next to them.
	clearance = 3
)

// walkStyle is one way to try a straight stretch.
type walkStyle struct {
	maxSpeed    float64
	stops, hops bool
	// isExact has him make for the spot itself, with no elbow room.
	isExact bool
}

// walk walks or swims as far along the path as he can get in a straight line.
func (p *Bot) walk(s cursor) (cursor, bool) {
	end := s.step
	for end < min(len(p.task.Steps), s.step+maxSegmentSteps>>min(p.Precision, 2)) && p.extendsSegment(s, end) && (end == s.step || p.node(end).Transport == nav.NoGate || p.isWalkOrSwim(end)) {
		end++
	}
	for ; end > s.step+1; end-- {
		if !p.canShortcut(s, end) {
			continue
		}
		if next, ok := p.moveStraight(s, end, walkStyle{maxSpeed: sim.MaxSpeed}); ok {
			return next, true
		}
		if p.blockerRef != sim.Worldspawn && end <= s.step+4 {
			return s, false
		}
		end = s.step + (end-s.step)/2 + 1
	}
	for _, m := range [...]walkStyle{{maxSpeed: sim.MaxSpeed}, {maxSpeed: walkSpeed, stops: true, isExact: true}, {maxSpeed: sim.MaxSpeed, stops: true, hops: true}} {
		if next, ok := p.moveStraight(s, s.step+1, m); ok {
			return next, true
		}
	}
	if next, ok := p.swimByColumns(s); ok {
		return next, true
	}
	if s.step+1 < len(p.task.Steps) && p.extendsSegment(s, s.step+1) {
		// The spot itself may be on a sliver that he cannot keep to.
		return p.moveStraight(s, s.step+2, walkStyle{maxSpeed: sim.MaxSpeed, stops: true})
	}
	return s, false
}

// swimByColumns swims one step by the very columns: up or down in the one, and then across to the other.
func (p *Bot) swimByColumns(s cursor) (cursor, bool) {
	const patience = 12 // ticks
	from := p.node(s.step)
	to := p.node(s.step + 1)
	if from.Kind != nav.Water {
		return s, false
	}
	r := s.clone()
	z := nav.CrossingHeight(from, to)
	for _, goal := range [...]geom.Vec{from.Origin, from.Origin.Vec2().Vec3(z), to.Origin.Vec2().Vec3(z)} {
		h := helm{maxSpeed: walkSpeed}
		var progress stuckDetector
		for !progress.isStuck(goal.Sub(r.player().Origin).Len(), patience) {
			keys, _ := h.steer(r, goal)
			if !p.tick(r, h.yaw, keys) {
				return p.endTry(r, s)
			}
		}
	}
	return p.moveStraight(cursor{r, s.step}, s.step+1, walkStyle{maxSpeed: walkSpeed, isExact: true})
}

func (p *Bot) isWalkOrSwim(step int) bool {
	return step < len(p.task.Steps) && (p.task.Steps[step].Kind == nav.Walk || p.task.Steps[step].Kind == nav.Swim)
}

// extendsSegment reports whether a step is of the same kind as the one that he is at, and can be taken now.
func (p *Bot) extendsSegment(s cursor, step int) bool {
	way := &p.task.Steps[step].Edge
	return step == s.step || way.Kind == p.task.Steps[s.step].Kind && p.Graph.AreMet(s.World, way.Preconditions, p.Graph.GateOf(s.ground()), 0)
}

// canShortcut reports whether the straight line to a later step looks as good as the path.
func (p *Bot) canShortcut(s cursor, end int) bool {
	t := p.Graph
	if p.task.Steps[s.step].Kind == nav.Swim {
		from := s.player().Origin.Add(geom.Vec{2: 1})
		to := p.node(end).Origin.Add(geom.Vec{2: 1})
		return p.node(end).Kind == nav.Water && s.World.TracePlayer(from, to.Sub(from)).Fraction == 1 && p.keepsToPath(s.step, end)
	}
	return t.CanWalkStraight(p.nodeID(s.step), p.nodeID(end), func(way *nav.Edge) bool {
		for step := s.step + 1; step <= end; step++ {
			if p.nodeID(step) == way.To {
				return true
			}
		}
		spot := t.Node(way.To)
		return !t.IsBorder(spot) && !spot.IsHazard() && !p.task.Avoids(way.To) && t.AreMet(s.World, way.Preconditions, t.GateOf(s.ground()), 0)
	})
}

// keepsToPath reports whether the straight line between two steps is near the path, and comes up for air where that does.
func (p *Bot) keepsToPath(start, end int) bool {
	const near = 64
	from := p.node(start)
	to := p.node(end)
	way := to.Origin.Sub(from.Origin)
	for step := start + 1; step < end; step++ {
		s := p.node(step)
		off := s.Origin.Sub(from.Origin)
		if s.WaterLevel < min(from.WaterLevel, to.WaterLevel) || off.Cross(way).Len() > near*way.Len() {
			return false
		}
	}
	return true
}

// endSpeed returns how fast he may come to a step, from a point.
func (p *Bot) endSpeed(s cursor, step int) float64 {
	if !p.isWalkOrSwim(step) || !p.Graph.AreMet(s.World, p.task.Steps[step].Preconditions, p.Graph.GateOf(s.ground()), 0) {
		return 0
	}
	const lookahead = 3
	later := step + 1
	for later < step+lookahead && p.isWalkOrSwim(later) {
		later++
	}
	here := p.node(step)
	in := here.Origin.Sub(s.player().Origin).Vec2()
	out := p.node(later).Origin.Sub(here.Origin).Vec2()
	switch turn := in.Dot(out) / max(in.Len()*out.Len(), 1); {
	case turn < 0.3, p.Graph.IsLedge(here), later < step+lookahead, p.Precision > 0:
		return walkSpeed
	default:
		return sim.MaxSpeed
	}
}

// moveStraight tries to go straight to where he is to be before a step.
func (p *Bot) moveStraight(s cursor, end int, m walkStyle) (cursor, bool) {
	const patience = 16 // ticks
	r := s.clone()
	spot := p.node(end)
	h := helm{maxSpeed: m.maxSpeed, endSpeed: p.endSpeed(s, end)}
	if m.stops {
		h.endSpeed = 0
		if !p.comeToRest(r) {
			return p.endTry(r, s)
		}
	}
	var room geom.Vec
	if !m.isExact {
		room = p.Graph.AwayFromBorder(spot).Mul(clearance)
	}
	var progress stuckDetector
	lowest := min(r.player().Origin[2], p.minHeight(s.step, end)) - 2*sim.StepHeight
	for tick := 0; ; tick++ {
		goal := p.Graph.CurrentOrigin(r.World, spot).Add(room)
		keys, isThere := h.steer(r, goal)
		player := r.player()
		rise, across := player.Origin[2]-goal[2], nav.HorizontalDistance(goal, player.Origin)
		switch next, isTaken := p.findTransport(s, r, end); {
		case isTaken, r.isDone && r.isSupported():
			return next, true
		case r.teleports != s.teleports, player.Origin[2] < lowest && spot.Gate == nav.NoGate:
			return p.endTry(r, s)
		case isThere && (r.isSupported() && math.Abs(rise) <= sim.StepHeight+2 || h.endSpeed == sim.MaxSpeed && rise > -sim.StepHeight && rise < 3*sim.StepHeight):
			return cursor{r, end}, true
		case progress.isStuck(across+math.Abs(rise)/2, patience):
			if across < 2*clearance+2 && math.Abs(rise) <= sim.StepHeight && r.isSupported() {
				return cursor{r, end}, true
			}
			if r.isSupported() || progress.idleTicks > 4*patience {
				return p.endTry(r, s)
			}
		}
		keys.Jump = m.hops && (tick == 2 || r.isSwimming())
		if r.isSwimming() && spot.Kind == nav.Floor {
			// To climb out he has to face the bank, at the surface.
			keys.Forward = runSpeed
			keys.Up = math.Copysign(runSpeed/2, swimTolerance-rise)
		}
		if !p.tick(r, h.yaw, keys) {
			return p.endTry(r, s)
		}
	}
}

func (p *Bot) minHeight(start, end int) float64 {
	z := math.Inf(1)
	for step := start; step <= end; step++ {
		z = min(z, p.node(step).Origin[2])
	}
	return z
}

// endTry ends a try, and notes what has stopped it. If the errand is done all the same, it has not failed.
func (p *Bot) endTry(r *Run, s cursor) (cursor, bool) {
	if !r.isAlive() {
		return s, false
	}
	if r.isDone {
		return cursor{r, s.step}, true
	}
	for _, ref := range r.World.EntitiesInBox(r.player().AbsBox()) {
		if e := r.World.At(ref); e.Monster && e.Solid == sim.SolidBBox && s.World.Resolve(e.Handle()) != nil {
			p.blockerRef, p.lastBlocker, p.blockedRun = ref, Blocker{e.Handle(), e.Bounds()}, r
		}
	}
	if (r.hasTriggered || r.teleports != s.teleports) && p.comeToRest(r) {
		r.hasTriggered = true
		p.saveTriggered(r)
	}
	return s, false
}

// rejoinPath returns the stage of a run in which he has come down near the path, at one of the next steps.
func (p *Bot) rejoinPath(r *Run, s cursor, first int) (cursor, bool) {
	const near, steps = 40, 24
	best, least := 0, float64(near)
	for step := first; step <= min(first+steps, len(p.task.Steps)); step++ {
		spot := p.node(step)
		player := r.player()
		way := p.Graph.CurrentOrigin(r.World, spot).Sub(player.Origin)
		isLevel := math.Abs(way[2]) <= sim.StepHeight || r.isSwimming() && spot.Kind == nav.Water && math.Abs(way[2]) < 8*near
		isOn := spot.Gate == nav.NoGate || p.Graph.GateOf(r.ground()) == spot.Gate || r.isSwimming()
		distance := way.Vec2().Len()
		if isLevel && isOn && distance < least && spot.Kind != nav.Air && spot.Kind != nav.Slope &&
			r.World.TracePlayer(player.Origin.Add(geom.Vec{2: max(way[2], 0) + 1}), way.Vec2().Vec3(0)).Fraction*distance > distance-2*clearance {
			best = step
			least = distance
		}
		if step < len(p.task.Steps) && p.task.Steps[step].Kind == nav.Ride && best != 0 {
			break
		}
	}
	if best == 0 {
		return p.endTry(r, s)
	}
	return cursor{r, best}, true
}
