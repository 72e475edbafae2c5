// Package assemble makes one map of several, and several of one: it joins maps,
// puts external maps in their places, folds groups into the world, and splits.
//
// Maps that go in are used up. Faces keep their syntax, so what comes out is
// still to be brought to one dialect.
package assemble

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/diag"
	"mappipe/internal/dialect"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/mapfile"
)

// Join returns one map with the entities of all, and one worldspawn. The first
// that has a world keeps its text, its header and its game's rules.
func Join(maps []*level.Map, warn func(error)) *level.Map {
	host := maps[max(slices.IndexFunc(maps, func(m *level.Map) bool { return m.World() != nil }), 0)]
	shareEncoding(maps, warn)
	ids := newEditorIDs(host)
	var world *level.Entity
	var entities []*level.Entity
	for _, m := range maps {
		if m != host {
			ids.admit(m)
			dialect.Recast(m, host.Game, warn)
			mapfile.Tidy(m)
			mapfile.RemoveHeader(m)
			if m.Text.Close != "" {
				host.Text.Close += "\n" + m.Text.Close
			}
		}
		for _, e := range m.Entities {
			switch {
			case !e.IsWorld():
				entities = append(entities, e)
			case world == nil:
				world = e
			default:
				if differing := mergeKeys(world, e); len(differing) > 0 {
					warn(diag.Errorf(m.Pos(e.Line), "the worldspawn of %s has its own %s, so this one's is left out", host.File, diag.Some(differing, shownNames)))
				}
				if omitsDefaultLayer(world) != omitsDefaultLayer(e) {
					warn(diag.Errorf(m.Pos(e.Line), "this default layer and that of %s become one, but only one of them was for export; --flatten drops the other first", host.File))
				}
				adopt(world, e)
			}
		}
	}
	if world != nil {
		entities = slices.Insert(entities, 0, world)
	}
	if slices.ContainsFunc(entities, hasEquations) && host.Version == 0 {
		mapfile.Tidy(host)
		host.Version = slices.MaxFunc(maps, func(a, b *level.Map) int { return cmp.Compare(a.Version, b.Version) }).Version
	}
	return host.With(entities)
}

func hasEquations(e *level.Entity) bool {
	return len(e.Brushes) > 0 && len(e.Brushes[0].Faces) > 0 && e.Brushes[0].Faces[0].Syntax == level.BrushDef3
}

// shareEncoding keeps the bytes of every map's text, since those are what the game shows.
func shareEncoding(maps []*level.Map, warn func(error)) {
	if !slices.ContainsFunc(maps, func(m *level.Map) bool { return m.Latin1 }) {
		return
	}
	for _, m := range maps {
		if !m.Latin1 && slices.ContainsFunc(m.Entities, func(e *level.Entity) bool { return !e.IsASCII() }) {
			warn(diag.Errorf(m.Pos(0), "%v", mapfile.ErrMixedEncodings))
		}
		mapfile.CarryAsLatin1(m)
	}
}

// listKeys are worldspawn's lists between semicolons.
var listKeys = []string{"wad", "_wad", "_tb_textures", "_tb_mod"}

// mergeLists adds to a world's lists what only another world's have.
func mergeLists(world, other *level.Entity) {
	plain := func(path string) string {
		return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/"))
	}
	for _, key := range listKeys {
		list, has := world.Value(key), map[string]bool{"": true}
		for path := range strings.SplitSeq(list, ";") {
			has[plain(path)] = true
		}
		for path := range strings.SplitSeq(other.Value(key), ";") {
			if !has[plain(path)] {
				has[plain(path)], list = true, strings.TrimPrefix(strings.TrimSuffix(list, ";")+";"+strings.TrimSpace(path), ";")
				world.Set(key, list)
			}
		}
	}
}

// mergeKeys gives a world the keys that only another has, and returns those on which they differ.
func mergeKeys(world, other *level.Entity) (differing []string) {
	mergeLists(world, other)
	values := map[string]string{}
	for _, pair := range world.Pairs {
		values[pair.Key] = pair.Value
	}
	for _, prop := range level.Props(other.Pairs) {
		switch value, has := values[prop.Key]; {
		case slices.Contains(listKeys, prop.Key), prop.Key == "id", prop.Key == "mapversion", strings.HasPrefix(prop.Key, "_tb_layer_"):
		case !has:
			world.Pairs = append(world.Pairs, level.Pair{Key: prop.Key, Value: prop.Value})
		case value != prop.Value:
			differing = append(differing, diag.Quote(prop.Key))
		}
	}
	return differing
}

// adopt gives one entity the brushes and patches of another, where they are.
func adopt(heir, e *level.Entity) {
	for _, patch := range e.Patches {
		patch.After += len(heir.Brushes)
		heir.Patches = append(heir.Patches, patch)
	}
	shift := heir.PlaneOrigin().Sub(e.PlaneOrigin())
	for _, b := range e.Brushes {
		for k := range b.Faces {
			if f := &b.Faces[k]; f.Syntax == level.BrushDef3 && shift != (geom.Vec{}) {
				f.Equation[3] += geom.Vec(f.Equation[:3]).Dot(shift)
			}
		}
		b.Hidden = b.Hidden || e.Hidden
		heir.Brushes = append(heir.Brushes, b)
	}
	heir.Connections = append(heir.Connections, e.Connections...)
	if e.VMF != nil {
		heir.VMF = withBlocks(heir.VMF, e.VMF, "group")
	}
}

func newEntity(class string, line int) *level.Entity {
	return &level.Entity{Line: line, Pairs: []level.Pair{{Key: "classname", Value: class}}}
}
