package level

import "slices"

// This file finds what remains of a map after TrenchBroom has exported it and the compiler has read it, which is all
// that the game gets.

// OmitsDefaultLayer reports whether the default layer is omitted from export. The worldspawn holds that layer's keys.
func (m *Map) OmitsDefaultLayer() bool {
	world := m.World()
	return world != nil && world.Value(KeyLayerOmitted) == "1"
}

// OmitsBrushes reports whether the compiler is told to drop the entity's brushes.
func (e *Entity) OmitsBrushes() bool { return e.Number("_omitbrushes") != 0 }

// Exported returns the map as it ships: [Map.WithoutOmittedLayers], and without the brushes that the compiler is told
// to drop. If nothing is left out, it returns m itself. An entity that has lost its brushes is a copy.
func (m *Map) Exported() *Map {
	if m.Compiled != nil {
		return m
	}
	m = m.WithoutOmittedLayers()
	losesBrushes := func(e *Entity) bool { return e.HasGeometry() && e.OmitsBrushes() }
	if !slices.ContainsFunc(m.Entities, losesBrushes) {
		return m
	}
	entities := slices.Clone(m.Entities)
	for i, e := range entities {
		if losesBrushes(e) {
			entities[i] = e.WithoutGeometry()
		}
	}
	return m.With(entities)
}

// WithoutOmittedLayers returns the map without the layers that are omitted from export, or m itself if there are none.
// The entities keep their ids and are shared with m, except for a worldspawn that has lost its brushes.
func (m *Map) WithoutOmittedLayers() *Map {
	isOmitted := func(e *Entity) bool { return e.Value(KeyLayerOmitted) == "1" }
	if m.Compiled != nil || !slices.ContainsFunc(m.Entities, isOmitted) {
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
			// The world's default layer is now empty, and not omitted.
			bare := world.WithoutGeometry()
			bare.Set(KeyLayerOmitted, "0")
			exported = append(exported, bare)
		case e == world, layer.isLayer && !layer.omitted, !layer.isLayer && !omitsDefault:
			exported = append(exported, e)
		}
	}
	return m.With(exported)
}

// WithoutGeometry returns a copy of the entity with no brushes or patches, whose keys can be edited.
func (e *Entity) WithoutGeometry() *Entity {
	bare := *e
	bare.Brushes = nil
	bare.Patches = nil
	bare.Model = nil
	bare.Pairs = slices.Clone(e.Pairs)
	return &bare
}
