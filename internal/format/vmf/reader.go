package vmf

import (
	"slices"
	"strconv"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Parse reads a map from the bytes of a file. An error is a [*diag.Error].
func Parse(file, text string) (*level.Map, error) {
	m := &level.Map{File: file, Game: level.Source}
	r := reader{Map: m}
	root, err := parseTree(file, m.Decode(text))
	if err != nil {
		return nil, err
	}
	m.VMF = root
	for i := range root.Items {
		r.rejectMisplaced(&root.Items[i], "solid", "side", "connections")
		if n := &root.Items[i]; !n.IsBlock {
			r.fail(n, `the key %s is in no block: there is a "}" too many before it`, diag.Quote(n.Name))
		}
	}
	claimBlocks(root, isEntity, false, r.entity)
	if r.err != nil {
		return nil, r.err
	}
	isFileBlock := func(n level.Node) bool { return slices.ContainsFunc(fileBlocks, n.Is) }
	if len(m.Entities) == 0 && !slices.ContainsFunc(root.Items, isFileBlock) {
		return nil, diag.Errorf(m.Pos(1), "this is neither a .map file, nor a VMF with a world or an entity")
	}
	return m, nil
}

// fileBlocks are the names of the editor's own blocks at the top level of a file.
var fileBlocks = []string{"versioninfo", "visgroups", "viewsettings", "cameras", "cordon", "cordons"}

func isBlock(n *level.Node, name string) bool { return n.IsBlock && n.Is(name) }
func isEntity(n *level.Node) bool             { return isBlock(n, "entity") || isBlock(n, "world") }
func isSolid(n *level.Node) bool              { return isBlock(n, "solid") }
func isSide(n *level.Node) bool               { return isBlock(n, "side") }

// claimBlocks calls read for each block of a kind, also within "hidden" blocks, and marks them as being in the model.
func claimBlocks(
	parent *level.Node, isKind func(*level.Node) bool, hidden bool, read func(n *level.Node, hidden bool),
) {
	for i := range parent.Items {
		switch n := &parent.Items[i]; {
		case isKind(n):
			n.InModel = true
			read(n, hidden)
		case isBlock(n, "hidden"):
			n.InModel = true
			claimBlocks(n, isKind, true, read)
		}
	}
}

// reader builds the model from the tree of nodes. The first error is kept.
type reader struct {
	*level.Map
	counts limit.Counter
	err    error
}

// count adds objects of a kind that a node holds, and reports whether reading should go on.
func (r *reader) count(n *level.Node, kind limit.Kind, count int) bool {
	if err := r.counts.Add(kind, count); err != nil {
		r.fail(n, "by here the map has %v", err)
	}
	return r.err == nil
}

func (r *reader) fail(n *level.Node, format string, args ...any) {
	if r.err == nil {
		r.err = diag.Errorf(r.Pos(n.Line), format, args...)
	}
}

// rejectMisplaced fails on a block that belongs at another depth. A missing brace and an extra brace can balance, so
// the parser does not catch that.
func (r *reader) rejectMisplaced(n *level.Node, names ...string) {
	if n.IsBlock && slices.ContainsFunc(names, n.Is) {
		r.fail(n, "the block %s does not belong here: a brace before it is missing, or one too many", diag.Quote(n.Name))
	}
}

func (r *reader) entity(n *level.Node, hidden bool) {
	if !r.count(n, limit.Entities, 1) {
		return
	}
	e := &level.Entity{ID: len(r.Entities), Line: n.Line, Hidden: hidden, VMF: n}
	for i := range n.Items {
		switch item := &n.Items[i]; {
		case !item.IsBlock:
			item.InModel = true
			e.Pairs = append(e.Pairs, level.Pair{Key: item.Name, Value: item.Value})
		case item.Is("connections"):
			item.InModel = true
			for _, item := range item.Items {
				if c := level.ParseConnection(item.Name, item.Value); !item.IsBlock {
					c.Line = item.Line
					e.Connections = append(e.Connections, c)
				}
			}
		default:
			r.rejectMisplaced(item, "world", "entity", "side")
		}
	}
	r.count(n, limit.Keys, len(e.Pairs)+len(e.Connections))
	e.SetPairs(e.Pairs)
	if _, has := e.Lookup("classname"); !has && n.Is("world") {
		e.Set("classname", "worldspawn")
	}
	claimBlocks(n, isSolid, false, func(solid *level.Node, hidden bool) {
		if r.count(solid, limit.Brushes, 1) {
			e.Brushes = append(e.Brushes, r.brush(solid, hidden))
		}
	})
	r.Entities = append(r.Entities, e)
}

func (r *reader) brush(n *level.Node, hidden bool) level.Brush {
	b := level.Brush{Line: n.Line, Hidden: hidden, VMF: n}
	b.Faces = make([]level.Face, 0, min(len(n.Items), geom.MaxPlanes))
	for i := range n.Items {
		item := &n.Items[i]
		r.rejectMisplaced(item, "solid", "entity")
		if isSide(item) && r.count(item, limit.Faces, 1) {
			item.InModel = true
			b.Faces = append(b.Faces, r.face(item))
		}
	}
	return b
}

// defaultScale is the texture scale of a side that states no axes.
const defaultScale = 0.25

func (r *reader) face(n *level.Node) level.Face {
	f := level.Face{VMF: n, Scale: [2]float64{defaultScale, defaultScale}}
	if plane := r.numbers(n, "plane", 9, "three points, (x y z) (x y z) (x y z)"); plane != nil {
		f.Points = [3]geom.Vec{geom.Vec(plane), geom.Vec(plane[3:]), geom.Vec(plane[6:])}
	} else {
		r.fail(n, `this side has no "plane"`)
	}
	f.ToValve()
	for k, name := range axisNames {
		if axis := r.numbers(n, name, 5, "[x y z offset] scale"); axis != nil {
			f.Axes[k] = geom.Vec(axis)
			f.Offset[k] = axis[3]
			f.Scale[k] = axis[4]
		}
	}
	if rotation := r.numbers(n, "rotation", 1, "a number"); rotation != nil {
		f.Rotation = rotation[0]
	}
	if material := claimPair(n, "material"); material != nil {
		f.Texture = material.Value
	}
	for i := range n.Items {
		item := &n.Items[i]
		r.rejectMisplaced(item, "side", "solid")
		if isBlock(item, "dispinfo") {
			item.InModel = true
			f.Displacement = r.displacement(item)
		}
	}
	return f
}

var axisNames = [2]string{"uaxis", "vaxis"}

// claimPair returns the effective pair of a key that may be repeated, or nil. It marks the pair as being in the model.
func claimPair(block *level.Node, name string) *level.Node {
	pair := block.Last(name)
	if pair != nil {
		pair.InModel = true
	}
	return pair
}

// numbers reads a pair that must have count numbers. It returns nil if the pair is missing or wrong.
func (r *reader) numbers(block *level.Node, name string, count int, want string) []float64 {
	pair := claimPair(block, name)
	if pair == nil {
		return nil
	}
	numbers, ok := decimal.ParseList(pair.Value)
	if !ok || len(numbers) != count {
		r.fail(pair, "%s should be %s, not %s", diag.Quote(pair.Name), want, diag.Quote(pair.Value))
		return nil
	}
	return numbers
}

func (r *reader) displacement(n *level.Node) *level.Displacement {
	power := r.numbers(n, "power", 1, "2, 3 or 4")
	start := r.numbers(n, "startposition", 3, "[x y z]")
	if power == nil || start == nil {
		r.fail(n, `this displacement needs a "power" and a "startposition"`)
		return nil
	}
	if !level.IsDisplacementPower(power[0]) {
		r.fail(n.Last("power"), `"power" should be 2, 3 or 4, not %g`, power[0])
		return nil
	}
	d := &level.Displacement{Power: int(power[0]), Start: geom.Vec(start), VMF: n}
	if elevation := r.numbers(n, "elevation", 1, "a number"); elevation != nil {
		d.Elevation = elevation[0]
	}
	for i := range n.Items {
		item := &n.Items[i]
		if item.IsBlock && len(item.Items) > 0 && len(d.Grids) < limit.MaxGrids && d.Rows(item.Name) == nil {
			r.grid(d, item)
		}
	}
	return d
}

func rowName(row int) string { return "row" + strconv.Itoa(row) }

// grid reads a displacement's block of rows. An unknown block is left to the editor, unless it is a square of numbers.
func (r *reader) grid(d *level.Displacement, n *level.Node) {
	g := level.Grid{Name: n.Name}
	side := 1<<d.Power + 1
	size := level.GridEntrySize(n.Name)
	for row := range side {
		pair := n.Last(rowName(row))
		if pair == nil && size > 0 {
			r.fail(n, "%s has no %q, which a power of %d calls for", diag.Quote(n.Name), rowName(row), d.Power)
		}
		if pair == nil {
			break
		}
		numbers, _ := decimal.ParseList(pair.Value)
		if size > 0 && len(numbers) != side*size {
			r.fail(pair, "this row of %s should be %d numbers", diag.Quote(n.Name), side*size)
		}
		g.Rows = append(g.Rows, numbers)
	}
	if d.Fits(g) && len(g.Rows[0]) > 0 {
		n.InModel = true
		d.Grids = append(d.Grids, g)
	}
}
