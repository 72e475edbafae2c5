package nav

import (
	"cmp"
	"iter"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const (
	// heightEpsilon is the least height, in map units, that counts as room or as overlap.
	heightEpsilon = 2 * geom.StopDistance
	// layerHeight is the vertical distance between the nodes of one column, in water and in the air.
	layerHeight = 64
	// maxLayers is the most layers of water nodes in one span. In deeper water the layers are farther apart.
	maxLayers = 64
	// surfaceDepth is how far below a liquid's surface the origin of a player who swims along the surface is.
	surfaceDepth = 8
	// MaxGatesPerColumn is the most triggers, and the most poses of solid gates, in one column.
	// The work on a column grows as the cube of their number.
	MaxGatesPerColumn = 512
)

// span is a range of heights for the player's origin.
type span struct{ low, high float64 }

// surfaceSpan is a span with the surface that the player may rest on: the top of a solid span, or the floor under
// a free span.
type surfaceSpan struct {
	span
	normalZ float64 // the upward part of the surface's normal
}

func (s span) contains(z float64) bool { return z >= s.low-heightEpsilon && z <= s.high }

// gateSpan is the span that a solid gate takes up in one pose.
type gateSpan struct {
	surfaceSpan
	gate int32
	pose uint8
}

// section is what a vertical line passes through. Columns that are alike share one, and it does not change.
type section struct {
	free      []surfaceSpan // the spans that the world leaves free, from the top
	gateSpans []gateSpan
}

// column holds the spans and nodes on the vertical line through the centre of a cell. Its nodes are built from the
// bottom, and only as high as they are asked for. So there are none on a roof that the player never comes near.
type column struct {
	*section // nil until the column is first used
	// top is the highest node so far. Node.below leads to the others.
	top NodeID
	// numUnbuilt is how many of the free spans, from the top, have yet to get their nodes.
	numUnbuilt int32
}

// column returns a cell's column, and finds its spans on first use. The column is empty if the
// graph is full or cancelled before then.
func (g *Graph) column(c cell) *column {
	t := g.tile(c)
	if t == nil {
		return &g.emptyColumn
	}
	col := &t.columns[c.indexInTile()]
	if col.section == nil {
		if g.IsCancelled() {
			return &g.emptyColumn
		}
		col.section = g.findSection(t, g.cellCentre(c))
		col.numUnbuilt = int32(len(col.free))
	}
	return col
}

// columnUpTo returns a cell's column with at least the nodes of the spans that start at or below a height.
func (g *Graph) columnUpTo(c cell, height float64) *column {
	// A node on a gate may lie a little below its span.
	height += 2 * heightEpsilon
	col := g.column(c)
	if col.numUnbuilt > 0 && col.free[col.numUnbuilt-1].low <= height && !g.IsFull() && !g.IsCancelled() {
		g.buildNodes(c, col, height)
	}
	return col
}

// nodesOf yields the nodes that a column has so far, from the top.
func (g *Graph) nodesOf(col *column) iter.Seq2[NodeID, *Node] {
	return func(yield func(NodeID, *Node) bool) {
		for id := col.top; id != 0; {
			n := g.Node(id)
			if !yield(id, n) {
				return
			}
			id = n.below
		}
	}
}

// maxQueryColumns is the most columns that NodesIn visits. It is enough for a trigger over a whole large level.
const maxQueryColumns = 1 << 17

// NodesIn yields the nodes in a box, and builds them if need be. For a huge box it yields only a sample.
func (g *Graph) NodesIn(box geom.Box) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		low := g.cellAt(g.bounds.Nearest(box.Min))
		high := g.cellAt(g.bounds.Nearest(box.Max))
		stride := int32(math.Ceil(math.Sqrt(float64(high.x-low.x+1) * float64(high.y-low.y+1) / maxQueryColumns)))
		for y := low.y; y <= high.y; y += stride {
			for x := low.x; x <= high.x; x += stride {
				for id, n := range g.nodesOf(g.columnUpTo(cell{x, y}, box.Max[2])) {
					if box.Contains(n.Origin) && !yield(id) {
						return
					}
				}
			}
		}
	}
}

// solidSpans sweeps a box down through a collision model, which is moved by offset, at the x
// and y of a point. It appends the spans of origins at which the box is in solid, from the top.
func (g *Graph) solidSpans(found []surfaceSpan, solids sim.Collider, box geom.Box, at, offset geom.Vec) []surfaceSpan {
	top, height := g.bounds.Max[2], g.bounds.Size()[2]
	at[2] = top
	g.scratch = solids.Spans(g.scratch[:0], geom.Sweep{Box: box.Moved(at.Sub(offset)), Delta: geom.Vec{2: -height}})
	start := len(found)
	for _, s := range g.scratch {
		next := surfaceSpan{span{top - s.Leave*height, top - s.Enter*height}, s.Normal[2]}
		if len(found) == start || next.high < found[len(found)-1].low-heightEpsilon {
			found = append(found, next)
			continue
		}
		last := &found[len(found)-1]
		last.low = min(last.low, next.low)
		if last.high-next.high < heightEpsilon {
			last.normalZ = max(last.normalZ, next.normalZ)
		}
	}
	return found
}

// appendFreeSpans appends the free spans around and between solid spans. Both lists run from the top.
func appendFreeSpans(free, solid []surfaceSpan) []surfaceSpan {
	ceiling := math.Inf(1)
	for _, s := range solid {
		free = append(free, surfaceSpan{span{s.restHeight(), ceiling}, s.normalZ})
		ceiling = s.low
	}
	return append(free, surfaceSpan{span: span{math.Inf(-1), ceiling}})
}

// restHeight returns the height at which the player rests on a solid span.
func (s surfaceSpan) restHeight() float64 {
	return s.high + (geom.StopDistance+geom.TouchEpsilon)/max(s.normalZ, 0.5)
}

// verticalLine returns the vertical line through a point, from the bottom of the level to its top.
func (g *Graph) verticalLine(at geom.Vec) geom.Box {
	return geom.Box{Min: geom.Vec{at[0], at[1], g.bounds.Min[2]}, Max: geom.Vec{at[0], at[1], g.bounds.Max[2]}}
}

// findSection returns the section at a point in a tile.
func (g *Graph) findSection(t *tile, at geom.Vec) *section {
	if g.playArea.Nearest(at).Vec2() != at.Vec2() || g.IsFull() {
		return g.emptyColumn.section
	}
	var solidBuffer, freeBuffer [16]surfaceSpan
	gateSpans := make([]gateSpan, 0, 8)
	numTriggers := 0
	line := g.verticalLine(at)
	isOvercrowded := g.gateTree.AnyTouching(line, func(item int) bool {
		gate := &g.Gates[item]
		if gate.Kind != GateSolid {
			numTriggers++
			return numTriggers > MaxGatesPerColumn
		}
		for pose, origin := range gate.Poses {
			if gate.Zone.Moved(origin).Touches(line) {
				for _, s := range g.solidSpans(solidBuffer[:0], gate.model, classes.PlayerBox, at, origin) {
					gateSpans = append(gateSpans, gateSpan{s, int32(item), uint8(pose)})
				}
			}
		}
		return len(gateSpans) > MaxGatesPerColumn
	})
	if isOvercrowded {
		g.Overcrowded = cmp.Or(g.Overcrowded, new(at))
		return g.emptyColumn.section
	}
	solid := g.solidSpans(solidBuffer[:0], g.worldModel, classes.PlayerBox, at, geom.Vec{})
	return g.shareSection(t, appendFreeSpans(freeBuffer[:0], solid), gateSpans)
}
