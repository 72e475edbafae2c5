package level

import "slices"

// This file tells what is left of a map once TrenchBroom has exported it, which is all that the game gets.

// OmitsDefaultLayer reports whether the default layer, whose keys are the world's, is omitted from export.
func (m *Map) OmitsDefaultLayer() bool {
	world := m.World()
	return world != nil && world.Value(KeyLayerOmitted) == "1"
}

// Exported returns the map without the layers that are omitted from export. If there are none it is the map itself.
// The entities keep their ids, and are the map's own, but for a world that has lost its brushes.
func (m *Map) Exported() *Map {
	if !slices.ContainsFunc(m.Entities, func(e *Entity) bool { return e.Value(KeyLayerOmitted) == "1" }) {
		return m
	}
	layers := NewLayers(m)
	world := m.World()
	omitsDefault := m.OmitsDefaultLayer()
	var exported []*Entity
	for _, e := range m.Entities {
		layer := layers.walk(e, func(*layerNode) {})
		switch {
		case e == world && omitsDefault:
			exported = append(exported, bareWorld(world))
		case e == world, layer.isLayer && !layer.omitted, !layer.isLayer && !omitsDefault:
			exported = append(exported, e)
		}
	}
	return m.With(exported)
}

// bareWorld returns a world's keys, with a default layer that is empty and no longer omitted.
func bareWorld(world *Entity) *Entity {
	bare := *world
	bare.Brushes, bare.Patches, bare.Pairs = nil, nil, slices.Clone(world.Pairs)
	bare.Set(KeyLayerOmitted, "0")
	return &bare
}
