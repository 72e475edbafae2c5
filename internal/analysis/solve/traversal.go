package solve

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

// The costs of an edge beyond its time, in seconds of running.
const (
	borderCost, ledgeCost = 0.03, 0.04 // for a node next to a wall, and more if it is next to a ledge
	hopCost, jumpCost     = 0.4, 1
	// A jump costs riskCost more if it needs more than this fraction of the player's top speed.
	riskySpeedFraction, riskCost = 0.8, 3
	healthCost                   = 0.3 // for each point of damage
	underwaterCost               = 0.5 // for each second under water
	unsafeWaitCost               = 3   // for waiting in the track of a looping gate
	relaxedCost                  = 3   // for counting on a gate that the player has yet to move
)

// minBoardingTime is how many seconds a gate has to hold a pose for it to be easy to get on to.
const minBoardingTime = 0.7

// timeMargin is the factor by which the player may be slower than the pathfinder estimates.
const timeMargin = 1.25

// A drop of more than maxSafeFall map units costs fallDamage, and each second of drowning costs drowningDamage.
const maxSafeFall, fallDamage, drowningDamage = 264, 5, 10

// whenMet returns the time at which preconditions are met for a player at a node. It calls onRelaxed with each
// relaxed gate that they count on. If they are never met, blocker is the gate to blame, and otherwise NoGate.
func (pf *pathfinder) whenMet(
	preconditions nav.PreconditionsID, at *nav.Node, now float32, onRelaxed func(gate int32),
) (when float32, blocker int32) {
	for _, pre := range pf.graph.Preconditions(preconditions) {
		switch met := pf.state.forecast.FirstMet(pre, at, now); {
		case met != nav.Never:
			now = met
		case pf.relaxed[pre.Gate]&pre.Poses != 0:
			onRelaxed(pre.Gate)
		default:
			return now, pre.Gate
		}
	}
	return now, nav.NoGate
}

// traversal is the estimate of what it takes to follow an edge.
type traversal struct {
	wait, time, damage, underwater, sinceHurt float32
	// cannotWait says that a gate would run into a player who waited at the edge's start.
	cannotWait bool
}

// traverse estimates the traversal of an edge from a settled node. onRelaxed and blocker are as for whenMet.
func (pf *pathfinder) traverse(
	from nav.NodeID, edge *nav.Edge, onRelaxed func(gate int32),
) (t traversal, blocker int32) {
	a := pf.graph.Node(from)
	b := pf.graph.Node(edge.To)
	start := pf.label(from).time
	leaves, blocker := pf.whenMet(edge.Preconditions, a, start, onRelaxed)
	if blocker != nav.NoGate {
		return t, blocker
	}
	if edge.Kind == nav.Ride {
		leaves = pf.state.forecast.RideArrival(a, b, start, pf.label(from).edge.Kind == nav.Ride)
		if leaves == nav.Never {
			if pf.relaxed[a.Gate]&^(1<<nav.PoseGone) == 0 {
				return t, a.Gate
			}
			onRelaxed(a.Gate)
			leaves = start
		}
	}
	t.wait = leaves - start
	t.time = leaves - start + edge.Time
	for _, pre := range pf.graph.Preconditions(a.Preconditions) {
		// The player cannot wait where a gate is about to come.
		if leaves > start && pre.Gate != a.Gate && pf.relaxed[pre.Gate] == 0 &&
			pf.state.forecast.RunsInto(pre, a, start, leaves) {
			t.cannotWait = true
			if !pf.state.forecast.Loops(pre.Gate) && !pf.state.forecast.IsAutomatic(pre.Gate) {
				return t, pre.Gate
			}
		}
	}
	pf.estimateDamage(&t, pf.label(from), a, b, edge)
	if pf.label(from).damage+t.damage >= pf.state.damageBudget && t.damage > 0 {
		pf.hasMetHazard = true
		if pf.relaxed[pf.protectionGate()] == 0 {
			return t, pf.protectionGate()
		}
		onRelaxed(pf.protectionGate())
	}
	if pf.meetsGuard(a, edge) {
		if pf.relaxed[pf.weaponGate()] == 0 {
			return t, pf.weaponGate()
		}
		onRelaxed(pf.weaponGate())
	}
	return t, nav.NoGate
}

// isHurtActive reports whether a hurt gate, which may be NoGate, stays in the level and switched on.
func (pf *pathfinder) isHurtActive(gate int32) bool {
	return gate != nav.NoGate && pf.state.forecast.FinalPoses(gate)&1 != 0
}

