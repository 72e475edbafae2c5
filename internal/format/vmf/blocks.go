package vmf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file writes the model back into VMF blocks: the blocks that it was read from, or new blocks.

func pair(name, value string) level.Node { return level.Node{Name: name, Value: value} }

func block(name string, items ...level.Node) level.Node {
	return level.Node{Name: name, IsBlock: true, Items: items}
}

// editableCopy returns a copy of a block whose items can be changed, or a new block if read is nil.
func editableCopy(source *level.Node, name string) level.Node {
	if source == nil {
		return block(name)
	}
	n := *source
	n.Name = cmp.Or(n.Name, name)
	n.IsBlock = true
	n.Items = slices.Clone(n.Items)
	return n
}

// insertPairs adds pairs to a block, after its existing pairs.
func insertPairs(n *level.Node, pairs ...level.Node) {
	at := len(n.Items)
	for at > 0 && n.Items[at-1].IsBlock {
		at--
	}
	n.Items = slices.Insert(n.Items, at, pairs...)
}

// child is an object of the model that is to become a block. Its source is the block that it was read from, or nil.
type child struct {
	source *level.Node
	hidden bool
	build  func() level.Node
}

// mergeChildren returns a block's items, with the children in place of the items of their kind. Each child stays where
// it was read. A child that is from no line of the file stays before the child that follows it, and the other children
// come after the last item of the kind.
func mergeChildren(parent *level.Node, isKind func(*level.Node) bool, children []child) (items []level.Node) {
	if parent == nil {
		parent = &level.Node{}
	}
	items, last := replaceChildren(parent, isKind, &children, false)
	if last < 0 {
		last = slices.IndexFunc(items, func(n level.Node) bool {
			return n.IsBlock && slices.ContainsFunc([]string{"editor", "group", "cameras", "cordon", "cordons"}, n.Is)
		})
	}
	if last < 0 {
		last = len(items)
	}
	others := make([]level.Node, len(children))
	for i, c := range children {
		others[i] = c.buildAlone()
	}
	return slices.Insert(items, last, others...)
}

// buildAlone returns the child's block, inside a "hidden" block of its own if it is hidden.
func (c child) buildAlone() level.Node {
	if c.hidden {
		return block("hidden", c.build())
	}
	return c.build()
}

func (c child) isNew() bool { return c.source == nil || c.source.Line == 0 }

// replaceChildren is the first half of [mergeChildren]: it places the children that stay where they were read, and
// removes them from the list. It also returns the index after the last item of the kind, or -1.
func replaceChildren(
	parent *level.Node, isKind func(*level.Node) bool, children *[]child, hidden bool,
) (items []level.Node, last int) {
	items = make([]level.Node, 0, len(parent.Items))
	last = -1
	for i := range parent.Items {
		n := &parent.Items[i]
		for !hidden && n.Line > 0 && (isKind(n) || isBlock(n, "hidden")) && len(*children) > 0 && (*children)[0].isNew() {
			items = append(items, (*children)[0].buildAlone())
			*children = (*children)[1:]
		}
		next := *children
		switch {
		case isKind(n):
			if len(next) > 0 && next[0].source != nil && next[0].source.Line == n.Line && next[0].hidden == hidden {
				items = append(items, next[0].build())
				*children = next[1:]
			}
			last = len(items)
		case isBlock(n, "hidden"):
			wrapper := *n
			wrapper.Items, _ = replaceChildren(n, isKind, children, true)
			if len(wrapper.Items) > 0 || len(n.Items) == 0 {
				items = append(items, wrapper)
			}
			last = len(items)
		default:
			items = append(items, *n)
		}
	}
	return items, last
}

func (w *Writer) entities(m *level.Map) []child {
	children := make([]child, len(m.Entities))
	for i, e := range m.Entities {
		children[i] = child{e.VMF, e.Hidden, func() level.Node { return w.entity(e) }}
	}
	return children
}

