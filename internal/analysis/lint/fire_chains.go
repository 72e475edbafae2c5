package lint

import (
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
)

// fireChains is the graph of the firing that happens within one call into the game's code: between relays, triggers
// and secret doors that have no delay. Its vertices are the nodes and after them the names, so that it is no larger
// than the wiring.
type fireChains struct {
	*wiring.Graph
	mode classes.Modes
	// loops holds the strongly connected components: the sets of nodes that all fire each other.
	loops [][]*wiring.Node
	// stackDepth holds how deep the game's stack gets from each vertex on, or -1 if a loop lies ahead.
	stackDepth []int

	// Tarjan's algorithm finds the loops.
	visitOrder, lowLink []int // counted from 1, so that 0 means not visited
	onStack             []bool
	stack               []int
	clock               int
}

func newFireChains(g *wiring.Graph, mode classes.Modes) *fireChains {
	n := len(g.Nodes) + len(g.Names)
	c := &fireChains{
		Graph:      g,
		mode:       mode,
		stackDepth: make([]int, n),
		visitOrder: make([]int, n),
		lowLink:    make([]int, n),
		onStack:    make([]bool, n),
	}
	for _, node := range g.Nodes {
		if c.isInstant(node) && c.visitOrder[node.Index] == 0 {
			c.visit(node.Index)
		}
	}
	return c
}

func (c *fireChains) isInstant(node *wiring.Node) bool {
	return c.callDepth(node) > 0 && node.Modes&c.mode != 0 && node.Number("delay") == 0
}

// callDepth returns how many calls a node takes to pass a use on at once, or 0 if it does not. A class of a mod's code
// is taken to do so, since the rules try what they find.
func (c *fireChains) callDepth(node *wiring.Node) int {
	if c.Classes.Code != nil && node.Role == classes.Unknown && node.AnswersUse && !classes.IsMonster(node.Class()) {
		return 1
	}
	return node.CallDepth
}

func (c *fireChains) next(vertex int) (vertices []int) {
	if vertex < len(c.Nodes) {
		for _, w := range c.Nodes[vertex].Wires {
			if w.Uses() && w.IsKeyLink() {
				vertices = append(vertices, len(c.Nodes)+w.Name.Index)
			}
		}
		return vertices
	}
	for _, node := range c.Names[vertex-len(c.Nodes)].Entities {
		if c.isInstant(node) {
			vertices = append(vertices, node.Index)
		}
	}
	return vertices
}

func (c *fireChains) visit(vertex int) {
	c.clock++
	c.visitOrder[vertex] = c.clock
	c.lowLink[vertex] = c.clock
	c.onStack[vertex] = true
	base := len(c.stack)
	deepest := 0
	endless := false
	c.stack = append(c.stack, vertex)
	for _, next := range c.next(vertex) {
		if c.visitOrder[next] == 0 {
			c.visit(next)
		}
		if c.onStack[next] {
			c.lowLink[vertex] = min(c.lowLink[vertex], c.lowLink[next])
		}
		deepest = max(deepest, c.stackDepth[next])
		endless = endless || c.onStack[next] || c.stackDepth[next] < 0
	}
	c.stackDepth[vertex] = deepest
	if endless {
		c.stackDepth[vertex] = -1
	} else if vertex < len(c.Nodes) {
		c.stackDepth[vertex] += c.callDepth(c.Nodes[vertex])
	}
	if c.lowLink[vertex] < c.visitOrder[vertex] {
		return
	}
	var loop []*wiring.Node
	for _, member := range c.stack[base:] {
		c.onStack[member] = false
		if member < len(c.Nodes) {
			loop = append(loop, c.Nodes[member])
		}
	}
	if len(c.stack) > base+1 {
		c.loops = append(c.loops, slices.Clip(loop))
	}
	c.stack = c.stack[:base]
}