// estimateDamage fills in what a traversal does to the player's health and air.
func (pf *pathfinder) estimateDamage(t *traversal, from *label, a, b *nav.Node, edge *nav.Edge) {
	if edge.Kind != nav.Teleport && a.Origin[2]-b.Origin[2] > maxSafeFall && b.WaterLevel == 0 {
		t.damage = fallDamage
	}
	if edge.HurtGate != b.HurtGate && pf.isHurtActive(edge.HurtGate) {
		t.damage += float32(pf.graph.Gates[edge.HurtGate].Damage)
	}
	if b.WaterLevel == 0 && b.HurtGate == nav.NoGate {
		return
	}
	w, inside := pf.state.run.World, t.time
	if edge.Kind != nav.Walk && edge.Kind != nav.Swim && edge.Kind != nav.Ride {
		inside = 0.2
	}
	burn, immuneFor := w.Inspect().LiquidDamage(b.Liquid, int(b.WaterLevel))
	if pf.isHurtActive(b.HurtGate) {
		// A trigger_hurt strikes as the player gets in, and then once a second.
		strikes := float32(1)
		if a.HurtGate == b.HurtGate {
			strikes = float32(int(from.sinceHurt + inside*timeMargin))
			t.sinceHurt = from.sinceHurt + inside*timeMargin - strikes
		}
		t.damage += strikes * float32(pf.graph.Gates[b.HurtGate].Damage)
	}
	if int(b.WaterLevel) == len(sim.WaterProbeHeights) {
		t.underwater = from.underwater + inside
		if t.underwater > pf.graph.BreathTime {
			burn += drowningDamage
		}
	}
	if !a.IsHazard() && b.IsHazard() {
		// A hazard hurts twice as the player gets in.
		inside += 0.4
	}
	if from.time+t.time > float32(immuneFor) {
		t.damage += float32(burn) * inside
	}
}

// followEdge updates the label at the end of an edge from a settled node, if the edge gives
// a cheaper path there. An edge that a gate blocks is deferred.
func (pf *pathfinder) followEdge(from nav.NodeID, edge *nav.Edge) {
	if to := pf.label(edge.To); to.isForbidden || to.cost <= pf.label(from).cost+edge.Time {
		return
	}
	isRelaxed := false
	t, blocker := pf.traverse(from, edge, func(int32) { isRelaxed = true })
	if blocker != nav.NoGate {
		if pf.layer == 0 && (t.cannotWait || t.underwater > pf.graph.BreathTime) {
			pf.deadEnd = deadEnd{from, pf.label(from).time + t.wait}
		}
		pf.deferred[blocker] = append(pf.deferred[blocker], deferredEdge{from, *edge})
		return
	}
	extra := pf.riskOf(pf.graph.Node(from), edge) + t.damage*healthCost
	a := pf.label(from)
	b := pf.label(edge.To)
	if b.isNearBan && !isRelaxed {
		extra += pf.banCost(pf.graph.Node(from), edge)
	}
	gate := pf.graph.Node(edge.To).Gate
	if gate != nav.NoGate && gate != pf.graph.Node(from).Gate &&
		pf.state.forecast.PoseDuration(gate, a.time+t.wait) < minBoardingTime {
		extra += riskCost
	}
	if t.cannotWait {
		// The player may be able to wait farther back on the path.
		extra += unsafeWaitCost
	}
	if t.underwater > 0 {
		extra += underwaterCost * t.time
	}
	if isRelaxed && !a.isRelaxed {
		extra += relaxedCost
	}
	if cost := a.cost + t.time + b.penalty + extra; cost < b.cost && extra < nav.Never {
		b.cost = cost
		b.time = a.time + t.time
		b.damage = a.damage + t.damage
		b.underwater = t.underwater
		b.sinceHurt = t.sinceHurt
		b.wait = t.wait
		b.from = from
		b.edge = *edge
		b.isRelaxed = isRelaxed
		b.cannotWait = t.cannotWait
		pf.push(cost, queueEntry{node: edge.To})
	}
}

// riskOf returns what an edge costs beyond its time, for the risk that it goes wrong.
func (pf *pathfinder) riskOf(from *nav.Node, edge *nav.Edge) (cost float32) {
	to := pf.graph.Node(edge.To)
	if pf.graph.IsBorder(to) {
		cost = borderCost
		if pf.graph.IsLedge(to) {
			cost += ledgeCost
		}
	}
	if to.IsHazard() {
		cost += edge.Time
	}
	for _, pre := range pf.graph.Preconditions(edge.Preconditions) {
		if pf.state.forecast.IsSpoiltAt(pre, from) {
			cost += riskCost
		}
	}
	switch edge.Kind {
	case nav.Walk, nav.Swim, nav.Ride, nav.Climb:
	case nav.Jump, nav.RunOff:
		cost += jumpCost
		if nav.HorizontalDistance(from.Origin, to.Origin) > riskySpeedFraction*sim.MaxSpeed*edge.AirTime() {
			cost += riskCost
		}
	default:
		cost += hopCost
	}
	return cost
}