func (w *Writer) entity(e *level.Entity) level.Node {
	w.current = e
	name := "entity"
	if e.IsWorld() {
		name = "world"
	}
	n := editableCopy(e.VMF, name)
	solids := make([]child, len(e.Brushes))
	for i := range e.Brushes {
		b := &e.Brushes[i]
		solids[i] = child{b.VMF, b.Hidden, func() level.Node { return w.solid(b) }}
	}
	n.Items = mergeChildren(e.VMF, isSolid, solids)
	w.setKeys(&n, e.Pairs)
	w.setConnections(&n, e.Connections)
	w.ids.entities.assign(&n)
	return n
}

// setKeys replaces a block's pairs. The nth new pair with a key takes the position of the nth old pair with that key.
func (w *Writer) setKeys(n *level.Node, pairs []level.Pair) {
	waiting := map[string][]int{}
	placed := make([]bool, len(pairs))
	for i, p := range pairs {
		waiting[p.Key] = append(waiting[p.Key], i)
	}
	kept := n.Items[:0]
	for _, item := range n.Items {
		if next := waiting[item.Name]; !item.IsBlock && len(next) > 0 {
			w.setValue(&item, pairs[next[0]].Value)
			waiting[item.Name] = next[1:]
			placed[next[0]] = true
		} else if !item.IsBlock && !item.IsComment() {
			continue
		}
		kept = append(kept, item)
	}
	n.Items = kept
	var added []level.Node
	for i, p := range pairs {
		if !placed[i] {
			added = append(added, w.newPair(p.Key, p.Value))
		}
	}
	insertPairs(n, added...)
}

// WithKeyRenamed returns a copy of an entity's block in which a key has another name, so that the key keeps its line.
// The block may be nil.
func WithKeyRenamed(entity *level.Node, oldKey, newKey string) *level.Node {
	if entity == nil {
		return nil
	}
	n := editableCopy(entity, "")
	for i := range n.Items {
		item := &n.Items[i]
		if item.IsBlock || !item.Is(oldKey) {
			continue
		}
		at := strings.LastIndex(item.Text.Open, `"`+item.Name+`"`)
		if at < 0 || strings.ContainsAny(newKey, "\"\r\n") {
			// The line is laid out afresh, and the new key is checked then.
			item.Text = level.Trivia{}
		} else {
			item.Text.Open = item.Text.Open[:at+1] + newKey + item.Text.Open[at+1+len(item.Name):]
		}
		item.Name = newKey
	}
	return &n
}

func (w *Writer) setConnections(n *level.Node, connections []level.Connection) {
	value := func(c level.Connection) string {
		value, ok := c.Value()
		if !ok {
			w.fail(fmt.Errorf("a field of its connection %s holds the ESC that parts them", diag.Quote(c.Output)))
		}
		return value
	}
	last := -1
	for i := range n.Items {
		if !isBlock(&n.Items[i], "connections") {
			continue
		}
		last = i
		items := n.Items[i].Items
		n.Items[i].Items = make([]level.Node, 0, len(items))
		for _, item := range items {
			// A connection that is from no line of the file goes in before the one that follows it.
			for item.Line > 0 && len(connections) > 0 && connections[0].Line == 0 {
				n.Items[i].Items = append(n.Items[i].Items, w.newPair(connections[0].Output, value(connections[0])))
				connections = connections[1:]
			}
			if len(connections) > 0 && connections[0].Output == item.Name && !item.IsBlock {
				read := level.ParseConnection(item.Name, item.Value)
				read.Line = connections[0].Line
				if read != connections[0] {
					w.setValue(&item, value(connections[0]))
				}
				n.Items[i].Items = append(n.Items[i].Items, item)
				connections = connections[1:]
			}
		}
	}
	var added []level.Node
	for _, c := range connections {
		added = append(added, w.newPair(c.Output, value(c)))
	}
	if last >= 0 {
		n.Items[last].Items = append(n.Items[last].Items, added...)
	} else if added != nil {
		insertPairs(n, block("connections", added...))
	}
}

