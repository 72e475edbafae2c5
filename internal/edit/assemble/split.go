package assemble

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/edit"
	"mappipe/internal/level"
)

// These are the units by which a map can be split.
const (
	ByLayer  = "layer"
	ByGroup  = "group" // an outermost group, with the groups inside it
	ByEntity = "entity"
)

// Part is a map that has been split off from another map.
type Part struct {
	Name string // as it is in the map, so neither unique nor fit to be a file's name
	*level.Map
}

// Split puts each entity of a map into one part. Every part has the world's keys, and one part has the world's
// brushes. The other parts share one copy of the world, so they must not be edited.
func Split(m *level.Map, by string) []Part {
	layers := level.NewLayers(m)
	world := m.World()
	var parts []Part
	indexOf := map[*level.Entity]int{}
	for _, e := range m.Entities {
		head := headOf(layers, e, by)
		if e == world && !e.HasGeometry() && by != ByEntity && len(m.Entities) > 1 {
			continue
		}
		i, found := indexOf[head]
		if !found {
			i = len(parts)
			indexOf[head] = i
			parts = append(parts, Part{nameOf(head, by), m.With(nil)})
		}
		parts[i].Entities = append(parts[i].Entities, e)
	}
	var bare *level.Entity
	if world != nil {
		bare = new(*world)
		bare.Brushes = nil
		bare.Patches = nil
		bare = bare.Clone()
		dropStrayMembership(m.With([]*level.Entity{bare}))
		// An entity that loses its layer falls into the default layer, and must not be omitted from export there.
		edit.Unset(m, bare, level.KeyLayerOmitted)
	}
	for _, part := range parts {
		dropStrayMembership(part.Map)
		if world != nil && !slices.Contains(part.Entities, world) {
			part.Entities = slices.Insert(part.Entities, 0, bare)
		}
	}
	return parts
}

// headOf returns the entity that stands for the part into which e goes, or nil for the part that holds the rest.
func headOf(layers level.Layers, e *level.Entity, by string) *level.Entity {
	if by == ByEntity {
		return e
	}
	switch layer, groups := layers.Containers(e); {
	case by == ByLayer:
		return layer
	case len(groups) > 0:
		return groups[len(groups)-1]
	case e.Class() == "func_group" && layer != e:
		// This is a Radiant group, which holds only brushes.
		return e
	}
	return nil
}

func nameOf(head *level.Entity, by string) string {
	switch {
	case by == ByEntity:
		return fmt.Sprintf("%d-%s", head.ID, head.Class())
	case head != nil:
		return cmp.Or(head.Value(level.KeyContainerName), fmt.Sprintf("%s-%d", by, head.ID))
	case by == ByLayer:
		return level.DefaultLayer
	}
	return "ungrouped"
}
