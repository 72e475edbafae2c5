package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

// leadTime returns how long before a step's needs are met he has to set out.
func (p *Bot) leadTime(step *Step) float64 {
	gate := p.Graph.Node(step.To).Gate
	if gate != nav.NoGate && step.Kind != nav.Walk && step.Kind != nav.Swim && step.Kind != nav.Ride {
		return float64(step.Time)
	}
	return 0
}

// isGateArriving reports whether a spot is on a gate that is to stop there, and will not have after a short time.
func (p *Bot) isGateArriving(r *Run, spot *nav.Node, after float64) bool {
	if spot.Gate == nav.NoGate {
		return false
	}
	g := &p.Graph.Gates[spot.Gate]
	e := r.World.At(g.Ref)
	return e.Moving && r.ground() != g.Ref && e.FinalDest.Sub(g.Poses[spot.Pose]).Len() < 1 && float64(e.NextThink-e.LocalTime) > after+0.05
}

// waitForGates returns a run in which some needs are met and a spot is there, or nil if they are not about when they were expected to be.
func (p *Bot) waitForGates(from *Run, needs nav.PreconditionsID, to *nav.Node, expected, lead float64) *Run {
	const patience, longest, worthTelling = 1.5, 60, 2 // seconds
	holds := func(r *Run) bool {
		return p.Graph.AreMet(r.World, needs, p.Graph.GateOf(r.ground()), lead) && !p.isGateArriving(r, to, lead)
	}
	if holds(from) {
		return from
	}
	r := from.clone()
	cause := sim.Worldspawn
	for tick, idle := 0, 0; !holds(r) && !r.isDone; tick++ {
		idle++
		if p.isGateArriving(r, to, lead) {
			idle = 0
			cause = p.Graph.Gates[to.Gate].Ref
		}
		for _, need := range p.Graph.Preconditions(needs) {
			g := &p.Graph.Gates[need.Gate]
			if e := r.World.At(g.Ref); need.Poses&(1<<g.PoseIn(r.World, lead)) == 0 && e.NextThink > e.LocalTime {
				idle = 0
				cause = g.Ref
			}
		}
		if !p.standStill(r) && !r.isDone || tick > ticks(expected+longest) || idle > ticks(patience) && tick > ticks(expected+patience) {
			return nil
		}
	}
	if r.World.Ticks()-from.World.Ticks() > ticks(worthTelling) {
		r.addNote(NoteWait, cause)
	}
	return r
}
