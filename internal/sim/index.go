package sim

import (
	"slices"

	"mappipe/internal/base/geom"
)

// layer is the part of the index that holds one sort of entity. A search looks
// only in those that concern it, so a heap of things that never meet costs nothing.
type layer uint8

const (
	blocks layer = iota // monsters, and whatever else has its box in the way
	walls               // brush entities
	pickups
	flares   // triggers that are bodies too
	triggers // that heed creatures
	playerTriggers
	keenTriggers // that heed anything
	layerCount
)

// layers is a set of them, one to a bit.
type layers uint8

const (
	allLayers  layers = 1<<layerCount - 1
	bodyLayers layers = 1<<blocks | 1<<pickups | 1<<flares
	// The triggers that react to anything, to a creature, and to the player.
	keenLayers     layers = 1<<flares | 1<<keenTriggers
	creatureLayers layers = keenLayers | 1<<triggers
	triggerLayers  layers = creatureLayers | 1<<pickups | 1<<playerTriggers
	// lidsOnly lets a search leave out the blocks whose top is not in its box.
	lidsOnly layers = 1 << layerCount
)

// sortInto returns the layer for an entity. One that is not solid for the time being stays where it is.
func (e *Entity) sortInto() layer {
	switch {
	case e.Solid == Block:
		return blocks
	case e.Solid == Brushes:
		return walls
	case e.Solid == Pickup:
		return pickups
	case e.Solid == Trigger && e.IsBody():
		return flares
	case e.Solid == Trigger:
		return [...]layer{Creatures: triggers, OnlyPlayer: playerTriggers, Anything: keenTriggers}[e.Heeds]
	}
	return e.layer
}

// index finds the entities of one layer that are near a place. Each has a room
// in a tree, and one that has left its room is a stray. Strays are searched one
// by one until that has cost as much as a tree of them, which then takes in the
// trees that are not much larger. So there are few trees, and large ones are
// seldom made. Nothing that happens in the level depends on what holds an entity.
type index struct {
	trees    []*tree // the largest first; the list is replaced, never changed
	strays   []lodger
	searches int // since there have been strays
}

// tree never changes, so clones share it.
type tree struct {
	rooms   *geom.BVH
	lids    *geom.BVH // of blocks: where in its room the top of each may be
	lodgers []lodger
}

// lodger is an entity's entry in the index. It is void once the entity has a later one.
type lodger struct {
	ref   Ref
	lease uint32
}

// treeCost is about what it costs to put an entity in a tree, in boxes tested.
const treeCost = 100

var (
	// How far beyond its box an entity touches others.
	touchMargin  = geom.Vec{1, 1, 1}
	pickupMargin = geom.Vec{15, 15, 0}
	// strayMargin is the extra room for an entity that has been seen to move.
	strayMargin = geom.Vec{32, 32, 0}
)

// Reach returns the box by which the entity touches and is touched.
func (e *Entity) Reach() geom.Box {
	box, margin := &e.Box, &touchMargin
	if e.Solid == Pickup {
		margin = &pickupMargin
	} else if e.Solid == Brushes && e.model != nil {
		box = &e.model.bounds
	}
	o := &e.Origin
	return geom.Box{
		Min: geom.Vec{o[0] + box.Min[0] - margin[0], o[1] + box.Min[1] - margin[1], o[2] + box.Min[2] - margin[2]},
		Max: geom.Vec{o[0] + box.Max[0] + margin[0], o[1] + box.Max[1] + margin[1], o[2] + box.Max[2] + margin[2]},
	}
}

