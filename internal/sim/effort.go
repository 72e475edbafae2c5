package sim

import "iter"

// maxEffort bounds how often, in one tick or action, an entity is looked at on
// another's behalf. Only thousands of things that all meet each other come near it.
const maxEffort = 20_000_000

// Spend counts the entities that one has had to look through, and stops the
// level if the tick has taken too much.
func (w *World) Spend(e *Entity, looks int) {
	w.effort += looks
	w.checkEffort(e)
}

func (w *World) checkEffort(e *Entity) {
	if w.effort > maxEffort {
		w.Fail(e, "%s is one of too many things that meet or look for each other: over the limit of %d pairs in one tick", e, maxEffort)
	}
}

// Search is [World.After] for a callback, and counts toward the tick's effort.
func (w *World) Search(after Ref) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for e := range w.After(after) {
			w.effort = w.effort + int(e.Ref-after)
			after = e.Ref
			if !yield(e) {
				return
			}
		}
	}
}
