// Package diff compares two versions of a map. The two maps go in, and a list of change records comes out.
//
// Only meaning counts. The spelling of a number, the choice of a plane's three points, the editor's numbering and the
// dialect do not, and order counts only where the game depends on it. Package match pairs the two versions. Whatever it
// leaves over, or only guesses at, was removed or added.
//
// A compiled level has no brushes to pair. [Builds] pairs its entities by their keys and boxes, and has package
// shapediff compare each pair's shapes.
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// These are the kinds of change.
const (
	Added   = "added"
	Removed = "removed"
	Moved   = "moved"
	Changed = "changed"
)

// comparison is two versions of a map, paired.
type comparison struct {
	before, after *match.Version
	pairing       *match.Pairing
	// offsets holds how far the game moves each old entity's brushes. Finding that takes a pass over them all.
	offsets map[*match.Entity]geom.Vec
	// ignoresKeyOrder is set if a compiler has put one version's keys in an order of its own.
	ignoresKeyOrder bool
}

func newComparison(versions []*match.Version) comparison {
	before, after := versions[0], versions[1]
	pairing := match.Pair(before, after)
	return comparison{before: before, after: after, pairing: pairing, offsets: map[*match.Entity]geom.Vec{}}
}

// Maps lists the changes from one map to another: removed entities first, and the rest in the new map's order.
func Maps(before, after *level.Map, catalog *classes.Catalog) (changes []record.Change) {
	c := newComparison(match.Read(before, after))
	for _, e := range c.before.Entities {
		if c.newEntity(e) == nil {
			changes = append(changes, c.removedEntity(e))
		}
	}
	reordered := c.orderChanges(catalog.For(after))
	for _, e := range c.after.Entities {
		changes = append(changes, c.entityChanges(c.oldEntity(e), e)...)
		changes = append(changes, reordered[e]...)
	}
	return changes
}

// unlessGuessed returns an item's partner, or nil if the pair is no more than a guess.
func unlessGuessed[T any](partner *T, certainty match.Certainty) *T {
	if certainty <= match.Guessed {
		return nil
	}
	return partner
}

func (c comparison) newEntity(e *match.Entity) *match.Entity {
	return unlessGuessed(c.pairing.Entities.After(e))
}

func (c comparison) oldEntity(e *match.Entity) *match.Entity {
	return unlessGuessed(c.pairing.Entities.Before(e))
}

func (c comparison) newPrimitive(p *match.Primitive) *match.Primitive {
	return unlessGuessed(c.pairing.Primitives.After(p))
}

func (c comparison) oldPrimitive(p *match.Primitive) *match.Primitive {
	return unlessGuessed(c.pairing.Primitives.Before(p))
}

// newChange returns the record of a change to an entity or to something in it, with the common fields filled in.
func newChange(e *match.Entity, change, what string, line int, format string, args ...any) record.Change {
	return record.Change{
		File: e.Map.File, Line: cmp.Or(line, e.Line), ID: e.ID, Classname: e.ClassName,
		Change: change, What: what, Message: change + " " + fmt.Sprintf(format, args...),
	}
}

func wholeChange(e *match.Entity, change string) record.Change {
	c := newChange(e, change, "entity", 0, "the entity")
	if name := e.Value("targetname"); name != "" {
		c.Message += " " + diag.Quote(name)
	}
	if e.IsPlaced() {
		c.At = new(level.Snap(e.Position()))
		c.Message += " at " + level.FormatPlace(e.Position())
	}
	if len(e.Brushes) > 0 {
		c.Message += ", with " + diag.Count(len(e.Brushes), "brush", "brushes")
	}
	if len(e.Patches) > 0 {
		c.Message += ", with " + diag.Count(len(e.Patches), "patch", "patches")
	}
	return c
}

func (c comparison) removedEntity(e *match.Entity) record.Change {
	change := wholeChange(e, Removed)
	change.NewFile = c.after.Map.File
	for _, p := range e.Primitives {
		if c.newPrimitive(p) == nil {
			change.OldShape = append(change.OldShape, c.polygonsOf(p)...)
		}
	}
	return change
}

// moveChange returns the record of an entity of the new map that has moved as a whole.
func moveChange(e *match.Entity, by geom.Vec) record.Change {
	change := newChange(e, Moved, "entity", 0, "by %s", level.FormatPlace(by))
	change.By = new(level.Snap(by))
	if e.IsPlaced() {
		change.At = new(level.Snap(e.Position()))
		change.Message += ", to " + level.FormatPlace(e.Position())
	}
	return change
}

// entityChanges lists the changes to an entity of the new map. Before is nil if the entity was added.
func (c comparison) entityChanges(before, after *match.Entity) (changes []record.Change) {
	if before == nil {
		return append([]record.Change{wholeChange(after, Added)}, c.keptPrimitiveChanges(after, false)...)
	}
	by, isMove := c.pairing.Move(before, after)
	if isMove {
		changes = append(changes, moveChange(after, by))
	}
	changes = append(changes, c.keyChanges(before, after, isMove, by)...)
	changes = append(changes, connectionChanges(before, after)...)
	if before.Hidden != after.Hidden {
		changes = append(changes, newChange(after, Changed, "entity", 0, "to %s", visibility(after.Hidden)))
	}
	for _, p := range before.Primitives {
		if c.newPrimitive(p) == nil {
			changes = append(changes, c.wholePrimitiveChange(Removed, p))
		}
	}
	for i := range changes {
		if changes[i].Change == Removed {
			changes[i].NewFile = after.Map.File
			changes[i].NewID = new(after.ID)
		}
	}
	changes = append(changes, c.keptPrimitiveChanges(after, isMove)...)
	for _, p := range after.Primitives {
		if c.oldPrimitive(p) == nil {
			changes = append(changes, c.wholePrimitiveChange(Added, p))
		}
	}
	return changes
}

// keptPrimitiveChanges lists the changes to those of a new entity's primitives that the old map has too.
func (c comparison) keptPrimitiveChanges(e *match.Entity, isEntityMove bool) (changes []record.Change) {
	for _, after := range e.Primitives {
		if before := c.oldPrimitive(after); before != nil {
			changes = append(changes, c.primitiveChanges(before, after, isEntityMove)...)
		}
	}
	slices.SortStableFunc(changes, func(a, b record.Change) int { return cmp.Compare(a.Line, b.Line) })
	return changes
}

func visibility(hidden bool) string {
	if hidden {
		return "hidden"
	}
	return "shown"
}
