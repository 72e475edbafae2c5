package nav

import (
	"maps"
	"slices"

	"mappipe/internal/base/geom"
)

// ZoneID is the index of a zone. 0 stands for no zone.
type ZoneID int32

// Zones is a graph's nodes, gathered into zones: sets of nodes that exist under the same conditions, and between which
// the player can go to and fro unaided. There are so few that it is cheap to ask which lead to which. Like the graph,
// they are built as they are asked for.
type Zones struct {
	graph  *Graph
	zoneOf []ZoneID // by node
	zones  []zone
	edges  []Edge // a buffer
}

type zone struct {
	nodes    []NodeID
	passages []Passage
	// hasPassages tells that the passages have been looked for.
	hasPassages bool
}

// Passage is the edges of one kind, and with the same preconditions, that lead from one zone to another.
type Passage struct {
	To            ZoneID
	Kind          EdgeKind
	Preconditions PreconditionsID
	// ends holds the two nodes of each edge. One edge is enough unless a gate has a part in it.
	ends [][2]NodeID
}

// NewZones returns the zones of a graph.
func NewZones(g *Graph) *Zones { return &Zones{graph: g, zones: make([]zone, 1)} }

// Nodes lists a zone's nodes.
func (z *Zones) Nodes(id ZoneID) []NodeID { return z.zones[id].nodes }

// known returns a node's zone, or 0 if it has none yet.
func (z *Zones) known(id NodeID) ZoneID {
	if int(id) >= len(z.zoneOf) {
		z.zoneOf = append(z.zoneOf, make([]ZoneID, z.graph.Len()-len(z.zoneOf))...)
	}
	return z.zoneOf[id]
}

// Of returns a node's zone.
func (z *Zones) Of(first NodeID) ZoneID {
	if id := z.known(first); id != 0 {
		return id
	}
	id := ZoneID(len(z.zones))
	nodes := []NodeID{first}
	z.zoneOf[first] = id
	var edges []Edge
	for i := 0; i < len(nodes); i++ {
		edges = z.graph.AppendEdges(edges[:0], nodes[i])
		for _, edge := range edges {
			if z.known(edge.To) == 0 && z.isTwoWay(nodes[i], &edge) {
				z.zoneOf[edge.To] = id
				nodes = append(nodes, edge.To)
			}
		}
	}
	z.zones = append(z.zones, zone{nodes: slices.Clip(nodes)})
	z.graph.Charge(len(nodes) * 2 * nodeIDBytes)
	return id
}

const nodeIDBytes = 4

// isTwoWay reports whether an edge joins two nodes of the same sort, and has a way back that is as easy.
func (z *Zones) isTwoWay(from NodeID, edge *Edge) bool {
	a, b := z.graph.Node(from), z.graph.Node(edge.To)
	isUnaided := func(kind EdgeKind) bool { return kind == Walk || kind == Swim || kind == Climb }
	if !isUnaided(edge.Kind) || a.Preconditions != b.Preconditions || a.IsHazard() != b.IsHazard() ||
		a.Transport != b.Transport || edge.Preconditions != a.Preconditions && a.Transport == NoGate {
		return false
	}
	z.edges = z.graph.AppendEdges(z.edges[:0], edge.To)
	return slices.ContainsFunc(z.edges, func(back Edge) bool {
		return back.To == from && back.Preconditions == edge.Preconditions && (isUnaided(back.Kind) || back.Kind == Hop)
	})
}

// Passages lists the ways out of a zone.
func (z *Zones) Passages(id ZoneID) []Passage {
	if z.zones[id].hasPassages {
		return z.zones[id].passages
	}
	finder := passageFinder{Zones: z, from: id, indexOf: map[passageKey]int{}, gatedJumps: map[ZoneID]int{}}
	var edges []Edge
	for _, node := range z.zones[id].nodes {
		edges = z.graph.AppendEdges(edges[:0], node)
		for i := range edges {
			finder.add(node, &edges[i])
		}
	}
	for _, node := range z.zones[id].nodes {
		if z.graph.IsLedge(z.graph.Node(node)) {
			finder.addJumps(node)
		}
	}
	z.zones[id].passages = finder.passages
	z.zones[id].hasPassages = !z.graph.IsCancelled()
	return finder.passages
}

