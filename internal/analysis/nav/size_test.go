package nav_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

// room starts a sealed level that reaches from 0 0 0 to a far corner, with the player's start at a point.
func room(t testing.TB, far, start geom.Vec, brushes string, entities ...string) *sim.World {
	t.Helper()
	x, y, z := far.Elem()
	shell := fixture.Box("rock", 0, 0, -16, x, y, 0) + fixture.Box("rock", 0, 0, z, x, y, z+16) +
		fixture.Box("rock", -16, 0, 0, 0, y, z) + fixture.Box("rock", x, 0, 0, x+16, y, z) +
		fixture.Box("rock", 0, -16, 0, x, 0, z) + fixture.Box("rock", 0, y, 0, x, y+16, z)
	player := fixture.Entity(fmt.Sprintf("info_player_start origin=%g,%g,%g", start[0], start[1], start[2]))
	m := fixture.Map(t, fixture.Entity("worldspawn", shell, brushes), player, strings.Join(entities, ""))
	w, err := sim.Start(m, brushmodel.New(m), builtin.New(nil), sim.Settings{Skill: 1, Gravity: sim.DefaultGravity})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// crateRoom returns a room with a crate every 256 units.
func crateRoom(t testing.TB) *sim.World {
	t.Helper()
	const side = 2048
	var crates strings.Builder
	for x := 128.0; x < side; x += 256 {
		for y := 128.0; y < side; y += 256 {
			crates.WriteString(fixture.Box("rock", x, y, 0, x+48, y+48, 40))
		}
	}
	return room(t, geom.Vec{side, side, 256}, geom.Vec{64, 64, 24}, crates.String())
}

// flood builds all of a graph that the player can reach, and returns the nodes that he reaches.
func flood(g *nav.Graph, w *sim.World) []nav.NodeID {
	reached := []nav.NodeID{g.PlayerNode(w)}
	seen := map[nav.NodeID]bool{reached[0]: true}
	follow := func(edge nav.Edge) {
		if !seen[edge.To] {
			seen[edge.To] = true
			reached = append(reached, edge.To)
		}
	}
	var edges []nav.Edge
	for i := 0; i < len(reached) && reached[0] != 0; i++ {
		edges = g.AppendEdges(edges[:0], reached[i])
		for _, edge := range edges {
			follow(edge)
		}
		g.Jumps(reached[i], func(to nav.NodeID) bool { return !seen[to] }, follow)
	}
	return reached
}

func TestARoofGetsNodesOnlyWhenAskedFor(t *testing.T) {
	w := crateRoom(t)
	g := nav.New(w, nil, nil, spacing)
	flood(g, w)
	roof := geom.Box{Min: geom.Vec{100, 100, 256}, Max: geom.Vec{200, 200, 512}}
	for id := nav.NodeID(1); int(id) < g.Len(); id++ {
		if roof.Contains(g.Node(id).Origin) {
			t.Fatalf("the flood has built a node of %s", describe(g.Node(id)))
		}
	}
	if len(slices.Collect(g.NodesIn(roof))) == 0 {
		t.Error("the roof has no nodes")
	}
}

func TestTheLargestGraphFitsInItsShareOfMemory(t *testing.T) {
	const share = 300 << 20
	liveBytes := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	w := crateRoom(t)
	before := liveBytes()
	g := nav.New(w, nil, nil, spacing/2)
	flood(g, w)
	if largest := (liveBytes() - before) / g.Size() * nav.DefaultMaxNodes; largest > share {
		t.Errorf("a full graph would take %d MiB", largest>>20)
	}
}

func TestAChargeFillsAGraph(t *testing.T) {
	g := newHall(t, fixture.Ground(0, 1024, 0)).graph
	g.Charge(1 << 30)
	if !g.IsFull() {
		t.Errorf("the size is %d", g.Size())
	}
}

func TestEdgesAreTheSameOnceStored(t *testing.T) {
	brushes := fixture.Ground(0, 300, 0) + pool("water", 300, 400, -16) + fixture.Ground(400, 1024, 0)
	teleporter := fixture.Entity("trigger_teleport target=d", fixture.Slab(800, 820, 0, 96)) +
		fixture.Entity("info_teleport_destination targetname=d origin=100,0,0")
	h := newHall(t, brushes, fixture.HallDoor(""), teleporter)
	edgesOf := func(id nav.NodeID) []nav.Edge {
		edges := h.graph.AppendEdges(nil, id)
		h.graph.Jumps(id, func(nav.NodeID) bool { return true }, func(edge nav.Edge) { edges = append(edges, edge) })
		return edges
	}
	for id := range h.graph.NodesIn(geom.Box{Min: geom.Vec{0, 0, -512}, Max: geom.Vec{1024, spacing, 512}}) {
		first := edgesOf(id)
		if second := edgesOf(id); !slices.Equal(first, second) {
			t.Fatalf("the node of %s has the edges %v, and then %v", describe(h.graph.Node(id)), first, second)
		}
	}
}

func TestASeaHasFewNodesAndLeadsToAllThatIsInIt(t *testing.T) {
	const side, depth = 1536, 2048
	sea := fixture.Box("*water", 0, 0, 0, side, side, depth)
	rock := fixture.Box("rock", 1080, 1080, 700, 1096, 1096, 716)
	teleporter := fixture.Entity("trigger_teleport target=d", fixture.Box("trigger", 100, 100, 0, 132, 132, 64)) +
		fixture.Entity("info_teleport_destination targetname=d origin=450,1090,1300")
	zone := geom.Box{Min: geom.Vec{1080, 440, 1250}, Max: geom.Vec{1100, 460, 1320}}
	w := room(t, geom.Vec{side, side, depth + 128}, geom.Vec{450, 450, 800}, sea+rock, teleporter)
	g := nav.New(w, nav.FindGates(t.Context(), w), []geom.Box{zone}, spacing)
	reached := flood(g, w)
	if full := side / spacing * side / spacing * depth / 64; g.Len() > full/2 {
		t.Errorf("the sea has %d nodes of %d", g.Len(), full)
	}
	for name, isThere := range map[string]func(nav.NodeID) bool{
		"the zone":    func(id nav.NodeID) bool { return zone.Contains(g.Node(id).Origin) },
		"the rock":    func(id nav.NodeID) bool { return g.Node(id).Origin.Sub(geom.Vec{1088, 1088, 740}).Len() < spacing },
		"the surface": func(id nav.NodeID) bool { return g.Node(id).Origin[2] > depth-spacing },
		"a teleport": func(id nav.NodeID) bool {
			return slices.ContainsFunc(g.AppendEdges(nil, id), func(edge nav.Edge) bool { return edge.Kind == nav.Teleport })
		},
	} {
		if !slices.ContainsFunc(reached, isThere) {
			t.Errorf("no way leads to %s", name)
		}
	}
}

func TestATallPillarOfWaterKeepsItsNodes(t *testing.T) {
	w := room(t, geom.Vec{1024, 1024, 1200}, geom.Vec{64, 64, 24}, fixture.Box("*water", 420, 420, 0, 470, 470, 1024))
	g := nav.New(w, nil, nil, spacing)
	if !slices.ContainsFunc(flood(g, w), func(id nav.NodeID) bool { return g.Node(id).Origin[2] > 1000 }) {
		t.Error("no way leads up the pillar")
	}
}

func BenchmarkBuildGraph(b *testing.B) {
	w := crateRoom(b)
	b.ReportAllocs()
	for b.Loop() {
		flood(nav.New(w, nil, nil, spacing), w)
	}
}
