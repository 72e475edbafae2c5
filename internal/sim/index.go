package sim

import (
	"slices"

	"mappipe/internal/base/geom"
)

// layer is the part of the spatial index that holds one sort of entity. A search looks only in the layers that concern
// it, so a heap of entities that never meet costs nothing.
type layer uint8

const (
	layerBoxes       layer = iota // monsters, and whatever else has its box in the way
	layerBrushModels              // brush entities
	layerItems
	layerMovingTriggers   // triggers that are bodies too
	layerCreatureTriggers // triggers with TouchCreatures
	layerPlayerTriggers
	layerAnyTriggers // triggers with TouchAnything
	layerLoose       // what only pushers meet, among a mod's entities
	layerCount
)

// layers is a set of layers, with a bit for each.
type layers uint16

const (
	allLayers  layers = 1<<layerCount - 1
	bodyLayers layers = 1<<layerBoxes | 1<<layerItems | 1<<layerMovingTriggers | 1<<layerLoose
	// These three sets hold the triggers that react to anything, to a creature, and to the player.
	touchedByAnything  layers = 1<<layerMovingTriggers | 1<<layerAnyTriggers
	touchedByCreatures layers = touchedByAnything | 1<<layerCreatureTriggers
	touchedByPlayer    layers = touchedByCreatures | 1<<layerItems | 1<<layerPlayerTriggers
	// topsOnly lets a search leave out the entities of layerBoxes whose top is not in its box.
	topsOnly layers = 1 << layerCount
)

// triggerLayers has the layer for the triggers of each touch filter.
var triggerLayers = [...]layer{
	TouchCreatures: layerCreatureTriggers,
	TouchPlayer:    layerPlayerTriggers,
	TouchAnything:  layerAnyTriggers,
}

// indexLayer returns the layer for an entity. An entity that is not solid for the time being stays in its layer.
func (e *Entity) indexLayer() layer {
	switch {
	case e.IsSolidBox():
		return layerBoxes
	case e.Solid == SolidBSP:
		return layerBrushModels
	case e.IsItem():
		return layerItems
	case e.Solid == SolidTrigger && e.IsBody():
		return layerMovingTriggers
	case e.Solid == SolidTrigger:
		return triggerLayers[e.TouchFilter]
	}
	return e.layer
}

// index finds the entities of one layer that are near a place. Each entity has an index box in a tree, and an entity
// that has left its index box is unindexed. The unindexed entities are searched one by one until that has cost as much
// as a tree of them, which then takes in the trees that are not much larger. So there are few trees, and large trees
// are seldom built. Nothing that happens in the level depends on which tree holds an entity.
type index struct {
	trees     []*tree // the largest first; the list is replaced, never changed
	unindexed []indexEntry
	searches  int // how many searches there have been since an entity was unindexed
}

// tree is a BVH of index boxes. It never changes, so clones share it.
type tree struct {
	boxes   *geom.BVH
	tops    *geom.BVH // only for layerBoxes: where in its index box the top of each entity may be
	entries []indexEntry
}

// indexEntry is an entity's entry in the index. It is void once the entity has a later indexVersion.
type indexEntry struct {
	ref     Ref
	version uint32
}

// treeCost is about what it costs to put an entity in a tree, in boxes tested.
const treeCost = 100

var (
	// touchMargin and itemMargin say how far beyond its box an entity touches others.
	touchMargin = geom.Vec{1, 1, 1}
	itemMargin  = geom.Vec{15, 15, 0}
	// movingMargin enlarges the index box of an entity that has been seen to move.
	movingMargin = geom.Vec{32, 32, 0}
)

// AbsBox returns the box by which the entity touches and is touched, once it is linked.
func (e *Entity) AbsBox() geom.Box {
	box, margin := &e.Box, &touchMargin
	if e.Flags&FlagItem != 0 {
		margin = &itemMargin
	} else if e.Solid == SolidBSP && e.model != nil && e.Box == e.model.Box {
		box = &e.model.Bounds
	}
	o := &e.Origin
	return geom.Box{
		Min: geom.Vec{o[0] + box.Min[0] - margin[0], o[1] + box.Min[1] - margin[1], o[2] + box.Min[2] - margin[2]},
		Max: geom.Vec{o[0] + box.Max[0] + margin[0], o[1] + box.Max[1] + margin[1], o[2] + box.Max[2] + margin[2]},
	}
}

// Link places an entity, without touching triggers. It also makes known a new box, or an entity that has become solid
// or mobile. An entity that is linked while it is neither stays unknown until it is linked again.
func (w *World) Link(e *Entity, origin geom.Vec) {
	e.Origin = origin
	if box := e.AbsBox(); box != e.absBox {
		e.absBox = box
		e.liquidTests = 0
	}
	e.linkedAs = e.Solid
	e.wasLinked = true
	w.Wake(e)
	w.MarkDirty(e)
	if e.MoveType != MovePush {
		w.epoch++
	}
	w.file(e)
}

