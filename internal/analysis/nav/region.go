package nav

import (
	"cmp"
	"context"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// maxRegionSpans is the most free spans that a Region may have. A column through one room has three.
const maxRegionSpans = 5_000_000

// Region is a flood fill of every origin that the player could reach by flying, and a little more.
// Unlike the nodes and edges it is conservative: the player cannot reach a point outside it.
//
// It is made of the grid's cells. A cell counts as closed at some height only if the player's box would be in solid at
// every point of the cell. That is so if a box that is narrower by a cell's width is in solid at the cell's centre.
type Region struct {
	graph    *Graph
	box      geom.Box
	closed   []*geom.Vec
	ceiling  float64
	tiles    map[cell]*regionTile
	numSpans int
	queue    []cell
	// isUnbounded is set once the region is no longer known to contain the player.
	isUnbounded bool
}

// regionTile holds the free spans of a square block of a region's columns.
type regionTile struct {
	spans []regionSpan
	// columns holds each column's range of spans, which is empty until the column is first used.
	columns [tileSide * tileSide]struct{ start, end int32 }
}

// spansOf returns the spans that have been found for a cell of the tile.
func (t *regionTile) spansOf(c cell) []regionSpan {
	col := t.columns[c.indexInTile()]
	return t.spans[col.start:col.end]
}

// regionSpan is a free span of one of a region's columns.
type regionSpan struct {
	low, high            float32
	isInside, isExpanded bool
}

// newRegionSpan returns a span that contains the heights from low to high, however they are rounded.
func newRegionSpan(low, high float64) regionSpan {
	infinity := float32(math.Inf(1))
	return regionSpan{low: math.Nextafter32(float32(low), -infinity), high: math.Nextafter32(float32(high), infinity)}
}

func (s *regionSpan) overlaps(low, high float64) bool {
	return float64(s.low) <= high && float64(s.high) >= low
}

// NewRegion returns an empty region that is to stay below a height. A solid gate blocks it if closed has the gate's
// origin, and the other gates are ignored.
func (g *Graph) NewRegion(closed []*geom.Vec, ceiling float64) *Region {
	const spare = 0.5 // for rounding
	shrink := g.Spacing/2 + spare
	box := classes.PlayerBox.Grown(geom.Vec{-shrink, -shrink, -spare})
	return &Region{graph: g, box: box, closed: closed, ceiling: ceiling, tiles: map[cell]*regionTile{}}
}

// column returns a cell's free spans, and finds them on first use. They may move when another column is first used.
func (r *Region) column(c cell) []regionSpan {
	graph, at := r.graph, r.graph.cellCentre(c)
	t := r.tiles[c.tile()]
	if t == nil {
		t = &regionTile{}
		r.tiles[c.tile()] = t
	}
	if spans := t.spansOf(c); len(spans) > 0 || graph.bounds.Nearest(at).Vec2() != at.Vec2() {
		return spans
	}
	solid := graph.solidSpans(make([]surfaceSpan, 0, 16), graph.worldModel, r.box, at, geom.Vec{})
	graph.gateTree.Touching(graph.verticalLine(at), func(item int) {
		if gate := &graph.Gates[item]; item < len(r.closed) && r.closed[item] != nil && gate.Kind == GateSolid {
			solid = graph.solidSpans(solid, gate.model, r.box, at, *r.closed[item])
		}
	})
	slices.SortFunc(solid, func(a, b surfaceSpan) int { return cmp.Compare(b.high, a.high) })
	col := &t.columns[c.indexInTile()]
	col.start = int32(len(t.spans))
	ceiling := r.ceiling
	for _, s := range append(solid, surfaceSpan{span: span{math.Inf(-1), math.Inf(-1)}}) {
		if s.high < ceiling {
			t.spans = append(t.spans, newRegionSpan(s.high, ceiling))
			r.numSpans++
		}
		ceiling = min(ceiling, s.low)
	}
	col.end = int32(len(t.spans))
	return t.spansOf(c)
}

// include adds a column's free spans between two heights to the region, and reports whether there are any.
func (r *Region) include(c cell, low, high float64) (isFree bool) {
	spans := r.column(c)
	for i := range spans {
		if open := &spans[i]; open.overlaps(low, high) {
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
		r.isUnbounded = r.numSpans > maxRegionSpans || count%1024 == 0 && ctx.Err() != nil
		t := r.tiles[c.tile()]
		for i := range t.spansOf(c) {
			if open := t.spansOf(c)[i]; open.isInside && !open.isExpanded {
				t.spansOf(c)[i].isExpanded = true
				for side := range len(sides) / 2 {
					r.include(c.neighbour(side), float64(open.low), float64(open.high))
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
	isInside := func(open regionSpan) bool { return open.isInside && open.overlaps(box.Min[2], box.Max[2]) }
	touches := func(corner cell, t *regionTile) bool {
		for y := max(low.y, corner.y); y <= min(high.y, corner.y+tileSide-1); y++ {
			for x := max(low.x, corner.x); x <= min(high.x, corner.x+tileSide-1); x++ {
				if slices.ContainsFunc(t.spansOf(cell{x, y}), isInside) {
					return true
				}
			}
		}
		return false
	}
	if float64(high.x-low.x+1)*float64(high.y-low.y+1) > float64(len(r.tiles)*tileSide*tileSide) {
		for corner, t := range r.tiles {
			if touches(corner, t) {
				return true
			}
		}
		return false
	}
	for y := low.tile().y; y <= high.y; y += tileSide {
		for x := low.tile().x; x <= high.x; x += tileSide {
			if t := r.tiles[cell{x, y}]; t != nil && touches(cell{x, y}, t) {
				return true
			}
		}
	}
	return false
}
