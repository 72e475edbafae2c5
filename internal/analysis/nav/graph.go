// Package nav knows where a player can be in a level, and by which moves he
// may get from one such spot to another. A running level goes in, and is not changed.
//
// The level is sampled in columns on a grid. In each, the player's box is swept
// from top to bottom, and the spots are where it rests, swims or hangs in a trigger.
// Whatever can move, go or be switched is a [Gate] with some poses. Spots and ways
// are worked out against the world alone, and list the poses that they need, so one
// terrain serves for every state of the level. A [Forecast] tells when needs are met.
//
// All is worked out when it is first asked for, and is a hopeful guess: it is up
// to the caller to try a way in the real physics. A terrain is for one goroutine.
package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// NodeID is the number of a spot. None has the number 0.
type NodeID int32

// DefaultMaxNodes bounds the memory that a terrain takes.
const DefaultMaxNodes = 750_000

// Graph is a level's spots and ways.
type Graph struct {
	Gates []Gate
	// Spacing is the distance between columns, in map units.
	Spacing float64
	// MaxNodes is how many spots it may have.
	MaxNodes int
	// IsCancelled tells that nothing more is to be worked out for now, as the time is up.
	IsCancelled func() bool
	// Overcrowded is a point in a column that has no spots because too much can be there, or nil.
	Overcrowded *geom.Vec

	world       *sim.World
	worldModel  *geom.CollisionModel
	bounds      geom.Box // of everywhere that he can be
	gateOf      map[sim.Ref]int32
	gateTree    *geom.BVH // of the gates, for his origin
	targetZones []geom.Box
	targetTree  *geom.BVH
	// jumpHeight is the height of a jump.
	jumpHeight float64

	nodes           []*Node
	tiles           map[cell]*tile
	preconditions   [][]Precondition
	preconditionIDs map[string]PreconditionsID
	flights         map[flightKey][]Edge
	pushOnly        *sim.World
	numLinks        int // ways, leaps, covers and needs
	scratch         []geom.Span
}

// New returns the terrain of a level. The marks are boxes in which it matters to
// have the player's origin, even where he cannot stand.
func New(w *sim.World, gates []Gate, targetZones []geom.Box, spacing float64) *Graph {
	g := &Graph{
		Gates:           gates,
		Spacing:         spacing,
		MaxNodes:        DefaultMaxNodes,
		IsCancelled:     func() bool { return false },
		world:           w,
		worldModel:      w.Solids(w.At(sim.Worldspawn)),
		bounds:          w.Bounds().Union(w.Player().Bounds()),
		gateOf:          map[sim.Ref]int32{},
		targetZones:     targetZones,
		targetTree:      geom.NewBVH(targetZones),
		nodes:           []*Node{nil},
		tiles:           map[cell]*tile{},
		preconditions:   [][]Precondition{nil},
		preconditionIDs: map[string]PreconditionsID{"": 0},
		flights:         map[flightKey][]Edge{},
	}
	ranges := make([]geom.Box, len(gates))
	for i := range gates {
		ranges[i] = gates[i].Range()
		g.gateOf[gates[i].Ref] = int32(i)
		g.bounds = g.bounds.Union(ranges[i])
	}
	for _, zone := range targetZones {
		g.bounds = g.bounds.Union(zone)
	}
	const margin = 64
	g.gateTree = geom.NewBVH(ranges)
	g.bounds = g.bounds.Grown(geom.Vec{margin, margin, margin})
	apex := quake.JumpSpeed*quake.JumpSpeed/(2*g.gravity()) - quake.JumpSpeed*sim.TickLength/2
	g.jumpHeight = min(apex, g.bounds.Size()[2])
	return g
}

// gravity is never so weak that a fall has no end.
func (g *Graph) gravity() float64 { return max(g.world.Gravity, 1) }

// Node returns the spot of a place.
func (g *Graph) Node(id NodeID) *Node { return g.nodes[id] }

// Len returns a number above that of any place so far.
func (g *Graph) Len() int { return len(g.nodes) }

// IsFull reports whether the terrain has grown as large as it may. From then on it has no more spots.
func (g *Graph) IsFull() bool {
	return g.Size() > g.MaxNodes
}

// Size returns how many spots it has, or for how many it takes the memory, if that is more.
func (g *Graph) Size() int {
	const columnsPerNode, linksPerNode = 2, 12
	return max(len(g.nodes), len(g.tiles)*tileSide*tileSide/columnsPerNode, g.numLinks/linksPerNode)
}

// GateOf returns an entity's gate, or NoGate.
func (g *Graph) GateOf(ref sim.Ref) int32 {
	if gate, ok := g.gateOf[ref]; ok {
		return gate
	}
	return NoGate
}

// GatesIn lists those that the player may ever meet with his origin in a box.
func (g *Graph) GatesIn(box geom.Box) (gates []int32) {
	g.gateTree.Touching(box, func(item int) { gates = append(gates, int32(item)) })
	return gates
}

// ExpandByPlayer returns the origins at which the player's box meets another.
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

// trace moves the player's box through the world alone.
func (g *Graph) trace(from, to geom.Vec) (end geom.Vec, hit geom.Hit) {
	s := playerSweep(from, to)
	hit = g.worldModel.Trace(&s)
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

// PlayerNode returns the place that the player is at in some state of the level, or 0.
func (g *Graph) PlayerNode(w *sim.World) (best NodeID) {
	const sideways, vertical = 2.5, 72 // in steps, and in map units
	player := w.Player()
	minDistance := math.Inf(1)
	ground := NoGate
	if player.OnGround {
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

// CurrentOrigin returns where a spot is in some state of the level. One on a gate goes with it.
func (g *Graph) CurrentOrigin(w *sim.World, n *Node) geom.Vec {
	if n.Gate == NoGate {
		return n.Origin
	}
	gate := &g.Gates[n.Gate]
	return n.Origin.Add(w.At(gate.Ref).Origin.Sub(gate.Poses[n.Pose]))
}
