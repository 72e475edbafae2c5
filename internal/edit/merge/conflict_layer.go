package merge

import (
	"slices"
	"strconv"

	"mappipe/internal/edit"
	"mappipe/internal/level"
)

// This file puts the parked entities where they are not exported: into a layer of TrenchBroom's, or a hidden visgroup.

// copyOf returns an entity to be parked, without primitives. IsTwin tells that the level has a version of it too.
func (lot *parking) copyOf(e *level.Entity, isTwin bool) *level.Entity {
	parked := e.WithoutGeometry()
	parked.VMF = adopted(e.VMF)
	// TrenchBroom reads no key after a brush.
	for i := range parked.Pairs {
		parked.Pairs[i].After = 0
	}
	if lot.hammer != nil && isTwin {
		parked.Set("id", lot.hammer.objects.fresh())
	}
	return parked
}

// parkContent adds a primitive to a parked entity, and returns its index. IsTwin tells that the level has a version of
// it too.
func (lot *parking) parkContent(c content, parked *level.Entity, isTwin bool) (index int) {
	index = c.addTo(parked, parked.PlaneOrigin(), true)
	if lot.hammer == nil || c.brush == nil || !isTwin {
		return index
	}
	solid := &parked.Brushes[index]
	solid.VMF = withPair(solid.VMF, "id", lot.hammer.objects.fresh())
	solid.Faces = slices.Clone(solid.Faces)
	for i := range solid.Faces {
		solid.Faces[i].VMF = withPair(solid.Faces[i].VMF, "id", lot.hammer.sides.fresh())
	}
	return index
}

// addToLayer adds the parked entities to the map, in the layer of an earlier merge's conflicts or in a new layer.
func (lot *parking) addToLayer() {
	m := lot.result.Map
	at := slices.IndexFunc(m.Entities, func(e *level.Entity) bool {
		return e.IsConflictLayer() && e.Value(level.KeyContainerID) != ""
	})
	if at < 0 {
		place := 0
		for _, e := range m.Entities {
			if e.IsLayer() {
				place = max(place+1, int(int32(e.Number(level.KeyLayerOrder)))+1)
			}
		}
		at = len(m.Entities)
		m.Entities = append(m.Entities, level.NewLayer(lot.containerIDs.fresh(), level.ConflictLayer))
		m.Entities[at].Set(level.KeyLayerOrder, strconv.Itoa(place))
	}
	layer := m.Entities[at]
	edit.Set(m, layer, level.KeyLayerOmitted, "1")
	for _, e := range lot.parked {
		setContainer(m, e, layer)
	}
	m.Entities = append(m.Entities, lot.parked...)
}

// conflictColour is the colour of the visgroup of conflicts in Hammer.
const conflictColour = "255 0 255"

// addToVisgroup adds the parked entities to a VMF. They are hidden, so that the compiler leaves them out.
func (lot *parking) addToVisgroup() {
	m := lot.result.Map
	id := m.ConflictVisgroup()
	if id == "" {
		id = lot.hammer.visgroups.fresh()
		list := childBlock(m.VMF, "visgroups")
		list.Items = append(list.Items, level.Node{Name: "visgroup", IsBlock: true, Items: []level.Node{
			{Name: "name", Value: level.ConflictLayer},
			{Name: "visgroupid", Value: id},
			{Name: "color", Value: conflictColour},
		}})
		m.VMF = withBlock(m.VMF, list)
	}
	for _, e := range lot.parked {
		if e.Value("id") == "" {
			e.SetPairs(slices.Insert(e.Pairs, 0, level.Pair{Key: "id", Value: lot.hammer.objects.fresh()}))
		}
		e.Hidden = true
		for i := range e.Brushes {
			e.Brushes[i].VMF = ungrouped(e.Brushes[i].VMF)
		}
		editor := withPair(childBlock(ungrouped(e.VMF), "editor"), "visgroupshown", "0")
		editor.Items = append(editor.Items, level.Node{Name: "visgroupid", Value: id})
		e.VMF = withBlock(e.VMF, editor)
	}
	m.Entities = append(m.Entities, lot.parked...)
}

// ungrouped returns the block of an entity or a solid, in no group and no visgroup. Showing one of those would
// otherwise show what is parked.
func ungrouped(object *level.Node) *level.Node {
	if len(object.Blocks("editor")) == 0 {
		return object
	}
	editor := childBlock(object, "editor")
	isMembership := func(n level.Node) bool { return n.Is("groupid") || n.Is("visgroupid") }
	editor.Items = slices.DeleteFunc(editor.Items, isMembership)
	return withBlock(object, editor)
}

// childBlock returns a copy of a block's first child of a name, or a new block of that name. The parent may be nil.
func childBlock(parent *level.Node, name string) *level.Node {
	if children := parent.Blocks(name); len(children) > 0 {
		return copyBlock(children[0])
	}
	return &level.Node{Name: name, IsBlock: true}
}