// Put places an entity, which touches nothing by that. It is also how a new
// box, or an entity that has become solid or mobile, is made known. One that is
// put down while it is neither stays unknown, whatever it becomes.
func (w *World) Put(e *Entity, origin geom.Vec) {
	// Nothing ever meets a shot: it is the shot that meets things.
	e.Origin, e.linked = origin, e.Solid != NotSolid && !e.isShot() || e.IsBody()
	w.wake(e)
	w.Stir(e)
	// The player is always on the move, and has no room.
	if !e.linked || e.Ref < firstOrdinary {
		return
	}
	if layer := e.sortInto(); layer != e.layer || !e.stray && !e.room.ContainsBox(e.Reach()) {
		e.layer = layer
		e.stray = true
		e.lease = e.lease + 1
		w.index[layer].strays = append(w.index[layer].strays, lodger{e.Ref, e.lease})
	}
}

// anyNear tries the entities of some layers whose reach meets a box, in no set
// order, until one passes a test. That must leave the world as it is.
func (w *World) anyNear(among layers, box geom.Box, passes func(*Entity) bool) bool {
	try := func(l lodger) bool {
		e := w.At(l.ref)
		return e.lease == l.lease && e.linked && !e.Gone && !e.Hidden && e.Reach().Touches(box) && passes(e)
	}
	if among&(1<<blocks) != 0 && try(lodger{ref: Player}) {
		return true
	}
	for layer := range layerCount {
		x := &w.index[layer]
		if among&(1<<layer) == 0 {
			continue
		}
		if len(x.strays) > 0 {
			x.searches++
			if x.searches > treeCost {
				w.house(layer)
			}
		}
		if slices.ContainsFunc(x.strays, try) {
			return true
		}
		for i := len(x.trees) - 1; i >= 0; i-- {
			t := x.trees[i]
			boxes := t.rooms
			if among&lidsOnly != 0 && layer == blocks {
				boxes = t.lids
			}
			if boxes.AnyTouching(box, func(item int) bool {
				w.effort++
				return try(t.lodgers[item])
			}) {
				return true
			}
		}
	}
	return false
}

// near appends, in slot order, the entities of some layers whose reach meets a box.
func (w *World) near(found []Ref, among layers, box geom.Box) []Ref {
	w.anyNear(among, box, func(e *Entity) bool {
		found = append(found, e.Ref)
		return false
	})
	slices.Sort(found)
	return found
}

// Near lists, in slot order, the solid entities, triggers and bodies that may be in a box.
func (w *World) Near(box geom.Box) []Ref { return w.near(nil, allLayers, box) }

// house gives the strays of a layer a tree.
func (w *World) house(layer layer) {
	// A few more entities in a tree cost less than to search one more.
	const few = 64
	x := &w.index[layer]
	lodgers, kept := x.strays, len(x.trees)
	for ; kept > 0 && len(x.trees[kept-1].lodgers) <= 2*len(lodgers)+few; kept-- {
		lodgers = append(lodgers, x.trees[kept-1].lodgers...)
	}
	t := &tree{lodgers: make([]lodger, 0, len(lodgers))}
	rooms := make([]geom.Box, 0, len(lodgers))
	for _, l := range lodgers {
		if e := w.At(l.ref); e.lease == l.lease && e.takeRoom() {
			t.lodgers = append(t.lodgers, l)
			rooms = append(rooms, e.room)
		}
	}
	t.rooms = geom.NewBVH(rooms)
	if layer == blocks {
		for i, l := range t.lodgers {
			rooms[i].Min[2] += w.At(l.ref).Box.Size()[2]
		}
		t.lids = geom.NewBVH(rooms)
	}
	*x = index{trees: append(x.trees[:kept:kept], t)}
}

// takeRoom settles an entity's room for a new tree, and reports whether it needs one.
func (e *Entity) takeRoom() bool {
	switch {
	case e.Gone || !e.linked:
		e.room = geom.Box{}
	case e.stray && e.room != geom.Box{}:
		// So a room grows until it holds the whole of a path.
		e.room = e.room.Union(e.Reach().Grown(strayMargin))
	case e.stray:
		e.room = e.Reach().Grown(touchMargin)
	}
	e.stray = false
	return e.room != geom.Box{}
}
