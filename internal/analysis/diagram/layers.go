package diagram

import (
	"cmp"
	"slices"
)

// layering is a cluster's nodes in layers, so that edges lead from one layer to
// the next and seldom cross. This is Sugiyama's method.
type layering struct {
	vertices []vertex // the nodes, and then the bends of long edges
	layers   [][]int
	routes   []route // one for each edge
}

// vertex is a node, or a bend: the dummy vertex at which a long edge passes through a layer.
type vertex struct {
	layer, order  int
	before, after []int // the vertex's neighbours in the previous layer and in the next
}

// route lists the vertices that an edge passes, in the order of the layers.
type route struct {
	vertices []int
	reversed bool // the edge runs against the order of the layers, to close a cycle
}

// maxBends is the maximum number of bends in a cluster. Further edges are drawn over whatever is in their way.
const maxBends = 20_000

func newLayering(c *Cluster) *layering {
	l := &layering{vertices: make([]vertex, len(c.Nodes)), routes: make([]route, len(c.Edges))}
	l.assignLayers(l.breakCycles(c))
	for i := range l.routes {
		l.addBends(&l.routes[i], len(c.Nodes)+maxBends)
	}
	l.orderDepthFirst(len(c.Nodes))
	l.reduceCrossings()
	return l
}

// breakCycles reverses the edges that close a cycle, and returns the nodes in topological order.
func (l *layering) breakCycles(c *Cluster) (order []int) {
	out := make([][]int, len(c.Nodes))
	entered := make([]bool, len(c.Nodes))
	for i, e := range c.Edges {
		out[e.From] = append(out[e.From], i)
		entered[e.To] = true
	}
	seen := make([]bool, len(c.Nodes))
	open := make([]bool, len(c.Nodes))
	var visit func(node int)
	visit = func(node int) {
		seen[node] = true
		open[node] = true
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

// assignLayers puts each node in the earliest layer that it can have. It then moves a node to a later layer if that
// shortens the node's edges.
func (l *layering) assignLayers(order []int) {
	after := make([][]int, len(l.vertices))
	entries := make([]int, len(l.vertices))
	for _, r := range l.routes {
		from, to := r.vertices[0], r.vertices[1]
		if from != to {
			after[from] = append(after[from], to)
			entries[to]++
		}
	}
	for _, node := range order {
		for _, next := range after[node] {
			l.vertices[next].layer = max(l.vertices[next].layer, l.vertices[node].layer+1)
		}
	}
	for _, node := range slices.Backward(order) {
		if len(after[node]) > entries[node] {
			nearest := slices.MinFunc(after[node], func(a, b int) int {
				return cmp.Compare(l.vertices[a].layer, l.vertices[b].layer)
			})
			l.vertices[node].layer = l.vertices[nearest].layer - 1
		}
	}
}

// addBends gives a route a vertex in each layer that it passes, unless the total would exceed maxVertices.
func (l *layering) addBends(r *route, maxVertices int) {
	from, to := r.vertices[0], r.vertices[1]
	first := l.vertices[from].layer
	last := l.vertices[to].layer
	if from == to || len(l.vertices)+last-first-1 > maxVertices {
		return
	}
	r.vertices = r.vertices[:1]
	for layer := first + 1; layer < last; layer++ {
		r.vertices = append(r.vertices, len(l.vertices))
		l.vertices = append(l.vertices, vertex{layer: layer})
	}
	r.vertices = append(r.vertices, to)
	for i, b := range r.vertices[1:] {
		a := r.vertices[i]
		l.vertices[a].after = append(l.vertices[a].after, b)
		l.vertices[b].before = append(l.vertices[b].before, a)
	}
}

// orderDepthFirst lists each layer's vertices in depth-first order, in which a tree has no crossings.
func (l *layering) orderDepthFirst(nodes int) {
	placed := make([]bool, len(l.vertices))
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		s := &l.vertices[i]
		placed[i] = true
		for len(l.layers) <= s.layer {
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
			if (len(l.vertices[node].before) == 0) == sources {
				place(node)
			}
		}
	}
}

// sweeps is the number of passes over the layers, forward and backward in turn.
const sweeps = 12

// reduceCrossings sorts each layer by the barycentre of each vertex's neighbours, and keeps the order with the fewest
// crossings.
func (l *layering) reduceCrossings() {
	snapshot := func() (layers [][]int) {
		for _, layer := range l.layers {
			layers = append(layers, slices.Clone(layer))
		}
		return layers
	}
	best := snapshot()
	fewest := l.countCrossings()
	barycentre := make([]float64, len(l.vertices))
	for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
		l.sweep(sweep%2 == 0, func(layer []int, neighbours func(int) []int) {
			for _, i := range layer {
				barycentre[i] = mean(neighbours(i), float64(l.vertices[i].order)/float64(len(layer)), func(k int) float64 {
					return (float64(l.vertices[k].order) + 0.5) / float64(len(l.layers[l.vertices[k].layer]))
				})
			}
			// Every other time, ties go the other way.
			if sweep%4 >= 2 {
				slices.Reverse(layer)
			}
			slices.SortStableFunc(layer, func(a, b int) int { return cmp.Compare(barycentre[a], barycentre[b]) })
			l.renumber(layer)
		})
		if count := l.countCrossings(); count < fewest {
			best = snapshot()
			fewest = count
		}
	}
	l.layers = best
	for _, layer := range best {
		l.renumber(layer)
	}
}

func (l *layering) renumber(layer []int) {
	for order, i := range layer {
		l.vertices[i].order = order
	}
}

// sweep visits the layers forward or backward. The neighbours function returns a vertex's neighbours in the layer that
// was visited just before.
func (l *layering) sweep(forward bool, visit func(layer []int, neighbours func(int) []int)) {
	if forward {
		for _, layer := range l.layers {
			visit(layer, func(i int) []int { return l.vertices[i].before })
		}
		return
	}
	for _, layer := range slices.Backward(l.layers) {
		visit(layer, func(i int) []int { return l.vertices[i].after })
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

// countCrossings counts the pairs of edges that cross, with a Fenwick tree of the edges' ends seen so far.
func (l *layering) countCrossings() (count int) {
	for k := 1; k < len(l.layers); k++ {
		ended := make([]int, len(l.layers[k])+1)
		total := 0
		for _, i := range l.layers[k-1] {
			for _, next := range l.vertices[i].after {
				count += total
				for at := l.vertices[next].order + 1; at > 0; at &= at - 1 {
					count -= ended[at]
				}
			}
			for _, next := range l.vertices[i].after {
				total++
				for at := l.vertices[next].order + 1; at < len(ended); at += at & -at {
					ended[at]++
				}
			}
		}
	}
	return count
}
