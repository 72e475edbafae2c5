package sim

import "iter"

// maxChecks bounds how often, in one tick or command, an entity is looked at on another's behalf. Only thousands of
// entities that all meet each other come near it.
const maxChecks = 20_000_000

// CountChecks counts the entities that an entity has had to look through, and stops the level if the tick has passed
// maxChecks.
func (w *World) CountChecks(e *Entity, count int) {
	w.checks += count
	w.enforceCheckLimit(e)
}

// enforceCheckLimit stops the level, in an entity's name, if the tick has passed maxChecks.
func (w *World) enforceCheckLimit(e *Entity) {
	if w.checks > maxChecks {
		w.Fail(e, "%s is one of too many things that meet or look for each other: "+
			"over the limit of %d pairs in one tick", e, maxChecks)
	}
}

// SearchAfter is [World.After] for a callback: each slot that it passes counts toward maxChecks.
func (w *World) SearchAfter(after Ref) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for e := range w.After(after) {
			w.checks += int(e.Ref - after)
			after = e.Ref
			if !yield(e) {
				return
			}
		}
	}
}
