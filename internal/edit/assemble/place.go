package assemble

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// expansion holds the state for expanding one host map.
type expansion struct {
	*Expander
	host    *level.Map
	world   *level.Entity
	layers  level.Layers
	names   *nameTable
	styles  *lightStyles
	ids     *editorIDs
	targets map[*level.Entity]*mergeTarget
	nextID  int
}

func (x *Expander) expand(m *level.Map) error {
	maps := []*level.Map{m}
	isListed := map[*external]bool{}
	for _, e := range m.Entities {
		if part := x.named[e]; part != nil && !part.expanded {
			part.expanded = true
			if err := x.expand(part.Map); err != nil {
				return err
			}
		}
		if part := x.named[e]; part != nil && !isListed[part] {
			maps = append(maps, part.Map)
			isListed[part] = true
		}
	}
	if len(maps) == 1 {
		return nil
	}
	shareEncoding(maps, x.warn)
	rules := x.Catalog.For(m)
	at := expansion{
		Expander: x,
		host:     m,
		world:    m.World(),
		layers:   level.NewLayers(m),
		names:    newNameTable(rules.FoldName).add(m, rules),
		styles:   newLightStyles().add(m),
		ids:      newEditorIDs(m),
		targets:  map[*level.Entity]*mergeTarget{},
	}
	at.nextID = slices.MaxFunc(m.Entities, func(a, b *level.Entity) int { return a.ID - b.ID }).ID + 1
	var entities []*level.Entity
	for _, e := range m.Entities {
		placed := []*level.Entity{e}
		if part := x.named[e]; part != nil {
			var err error
			placed, err = at.place(e, part.Clone())
			if err != nil {
				return err
			}
		}
		entities = append(entities, placed...)
	}
	for _, t := range at.targets {
		t.flush()
	}
	at.ids.flush()
	m.Entities = entities
	return nil
}

// place transforms an external map into position, and returns the entities that replace e, the entity that names the
// map.
func (x *expansion) place(e *level.Entity, part *level.Map) ([]*level.Entity, error) {
	angles, scale, _ := e.ExternalTransform()
	origin, _ := e.Vector("origin")
	placement := geom.Scaling(scale).Then(geom.Rotation(angles.Elem())).Then(geom.Translation(origin))
	transform := edit.Transform{Affine: placement, AsPoints: x.AsPoints, Warn: x.warn}
	x.HasFittedCorners = x.HasFittedCorners || transform.FitsCorners()
	if err := transform.Apply(part, part.Entities); err != nil {
		return nil, err
	}
	// A link to a name that the external map does not define is left alone, so that it reaches the host.
	rules := x.Catalog.For(part)
	own := newNameTable(x.names.fold).add(part, rules)
	x.names.separate(part, rules, own, own.defined, true, x.warn)
	x.names.add(part, rules)
	x.styles.separate(part, x.warn)
	x.styles.add(part)
	if x.host.Game != level.Source {
		dialect.StripVMF(part, x.Losses)
	}
	x.ids.renumber(part)
	dialect.SetGame(part, x.host.Game, x.warn)
	mapfile.Tidy(part)
	mapfile.RemoveHeader(part)

	target := x.mergeTargetFor(x.brushOwner(e))
	var placed []*level.Entity
	for _, member := range part.Entities {
		setLines(member, e.Line)
		if member.IsWorld() && x.world != nil {
			x.mergeTargetFor(x.world).mergeLists(member)
		}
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
	if target.Entity == e && e.HasGeometry() {
		placed = slices.Insert(placed, 0, e)
	}
	return placed, nil
}

func (x *expansion) mergeTargetFor(e *level.Entity) *mergeTarget {
	if x.targets[e] == nil {
		x.targets[e] = newMergeTarget(e)
	}
	return x.targets[e]
}

// brushOwner returns the entity that is to have the world brushes of the map that e names:
// e itself in the class that it asks for, or else its layer or group, or the world.
func (x *expansion) brushOwner(e *level.Entity) *level.Entity {
	class := e.Value(level.ExternalClassname)
	if class == "" || class == "worldspawn" {
		owner := cmp.Or(x.layers.ByID(e.Value(level.KeyGroup)), x.layers.ByID(e.Value(level.KeyLayer)), x.world)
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
