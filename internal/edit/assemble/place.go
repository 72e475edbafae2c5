package assemble

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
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
	host *level.Map
	// rules are those of the host's game, for the names within instances.
	rules   *classes.MapClasses
	world   *level.Entity
	layers  level.Layers
	names   *nameTable
	styles  *lightStyles
	ids     *editorIDs
	targets map[*level.Entity]*mergeTarget
	nextID  int
	// instanceCount counts the instances that have been placed, and relays holds them by their name in lower case.
	instanceCount int
	relays        map[string][]*instance
}

// inclusion is an entity that is to be replaced by a map.
type inclusion struct {
	part *external
	// chain lists the files that lead to the map.
	chain      []string
	isInstance bool
}

// expand replaces the entities of a map that name other maps. An external map is expanded before it is placed. An
// instance is placed first, as the compiler does, since its name and its variables pass down to the instances in it.
func (x *Expander) expand(m *level.Map) error {
	pending := map[*level.Entity]inclusion{}
	if err := x.findInclusions(pending, m, m.Entities, []string{m.File}); err != nil || len(pending) == 0 {
		return err
	}
	maps := []*level.Map{m}
	for _, e := range m.Entities {
		if part := pending[e].part; part != nil && !slices.Contains(maps, part.Map) {
			maps = append(maps, part.Map)
		}
	}
	shareEncoding(maps, x.warn)
	rules := x.Catalog.For(m)
	at := expansion{
		Expander: x,
		host:     m,
		rules:    x.Catalog.For(m.With(nil)),
		world:    m.World(),
		layers:   level.NewLayers(m),
		names:    newNameTable(rules.Profile.FoldName).add(m, rules),
		styles:   newLightStyles().add(m),
		ids:      newEditorIDs(m),
		targets:  map[*level.Entity]*mergeTarget{},
		relays:   map[string][]*instance{},
	}
	at.nextID = slices.MaxFunc(m.Entities, func(a, b *level.Entity) int { return a.ID - b.ID }).ID + 1
	for len(pending) > 0 {
		var err error
		pending, err = at.placeAll(pending)
		if err != nil {
			return err
		}
	}
	for _, t := range at.targets {
		t.flush()
	}
	at.ids.flush()
	return at.relayInputs()
}

// findInclusions adds to pending those of a map's entities, or of their copies, that are to be replaced.
func (x *Expander) findInclusions(
	pending map[*level.Entity]inclusion, from *level.Map, entities []*level.Entity, chain []string,
) error {
	for _, e := range entities {
		part, err := x.partOf(from, e, chain)
		switch {
		case err != nil:
			return err
		case part == nil:
			continue
		case len(chain) > maxNesting:
			return diag.Errorf(x.top.Pos(e.Line), "%s is nested in more than the limit of %s", e, nestingLimit)
		case e.Class() == level.ExternalClass && !part.expanded:
			part.expanded = true
			before := x.added
			if err := x.expand(part.Map); err != nil {
				return err
			}
			x.added = before
		}
		pending[e] = inclusion{part, append(slices.Clip(chain), part.File), e.Class() == level.InstanceClass}
	}
	return nil
}

// placeAll replaces the pending entities of the host, and returns those of the new entities that are pending in turn.
func (x *expansion) placeAll(pending map[*level.Entity]inclusion) (next map[*level.Entity]inclusion, err error) {
	next = map[*level.Entity]inclusion{}
	var entities []*level.Entity
	for _, e := range x.host.Entities {
		in, isPending := pending[e]
		if !isPending {
			entities = append(entities, e)
			continue
		}
		if err := x.count(1+sizeOf(in.part.Map), e); err != nil {
			return nil, err
		}
		var then *geom.Affine
		if x.host == x.top {
			then = x.Then
		}
		var placed []*level.Entity
		if !in.isInstance {
			placed, err = x.placeExternal(e, in.part.Clone(), then)
		} else {
			placed, err = x.placeInstance(e, in.part.Clone(), then)
		}
		if err == nil && in.isInstance {
			err = x.findInclusions(next, in.part.Map, placed, in.chain)
		}
		if err != nil {
			return nil, err
		}
		entities = append(entities, placed...)
	}
	x.host.Entities = entities
	return next, nil
}

// count adds to the size of what has been placed for the sake of an entity, and refuses a size past the limit.
func (x *expansion) count(size int, e *level.Entity) error {
	x.added += size
	if x.added > maxExpanded {
		return tooLarge(x.host.Pos(e.Line))
	}
	return nil
}

// transform moves entities of a map into position. Then, which may be nil, follows the placement.
func (x *expansion) transform(m *level.Map, entities []*level.Entity, by geom.Affine, then *geom.Affine) error {
	if then != nil {
		by = by.Then(*then)
	}
	transform := edit.Transform{Affine: by, Catalog: x.Catalog, AsPoints: x.AsPoints, Warn: x.warn}
	x.HasFittedCorners = x.HasFittedCorners || transform.FitsCorners()
	return transform.Apply(m, entities)
}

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
