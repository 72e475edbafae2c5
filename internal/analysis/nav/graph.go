// Package nav builds a level's navigation graph: nodes where the player can be, and edges
// for the moves between them. A running level goes in, and is not changed.
//
// The level is sampled in columns on a grid. In each column the player's box is swept from top to
// bottom, and a [Node] is put wherever the box rests, swims or passes through a trigger. Whatever
// can move, be removed or be switched is a [Gate] with a set of poses. Nodes and edges are computed
// against the static world, and list the gate poses that they need as preconditions, so one graph
// serves for every state of the level. A [Forecast] predicts when the preconditions are met.
//
// The graph is built lazily, so the numbering of nodes depends on the order of the queries. Edges are
// optimistic: it is up to the caller to try them in the real physics. A graph is for one goroutine.
package nav

import (
	"math"
	"slices"

	"mappipe/internal/base/chunked"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// NodeID is the index of a node in its graph. 0 stands for no node.
type NodeID int32

// Graph is the navigation graph of a level.
type Graph struct {
	Gates []Gate
	// JumpSpeed is what a jump adds to the player's upward speed.
	JumpSpeed float64
	// BreathTime is how many seconds the player can stay under water.
	BreathTime float32
	// Weapon is the weapon that the player starts with. It has no range if there is none.
	Weapon sim.Weapon
	// Spacing is the distance between columns, in map units.
	Spacing float64
	// MaxNodes is the Size beyond which the graph stops growing.
	MaxNodes int
	// IsCancelled reports that the time is up. While it does, nothing more is built.
	IsCancelled func() bool
	// Overcrowded is a point in the first column that was left without nodes for exceeding MaxGatesPerColumn, or nil.
	Overcrowded *geom.Vec

	world      *sim.World
	worldModel sim.Collider
	bounds     geom.Box // everywhere that the player can be
	// playArea is the part of bounds that gets nodes: the rest is far from every entity. Outside divingArea,
	// which is nearer to them, a sea has nodes only at its surface and on its floor.
	playArea, divingArea geom.Box
	gateOf               map[sim.Ref]int32
	gateTree             *geom.BVH // each gate's Range
	targetZones          []geom.Box
	targetTree           *geom.BVH
	arrivals             []geom.Box // where the player appears
	arrivalTree          *geom.BVH
	// jumpHeight is how far a jump raises the player in this level's gravity.
	jumpHeight float64
	hasLadders bool

	nodes           chunked.Array[Node]
	links           chunked.Array[link] // the edges of each node, one after another
	gatedEdges      chunked.Array[Edge]
	jumps           map[NodeID][]link
	narrows         map[narrowsKey]NodeID
	tiles           map[cell]*tile
	recentTiles     [recentSide][recentSide]*tile // a cache of tiles, by position
	emptyColumn     column                        // stands in for a column that cannot be built
	preconditions   [][]Precondition
	preconditionIDs map[string]PreconditionsID
	flights         map[flightKey][]Edge
	pushOnly        [2]*sim.World // without and with the ramps
	numBytes        int           // the memory of the nodes, edges, columns and preconditions, for Size

	scratch      []geom.Span
	scratchJumps []link
	scratchNodes []NodeID
}

// New returns the navigation graph of a level, with columns that are spacing apart. The target
// zones are boxes that the caller wants the player's origin in: they get nodes even in mid-air.
func New(w *sim.World, gates []Gate, targetZones []geom.Box, spacing float64) *Graph {
	g := &Graph{
		Gates:           gates,
		JumpSpeed:       w.Inspect().PlayerInfo().JumpSpeed,
		BreathTime:      float32(w.Inspect().PlayerInfo().BreathTime),
		Spacing:         spacing,
		MaxNodes:        DefaultMaxNodes,
		IsCancelled:     func() bool { return false },
		world:           w,
		worldModel:      w.Solids(w.At(sim.Worldspawn)),
		bounds:          w.Bounds().Union(w.Player().Bounds()),
		gateOf:          map[sim.Ref]int32{},
		targetZones:     targetZones,
		targetTree:      geom.NewBVH(targetZones),
		jumps:           map[NodeID][]link{},
		narrows:         map[narrowsKey]NodeID{},
		tiles:           map[cell]*tile{},
		emptyColumn:     column{section: &section{}},
		preconditions:   [][]Precondition{nil},
		preconditionIDs: map[string]PreconditionsID{"": 0},
		flights:         map[flightKey][]Edge{},
	}
	g.nodes.Append(Node{})
	for range linksNone + 1 {
		g.links.Append(link{})
	}
	g.arrivals = g.findArrivals()
	g.arrivalTree = geom.NewBVH(g.arrivals)
	if weapons := w.Inspect().Weapons(); len(weapons) > 0 {
		g.Weapon = weapons[0]
	}
	ranges := make([]geom.Box, len(gates))
	for i := range gates {
		ranges[i] = gates[i].Range()
		g.hasLadders = g.hasLadders || gates[i].Kind == GateLadder
		g.gateOf[gates[i].Ref] = int32(i)
		g.bounds = g.bounds.Union(ranges[i])
	}
	for _, zone := range targetZones {
		g.bounds = g.bounds.Union(zone)
	}
	const margin = 64
	g.gateTree = geom.NewBVH(ranges)
	g.bounds = g.bounds.Grown(geom.Vec{margin, margin, margin})
	g.findAreas(ranges)
	apex := g.JumpSpeed*g.JumpSpeed/(2*g.gravity()) - g.JumpSpeed/sim.TicksPerSecond/2
	g.jumpHeight = min(apex, g.bounds.Size()[2])
	return g
}

// findAreas sets the play area and the diving area, from the map's entities and some further boxes.
func (g *Graph) findAreas(boxes []geom.Box) {
	const divingMargin, playMargin, leastSea = 512, 2048, 4096
	area := g.world.Player().Bounds()
	for _, box := range slices.Concat(boxes, g.targetZones, g.arrivals) {
		area = area.Union(box)
	}
	for _, e := range g.world.Map.Entities {
		if origin, hasOrigin := e.Lookup("origin"); hasOrigin {
			area = area.Union(geom.BoxAround(sim.ParseVector(origin)))
		}
	}
	play := area.Grown(geom.Vec{playMargin, playMargin, playMargin})
	g.playArea = geom.Box{Min: g.bounds.Nearest(play.Min), Max: g.bounds.Nearest(play.Max)}
	g.divingArea = geom.BoxAround(geom.Vec{}).Grown(geom.Vec{math.Inf(1), math.Inf(1), math.Inf(1)})
	if size := g.playArea.Size(); min(size[0], size[1]) > leastSea {
		g.divingArea = area.Grown(geom.Vec{divingMargin, divingMargin, math.Inf(1)})
	}
}

// gravity returns the player's gravity, but at least 1, so that every fall ends.
func (g *Graph) gravity() float64 { return max(g.world.PlayerGravity(), 1) }

// Node returns the node with an ID. The pointer stays valid as the graph grows.
func (g *Graph) Node(id NodeID) *Node { return g.nodes.At(int(id)) }

// Len returns one more than the highest NodeID so far.
func (g *Graph) Len() int { return g.nodes.Len() }

// GateOf returns an entity's gate, or NoGate.
func (g *Graph) GateOf(ref sim.Ref) int32 {
	if gate, ok := g.gateOf[ref]; ok {
		return gate
	}
	return NoGate
}

// GatesIn lists the gates that, in some pose, may touch a player whose origin is in a box.
func (g *Graph) GatesIn(box geom.Box) (gates []int32) {
	g.gateTree.Touching(box, func(item int) { gates = append(gates, int32(item)) })
	return gates
}

// ExpandByPlayer returns the origins at which the player's box touches a box.
func ExpandByPlayer(box geom.Box) geom.Box {
	return geom.Box{Min: box.Min.Sub(classes.PlayerBox.Max), Max: box.Max.Sub(classes.PlayerBox.Min)}
}

// TouchZone returns the origins at which the player touches a trigger.
func TouchZone(trigger *sim.Entity) geom.Box {
	return ExpandByPlayer(trigger.AbsBox().Grown(geom.Vec{1, 1, 1}))
}

func playerSweep(from, to geom.Vec) geom.Sweep {
	return geom.Sweep{Box: classes.PlayerBox.Moved(from), Delta: to.Sub(from)}
}

// trace sweeps the player's box through the static world, ignoring gates.
func (g *Graph) trace(from, to geom.Vec) (end geom.Vec, hit geom.Hit) {
	s := playerSweep(from, to)
	hit = g.worldModel.Trace(s)
	return from.Add(s.Delta.Mul(hit.Fraction)), hit
}

func (g *Graph) isClear(from, to geom.Vec) bool {
	_, hit := g.trace(from, to)
	return hit.Fraction == 1 && !hit.StartSolid
}

// HorizontalDistance returns the distance between two points as seen from above.
func HorizontalDistance(a, b geom.Vec) float64 {
	x, y := a[0]-b[0], a[1]-b[1]
	return math.Sqrt(x*x + y*y)
}

// PlayerNode returns the node that best matches the player's position in some state of the level, or 0 if none is near.
func (g *Graph) PlayerNode(w *sim.World) (best NodeID) {
	const sideways, vertical = 2.5, 72 // the search range, in columns and in map units
	player := w.Player()
	minDistance := math.Inf(1)
	ground := NoGate
	if player.OnGround() {
		ground = g.GateOf(player.GroundEntity)
	}
	extent := geom.Vec{sideways * g.Spacing, sideways * g.Spacing, vertical}
	for id := range g.NodesIn(geom.BoxAround(player.Origin).Grown(extent)) {
		n := g.Node(id)
		at := g.CurrentOrigin(w, n)
		distance := HorizontalDistance(at, player.Origin) + 2*math.Abs(at[2]-player.Origin[2])
		if n.Gate != ground {
			distance += g.Spacing
		}
		if n.Kind == Air || n.Kind == Slope {
			distance += 2 * g.Spacing
		}
		if distance >= minDistance || !g.AreMet(w, n.Preconditions, NoGate, 0) {
			continue
		}
		level := geom.Vec{2: max(at[2]-player.Origin[2], 0)}
		if w.TracePlayer(player.Origin.Add(level), at.Sub(player.Origin).Vec2().Vec3(0)).Fraction < 1 {
			distance += 4 * g.Spacing
		}
		if distance < minDistance {
			best = id
			minDistance = distance
		}
	}
	return best
}

// CurrentOrigin returns where a node is in some state of the level. A node on a gate moves with the gate.
func (g *Graph) CurrentOrigin(w *sim.World, n *Node) geom.Vec {
	if n.Gate == NoGate {
		return n.Origin
	}
	gate := &g.Gates[n.Gate]
	return n.Origin.Add(w.At(gate.Ref).Origin.Sub(gate.Poses[n.Pose]))
}
