package changes

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// This file turns change records into marks.

// The limits on the text that a mark keeps of its records.
const maxNameLength, maxMessageLength, maxMessages = 60, 400, 50

// change is the part of a change record that says what it is about.
type change struct {
	fields record.Value
	verb   string // added, removed, moved or changed
	target
}

// target is what a mark is about. The records with one target share a mark.
type target struct {
	kind Kind
	id   int // in the new map, or negative
	// part is "brush" or "patch", with an index, or "" for the whole entity.
	part  string
	index int
}

// reader collects the marks of one map.
type reader struct {
	Set
	*newMap
	byTarget map[target]*Mark
}

// Read returns the marks for a document's change records. The document still has the layers that are not exported, and
// the scene is made from the rest.
func Read(doc *record.Document, s *scene.Scene) Set {
	if !slices.ContainsFunc(doc.Records, isChange) {
		return Set{}
	}
	r := reader{newMap: indexMap(doc, s), byTarget: map[target]*Mark{}}
	for _, rec := range doc.Records {
		if !isChange(rec) {
			continue
		}
		if c, ok := parseChange(rec.Fields); ok {
			r.add(&c)
		} else {
			r.Malformed++
		}
	}
	r.findShifts()
	for _, m := range r.Marks {
		r.Counts[m.Kind]++
		for i := 0; i < len(m.Shapes) && m.HasMoved(); i++ {
			m.Before = append(m.Before, m.Shapes[i].moved(m.By.Mul(-1)))
		}
	}
	return r.Set
}

func isChange(r record.Record) bool { return r.Type == "change" }

// parseChange reads what a record is about, and reports whether its kind is known.
func parseChange(fields record.Value) (_ change, ok bool) {
	c := change{fields: fields, verb: fields.Get("change").Text}
	c.id = int(replay.ParseID(fields.Get("id")))
	switch c.verb {
	case "added":
		c.kind = Added
	case "removed":
		c.kind = Removed
		c.id = int(replay.ParseID(fields.Get("new_id")))
	case "moved", "changed":
		c.kind = Changed
	default:
		return c, false
	}
	if c.kind != Removed && fields.Get("new_file").Text != "" {
		// A change from a source to its compiled level is placed at the source's brush.
		c.id = int(replay.ParseID(fields.Get("new_id")))
	}
	switch what := fields.Get("what").Text; what {
	case "brush", "patch":
		c.part = what
		c.index = int(replay.ParseID(fields.Get("index")))
	case "key", "connection", "order":
		c.kind = Changed
	}
	return c, true
}

// isOfFaces reports whether the change is to a part of a compiled model, which has no index in the new map.
func (c *change) isOfFaces() bool {
	return c.part != "" && (c.index < 0 || c.fields.Get("new_file").Text != "")
}

// isOfKeys reports whether the change leaves the entity's brushes as they are.
func (c *change) isOfKeys() bool {
	return slices.Contains([]string{"key", "connection", "order"}, c.fields.Get("what").Text)
}

func (r *reader) add(c *change) {
	e := r.entities[c.id]
	// The keys of the world, a layer or a group say nothing of one place, although the entity has brushes.
	isUnplaced := c.isOfKeys() && e != nil && (e.IsWorld() || e.IsLayer() || e.Class() == "func_group")
	// A layer's own keys count even if it is omitted, since one of them says so.
	if e != nil && r.isOmitted(e, c) && (!isUnplaced || !e.IsLayer()) {
		r.Omitted++
		return
	}
	// The index of what was removed is one of the old map, so it names nothing in the new.
	isShared := e != nil && !isUnplaced && c.kind != Removed && !c.isOfFaces()
	m := r.byTarget[c.target]
	if m == nil || !isShared {
		m = newMark(c, e)
		r.Marks = append(r.Marks, m)
		if !isUnplaced {
			r.place(m, c, e)
		}
	}
	if isShared {
		r.byTarget[c.target] = m
	}
	if c.kind == Changed && m.IsPlaced() && !c.isOfFaces() {
		m.Before = append(m.Before, c.oldShapes()...)
		if by, ok := replay.ParsePoint(c.fields.Get("by")); ok {
			m.By = by
		}
	}
	m.addText(c)
}

// isOmitted reports whether a change is to something that the game does not get.
func (r *reader) isOmitted(e *level.Entity, c *change) bool {
	exported := r.exported[e.ID]
	hasLostGeometry := exported != e && !c.isOfKeys()
	return exported == nil || hasLostGeometry
}

func newMark(c *change, e *level.Entity) *Mark {
	m := &Mark{Kind: c.kind, ID: -1, Class: c.fields.Get("classname").Text, Part: c.part, Bounds: geom.EmptyBox()}
	if e != nil {
		m.ID = e.ID
		m.Class = e.Class()
		if name := e.Value(level.KeyContainerName); name != "" {
			m.Class += " " + diag.Quote(name)
		}
	}
	m.Class = diag.Shorten(cmp.Or(m.Class, "entity"), maxNameLength)
	if c.part != "" && c.index >= 0 {
		m.Part = fmt.Sprint(c.part, " ", c.index)
	}
	file := c.fields.Get("file").Text
	line := replay.ParseID(c.fields.Get("line"))
	if file != "" && line > 0 {
		m.Source = fmt.Sprintf("%s:%d", diag.Shorten(filepath.Base(file), maxNameLength), int(line))
	}
	return m
}

// place gives a mark its shapes and its bounds. The entity may be nil.
func (r *reader) place(m *Mark, c *change, e *level.Entity) {
	switch {
	case c.kind == Removed, c.isOfFaces():
		m.Shapes = c.oldShapes()
	case e != nil && c.part != "":
		m.Shapes = r.partShapes(e, c.part, c.index)
	case e != nil:
		m.Shapes = r.entityShapes(e)
	}
	m.Bounds = boundsOf(m.Shapes)
	if !m.IsPlaced() && e != nil && c.part == "" && c.kind != Removed {
		m.Bounds = r.pointBox(e)
	}
	if at, ok := replay.ParsePoint(c.fields.Get("at")); ok && !m.IsPlaced() {
		m.Bounds = boxAbout(at)
	}
}

// oldShapes returns the shape that a record has from the old map, if it has one. It is where the game had it.
func (c *change) oldShapes() []Shape {
	var polygons []geom.Winding
	for _, item := range c.fields.Get("old_shape").Items {
		var polygon geom.Winding
		for _, corner := range item.Items {
			if p, ok := replay.ParsePoint(corner); ok {
				polygon = append(polygon, p)
			}
		}
		if len(polygon) == len(item.Items) {
			polygons = append(polygons, polygon)
		}
	}
	return shapesOf(polygons, geom.Vec{})
}

func (m *Mark) addText(c *change) {
	if len(m.Messages) == maxMessages {
		return
	}
	m.Messages = append(m.Messages, diag.Shorten(cmp.Or(c.fields.Get("message").Text, c.verb), maxMessageLength))
	if key := diag.Shorten(c.fields.Get("key").Text, maxNameLength); key != "" && !slices.Contains(m.Keys, key) {
		m.Keys = append(m.Keys, key)
	}
}
