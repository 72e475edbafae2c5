package assemble

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/level"
)

// The units by which a map can be split.
const (
	ByLayer  = "layer"
	ByGroup  = "group" // the outermost, with those inside it
	ByEntity = "entity"
)

// Part is a map by itself, made of some of another.
type Part struct {
	Name string // as the map has it, so neither unique nor fit for a file
	*level.Map
}

// Split puts each entity of a map into one part. Each part has the world's keys, and one has its brushes.
func Split(m *level.Map, by string) []Part {
	layers, world := level.NewLayers(m), m.World()
	var parts []Part
	place := map[*level.Entity]int{}
	for _, e := range m.Entities {
		head, name := headOf(layers, e, by)
		if e == world && !e.HasParts() && by != ByEntity && len(m.Entities) > 1 {
			continue
		}
		i, found := place[head]
		if !found {
			i, place[head], parts = len(parts), len(parts), append(parts, Part{name, m.With(nil)})
		}
		parts[i].Entities = append(parts[i].Entities, e)
	}
	for _, part := range parts {
		if world != nil && !slices.Contains(part.Entities, world) {
			bare := *world
			bare.Brushes, bare.Patches = nil, nil
			part.Entities = slices.Insert(part.Entities, 0, bare.Clone())
		}
		dropStrayMembership(part.Map)
	}
	return parts
}

// headOf returns the entity that stands for the part that e goes into, or nil for the part of all that is left.
func headOf(layers level.Layers, e *level.Entity, by string) (head *level.Entity, name string) {
	switch layer, groups := layers.Around(e); {
	case by == ByEntity:
		return e, fmt.Sprintf("%d-%s", e.ID, e.Class())
	case by == ByLayer && layer == nil:
		return nil, level.DefaultLayer
	case by == ByLayer:
		head = layer
	case len(groups) > 0:
		head = groups[len(groups)-1]
	case e.Class() == "func_group" && layer != e:
		// It is a group of Radiant's, which has only brushes.
		head = e
	default:
		return nil, "ungrouped"
	}
	return head, cmp.Or(head.Value(level.ContainerName), fmt.Sprintf("%s-%d", by, head.ID))
}
