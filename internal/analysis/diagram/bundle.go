package diagram

import "slices"

// bundled returns a copy of the cluster in which each complete bundle runs through a junction, which is a node with no
// text. A bundle is complete if each of several nodes leads to each of several others. The copy is cut short once it
// has more than limit edges.
func (c *Cluster) bundled(limit int) *Cluster {
	type bundle struct {
		from, to map[int]bool
		edges    int
		junction int
	}
	bundles := map[int]*bundle{}
	for _, e := range c.Edges {
		b := bundles[e.Bundle]
		if b == nil {
			b = &bundle{from: map[int]bool{}, to: map[int]bool{}}
			bundles[e.Bundle] = b
		}
		b.from[e.From] = true
		b.to[e.To] = true
		b.edges++
	}
	delete(bundles, 0)
	for key, b := range bundles {
		if b.edges != len(b.from)*len(b.to) || b.edges <= len(b.from)+len(b.to) {
			delete(bundles, key)
		}
	}
	out := &Cluster{Title: c.Title, Nodes: slices.Clone(c.Nodes)}
	for _, e := range c.Edges {
		if len(out.Edges) > limit {
			break
		}
		b := bundles[e.Bundle]
		if b == nil {
			out.Edges = append(out.Edges, e)
			continue
		}
		if b.junction == 0 {
			b.junction = len(out.Nodes)
			out.Nodes = append(out.Nodes, Node{Fill: e.Colour})
		}
		if b.from[e.From] {
			in := Edge{From: e.From, To: b.junction, Style: e.Style}
			in.Head = noHead
			b.from[e.From] = false
			out.Edges = append(out.Edges, in)
		}
		if b.to[e.To] {
			e.From = b.junction
			b.to[e.To] = false
			out.Edges = append(out.Edges, e)
		}
	}
	return out
}
