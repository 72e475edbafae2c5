package sim

import (
	"slices"

	"mappipe/internal/base/geom"
)

// layer is the part of the index that holds one sort of entity. A search looks
// only in those that concern it, so a heap of things that never meet costs nothing.
type layer uint8

const (
	layerBoxes       layer = iota // monsters, and whatever else has its box in the way
	layerBrushModels              // brush entities
	layerItems
	layerMovingTriggers   // triggers that are bodies too
	layerCreatureTriggers // that heed creatures
	layerPlayerTriggers
	layerAnyTriggers // that heed anything
	layerCount
)

// layers is a set of them, one to a bit.
type layers uint8

const (
	allLayers  layers = 1<<layerCount - 1
	bodyLayers layers = 1<<layerBoxes | 1<<layerItems | 1<<layerMovingTriggers
	// The triggers that react to anything, to a creature, and to the player.
	touchedByAnything  layers = 1<<layerMovingTriggers | 1<<layerAnyTriggers
	touchedByCreatures layers = touchedByAnything | 1<<layerCreatureTriggers
	touchedByPlayer    layers = touchedByCreatures | 1<<layerItems | 1<<layerPlayerTriggers
	// topsOnly lets a search leave out the blocks whose top is not in its box.
	topsOnly layers = 1 << layerCount
)

// indexLayer returns the layer for an entity. One that is not solid for the time being stays where it is.
func (e *Entity) indexLayer() layer {
	switch {
	case e.Solid == SolidBBox:
		return layerBoxes
	case e.Solid == SolidBSP:
		return layerBrushModels
	case e.IsItem():
		return layerItems
	case e.Solid == SolidTrigger && e.IsBody():
		return layerMovingTriggers
	case e.Solid == SolidTrigger:
		return [...]layer{TouchCreatures: layerCreatureTriggers, TouchPlayer: layerPlayerTriggers, TouchAnything: layerAnyTriggers}[e.TouchFilter]
	}
	return e.layer
}

// index finds the entities of one layer that are near a place. Each has a room
// in a tree, and one that has left its room is a stray. Strays are searched one
// by one until that has cost as much as a tree of them, which then takes in the
// trees that are not much larger. So there are few trees, and large ones are
// seldom made. Nothing that happens in the level depends on what holds an entity.
type index struct {
	trees     []*tree // the largest first; the list is replaced, never changed
	unindexed []indexEntry
	searches  int // since there have been strays
}

// tree never changes, so clones share it.
type tree struct {
	boxes   *geom.BVH
	tops    *geom.BVH // of blocks: where in its room the top of each may be
	entries []indexEntry
}

// indexEntry is an entity's entry in the index. It is void once the entity has a later one.
type indexEntry struct {
	ref     Ref
	version uint32
}

// treeCost is about what it costs to put an entity in a tree, in boxes tested.
const treeCost = 100

var (
	// How far beyond its box an entity touches others.
	touchMargin = geom.Vec{1, 1, 1}
	itemMargin  = geom.Vec{15, 15, 0}
	// movingMargin is the extra room for an entity that has been seen to move.
	movingMargin = geom.Vec{32, 32, 0}
)

// AbsBox returns the box by which the entity touches and is touched.
func (e *Entity) AbsBox() geom.Box {
	box, margin := &e.Box, &touchMargin
	if e.IsItem() {
		margin = &itemMargin
	} else if e.Solid == SolidBSP && e.model != nil {
		box = &e.model.Bounds
	}
	o := &e.Origin
	return geom.Box{
		Min: geom.Vec{o[0] + box.Min[0] - margin[0], o[1] + box.Min[1] - margin[1], o[2] + box.Min[2] - margin[2]},
		Max: geom.Vec{o[0] + box.Max[0] + margin[0], o[1] + box.Max[1] + margin[1], o[2] + box.Max[2] + margin[2]},
	}
}

