package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

func (p *Pilot) isCarriage(step int) bool {
	return step < len(p.errand.Steps) && (p.errand.Steps[step].Move == nav.Teleport || p.errand.Steps[step].Move == nav.Fly)
}

// isTaken reports whether the teleporter or the push of the step that he is at has got him.
func (p *Pilot) isTaken(s stage) bool {
	if !p.isCarriage(s.at) {
		return false
	}
	g := &p.Terrain.Gates[p.errand.Steps[s.at].Carrier]
	if g.Nature == nav.Push {
		return g.Zone.Contains(s.player().Origin)
	}
	return s.teleports > 0 && s.player().Origin.Sub(g.Arrival()).Len() < 2*sim.StepHeight && s.World.Now < s.World.Client.HeldUntil
}

// taken finds whether he has been taken by a teleporter or a push that the path comes to at about some step.
func (p *Pilot) taken(s stage, r *Run, end int) (stage, bool) {
	const slack = 3 // steps
	for step := s.at + 1; step <= end+slack; step++ {
		if p.isCarriage(step) {
			next := stage{r, step}
			if p.isTaken(next) {
				return next, true
			}
			break
		}
	}
	return stage{r, s.at}, false
}

// fly takes him through a teleporter or a push, and tries one steering after another until he comes down on the path.
func (p *Pilot) fly(s stage) (stage, bool) {
	step := &p.errand.Steps[s.at]
	taken := s
	if !p.isTaken(s) {
		taken.Run = s.fork()
		if !p.enter(taken) {
			return p.failed(taken.Run, s)
		}
	}
	const homing = nav.Steerings
	for i := range homing + 3 {
		steering := i - 2
		if i < 2 {
			steering = [...]nav.Steering{step.Steering, homing}[i]
		} else if steering == step.Steering || steering == homing {
			continue
		}
		if next, ok := p.soar(taken, steering); ok {
			if step.Move == nav.Fly {
				next.note(Flew, p.Terrain.Gates[step.Carrier].Ref)
			}
			return next, true
		}
	}
	return s, false
}

// enter leans into the trigger.
func (p *Pilot) enter(s stage) bool {
	step := &p.errand.Steps[s.at]
	goal := p.Terrain.Gates[step.Carrier].Zone.Inset(p.Terrain.Step).Nearest(s.player().Origin)
	h := helm{top: sim.TopSpeed}
	for tick := 0; !p.isTaken(s); tick++ {
		keys, _ := h.steer(s.Run, goal)
		keys.Jump = tick%30 == 20
		if tick > ticks(1+step.Wait) || !p.hold(s.Run, h.yaw, keys) {
			return false
		}
	}
	return true
}

// soar steers him by a rule, or else toward where he is to land, until he is down.
func (p *Pilot) soar(s stage, steering nav.Steering) (stage, bool) {
	r, t, to := s.fork(), p.Terrain, p.spot(s.at+1)
	h := helm{top: sim.TopSpeed}
	var hover nav.Hover
	for tick := range nav.LongestFlight {
		player := r.player()
		isPushed := t.CarrierAt(player.Origin, nav.Push) != nav.NoGate
		next, isTaken := p.taken(s, r, s.at)
		if isTaken && (r.teleports != s.teleports || p.errand.Steps[next.at].Move == nav.Fly && tick > 0) {
			return next, true
		}
		switch {
		case r.teleports != s.teleports, hover.Lasts(r.World):
			return p.failed(r, s)
		case r.isHeld() && r.isDone:
			return stage{r, s.at}, true
		case r.isHeld() && !isPushed && tick > 0:
			return p.landed(r, s, s.at+1)
		}
		yaw, runs := t.Steer(steering, player.Origin)
		var keys sim.Keys
		switch {
		case steering == nav.Steerings:
			keys, _ = h.steer(r, t.Now(r.World, to))
			yaw = h.yaw
		case runs:
			keys.Forward = running
		default:
			yaw = player.Angles[1]
		}
		if !p.hold(r, yaw, keys) {
			break
		}
	}
	return p.failed(r, s)
}

// ride stays on a gate until it has brought him as far as the path goes with it.
func (p *Pilot) ride(s stage) (stage, bool) {
	const patience, longest = 2, 180 // seconds
	end, expected := s.at, 0.0
	for ; end < len(p.errand.Steps) && p.errand.Steps[end].Move == nav.Ride; end++ {
		expected += p.errand.Steps[end].Wait
	}
	from := p.spot(s.at)
	to := p.spot(end)
	g := &p.Terrain.Gates[from.Gate]
	toMiddle := g.Zone.Centre().Add(g.Poses[from.Pose]).Sub(from.At).Vec2().Vec3(0)
	for _, offset := range [...]geom.Vec{p.Terrain.Inward(from).Mul(2 * elbowRoom), toMiddle} {
		r := s.fork()
		ok := p.approach(r, from, offset)
		for tick, idle, aloft := 0, 0, 0; ok && !r.isDone; tick++ {
			e := r.World.At(g.Ref)
			// At the end of its move he waits until it has stopped.
			if g.PoseIn(r.World, 0) == to.Pose && (!e.Moving || e.Goal.Sub(g.Poses[to.Pose]).Len() > 1 && p.mayAlight(r, end) || e.Origin.Sub(e.Goal).Len() < 4) {
				if r.ground() == g.Ref && g.Poses[to.Pose].Sub(g.Poses[from.Pose]).Len() > 2*sim.StepHeight {
					r.note(Rode, g.Ref)
				}
				return stage{r, end}, true
			}
			idle = idle + 1
			aloft = aloft + 1
			if e.NextThink > e.Clock {
				idle = 0
			}
			if r.ground() == g.Ref || r.isSwimming() {
				aloft = 0
			}
			ok = (idle < ticks(patience) || tick < ticks(expected+patience)) && aloft < ticks(patience) && tick < ticks(expected+longest) && p.sit(r)
		}
		if next, ok := p.failed(r, s); ok {
			return next, true
		}
	}
	return s, false
}

// mayAlight reports whether it is time to leave a gate that is moving, for a step.
func (p *Pilot) mayAlight(r *Run, step int) bool {
	to := p.spot(step)
	if step == len(p.errand.Steps) || p.errand.Steps[step].Move != nav.Walk {
		return true
	}
	return p.Terrain.Now(r.World, to)[2] > p.spot(step + 1).At[2]-sim.StepHeight/2
}

// sit runs a tick with no key held, so that under water he sinks on to what he rides.
func (p *Pilot) sit(r *Run) bool { return p.hold(r, r.player().Angles[1], sim.Keys{}) }
