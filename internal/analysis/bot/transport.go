package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

func (b *Bot) isTransportStep(step int) bool {
	return step < len(b.task.Steps) && (b.task.Steps[step].Kind == nav.Teleport || b.task.Steps[step].Kind == nav.Fly)
}

// isTransported reports whether the teleporter or the push of the cursor's step has taken the player.
func (b *Bot) isTransported(cur cursor) bool {
	if !b.isTransportStep(cur.step) {
		return false
	}
	g := &b.Graph.Gates[b.task.Steps[cur.step].Transport]
	if g.Kind == nav.GatePush {
		return g.Zone.Contains(cur.player().Origin)
	}
	const moment = 0.7 // seconds
	return cur.teleports > 0 && g.ExitNear(cur.player().Origin) >= 0 && cur.World.Ticks()-cur.teleportTick < ticks(moment)
}

// findTransport reports whether the player in r has been taken by the next teleporter or push on the
// path, if that comes by about the step end. The cursor is at that transport's step, or else at cur's.
func (b *Bot) findTransport(cur cursor, r *Run, end int) (cursor, bool) {
	const lookahead = 3 // steps
	for step := cur.step + 1; step <= end+lookahead; step++ {
		if b.isTransportStep(step) {
			next := cursor{r, step}
			if b.isTransported(next) {
				return next, true
			}
			break
		}
	}
	return cursor{r, cur.step}, false
}

// takeTransport takes the player through a teleporter or a push, and tries one air control
// after another until the player lands on the path.
func (b *Bot) takeTransport(cur cursor) (cursor, bool) {
	step := &b.task.Steps[cur.step]
	transported := cur
	if !b.isTransported(cur) {
		transported.Run = cur.clone()
		if !b.enterTrigger(transported) {
			return b.endTry(transported.Run, cur)
		}
	}
	const homing = nav.NumAirControls
	for i := range homing + 3 {
		control := i - 2
		if i < 2 {
			control = [...]nav.AirControl{step.AirControl, homing}[i]
		} else if control == step.AirControl || control == homing {
			continue
		}
		if next, ok := b.steerInFlight(transported, control); ok {
			if step.Kind == nav.Fly {
				next.addNote(NotePush, b.Graph.Gates[step.Transport].Ref)
			}
			return next, true
		}
	}
	return cur, false
}

// enterTrigger moves the player into the teleporter or the push of the cursor's step.
func (b *Bot) enterTrigger(cur cursor) bool {
	step := &b.task.Steps[cur.step]
	goal := b.Graph.Gates[step.Transport].Zone.Inset(b.Graph.Spacing).Nearest(cur.player().Origin)
	steerer := steering{maxSpeed: sim.MaxSpeed}
	for tick := 0; !b.isTransported(cur); tick++ {
		keys, _ := steerer.steer(cur.Run, goal)
		keys.Jump = tick%30 == 20
		if tick > ticks(1+step.Wait) || !b.tick(cur.Run, steerer.yaw, keys) {
			return false
		}
	}
	return true
}

// steerInFlight steers by an air control until the player lands. With nav.NumAirControls it
// steers toward the landing node.
func (b *Bot) steerInFlight(cur cursor, control nav.AirControl) (cursor, bool) {
	r := cur.clone()
	graph := b.Graph
	to := b.node(cur.step + 1)
	steerer := steering{maxSpeed: sim.MaxSpeed}
	var hover nav.HoverDetector
	for tick := range nav.MaxFlightTicks {
		player := r.player()
		isPushed := graph.GateAt(player.Origin, nav.GatePush) != nav.NoGate
		next, isTransported := b.findTransport(cur, r, cur.step)
		if isTransported && (r.teleports != cur.teleports || b.task.Steps[next.step].Kind == nav.Fly && tick > 0) {
			return next, true
		}
		switch {
		case r.teleports != cur.teleports, hover.IsHovering(r.World):
			return b.endTry(r, cur)
		case r.isSupported() && r.isDone:
			return cursor{r, cur.step}, true
		case r.isSupported() && !isPushed && tick > 0 && !nav.IsShootingUpRamp(player):
			return b.rejoinPath(r, cur, cur.step+1)
		}
		yaw, runs := graph.AirControlYaw(control, player.Origin)
		var keys sim.UserCmd
		switch {
		case control == nav.NumAirControls:
			keys, _ = steerer.steer(r, graph.CurrentOrigin(r.World, to))
			yaw = steerer.yaw
		case runs:
			keys.Forward = runSpeed
		default:
			yaw = r.yaw()
		}
		if !b.tick(r, yaw, keys) {
			break
		}
	}
	return b.endTry(r, cur)
}

// ride keeps the player on a gate until the last of the consecutive Ride steps.
func (b *Bot) ride(cur cursor) (cursor, bool) {
	const timeout, maxRide = 2, 180 // seconds
	end, expected := cur.step, 0.0
	for ; end < len(b.task.Steps) && b.task.Steps[end].Kind == nav.Ride; end++ {
		expected += b.task.Steps[end].Wait
	}
	from := b.node(cur.step)
	to := b.node(end)
	g := &b.Graph.Gates[from.Gate]
	toMiddle := g.Zone.Centre().Add(g.Poses[from.Pose]).Sub(from.Origin).Vec2().Vec3(0)
	for _, offset := range [...]geom.Vec{b.Graph.AwayFromBorder(from).Mul(2 * clearance), toMiddle} {
		r := cur.clone()
		ok := b.approach(r, from, offset)
		for tick, idle, airborne := 0, 0, 0; ok && !r.isDone; tick++ {
			e := r.World.At(g.Ref)
			// If the last pose is the end of the gate's move, the player waits until the gate has stopped.
			isThere := g.PoseIn(r.World, 0) == to.Pose
			mover := r.mover(e)
			isPassing := mover.FinalDest.Sub(g.Poses[to.Pose]).Len() > 1
			if isThere && (!mover.Moving || isPassing && b.canStepOff(r, end) || e.Origin.Sub(mover.FinalDest).Len() < 4) {
				if r.ground() == g.Ref && g.Poses[to.Pose].Sub(g.Poses[from.Pose]).Len() > 2*sim.StepHeight {
					r.addNote(NoteRide, g.Ref)
				}
				return cursor{r, end}, true
			}
			idle++
			airborne++
			if e.NextThink > e.LocalTime {
				idle = 0
			}
			if r.ground() == g.Ref || r.isSwimming() {
				airborne = 0
			}
			mayStillMove := idle < ticks(timeout) || tick < ticks(expected+timeout)
			ok = mayStillMove && airborne < ticks(timeout) && tick < ticks(expected+maxRide) && b.releaseKeys(r)
		}
		if next, ok := b.endTry(r, cur); ok {
			return next, true
		}
	}
	return cur, false
}

// canStepOff reports whether a moving gate has carried the player high enough to take a step off it.
func (b *Bot) canStepOff(r *Run, step int) bool {
	to := b.node(step)
	if step == len(b.task.Steps) || b.task.Steps[step].Kind != nav.Walk {
		return true
	}
	return b.Graph.CurrentOrigin(r.World, to)[2] > b.node(step + 1).Origin[2]-sim.StepHeight/2
}

// releaseKeys runs a tick with no key held, so that under water the player sinks on to the gate being ridden.
func (b *Bot) releaseKeys(r *Run) bool { return b.tick(r, r.yaw(), sim.UserCmd{}) }
