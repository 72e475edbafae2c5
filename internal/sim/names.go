package sim

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Ident stands for one entity, and never for a later holder of its slot. The zero one is the world's.
type Ident struct {
	ref    Ref
	serial uint32
}

// Ident returns the entity's.
func (e *Entity) Ident() Ident { return Ident{e.Ref, e.serial} }

// Find returns an entity, or nil if it is gone.
func (w *World) Find(id Ident) *Entity {
	if e := w.At(id.ref); e.serial == id.serial && !e.Gone {
		return e
	}
	return nil
}

// Older orders entities as they were made.
func Older(a, b Ident) int { return cmp.Compare(a.serial, b.serial) }

// Names finds entities by a name. Clones share it until one of them changes it.
type Names struct {
	bearers map[string][]Ident // oldest first; a list is replaced or added to, never changed
	isOwn   bool
}

// IndexNames returns the index of what all entities are called now. The empty name is none.
func (w *World) IndexNames(name func(*Entity) string) Names {
	n := Names{bearers: map[string][]Ident{}}
	for e := range w.After(Worldspawn - 1) {
		if text := name(e); text != "" {
			n.bearers[text] = append(n.bearers[text], e.Ident())
		}
	}
	return n
}

// Clone returns a copy.
func (n *Names) Clone() Names {
	c := Names{bearers: n.bearers}
	if n.isOwn {
		c.own()
	}
	return c
}

// own ends the sharing. Only one owner may append to a list in place.
func (n *Names) own() {
	if !n.isOwn {
		n.bearers = maps.Clone(n.bearers)
		n.isOwn = true
		for name, list := range n.bearers {
			n.bearers[name] = slices.Clip(list)
		}
	}
}

func (n *Names) set(name string, list []Ident) {
	n.own()
	if len(list) == 0 {
		delete(n.bearers, name)
	} else {
		n.bearers[name] = list
	}
}

// Of yields the entities of a name, oldest first.
func (n *Names) Of(w *World, name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		gone := 0
		for _, id := range n.bearers[name] {
			if e := w.Find(id); e == nil {
				gone++
			} else if w.err != nil || !yield(e) {
				break
			}
		}
		// A few cost less to pass over than it does to end the sharing.
		const few = 32
		if gone > few {
			n.forget(w, name, gone)
		}
	}
}

// forget takes those that are gone off a name, at no more cost than it has been to pass over some of them.
func (n *Names) forget(w *World, name string, passed int) {
	list := n.bearers[name]
	for len(list) > 0 && w.Find(list[0]) == nil {
		list = list[1:]
		passed = passed - 1
	}
	if passed > len(list)/8 {
		list = living(w, list)
	}
	n.set(name, list)
}

func living(w *World, list []Ident) []Ident {
	return slices.DeleteFunc(slices.Clone(list), func(id Ident) bool { return w.Find(id) == nil })
}

// Move takes an entity off one name, and puts it on another. That is quick for
// the oldest of the one and the newest of the other, which is the usual order.
func (n *Names) Move(w *World, e *Entity, from, to string) {
	if from == to {
		return
	}
	n.own()
	list := n.bearers[from]
	if at, found := slices.BinarySearchFunc(list, e.Ident(), Older); found && at == 0 {
		n.set(from, list[1:])
	} else if found {
		w.effort += len(list)
		n.set(from, slices.Concat(list[:at], list[at+1:]))
	}
	if to == "" {
		return
	}
	list = n.bearers[to]
	if len(list) == cap(list) {
		list = living(w, list)
		list = slices.Grow(list, len(list))
	}
	at, _ := slices.BinarySearchFunc(list, e.Ident(), Older)
	if at < len(list) {
		list, w.effort = slices.Clip(list), w.effort+len(list)
	}
	n.set(to, slices.Insert(list, at, e.Ident()))
}

// Named yields the entities of a targetname, oldest first. The empty name matches
// everything that has none, the player included.
func (w *World) Named(name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		if name != "" {
			w.names().Of(w, w.fold(name))(yield)
			return
		}
		for e := range w.Search(Worldspawn) {
			if e.Name.Text == "" && !yield(e) {
				return
			}
		}
	}
}

// First returns the first entity of a targetname, or nil.
func (w *World) First(name string) *Entity {
	for e := range w.Named(name) {
		return e
	}
	return nil
}

// Rename gives an entity another targetname.
func (w *World) Rename(e *Entity, name Label) {
	if w.silent {
		// While a level loads many may be renamed at once, and one new index costs less.
		w.byName = Names{}
	} else {
		w.names().Move(w, e, w.fold(e.Name.Text), w.fold(name.Text))
	}
	e.Name = name
}

func (w *World) fold(name string) string {
	if w.Map.Game.FoldsKeys() {
		return strings.ToLower(name)
	}
	return name
}

func (w *World) names() *Names {
	if w.byName.bearers == nil {
		w.byName = w.IndexNames(func(e *Entity) string {
			if e.Ref == Worldspawn {
				return ""
			}
			return w.fold(e.Name.Text)
		})
	}
	return &w.byName
}
