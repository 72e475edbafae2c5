package merge

import (
	"slices"
	"strconv"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file puts the decided items together as a map, in our order.

func (m *merger) assemble() {
	orders := bySide(func(s side) (list []*entity) {
		for _, version := range m.versions[s].Entities {
			if e := m.entities.of(s, version); e.exists() {
				list = append(list, e)
			}
		}
		return list
	})
	entities := weave(orders[ours], orders[theirs])
	for _, e := range entities {
		if e.isHeld {
			e.merged = e.in[ours].WithoutGeometry()
		}
		if e.in[ours] == nil {
			e.merged.VMF = adopted(e.merged.VMF)
		}
	}
	maps := bySide(func(s side) *level.Map { return m.versions[s].Map })
	keepLayerOrder(entities)
	m.containerIDs = m.numberContainers(entities)
	result := m.result
	for _, e := range entities {
		if e.in[ours] == nil || e.home != m.entityHome(e, ours) {
			putInto(result.Map, e.merged, e.home)
		}
		m.addPrimitives(e)
		result.Map.Entities = append(result.Map.Entities, e.merged)
	}
	text := &result.Map.Text
	text.Open = mapfile.MergeOuterComments(maps[base].Text.Open, text.Open, maps[theirs].Text.Open)
	text.Close = mapfile.MergeOuterComments(maps[base].Text.Close, text.Close, maps[theirs].Text.Close)
}

// keepLayerOrder gives our layers the places in the editor's list that we have given them, if the two sides' changes
// would put two layers in one place.
func keepLayerOrder(entities []*entity) {
	layers := slices.DeleteFunc(slices.Clone(entities), func(e *entity) bool {
		return valueIn(e.in[ours], level.KeyLayerOrder) == ""
	})
	isTaken := map[string]bool{}
	for _, e := range layers {
		isTaken[e.merged.Value(level.KeyLayerOrder)] = true
	}
	for i := 0; i < len(layers) && len(isTaken) < len(layers); i++ {
		layers[i].merged.Set(level.KeyLayerOrder, layers[i].in[ours].Value(level.KeyLayerOrder))
	}
}

// numberContainers gives the layers and groups that only they have ids and places in the order that ours do not use.
func (m *merger) numberContainers(entities []*entity) *numbering {
	ids := newNumbering()
	isPlaceTaken := map[string]bool{}
	lastPlace := -1
	for _, s := range editedSides {
		for _, e := range m.versions[s].Entities {
			for _, key := range [...]string{level.KeyContainerID, level.KeyLayer, level.KeyGroup} {
				ids.note(s, e.Value(key))
			}
		}
	}
	for _, e := range entities {
		if place, has := e.merged.Lookup(level.KeyLayerOrder); has {
			isPlaceTaken[place] = isPlaceTaken[place] || e.in[ours] != nil
			lastPlace = max(lastPlace, int(int32(e.merged.Number(level.KeyLayerOrder))))
		}
	}
	for _, e := range entities {
		id := e.merged.Value(level.KeyContainerID)
		if e.in[ours] != nil || !e.merged.IsContainer() || id == "" {
			continue
		}
		e.merged.Set(level.KeyContainerID, ids.claim(id))
		if isPlaceTaken[e.merged.Value(level.KeyLayerOrder)] {
			lastPlace++
			e.merged.Set(level.KeyLayerOrder, strconv.Itoa(lastPlace))
		}
	}
	return ids
}

// putInto sets the keys that put an entity into a layer or a group. Nil stands for the default layer.
func putInto(m *level.Map, e *level.Entity, home *entity) {
	if home == nil {
		setContainer(m, e, nil)
	} else {
		setContainer(m, e, home.merged)
	}
}

func setContainer(m *level.Map, e, container *level.Entity) {
	for _, key := range [...]string{level.KeyLayer, level.KeyGroup} {
		if container != nil && container.IsLayer() == (key == level.KeyLayer) {
			edit.Set(m, e, key, container.Value(level.KeyContainerID))
		} else {
			edit.Unset(m, e, key)
		}
	}
}

// addPrimitives gives the merged entity its brushes and patches.
func (m *merger) addPrimitives(e *entity) {
	if e.primitiveCount == 0 {
		return
	}
	var orders [3][]*primitive
	for _, s := range editedSides {
		for _, version := range inFileOrder(e.in[s]) {
			if p := m.primitives.of(s, version); p.exists() && p.home == e {
				orders[s] = append(orders[s], p)
			}
		}
	}
	e.merged.Brushes = make([]level.Brush, 0, e.primitiveCount)
	origin := e.merged.PlaneOrigin()
	for _, p := range weave(orders[ours], orders[theirs]) {
		if p.isHeld {
			p.merged = contentOf(p.in[ours])
		}
		p.index = p.merged.addTo(e.merged, origin, m.primitiveHome(p, ours) != e)
	}
}

// inFileOrder returns an entity's brushes and patches as its file has them. The entity may be nil.
func inFileOrder(e *match.Entity) []*match.Primitive {
	if e == nil {
		return nil
	}
	if len(e.Patches) == 0 {
		return e.Primitives
	}
	place := func(p *match.Primitive) int {
		if p.Patch != nil {
			return 2 * p.Patch.After
		}
		return 2*p.Index + 1
	}
	byPlace := func(a, b *match.Primitive) int { return place(a) - place(b) }
	return slices.SortedStableFunc(slices.Values(e.Primitives), byPlace)
}

// addTo appends the content to an entity whose plane equations are measured from origin, and returns its index among
// the brushes or the patches. IsNew tells that our file has the content elsewhere, or nowhere.
func (c content) addTo(e *level.Entity, origin geom.Vec, isNew bool) (index int) {
	if c.patch != nil {
		e.Patches = append(e.Patches, *c.patch)
		e.Patches[len(e.Patches)-1].After = len(e.Brushes)
		return len(e.Patches) - 1
	}
	brush := *c.brush
	if origin != c.origin {
		brush.Faces = slices.Clone(brush.Faces)
		brush.ShiftPlaneOrigin(origin.Sub(c.origin))
	}
	if isNew {
		brush.VMF = adopted(brush.VMF)
	}
	e.Brushes = append(e.Brushes, brush)
	return len(e.Brushes) - 1
}
