package level

import "slices"

// This file finds what a merge has set aside for a person to settle.

const (
	// ConflictLayer is the name of the layer, or of Hammer's visgroup, that holds the other side of a merge's clashes.
	ConflictLayer = "Merge conflicts"
	// KeyConflict is the key that says, on an entity in that layer, what clashed.
	KeyConflict = "_merge_conflict"
)

// IsConflictLayer reports whether the entity is a layer of conflicts. The entity may be nil.
func (e *Entity) IsConflictLayer() bool {
	return e != nil && e.IsLayer() && e.Value(KeyContainerName) == ConflictLayer
}

// ConflictVisgroup returns the id of a VMF's visgroup of conflicts, or "".
func (m *Map) ConflictVisgroup() string {
	for _, list := range m.VMF.Blocks("visgroups") {
		for _, visgroup := range list.Blocks("visgroup") {
			if visgroup.ValueOf("name") == ConflictLayer {
				return visgroup.ValueOf("visgroupid")
			}
		}
	}
	return ""
}

// Conflicts returns the entities that are in a layer or a visgroup of conflicts, or that have brushes in one.
func (m *Map) Conflicts() (entities []*Entity) {
	if id := m.ConflictVisgroup(); id != "" {
		isMember := func(block *Node) bool { return slices.Contains(block.EditorValues("visgroupid"), id) }
		holds := func(b Brush) bool { return isMember(b.VMF) }
		for _, e := range m.Entities {
			if isMember(e.VMF) || slices.ContainsFunc(e.Brushes, holds) {
				entities = append(entities, e)
			}
		}
	}
	if !slices.ContainsFunc(m.Entities, (*Entity).IsConflictLayer) {
		return entities
	}
	layers := NewLayers(m)
	for _, e := range m.Entities {
		if layer, _ := layers.Containers(e); layer.IsConflictLayer() && (e != layer || e.HasGeometry()) {
			entities = append(entities, e)
		}
	}
	return entities
}
