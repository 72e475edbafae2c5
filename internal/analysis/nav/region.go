package nav

import (
	"cmp"
	"context"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// maxRegionColumns is the most columns that a Region may have.
const maxRegionColumns = 1_000_000

// Region is a flood fill of every origin that the player could reach by flying, and a little more.
// Unlike the nodes and edges it is conservative: the player cannot reach a point outside it.
//
// It is made of the grid's cells. A cell counts as closed at some height only if the player's box would be in solid at
// every point of the cell. That is so if a box that is narrower by a cell's width is in solid at the cell's centre.
type Region struct {
	graph    *Graph
	box      geom.Box
	isClosed []bool
	columns  map[cell][]regionSpan
	queue    []cell
	// isUnbounded is set once the region is no longer known to contain the player.
	isUnbounded bool
}

// regionSpan is a free span of one of a region's columns.
type regionSpan struct {
	span
	isInside, isExpanded bool
}

// NewRegion returns an empty region. The solid gates that isClosed marks block it in their
// first pose, and the other gates are ignored.
func (g *Graph) NewRegion(isClosed []bool) *Region {
	const spare = 0.5 // for rounding
	shrink := g.Spacing/2 + spare
	box := classes.PlayerBox.Grown(geom.Vec{-shrink, -shrink, -spare})
	return &Region{graph: g, box: box, isClosed: isClosed, columns: map[cell][]regionSpan{}}
}

func (r *Region) column(c cell) []regionSpan {
	graph, at := r.graph, r.graph.cellCentre(c)
	spans, known := r.columns[c]
	if known || graph.bounds.Nearest(at).Vec2() != at.Vec2() {
		return spans
	}
	solid := graph.solidSpans(nil, graph.worldModel, r.box, at, geom.Vec{})
	graph.gateTree.Touching(graph.verticalLine(at), func(item int) {
		if gate := &graph.Gates[item]; r.isClosed[item] && gate.Kind == GateSolid {
			solid = graph.solidSpans(solid, gate.model, r.box, at, gate.Poses[0])
		}
	})
	slices.SortFunc(solid, func(a, b span) int { return cmp.Compare(b.high, a.high) })
	ceiling := math.Inf(1)
	for _, s := range append(solid, span{low: math.Inf(-1), high: math.Inf(-1)}) {
		if s.high < ceiling {
			spans = append(spans, regionSpan{span: span{low: s.high, high: ceiling}})
		}
		ceiling = min(ceiling, s.low)
	}
	r.columns[c] = spans
	return spans
}

// include adds a column's free spans between two heights to the region, and reports whether there are any.
func (r *Region) include(c cell, low, high float64) (isFree bool) {
	spans := r.column(c)
	for i := range spans {
		if open := &spans[i]; open.low <= high && open.high >= low {
			isFree = true
			if !open.isInside {
				open.isInside = true
				r.queue = append(r.queue, c)
			}
		}
	}
	return isFree
}

// FillFrom adds all that can be reached from an origin, and reports whether the region is
// still known to contain the player. It is not if the origin is in solid, from where the
// player may come out anywhere, or if the region grows too large.
func (r *Region) FillFrom(ctx context.Context, origin geom.Vec) bool {
	r.isUnbounded = !r.include(r.graph.cellAt(origin), origin[2], origin[2]) || r.isUnbounded
	for count := 0; len(r.queue) > 0 && !r.isUnbounded; count++ {
		c := r.queue[0]
		r.queue = r.queue[1:]
		r.isUnbounded = len(r.columns) > maxRegionColumns || count%1024 == 0 && ctx.Err() != nil
		for i := range r.columns[c] {
			if open := &r.columns[c][i]; open.isInside && !open.isExpanded {
				open.isExpanded = true
				for side := range len(sides) / 2 {
					r.include(c.neighbour(side), open.low, open.high)
				}
			}
		}
	}
	return !r.isUnbounded
}

// Touches reports whether the region may contain an origin that is in a box.
func (r *Region) Touches(box geom.Box) bool {
	graph := r.graph
	// Everything beyond the graph's bounds is as open as the cells along the bounds.
	inner := graph.bounds.Inset(graph.Spacing)
	low := graph.cellAt(inner.Nearest(box.Min))
	high := graph.cellAt(inner.Nearest(box.Max))
	overlaps := func(spans []regionSpan) bool {
		return slices.ContainsFunc(spans, func(open regionSpan) bool {
			return open.isInside && open.low <= box.Max[2] && open.high >= box.Min[2]
		})
	}
	if float64(high.x-low.x+1)*float64(high.y-low.y+1) > float64(len(r.columns)) {
		for c, spans := range r.columns {
			if c.x >= low.x && c.x <= high.x && c.y >= low.y && c.y <= high.y && overlaps(spans) {
				return true
			}
		}
		return false
	}
	for y := low.y; y <= high.y; y++ {
		for x := low.x; x <= high.x; x++ {
			if overlaps(r.columns[cell{x, y}]) {
				return true
			}
		}
	}
	return false
}
