package level

import (
	"cmp"
	"slices"
	"strings"
)

// DefaultLayer is TrenchBroom's name for the layer of whatever is in no other.
const DefaultLayer = "Default Layer"

// The keys of TrenchBroom's layers and groups, and of what is in them.
const (
	KeyContainerID   = "_tb_id"
	KeyContainerName = "_tb_name"
	KeyLayer         = "_tb_layer"
	KeyGroup         = "_tb_group"
	KeyLayerOmitted  = "_tb_layer_omit_from_export"
	KeyLayerOrder    = "_tb_layer_sort_index"
	// Groups with one KeyLinkedID are copies of each other, and KeyLinkedMatrix tells how each has been moved.
	KeyLinkedID     = "_tb_linked_group_id"
	KeyLinkedMatrix = "_tb_transformation"

	keyContainerType = "_tb_type"
)

// IsContainerKey reports whether a key means nothing in a map without layers and groups.
func IsContainerKey(key string) bool {
	return strings.HasPrefix(key, KeyLayer) ||
		slices.Contains([]string{KeyContainerID, KeyContainerName, KeyGroup, KeyLinkedID, KeyLinkedMatrix, keyContainerType, "_tb_protected_properties"}, key)
}

// maxNesting bounds the walk up through groups, which may form a cycle.
const maxNesting = 256

// Layers knows a map's TrenchBroom layers and groups by their ids, as they were when it was made.
type Layers map[string]*layerNode

// layerNode is an entity, with what its keys say of layers and groups.
type layerNode struct {
	*Entity
	name                      string
	isLayer, isGroup, omitted bool
	// isTop tells that it is in nothing but the default layer. Otherwise up is nil if that is not in the map.
	isTop  bool
	parent *layerNode
}

// NewLayers finds the map's layers and groups.
func NewLayers(m *Map) Layers {
	layers := Layers{}
	for _, e := range m.Entities {
		if id := e.Value(KeyContainerID); id != "" && (e.IsLayer() || isGroup(e)) && layers[id] == nil {
			layers[id] = &layerNode{Entity: e}
		}
	}
	for _, container := range layers {
		*container = layers.nodeOf(container.Entity)
	}
	return layers
}

func (l Layers) nodeOf(e *Entity) layerNode {
	inLayer := e.Value(KeyLayer)
	parent := cmp.Or(e.Value(KeyGroup), inLayer)
	return layerNode{
		Entity: e, name: e.Value(KeyContainerName), isLayer: e.IsLayer(), isGroup: isGroup(e), omitted: e.Value(KeyLayerOmitted) == "1",
		isTop: parent == "", parent: cmp.Or(l[parent], l[inLayer]),
	}
}

// ByID returns the layer or group that has an id, or nil.
func (l Layers) ByID(id string) *Entity {
	if container := l[id]; container != nil {
		return container.Entity
	}
	return nil
}

// NewLayer returns the entity of an empty layer.
func NewLayer(id, name string) *Entity {
	return &Entity{Pairs: []Pair{
		{Key: "classname", Value: "func_group"}, {Key: keyContainerType, Value: KeyLayer}, {Key: KeyContainerName, Value: name}, {Key: KeyContainerID, Value: id},
	}}
}

// IsLayer reports whether the entity is one of TrenchBroom's layers.
func (e *Entity) IsLayer() bool { return e.Value(keyContainerType) == KeyLayer }

func isGroup(e *Entity) bool { return e.Value(keyContainerType) == KeyGroup }

// Names returns the names of the entity's layer and of the groups around it,
// innermost first. A layer or group counts as being in itself, since it holds
// its own world brushes. The layer is "" if the way to it leads out of the map.
func (l Layers) Names(e *Entity) (layer string, groups []string) {
	layer = l.walk(e, func(group *layerNode) { groups = append(groups, group.name) }).name
	return layer, groups
}

// Containers is [Layers.Of] for the entities themselves. The default layer is nil.
func (l Layers) Containers(e *Entity) (layer *Entity, groups []*Entity) {
	layer = l.walk(e, func(group *layerNode) { groups = append(groups, group.Entity) }).Entity
	return layer, groups
}

// Parent returns the group or layer that an entity is in. It is nil for the
// default layer, and where groups are inside each other.
func (l Layers) Parent(e *Entity) *Entity {
	layer, groups := l.Containers(e)
	if len(groups) == maxNesting {
		return nil
	}
	for _, container := range append(groups, layer) {
		if container != e {
			return container
		}
	}
	return nil
}

// walk visits the groups around an entity, which may be nil, and returns its layer.
func (l Layers) walk(e *Entity, visit func(group *layerNode)) layerNode {
	if e == nil {
		return layerNode{}
	}
	for at, depth := new(l.nodeOf(e)), 0; at != nil && depth < maxNesting; at, depth = at.parent, depth+1 {
		if at.isLayer {
			return *at
		}
		if at.isGroup {
			visit(at)
		}
		if at.isTop {
			return layerNode{name: DefaultLayer}
		}
	}
	return layerNode{}
}