type passageKey struct {
	to            ZoneID
	kind          EdgeKind
	preconditions PreconditionsID
}

// passageFinder gathers the passages out of one zone.
type passageFinder struct {
	*Zones
	from     ZoneID
	passages []Passage
	indexOf  map[passageKey]int
	// gatedJumps counts the jumps to each zone that a gate may be in the way of. Any other way there counts as many.
	gatedJumps map[ZoneID]int
}

// maxGatedJumps is how many jumps to one zone are traced while each of them depends on a gate.
const maxGatedJumps = 16

func (f *passageFinder) add(from NodeID, edge *Edge) {
	key := passageKey{f.Of(edge.To), edge.Kind, edge.Preconditions}
	if key.to == f.from {
		return
	}
	i, isKnown := f.indexOf[key]
	if !isKnown {
		i = len(f.passages)
		f.indexOf[key] = i
		f.passages = append(f.passages, Passage{To: key.to, Kind: edge.Kind, Preconditions: edge.Preconditions})
	}
	if !isKnown || edge.Preconditions != 0 || edge.Kind == Ride {
		f.passages[i].ends = append(f.passages[i].ends, [...]NodeID{from, edge.To})
		f.graph.Charge(2 * nodeIDBytes)
	}
	if edge.Preconditions == 0 && edge.Kind != Ride {
		f.gatedJumps[key.to] = maxGatedJumps
	} else if edge.Kind == Jump || edge.Kind == RunOff {
		f.gatedJumps[key.to]++
	}
}

func (f *passageFinder) addJumps(from NodeID) {
	var jumps []Edge
	isWanted := func(to NodeID) bool { return f.known(to) != f.from && f.gatedJumps[f.known(to)] < maxGatedJumps }
	f.graph.Jumps(from, isWanted, func(edge Edge) { jumps = append(jumps, edge) })
	for i := range jumps {
		f.add(from, &jumps[i])
	}
}

// IsOpen reports whether the player can take a passage once all that a forecast shows has come to rest.
func (z *Zones) IsOpen(p *Passage, f *Forecast) bool {
	late := f.horizon + 1
	return slices.ContainsFunc(p.ends, func(ends [2]NodeID) bool {
		from, to := z.graph.Node(ends[0]), z.graph.Node(ends[1])
		isNever := func(pre Precondition) bool { return f.FirstMet(pre, from, late) == Never }
		return !slices.ContainsFunc(z.graph.Preconditions(p.Preconditions), isNever) &&
			(p.Kind != Ride || f.RideArrival(from, to, late, true) != Never)
	})
}

// Cover returns at most some boxes that hold the origins of some nodes. The fewer, the coarser they are.
func (g *Graph) Cover(nodes []NodeID, most int) []geom.Box {
	for size := int32(2); ; size *= 2 {
		if boxes := g.coverOnGrid(nodes, size); len(boxes) <= most {
			return boxes
		}
	}
}

// coverOnGrid returns a box for each run of cubes along x that hold nodes. A cube is some columns wide.
func (g *Graph) coverOnGrid(nodes []NodeID, size int32) (boxes []geom.Box) {
	type cube [3]int32 // z, y and x
	filled := map[cube]geom.Box{}
	side := float64(size) * g.Spacing
	for _, id := range nodes {
		at := g.Node(id).Origin.Sub(g.bounds.Min)
		key := cube{int32(at[2] / max(side, 2*layerHeight)), int32(at[1] / side), int32(at[0] / side)}
		box := geom.BoxAround(g.Node(id).Origin).Grown(geom.Vec{g.Spacing / 2, g.Spacing / 2})
		if old, isFilled := filled[key]; isFilled {
			box = box.Union(old)
		}
		filled[key] = box
	}
	cubes := slices.SortedFunc(maps.Keys(filled), func(a, b cube) int { return slices.Compare(a[:], b[:]) })
	for i, key := range cubes {
		if i > 0 && cubes[i-1] == (cube{key[0], key[1], key[2] - 1}) {
			boxes[len(boxes)-1] = boxes[len(boxes)-1].Union(filled[key])
		} else {
			boxes = append(boxes, filled[key])
		}
	}
	return boxes
}
