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
	bearers map[string][]Ident // oldest first; a list is replaced, never changed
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
func (n Names) Clone() Names {
	if n.isOwn {
		n.bearers = maps.Clone(n.bearers)
	}
	return n
}

// Of yields the entities of a name, oldest first.
func (n Names) Of(w *World, name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, id := range n.bearers[name] {
			if e := w.Find(id); w.err != nil || e != nil && !yield(e) {
				return
			}
		}
	}
}

// Move takes an entity off one name, and puts it on another.
func (n *Names) Move(w *World, e *Entity, from, to string) {
	if from == to {
		return
	}
	if !n.isOwn {
		n.bearers, n.isOwn = maps.Clone(n.bearers), true
	}
	others := func(name string) []Ident {
		return slices.DeleteFunc(slices.Clone(n.bearers[name]), func(id Ident) bool { return id == e.Ident() || w.Find(id) == nil })
	}
	if n.bearers[from] = others(from); len(n.bearers[from]) == 0 {
		delete(n.bearers, from)
	}
	if to != "" {
		list := others(to)
		at, _ := slices.BinarySearchFunc(list, e.Ident(), Older)
		n.bearers[to] = slices.Insert(list, at, e.Ident())
	}
}

// Named yields the entities of a targetname, oldest first. The empty name matches
// everything that has none, the player included.
func (w *World) Named(name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		if name != "" {
			w.names().Of(w, w.fold(name))(yield)
			return
		}
		for e := range w.After(Worldspawn) {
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
