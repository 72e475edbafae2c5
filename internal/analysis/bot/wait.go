package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

// leadTime returns how many seconds before a step's preconditions are met the player has to
// set out, as for a jump on to a mover.
func (b *Bot) leadTime(step *Step) float64 {
	gate := b.Graph.Node(step.To).Gate
	isInFlight := step.Kind != nav.Walk && step.Kind != nav.Swim && step.Kind != nav.Ride && step.Kind != nav.Climb
	if gate != nav.NoGate && isInFlight {
		return float64(step.Time)
	}
	return 0
}

// isGateArriving reports whether a node's gate is on its way to stop in the node's pose, and
// will still be moving after a few seconds.
func (b *Bot) isGateArriving(r *Run, node *nav.Node, after float64) bool {
	if node.Gate == nav.NoGate {
		return false
	}
	g := &b.Graph.Gates[node.Gate]
	e := r.World.At(g.Ref)
	mover := r.mover(e)
	return mover.Moving && r.ground() != g.Ref && mover.FinalDest.Sub(g.Poses[node.Pose]).Len() < 1 &&
		float64(e.NextThink-e.LocalTime) > after+0.05
}

// waitForGates returns a run in which, lead seconds later, the preconditions will be met and the gate
// under node to will have arrived. It returns nil if that takes much longer than the expected seconds.
func (b *Bot) waitForGates(from *Run, preconditions nav.PreconditionsID, to *nav.Node, expected, lead float64) *Run {
	const timeout, maxWait, minNotedWait = 1.5, 60, 2 // seconds
	isReady := func(r *Run) bool {
		return b.Graph.AreMet(r.World, preconditions, b.Graph.GateOf(r.ground()), lead) && !b.isGateArriving(r, to, lead)
	}
	if isReady(from) {
		return from
	}
	r := from.clone()
	cause := sim.Worldspawn
	for tick, idle := 0, 0; !isReady(r) && !r.isDone; tick++ {
		idle++
		if b.isGateArriving(r, to, lead) {
			idle = 0
			cause = b.Graph.Gates[to.Gate].Ref
		}
		for _, pre := range b.Graph.Preconditions(preconditions) {
			g := &b.Graph.Gates[pre.Gate]
			if e := r.World.At(g.Ref); pre.Poses&(1<<g.PoseIn(r.World, lead)) == 0 && e.NextThink > e.LocalTime {
				idle = 0
				cause = g.Ref
			}
		}
		isOverdue := tick > ticks(expected+maxWait) || idle > ticks(timeout) && tick > ticks(expected+timeout)
		if !b.standStill(r) && !r.isDone || isOverdue {
			return nil
		}
	}
	if r.World.Ticks()-from.World.Ticks() > ticks(minNotedWait) {
		r.addNote(NoteWait, cause)
	}
	return r
}
