package level

import (
	"slices"
	"strings"

	"mappipe/internal/decimal"
	"mappipe/internal/geom"
)

// This file holds what only Source's VMF files have.

// Node is a pair or a block of a VMF file. A map, entity, brush or face keeps the
// block that it was read from, for the sake of its text and of all that only the
// editor uses. Nodes are shared between copies, and so are replaced, never changed.
type Node struct {
	Name, Value string
	IsBlock     bool
	// Held tells that the model holds its content, and has the last word on it.
	Held  bool
	Items []Node

	Line int
	Text Margin // around the value, or the items
}

// Is reports whether the node has a name, in which case plays no part.
func (n *Node) Is(name string) bool { return strings.EqualFold(n.Name, name) }

// Last returns the last pair of a block that has a name, or nil. The block may be nil.
func (n *Node) Last(name string) *Node {
	if n != nil {
		for i := range slices.Backward(n.Items) {
			if item := &n.Items[i]; !item.IsBlock && item.Is(name) {
				return item
			}
		}
	}
	return nil
}

// Changed returns a copy of a block in which change has been called on each node,
// at any depth, but for those that the model holds. The block may be nil.
func (n *Node) Changed(change func(*Node)) *Node {
	if n == nil {
		return nil
	}
	c := *n
	c.Items = slices.Clone(n.Items)
	for i := range c.Items {
		if item := &c.Items[i]; !item.Held {
			*item = *item.Changed(change)
			change(item)
		}
	}
	return &c
}

// Connection wires an entity's output to the input of others. Its fields are as written.
type Connection struct {
	Output                                 string
	Target, Input, Parameter, Delay, Times string
	// Escaped tells that ESC stands between the fields, as in the later games, and not a comma.
	Escaped bool
	Line    int
}

const escape = "\x1b"

// ParseConnection reads a pair of a "connections" block. Fields that it lacks are empty.
func ParseConnection(output, value string) Connection {
	c, separator := Connection{Output: output, Escaped: strings.Contains(value, escape)}, ","
	if c.Escaped {
		separator = escape
	}
	fields := [...]*string{&c.Target, &c.Input, &c.Parameter, &c.Delay, &c.Times}
	for i, text := range strings.SplitN(value, separator, len(fields)) {
		*fields[i] = text
	}
	return c
}

// IsConnection reports whether a key's value has the form of one, as it has outside a "connections" block.
func IsConnection(value string) bool {
	c := ParseConnection("", value)
	_, hasDelay := decimal.Parse(c.Delay)
	_, hasTimes := decimal.Parse(c.Times)
	return hasDelay && hasTimes
}

// Timing returns the delay in seconds, and how often it may fire, with -1 for no limit.
func (c Connection) Timing() (delay float64, times int) {
	const longest = 1e9
	delay, _ = decimal.Prefix(c.Delay)
	limit, _ := decimal.Prefix(c.Times)
	if times = int(min(limit, longest)); limit < 1 {
		times = -1
	}
	return min(max(delay, -longest), longest), times
}

// LooksLikeOutput reports whether a key is named as Source's outputs are.
func LooksLikeOutput(key string) bool {
	return len(key) > 3 && (strings.EqualFold(key[:2], "on") || strings.EqualFold(key[:3], "out"))
}

// IsWire reports whether a pair is a connection, as it is written in a compiled map.
func (p Pair) IsWire() bool { return LooksLikeOutput(p.Key) && IsConnection(p.Value) }

// Wires returns the entity's connections, and after them those that are among its keys.
func (e *Entity) Wires() []Connection {
	wires := slices.Clip(e.Connections)
	for _, pair := range e.Pairs {
		if pair.IsWire() {
			wires = append(wires, ParseConnection(pair.Key, pair.Value))
		}
	}
	return wires
}

// Value undoes [ParseConnection], and reports whether it reads back. Only ESC can part fields that hold commas.
func (c Connection) Value() (value string, ok bool) {
	separator, fields := ",", []string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}
	text := strings.Join(fields[:len(fields)-1], "")
	if c.Escaped || strings.Contains(text, ",") || strings.Contains(c.Times, escape) {
		separator = escape
	}
	return strings.Join(fields, separator), !strings.Contains(text, escape)
}

// Displacement bends a four-cornered face into a grid of vertices, 2^Power cells a side.
// Rows step clockwise from the corner nearest to Start, and a row's entries the other way.
type Displacement struct {
	Power     int
	Start     geom.Vec
	Elevation float64 // along the face's normal
	// Grids hold "normals", "distances", "offsets" and whatever else has an entry for each vertex or cell.
	Grids []Grid
	VMF   *Node
}

// Grid is a square of entries, each of which is a fixed count of numbers in its row.
type Grid struct {
	Name string
	Rows [][]float64
}

// IsSquare reports whether each row has as many entries as there are rows.
func (g Grid) IsSquare() bool {
	return len(g.Rows) > 0 && len(g.Rows[0])%len(g.Rows) == 0 &&
		!slices.ContainsFunc(g.Rows, func(row []float64) bool { return len(row) != len(g.Rows[0]) })
}

// EntrySize returns how many numbers each vertex has in a grid that shapes or paints
// a displacement, and 0 for any other name.
func EntrySize(grid string) int {
	switch strings.ToLower(grid) {
	case "normals", "offsets", "offset_normals":
		return 3
	case "distances", "alphas":
		return 1
	}
	return 0
}

// IsPower reports whether a displacement can have this power.
func IsPower(power float64) bool { return power == 2 || power == 3 || power == 4 }

// Fits reports whether a grid has the size that its name and the power call for.
func (d *Displacement) Fits(g Grid) bool {
	side, size := 1<<d.Power+1, EntrySize(g.Name)
	return g.IsSquare() && (size == 0 || len(g.Rows) == side && len(g.Rows[0]) == side*size)
}

// Rows returns the grid of a name, or nil, which stands for zeros.
func (d *Displacement) Rows(name string) [][]float64 {
	for _, g := range d.Grids {
		if strings.EqualFold(g.Name, name) {
			return g.Rows
		}
	}
	return nil
}

// Ensure writes out the zeros of a grid that is not there.
func (d *Displacement) Ensure(name string) {
	if side := 1<<d.Power + 1; d.Rows(name) == nil {
		size := side * EntrySize(name)
		d.Grids = append(d.Grids, Grid{name, slices.Collect(slices.Chunk(make([]float64, side*size), size))})
	}
}

// Clone returns a copy whose numbers can be edited without changing the original.
func (d *Displacement) Clone() *Displacement {
	c := *d
	c.Grids = slices.Clone(d.Grids)
	for i, g := range c.Grids {
		c.Grids[i].Rows = make([][]float64, len(g.Rows))
		for k, row := range g.Rows {
			c.Grids[i].Rows[k] = slices.Clone(row)
		}
	}
	return &c
}

// IsDisplaced reports whether one of the brush's faces is a displacement.
func (b Brush) IsDisplaced() bool {
	for i := range b.Faces {
		if b.Faces[i].Displacement != nil {
			return true
		}
	}
	return false
}
