package lint

import (
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
)

// chains is the firing that goes on within one call of the game's code: from
// relays, triggers and secret doors with no delay, to each other. Its nodes are
// the parts and after them the names, so that it is no larger than the wiring.
type chains struct {
	*wiring.Graph
	mode classes.Modes
	// loops holds the parts of each set in which all fire each other.
	loops [][]*wiring.Node
	// calls holds how deep the game's stack gets from each node on, or -1 if a loop lies ahead.
	calls []int

	// Tarjan's algorithm finds the loops.
	visited, low []int // from 1
	open         []bool
	stack        []int
	clock        int
}

func newChains(g *wiring.Graph, mode classes.Modes) *chains {
	n := len(g.Nodes) + len(g.Names)
	c := &chains{Graph: g, mode: mode, calls: make([]int, n), visited: make([]int, n), low: make([]int, n), open: make([]bool, n)}
	for _, part := range g.Nodes {
		if c.isInstant(part) && c.visited[part.Index] == 0 {
			c.visit(part.Index)
		}
	}
	return c
}

func (c *chains) isInstant(part *wiring.Node) bool {
	return part.CallDepth > 0 && part.Modes&c.mode != 0 && part.Number("delay") == 0
}

func (c *chains) next(node int) (nodes []int) {
	if node < len(c.Nodes) {
		for _, w := range c.Nodes[node].Wires {
			if w.Uses() && w.IsKeyLink() {
				nodes = append(nodes, len(c.Nodes)+w.Name.Index)
			}
		}
		return nodes
	}
	for _, part := range c.Names[node-len(c.Nodes)].Entities {
		if c.isInstant(part) {
			nodes = append(nodes, part.Index)
		}
	}
	return nodes
}

func (c *chains) visit(node int) {
	c.clock++
	c.visited[node], c.low[node], c.open[node] = c.clock, c.clock, true
	base := len(c.stack)
	deepest := 0
	endless := false
	c.stack = append(c.stack, node)
	for _, next := range c.next(node) {
		if c.visited[next] == 0 {
			c.visit(next)
		}
		if c.open[next] {
			c.low[node] = min(c.low[node], c.low[next])
		}
		deepest = max(deepest, c.calls[next])
		endless = endless || c.open[next] || c.calls[next] < 0
	}
	c.calls[node] = deepest
	if endless {
		c.calls[node] = -1
	} else if node < len(c.Nodes) {
		c.calls[node] += c.Nodes[node].CallDepth
	}
	if c.low[node] < c.visited[node] {
		return
	}
	var loop []*wiring.Node
	for _, member := range c.stack[base:] {
		c.open[member] = false
		if member < len(c.Nodes) {
			loop = append(loop, c.Nodes[member])
		}
	}
	if len(c.stack) > base+1 {
		c.loops = append(c.loops, slices.Clip(loop))
	}
	c.stack = c.stack[:base]
}