func (w *Writer) solid(b *level.Brush) level.Node {
	n := editableCopy(b.VMF, "solid")
	sides := make([]child, len(b.Faces))
	for i := range b.Faces {
		f := &b.Faces[i]
		sides[i] = child{source: f.VMF, build: func() level.Node { return w.side(f) }}
	}
	n.Items = mergeChildren(b.VMF, isSide, sides)
	w.ids.solids.assign(&n)
	return n
}

// field is a VMF pair whose content is in the model. If it has numbers, value is a template with a 0 for each number.
type field struct {
	name, value string
	numbers     []float64
}

// setFields brings a block's pairs up to date, and adds the missing pairs after the block's id.
func (w *Writer) setFields(n *level.Node, fields ...field) {
	var added []level.Node
	for _, f := range fields {
		switch p := n.Last(f.name); {
		case p != nil && f.numbers == nil:
			w.setValue(p, f.value)
		case p != nil:
			p.Value = decimal.ReplaceList(p.Value, f.numbers...)
		case f.numbers == nil:
			added = append(added, w.newPair(f.name, f.value))
		// An optional number is added to a block from a file only if it is not 0.
		case n.Text.Open == "" || len(f.numbers) > 1 || f.numbers[0] != 0:
			added = append(added, pair(f.name, decimal.ReplaceList(f.value, f.numbers...)))
		}
	}
	afterID := slices.IndexFunc(n.Items, func(item level.Node) bool { return item.Is("id") }) + 1
	n.Items = slices.Insert(n.Items, afterID, added...)
}

func (w *Writer) side(f *level.Face) level.Node {
	n := editableCopy(f.VMF, "side")
	if f.VMF == nil {
		n.Items = []level.Node{pair("lightmapscale", "16"), pair("smoothing_groups", "0")}
	}
	axis := func(k int) field {
		numbers := []float64{f.Axes[k][0], f.Axes[k][1], f.Axes[k][2], f.Offset[k], f.Scale[k]}
		return field{axisNames[k], "[0 0 0 0] 0", numbers}
	}
	w.ids.sides.assign(&n)
	plane := slices.Concat(f.Points[0][:], f.Points[1][:], f.Points[2][:])
	w.setFields(&n, field{"plane", "(0 0 0) (0 0 0) (0 0 0)", plane},
		field{name: "material", value: f.Texture}, axis(0), axis(1), field{"rotation", "0", []float64{f.Rotation}})
	var displacements []child
	if d := f.Displacement; d != nil {
		displacements = []child{{source: d.VMF, build: func() level.Node { return w.displacement(d) }}}
	}
	n.Items = mergeChildren(&n, func(n *level.Node) bool { return isBlock(n, "dispinfo") }, displacements)
	return n
}

func (w *Writer) displacement(d *level.Displacement) level.Node {
	n := editableCopy(d.VMF, "dispinfo")
	w.setFields(&n, field{"power", "0", []float64{float64(d.Power)}}, field{"startposition", "[0 0 0]", d.Start[:]},
		field{"elevation", "0", []float64{d.Elevation}})
	for _, g := range slices.Backward(d.Grids) {
		at := slices.IndexFunc(n.Items, func(item level.Node) bool { return item.InModel && isBlock(&item, g.Name) })
		rows := make([]field, len(g.Rows))
		for i, row := range g.Rows {
			rows[i] = field{name: rowName(i), numbers: row}
		}
		if at < 0 {
			grid := block(g.Name)
			w.setFields(&grid, rows...)
			insertPairs(&n, grid)
			continue
		}
		n.Items[at] = editableCopy(&n.Items[at], "")
		w.setFields(&n.Items[at], rows...)
	}
	return n
}
