package solve

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// What things cost, in seconds of running.
const (
	borderCost, ledgeCost = 0.03, 0.04 // of a spot next to a wall, and more if it is next to a drop
	hopCost, jumpCost     = 0.4, 1
	// A leap costs more if it takes over this share of his speed.
	riskySpeedFraction, riskCost = 0.8, 3
	healthCost                   = 0.3 // of a point
	underwaterCost               = 0.5 // of a second under water
	unsafeWaitCost               = 3   // of waiting in the track of what runs for ever
	relaxedCost                  = 3   // of counting on a gate that he has yet to move
)

// minBoardingTime is a time, in seconds, in which it is hard to get on to what passes.
const minBoardingTime = 0.7

// timeMargin is by how much he may be slower than the flood reckons.
const timeMargin = 1.25

// A drop of over maxSafeFall hurts, and so does each second of drowning.
const maxSafeFall, fallDamage, drowningDamage = 264, 5, 10

// whenMet returns when needs are met at a spot. Hope is called with each gate that has to have been released for that.
// If they never are, the gate that is to blame is returned.
func (f *pathfinder) whenMet(needs nav.PreconditionsID, at *nav.Node, now float32, hope func(gate int32)) (when float32, blame int32) {
	for _, need := range f.graph.Preconditions(needs) {
		switch met := f.state.forecast.FirstMet(need, at, now); {
		case met != nav.Never:
			now = met
		case f.relaxed[need.Gate]&need.Poses != 0:
			hope(need.Gate)
		default:
			return now, need.Gate
		}
	}
	return now, nav.NoGate
}

// traversal is what it takes to follow a way.
type traversal struct {
	wait, time, damage, underwater, sinceHurt float32
	// cannotWait tells that he cannot wait for it where he is.
	cannotWait bool
}

// traverse works out a way from a place. Hope and blame are as for meets.
func (f *pathfinder) traverse(from nav.NodeID, way *nav.Edge, hope func(gate int32)) (p traversal, blame int32) {
	a := f.graph.Node(from)
	b := f.graph.Node(way.To)
	start := f.label(from).time
	leaves, blame := f.whenMet(way.Preconditions, a, start, hope)
	if blame != nav.NoGate {
		return p, blame
	}
	if way.Kind == nav.Ride {
		leaves = f.state.forecast.RideArrival(a, b, start, f.label(from).edge.Kind == nav.Ride)
		if leaves == nav.Never {
			if f.relaxed[a.Gate]&^(1<<nav.PoseGone) == 0 {
				return p, a.Gate
			}
			hope(a.Gate)
			leaves = start
		}
	}
	p.wait = leaves - start
	p.time = leaves - start + way.Time
	for _, need := range f.graph.Preconditions(a.Preconditions) {
		// He cannot wait under what comes down on him.
		if leaves > start && need.Gate != a.Gate && f.relaxed[need.Gate] == 0 && f.state.forecast.MetUntil(need, start) <= leaves {
			p.cannotWait = true
			if !f.state.forecast.Loops(need.Gate) {
				return p, need.Gate
			}
		}
	}
	f.estimateDamage(&p, f.label(from), a, b, way)
	if f.label(from).damage+p.damage >= f.state.damageBudget && p.damage > 0 {
		f.hasMetHazard = true
		if f.relaxed[f.protectionGate()] == 0 {
			return p, f.protectionGate()
		}
		hope(f.protectionGate())
	}
	if f.label(way.To).isGuarded {
		if f.relaxed[f.weaponGate()] == 0 {
			return p, f.weaponGate()
		}
		hope(f.weaponGate())
	}
	return p, nav.NoGate
}

// isHurtActive reports whether a hurter, which may be NoGate, is left in the level and switched on.
func (f *pathfinder) isHurtActive(gate int32) bool {
	return gate != nav.NoGate && f.state.forecast.FinalPoses(gate)&1 != 0
}

