package diagram

import (
	"math"
	"strings"
)

// point is x and y in pixels, or a size.
type point [2]float64

// figure is a cluster laid out, with its top left at 0 0.
type figure struct {
	*Cluster
	along   int // the axis along which the layers follow each other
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
	fontSize, labelSize = 12, 10
	lineHeight          = 15
	nodePadding         = 8
	clusterPadding      = 14
	titleHeight         = 18
	nodeGap             = 14
	bendWidth           = 4
	portGap             = 9
	loopReach           = 26
)

// textWidth is a little above the width of text in Helvetica or Arial.
func textWidth(text string, size float64) (width float64) {
	for _, r := range plain(text) {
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

// widest is the width from which a cluster is tried from top to bottom as well.
const widest = 1100

// layOut arranges a cluster from left to right, or from top to bottom if it is a long chain.
func layOut(c *Cluster) *figure {
	l := newLayering(c)
	across := l.arrange(c, 0)
	if across.size[0] <= widest {
		return across
	}
	if down := l.arrange(c, 1); max(down.size[0], down.size[1]) < across.size[0] {
		return down
	}
	return across
}

func (l *layering) arrange(c *Cluster, along int) *figure {
	f := &figure{Cluster: c, along: along, centres: make([]point, len(l.spots)), sizes: make([]point, len(l.spots))}
	for i := range f.sizes {
		f.sizes[i][1-along] = bendWidth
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
			f.sizes[i][0] = max(f.sizes[i][0], textWidth(line, size)+nodePadding+padding)
		}
		f.sizes[i][1] = float64(len(c.Nodes[i].Lines))*lineHeight + padding
	}
	f.spread(l)
	f.align(l)
	f.connect(l)
	f.frame()
	return f
}

// spread puts the layers one after another, with room for labels between. All of a layer is as deep as its deepest.
func (f *figure) spread(l *layering) {
	gaps := make([]float64, len(l.layers))
	for i, r := range l.routes {
		gap := &gaps[l.spots[r.spots[0]].layer]
		*gap = max(*gap, 36)
		if f.along == 0 {
			*gap = max(*gap, textWidth(f.Edges[i].Label, labelSize)+36)
		}
	}
	at := 0.0
	for k, layer := range l.layers {
		depth, fan := 0.0, 0
		for _, i := range layer {
			depth = max(depth, f.sizes[i][f.along])
			for _, next := range l.spots[i].after {
				fan = max(fan, len(l.spots[i].after), len(l.spots[next].before))
			}
		}
		for _, i := range layer {
			f.centres[i][f.along], f.sizes[i][f.along] = at+depth/2, depth
		}
		at += depth + gaps[k] + min(6*float64(fan), 120)
	}
}

// align moves each spot as near to its neighbours as the order of its layer allows.
func (f *figure) align(l *layering) {
	k := 1 - f.along
	place := func(i int) float64 { return f.centres[i][k] }
	for sweep := range sweeps + 1 {
		l.each(sweep%2 == 0, func(layer []int, neighbours func(int) []int) {
			// Take each spot's least offset from the first off the place that it wants.
			// What is left must not fall, so runs that would are pooled to their mean.
			type pool struct{ sum, count float64 }
			var pools []pool
			offsets := make([]float64, len(layer))
			for n, i := range layer {
				if n > 0 {
					offsets[n] = offsets[n-1] + (f.sizes[layer[n-1]][k]+f.sizes[i][k])/2 + nodeGap
				}
				p := pool{mean(neighbours(i), place(i), place) - offsets[n], 1}
				for ; len(pools) > 0 && pools[len(pools)-1].sum*p.count > p.sum*pools[len(pools)-1].count; pools = pools[:len(pools)-1] {
					p = pool{p.sum + pools[len(pools)-1].sum, p.count + pools[len(pools)-1].count}
				}
				pools = append(pools, p)
			}
			n := 0
			for _, p := range pools {
				for range int(p.count) {
					f.centres[layer[n]][k] = math.Round(p.sum/p.count + offsets[n])
					n++
				}
			}
		})
	}
}

// frame moves everything into the cluster's box, below its title.
func (f *figure) frame() {
	least := point{math.Inf(1), math.Inf(1)}
	most := point{math.Inf(-1), math.Inf(-1)}
	include := func(centre, size point) {
		for k := range 2 {
			least[k], most[k] = min(least[k], centre[k]-size[k]/2), max(most[k], centre[k]+size[k]/2)
		}
	}
	for i := range f.centres {
		include(f.centres[i], f.sizes[i])
	}
	for i, c := range f.curves {
		include(c.label, point{textWidth(f.Edges[i].Label, labelSize), labelSize})
		include(c.points[1], point{})
	}
	move := func(p *point) { p[0], p[1] = p[0]-least[0]+clusterPadding, p[1]-least[1]+clusterPadding+titleHeight }
	for i := range f.centres {
		move(&f.centres[i])
	}
	for i := range f.curves {
		move(&f.curves[i].label)
		for n := range f.curves[i].points {
			move(&f.curves[i].points[n])
		}
	}
	width := max(most[0]-least[0], textWidth(f.Title, fontSize))
	f.size = point{math.Ceil(width) + 2*clusterPadding, math.Ceil(most[1]-least[1]) + 2*clusterPadding + titleHeight}
}
