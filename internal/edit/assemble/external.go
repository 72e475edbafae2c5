package assemble

import (
	"cmp"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file places the map that a misc_external_map names.

// placeExternal puts an external map in position, and returns the entities that replace e, the entity that names it.
func (x *expansion) placeExternal(e *level.Entity, part *level.Map, then *geom.Affine) ([]*level.Entity, error) {
	angles, scale, _ := e.ExternalTransform()
	origin, _ := e.Vector("origin")
	placement := geom.Scaling(scale).Then(geom.Rotation(angles.Elem())).Then(geom.Translation(origin))
	if err := x.transform(part, part.Entities, placement, then); err != nil {
		return nil, err
	}
	// A link to a name that the external map does not define is left alone, so that it reaches the host.
	rules := x.Catalog.For(part)
	own := newNameTable(x.names.fold).add(part, rules)
	x.names.separate(part, rules, own, own.defined, true, x.warn)
	x.names.add(part, rules)
	if world := part.World(); world != nil && x.world != nil {
		x.mergeTargetFor(x.world).mergeLists(world)
	}
	return x.merge(e, part, x.brushOwner(e)), nil
}

// brushOwner returns the entity that is to have the world brushes of the map that e names:
// e itself in the class that it asks for, or else its layer or group, or the world.
func (x *expansion) brushOwner(e *level.Entity) *level.Entity {
	class := e.Value(level.ExternalClassname)
	if class == "" || class == "worldspawn" {
		owner := cmp.Or(x.layers.Named(e, level.KeyGroup), x.layers.Named(e, level.KeyLayer), x.world)
		if owner != nil {
			return owner
		}
		class = "func_group"
	}
	mapfile.RemovePairs(e, func(pair level.Pair) bool { return strings.HasPrefix(pair.Key, level.ExternalFile) })
	edit.Set(x.host, e, "classname", class)
	edit.Set(x.host, e, "origin", "0 0 0")
	return e
}
