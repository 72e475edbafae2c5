package diff

import (
	"errors"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/edit/shapediff"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file compares two versions of a level of which one, or both, have been compiled.

// ErrTooIntricate is the error for shapes whose comparison would take too long.
var ErrTooIntricate = errors.New("has faces or hulls that are too tangled to be compared")

// build is a version of a level as the compiler leaves it.
type build struct {
	// Map has a stand-in for each entity that the game gets, with the box of its model in place of any brushes.
	*level.Map
	original *level.Map
	// parts has the entities whose brushes or model a stand-in has.
	parts map[*level.Entity][]*level.Entity
	// originals has the entity that each stand-in is a copy of.
	originals map[*level.Entity]*level.Entity
	pivots    level.Pivots
	// styles marks the targetname and the style of each entity that has both.
	styles map[[2]string]bool
}

func newBuild(m *level.Map, withShapes bool) *build {
	m = m.Exported()
	b := &build{
		original:  m,
		parts:     map[*level.Entity][]*level.Entity{},
		originals: map[*level.Entity]*level.Entity{},
		pivots:    level.Pivots{Map: m},
		styles:    map[[2]string]bool{},
	}
	var builder level.BrushBuilder
	var standIns, worldParts []*level.Entity
	isSource := !m.IsCompiled()
	for _, e := range m.Entities {
		if classes.IsWorldGeometry(e.Class()) && (isSource || e.IsWorld()) {
			worldParts = append(worldParts, e)
			if !e.IsWorld() {
				continue
			}
		}
		standIn := e.WithoutGeometry()
		b.originals[standIn] = e
		if withShapes && e.HasBrushModel() && !e.IsWorld() {
			b.parts[standIn] = []*level.Entity{e}
			standIn.Model = &level.Model{Box: builder.GameBounds(m, e).Moved(m.OriginOffset(e))}
		}
		b.styles[[2]string{e.Value("targetname"), e.Value("style")}] = e.Value("targetname") != ""
		standIns = append(standIns, standIn)
	}
	b.Map = m.With(standIns)
	if world := b.World(); world != nil && withShapes {
		b.parts[world] = worldParts
	}
	return b
}

// compiledComparison is two builds, paired.
type compiledComparison struct {
	comparison
	builds [2]*build
	shapes shapediff.Comparer
	// source is the index of the build that has not been compiled, or -1.
	source     int
	ownBrushes func(*level.Entity) int
}

// Builds is [Maps] for two versions of which at least one is compiled. It leaves out what compilers change. A source's
// external maps must have been expanded, and ownBrushes tells how many brushes each entity had before.
func Builds(before, after *level.Map, catalog *classes.Catalog, ownBrushes func(*level.Entity) int) (
	changes []record.Change, err error,
) {
	hasShapes := func(m *level.Map) bool { return m.Compiled != nil || !m.IsEntityLump() }
	withShapes := hasShapes(before) && hasShapes(after)
	c := compiledComparison{
		builds:     [2]*build{newBuild(before, withShapes), newBuild(after, withShapes)},
		source:     slices.Index([]bool{before.IsCompiled(), after.IsCompiled()}, false),
		ownBrushes: ownBrushes,
	}
	c.comparison = newComparison(match.ReadWith(c.reviseKey, c.builds[0].Map, c.builds[1].Map))
	c.ignoresKeyOrder = c.source >= 0
	for _, e := range c.before.Entities {
		if c.newEntity(e) == nil && !c.isForCompiler(e) {
			changes = append(changes, c.removedEntity(e))
		}
	}
	reordered := c.orderChanges(catalog.For(after))
	for _, e := range c.after.Entities {
		if old := c.oldEntity(e); old != nil {
			changes = append(changes, c.pairChanges(old, e)...)
			changes = append(changes, reordered[e]...)
		} else if !c.isForCompiler(e) {
			changes = append(changes, wholeChange(e, Added))
		}
	}
	if !c.shapes.IsComplete() {
		return nil, ErrTooIntricate
	}
	return changes, nil
}

// isForCompiler reports whether an entity is of a class that a compiler may drop.
func (c *compiledComparison) isForCompiler(e *match.Entity) bool {
	return c.source >= 0 && slices.Contains(c.builds[1-c.source].Profile().Classes, e.ClassName)
}

// pairChanges lists the changes to an entity that both builds have.
func (c *compiledComparison) pairChanges(before, after *match.Entity) []record.Change {
	pair := [2]*match.Entity{before, after}
	var changes []record.Change
	if before.Model == nil && after.Model == nil {
		changes = c.entityChanges(before, after)
	} else {
		// The boxes of a fresh compile may differ from the source's, so they alone show no move.
		changes = c.keyChanges(before, after, false, geom.Vec{})
	}
	changes = slices.DeleteFunc(changes, func(change record.Change) bool { return c.isCompilersWork(change, pair) })
	changes = append(changes, c.shapeChanges(pair)...)
	for i := range changes {
		if changes[i].Change == Removed || changes[i].NewFile != "" {
			changes[i].NewFile = after.Map.File
			changes[i].NewID = new(after.ID)
		}
	}
	return changes
}
