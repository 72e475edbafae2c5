package assemble

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// heir is an entity that takes over the brushes or keys of others. It remembers what
// it has, since those may be very many, and is up to date only once it is closed.
type heir struct {
	*level.Entity
	origin     geom.Vec // of its planes
	isGeometry bool

	values map[string]string // of its keys, once any are merged
	lists  map[string]*pathList
	groups []level.Node // Hammer's, to be added
}

func newHeir(e *level.Entity) *heir {
	return &heir{Entity: e, origin: e.PlaneOrigin(), isGeometry: classes.IsWorldGeometry(e.Class())}
}

// adopt takes over the brushes and patches of another entity, where they are.
func (h *heir) adopt(e *level.Entity) {
	for _, patch := range e.Patches {
		patch.After += len(h.Brushes)
		h.Patches = append(h.Patches, patch)
	}
	shift := h.origin.Sub(e.PlaneOrigin())
	for _, b := range e.Brushes {
		for k := range b.Faces {
			if f := &b.Faces[k]; f.Syntax == level.BrushDef3 && shift != (geom.Vec{}) {
				f.Equation[3] += geom.Vec(f.Equation[:3]).Dot(shift)
			}
		}
		b.Hidden = b.Hidden || e.Hidden
		h.Brushes = append(h.Brushes, b)
	}
	h.Connections = append(h.Connections, e.Connections...)
	if e.VMF != nil {
		h.VMF, h.groups = cmp.Or(h.VMF, &level.Node{IsBlock: true}), appendBlocks(h.groups, e.VMF, "group")
	}
}

// listKeys are worldspawn's lists between semicolons.
var listKeys = []string{"wad", "_wad", "_tb_textures", "_tb_mod"}

// pathList is the value of one of them.
type pathList struct {
	text  []byte
	has   map[string]bool
	grown bool
}

func plainPath(path string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/"))
}

func newPathList(text string) *pathList {
	list := &pathList{text: []byte(text), has: map[string]bool{"": true}}
	for path := range strings.SplitSeq(text, ";") {
		list.has[plainPath(path)] = true
	}
	return list
}

// mergeLists adds to a world's lists what only another world's have.
func (h *heir) mergeLists(other *level.Entity) {
	if h.lists == nil {
		h.lists = map[string]*pathList{}
		for _, key := range listKeys {
			h.lists[key] = newPathList(h.Value(key))
		}
	}
	for _, key := range listKeys {
		list := h.lists[key]
		for path := range strings.SplitSeq(other.Value(key), ";") {
			if list.has[plainPath(path)] {
				continue
			}
			list.text = append(append(bytes.TrimSuffix(list.text, []byte(";")), ';'), strings.TrimSpace(path)...)
			list.text = bytes.TrimPrefix(list.text, []byte(";"))
			if !list.grown {
				// This gives a new key its place among the others.
				h.Set(key, string(list.text))
			}
			list.has[plainPath(path)] = true
			list.grown = true
		}
	}
}

// mergeKeys gives a world the keys that only another has, and returns those on which they differ.
func (h *heir) mergeKeys(other *level.Entity) (differing []string) {
	h.mergeLists(other)
	if h.values == nil {
		h.values = map[string]string{}
		for _, pair := range h.Pairs {
			h.values[pair.Key] = pair.Value
		}
	}
	for _, prop := range level.Props(other.Pairs) {
		switch value, has := h.values[prop.Key]; {
		case slices.Contains(listKeys, prop.Key), prop.Key == "id", prop.Key == "mapversion", strings.HasPrefix(prop.Key, "_tb_layer_"):
		case !has:
			h.Pairs = append(h.Pairs, level.Pair{Key: prop.Key, Value: prop.Value})
			h.values[prop.Key] = prop.Value
		case value != prop.Value:
			differing = append(differing, diag.Quote(prop.Key))
		}
	}
	return differing
}

func (h *heir) close() {
	for key, list := range h.lists {
		if list.grown {
			h.Set(key, string(list.text))
		}
	}
	if len(h.groups) > 0 {
		h.VMF = withItems(h.VMF, h.groups...)
	}
}
