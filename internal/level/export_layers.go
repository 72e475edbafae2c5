package level

import "slices"

// This file finds what remains of a map after TrenchBroom has exported it, which is all that the game gets.

// OmitsDefaultLayer reports whether the default layer is omitted from export. The worldspawn holds that layer's keys.
func (m *Map) OmitsDefaultLayer() bool {
	world := m.World()
	return world != nil && world.Value(KeyLayerOmitted) == "1"
}

// Exported returns the map without the layers that are omitted from export. If no layer is omitted, it returns m
// itself. The entities keep their ids and are shared with m, except for a worldspawn that has lost its brushes.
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

// bareWorld returns a copy of a worldspawn with only its keys. Its default layer is empty, and not omitted.
func bareWorld(world *Entity) *Entity {
	bare := *world
	bare.Brushes = nil
	bare.Patches = nil
	bare.Pairs = slices.Clone(world.Pairs)
	bare.Set(KeyLayerOmitted, "0")
	return &bare
}
