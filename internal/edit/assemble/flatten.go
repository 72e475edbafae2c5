package assemble

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// Flatten folds layers and groups into the world, and drops all that is not for
// export: TrenchBroom's omitted layers, and what is hidden in a VMF. A group that
// has keys for the compiler stays, as a plain func_group, and warn is told.
func Flatten(m *level.Map, warn func(error)) {
	dropOmitted(m)
	var world *mergeTarget
	if e := m.World(); e != nil {
		world = newMergeTarget(e)
	}
	var entities, kept []*level.Entity
	for _, e := range m.Entities {
		isGroup := e.Class() == "func_group"
		if isGroup && slices.ContainsFunc(e.Pairs, isForCompiler) && e.HasGeometry() {
			kept = append(kept, e)
		} else if isGroup {
			if world == nil && e.HasGeometry() {
				world = newMergeTarget(newWorld())
				world.ID = e.ID
				world.Line = e.Line
				entities = slices.Insert(entities, 0, world.Entity)
			}
			if world != nil {
				world.mergeGeometry(e)
			}
			continue
		}
		mapfile.RemovePairs(e, func(pair level.Pair) bool { return level.IsContainerKey(pair.Key) })
		entities = append(entities, e)
	}
	if world != nil {
		world.flush()
	}
	m.Entities = entities
	if len(kept) > 0 {
		key := kept[0].Pairs[slices.IndexFunc(kept[0].Pairs, isForCompiler)].Key
		warn(diag.Errorf(m.Pos(kept[0].Line), "kept %s for the sake of keys such as %s, which would be lost in the world",
			diag.Count(len(kept), "func_group", "func_groups"), diag.Quote(key)))
	}
}

// isForCompiler reports whether a pair of a func_group changes how its brushes are compiled.
func isForCompiler(pair level.Pair) bool {
	if strings.HasPrefix(pair.Key, "_tb_") || pair.Key == "_name" || pair.Key == "_comment" {
		return false
	}
	return strings.HasPrefix(pair.Key, "_") || strings.HasPrefix(pair.Key, "zhlt_") ||
		pair.Key == "terrain" || pair.Key == "lightmapscale"
}

func dropOmitted(m *level.Map) {
	exported := m.WithoutOmittedLayers()
	m.Entities = slices.DeleteFunc(slices.Clone(exported.Entities), func(e *level.Entity) bool {
		return e.Hidden && !e.IsWorld()
	})
	for _, e := range m.Entities {
		e.Brushes = slices.DeleteFunc(e.Brushes, func(b level.Brush) bool { return b.Hidden })
	}
}
