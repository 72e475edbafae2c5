package solve

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// What things cost, in seconds of running.
const (
	tightCost, brinkCost = 0.03, 0.04 // of a spot next to a wall, and more if it is next to a drop
	hopCost, leapCost    = 0.4, 1
	// A leap costs more if it takes over this share of his speed.
	hardShare, hardCost = 0.8, 3
	healthCost          = 0.3 // of a point
	diveCost            = 0.5 // of a second under water
	pinchCost           = 3   // of waiting in the track of what runs for ever
	hopeCost            = 3   // of counting on a gate that he has yet to move
)

// fleeting is a time, in seconds, in which it is hard to get on to what passes.
const fleeting = 0.7

// leeway is by how much he may be slower than the flood reckons.
const leeway = 1.25

// A drop of over hardFall hurts, and so does each second of drowning.
const hardFall, fallDamage, drowning = 264, 5, 10

// meets returns when needs are met at a spot. Hope is called with each gate that has to have been released for that.
// If they never are, the gate that is to blame is returned.
func (f *flood) meets(needs nav.Needs, at *nav.Spot, now float32, hope func(gate int32)) (when float32, blame int32) {
	for _, need := range f.t.List(needs) {
		switch met := f.state.forecast.Meets(need, at, now); {
		case met != nav.Never:
			now = met
		case f.released[need.Gate]&need.Poses != 0:
			hope(need.Gate)
		default:
			return now, need.Gate
		}
	}
	return now, nav.NoGate
}

// passage is what it takes to follow a way.
type passage struct {
	wait, time, damage, under, exposed float32
	// isPinched tells that he cannot wait for it where he is.
	isPinched bool
}

// pass works out a way from a place. Hope and blame are as for meets.
func (f *flood) pass(from nav.Place, way *nav.Way, hope func(gate int32)) (p passage, blame int32) {
	a := f.t.At(from)
	b := f.t.At(way.To)
	start := f.at(from).time
	leaves, blame := f.meets(way.Needs, a, start, hope)
	if blame != nav.NoGate {
		return p, blame
	}
	if way.Move == nav.Ride {
		leaves = f.state.forecast.Rides(a, b, start, f.at(from).way.Move == nav.Ride)
		if leaves == nav.Never {
			if f.released[a.Gate]&^(1<<nav.Gone) == 0 {
				return p, a.Gate
			}
			hope(a.Gate)
			leaves = start
		}
	}
	p.wait = leaves - start
	p.time = leaves - start + way.Time
	for _, need := range f.t.List(a.Needs) {
		// He cannot wait under what comes down on him.
		if leaves > start && need.Gate != a.Gate && f.released[need.Gate] == 0 && f.state.forecast.Keeps(need, start) <= leaves {
			p.isPinched = true
			if !f.state.forecast.Recurs(need.Gate) {
				return p, need.Gate
			}
		}
	}
	f.suffer(&p, f.at(from), a, b, way)
	if f.at(from).hurt+p.damage >= f.state.bears && p.damage > 0 {
		f.isPerilMet = true
		if f.released[f.protection()] == 0 {
			return p, f.protection()
		}
		hope(f.protection())
	}
	if f.at(way.To).isGuarded {
		if f.released[f.armament()] == 0 {
			return p, f.armament()
		}
		hope(f.armament())
	}
	return p, nav.NoGate
}

// hurts reports whether a hurter, which may be NoGate, is left in the level and switched on.
func (f *flood) hurts(gate int32) bool {
	return gate != nav.NoGate && f.state.forecast.Last(gate)&1 != 0
}

// suffer estimates what a passage does to his health and his breath.
func (f *flood) suffer(p *passage, from *label, a, b *nav.Spot, way *nav.Way) {
	if way.Move != nav.Teleport && a.At[2]-b.At[2] > hardFall && b.Depth == 0 {
		p.damage = fallDamage
	}
	if way.Hurter != b.Hurter && f.hurts(way.Hurter) {
		p.damage += float32(f.t.Gates[way.Hurter].Damage)
	}
	if b.Depth == 0 && b.Hurter == nav.NoGate {
		return
	}
	w, inside := f.state.run.World, p.time
	if way.Move != nav.Walk && way.Move != nav.Swim && way.Move != nav.Ride {
		inside = 0.2
	}
	burn, spared := quake.Burn(w, b.Liquid, int(b.Depth))
	if f.hurts(b.Hurter) {
		// It strikes as he gets in, and then once a second.
		strikes := float32(1)
		if a.Hurter == b.Hurter {
			strikes = float32(int(from.exposed + inside*leeway))
			p.exposed = from.exposed + inside*leeway - strikes
		}
		p.damage += strikes * float32(f.t.Gates[b.Hurter].Damage)
	}
	if int(b.Depth) == len(sim.Depths) {
		p.under = from.under + inside
		if p.under > quake.BreathTime {
			burn += drowning
		}
	}
	if !a.IsPerilous() && b.IsPerilous() {
		// It hurts twice as he gets in.
		inside += 0.4
	}
	if from.time+p.time > float32(spared) {
		p.damage += float32(burn) * inside
	}
}

// follow takes a way from a settled place, if that is the best so far to where it leads.
func (f *flood) follow(from nav.Place, way *nav.Way) {
	if to := f.at(way.To); to.isBarred || to.cost <= f.at(from).cost+way.Time {
		return
	}
	isHoped := false
	p, blame := f.pass(from, way, func(int32) { isHoped = true })
	if blame != nav.NoGate {
		if f.layer == 0 && (p.isPinched || p.under > quake.BreathTime) {
			f.pinch = pinch{from, f.at(from).time + p.wait}
		}
		f.parked[blame] = append(f.parked[blame], parked{from, *way})
		return
	}
	extra := f.costOf(f.t.At(from), way) + p.damage*healthCost
	a := f.at(from)
	b := f.at(way.To)
	if b.isSuspect && !isHoped {
		extra += f.suspicion(f.t.At(from), way)
	}
	gate := f.t.At(way.To).Gate
	if gate != nav.NoGate && gate != f.t.At(from).Gate && f.state.forecast.Stays(gate, a.time+p.wait) < fleeting {
		extra += hardCost
	}
	if p.isPinched {
		// He may be able to wait farther back.
		extra += pinchCost
	}
	if p.under > 0 {
		extra += diveCost * p.time
	}
	if isHoped && !a.isHoped {
		extra += hopeCost
	}
	if cost := a.cost + p.time + b.toll + extra; cost < b.cost && extra < nav.Never {
		b.cost = cost
		b.time = a.time + p.time
		b.hurt = a.hurt + p.damage
		b.under = p.under
		b.exposed = p.exposed
		b.wait = p.wait
		b.from, b.way, b.isHoped, b.isPinched = from, *way, isHoped, p.isPinched
		f.push(cost, entry{place: way.To})
	}
}

// costOf returns what a way costs beyond its time, for the chance that it goes wrong.
func (f *flood) costOf(from *nav.Spot, way *nav.Way) (cost float32) {
	to := f.t.At(way.To)
	if f.t.IsTight(to) {
		cost = tightCost
		if f.t.IsBrink(to) {
			cost += brinkCost
		}
	}
	if to.IsPerilous() {
		cost += way.Time
	}
	switch way.Move {
	case nav.Walk, nav.Swim, nav.Ride:
	case nav.Leap, nav.Dash:
		cost += leapCost
		if nav.Across(from.At, to.At) > hardShare*sim.TopSpeed*way.AirTime() {
			cost += hardCost
		}
	default:
		cost += hopCost
	}
	return cost
}
