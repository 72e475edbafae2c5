package diagram

import (
	"cmp"
	"slices"
)

// ports returns how far from the middle of its nodes each edge leaves and
// arrives. The edges on one side of a node are in the order of their other ends.
func (f *figure) ports(l *layering) [][2]float64 {
	k := 1 - f.along
	offsets := make([][2]float64, len(l.routes))
	for end := range 2 {
		// spot returns the nth spot from this end of an edge.
		spot := func(edge, n int) int {
			spots := l.routes[edge].spots
			return spots[end*(len(spots)-1-2*n)+n]
		}
		edgesAt := make([][]int, len(f.Nodes))
		for edge, e := range f.Edges {
			if e.From != e.To {
				edgesAt[spot(edge, 0)] = append(edgesAt[spot(edge, 0)], edge)
			}
		}
		for node, edges := range edgesAt {
			slices.SortStableFunc(edges, func(a, b int) int { return cmp.Compare(f.centres[spot(a, 1)][k], f.centres[spot(b, 1)][k]) })
			gap := min([2]float64{2 * portGap, 5 * portGap}[f.along], (f.sizes[node][k]-portGap)/float64(max(len(edges), 1)))
			for n, edge := range edges {
				offsets[edge][end] = (float64(n) - float64(len(edges)-1)/2) * gap
			}
		}
	}
	return offsets
}

// connect draws the edges: straight through each layer, and in an S between two.
func (f *figure) connect(l *layering) {
	a, ports := f.along, f.ports(l)
	edgeOf := func(i int, side, offset float64) point {
		p := f.centres[i]
		if i < len(f.Nodes) && f.Nodes[i].Lines == nil {
			return p
		}
		p[a], p[1-a] = p[a]+side*f.sizes[i][a]/2, p[1-a]+offset
		return p
	}
	for edge, r := range l.routes {
		first := r.spots[0]
		last := r.spots[len(r.spots)-1]
		if first == last {
			from := edgeOf(first, 1, -portGap)
			to := edgeOf(first, 1, portGap)
			out, back, label := from, to, edgeOf(first, 1, 2.5*portGap)
			out[a], back[a], label[a] = out[a]+loopReach, back[a]+loopReach, label[a]+loopReach*2/3
			f.curves = append(f.curves, curve{[]point{from, out, back, to}, label})
			continue
		}
		c := curve{points: []point{edgeOf(first, 1, ports[edge][0])}}
		for n, i := range r.spots[1:] {
			from, to := c.points[len(c.points)-1], edgeOf(i, -1, 0)
			if i == last {
				to = edgeOf(i, -1, ports[edge][1])
			}
			out, in := from, to
			out[a], in[a] = (from[a]+to[a])/2, (from[a]+to[a])/2
			c.points = append(c.points, out, in, to)
			if n == 0 {
				c.label = point{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}
			}
			if beyond := edgeOf(i, 1, 0); i != last {
				c.points = append(c.points, to, beyond, beyond)
			}
		}
		if r.reversed {
			slices.Reverse(c.points)
		}
		f.curves = append(f.curves, c)
	}
}
