package diagram

import (
	"slices"
	"strings"
)

// captioned returns the cluster with a node for each caption, so that the layout gives the caption room. Edges between
// the same two nodes share a caption, with a line for each edge. Edges with the same text and the same destination
// share a caption too.
func (c *Cluster) captioned() *Cluster {
	type course struct {
		from, to int
		Style
	}
	type caption struct {
		text string
		to   int
		Style
	}
	lines := map[course][]string{}
	for _, e := range c.Edges {
		if k := (course{e.From, e.To, e.Style}); e.IsCaption {
			lines[k] = append(lines[k], e.Label)
		}
	}
	if len(lines) == 0 {
		return c
	}
	out := &Cluster{Title: c.Title, Nodes: slices.Clone(c.Nodes)}
	nodes := map[caption]int{}
	for _, e := range c.Edges {
		k := course{e.From, e.To, e.Style}
		if !e.IsCaption {
			out.Edges = append(out.Edges, e)
		}
		if !e.IsCaption || lines[k] == nil {
			continue
		}
		said := caption{strings.Join(lines[k], "\n"), e.To, e.Style}
		if nodes[said] == 0 {
			nodes[said] = len(out.Nodes)
			out.Nodes = append(out.Nodes, Node{Lines: lines[k], Fill: e.Colour, isCaption: true})
			out.Edges = append(out.Edges, Edge{From: nodes[said], To: e.To, Style: e.Style})
		}
		in := Edge{From: e.From, To: nodes[said], Style: e.Style}
		in.Head = noHead
		lines[k] = nil
		out.Edges = append(out.Edges, in)
	}
	return out
}
