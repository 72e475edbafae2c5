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
	generation uint32
	// isRelaxed tells that the way to it counts on a gate that has been released.
	isRelaxed bool
	// cannotWait tells that he cannot wait for the last way where it begins.
	cannotWait bool
	// The best arrival: its cost and time, the health lost, the time under water and since a trigger has hurt him, and the wait for the last way.
	cost, time, damage, underwater, sinceHurt, wait float32
	from                                            nav.NodeID
	edge                                            nav.Edge

	// These are set before the flood gets there.
	penalty                           float32
	isNearBan, isForbidden, isGuarded bool
	isGoal                            bool
}

// queueEntry is a place whose ways, or whose leaps, are to be followed.
type queueEntry struct {
	node    nav.NodeID
	isJumps bool
}

// deferredEdge is a way that waits for a gate to be released. The zero way stands for all leaps.
type deferredEdge struct {
	from nav.NodeID
	edge nav.Edge
}

// pathfinder finds the cheapest path to every place that the player can get to from
// where he is. It waits for gates as their forecast says. Where one will not
// move by itself the flood stops, until the gate is released: that is, taken to
// be wherever it is needed.
type pathfinder struct {
	graph      *nav.Graph
	generation uint32
	labels     []label
	// settled holds, for each place that is, 1 more than its layer: how many rounds of deeds it takes.
	settled []uint16
	queue   pqueue.Queue[queueEntry]

	state         *state
	bans          []edgeBan
	layer         uint16
	relaxed       []nav.PoseSet // for each gate
	deferred      [][]deferredEdge
	vantagePoints []nav.NodeID
	deadEnd       deadEnd
	// hasMetHazard tells that some way would have cost him too much.
	hasMetHazard bool
	// isAborted tells that the search has run out of time, or the terrain has grown too large.
	isAborted bool
}

// maxLayers keeps their numbers small.
const maxLayers = 60_000

// After the terrain's gates come two that stand for gear: for being proof against perils, and for a better weapon.
func (f *pathfinder) protectionGate() int32 { return int32(len(f.graph.Gates)) }
func (f *pathfinder) weaponGate() int32     { return f.protectionGate() + 1 }

func (f *pathfinder) reset(s *state) {
	f.generation = f.generation + 1
	f.state = s
	f.layer = 0
	f.vantagePoints = f.vantagePoints[:0]
	f.bans = f.bans[:0]
	f.queue.DeleteFunc(func(queueEntry) bool { return true })
	clear(f.settled)
	f.deadEnd = deadEnd{}
	f.hasMetHazard = false
	f.relaxed = make([]nav.PoseSet, f.weaponGate()+1)
	if f.deferred == nil {
		f.deferred = make([][]deferredEdge, len(f.relaxed))
	}
	for i := range f.deferred {
		f.deferred[i] = f.deferred[i][:0]
	}
}

// label returns a place's label. The pointer is good until the terrain next grows.
func (f *pathfinder) label(p nav.NodeID) *label {
	if int(p) >= len(f.labels) {
		f.labels = slices.Grow(f.labels, f.graph.Len()-len(f.labels))
		f.labels = f.labels[:cap(f.labels)]
		f.settled = append(f.settled, make([]uint16, len(f.labels)-len(f.settled))...)
	}
	l := &f.labels[p]
	if l.generation != f.generation {
		*l = label{generation: f.generation, cost: nav.Never}
	}
	return l
}

func (f *pathfinder) isSettled(p nav.NodeID) bool {
	return int(p) < len(f.settled) && f.settled[p]-1 <= f.layer
}

// dropRelaxations forgets all that the flood has hoped for. It cannot spread after that.
func (f *pathfinder) dropRelaxations() {
	f.layer = 0
	clear(f.relaxed)
}

func (f *pathfinder) begin(p nav.NodeID) {
	w, l := f.state.run.World, f.label(p)
	l.cost = 0
	l.underwater = float32(max(quake.BreathTime-(w.Client.AirFinished-w.Now), 0))
	f.push(0, queueEntry{node: p})
}

func (f *pathfinder) push(cost float32, e queueEntry) {
	const parts = 10_000 // of a second
	f.queue.Push(pqueue.Priority(cost*parts), e)
}

// run goes on until there is nowhere left to go, or a place of a goal is settled that passes a test.
func (f *pathfinder) run(ctx context.Context, stops func(nav.NodeID) bool) {
	for {
		e, _, ok := f.queue.Pop(math.MaxInt64)
		f.isAborted = ctx.Err() != nil || f.graph.IsFull() || f.layer > maxLayers
		switch {
		case !ok || f.isAborted:
			return
		case e.isJumps:
			f.followJumps(e.node)
		case !f.isSettled(e.node):
			f.settle(e.node)
			if f.label(e.node).isGoal && stops(e.node) {
				return
			}
		}
	}
}

func (f *pathfinder) settle(p nav.NodeID) {
	l := f.label(p)
	spot := f.graph.Node(p)
	f.settled[p] = f.layer + 1
	if cost := l.cost; f.graph.IsLedge(spot) {
		f.push(cost+jumpCost, queueEntry{p, true})
	}
	if f.graph.IsVantagePoint(spot) {
		f.vantagePoints = append(f.vantagePoints, p)
	}
	ways := f.graph.Edges(p)
	for i := range ways {
		if !f.isSettled(ways[i].To) {
			f.followEdge(p, &ways[i])
		}
	}
}

// followJumps follows the leaps from a place. Those to where a gate will never be are put off, and not even traced.
func (f *pathfinder) followJumps(from nav.NodeID) {
	least, a := f.label(from).cost+jumpCost, f.graph.Node(from)
	f.graph.Jumps(from, func(p nav.NodeID) bool {
		if f.isSettled(p) || f.label(p).cost <= least {
			return false
		}
		_, blame := f.whenMet(f.graph.Node(p).Preconditions, a, f.label(from).time, func(int32) {})
		if blame == nav.NoGate {
			return true
		}
		if waiting := f.deferred[blame]; len(waiting) == 0 || waiting[len(waiting)-1] != (deferredEdge{from: from}) {
			f.deferred[blame] = append(waiting, deferredEdge{from: from})
		}
		return false
	}, func(way nav.Edge) { f.followEdge(from, &way) })
}

// relaxGate lets a gate be in more poses, and takes up the ways that have waited for it.
func (f *pathfinder) relaxGate(gate int32, poses nav.PoseSet) (isNew bool) {
	if poses&^f.relaxed[gate] == 0 {
		return false
	}
	waiting := f.deferred[gate]
	f.relaxed[gate], f.deferred[gate] = f.relaxed[gate]|poses, nil
	for i := range waiting {
		if from := waiting[i].from; waiting[i].edge.To == 0 {
			f.push(f.label(from).cost+jumpCost+relaxedCost, queueEntry{from, true})
		} else if !f.isSettled(waiting[i].edge.To) {
			f.followEdge(from, &waiting[i].edge)
		}
	}
	return true
}

// path returns the places on the way to one, from where he is.
func (f *pathfinder) path(to nav.NodeID) (places []nav.NodeID) {
	for ; to != 0; to = f.label(to).from {
		places = append(places, to)
	}
	slices.Reverse(places)
	return places
}
