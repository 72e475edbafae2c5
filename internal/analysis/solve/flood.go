package solve

import (
	"context"
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/pqueue"
	"mappipe/internal/sim/quake"
)

// label is what a flood knows of a place.
type label struct {
	flood uint32
	// isHoped tells that the way to it counts on a gate that has been released.
	isHoped bool
	// isPinched tells that he cannot wait for the last way where it begins.
	isPinched bool
	// The best arrival: its cost and time, the health lost, the time under water and since a trigger has hurt him, and the wait for the last way.
	cost, time, hurt, under, exposed, wait float32
	from                                   nav.Place
	way                                    nav.Way

	// These are set before the flood gets there.
	toll                           float32
	isSuspect, isBarred, isGuarded bool
	goal                           bool
}

// entry is a place whose ways, or whose leaps, are to be followed.
type entry struct {
	place nav.Place
	leaps bool
}

// parked is a way that waits for a gate to be released. The zero way stands for all leaps.
type parked struct {
	from nav.Place
	way  nav.Way
}

// flood finds the cheapest path to every place that the player can get to from
// where he is. It waits for gates as their forecast says. Where one will not
// move by itself the flood stops, until the gate is released: that is, taken to
// be wherever it is needed.
type flood struct {
	t      *nav.Terrain
	number uint32
	labels []label
	// settled holds, for each place that is, 1 more than its layer: how many rounds of deeds it takes.
	settled []uint16
	queue   pqueue.Queue[entry]

	state    *state
	bans     []ban
	layer    uint16
	released []nav.Poses // for each gate
	parked   [][]parked
	lookouts []nav.Place
	pinch    pinch
	// isPerilMet tells that some way would have cost him too much.
	isPerilMet bool
	// isShort tells that the search has run out of time, or the terrain has grown too large.
	isShort bool
}

// mostLayers keeps their numbers small.
const mostLayers = 60_000

// After the terrain's gates come two that stand for gear: for being proof against perils, and for a better weapon.
func (f *flood) protection() int32 { return int32(len(f.t.Gates)) }
func (f *flood) armament() int32   { return f.protection() + 1 }

func (f *flood) reset(s *state) {
	f.number = f.number + 1
	f.state = s
	f.layer = 0
	f.lookouts = f.lookouts[:0]
	f.bans = f.bans[:0]
	f.queue.DeleteFunc(func(entry) bool { return true })
	clear(f.settled)
	f.pinch = pinch{}
	f.isPerilMet = false
	f.released = make([]nav.Poses, f.armament()+1)
	if f.parked == nil {
		f.parked = make([][]parked, len(f.released))
	}
	for i := range f.parked {
		f.parked[i] = f.parked[i][:0]
	}
}

// at returns a place's label. The pointer is good until the terrain next grows.
func (f *flood) at(p nav.Place) *label {
	if int(p) >= len(f.labels) {
		f.labels = slices.Grow(f.labels, f.t.Len()-len(f.labels))
		f.labels = f.labels[:cap(f.labels)]
		f.settled = append(f.settled, make([]uint16, len(f.labels)-len(f.settled))...)
	}
	l := &f.labels[p]
	if l.flood != f.number {
		*l = label{flood: f.number, cost: nav.Never}
	}
	return l
}

func (f *flood) isSettled(p nav.Place) bool {
	return int(p) < len(f.settled) && f.settled[p]-1 <= f.layer
}

// rewind forgets all that the flood has hoped for. It cannot spread after that.
func (f *flood) rewind() {
	f.layer = 0
	clear(f.released)
}

func (f *flood) begin(p nav.Place) {
	w, l := f.state.run.World, f.at(p)
	l.cost = 0
	l.under = float32(max(quake.BreathTime-(w.Client.AirUntil-w.Now), 0))
	f.push(0, entry{place: p})
}

func (f *flood) push(cost float32, e entry) {
	const parts = 10_000 // of a second
	f.queue.Push(pqueue.Priority(cost*parts), e)
}

// spread goes on until there is nowhere left to go, or a place of a goal is settled that passes a test.
func (f *flood) spread(ctx context.Context, stops func(nav.Place) bool) {
	for {
		e, _, ok := f.queue.Pop(math.MaxInt64)
		f.isShort = ctx.Err() != nil || f.t.IsFull() || f.layer > mostLayers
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

func (f *flood) settle(p nav.Place) {
	l := f.at(p)
	spot := f.t.At(p)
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
func (f *flood) leap(from nav.Place) {
	least, a := f.at(from).cost+leapCost, f.t.At(from)
	f.t.Leaps(from, func(p nav.Place) bool {
		if f.isSettled(p) || f.at(p).cost <= least {
			return false
		}
		_, blame := f.meets(f.t.At(p).Needs, a, f.at(from).time, func(int32) {})
		if blame == nav.NoGate {
			return true
		}
		if waiting := f.parked[blame]; len(waiting) == 0 || waiting[len(waiting)-1] != (parked{from: from}) {
			f.parked[blame] = append(waiting, parked{from: from})
		}
		return false
	}, func(way nav.Way) { f.follow(from, &way) })
}

// release lets a gate be in more poses, and takes up the ways that have waited for it.
func (f *flood) release(gate int32, poses nav.Poses) (isNew bool) {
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

// path returns the places on the way to one, from where he is.
func (f *flood) path(to nav.Place) (places []nav.Place) {
	for ; to != 0; to = f.at(to).from {
		places = append(places, to)
	}
	slices.Reverse(places)
	return places
}