// file puts an entity that has been linked into its layer of the index.
func (w *World) file(e *Entity) {
	var layer layer
	if w.isExact {
		layer, e.linked = e.exactLayer()
	} else {
		// Nothing ever hits a projectile: it is the projectile that hits things.
		e.linked = e.Solid != SolidNot && !e.isProjectile() || e.IsBody()
		layer = e.indexLayer()
	}
	// The player is always on the move, and so is in no tree.
	if !e.linked || e.Ref < firstGeneralSlot {
		return
	}
	if layer != e.layer || !e.unindexed && !e.indexBox.ContainsBox(e.absBox) {
		e.layer = layer
		e.unindexed = true
		e.indexVersion++
		w.index[layer].unindexed = append(w.index[layer].unindexed, indexEntry{e.Ref, e.indexVersion})
	}
}

// anyInBox tries the entities of some layers whose AbsBox meets a box, in no set order, until one passes a test. The
// test must leave the world as it is.
func (w *World) anyInBox(searched layers, box geom.Box, passes func(*Entity) bool) bool {
	test := func(entry indexEntry) bool {
		e := w.At(entry.ref)
		return e.indexVersion == entry.version && e.linked && !e.Gone && !e.Hidden && e.absBox.Touches(box) && passes(e)
	}
	if searched&(1<<layerBoxes) != 0 && test(indexEntry{ref: Player}) {
		return true
	}
	for layer := range layerCount {
		x := &w.index[layer]
		if searched&(1<<layer) == 0 {
			continue
		}
		if len(x.unindexed) > 0 {
			x.searches++
			if x.searches > treeCost {
				w.rebuildTree(layer)
			}
		}
		if slices.ContainsFunc(x.unindexed, test) {
			return true
		}
		for i := len(x.trees) - 1; i >= 0; i-- {
			t := x.trees[i]
			boxes := t.boxes
			if searched&topsOnly != 0 && layer == layerBoxes {
				boxes = t.tops
			}
			if boxes.AnyTouching(box, func(item int) bool {
				w.checks++
				return test(t.entries[item])
			}) {
				return true
			}
		}
	}
	return false
}

// appendInBox appends, in slot order, the entities of some layers whose AbsBox meets a box.
func (w *World) appendInBox(found []Ref, searched layers, box geom.Box) []Ref {
	w.anyInBox(searched, box, func(e *Entity) bool {
		found = append(found, e.Ref)
		return false
	})
	slices.Sort(found)
	return found
}

// EntitiesInBox lists, in slot order, the solid entities, triggers and bodies that may be in a box.
func (w *World) EntitiesInBox(box geom.Box) []Ref { return w.appendInBox(nil, allLayers, box) }

// rebuildTree puts the unindexed entities of a layer into a tree.
func (w *World) rebuildTree(layer layer) {
	// A few more entities in a tree cost less than to search one more tree.
	const few = 64
	x := &w.index[layer]
	entries, kept := x.unindexed, len(x.trees)
	for ; kept > 0 && len(x.trees[kept-1].entries) <= 2*len(entries)+few; kept-- {
		entries = append(entries, x.trees[kept-1].entries...)
	}
	t := &tree{entries: make([]indexEntry, 0, len(entries))}
	boxes := make([]geom.Box, 0, len(entries))
	for _, entry := range entries {
		if e := w.At(entry.ref); e.indexVersion == entry.version && e.updateIndexBox() {
			t.entries = append(t.entries, entry)
			boxes = append(boxes, e.indexBox)
		}
	}
	t.boxes = geom.NewBVH(boxes)
	if layer == layerBoxes {
		for i, entry := range t.entries {
			boxes[i].Min[2] += w.At(entry.ref).Box.Size()[2]
		}
		t.tops = geom.NewBVH(boxes)
	}
	*x = index{trees: append(x.trees[:kept:kept], t)}
}

// updateIndexBox settles an entity's index box for a new tree, and reports whether the entity needs an entry.
func (e *Entity) updateIndexBox() bool {
	switch {
	case e.Gone || !e.linked:
		e.indexBox = geom.Box{}
	case e.unindexed && e.indexBox != geom.Box{}:
		// So the index box grows until it holds the whole of a path.
		e.indexBox = e.indexBox.Union(e.absBox.Grown(movingMargin))
	case e.unindexed:
		e.indexBox = e.absBox.Grown(touchMargin)
	}
	e.unindexed = false
	return e.indexBox != geom.Box{}
}
