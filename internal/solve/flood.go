package solve

import (
	"context"
	"math"
	"slices"

	"mappipe/internal/agenda"
	"mappipe/internal/game"
	"mappipe/internal/sim"
	"mappipe/internal/terrain"
)

// What things cost, in seconds of running.
const (
	tightCost, brinkCost = 0.03, 0.04 // of a spot next to a wall, and more if it is next to a drop
	hopCost, leapCost    = 0.4, 1
	// A leap costs more if it takes over this share of his speed.
	hardShare, hardCost = 0.8, 3
	healthCost          = 0.3 // of a point
	diveCost            = 0.5 // of a second under water
	hopeCost            = 3   // of counting on a gate that he has yet to move
)

// fleeting is a time, in seconds, in which it is hard to get on to what passes.
const fleeting = 0.7

// A drop of over hardFall hurts, and so does each second of drowning.
const hardFall, fallDamage, drowning = 264, 5, 10

// label is what a flood knows of a place.
type label struct {
	flood uint32
	// isHoped tells that the way to it counts on a gate that has been released.
	isHoped bool
	// The best arrival: its cost and time, the health lost, the time under water, and the wait for the last way.
	cost, time, hurt, under, wait float32
	from                          terrain.Place
	way                           terrain.Way

	// These are set before the flood gets there.
	toll                           float32
	isSuspect, isBarred, isGuarded bool
	goal                           bool
}

// entry is a place whose ways, or whose leaps, are to be followed.
type entry struct {
	place terrain.Place
	leaps bool
}

// parked is a way that waits for a gate to be released. The zero way stands for all leaps.
type parked struct {
	from terrain.Place
	way  terrain.Way
}

// flood finds the cheapest path to every place that the player can get to from
// where he is. It waits for gates as their forecast says. Where one will not
// move by itself the flood stops, until the gate is released: that is, taken to
// be wherever it is needed.
type flood struct {
	t      *terrain.Terrain
	number uint32
	labels []label
	// settled holds, for each place that is, 1 more than its layer: how many rounds of deeds it takes.
	settled []uint16
	queue   agenda.Queue[entry]

	state    *state
	bans     []ban
	layer    uint16
	released []terrain.Poses // for each gate
	parked   [][]parked
	lookouts []terrain.Place
	// isShort tells that the search has run out of time, or the terrain has grown too large.
	isShort bool
}

// mostSpots bounds the memory that a terrain takes, and mostLayers keeps their numbers small.
const mostSpots, mostLayers = 1_500_000, 60_000

// After the terrain's gates come two that stand for gear: for being proof against perils, and for a better weapon.
func (f *flood) protection() int32 { return int32(len(f.t.Gates)) }
func (f *flood) armament() int32   { return f.protection() + 1 }

func (f *flood) reset(s *state) {
	f.number, f.state, f.layer, f.lookouts, f.bans = f.number+1, s, 0, f.lookouts[:0], f.bans[:0]
	f.queue.Drop(func(entry) bool { return true })
	clear(f.settled)
	f.released = make([]terrain.Poses, f.armament()+1)
	if f.parked == nil {
		f.parked = make([][]parked, len(f.released))
	}
	for i := range f.parked {
		f.parked[i] = f.parked[i][:0]
	}
}

// at returns a place's label. The pointer is good until the terrain next grows.
func (f *flood) at(p terrain.Place) *label {
	if int(p) >= len(f.labels) {
		f.labels = slices.Grow(f.labels, f.t.Len()-len(f.labels))
		f.labels = f.labels[:cap(f.labels)]
		f.settled = append(f.settled, make([]uint16, len(f.labels)-len(f.settled))...)
	}
	l := &f.labels[p]
	if l.flood != f.number {
		*l = label{flood: f.number, cost: terrain.Never}
	}
	return l
}

func (f *flood) isSettled(p terrain.Place) bool {
	return int(p) < len(f.settled) && f.settled[p]-1 <= f.layer
}

// rewind forgets all that the flood has hoped for. It cannot spread after that.
func (f *flood) rewind() {
	f.layer = 0
	clear(f.released)
}

