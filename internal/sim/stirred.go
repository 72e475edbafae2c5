package sim

import (
	"iter"
)

// Stir notes that an entity has moved, turned or been spent, for whoever follows the level. [World.Put] does so too.
func (w *World) Stir(e *Entity) { w.stirred.add(e.Ref) }

// TakeStirred yields, in slot order, the player and the entities that have been stirred since they were last yielded.
func (w *World) TakeStirred() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for ref := Player; ref != noRef; ref = w.stirred.after(ref) {
			w.stirred.remove(ref)
			if !w.At(ref).Gone && !yield(w.At(ref)) {
				return
			}
		}
	}
}
