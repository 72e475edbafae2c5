// Package assemble combines and divides maps: it joins several maps into one, expands external maps, flattens groups
// into the world, and splits a map into parts.
//
// The maps that go in are modified, and must not be used again. Faces keep their syntax, so a map that comes out must
// still be converted to one dialect.
package assemble

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// Join returns a map with the entities of all maps, and a single worldspawn. The first map that has a world keeps its
// text, its header and its game.
func Join(maps []*level.Map, warn func(error)) *level.Map {
	host := maps[max(slices.IndexFunc(maps, func(m *level.Map) bool { return m.World() != nil }), 0)]
	shareEncoding(maps, warn)
	if slices.ContainsFunc(maps, func(m *level.Map) bool { return !m.OmitsDefaultLayer() }) {
		for _, m := range maps {
			extractOmittedDefaultLayer(m)
		}
	}
	ids := newEditorIDs(host)
	var world *mergeTarget
	closing := []string{host.Text.Close}
	var entities []*level.Entity
	for _, m := range maps {
		if m != host {
			ids.renumber(m)
			dialect.SetGame(m, host.Game, warn)
			mapfile.Tidy(m)
			mapfile.RemoveHeader(m)
			if m.Text.Close != "" {
				closing = append(closing, m.Text.Close)
			}
		}
		for _, e := range m.Entities {
			switch {
			case !e.IsWorld():
				entities = append(entities, e)
			case world == nil:
				world = newMergeTarget(e)
			default:
				differing := world.mergeKeys(e)
				if len(differing) > 0 {
					warn(diag.Errorf(m.Pos(e.Line), "the worldspawn of %s has its own %s, so this one's is left out",
						host.File, diag.ListAtMost(differing, maxShownNames)))
				}
				world.mergeGeometry(e)
			}
		}
	}
	ids.flush()
	host.Text.Close = strings.Join(closing, "\n")
	if world != nil {
		world.flush()
		entities = slices.Insert(entities, 0, world.Entity)
	}
	if slices.ContainsFunc(entities, hasEquations) && host.Version == 0 {
		mapfile.Tidy(host)
		host.Version = slices.MaxFunc(maps, func(a, b *level.Map) int { return cmp.Compare(a.Version, b.Version) }).Version
	}
	joined := host.With(entities)
	if i := slices.IndexFunc(maps, (*level.Map).UsesModels); i >= 0 {
		joined.Compiled = maps[i].Compiled
	}
	return joined
}

// CheckJoin returns an error if one of the maps uses a compiled level's models, and another has other shapes. Only point
// entities can be added to such a level.
func CheckJoin(maps []*level.Map) error {
	i := slices.IndexFunc(maps, (*level.Map).UsesModels)
	if i < 0 {
		return nil
	}
	for _, m := range maps {
		switch {
		case m.UsesModels() && m.Compiled.Checksum != maps[i].Compiled.Checksum:
			const format = "cannot be joined to %s, since both are compiled; -j and --out-dir keep levels apart"
			return diag.Errorf(m.Pos(0), format, maps[i].File)
		case m.Compiled == nil && slices.ContainsFunc(m.Entities, (*level.Entity).HasGeometry):
			return diag.Errorf(m.Pos(0), "has brushes, which cannot be added to the compiled level %s", maps[i].File)
		}
	}
	return nil
}

// extractOmittedDefaultLayer moves a default layer that is omitted from export into a layer of its own, since the join
// would otherwise merge it with a default layer that is exported.
func extractOmittedDefaultLayer(m *level.Map) {
	if !m.OmitsDefaultLayer() {
		return
	}
	dropStrayMembership(m)
	world := m.World()
	layers := level.NewLayers(m)
	number := 1
	for layers.HasID(strconv.Itoa(number)) {
		number++
	}
	id := strconv.Itoa(number)
	for _, e := range m.Entities {
		if e != world && !e.IsLayer() && e.Value(level.KeyLayer)+e.Value(level.KeyGroup) == "" {
			edit.Set(m, e, level.KeyLayer, id)
		}
	}
	layer := level.NewLayer(id, level.DefaultLayer+" of "+stemOf(m))
	layer.Set(level.KeyLayerOmitted, "1")
	layer.ID = world.ID
	layer.Line = world.Line
	layer.Brushes = world.Brushes
	layer.Patches = world.Patches
	world.Brushes = nil
	world.Patches = nil
	edit.Unset(m, world, level.KeyLayerOmitted)
	m.Entities = slices.Insert(m.Entities, slices.Index(m.Entities, world)+1, layer)
}

func hasEquations(e *level.Entity) bool {
	return len(e.Brushes) > 0 && len(e.Brushes[0].Faces) > 0 && e.Brushes[0].Faces[0].Syntax == level.BrushDef3
}

// shareEncoding reinterprets all maps as Latin-1 if any map is. That keeps the bytes of every map's text, which are
// what the game shows.
func shareEncoding(maps []*level.Map, warn func(error)) {
	if !slices.ContainsFunc(maps, func(m *level.Map) bool { return m.Latin1 }) {
		return
	}
	for _, m := range maps {
		if !m.Latin1 && slices.ContainsFunc(m.Entities, func(e *level.Entity) bool { return !e.IsASCII() }) {
			warn(diag.Errorf(m.Pos(0), "%v", mapfile.ErrMixedEncodings))
		}
		mapfile.ReinterpretAsLatin1(m)
	}
}