// estimateDamage estimates what a passage does to his health and his breath.
func (f *pathfinder) estimateDamage(p *traversal, from *label, a, b *nav.Node, way *nav.Edge) {
	if way.Kind != nav.Teleport && a.Origin[2]-b.Origin[2] > maxSafeFall && b.WaterLevel == 0 {
		p.damage = fallDamage
	}
	if way.HurtGate != b.HurtGate && f.isHurtActive(way.HurtGate) {
		p.damage += float32(f.graph.Gates[way.HurtGate].Damage)
	}
	if b.WaterLevel == 0 && b.HurtGate == nav.NoGate {
		return
	}
	w, inside := f.state.run.World, p.time
	if way.Kind != nav.Walk && way.Kind != nav.Swim && way.Kind != nav.Ride {
		inside = 0.2
	}
	burn, spared := quake.LiquidDamage(w, b.Liquid, int(b.WaterLevel))
	if f.isHurtActive(b.HurtGate) {
		// It strikes as he gets in, and then once a second.
		strikes := float32(1)
		if a.HurtGate == b.HurtGate {
			strikes = float32(int(from.sinceHurt + inside*timeMargin))
			p.sinceHurt = from.sinceHurt + inside*timeMargin - strikes
		}
		p.damage += strikes * float32(f.graph.Gates[b.HurtGate].Damage)
	}
	if int(b.WaterLevel) == len(sim.WaterProbeHeights) {
		p.underwater = from.underwater + inside
		if p.underwater > quake.BreathTime {
			burn += drowningDamage
		}
	}
	if !a.IsHazard() && b.IsHazard() {
		// It hurts twice as he gets in.
		inside += 0.4
	}
	if from.time+p.time > float32(spared) {
		p.damage += float32(burn) * inside
	}
}

// followEdge takes a way from a settled place, if that is the best so far to where it leads.
func (f *pathfinder) followEdge(from nav.NodeID, way *nav.Edge) {
	if to := f.label(way.To); to.isForbidden || to.cost <= f.label(from).cost+way.Time {
		return
	}
	isHoped := false
	p, blame := f.traverse(from, way, func(int32) { isHoped = true })
	if blame != nav.NoGate {
		if f.layer == 0 && (p.cannotWait || p.underwater > quake.BreathTime) {
			f.deadEnd = deadEnd{from, f.label(from).time + p.wait}
		}
		f.deferred[blame] = append(f.deferred[blame], deferredEdge{from, *way})
		return
	}
	extra := f.riskOf(f.graph.Node(from), way) + p.damage*healthCost
	a := f.label(from)
	b := f.label(way.To)
	if b.isNearBan && !isHoped {
		extra += f.banCost(f.graph.Node(from), way)
	}
	gate := f.graph.Node(way.To).Gate
	if gate != nav.NoGate && gate != f.graph.Node(from).Gate && f.state.forecast.PoseDuration(gate, a.time+p.wait) < minBoardingTime {
		extra += riskCost
	}
	if p.cannotWait {
		// He may be able to wait farther back.
		extra += unsafeWaitCost
	}
	if p.underwater > 0 {
		extra += underwaterCost * p.time
	}
	if isHoped && !a.isRelaxed {
		extra += relaxedCost
	}
	if cost := a.cost + p.time + b.penalty + extra; cost < b.cost && extra < nav.Never {
		b.cost = cost
		b.time = a.time + p.time
		b.damage = a.damage + p.damage
		b.underwater = p.underwater
		b.sinceHurt = p.sinceHurt
		b.wait = p.wait
		b.from, b.edge, b.isRelaxed, b.cannotWait = from, *way, isHoped, p.cannotWait
		f.push(cost, queueEntry{node: way.To})
	}
}

// riskOf returns what a way costs beyond its time, for the chance that it goes wrong.
func (f *pathfinder) riskOf(from *nav.Node, way *nav.Edge) (cost float32) {
	to := f.graph.Node(way.To)
	if f.graph.IsBorder(to) {
		cost = borderCost
		if f.graph.IsLedge(to) {
			cost += ledgeCost
		}
	}
	if to.IsHazard() {
		cost += way.Time
	}
	switch way.Kind {
	case nav.Walk, nav.Swim, nav.Ride:
	case nav.Jump, nav.RunOff:
		cost += jumpCost
		if nav.HorizontalDistance(from.Origin, to.Origin) > riskySpeedFraction*sim.MaxSpeed*way.AirTime() {
			cost += riskCost
		}
	default:
		cost += hopCost
	}
	return cost
}
