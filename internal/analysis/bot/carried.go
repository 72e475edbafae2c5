package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

func (p *Bot) isTransportStep(step int) bool {
	return step < len(p.task.Steps) && (p.task.Steps[step].Kind == nav.Teleport || p.task.Steps[step].Kind == nav.Fly)
}

// isTransported reports whether the teleporter or the push of the step that he is at has got him.
func (p *Bot) isTransported(s cursor) bool {
	if !p.isTransportStep(s.step) {
		return false
	}
	g := &p.Graph.Gates[p.task.Steps[s.step].Transport]
	if g.Kind == nav.GatePush {
		return g.Zone.Contains(s.player().Origin)
	}
	return s.teleports > 0 && s.player().Origin.Sub(g.Destination()).Len() < 2*sim.StepHeight && s.World.Now < s.World.Client.TeleportTime
}

// findTransport finds whether he has been taken by a teleporter or a push that the path comes to at about some step.
func (p *Bot) findTransport(s cursor, r *Run, end int) (cursor, bool) {
	const slack = 3 // steps
	for step := s.step + 1; step <= end+slack; step++ {
		if p.isTransportStep(step) {
			next := cursor{r, step}
			if p.isTransported(next) {
				return next, true
			}
			break
		}
	}
	return cursor{r, s.step}, false
}

// takeTransport takes him through a teleporter or a push, and tries one steering after another until he comes down on the path.
func (p *Bot) takeTransport(s cursor) (cursor, bool) {
	step := &p.task.Steps[s.step]
	taken := s
	if !p.isTransported(s) {
		taken.Run = s.clone()
		if !p.enterTrigger(taken) {
			return p.endTry(taken.Run, s)
		}
	}
	const homing = nav.NumAirControls
	for i := range homing + 3 {
		steering := i - 2
		if i < 2 {
			steering = [...]nav.AirControl{step.AirControl, homing}[i]
		} else if steering == step.AirControl || steering == homing {
			continue
		}
		if next, ok := p.steerInFlight(taken, steering); ok {
			if step.Kind == nav.Fly {
				next.addNote(NotePush, p.Graph.Gates[step.Transport].Ref)
			}
			return next, true
		}
	}
	return s, false
}

// enterTrigger leans into the trigger.
func (p *Bot) enterTrigger(s cursor) bool {
	step := &p.task.Steps[s.step]
	goal := p.Graph.Gates[step.Transport].Zone.Inset(p.Graph.Spacing).Nearest(s.player().Origin)
	h := helm{maxSpeed: sim.MaxSpeed}
	for tick := 0; !p.isTransported(s); tick++ {
		keys, _ := h.steer(s.Run, goal)
		keys.Jump = tick%30 == 20
		if tick > ticks(1+step.Wait) || !p.tick(s.Run, h.yaw, keys) {
			return false
		}
	}
	return true
}

// steerInFlight steers him by a rule, or else toward where he is to land, until he is down.
func (p *Bot) steerInFlight(s cursor, steering nav.AirControl) (cursor, bool) {
	r, t, to := s.clone(), p.Graph, p.node(s.step+1)
	h := helm{maxSpeed: sim.MaxSpeed}
	var hover nav.HoverDetector
	for tick := range nav.MaxFlightTicks {
		player := r.player()
		isPushed := t.GateAt(player.Origin, nav.GatePush) != nav.NoGate
		next, isTaken := p.findTransport(s, r, s.step)
		if isTaken && (r.teleports != s.teleports || p.task.Steps[next.step].Kind == nav.Fly && tick > 0) {
			return next, true
		}
		switch {
		case r.teleports != s.teleports, hover.IsHovering(r.World):
			return p.endTry(r, s)
		case r.isSupported() && r.isDone:
			return cursor{r, s.step}, true
		case r.isSupported() && !isPushed && tick > 0:
			return p.rejoinPath(r, s, s.step+1)
		}
		yaw, runs := t.AirControlYaw(steering, player.Origin)
		var keys sim.UserCmd
		switch {
		case steering == nav.NumAirControls:
			keys, _ = h.steer(r, t.CurrentOrigin(r.World, to))
			yaw = h.yaw
		case runs:
			keys.Forward = runSpeed
		default:
			yaw = player.Angles[1]
		}
		if !p.tick(r, yaw, keys) {
			break
		}
	}
	return p.endTry(r, s)
}

// ride stays on a gate until it has brought him as far as the path goes with it.
func (p *Bot) ride(s cursor) (cursor, bool) {
	const patience, longest = 2, 180 // seconds
	end, expected := s.step, 0.0
	for ; end < len(p.task.Steps) && p.task.Steps[end].Kind == nav.Ride; end++ {
		expected += p.task.Steps[end].Wait
	}
	from := p.node(s.step)
	to := p.node(end)
	g := &p.Graph.Gates[from.Gate]
	toMiddle := g.Zone.Centre().Add(g.Poses[from.Pose]).Sub(from.Origin).Vec2().Vec3(0)
	for _, offset := range [...]geom.Vec{p.Graph.AwayFromBorder(from).Mul(2 * clearance), toMiddle} {
		r := s.clone()
		ok := p.approach(r, from, offset)
		for tick, idle, aloft := 0, 0, 0; ok && !r.isDone; tick++ {
			e := r.World.At(g.Ref)
			// At the end of its move he waits until it has stopped.
			if g.PoseIn(r.World, 0) == to.Pose && (!e.Moving || e.FinalDest.Sub(g.Poses[to.Pose]).Len() > 1 && p.canStepOff(r, end) || e.Origin.Sub(e.FinalDest).Len() < 4) {
				if r.ground() == g.Ref && g.Poses[to.Pose].Sub(g.Poses[from.Pose]).Len() > 2*sim.StepHeight {
					r.addNote(NoteRide, g.Ref)
				}
				return cursor{r, end}, true
			}
			idle = idle + 1
			aloft = aloft + 1
			if e.NextThink > e.LocalTime {
				idle = 0
			}
			if r.ground() == g.Ref || r.isSwimming() {
				aloft = 0
			}
			ok = (idle < ticks(patience) || tick < ticks(expected+patience)) && aloft < ticks(patience) && tick < ticks(expected+longest) && p.releaseKeys(r)
		}
		if next, ok := p.endTry(r, s); ok {
			return next, true
		}
	}
	return s, false
}

// canStepOff reports whether it is time to leave a gate that is moving, for a step.
func (p *Bot) canStepOff(r *Run, step int) bool {
	to := p.node(step)
	if step == len(p.task.Steps) || p.task.Steps[step].Kind != nav.Walk {
		return true
	}
	return p.Graph.CurrentOrigin(r.World, to)[2] > p.node(step + 1).Origin[2]-sim.StepHeight/2
}

// releaseKeys runs a tick with no key held, so that under water he sinks on to what he rides.
func (p *Bot) releaseKeys(r *Run) bool { return p.tick(r, r.player().Angles[1], sim.UserCmd{}) }
