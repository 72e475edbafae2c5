package sim

import (
	"slices"

	"mappipe/internal/geom"
)

// index finds the entities near a place. Its tree never changes, so clones
// share it. An entity that has left its room in the tree is a stray, and strays
// are searched one by one until that has cost as much as a new tree would.
// Nothing that happens in the level depends on which of the two holds an entity.
type index struct {
	tree   *geom.BVH
	refs   []Ref // of the tree's items
	strays []Ref
	spent  int // on strays, in boxes tested
}

// treeCost is about what it costs to put an entity in a tree, in boxes tested.
const treeCost = 300

var (
	// How far beyond its box an entity touches others.
	touchMargin  = geom.Vec{1, 1, 1}
	pickupMargin = geom.Vec{15, 15, 0}
	// strayMargin is the extra room for an entity that has been seen to move.
	strayMargin = geom.Vec{32, 32, 32}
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
	if e.linked && !e.stray && e.Ref >= firstOrdinary && !e.room.Holds(e.Reach()) {
		e.stray, w.index.strays = true, append(w.index.strays, e.Ref)
	}
}

// near appends, in slot order, the entities whose reach meets a box.
func (w *World) near(found []Ref, box geom.Box) []Ref {
	x := &w.index
	if x.spent += len(x.strays); x.spent > treeCost*int(w.slots()) {
		w.reindex()
	}
	try := func(ref Ref) {
		if e := w.At(ref); e.linked && !e.Gone && !e.Hidden && e.Reach().Touches(box) {
			found = append(found, ref)
		}
	}
	// The player is always on the move, and has no room in the tree.
	try(Player)
	for _, ref := range x.strays {
		try(ref)
	}
	x.tree.Touching(box, func(item int) {
		if ref := x.refs[item]; !w.At(ref).stray {
			try(ref)
		}
	})
	slices.Sort(found)
	return found
}

// Near lists, in slot order, the solid entities, triggers and bodies that may be in a box.
func (w *World) Near(box geom.Box) []Ref { return w.near(nil, box) }

func (w *World) reindex() {
	var refs []Ref
	var rooms []geom.Box
	for ref := firstOrdinary; ref < w.slots(); ref++ {
		e := w.At(ref)
		switch {
		case e.Gone || !e.linked:
			e.room = geom.Box{}
		case e.stray && e.room != geom.Box{}:
			// So a room grows until it holds the whole of a path.
			e.room = e.room.Union(e.Reach().Grown(strayMargin))
		case e.stray:
			e.room = e.Reach().Grown(touchMargin)
		}
		if e.stray = false; e.room != (geom.Box{}) {
			refs, rooms = append(refs, ref), append(rooms, e.room)
		}
	}
	w.index = index{tree: geom.NewBVH(rooms), refs: refs}
}
