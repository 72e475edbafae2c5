package merge

import (
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file makes one list of entities and one of primitives out of the three versions.

// item is an entity or a primitive, with its version on each side that has it.
type item[T any] struct {
	in [3]*T
	// isDoubtful tells, for ours and for theirs, that the version there may not be the base's item.
	isDoubtful [3]bool

	// isRemoved tells that the merged level is without the item.
	isRemoved bool
	// isHeld tells that our version stays as it is, or stays away, and that their version is parked.
	isHeld  bool
	clashes []*Clash
	// home is a primitive's entity, or an entity's layer or group.
	home *entity
}

type entity struct {
	item[match.Entity]
	// merged is the entity in the result. It gets its primitives when the result is assembled.
	merged *level.Entity
	// contested is merged with their side of each clash, if there are clashes that do not hold the entity.
	contested *level.Entity
	// primitiveCount is how many primitives the merged entity is to get.
	primitiveCount int
	// hasGained and hasNewContent tell, for ours and for theirs, that the entity has got a primitive there, and that
	// anything has happened to its primitives.
	hasGained, hasNewContent [3]bool
}

type primitive struct {
	item[match.Primitive]
	merged content
	// index is its place among the merged entity's brushes or patches.
	index int
}

// versionsOf returns the item within an entity or a primitive.
func (it *item[T]) versionsOf() *item[T] { return it }

// any returns our version, or else theirs, or else the base's.
func (it *item[T]) any() *T {
	for _, s := range [...]side{ours, theirs} {
		if it.in[s] != nil {
			return it.in[s]
		}
	}
	return it.in[base]
}

// exists reports whether the item is in the merged level.
func (it *item[T]) exists() bool {
	if it.isHeld {
		return it.in[ours] != nil
	}
	return !it.isRemoved
}

// table lists the items of one kind, and finds the item of each version.
type table[T, Item any] struct {
	all []*Item
	// bySerial holds, for each side, the items by the places that their versions have there.
	bySerial [3][]*Item
	serial   func(*T) int
	inner    func(*Item) *item[T]
}

// of returns the item that has a version on a side, or nil if the version is nil.
func (t *table[T, Item]) of(s side, version *T) *Item {
	if version == nil {
		return nil
	}
	return t.bySerial[s][t.serial(version)]
}

func (t *table[T, Item]) add(s side, version *T) *Item {
	it := new(Item)
	t.all = append(t.all, it)
	t.attach(it, s, version)
	return it
}

func (t *table[T, Item]) attach(it *Item, s side, version *T) {
	t.inner(it).in[s] = version
	t.bySerial[s][t.serial(version)] = it
}

// partnerFunc returns the partner of a version, as [match.Pairs.After] does.
type partnerFunc[T any] func(*T) (*T, match.Certainty)

// addBase adds an item for each version in the base, with the versions on the two sides that are surely the same.
func (t *table[T, Item]) addBase(lists [3][]*T, partners [3]partnerFunc[T]) {
	for s, list := range lists {
		t.bySerial[s] = make([]*Item, len(list))
	}
	for _, version := range lists[base] {
		it := t.add(base, version)
		for _, s := range editedSides {
			if partner, certainty := partners[s](version); certainty >= match.Sure {
				t.attach(it, s, partner)
			}
		}
	}
}

// addRest gives an item to each version that has none. Twins pairs what the two sides have both added.
func (t *table[T, Item]) addRest(lists [3][]*T, partners [3]partnerFunc[T], twins partnerFunc[T]) {
	twinOf := map[*T]*T{}
	for _, version := range lists[ours] {
		if twin, certainty := twins(version); certainty > match.Guessed {
			twinOf[version] = twin
			twinOf[twin] = version
		}
	}
	for _, version := range lists[base] {
		it := t.of(base, version)
		for _, s := range editedSides {
			partner, certainty := partners[s](version)
			rival, rivalCertainty := partners[s.other()](version)
			isNeedless := certainty == match.Guessed && rivalCertainty == match.Exact
			isOtherwiseTaken := twinOf[partner] != nil && twinOf[partner] != rival
			if partner != nil && certainty < match.Sure && !isNeedless && !isOtherwiseTaken {
				t.attach(it, s, partner)
				t.inner(it).isDoubtful[s] = true
			}
		}
	}
	for _, s := range editedSides {
		for _, version := range lists[s] {
			if t.of(s, version) != nil {
				continue
			}
			it := t.add(s, version)
			if twin := twinOf[version]; twin != nil && t.of(s.other(), twin) == nil {
				t.attach(it, s.other(), twin)
			}
		}
	}
}

// pair fills in the tables of entities and primitives.
func (m *merger) pair() {
	var entityPartners [3]partnerFunc[match.Entity]
	var primitivePartners [3]partnerFunc[match.Primitive]
	for _, s := range editedSides {
		m.pairings[s] = match.Pair(m.versions[base], m.versions[s])
		entityPartners[s] = m.pairings[s].Entities.After
		primitivePartners[s] = m.pairings[s].Primitives.After
	}
	entities := bySide(func(s side) []*match.Entity { return m.versions[s].Entities })
	primitives := bySide(func(s side) []*match.Primitive { return m.versions[s].Primitives })
	m.entities = &table[match.Entity, entity]{
		serial: func(e *match.Entity) int { return e.Index },
		inner:  (*entity).versionsOf,
	}
	m.primitives = &table[match.Primitive, primitive]{
		serial: func(p *match.Primitive) int { return p.Number },
		inner:  (*primitive).versionsOf,
	}
	m.entities.addBase(entities, entityPartners)
	m.primitives.addBase(primitives, primitivePartners)
	twins := m.pairAdditions()
	m.entities.addRest(entities, entityPartners, twins.Entities.After)
	m.primitives.addRest(primitives, primitivePartners, twins.Primitives.After)
}

// pairAdditions pairs what ours and theirs have that is not surely from the base. With no base, the two are taken for
// versions of one map, in which things may also have moved.
func (m *merger) pairAdditions() *match.Pairing {
	if len(m.versions[base].Entities) == 0 {
		return match.Pair(m.versions[ours], m.versions[theirs])
	}
	return match.PairInPlace(m.versions[ours], m.versions[theirs],
		func(e *match.Entity) bool { return m.entities.of(m.sideOf(e), e) == nil },
		func(p *match.Primitive) bool { return m.primitives.of(m.sideOf(p.Owner), p) == nil })
}

func (m *merger) sideOf(e *match.Entity) side {
	for _, s := range editedSides {
		if e.Version == m.versions[s] {
			return s
		}
	}
	return base
}

// entityHome returns the layer or group that an entity is in on a side, or nil.
func (m *merger) entityHome(e *entity, s side) *entity {
	if e.in[s] == nil {
		return nil
	}
	return m.entities.of(s, e.in[s].Container)
}

// primitiveHome returns the entity that a primitive is in on a side, or nil if the side lacks the primitive.
func (m *merger) primitiveHome(p *primitive, s side) *entity {
	if p.in[s] == nil {
		return nil
	}
	return m.entities.of(s, p.in[s].Owner)
}

// isOpen reports whether an entity only keeps its primitives, as the world, a layer and a group do. Those of any other
// entity are part of it.
func (e *entity) isOpen() bool { return e.any().IsWorld() || e.any().IsContainer() }
