package solve

import (
	"context"
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/chunked"
	"mappipe/internal/base/geom"
	"mappipe/internal/base/pqueue"
)

// label is what the pathfinder knows about a node.
type label struct {
	// These describe the cheapest arrival: its cost and time, the health lost, the seconds under
	// water and since a trigger_hurt last struck, and the wait for the last edge.
	cost, time, damage, underwater, sinceHurt, wait float32
	from                                            nav.NodeID
	edge                                            nav.Edge
	// isRelaxed says that the edge to the node counts on a relaxed gate.
	isRelaxed bool
	// cannotWait says that the player cannot wait for that edge at the node where it starts.
	cannotWait bool

	// These are set before the pathfinder gets to the node. isGuarded marks a node that an invulnerable monster stands
	// on, and isNearGuard one that is beside it.
	isNearBan, isForbidden, isGuarded bool
	isNearGuard, isGoal               bool
	penalty                           float32
}

// queueEntry is a node whose edges, or else whose jumps, are to be followed.
type queueEntry struct {
	node    nav.NodeID
	isJumps bool
}

// deferredEdge is an edge that waits for a gate to be relaxed. The zero edge stands for all jumps from the node.
type deferredEdge struct {
	from nav.NodeID
	edge nav.Edge
}

// pathfinder runs Dijkstra's algorithm on the navigation graph, to find the cheapest path from the player to
// every reachable node. Paths wait for gates as the state's forecast predicts. An edge whose gate will not
// move by itself is deferred until the gate is relaxed: that is, assumed to be in whatever pose is needed.
type pathfinder struct {
	graph *nav.Graph
	// labels holds a label only for the nodes that this run has met. labelIndex holds 0 for any other node, and
	// else 1 more than the index of its label.
	labels     chunked.Array[label]
	labelIndex []int32
	// settled holds 0 for a node that is not settled, and else 1 more than its layer. A layer is
	// the number of rounds of actions that it takes to reach a node.
	settled []uint16
	queue   pqueue.Queue[queueEntry]
	edges   []nav.Edge // a buffer for the edges of the node that is being settled

	state         *state
	bans          []edgeBan
	guards        []geom.Box // the origins that invulnerable monsters block
	layer         uint16
	relaxed       []nav.PoseSet // for each gate
	deferred      [][]deferredEdge
	vantagePoints []nav.NodeID
	deadEnd       deadEnd
	// hasMetHazard says that some edge would have exceeded the state's damage budget.
	hasMetHazard bool
	// isAborted says that the search has run out of time, or that the graph has grown too large.
	isAborted bool
}

// maxLayers keeps the numbers of layers within a uint16.
const maxLayers = 60_000

// Two virtual gates come after the graph's gates, and stand for items: protection against hazards, and a better weapon.
func (pf *pathfinder) protectionGate() int32 { return int32(len(pf.graph.Gates)) }
func (pf *pathfinder) weaponGate() int32     { return pf.protectionGate() + 1 }

func (pf *pathfinder) reset(s *state) {
	pf.labels.Reset()
	clear(pf.labelIndex)
	pf.state = s
	pf.layer = 0
	pf.vantagePoints = pf.vantagePoints[:0]
	pf.bans = pf.bans[:0]
	pf.guards = pf.guards[:0]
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

// release frees the memory of the last run. The pathfinder has to be reset before it is used again.
func (pf *pathfinder) release() { *pf = pathfinder{graph: pf.graph} }

// label returns a node's label. The pointer is valid until the pathfinder is reset.
func (pf *pathfinder) label(id nav.NodeID) *label {
	if int(id) >= len(pf.labelIndex) || pf.labelIndex[id] == 0 {
		pf.addLabel(id)
	}
	return pf.labels.At(int(pf.labelIndex[id] - 1))
}

func (pf *pathfinder) addLabel(id nav.NodeID) {
	if int(id) >= len(pf.labelIndex) {
		missing := pf.graph.Len() - len(pf.labelIndex)
		pf.labelIndex = append(pf.labelIndex, make([]int32, missing)...)
		pf.settled = append(pf.settled, make([]uint16, missing)...)
	}
	pf.labelIndex[id] = int32(pf.labels.Append(label{cost: nav.Never}) + 1)
}

// isSettled reports whether the cheapest path to a node has been found, in the current layer or an earlier one.
func (pf *pathfinder) isSettled(id nav.NodeID) bool {
	return int(id) < len(pf.settled) && pf.settled[id]-1 <= pf.layer
}

// dropRelaxations goes back to layer 0, with no gate relaxed. The pathfinder cannot run on after that.
func (pf *pathfinder) dropRelaxations() {
	pf.layer = 0
	clear(pf.relaxed)
}

// begin queues the node that the player starts at.
func (pf *pathfinder) begin(id nav.NodeID) {
	w, l := pf.state.run.World, pf.label(id)
	l.cost = 0
	player := w.Inspect().PlayerInfo()
	l.underwater = float32(max(player.BreathTime-(player.AirFinished-w.Now), 0))
	pf.push(0, queueEntry{node: id})
}

func (pf *pathfinder) push(cost float32, e queueEntry) {
	const resolution = 10_000 // priorities in a second of cost
	pf.queue.Push(pqueue.Priority(cost*resolution), e)
}

// run settles nodes until the queue is empty, or it has settled a goal's node for which stops returns true.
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

// settle makes the path to a node final, and follows its edges. Jumps are costly to trace,
// so they are queued for later.
func (pf *pathfinder) settle(id nav.NodeID) {
	l := pf.label(id)
	node := pf.graph.Node(id)
	pf.settled[id] = pf.layer + 1
	if pf.graph.IsTakeOff(node) {
		pf.push(l.cost+jumpCost, queueEntry{id, true})
	}
	if pf.graph.IsVantagePoint(node) {
		pf.vantagePoints = append(pf.vantagePoints, id)
	}
	pf.edges = pf.graph.AppendEdges(pf.edges[:0], id)
	for i := range pf.edges {
		if edge := &pf.edges[i]; !pf.isSettled(edge.To) {
			pf.followEdge(id, edge)
		}
	}
}

// followJumps follows the jumps from a node. A jump on to a gate that will never be there is
// deferred without being traced.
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

// relaxGate assumes that a gate can be in more poses, and follows the edges that were
// deferred for it. It reports whether any of the poses is new.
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

// path returns the nodes from the player's node to another node, both included.
func (pf *pathfinder) path(to nav.NodeID) (ids []nav.NodeID) {
	for ; to != 0; to = pf.label(to).from {
		ids = append(ids, to)
	}
	slices.Reverse(ids)
	return ids
}
