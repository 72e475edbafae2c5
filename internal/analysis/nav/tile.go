package nav

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// tileSide is the width of a tile, in columns.
	tileSide = 8
	// recentSide is the width, in tiles, of the largest square that Graph.recentTiles can hold.
	recentSide = 64
)

// gridOffset keeps the columns off the grid lines that levels are built on. On those lines the
// player's box would fit gaps of exactly its own width, which a real player cannot get through.
var gridOffset = geom.Vec{2.75, -2.5}

// cell is the position of a column on the grid. A tile has the position of its first column.
type cell struct{ x, y int32 }

// tile is a square block of columns, which are allocated together.
type tile struct {
	corner cell
	// sections holds the different sections of the tile's columns.
	sections []*section
	// landings caches the nodes up to landingsHeight on which a jump may end.
	landings       []NodeID
	landingsHeight float64
	columns        [tileSide * tileSide]column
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

// indexInTile returns the place of a cell's column among the columns of its tile.
func (c cell) indexInTile() int32 { return c.y&(tileSide-1)*tileSide + c.x&(tileSide-1) }

// tile returns the tile that a cell is in, and adds it on first use. It returns nil if the graph is full by then.
func (g *Graph) tile(c cell) *tile {
	recent := &g.recentTiles[uint32(c.y)/tileSide%recentSide][uint32(c.x)/tileSide%recentSide]
	if *recent != nil && (*recent).corner == c.tile() {
		return *recent
	}
	found := g.tiles[c.tile()]
	if found == nil && !g.IsFull() {
		found = &tile{corner: c.tile(), landingsHeight: math.Inf(-1)}
		g.tiles[c.tile()] = found
		g.numBytes += tileBytes + mapEntryBytes
	}
	*recent = found
	return found
}

// shareSection returns the section of a tile that has some spans, and adds it if there is none.
func (g *Graph) shareSection(t *tile, free []surfaceSpan, gateSpans []gateSpan) *section {
	for _, s := range slices.Backward(t.sections) {
		if slices.Equal(s.free, free) && slices.Equal(s.gateSpans, gateSpans) {
			return s
		}
	}
	s := &section{append([]surfaceSpan(nil), free...), append([]gateSpan(nil), gateSpans...)}
	t.sections = append(t.sections, s)
	g.numBytes += sectionBytes + len(free)*surfaceSpanBytes + len(gateSpans)*gateSpanBytes
	return s
}
