package diagram

import (
	"math"
	"strings"
)

// point is x and y in pixels, or a size.
type point [2]float64

// layout is a cluster laid out, with its top left at 0 0.
type layout struct {
	*Cluster
	axis    int // the axis along which the layers follow each other
	size    point
	centres []point // of the nodes, and then the bends
	sizes   []point
	curves  []curve // one for each edge
}

// curve is an edge as cubic Bezier pieces: a start, and three points for each.
type curve struct {
	points []point
	label  point
}

// Sizes in pixels.
const (
	fontSize       = 12
	labelSize      = 10
	lineHeight     = 15
	nodePadding    = 8
	clusterPadding = 14
	titleHeight    = 18
	nodeGap        = 14
	bendWidth      = 4
	portGap        = 9
	loopSize       = 26
)

// textWidth returns a slight overestimate of a text's width in Helvetica or Arial.
func textWidth(text string, size float64) (width float64) {
	for _, r := range sanitize(text) {
		switch {
		case strings.ContainsRune(` !"'(),-./:;I[\]fijlrt|`, r):
			width += 0.36
		case r > 0x2000, strings.ContainsRune("%@MWmw", r):
			width++
		case r >= 'A' && r <= 'Z', r > '~':
			width += 0.76
		default:
			width += 0.6
		}
	}
	return math.Ceil(width * size)
}

// maxWidth is the width in pixels above which a cluster is also tried from top to bottom.
const maxWidth = 1100

// layOut arranges a cluster from left to right, or from top to bottom if it is a long chain.
func layOut(c *Cluster) *layout {
	l := newLayering(c)
	across := l.arrange(c, 0)
	if across.size[0] <= maxWidth {
		return across
	}
	if down := l.arrange(c, 1); max(down.size[0], down.size[1]) < across.size[0] {
		return down
	}
	return across
}

func (l *layering) arrange(c *Cluster, axis int) *layout {
	lay := &layout{Cluster: c, axis: axis, centres: make([]point, len(l.vertices)), sizes: make([]point, len(l.vertices))}
	for i := range lay.sizes {
		lay.sizes[i][1-axis] = bendWidth
		if i >= len(c.Nodes) || c.Nodes[i].Lines == nil {
			continue
		}
		size := float64(fontSize)
		padding := float64(nodePadding)
		if c.Nodes[i].isCaption {
			size = labelSize
			padding = 0
		}
		for _, line := range c.Nodes[i].Lines {
			lay.sizes[i][0] = max(lay.sizes[i][0], textWidth(line, size)+nodePadding+padding)
		}
		lay.sizes[i][1] = float64(len(c.Nodes[i].Lines))*lineHeight + padding
	}
	lay.placeLayers(l)
	lay.alignVertices(l)
	lay.routeEdges(l)
	lay.fitFrame()
	return lay
}

// placeLayers puts the layers one after another, with room for labels between them. Every vertex of a layer is made as
// deep as the layer's deepest vertex.
func (lay *layout) placeLayers(l *layering) {
	gaps := make([]float64, len(l.layers))
	for i, r := range l.routes {
		gap := &gaps[l.vertices[r.vertices[0]].layer]
		*gap = max(*gap, 36)
		if lay.axis == 0 {
			*gap = max(*gap, textWidth(lay.Edges[i].Label, labelSize)+36)
		}
	}
	at := 0.0
	for k, layer := range l.layers {
		depth, fan := 0.0, 0
		for _, i := range layer {
			depth = max(depth, lay.sizes[i][lay.axis])
			for _, next := range l.vertices[i].after {
				fan = max(fan, len(l.vertices[i].after), len(l.vertices[next].before))
			}
		}
		for _, i := range layer {
			lay.centres[i][lay.axis] = at + depth/2
			lay.sizes[i][lay.axis] = depth
		}
		at += depth + gaps[k] + min(6*float64(fan), 120)
	}
}

// alignVertices moves each vertex as near to its neighbours as the order of its layer allows.
func (lay *layout) alignVertices(l *layering) {
	k := 1 - lay.axis
	place := func(i int) float64 { return lay.centres[i][k] }
	for sweep := range sweeps + 1 {
		l.sweep(sweep%2 == 0, func(layer []int, neighbours func(int) []int) {
			// This is isotonic regression, by pooling adjacent violators. Each vertex's minimum offset from the first vertex is
			// subtracted from its ideal position. The results must not decrease along the layer, so a run that decreases is
			// pooled to its mean.
			type pool struct{ sum, count float64 }
			var pools []pool
			offsets := make([]float64, len(layer))
			for n, i := range layer {
				if n > 0 {
					offsets[n] = offsets[n-1] + (lay.sizes[layer[n-1]][k]+lay.sizes[i][k])/2 + nodeGap
				}
				p := pool{mean(neighbours(i), place(i), place) - offsets[n], 1}
				for len(pools) > 0 {
					last := pools[len(pools)-1]
					if last.sum*p.count <= p.sum*last.count {
						break
					}
					p = pool{p.sum + last.sum, p.count + last.count}
					pools = pools[:len(pools)-1]
				}
				pools = append(pools, p)
			}
			n := 0
			for _, p := range pools {
				for range int(p.count) {
					lay.centres[layer[n]][k] = math.Round(p.sum/p.count + offsets[n])
					n++
				}
			}
		})
	}
}

// fitFrame moves everything into the cluster's box, below its title.
func (lay *layout) fitFrame() {
	mins := point{math.Inf(1), math.Inf(1)}
	maxs := point{math.Inf(-1), math.Inf(-1)}
	include := func(centre, size point) {
		for k := range 2 {
			mins[k] = min(mins[k], centre[k]-size[k]/2)
			maxs[k] = max(maxs[k], centre[k]+size[k]/2)
		}
	}
	for i := range lay.centres {
		include(lay.centres[i], lay.sizes[i])
	}
	for i, c := range lay.curves {
		include(c.label, point{textWidth(lay.Edges[i].Label, labelSize), labelSize})
		include(c.points[1], point{})
	}
	move := func(p *point) {
		p[0] = p[0] - mins[0] + clusterPadding
		p[1] = p[1] - mins[1] + clusterPadding + titleHeight
	}
	for i := range lay.centres {
		move(&lay.centres[i])
	}
	for i := range lay.curves {
		move(&lay.curves[i].label)
		for n := range lay.curves[i].points {
			move(&lay.curves[i].points[n])
		}
	}
	width := max(maxs[0]-mins[0], textWidth(lay.Title, fontSize))
	lay.size = point{math.Ceil(width) + 2*clusterPadding, math.Ceil(maxs[1]-mins[1]) + 2*clusterPadding + titleHeight}
}