func (f *flood) begin(p terrain.Place) {
	w, l := f.state.run.World, f.at(p)
	l.cost, l.under = 0, float32(max(game.BreathTime-(w.Client.AirUntil-w.Now), 0))
	f.push(0, entry{place: p})
}

func (f *flood) push(cost float32, e entry) {
	const parts = 10_000 // of a second
	f.queue.Push(agenda.Time(cost*parts), e)
}

// spread goes on until there is nowhere left to go, or a place of a goal is settled that passes a test.
func (f *flood) spread(ctx context.Context, stops func(terrain.Place) bool) {
	for count := 0; ; count++ {
		e, _, ok := f.queue.Pop(math.MaxInt64)
		if count%64 == 0 {
			f.isShort = ctx.Err() != nil || f.t.Len() > mostSpots || f.layer > mostLayers
		}
		switch {
		case !ok || f.isShort:
			return
		case e.leaps:
			f.leap(e.place)
		case !f.isSettled(e.place):
			f.settle(e.place)
			if f.at(e.place).goal && stops(e.place) {
				return
			}
		}
	}
}

func (f *flood) settle(p terrain.Place) {
	l, spot := f.at(p), f.t.At(p)
	f.settled[p] = f.layer + 1
	if cost := l.cost; f.t.IsBrink(spot) {
		f.push(cost+leapCost, entry{p, true})
	}
	if f.t.IsLookout(spot) {
		f.lookouts = append(f.lookouts, p)
	}
	ways := f.t.Ways(p)
	for i := range ways {
		if !f.isSettled(ways[i].To) {
			f.follow(p, &ways[i])
		}
	}
}

// leap follows the leaps from a place. Those to where a gate will never be are put off, and not even traced.
func (f *flood) leap(from terrain.Place) {
	least, a := f.at(from).cost+leapCost, f.t.At(from)
	f.t.Leaps(from, func(p terrain.Place) bool {
		if f.isSettled(p) || f.at(p).cost <= least {
			return false
		}
		_, blame := f.meets(f.t.At(p).Needs, a, f.at(from).time, func(int32) {})
		if blame == terrain.NoGate {
			return true
		}
		if waiting := f.parked[blame]; len(waiting) == 0 || waiting[len(waiting)-1] != (parked{from: from}) {
			f.parked[blame] = append(waiting, parked{from: from})
		}
		return false
	}, func(way terrain.Way) { f.follow(from, &way) })
}

// release lets a gate be in more poses, and takes up the ways that have waited for it.
func (f *flood) release(gate int32, poses terrain.Poses) (isNew bool) {
	if poses&^f.released[gate] == 0 {
		return false
	}
	waiting := f.parked[gate]
	f.released[gate], f.parked[gate] = f.released[gate]|poses, nil
	for i := range waiting {
		if from := waiting[i].from; waiting[i].way.To == 0 {
			f.push(f.at(from).cost+leapCost+hopeCost, entry{from, true})
		} else if !f.isSettled(waiting[i].way.To) {
			f.follow(from, &waiting[i].way)
		}
	}
	return true
}

// meets returns when needs are met at a spot. Hope is called with each gate that has to have been released for that.
// If they never are, the gate that is to blame is returned.
func (f *flood) meets(needs terrain.Needs, at *terrain.Spot, now float32, hope func(gate int32)) (when float32, blame int32) {
	for _, need := range f.t.List(needs) {
		switch met := f.state.forecast.Meets(need, at, now); {
		case met != terrain.Never:
			now = met
		case f.released[need.Gate]&need.Poses != 0:
			hope(need.Gate)
		default:
			return now, need.Gate
		}
	}
	return now, terrain.NoGate
}

// passage is what it takes to follow a way.
type passage struct {
	wait, time, damage, under float32
}

