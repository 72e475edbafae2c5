package wiring

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/level/classes"
)

// Machine is a set of nodes that links connect, or the subset that answers [Index.Why] or [Index.Effects].
type Machine struct {
	Nodes []*Node // in file order
	Links []Link
	Tree  []Branch // the same nodes and links as a tree, depth first
}

// Index holds each node's incoming and outgoing links, and finds machines by them.
type Index struct {
	g       *Graph
	modes   classes.Modes
	links   []Link
	out, in [][]int32
}

// maxLinks is the maximum number of links in an index.
const maxLinks = 2_000_000

// Index indexes the links of all modes, or of one mode.
func (g *Graph) Index(modes classes.Modes) (*Index, error) {
	count, err := g.CountLinks(modes, maxLinks, "which only --to jsonl can list")
	if err != nil {
		return nil, err
	}
	x := &Index{
		g:     g,
		modes: modes,
		links: make([]Link, 0, count),
		out:   make([][]int32, len(g.allNodes)),
		in:    make([][]int32, len(g.allNodes)),
	}
	for link := range g.Links(modes) {
		x.out[link.From.Index] = append(x.out[link.From.Index], int32(len(x.links)))
		if link.To != nil {
			x.in[link.To.Index] = append(x.in[link.To.Index], int32(len(x.links)))
		}
		x.links = append(x.links, link)
	}
	return x, nil
}

// Find returns the nodes that "#ID", a name or a function's name refers to. For a name that no node has, it returns
// the nodes that target the name, and isDefined is false.
func (x *Index) Find(who string) (nodes []*Node, isDefined bool) {
	n := x.g.FindName(who)
	if n == nil && x.g.Script != nil && x.g.Script.FunctionNamed[who] != nil {
		return []*Node{x.g.nodeOf(x.g.Script.FunctionNamed[who])}, true
	}
	n = cmp.Or(n,
		x.g.aliases[aliasKey{byScriptName, who}],
		x.g.aliases[aliasKey{byFunction, who}],
		x.g.aliases[aliasKey{byConnection, strings.ToLower(who)}])
	switch id, err := strconv.Atoi(strings.TrimPrefix(who, "#")); {
	case err == nil && n == nil:
		nodes = slices.DeleteFunc(slices.Clone(x.g.Nodes), func(node *Node) bool { return node.ID != id })
	case n != nil:
		nodes = slices.Clone(n.Entities)
	}
	absent := func(node *Node) bool { return x.modes != classes.AllModes && node.Modes&x.modes == 0 }
	nodes = slices.DeleteFunc(nodes, absent)
	if len(nodes) > 0 || n == nil {
		return nodes, true
	}
	for _, w := range n.Wires {
		nodes = append(nodes, w.From)
	}
	return slices.DeleteFunc(nodes, absent), false
}

// Machines returns all machines, the largest first. A node without links is in no machine.
func (x *Index) Machines() []Machine {
	sendsNothing := func(node *Node) bool { return len(x.out[node.Index]) == 0 }
	machines := x.MachinesAround(slices.DeleteFunc(slices.Clone(x.g.allNodes), sendsNothing))
	slices.SortStableFunc(machines, func(a, b Machine) int { return cmp.Compare(b.weight(), a.weight()) })
	return machines
}

// weight is a machine's sort key. Machines that are only patrols or spotlights come after all others.
func (m *Machine) weight() int {
	if slices.ContainsFunc(m.Links, func(l Link) bool { return l.Kind != classes.Path && l.Kind != classes.Aim }) {
		return maxLinks + len(m.Nodes)
	}
	return len(m.Nodes)
}

// MachinesAround returns the machines that the nodes belong to.
func (x *Index) MachinesAround(nodes []*Node) (machines []Machine) {
	taken := make([]bool, len(x.g.allNodes))
	w := x.newWalk(x.outgoing)
	for _, seed := range nodes {
		if taken[seed.Index] {
			continue
		}
		members := []*Node{seed}
		taken[seed.Index] = true
		for i := 0; i < len(members); i++ {
			for _, link := range slices.Concat(x.out[members[i].Index], x.in[members[i].Index]) {
				for _, end := range [...]*Node{x.links[link].From, x.links[link].To} {
					if end != nil && !taken[end.Index] {
						taken[end.Index] = true
						members = append(members, end)
					}
				}
			}
		}
		slices.SortFunc(members, byIndex)
		// The tree's roots are the nodes without incoming links, and then whatever is left of cycles.
		sources := slices.DeleteFunc(slices.Clone(members), func(node *Node) bool { return len(x.in[node.Index]) > 0 })
		machines = append(machines, w.from(append(sources, members...)))
	}
	return machines
}

// Why returns everything that can trigger the nodes, back to the player's actions.
func (x *Index) Why(nodes []*Node) Machine { return x.newWalk(x.causes).from(nodes) }

// Effects returns everything that follows when the nodes are triggered.
func (x *Index) Effects(nodes []*Node) Machine { return x.newWalk(x.effects).from(nodes) }

func byIndex(a, b *Node) int { return cmp.Compare(a.Index, b.Index) }
