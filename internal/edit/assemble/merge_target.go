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

// mergeTarget is an entity into which the brushes or keys of other entities are merged. It indexes its keys and lists,
// since very many entities may be merged. The entity is complete only after flush.
type mergeTarget struct {
	*level.Entity
	origin     geom.Vec // the point from which its plane equations are measured
	isGeometry bool

	values map[string]string // the value of each key, once any keys are merged
	lists  map[string]*pathList
	groups []level.Node // Hammer's groups, which flush adds
}

func newMergeTarget(e *level.Entity) *mergeTarget {
	return &mergeTarget{Entity: e, origin: e.PlaneOrigin(), isGeometry: classes.IsWorldGeometry(e.Class())}
}

// mergeGeometry takes over the brushes and patches of another entity, without moving them.
func (t *mergeTarget) mergeGeometry(e *level.Entity) {
	for _, patch := range e.Patches {
		patch.After += len(t.Brushes)
		t.Patches = append(t.Patches, patch)
	}
	shift := t.origin.Sub(e.PlaneOrigin())
	for _, b := range e.Brushes {
		b.ShiftPlaneOrigin(shift)
		b.Hidden = b.Hidden || e.Hidden
		t.Brushes = append(t.Brushes, b)
	}
	t.Connections = append(t.Connections, e.Connections...)
	if e.VMF != nil {
		t.VMF = cmp.Or(t.VMF, &level.Node{IsBlock: true})
		t.groups = appendBlocks(t.groups, e.VMF, "group")
	}
}

// listKeys are the keys of worldspawn that hold lists separated by semicolons.
var listKeys = []string{"wad", "_wad", "_tb_textures", "_tb_mod"}

// pathList is the value of a key in listKeys, with the set of its normalised paths.
type pathList struct {
	text  []byte
	has   map[string]bool
	grown bool
}

func normalizePath(path string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/"))
}

func newPathList(text string) *pathList {
	list := &pathList{text: []byte(text), has: map[string]bool{"": true}}
	for path := range strings.SplitSeq(text, ";") {
		list.has[normalizePath(path)] = true
	}
	return list
}

// mergeLists adds to a world's lists the paths that only another world lists.
func (t *mergeTarget) mergeLists(other *level.Entity) {
	if t.lists == nil {
		t.lists = map[string]*pathList{}
		for _, key := range listKeys {
			t.lists[key] = newPathList(t.Value(key))
		}
	}
	for _, key := range listKeys {
		list := t.lists[key]
		for path := range strings.SplitSeq(t.listFor(key, other), ";") {
			if list.has[normalizePath(path)] {
				continue
			}
			list.text = append(append(bytes.TrimSuffix(list.text, []byte(";")), ';'), strings.TrimSpace(path)...)
			list.text = bytes.TrimPrefix(list.text, []byte(";"))
			if !list.grown {
				// Setting the key here fixes a new key's position among the other keys.
				t.Set(key, string(list.text))
			}
			list.has[normalizePath(path)] = true
			list.grown = true
		}
	}
}

// listFor returns what another world has for one of listKeys. Compilers read "_wad" where there is one, and else "wad",
// which is all that editors read. So the key that counts in this world gets the paths that count in the other.
func (t *mergeTarget) listFor(key string, other *level.Entity) string {
	switch hasOwn := t.Value("_wad") != ""; {
	case key == "wad" && hasOwn:
		return other.Value("wad")
	case key == "wad":
		return other.Value("_wad") + ";" + other.Value("wad")
	case key == "_wad" && hasOwn:
		return cmp.Or(other.Value("_wad"), other.Value("wad"))
	case key == "_wad":
		return ""
	}
	return other.Value(key)
}

// mergeKeys gives a world the keys that only another world has, and returns the keys whose values differ.
func (t *mergeTarget) mergeKeys(other *level.Entity) (differing []string) {
	t.mergeLists(other)
	if t.values == nil {
		t.values = map[string]string{}
		for _, pair := range t.Pairs {
			t.values[pair.Key] = pair.Value
		}
	}
	for _, prop := range level.Props(other.Pairs) {
		switch value, has := t.values[prop.Key]; {
		case slices.Contains(listKeys, prop.Key), prop.Key == "id", prop.Key == "mapversion",
			strings.HasPrefix(prop.Key, "_tb_layer_"):
		case !has:
			t.Pairs = append(t.Pairs, level.Pair{Key: prop.Key, Value: prop.Value})
			t.values[prop.Key] = prop.Value
		case value != prop.Value:
			differing = append(differing, diag.Quote(prop.Key))
		}
	}
	return differing
}

// flush writes the merged lists and groups to the entity.
func (t *mergeTarget) flush() {
	for key, list := range t.lists {
		if list.grown {
			t.Set(key, string(list.text))
		}
	}
	if len(t.groups) > 0 {
		t.VMF = withItems(t.VMF, t.groups...)
	}
}
