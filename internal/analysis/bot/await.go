package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

// lead returns how long before a step's needs are met he has to set out.
func (p *Pilot) lead(step *Step) float64 {
	gate := p.Terrain.At(step.To).Gate
	if gate != nav.NoGate && step.Move != nav.Walk && step.Move != nav.Swim && step.Move != nav.Ride {
		return float64(step.Time)
	}
	return 0
}

// isComing reports whether a spot is on a gate that is to stop there, and will not have after a short time.
func (p *Pilot) isComing(r *Run, spot *nav.Spot, after float64) bool {
	if spot.Gate == nav.NoGate {
		return false
	}
	g := &p.Terrain.Gates[spot.Gate]
	e := r.World.At(g.Ref)
	return e.Moving && r.ground() != g.Ref && e.Goal.Sub(g.Poses[spot.Pose]).Len() < 1 && float64(e.NextThink-e.Clock) > after+0.05
}

// await returns a run in which some needs are met and a spot is there, or nil if they are not about when they were expected to be.
func (p *Pilot) await(from *Run, needs nav.Needs, to *nav.Spot, expected, lead float64) *Run {
	const patience, longest, worthTelling = 1.5, 60, 2 // seconds
	holds := func(r *Run) bool {
		return p.Terrain.Holds(r.World, needs, p.Terrain.GateOf(r.ground()), lead) && !p.isComing(r, to, lead)
	}
	if holds(from) {
		return from
	}
	r := from.fork()
	cause := sim.Worldspawn
	for tick, idle := 0, 0; !holds(r) && !r.isDone; tick++ {
		idle++
		if p.isComing(r, to, lead) {
			idle = 0
			cause = p.Terrain.Gates[to.Gate].Ref
		}
		for _, need := range p.Terrain.List(needs) {
			g := &p.Terrain.Gates[need.Gate]
			if e := r.World.At(g.Ref); need.Poses&(1<<g.PoseIn(r.World, lead)) == 0 && e.NextThink > e.Clock {
				idle = 0
				cause = g.Ref
			}
		}
		if !p.rest(r) && !r.isDone || tick > ticks(expected+longest) || idle > ticks(patience) && tick > ticks(expected+patience) {
			return nil
		}
	}
	if r.World.Ticks()-from.World.Ticks() > ticks(worthTelling) {
		r.note(Waited, cause)
	}
	return r
}
