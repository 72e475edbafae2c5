// Package diff compares two versions of a map. The two maps go in, and a list of change records comes out.
//
// Only meaning counts. The spelling of a number, the choice of a plane's three points and the dialect do not, and
// order counts only where the game depends on it. Entities and brushes have no stable ids, so the two versions are
// paired in rounds: first the identical items, and then by ever looser matches. Whatever is left over was removed or
// added.
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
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

// Maps lists the changes from one map to another: removed entities first, and the rest in the new map's order.
func Maps(before, after *level.Map, catalog *classes.Catalog) []record.Change {
	// Both maps are read by the rules of the game that makes the fewest distinctions.
	game := before.Game
	if after.Profile().UsesVMF || !game.Profile().FoldsKeys {
		game = after.Game
	}
	was := entitiesOf(before, game)
	is := entitiesOf(after, game)
	pairs, removed, added := pairUp(was, is, (*entity).position, entityMatchers...)
	reordered := orderChanges(was, is, pairs, catalog.For(after))
	var changes []record.Change
	for _, e := range removed {
		c := e.wholeChange(Removed)
		c.NewFile = after.File
		for _, p := range e.primitives {
			c.OldShape = append(c.OldShape, p.polygons()...)
		}
		changes = append(changes, c)
	}
	for _, e := range added {
		pairs = append(pairs, pair[*entity]{after: e})
	}
	slices.SortFunc(pairs, func(a, b pair[*entity]) int { return cmp.Compare(a.after.index, b.after.index) })
	for _, p := range pairs {
		if p.before == nil {
			changes = append(changes, p.after.wholeChange(Added))
		} else if p.before.fullHash != p.after.fullHash {
			changes = append(changes, entityChanges(p.before, p.after)...)
		}
		changes = append(changes, reordered[p.after]...)
	}
	return changes
}

// change returns the record of a change to an entity or to something in it, with the common fields filled in.
func (e *entity) change(change, what string, line int, format string, args ...any) record.Change {
	return record.Change{
		File: e.m.File, Line: cmp.Or(line, e.Line), ID: e.ID, Classname: e.class,
		Change: change, What: what, Message: change + " " + fmt.Sprintf(format, args...),
	}
}

func (e *entity) wholeChange(change string) record.Change {
	c := e.change(change, "entity", 0, "the entity")
	if name := e.Value("targetname"); name != "" {
		c.Message += " " + diag.Quote(name)
	}
	if e.isPlaced {
		c.At = new(level.Snap(e.at))
		c.Message += " at " + formatPoint(e.at)
	}
	if len(e.Brushes) > 0 {
		c.Message += ", with " + diag.Count(len(e.Brushes), "brush", "brushes")
	}
	if len(e.Patches) > 0 {
		c.Message += ", with " + diag.Count(len(e.Patches), "patch", "patches")
	}
	return c
}

// formatPoint formats a point to three decimal places.
func formatPoint(p geom.Vec) string {
	for k, x := range p {
		p[k] = decimal.Round(x/1000) * 1000
	}
	return level.FormatVector(p)
}

func entityChanges(before, after *entity) (changes []record.Change) {
	pairs, removed, added := pairPrimitives(before, after)
	by, isMove := commonMove(before, after, pairs)
	isMove = isMove && len(removed)+len(added) == 0
	if isMove {
		c := after.change(Moved, "entity", 0, "by %s", formatPoint(by))
		c.By = new(level.Snap(by))
		if after.isPlaced {
			c.At = new(level.Snap(after.at))
			c.Message += ", to " + formatPoint(after.at)
		}
		changes = append(changes, c)
	}
	changes = append(changes, keyChanges(before, after, isMove, by)...)
	changes = append(changes, connectionChanges(before, after)...)
	if before.Hidden != after.Hidden {
		changes = append(changes, after.change(Changed, "entity", 0, "to %s", visibility(after.Hidden)))
	}
	for _, p := range removed {
		changes = append(changes, before.primitiveChange(Removed, p, "at "+formatPoint(p.position())))
		changes[len(changes)-1].OldShape = p.polygons()
	}
	for i := range changes {
		if changes[i].Change == Removed {
			changes[i].NewFile = after.m.File
			changes[i].NewID = &after.ID
		}
	}
	slices.SortFunc(pairs, func(a, b pair[*primitive]) int { return cmp.Compare(a.after.line, b.after.line) })
	for _, p := range pairs {
		changes = append(changes, after.primitiveChanges(p.before, p.after, isMove)...)
	}
	for _, p := range added {
		changes = append(changes, after.primitiveChange(Added, p, "at "+formatPoint(p.position())))
	}
	return changes
}

// pairPrimitives pairs the brushes and patches of two versions of an entity. It first tries whether all have moved
// together, since a brush in a row may then stand exactly where its neighbour stood.
func pairPrimitives(before, after *entity) (pairs []pair[*primitive], removed, added []*primitive) {
	if len(before.primitives) == len(after.primitives) && !isNear(before.at, after.at) {
		pairs, removed, added = pairUp(before.primitives, after.primitives, (*primitive).position, rigidMoveMatchers...)
		if len(removed) == 0 {
			return pairs, removed, added
		}
	}
	return pairUp(before.primitives, after.primitives, (*primitive).position, primitiveMatchers...)
}

// commonMove returns the offset by which a whole entity has moved, if it has.
func commonMove(before, after *entity, pairs []pair[*primitive]) (by geom.Vec, found bool) {
	if len(pairs) == 0 {
		by = after.at.Sub(before.at)
		return by, before.isPlaced && after.isPlaced && !isNear(by, geom.Vec{})
	}
	by = pairs[0].after.position().Sub(pairs[0].before.position())
	movedOtherwise := func(p pair[*primitive]) bool { return !p.before.hasShapeOf(p.after, by) }
	return by, !isNear(by, geom.Vec{}) && !slices.ContainsFunc(pairs, movedOtherwise)
}

func visibility(hidden bool) string {
	if hidden {
		return "hidden"
	}
	return "shown"
}
