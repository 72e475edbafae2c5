package diagram

import (
	"cmp"
	"slices"
)

// ports returns, for each edge, how far from the middle of a node's side the edge leaves and arrives. The edges on one
// side of a node are in the order of their other ends.
func (lay *layout) ports(l *layering) [][2]float64 {
	k := 1 - lay.axis
	offsets := make([][2]float64, len(l.routes))
	for end := range 2 {
		// vertexAt returns the nth vertex from this end of an edge.
		vertexAt := func(edge, n int) int {
			vertices := l.routes[edge].vertices
			return vertices[end*(len(vertices)-1-2*n)+n]
		}
		edgesAt := make([][]int, len(lay.Nodes))
		for edge, e := range lay.Edges {
			if e.From != e.To {
				edgesAt[vertexAt(edge, 0)] = append(edgesAt[vertexAt(edge, 0)], edge)
			}
		}
		for node, edges := range edgesAt {
			slices.SortStableFunc(edges, func(a, b int) int {
				return cmp.Compare(lay.centres[vertexAt(a, 1)][k], lay.centres[vertexAt(b, 1)][k])
			})
			gap := min([2]float64{2 * portGap, 5 * portGap}[lay.axis], (lay.sizes[node][k]-portGap)/float64(max(len(edges), 1)))
			for n, edge := range edges {
				offsets[edge][end] = (float64(n) - float64(len(edges)-1)/2) * gap
			}
		}
	}
	return offsets
}

// routeEdges gives each edge its curve: straight through each layer, and an S between two layers.
func (lay *layout) routeEdges(l *layering) {
	a := lay.axis
	ports := lay.ports(l)
	anchor := func(i int, side, offset float64) point {
		p := lay.centres[i]
		if i < len(lay.Nodes) && lay.Nodes[i].Lines == nil {
			return p
		}
		p[a] += side * lay.sizes[i][a] / 2
		p[1-a] += offset
		return p
	}
	for edge, r := range l.routes {
		first := r.vertices[0]
		last := r.vertices[len(r.vertices)-1]
		if first == last {
			from := anchor(first, 1, -portGap)
			to := anchor(first, 1, portGap)
			out, back := from, to
			out[a] += loopSize
			back[a] += loopSize
			label := anchor(first, 1, 2.5*portGap)
			label[a] += loopSize * 2 / 3
			lay.curves = append(lay.curves, curve{[]point{from, out, back, to}, label})
			continue
		}
		c := curve{points: []point{anchor(first, 1, ports[edge][0])}}
		for n, i := range r.vertices[1:] {
			from := c.points[len(c.points)-1]
			to := anchor(i, -1, 0)
			if i == last {
				to = anchor(i, -1, ports[edge][1])
			}
			out, in := from, to
			out[a] = (from[a] + to[a]) / 2
			in[a] = out[a]
			c.points = append(c.points, out, in, to)
			if n == 0 {
				c.label = point{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}
			}
			if beyond := anchor(i, 1, 0); i != last {
				c.points = append(c.points, to, beyond, beyond)
			}
		}
		if r.reversed {
			slices.Reverse(c.points)
		}
		lay.curves = append(lay.curves, c)
	}
}
