package sim

import (
	"iter"
)

// MarkDirty notes that an entity has moved, turned or been spent, for whoever follows the level. [World.Put] does so too.
func (w *World) MarkDirty(e *Entity) { w.dirty.add(e.Ref) }

// TakeDirty yields, in slot order, the player and the entities that have been stirred since they were last yielded.
func (w *World) TakeDirty() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for ref := Player; ref != noRef; ref = w.dirty.after(ref) {
			w.dirty.remove(ref)
			if !w.At(ref).Gone && !yield(w.At(ref)) {
				return
			}
		}
	}
}