// Link places an entity, which touches nothing by that. It is also how a new
// box, or an entity that has become solid or mobile, is made known. One that is
// put down while it is neither stays unknown, whatever it becomes.
func (w *World) Link(e *Entity, origin geom.Vec) {
	// Nothing ever meets a shot: it is the shot that meets things.
	e.Origin, e.linked = origin, e.Solid != SolidNot && !e.isProjectile() || e.IsBody()
	w.activate(e)
	w.MarkDirty(e)
	if e.MoveType != MovePush {
		w.epoch++
	}
	// The player is always on the move, and has no room.
	if !e.linked || e.Ref < firstGeneralSlot {
		return
	}
	if layer := e.indexLayer(); layer != e.layer || !e.unindexed && !e.indexBox.ContainsBox(e.AbsBox()) {
		e.layer = layer
		e.unindexed = true
		e.indexVersion = e.indexVersion + 1
		w.index[layer].unindexed = append(w.index[layer].unindexed, indexEntry{e.Ref, e.indexVersion})
	}
}

// anyInBox tries the entities of some layers whose reach meets a box, in no set
// order, until one passes a test. That must leave the world as it is.
func (w *World) anyInBox(among layers, box geom.Box, passes func(*Entity) bool) bool {
	try := func(l indexEntry) bool {
		e := w.At(l.ref)
		return e.indexVersion == l.version && e.linked && !e.Gone && !e.Hidden && e.AbsBox().Touches(box) && passes(e)
	}
	if among&(1<<layerBoxes) != 0 && try(indexEntry{ref: Player}) {
		return true
	}
	for layer := range layerCount {
		x := &w.index[layer]
		if among&(1<<layer) == 0 {
			continue
		}
		if len(x.unindexed) > 0 {
			x.searches++
			if x.searches > treeCost {
				w.rebuildTree(layer)
			}
		}
		if slices.ContainsFunc(x.unindexed, try) {
			return true
		}
		for i := len(x.trees) - 1; i >= 0; i-- {
			t := x.trees[i]
			boxes := t.boxes
			if among&topsOnly != 0 && layer == layerBoxes {
				boxes = t.tops
			}
			if boxes.AnyTouching(box, func(item int) bool {
				w.checks++
				return try(t.entries[item])
			}) {
				return true
			}
		}
	}
	return false
}

// appendInBox appends, in slot order, the entities of some layers whose reach meets a box.
func (w *World) appendInBox(found []Ref, among layers, box geom.Box) []Ref {
	w.anyInBox(among, box, func(e *Entity) bool {
		found = append(found, e.Ref)
		return false
	})
	slices.Sort(found)
	return found
}

// EntitiesInBox lists, in slot order, the solid entities, triggers and bodies that may be in a box.
func (w *World) EntitiesInBox(box geom.Box) []Ref { return w.appendInBox(nil, allLayers, box) }

// rebuildTree gives the strays of a layer a tree.
func (w *World) rebuildTree(layer layer) {
	// A few more entities in a tree cost less than to search one more.
	const few = 64
	x := &w.index[layer]
	lodgers, kept := x.unindexed, len(x.trees)
	for ; kept > 0 && len(x.trees[kept-1].entries) <= 2*len(lodgers)+few; kept-- {
		lodgers = append(lodgers, x.trees[kept-1].entries...)
	}
	t := &tree{entries: make([]indexEntry, 0, len(lodgers))}
	rooms := make([]geom.Box, 0, len(lodgers))
	for _, l := range lodgers {
		if e := w.At(l.ref); e.indexVersion == l.version && e.updateIndexBox() {
			t.entries = append(t.entries, l)
			rooms = append(rooms, e.indexBox)
		}
	}
	t.boxes = geom.NewBVH(rooms)
	if layer == layerBoxes {
		for i, l := range t.entries {
			rooms[i].Min[2] += w.At(l.ref).Box.Size()[2]
		}
		t.tops = geom.NewBVH(rooms)
	}
	*x = index{trees: append(x.trees[:kept:kept], t)}
}

// updateIndexBox settles an entity's room for a new tree, and reports whether it needs one.
func (e *Entity) updateIndexBox() bool {
	switch {
	case e.Gone || !e.linked:
		e.indexBox = geom.Box{}
	case e.unindexed && e.indexBox != geom.Box{}:
		// So a room grows until it holds the whole of a path.
		e.indexBox = e.indexBox.Union(e.AbsBox().Grown(movingMargin))
	case e.unindexed:
		e.indexBox = e.AbsBox().Grown(touchMargin)
	}
	e.unindexed = false
	return e.indexBox != geom.Box{}
}
