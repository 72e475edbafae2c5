package bot

import (
	"math"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

func (b *Bot) isClimbStep(step int) bool {
	return step < len(b.task.Steps) && b.task.Steps[step].Kind == nav.Climb
}

// climb takes the player along the consecutive Climb steps of a path, over one ladder or more.
func (b *Bot) climb(cur cursor) (cursor, bool) {
	end := cur.step
	for b.isClimbStep(end) {
		end++
	}
	// The player first makes for the middle of each waypoint, and then presses on against the wall.
	for _, presses := range [...]bool{false, true} {
		r := cur.clone()
		ok := true
		for step := cur.step; step < end && ok && !r.isDone; step++ {
			ok = b.climbStep(r, step, end, presses)
		}
		if !ok || r.isDone {
			if next, ok := b.endTry(r, cur); ok {
				return next, true
			}
			continue
		}
		r.addNote(NoteClimb, b.Graph.Gates[b.task.Steps[cur.step].Transport].Ref)
		return cursor{r, end}, true
	}
	return cur, false
}

// climbStep takes the player to the end of one Climb step, and reports whether that has worked.
func (b *Bot) climbStep(r *Run, step, end int, presses bool) bool {
	const timeout, near = 48, 6 // ticks, and map units
	ladder := &b.Graph.Gates[b.task.Steps[step].Transport]
	climb := ladder.Climb
	to := b.node(step + 1)
	if onward := b.node(end).Origin.Sub(b.node(end - 1).Origin); climb.IsAnyYaw && onward.Vec2().Len() > 1 {
		climb.Yaw = geom.WholeYaw(onward[0], onward[1])
	}
	forward, right, _ := geom.Axes(climb.Yaw, 0)
	// The keys push only where the player is too slow, so that the player does not swing about.
	key := func(distance, speed float64) float64 {
		const lead = 0.1 // seconds
		if left := distance - speed*lead; math.Abs(left) > near/2 {
			return math.Copysign(runSpeed, left)
		}
		return 0
	}
	var stuck stuckDetector
	for !r.isDone {
		player := r.player()
		goal := b.Graph.CurrentOrigin(r.World, to)
		if to.Kind == nav.Air && ladder.Grip(goal).Sub(goal).Len() < b.Graph.Spacing {
			goal = ladder.Grip(goal)
		}
		delta := goal.Sub(player.Origin)
		isAcross := delta.Vec2().Len() < near || to.Kind == nav.Air && delta.Vec2().Len() < b.Graph.Spacing && step+1 < end
		if isAcross && (to.Kind == nav.Air && delta[2] <= 0 || r.isSupported() && math.Abs(delta[2]) < sim.StepHeight) {
			break
		}
		keys := sim.UserCmd{
			Forward: key(delta.Dot(forward), player.Velocity.Dot(forward)),
			Side:    key(delta.Dot(right), player.Velocity.Dot(right)),
		}
		view := geom.Vec{1: climb.Yaw}
		if toGrip := ladder.Grip(player.Origin).Sub(player.Origin); to.Kind == nav.Air && toGrip.Len() > 0.5 {
			keys.Forward = math.Round(toGrip.Normalize().Dot(forward)) * runSpeed
			keys.Side = math.Round(toGrip.Normalize().Dot(right)) * runSpeed
		}
		if delta[2] > 0 || !isAcross && !r.isSupported() && delta[2] > -near {
			view[0] = climb.Pitch
			keys.Jump = climb.Keys.Jump
			keys.Up = climb.Keys.Up
			if climb.Keys.Forward != 0 || presses {
				keys.Forward = runSpeed
			}
		}
		if stuck.isStuck(delta.Len(), timeout) || !b.tickLooking(r, view, keys) {
			return false
		}
	}
	return true
}
