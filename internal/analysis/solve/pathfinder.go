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
	generation uint32 // the label is stale unless this is the pathfinder's generation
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
func (pf *pathfinder) protectionGate() int32 { return int32(len(pf.graph.Gates)) }
func (pf *pathfinder) weaponGate() int32     { return pf.protectionGate() + 1 }

func (pf *pathfinder) reset(s *state) {
	pf.generation++
	pf.state = s
	pf.layer = 0
	pf.vantagePoints = pf.vantagePoints[:0]
	pf.bans = pf.bans[:0]
	pf.queue.DeleteFunc(func(queueEntry) bool { return true })
	clear(pf.settled)
	pf.deadEnd = deadEnd{}
	pf.hasMetHazard = false
	pf.relaxed = make([]nav.PoseSet, pf.weaponGate()+1)
	if pf.deferred == nil {
		pf.deferred = make([][]deferredEdge, len(pf.relaxed))
	}
	for i := range pf.deferred {
		pf.deferred[i] = pf.deferred[i][:0]
	}
}

// label returns a place's label. The pointer is good until the terrain next grows.
func (pf *pathfinder) label(id nav.NodeID) *label {
	if int(id) >= len(pf.labels) {
		pf.labels = slices.Grow(pf.labels, pf.graph.Len()-len(pf.labels))
		pf.labels = pf.labels[:cap(pf.labels)]
		pf.settled = append(pf.settled, make([]uint16, len(pf.labels)-len(pf.settled))...)
	}
	l := &pf.labels[id]
	if l.generation != pf.generation {
		*l = label{generation: pf.generation, cost: nav.Never}
	}
	return l
}

func (pf *pathfinder) isSettled(id nav.NodeID) bool {
	return int(id) < len(pf.settled) && pf.settled[id]-1 <= pf.layer
}

// dropRelaxations forgets all that the flood has hoped for. It cannot spread after that.
func (pf *pathfinder) dropRelaxations() {
	pf.layer = 0
	clear(pf.relaxed)
}

func (pf *pathfinder) begin(id nav.NodeID) {
	w, l := pf.state.run.World, pf.label(id)
	l.cost = 0
	l.underwater = float32(max(quake.BreathTime-(w.Client.AirFinished-w.Now), 0))
	pf.push(0, queueEntry{node: id})
}

func (pf *pathfinder) push(cost float32, e queueEntry) {
	const resolution = 10_000 // of a second
	pf.queue.Push(pqueue.Priority(cost*resolution), e)
}

// run goes on until there is nowhere left to go, or a place of a goal is settled that passes a test.
func (pf *pathfinder) run(ctx context.Context, stops func(nav.NodeID) bool) {
	for {
		e, _, ok := pf.queue.Pop(math.MaxInt64)
		pf.isAborted = ctx.Err() != nil || pf.graph.IsFull() || pf.layer > maxLayers
		switch {
		case !ok || pf.isAborted:
			return
		case e.isJumps:
			pf.followJumps(e.node)
		case !pf.isSettled(e.node):
			pf.settle(e.node)
			if pf.label(e.node).isGoal && stops(e.node) {
				return
			}
		}
	}
}

func (pf *pathfinder) settle(id nav.NodeID) {
	l := pf.label(id)
	node := pf.graph.Node(id)
	pf.settled[id] = pf.layer + 1
	if pf.graph.IsLedge(node) {
		pf.push(l.cost+jumpCost, queueEntry{id, true})
	}
	if pf.graph.IsVantagePoint(node) {
		pf.vantagePoints = append(pf.vantagePoints, id)
	}
	edges := pf.graph.Edges(id)
	for i := range edges {
		if !pf.isSettled(edges[i].To) {
			pf.followEdge(id, &edges[i])
		}
	}
}

// followJumps follows the leaps from a place. Those to where a gate will never be are put off, and not even traced.
func (pf *pathfinder) followJumps(from nav.NodeID) {
	minCost := pf.label(from).cost + jumpCost
	a := pf.graph.Node(from)
	pf.graph.Jumps(from, func(id nav.NodeID) bool {
		if pf.isSettled(id) || pf.label(id).cost <= minCost {
			return false
		}
		_, blocker := pf.whenMet(pf.graph.Node(id).Preconditions, a, pf.label(from).time, func(int32) {})
		if blocker == nav.NoGate {
			return true
		}
		if waiting := pf.deferred[blocker]; len(waiting) == 0 || waiting[len(waiting)-1] != (deferredEdge{from: from}) {
			pf.deferred[blocker] = append(waiting, deferredEdge{from: from})
		}
		return false
	}, func(edge nav.Edge) { pf.followEdge(from, &edge) })
}

// relaxGate lets a gate be in more poses, and takes up the ways that have waited for it.
func (pf *pathfinder) relaxGate(gate int32, poses nav.PoseSet) (isNew bool) {
	if poses&^pf.relaxed[gate] == 0 {
		return false
	}
	waiting := pf.deferred[gate]
	pf.relaxed[gate] |= poses
	pf.deferred[gate] = nil
	for i := range waiting {
		if from := waiting[i].from; waiting[i].edge.To == 0 {
			pf.push(pf.label(from).cost+jumpCost+relaxedCost, queueEntry{from, true})
		} else if !pf.isSettled(waiting[i].edge.To) {
			pf.followEdge(from, &waiting[i].edge)
		}
	}
	return true
}

// path returns the places on the way to one, from where he is.
func (pf *pathfinder) path(to nav.NodeID) (ids []nav.NodeID) {
	for ; to != 0; to = pf.label(to).from {
		ids = append(ids, to)
	}
	slices.Reverse(ids)
	return ids
}
