package assemble

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file moves a map into position and merges it with its host, whether it is an external map or an instance.

// transform moves entities of a map into position. Then, which may be nil, follows the placement.
func (x *expansion) transform(m *level.Map, entities []*level.Entity, by geom.Affine, then *geom.Affine) error {
	if then != nil {
		by = by.Then(*then)
	}
	transform := edit.Transform{Affine: by, Catalog: x.Catalog, AsPoints: x.AsPoints, Warn: x.warn}
	x.HasFittedCorners = x.HasFittedCorners || transform.FitsCorners()
	return transform.Apply(m, entities)
}

// merge gives the world brushes of a map that is in position to their owner, and returns the entities that replace e.
func (x *expansion) merge(e *level.Entity, part *level.Map, owner *level.Entity) (placed []*level.Entity) {
	x.styles.separate(part, x.warn)
	x.styles.add(part)
	if !x.host.Profile().UsesVMF {
		dialect.StripVMF(part, x.Losses)
	}
	x.ids.renumber(part)
	dialect.SetGame(part, x.host.Game, x.warn)
	mapfile.Tidy(part)
	mapfile.RemoveHeader(part)

	target := x.mergeTargetFor(owner)
	for _, member := range part.Entities {
		setLines(member, e.Line)
		if class := member.Class(); member.IsWorld() || classes.IsWorldGeometry(class) && !target.isGeometry {
			target.mergeGeometry(member)
			continue
		}
		for _, key := range [...]string{level.KeyLayer, level.KeyGroup} {
			if id, has := e.Lookup(key); has {
				member.Set(key, id)
			}
		}
		member.ID = x.nextID
		x.nextID++
		placed = append(placed, member)
	}
	if owner == e && e.HasGeometry() {
		placed = slices.Insert(placed, 0, e)
	}
	return placed
}

func (x *expansion) mergeTargetFor(e *level.Entity) *mergeTarget {
	if x.targets[e] == nil {
		x.targets[e] = newMergeTarget(e)
	}
	return x.targets[e]
}

// setLines sets all of an entity's line numbers to one line, since the original numbers belong to another file.
func setLines(e *level.Entity, line int) {
	e.Line = line
	for i := range e.Brushes {
		e.Brushes[i].Line = line
	}
	for i := range e.Patches {
		e.Patches[i].Line = line
	}
}
