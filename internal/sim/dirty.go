package sim

import (
	"iter"
)

// MarkDirty notes that an entity has moved, turned or been spent, for [World.TakeDirty]. [World.Link] does so too.
func (w *World) MarkDirty(e *Entity) { w.dirty.add(e.Ref) }

// TakeDirty yields, in slot order, the player and the entities that have been marked dirty since they were last
// yielded.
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