// pass works out a way from a place. Hope and blame are as for meets.
func (f *flood) pass(from terrain.Place, way *terrain.Way, hope func(gate int32)) (p passage, blame int32) {
	a, b, start := f.t.At(from), f.t.At(way.To), f.at(from).time
	leaves, blame := f.meets(way.Needs, a, start, hope)
	if blame != terrain.NoGate {
		return p, blame
	}
	if way.Move == terrain.Ride {
		if leaves = f.state.forecast.Rides(a, b, start, f.at(from).way.Move == terrain.Ride); leaves == terrain.Never {
			if f.released[a.Gate]&^(1<<terrain.Gone) == 0 {
				return p, a.Gate
			}
			hope(a.Gate)
			leaves = start
		}
	}
	for _, need := range f.t.List(a.Needs) {
		// He cannot wait under what comes down on him.
		if leaves > start && need.Gate != a.Gate && f.released[need.Gate] == 0 && f.state.forecast.Keeps(need, start) < leaves {
			return p, need.Gate
		}
	}
	p.wait, p.time = leaves-start, leaves-start+way.Time
	f.suffer(&p, f.at(from), a, b, way)
	if f.at(from).hurt+p.damage >= float32(f.state.run.World.Player().Health) && p.damage > 0 {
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
	return p, terrain.NoGate
}

// suffer estimates what a passage does to his health and his breath.
func (f *flood) suffer(p *passage, from *label, a, b *terrain.Spot, way *terrain.Way) {
	if way.Move != terrain.Teleport && a.At[2]-b.At[2] > hardFall && b.Depth == 0 {
		p.damage = fallDamage
	}
	if b.Depth == 0 && b.Hurter == terrain.NoGate {
		return
	}
	w, inside := f.state.run.World, p.time
	if way.Move != terrain.Walk && way.Move != terrain.Swim && way.Move != terrain.Ride {
		inside = 0.2
	}
	burn, spared := game.Burn(w, b.Liquid, int(b.Depth))
	if b.Hurter != terrain.NoGate && f.state.forecast.Last(b.Hurter)&1 != 0 {
		damage := f.t.Gates[b.Hurter].Damage
		if burn += damage; a.Hurter != b.Hurter {
			p.damage += float32(damage)
		}
	}
	if int(b.Depth) == len(sim.Depths) {
		if p.under = from.under + inside; p.under > game.BreathTime {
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
func (f *flood) follow(from terrain.Place, way *terrain.Way) {
	if to := f.at(way.To); to.isBarred || to.cost <= f.at(from).cost+way.Time {
		return
	}
	isHoped := false
	p, blame := f.pass(from, way, func(int32) { isHoped = true })
	if blame != terrain.NoGate {
		f.parked[blame] = append(f.parked[blame], parked{from, *way})
		return
	}
	extra := f.costOf(f.t.At(from), way) + p.damage*healthCost
	a, b := f.at(from), f.at(way.To)
	if b.isSuspect && !isHoped {
		extra += f.suspicion(f.t.At(from), way)
	}
	if gate := f.t.At(way.To).Gate; gate != terrain.NoGate && gate != f.t.At(from).Gate && f.state.forecast.Stays(gate, a.time+p.wait) < fleeting {
		extra += hardCost
	}
	if p.under > 0 {
		extra += diveCost * p.time
	}
	if isHoped && !a.isHoped {
		extra += hopeCost
	}
	if cost := a.cost + p.time + b.toll + extra; cost < b.cost && extra < terrain.Never {
		b.cost, b.time, b.hurt, b.under, b.wait = cost, a.time+p.time, a.hurt+p.damage, p.under, p.wait
		b.from, b.way, b.isHoped = from, *way, isHoped
		f.push(cost, entry{place: way.To})
	}
}

// costOf returns what a way costs beyond its time, for the chance that it goes wrong.
func (f *flood) costOf(from *terrain.Spot, way *terrain.Way) (cost float32) {
	to := f.t.At(way.To)
	if f.t.IsTight(to) {
		if cost = tightCost; f.t.IsBrink(to) {
			cost += brinkCost
		}
	}
	if to.IsPerilous() {
		cost += way.Time
	}
	switch way.Move {
	case terrain.Walk, terrain.Swim, terrain.Ride:
	case terrain.Leap, terrain.Dash:
		if cost += leapCost; terrain.Across(from.At, to.At) > hardShare*sim.TopSpeed*way.AirTime() {
			cost += hardCost
		}
	default:
		cost += hopCost
	}
	return cost
}

// path returns the places on the way to one, from where he is.
func (f *flood) path(to terrain.Place) (places []terrain.Place) {
	for ; to != 0; to = f.at(to).from {
		places = append(places, to)
	}
	slices.Reverse(places)
	return places
}
