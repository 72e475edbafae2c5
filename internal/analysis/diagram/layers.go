package diagram

import (
	"cmp"
	"slices"
)

// layering is a cluster's nodes in layers, so that edges lead from one layer to
// the next and seldom cross. This is Sugiyama's method.
type layering struct {
	spots  []spot // the nodes, and then the bends of long edges
	layers [][]int
	routes []route // one for each edge
}

// spot is a node or a bend.
type spot struct {
	layer, order  int
	before, after []int // the spots that it has edges with in the layers on each side
}

// route is the spots that an edge passes, in the order of the layers.
type route struct {
	spots    []int
	reversed bool // the edge runs against that order, to close a loop
}

// maxBends bounds the bends in a cluster. Further edges take no notice of what is in their way.
const maxBends = 20_000

func newLayering(c *Cluster) *layering {
	l := &layering{spots: make([]spot, len(c.Nodes)), routes: make([]route, len(c.Edges))}
	l.rank(l.breakLoops(c))
	for i := range l.routes {
		l.bend(&l.routes[i], len(c.Nodes)+maxBends)
	}
	l.fill(len(c.Nodes))
	l.untangle()
	return l
}

// breakLoops turns round the edges that close a loop, and returns the nodes so that all edges lead forward.
func (l *layering) breakLoops(c *Cluster) (order []int) {
	out := make([][]int, len(c.Nodes))
	entered := make([]bool, len(c.Nodes))
	for i, e := range c.Edges {
		out[e.From], entered[e.To] = append(out[e.From], i), true
	}
	seen := make([]bool, len(c.Nodes))
	open := make([]bool, len(c.Nodes))
	var visit func(node int)
	visit = func(node int) {
		seen[node], open[node] = true, true
		for _, i := range out[node] {
			to := c.Edges[i].To
			l.routes[i] = (route{[]int{node, to}, false})
			if open[to] {
				l.routes[i] = route{[]int{to, node}, true}
			} else if !seen[to] {
				visit(to)
			}
		}
		open[node] = false
		order = append(order, node)
	}
	for _, sources := range []bool{true, false} {
		for node := range c.Nodes {
			if !seen[node] && entered[node] != sources {
				visit(node)
			}
		}
	}
	slices.Reverse(order)
	return order
}

// rank puts each node in the first layer that it can have, and then moves on
// those whose edges that would shorten.
func (l *layering) rank(order []int) {
	after := make([][]int, len(l.spots))
	entries := make([]int, len(l.spots))
	for _, r := range l.routes {
		from, to := r.spots[0], r.spots[1]
		if from != to {
			after[from] = append(after[from], to)
			entries[to]++
		}
	}
	for _, node := range order {
		for _, next := range after[node] {
			l.spots[next].layer = max(l.spots[next].layer, l.spots[node].layer+1)
		}
	}
	for _, node := range slices.Backward(order) {
		if len(after[node]) > entries[node] {
			nearest := slices.MinFunc(after[node], func(a, b int) int { return cmp.Compare(l.spots[a].layer, l.spots[b].layer) })
			l.spots[node].layer = l.spots[nearest].layer - 1
		}
	}
}

// bend gives a route a spot in each layer that it passes, while there are fewer than most.
func (l *layering) bend(r *route, most int) {
	from, to := r.spots[0], r.spots[1]
	first := l.spots[from].layer
	last := l.spots[to].layer
	if from == to || len(l.spots)+last-first-1 > most {
		return
	}
	r.spots = r.spots[:1]
	for layer := first + 1; layer < last; layer++ {
		r.spots, l.spots = append(r.spots, len(l.spots)), append(l.spots, spot{layer: layer})
	}
	r.spots = append(r.spots, to)
	for i, b := range r.spots[1:] {
		a := r.spots[i]
		l.spots[a].after, l.spots[b].before = append(l.spots[a].after, b), append(l.spots[b].before, a)
	}
}

// fill lists each layer's spots depth first, which leaves a tree with no crossing.
func (l *layering) fill(nodes int) {
	placed := make([]bool, len(l.spots))
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		s := &l.spots[i]
		for placed[i] = true; len(l.layers) <= s.layer; {
			l.layers = append(l.layers, nil)
		}
		s.order = len(l.layers[s.layer])
		l.layers[s.layer] = append(l.layers[s.layer], i)
		for _, next := range s.after {
			place(next)
		}
	}
	for _, sources := range []bool{true, false} {
		for node := range nodes {
			if (len(l.spots[node].before) == 0) == sources {
				place(node)
			}
		}
	}
}

// sweeps is how often the layers are gone through, to and fro.
const sweeps = 12

// untangle sorts each layer by where its spots' neighbours are, and keeps the best order that it meets.
func (l *layering) untangle() {
	keep := func() (layers [][]int) {
		for _, layer := range l.layers {
			layers = append(layers, slices.Clone(layer))
		}
		return layers
	}
	best := keep()
	fewest := l.crossings()
	middle := make([]float64, len(l.spots))
	for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
		l.each(sweep%2 == 0, func(layer []int, neighbours func(int) []int) {
			for _, i := range layer {
				middle[i] = mean(neighbours(i), float64(l.spots[i].order)/float64(len(layer)), func(k int) float64 {
					return (float64(l.spots[k].order) + 0.5) / float64(len(l.layers[l.spots[k].layer]))
				})
			}
			// Every other time, ties go the other way.
			if sweep%4 >= 2 {
				slices.Reverse(layer)
			}
			slices.SortStableFunc(layer, func(a, b int) int { return cmp.Compare(middle[a], middle[b]) })
			l.number(layer)
		})
		if count := l.crossings(); count < fewest {
			best = keep()
			fewest = count
		}
	}
	l.layers = best
	for _, layer := range best {
		l.number(layer)
	}
}

func (l *layering) number(layer []int) {
	for order, i := range layer {
		l.spots[i].order = order
	}
}

// each visits the layers forward or back, with the neighbours on the side that it comes from.
func (l *layering) each(forward bool, visit func(layer []int, neighbours func(int) []int)) {
	if forward {
		for _, layer := range l.layers {
			visit(layer, func(i int) []int { return l.spots[i].before })
		}
		return
	}
	for _, layer := range slices.Backward(l.layers) {
		visit(layer, func(i int) []int { return l.spots[i].after })
	}
}

func mean(items []int, ifNone float64, value func(int) float64) float64 {
	if len(items) == 0 {
		return ifNone
	}
	sum := 0.0
	for _, item := range items {
		sum += value(item)
	}
	return sum / float64(len(items))
}

// crossings counts the pairs of edges that cross, with a Fenwick tree of those that have ended so far.
func (l *layering) crossings() (count int) {
	for k := 1; k < len(l.layers); k++ {
		ended := make([]int, len(l.layers[k])+1)
		total := 0
		for _, i := range l.layers[k-1] {
			for _, next := range l.spots[i].after {
				count += total
				for at := l.spots[next].order + 1; at > 0; at &= at - 1 {
					count -= ended[at]
				}
			}
			for _, next := range l.spots[i].after {
				total++
				for at := l.spots[next].order + 1; at < len(ended); at += at & -at {
					ended[at]++
				}
			}
		}
	}
	return count
}
