package sim

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Handle stands for one entity, and never for a later holder of its slot. The zero Handle is worldspawn's.
type Handle struct {
	ref    Ref
	serial uint32
}

// Handle returns the entity's handle.
func (e *Entity) Handle() Handle { return Handle{e.Ref, e.serial} }

// Ref returns the slot of a handle's entity.
func (h Handle) Ref() Ref { return h.ref }

// Resolve returns the entity of a handle, or nil if it is gone.
func (w *World) Resolve(handle Handle) *Entity {
	// A handle from a clone may name a slot that this world lacks.
	if handle.ref >= w.slots {
		return nil
	}
	if e := w.At(handle.ref); e.serial == handle.serial && !e.Gone {
		return e
	}
	return nil
}

// CompareAge orders entities as they were made, the oldest first.
func CompareAge(a, b Handle) int { return cmp.Compare(a.serial, b.serial) }

// NameIndex finds entities by a name. Clones share its map until one of them changes it.
type NameIndex struct {
	entities map[string][]Handle // oldest first; a list is replaced or added to, never changed
	isOwned  bool
}

// IndexNames returns an index of all entities by what a function calls them now. It leaves out the empty name.
func (w *World) IndexNames(name func(*Entity) string) NameIndex {
	n := NameIndex{entities: map[string][]Handle{}}
	for e := range w.After(Worldspawn - 1) {
		if text := name(e); text != "" {
			n.entities[text] = append(n.entities[text], e.Handle())
		}
	}
	return n
}

// Clone returns a copy of the index.
func (n *NameIndex) Clone() NameIndex {
	c := NameIndex{entities: n.entities}
	if n.isOwned {
		c.unshare()
	}
	return c
}

// unshare gives the index a map of its own. Only the owner of a list may append to it in place.
func (n *NameIndex) unshare() {
	if !n.isOwned {
		n.entities = maps.Clone(n.entities)
		n.isOwned = true
		for name, list := range n.entities {
			n.entities[name] = slices.Clip(list)
		}
	}
}

// set replaces the list of a name. An empty list removes the name.
func (n *NameIndex) set(name string, list []Handle) {
	n.unshare()
	if len(list) == 0 {
		delete(n.entities, name)
	} else {
		n.entities[name] = list
	}
}

// Find yields the entities of a name, oldest first.
func (n *NameIndex) Find(w *World, name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		gone := 0
		for _, handle := range n.entities[name] {
			if e := w.Resolve(handle); e == nil {
				gone++
			} else if w.err != nil || !yield(e) {
				break
			}
		}
		// A few entities that are gone cost less to pass over than it does to end the sharing.
		const few = 32
		if gone > few {
			n.prune(w, name, gone)
		}
	}
}

// prune takes the entities that are gone off a name, at no more cost than it has been to pass over some of them.
func (n *NameIndex) prune(w *World, name string, passed int) {
	list := n.entities[name]
	for len(list) > 0 && w.Resolve(list[0]) == nil {
		list = list[1:]
		passed--
	}
	if passed > len(list)/8 {
		list = withoutRemoved(w, list)
	}
	n.set(name, list)
}

// withoutRemoved returns a copy of a list without the entities that are gone.
func withoutRemoved(w *World, list []Handle) []Handle {
	return slices.DeleteFunc(slices.Clone(list), func(handle Handle) bool { return w.Resolve(handle) == nil })
}

// Rename takes an entity off one name, and puts it on another. That is quick for the oldest entity of the old name and
// the newest of the new name, which is the usual order.
func (n *NameIndex) Rename(w *World, e *Entity, from, to string) {
	if from == to {
		return
	}
	n.unshare()
	list := n.entities[from]
	if at, found := slices.BinarySearchFunc(list, e.Handle(), CompareAge); found && at == 0 {
		n.set(from, list[1:])
	} else if found {
		w.checks += len(list)
		n.set(from, slices.Concat(list[:at], list[at+1:]))
	}
	if to == "" {
		return
	}
	list = n.entities[to]
	if len(list) == cap(list) {
		list = withoutRemoved(w, list)
		list = slices.Grow(list, len(list))
	}
	at, _ := slices.BinarySearchFunc(list, e.Handle(), CompareAge)
	if at < len(list) {
		list = slices.Clip(list)
		w.checks += len(list)
	}
	n.set(to, slices.Insert(list, at, e.Handle()))
}

// FindByName yields the entities of a targetname, oldest first. The empty name matches
// everything that has none, the player included.
func (w *World) FindByName(name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		if name != "" {
			w.nameIndex().Find(w, w.foldName(name))(yield)
			return
		}
		for e := range w.SearchAfter(Worldspawn) {
			if e.TargetName.Text == "" && !yield(e) {
				return
			}
		}
	}
}

// FirstByName returns the first entity of a targetname, or nil.
func (w *World) FirstByName(name string) *Entity {
	for e := range w.FindByName(name) {
		return e
	}
	return nil
}

// Rename gives an entity another targetname.
func (w *World) Rename(e *Entity, name Name) {
	if w.loading {
		// While a level loads many entities may be renamed at once, and one new index costs less.
		w.byName = NameIndex{}
	} else {
		w.nameIndex().Rename(w, e, w.foldName(e.TargetName.Text), w.foldName(name.Text))
	}
	e.TargetName = name
}

// foldName returns a name in lower case, if the map's game ignores case.
func (w *World) foldName(name string) string { return w.Map.Profile().FoldName(name) }

// nameIndex returns the index of targetnames, and builds it if there is none.
func (w *World) nameIndex() *NameIndex {
	if w.byName.entities == nil {
		w.byName = w.IndexNames(func(e *Entity) string {
			if e.Ref == Worldspawn {
				return ""
			}
			return w.foldName(e.TargetName.Text)
		})
	}
	return &w.byName
}
