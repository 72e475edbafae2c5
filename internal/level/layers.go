package level

import "cmp"

// DefaultLayer is TrenchBroom's name for the layer of whatever is in no other.
const DefaultLayer = "Default Layer"

// maxNesting bounds the walk up through groups, which may form a cycle.
const maxNesting = 256

// Layers knows a map's TrenchBroom layers and groups by their ids.
type Layers map[string]*Entity

// NewLayers finds the map's layers and groups.
func NewLayers(m *Map) Layers {
	layers := Layers{}
	for _, e := range m.Entities {
		if id := e.Value("_tb_id"); id != "" && (isLayer(e) || isGroup(e)) && layers[id] == nil {
			layers[id] = e
		}
	}
	return layers
}

func isLayer(e *Entity) bool { return e.Value("_tb_type") == "_tb_layer" }
func isGroup(e *Entity) bool { return e.Value("_tb_type") == "_tb_group" }

// Of returns the names of the entity's layer and of the groups around it,
// innermost first. A layer or group counts as being in itself, since it holds
// its own world brushes. The layer is "" if the way to it leads out of the map.
func (l Layers) Of(e *Entity) (layer string, groups []string) {
	layer, _, groups = l.find(e)
	return layer, groups
}

// Omits reports whether the entity is in a layer that TrenchBroom leaves out when it exports the map.
func (l Layers) Omits(e *Entity) bool {
	_, layer, _ := l.find(e)
	return layer != nil && layer.Value("_tb_layer_omit_from_export") == "1"
}

func (l Layers) find(e *Entity) (name string, layer *Entity, groups []string) {
	for depth := 0; e != nil && depth < maxNesting; depth++ {
		if isLayer(e) {
			return e.Value("_tb_name"), e, groups
		}
		if isGroup(e) {
			groups = append(groups, e.Value("_tb_name"))
		}
		parent := cmp.Or(e.Value("_tb_group"), e.Value("_tb_layer"))
		if parent == "" {
			return DefaultLayer, nil, groups
		}
		e = cmp.Or(l[parent], l[e.Value("_tb_layer")])
	}
	return "", nil, groups
}
