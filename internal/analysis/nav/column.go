package nav

import (
	"cmp"
	"iter"
	"math"
	"slices"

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
	// tileSide is the width of a tile, in columns.
	tileSide = 8
	// MaxGatesPerColumn is the most triggers, and the most poses of solid gates, in one column.
	// The work on a column grows as the cube of their number.
	MaxGatesPerColumn = 512
)

// gridOffset keeps the columns off the grid lines that levels are built on. On those lines the
// player's box would fit gaps of exactly its own width, which a real player cannot get through.
var gridOffset = geom.Vec{2.75, -2.5}

// cell is the position of a column on the grid. A tile has the position of its first column.
type cell struct{ x, y int32 }

// span is a range of heights for the player's origin.
type span struct {
	low, high float64
	// normalZ is the upward part of a surface's normal: the top of a solid span, or the floor under a free span.
	normalZ float64
}

func (s span) contains(z float64) bool { return z >= s.low-heightEpsilon && z <= s.high }

// gateSpan is the span that a solid gate takes up in one pose.
type gateSpan struct {
	span
	gate int32
	pose uint8
}

// column holds the spans and nodes on the vertical line through the centre of a cell.
type column struct {
	isBuilt   bool
	free      []span // the spans that the world leaves free, from the top
	gateSpans []gateSpan
	nodes     []NodeID // from the top
}

// tile is a square block of columns, which are allocated together.
type tile struct {
	columns [tileSide * tileSide]column
	// landings caches the nodes on which a jump may end. It is valid once hasLandings is set.
	landings    []NodeID
	hasLandings bool
}

func (g *Graph) cellAt(p geom.Vec) cell {
	const maxIndex = 1 << 28
	index := func(x float64) int32 { return int32(min(max(math.Floor(x/g.Spacing), -maxIndex), maxIndex)) }
	return cell{index(p[0] - gridOffset[0]), index(p[1] - gridOffset[1])}
}

func (g *Graph) cellCentre(c cell) geom.Vec {
	return geom.Vec{(float64(c.x) + 0.5) * g.Spacing, (float64(c.y) + 0.5) * g.Spacing}.Add(gridOffset)
}

func (c cell) tile() cell { return cell{c.x &^ (tileSide - 1), c.y &^ (tileSide - 1)} }

func (g *Graph) tile(c cell) *tile {
	found := g.tiles[c.tile()]
	if found == nil {
		found = &tile{}
		g.tiles[c.tile()] = found
	}
	return found
}

// column returns a cell's column, and builds it on first use. The column is empty if the
// graph is full or cancelled before then.
func (g *Graph) column(c cell) *column {
	if g.IsFull() && g.tiles[c.tile()] == nil {
		return &column{}
	}
	col := &g.tile(c).columns[c.y&(tileSide-1)*tileSide+c.x&(tileSide-1)]
	if !col.isBuilt && !g.IsCancelled() {
		g.buildColumn(c, col)
	}
	return col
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
				for _, id := range g.column(cell{x, y}).nodes {
					if box.Contains(g.Node(id).Origin) && !yield(id) {
						return
					}
				}
			}
		}
	}
}

// solidSpans sweeps a box down through a collision model, which is moved by offset, at the x
// and y of a point. It appends the spans of origins at which the box is in solid, from the top.
func (g *Graph) solidSpans(found []span, solids sim.Collider, box geom.Box, at, offset geom.Vec) []span {
	top, height := g.bounds.Max[2], g.bounds.Size()[2]
	at[2] = top
	g.scratch = solids.Spans(g.scratch[:0], geom.Sweep{Box: box.Moved(at.Sub(offset)), Delta: geom.Vec{2: -height}})
	start := len(found)
	for _, s := range g.scratch {
		next := span{top - s.Leave*height, top - s.Enter*height, s.Normal[2]}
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

// freeSpans returns the free spans around and between solid spans. Both lists run from the top.
func freeSpans(solid []span) []span {
	free := make([]span, 0, len(solid)+1)
	ceiling := math.Inf(1)
	for _, s := range solid {
		free = append(free, span{s.restHeight(), ceiling, s.normalZ})
		ceiling = s.low
	}
	return append(free, span{low: math.Inf(-1), high: ceiling})
}

// restHeight returns the height at which the player rests on a solid span.
func (s span) restHeight() float64 {
	return s.high + (geom.StopDistance+geom.TouchEpsilon)/max(s.normalZ, 0.5)
}

// verticalLine returns the vertical line through a point, from the bottom of the level to its top.
func (g *Graph) verticalLine(at geom.Vec) geom.Box {
	return geom.Box{Min: geom.Vec{at[0], at[1], g.bounds.Min[2]}, Max: geom.Vec{at[0], at[1], g.bounds.Max[2]}}
}

// buildColumn finds a column's spans and nodes.
func (g *Graph) buildColumn(c cell, col *column) {
	at := g.cellCentre(c)
	col.isBuilt = true
	if g.bounds.Nearest(at).Vec2() != at.Vec2() || g.IsFull() {
		return
	}
	var buffer [8]span
	col.free = freeSpans(g.solidSpans(buffer[:0], g.worldModel, classes.PlayerBox, at, geom.Vec{}))
	line := g.verticalLine(at)
	var triggers []int32
	var zones []geom.Box
	g.targetTree.Touching(line, func(item int) { zones = append(zones, g.targetZones[item]) })
	isOvercrowded := g.gateTree.AnyTouching(line, func(item int) bool {
		gate := &g.Gates[item]
		if gate.Kind != GateSolid {
			triggers = append(triggers, int32(item))
			zones = append(zones, gate.Zone)
			return len(triggers) > MaxGatesPerColumn
		}
		for pose, origin := range gate.Poses {
			if gate.Zone.Moved(origin).Touches(line) {
				for _, s := range g.solidSpans(buffer[:0], gate.model, classes.PlayerBox, at, origin) {
					col.gateSpans = append(col.gateSpans, gateSpan{s, int32(item), uint8(pose)})
				}
			}
		}
		return len(col.gateSpans) > MaxGatesPerColumn
	})
	if isOvercrowded {
		col.free = nil
		col.gateSpans = nil
		g.Overcrowded = cmp.Or(g.Overcrowded, new(at))
		return
	}
	g.numLinks += len(col.gateSpans)
	pools := g.solidSpans(buffer[:0], g.world.Liquids(), geom.PointBox(geom.Vec{}), at, geom.Vec{})
	for _, free := range col.free {
		builder := nodeBuilder{
			Graph:     g,
			column:    col,
			template:  Node{Origin: at, Gate: NoGate, Transport: NoGate, HurtGate: NoGate, cell: c, span: free},
			triggers:  triggers,
			hasLiquid: len(pools) > 0,
			firstNode: len(col.nodes),
		}
		builder.addFloorNodes()
		builder.addWaterNodes(pools)
		builder.addAirNodes(zones)
	}
	slices.SortStableFunc(col.nodes, func(a, b NodeID) int {
		return cmp.Compare(g.Node(b).Origin[2], g.Node(a).Origin[2])
	})
}
