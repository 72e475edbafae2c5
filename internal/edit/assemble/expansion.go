package assemble

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file finds the entities of one map that name other maps, and has them replaced until none is left.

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
	chain []string
}

// expand replaces the entities of a map that name other maps. An external map is expanded before it is placed. An
// instance is placed first, as the compiler does, since its name and its variables pass down to the instances in it.
func (x *Expander) expand(m *level.Map) error {
	pending := map[*level.Entity]inclusion{}
	if err := x.findInclusions(pending, m, m.Entities, []string{m.File}); err != nil || len(pending) == 0 {
		return err
	}
	maps := []*level.Map{m}
	isListed := map[*external]bool{}
	for _, e := range m.Entities {
		if part := pending[e].part; part != nil && !isListed[part] {
			isListed[part] = true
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
		pending[e] = inclusion{part, append(slices.Clip(chain), part.File)}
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
		placed, err := x.place(e, in, next)
		if err != nil {
			return nil, err
		}
		entities = append(entities, placed...)
	}
	x.host.Entities = entities
	return next, nil
}

// place returns the entities that replace e, and adds to next those of them that are pending in turn.
func (x *expansion) place(e *level.Entity, in inclusion, next map[*level.Entity]inclusion) ([]*level.Entity, error) {
	if err := x.count(1+sizeOf(in.part.Map), e); err != nil {
		return nil, err
	}
	var then *geom.Affine
	if x.host == x.top {
		then = x.Then
	}
	if e.Class() == level.ExternalClass {
		return x.placeExternal(e, in.part.Clone(), then)
	}
	placed, err := x.placeInstance(e, in.part.Clone(), then)
	if err != nil {
		return nil, err
	}
	return placed, x.findInclusions(next, in.part.Map, placed, in.chain)
}

// count adds to the size of what has been placed for the sake of an entity, and refuses a size past the limit.
func (x *expansion) count(size int, e *level.Entity) error {
	x.added += size
	if x.added > maxExpanded {
		return tooLarge(x.host.Pos(e.Line))
	}
	return nil
}
