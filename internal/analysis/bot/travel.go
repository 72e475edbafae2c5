package bot

import (
	"math"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

const (
	// farthestStretch is in steps.
	farthestStretch = 48
	// walking is the speed, in map units a second, at which he comes to a brink or a sharp turn.
	walking = 120
	// elbowRoom is how far he keeps off walls and brinks, beyond the spots that are next to them.
	elbowRoom = 3
)

// manner is one way to try a straight stretch.
type manner struct {
	top         float64
	stops, hops bool
	// isExact has him make for the spot itself, with no elbow room.
	isExact bool
}

// travel walks or swims as far along the path as he can get in a straight line.
func (p *Pilot) travel(s stage) (stage, bool) {
	end := s.at
	for end < min(len(p.errand.Steps), s.at+farthestStretch>>min(p.Care, 2)) && p.isOpen(s, end) && (end == s.at || p.spot(end).Carrier == nav.NoGate || p.isOnFoot(end)) {
		end++
	}
	for ; end > s.at+1; end-- {
		if !p.isStraight(s, end) {
			continue
		}
		if next, ok := p.stride(s, end, manner{top: sim.TopSpeed}); ok {
			return next, true
		}
		if p.blocker != sim.Worldspawn && end <= s.at+4 {
			return s, false
		}
		end = s.at + (end-s.at)/2 + 1
	}
	for _, m := range [...]manner{{top: sim.TopSpeed}, {top: walking, stops: true, isExact: true}, {top: sim.TopSpeed, stops: true, hops: true}} {
		if next, ok := p.stride(s, s.at+1, m); ok {
			return next, true
		}
	}
	if next, ok := p.thread(s); ok {
		return next, true
	}
	if s.at+1 < len(p.errand.Steps) && p.isOpen(s, s.at+1) {
		// The spot itself may be on a sliver that he cannot keep to.
		return p.stride(s, s.at+2, manner{top: sim.TopSpeed, stops: true})
	}
	return s, false
}

// thread swims one step by the very columns: up or down in the one, and then across to the other.
func (p *Pilot) thread(s stage) (stage, bool) {
	const patience = 12 // ticks
	from := p.spot(s.at)
	to := p.spot(s.at + 1)
	if from.Footing != nav.Water {
		return s, false
	}
	r := s.fork()
	z := nav.Crossing(from, to)
	for _, goal := range [...]geom.Vec{from.At, from.At.Vec2().Vec3(z), to.At.Vec2().Vec3(z)} {
		h := helm{top: walking}
		var progress headway
		for !progress.stalls(goal.Sub(r.player().Origin).Len(), patience) {
			keys, _ := h.steer(r, goal)
			if !p.hold(r, h.yaw, keys) {
				return p.failed(r, s)
			}
		}
	}
	return p.stride(stage{r, s.at}, s.at+1, manner{top: walking, isExact: true})
}

func (p *Pilot) isOnFoot(step int) bool {
	return step < len(p.errand.Steps) && (p.errand.Steps[step].Move == nav.Walk || p.errand.Steps[step].Move == nav.Swim)
}

// isOpen reports whether a step is of the same kind as the one that he is at, and can be taken now.
func (p *Pilot) isOpen(s stage, step int) bool {
	way := &p.errand.Steps[step].Way
	return step == s.at || way.Move == p.errand.Steps[s.at].Move && p.Terrain.Holds(s.World, way.Needs, p.Terrain.GateOf(s.ground()), 0)
}

// isStraight reports whether the straight line to a later step looks as good as the path.
func (p *Pilot) isStraight(s stage, end int) bool {
	t := p.Terrain
	if p.errand.Steps[s.at].Move == nav.Swim {
		from := s.player().Origin.Add(geom.Vec{2: 1})
		to := p.spot(end).At.Add(geom.Vec{2: 1})
		return p.spot(end).Footing == nav.Water && s.World.Sweep(from, to.Sub(from)).Fraction == 1 && p.keepsToPath(s.at, end)
	}
	return t.IsStraight(p.place(s.at), p.place(end), func(way *nav.Way) bool {
		for step := s.at + 1; step <= end; step++ {
			if p.place(step) == way.To {
				return true
			}
		}
		spot := t.At(way.To)
		return !t.IsTight(spot) && !spot.IsPerilous() && !p.errand.Shuns(way.To) && t.Holds(s.World, way.Needs, t.GateOf(s.ground()), 0)
	})
}

// keepsToPath reports whether the straight line between two steps is near the path, and comes up for air where that does.
func (p *Pilot) keepsToPath(start, end int) bool {
	const near = 64
	from := p.spot(start)
	to := p.spot(end)
	way := to.At.Sub(from.At)
	for step := start + 1; step < end; step++ {
		s := p.spot(step)
		off := s.At.Sub(from.At)
		if s.Depth < min(from.Depth, to.Depth) || off.Cross(way).Len() > near*way.Len() {
			return false
		}
	}
	return true
}

// endSpeed returns how fast he may come to a step, from a point.
func (p *Pilot) endSpeed(s stage, step int) float64 {
	if !p.isOnFoot(step) || !p.Terrain.Holds(s.World, p.errand.Steps[step].Needs, p.Terrain.GateOf(s.ground()), 0) {
		return 0
	}
	const lookahead = 3
	later := step + 1
	for later < step+lookahead && p.isOnFoot(later) {
		later++
	}
	here := p.spot(step)
	in := here.At.Sub(s.player().Origin).Vec2()
	out := p.spot(later).At.Sub(here.At).Vec2()
	switch turn := in.Dot(out) / max(in.Len()*out.Len(), 1); {
	case turn < 0.3, p.Terrain.IsBrink(here), later < step+lookahead, p.Care > 0:
		return walking
	default:
		return sim.TopSpeed
	}
}

// stride tries to go straight to where he is to be before a step.
func (p *Pilot) stride(s stage, end int, m manner) (stage, bool) {
	const patience = 16 // ticks
	r := s.fork()
	spot := p.spot(end)
	h := helm{top: m.top, end: p.endSpeed(s, end)}
	if m.stops {
		h.end = 0
		if !p.settle(r) {
			return p.failed(r, s)
		}
	}
	var room geom.Vec
	if !m.isExact {
		room = p.Terrain.Inward(spot).Mul(elbowRoom)
	}
	var progress headway
	lowest := min(r.player().Origin[2], p.lowest(s.at, end)) - 2*sim.StepHeight
	for tick := 0; ; tick++ {
		goal := p.Terrain.Now(r.World, spot).Add(room)
		keys, isThere := h.steer(r, goal)
		player := r.player()
		rise, across := player.Origin[2]-goal[2], nav.Across(goal, player.Origin)
		switch next, isTaken := p.taken(s, r, end); {
		case isTaken, r.isDone && r.isHeld():
			return next, true
		case r.teleports != s.teleports, player.Origin[2] < lowest && spot.Gate == nav.NoGate:
			return p.failed(r, s)
		case isThere && (r.isHeld() && math.Abs(rise) <= sim.StepHeight+2 || h.end == sim.TopSpeed && rise > -sim.StepHeight && rise < 3*sim.StepHeight):
			return stage{r, end}, true
		case progress.stalls(across+math.Abs(rise)/2, patience):
			if across < 2*elbowRoom+2 && math.Abs(rise) <= sim.StepHeight && r.isHeld() {
				return stage{r, end}, true
			}
			if r.isHeld() || progress.idle > 4*patience {
				return p.failed(r, s)
			}
		}
		keys.Jump = m.hops && (tick == 2 || r.isSwimming())
		if r.isSwimming() && spot.Footing == nav.Floor {
			// To climb out he has to face the bank, at the surface.
			keys.Forward = running
			keys.Up = math.Copysign(running/2, afloat-rise)
		}
		if !p.hold(r, h.yaw, keys) {
			return p.failed(r, s)
		}
	}
}

func (p *Pilot) lowest(start, end int) float64 {
	z := math.Inf(1)
	for step := start; step <= end; step++ {
		z = min(z, p.spot(step).At[2])
	}
	return z
}

// failed ends a try, and notes what has stopped it. If the errand is done all the same, it has not failed.
func (p *Pilot) failed(r *Run, s stage) (stage, bool) {
	if !r.isAlive() {
		return s, false
	}
	if r.isDone {
		return stage{r, s.at}, true
	}
	for _, ref := range r.World.Near(r.player().Reach()) {
		if e := r.World.At(ref); e.Monster && e.Solid == sim.Block && s.World.Find(e.Ident()) != nil {
			p.blocker, p.blocked, p.bumped = ref, Blocker{e.Ident(), e.Bounds()}, r
		}
	}
	if (r.isStirred || r.teleports != s.teleports) && p.settle(r) {
		r.isStirred = true
		p.noteStir(r)
	}
	return s, false
}

// landed returns the stage of a run in which he has come down near the path, at one of the next steps.
func (p *Pilot) landed(r *Run, s stage, first int) (stage, bool) {
	const near, steps = 40, 24
	best, least := 0, float64(near)
	for step := first; step <= min(first+steps, len(p.errand.Steps)); step++ {
		spot := p.spot(step)
		player := r.player()
		way := p.Terrain.Now(r.World, spot).Sub(player.Origin)
		isLevel := math.Abs(way[2]) <= sim.StepHeight || r.isSwimming() && spot.Footing == nav.Water && math.Abs(way[2]) < 8*near
		isOn := spot.Gate == nav.NoGate || p.Terrain.GateOf(r.ground()) == spot.Gate || r.isSwimming()
		distance := way.Vec2().Len()
		if isLevel && isOn && distance < least && spot.Footing != nav.Air && spot.Footing != nav.Slope &&
			r.World.Sweep(player.Origin.Add(geom.Vec{2: max(way[2], 0) + 1}), way.Vec2().Vec3(0)).Fraction*distance > distance-2*elbowRoom {
			best = step
			least = distance
		}
		if step < len(p.errand.Steps) && p.errand.Steps[step].Move == nav.Ride && best != 0 {
			break
		}
	}
	if best == 0 {
		return p.failed(r, s)
	}
	return stage{r, best}, true
}
