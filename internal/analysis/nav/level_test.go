package nav_test

import (
	"fmt"
	"testing"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

const (
	spacing = 16
	// standing is how far the player's origin is above the floor.
	standing = 24
)

// hall is a [fixture.Hall] with its graph.
type hall struct {
	world *sim.World
	graph *nav.Graph
}

func newHall(t *testing.T, brushes string, entities ...string) hall {
	t.Helper()
	m := fixture.Hall(t, brushes, entities...)
	w, err := sim.Start(m, brushmodel.New(m), builtin.New(nil), sim.Settings{Skill: 1, Gravity: sim.DefaultGravity})
	if err != nil {
		t.Fatal(err)
	}
	return hall{w, nav.New(w, nav.FindGates(t.Context(), w), nil, spacing)}
}

func pool(liquid string, x0, x1, top float64) string {
	return fixture.Box("*"+liquid, x0, -64, -512, x1, 64, top)
}

// column returns the nodes of a column near x, on the hall's centre line, from the top.
func (h hall) column(x float64) (nodes []*nav.Node) {
	for id := range h.graph.NodesIn(geom.Box{Min: geom.Vec{x, 0, -512}, Max: geom.Vec{x + spacing, spacing, 512}}) {
		nodes = append(nodes, h.graph.Node(id))
	}
	return nodes
}

// canCross reports whether the edges that pass a test lead from the start to a floor at the hall's far end.
func (h hall) canCross(passes func(nav.Edge) bool) bool {
	queue := []nav.NodeID{h.graph.PlayerNode(h.world)}
	seen := map[nav.NodeID]bool{queue[0]: true}
	follow := func(edge nav.Edge) {
		if !seen[edge.To] && passes(edge) {
			seen[edge.To] = true
			queue = append(queue, edge.To)
		}
	}
	for len(queue) > 0 {
		id := queue[0]
		queue = queue[1:]
		if node := h.graph.Node(id); node.Origin[0] > 980 && node.Kind == nav.Floor {
			return true
		}
		for _, edge := range h.graph.AppendEdges(nil, id) {
			follow(edge)
		}
		h.graph.Jumps(id, func(to nav.NodeID) bool { return !seen[to] }, follow)
	}
	return false
}

// stairs returns steps that rise by 16 every depth units from x=512, up to a floor at z=96.
func stairs(depth float64) string {
	brushes := fixture.Ground(0, 512, 0)
	for i := 0.0; i < 6; i++ {
		brushes += fixture.Ground(512+i*depth, 1024, 16*(i+1))
	}
	return brushes
}

func describe(n *nav.Node) string { return fmt.Sprintf("kind %d at %v", n.Kind, n.Origin) }
