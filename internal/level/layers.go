package level

import (
	"cmp"
	"strings"
)

// DefaultLayer is TrenchBroom's name for the layer that holds everything that is in no other layer.
const DefaultLayer = "Default Layer"

// The keys of TrenchBroom's layers and groups, and of the entities in them.
const (
	KeyContainerID   = "_tb_id"
	KeyContainerName = "_tb_name"
	KeyLayer         = "_tb_layer"
	KeyGroup         = "_tb_group"
	KeyLayerOmitted  = "_tb_layer_omit_from_export"
	KeyLayerOrder    = "_tb_layer_sort_index"
	// Groups with the same KeyLinkedID are copies of each other, and KeyLinkedMatrix holds each copy's transform.
	KeyLinkedID     = "_tb_linked_group_id"
	KeyLinkedMatrix = "_tb_transformation"

	keyContainerType = "_tb_type"
)

// IsContainerKey reports whether a key is about layers or groups, and so means nothing in a map without them.
func IsContainerKey(key string) bool {
	switch key {
	case KeyContainerID, KeyContainerName, KeyGroup, KeyLinkedID, KeyLinkedMatrix, keyContainerType,
		"_tb_protected_properties":
		return true
	}
	return strings.HasPrefix(key, KeyLayer)
}

// IsMembershipKey reports whether a key says which layer or group an entity is in.
func IsMembershipKey(key string) bool { return key == KeyLayer || key == KeyGroup }

// maxNesting bounds the walk up through groups, which may form a cycle.
const maxNesting = 256

// Layers indexes a map's TrenchBroom layers and groups by their ids. It does not follow later edits of the map.
type Layers map[containerID]*layerNode

// containerID identifies a layer or a group. A layer and a group may have the same id.
type containerID struct {
	key string // KeyLayer or KeyGroup
	id  string
}

// layerNode is an entity's node in the tree of layers and groups.
type layerNode struct {
	*Entity
	name                      string
	isLayer, isGroup, omitted bool
	// isTop is set if the entity is directly in the default layer. Otherwise parent is the entity's group or layer, or nil
	// if that container is not in the map.
	isTop  bool
	parent *layerNode
}

// NewLayers finds the map's layers and groups.
func NewLayers(m *Map) Layers {
	layers := Layers{}
	for _, e := range m.Entities {
		id := containerID{e.Value(keyContainerType), e.Value(KeyContainerID)}
		if id.id != "" && (id.key == KeyLayer || id.key == KeyGroup) && layers[id] == nil {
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
	inGroup := e.Value(KeyGroup)
	return layerNode{
		Entity:  e,
		name:    e.Value(KeyContainerName),
		isLayer: e.IsLayer(),
		isGroup: e.IsGroup(),
		omitted: e.Value(KeyLayerOmitted) == "1",
		isTop:   inLayer == "" && inGroup == "",
		parent:  cmp.Or(l[containerID{KeyGroup, inGroup}], l[containerID{KeyLayer, inLayer}]),
	}
}

// Named returns the layer that an entity's KeyLayer names, or the group that its KeyGroup names, or nil.
func (l Layers) Named(e *Entity, key string) *Entity {
	if container := l[containerID{key, e.Value(key)}]; container != nil {
		return container.Entity
	}
	return nil
}

// Holder returns the group or layer that an entity's own keys name, or nil. Unlike [Layers.Parent] it follows no chain.
func (l Layers) Holder(e *Entity) *Entity { return cmp.Or(l.Named(e, KeyGroup), l.Named(e, KeyLayer)) }

// HasID reports whether a layer or a group has an id.
func (l Layers) HasID(id string) bool {
	return l[containerID{KeyLayer, id}] != nil || l[containerID{KeyGroup, id}] != nil
}

// NewLayer returns the entity of an empty layer.
func NewLayer(id, name string) *Entity {
	return &Entity{Pairs: []Pair{
		{Key: "classname", Value: "func_group"},
		{Key: keyContainerType, Value: KeyLayer},
		{Key: KeyContainerName, Value: name},
		{Key: KeyContainerID, Value: id},
	}}
}

// IsLayer reports whether the entity is one of TrenchBroom's layers.
func (e *Entity) IsLayer() bool { return e.Value(keyContainerType) == KeyLayer }

// IsGroup reports whether the entity is one of TrenchBroom's groups.
func (e *Entity) IsGroup() bool { return e.Value(keyContainerType) == KeyGroup }

// IsContainer reports whether the entity is a layer or a group.
func (e *Entity) IsContainer() bool { return IsMembershipKey(e.Value(keyContainerType)) }

// Names returns the name of the entity's layer, and the names of the groups around the entity, innermost first. A layer
// or group counts as being in itself, since it holds its own world brushes. The layer is "" if a container on the way
// up is not in the map.
func (l Layers) Names(e *Entity) (layer string, groups []string) {
	layer = l.walk(e, func(group *layerNode) { groups = append(groups, group.name) }).name
	return layer, groups
}

// Containers is like [Layers.Names], but returns the entities of the layer and groups. The default layer is nil.
func (l Layers) Containers(e *Entity) (layer *Entity, groups []*Entity) {
	layer = l.walk(e, func(group *layerNode) { groups = append(groups, group.Entity) }).Entity
	return layer, groups
}

// Parent returns the group or layer that an entity is directly in. It returns nil for the default layer, and where
// groups form a cycle.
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

// walk visits the groups around an entity, and returns the entity's layer. The entity may be nil.
func (l Layers) walk(e *Entity, visit func(group *layerNode)) layerNode {
	if e == nil {
		return layerNode{}
	}
	node := new(l.nodeOf(e))
	for depth := 0; node != nil && depth < maxNesting; depth++ {
		if node.isLayer {
			return *node
		}
		if node.isGroup {
			visit(node)
		}
		if node.isTop {
			return layerNode{name: DefaultLayer}
		}
		node = node.parent
	}
	return layerNode{}
}
