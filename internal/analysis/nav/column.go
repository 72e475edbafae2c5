package nav

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

const (
	// slack is the least height, in map units, that counts as room or as overlap.
	slack = 2 * geom.StopDistance
	// layer is the height between the spots of one column, in water and in the air.
	layer = 64
	// mostLayers bounds those of one span.
	mostLayers = 64
	// treading is how far below a surface the player's origin is as he swims along it.
	treading = 8
	// tileSide is in columns.
	tileSide = 8
	// MostInColumn bounds the triggers, and the poses of solid gates, in one column. The work on it grows as their cube.
	MostInColumn = 512
)

// offGrid keeps the columns off the lines that levels are built on. There the player's box
// would fit gaps of just its own width, which he cannot get through.
var offGrid = geom.Vec{2.75, -2.5}

// cell is a column's place on the grid, or a tile's.
type cell struct{ x, y int32 }

// span is a range of heights for the player's origin.
type span struct {
	low, high float64
	// upright is the upward part of the normal at its top, if it is solid, and else of what is under it.
	upright float64
}

func (s span) holds(z float64) bool { return z >= s.low-slack && z <= s.high }

// cover is the span that a solid gate takes up in one pose.
type cover struct {
	span
	gate int32
	pose uint8
}

type column struct {
	isMade bool
	free   []span // of the world, from the top
	covers []cover
	places []Place // from the top
}

type tile struct {
	columns [tileSide * tileSide]column
	// landings lists the spots that a leap may be for, once hasLandings is set.
	landings    []Place
	hasLandings bool
}

func (t *Terrain) cellAt(p geom.Vec) cell {
	const farthest = 1 << 28
	index := func(x float64) int32 { return int32(min(max(math.Floor(x/t.Step), -farthest), farthest)) }
	return cell{index(p[0] - offGrid[0]), index(p[1] - offGrid[1])}
}

func (t *Terrain) middle(c cell) geom.Vec {
	return geom.Vec{(float64(c.x) + 0.5) * t.Step, (float64(c.y) + 0.5) * t.Step}.Add(offGrid)
}

func (c cell) tile() cell { return cell{c.x &^ (tileSide - 1), c.y &^ (tileSide - 1)} }

func (t *Terrain) tile(c cell) *tile {
	found := t.tiles[c.tile()]
	if found == nil {
		found = &tile{}
		t.tiles[c.tile()] = found
	}
	return found
}

func (t *Terrain) column(c cell) *column {
	if t.IsFull() && t.tiles[c.tile()] == nil {
		return &column{}
	}
	col := &t.tile(c).columns[c.y&(tileSide-1)*tileSide+c.x&(tileSide-1)]
	if !col.isMade && !t.IsCutOff() {
		t.survey(c, col)
	}
	return col
}

// mostColumns bounds those of one box, at that of a trigger over a whole large level.
const mostColumns = 1 << 17

// Within yields the places in a box. Of a huge one it yields a sample.
func (t *Terrain) Within(box geom.Box) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		low := t.cellAt(t.bounds.Nearest(box.Min))
		high := t.cellAt(t.bounds.Nearest(box.Max))
		stride := int32(math.Ceil(math.Sqrt(float64(high.x-low.x+1) * float64(high.y-low.y+1) / mostColumns)))
		for y := low.y; y <= high.y; y += stride {
			for x := low.x; x <= high.x; x += stride {
				for _, p := range t.column(cell{x, y}).places {
					if box.Contains(t.At(p).At) && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// plumb lowers a box through some solids, at a place as seen from above, and
// appends the spans of its origin in which it is in them, from the top.
func (t *Terrain) plumb(found []span, solids *geom.CollisionModel, box geom.Box, at, offset geom.Vec) []span {
	top, height := t.bounds.Max[2], t.bounds.Size()[2]
	at[2] = top
	t.stretches = solids.Spans(t.stretches[:0], &geom.Sweep{Box: box.Moved(at.Sub(offset)), Delta: geom.Vec{2: -height}})
	start := len(found)
	for _, s := range t.stretches {
		next := span{top - s.Leave*height, top - s.Enter*height, s.Normal[2]}
		if len(found) == start || next.high < found[len(found)-1].low-slack {
			found = append(found, next)
			continue
		}
		last := &found[len(found)-1]
		last.low = min(last.low, next.low)
		if last.high-next.high < slack {
			last.upright = max(last.upright, next.upright)
		}
	}
	return found
}

// between returns the free spans that solid ones leave.
func between(solid []span) []span {
	free := make([]span, 0, len(solid)+1)
	ceiling := math.Inf(1)
	for _, s := range solid {
		free = append(free, span{s.rest(), ceiling, s.upright})
		ceiling = s.low
	}
	return append(free, span{low: math.Inf(-1), high: ceiling})
}

// rest returns the height at which the player rests on a solid span.
func (s span) rest() float64 {
	return s.high + (geom.StopDistance+geom.TouchEpsilon)/max(s.upright, 0.5)
}

// line returns the upright one through a point, from the bottom of the level to its top.
func (t *Terrain) line(at geom.Vec) geom.Box {
	return geom.Box{Min: geom.Vec{at[0], at[1], t.bounds.Min[2]}, Max: geom.Vec{at[0], at[1], t.bounds.Max[2]}}
}

// survey finds a column's spans and spots.
func (t *Terrain) survey(c cell, col *column) {
	at := t.middle(c)
	col.isMade = true
	if t.bounds.Nearest(at).Vec2() != at.Vec2() || t.IsFull() {
		return
	}
	var room [8]span
	col.free = between(t.plumb(room[:0], t.solids, classes.PlayerBox, at, geom.Vec{}))
	line := t.line(at)
	var triggers []int32
	var marks []geom.Box
	t.markers.Touching(line, func(item int) { marks = append(marks, t.marks[item]) })
	if t.ranges.AnyTouching(line, func(item int) bool {
		g := &t.Gates[item]
		if g.Nature != Solid {
			triggers = append(triggers, int32(item))
			marks = append(marks, g.Zone)
			return len(triggers) > MostInColumn
		}
		for pose, origin := range g.Poses {
			if g.Zone.Moved(origin).Touches(line) {
				for _, s := range t.plumb(room[:0], g.solids, classes.PlayerBox, at, origin) {
					col.covers = append(col.covers, cover{s, int32(item), uint8(pose)})
				}
			}
		}
		return len(col.covers) > MostInColumn
	}) {
		col.free, col.covers, t.Crowd = nil, nil, cmp.Or(t.Crowd, new(at))
		return
	}
	t.links += len(col.covers)
	pools := t.plumb(room[:0], t.world.Liquids(), geom.PointBox(geom.Vec{}), at, geom.Vec{})
	for _, free := range col.free {
		f := filler{t, col, Spot{At: at, Gate: NoGate, Carrier: NoGate, Hurter: NoGate, cell: c, span: free}, triggers, len(pools) > 0, len(col.places)}
		f.addFloors()
		f.addSwims(pools)
		f.addMarks(marks)
	}
	slices.SortStableFunc(col.places, func(a, b Place) int { return cmp.Compare(t.At(b).At[2], t.At(a).At[2]) })
}
