package match

import (
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file holds the rounds in which entities are paired.

type entityRound = round[*Entity]

func (p *Pairing) pairEntities(offsets []geom.Vec) {
	pairs := p.Entities
	p.pairIdenticalEntities()
	pairs.run(sameWorld, sameLayerName)
	pairs.pairByID(func(e *Entity) hash { return e.kindHash })
	pairs.run(samePlaceAndKeys, sameModelNumber)
	pairs.followOffsets(offsets)
	pairs.run(
		samePlaceAndName, samePlace, sameKeysAndContent, sameKeysAndShape, sameNameAndContent,
		sameGroupNameAndID, sharedContent, sameValue(level.KeyLinkedID), sameName, otherClassInPlace,
		sameKeys, sameShape, sameValue("target"), nearby, sameID,
	)
	pairs.doubtTwins()
	pairs.doubtSwaps()
	p.doubtPassedNames()
}

func (p *Pairing) pairEntitiesInPlace() {
	p.pairIdenticalEntities()
	p.Entities.run(sameWorld, samePlaceAndKeys, samePlace, sameNameAndContent)
}

func (p *Pairing) pairIdenticalEntities() {
	p.Entities.pairAlike(func(e *Entity) hash {
		ids := [2]int{e.id}
		if e.Container != nil {
			ids[1] = e.Container.id
		}
		return e.writtenHash + hashOf(ids)
	})
	p.Entities.pairAlike((*Entity).written)
}

func (p *Pairing) guessEntities() {
	const cell = 512
	p.Entities.run(
		entityRound{certainty: Guessed, marks: (*Entity).keyMarks},
		entityRound{certainty: Guessed, marks: func(e *Entity) []hash { return e.cellMarks(cell) }},
	)
	// What is left may be one entity of a class that has moved far, and has changed in every key.
	pairs := p.Entities
	pairs.dropPaired()
	for _, g := range groupByMark(pairs.removed, pairs.added, func(e *Entity) []hash { return e.mark(e.IsPlaced(), 0) }) {
		if len(g.before)+len(g.after) == 2 && !g.before[0].IsContainer() {
			pairs.link(g.before[0], g.after[0], Guessed)
		}
	}
}

// doubtPassedNames doubts a pair whose name has changed, if another entity of the class has taken the old name or had
// the new one. The names may show the right pairs.
func (p *Pairing) doubtPassedNames() {
	mark := func(e *Entity) hash {
		if e.Name() == "" || e.IsContainer() {
			return 0
		}
		return e.kindHash + hashOf(e.Name())
	}
	olds, news := p.Entities.strayMarks(mark)
	p.Entities.doubtIf(func(before, after *Entity) bool {
		return mark(before) != mark(after) && (news[mark(before)] || olds[mark(after)]) &&
			!p.Entities.sharesID(before, after)
	})
}

// The rounds. All but otherClassInPlace match only within a class.
var (
	sameWorld = entityRound{certainty: Sure, marks: func(e *Entity) []hash { return e.mark(e.IsWorld(), 0) }}

	sameLayerName = entityRound{certainty: Sure, marks: func(e *Entity) []hash {
		return e.mark(e.IsLayer(), hashOf(e.Name()))
	}}
	samePlaceAndKeys = entityRound{certainty: Sure, marks: func(e *Entity) []hash { return e.placeMark(e.keysHash) }}
	samePlaceAndName = entityRound{certainty: Sure, marks: func(e *Entity) []hash {
		return e.placeMark(hashOf(e.Name()))
	}}
	// A layer or a group has no place of its own: a new one may have taken over its brushes.
	samePlace = entityRound{certainty: Sure, marks: func(e *Entity) []hash {
		return e.mark(e.measure().placeHash != 0 && !e.IsContainer(), e.measure().placeHash)
	}}
	// In an .ent file, the number of its model is all that tells a brush entity's place.
	sameModelNumber = entityRound{certainty: Sure, marks: func(e *Entity) []hash {
		return e.mark(e.LacksModel(), hashOf(e.Value("model")))
	}}
	sameGroupNameAndID = entityRound{certainty: Sure, marks: func(e *Entity) []hash {
		return e.mark(e.IsGroup(), hashOf(e.Name())+hashOf(e.id))
	}}

	sameKeysAndContent = sharedContent.within(func(e *Entity) hash { return e.keysHash })
	sameNameAndContent = sharedContent.within(func(e *Entity) hash { return hashOf(e.Name()) })
	sharedContent      = entityRound{certainty: Sure, marks: (*Entity).contentMarks}

	sameKeysAndShape = entityRound{certainty: Sure, isMove: true, marks: func(e *Entity) []hash {
		return e.mark(true, e.keysHash+e.measure().shapeHash)
	}}
	sameName = entityRound{certainty: Sure, isMove: true, marks: func(e *Entity) []hash {
		return e.mark(e.Name() != "", hashOf(e.Name()))
	}}
	otherClassInPlace = entityRound{certainty: Sure, confirms: isReclassed, marks: func(e *Entity) []hash {
		return markIf(e.measure().placeHash != 0 && !e.IsContainer(), e.measure().placeHash)
	}}
	sameKeys = entityRound{certainty: Sure, confirms: boundsTouch, marks: func(e *Entity) []hash {
		return e.mark(true, e.keysHash)
	}}
	sameShape = entityRound{certainty: Sure, confirms: boundsTouch, marks: func(e *Entity) []hash {
		return e.mark(len(e.Primitives) > 0, e.measure().shapeHash)
	}}
	// The entity has moved a little, and has changed too.
	nearby = entityRound{certainty: Sure, marks: func(e *Entity) []hash { return e.cellMarks(64) }}
	sameID = entityRound{certainty: Doubtful, marks: func(e *Entity) []hash { return e.mark(e.id != 0, hashOf(e.id)) }}
)

func sameValue(key string) entityRound {
	return entityRound{certainty: Sure, isMove: true, marks: func(e *Entity) []hash {
		return e.mark(e.Value(key) != "", hashOf(e.Value(key)))
	}}
}

// isReclassed reports whether an entity has more in common with one of another class than its place: its brushes, the
// first word of its class, or its keys. Hammer keeps the id of an entity whose class is changed.
func isReclassed(a, b *Entity) bool {
	family := func(e *Entity) string {
		word, _, _ := strings.Cut(e.ClassName, "_")
		return word
	}
	otherKeys := func(e *Entity) hash { return e.keysHash - hashOf([2]string{"classname", e.ClassName}) }
	if a.id != b.id {
		return false
	}
	return len(a.Primitives) > 0 || family(a) == family(b) || otherKeys(a) == otherKeys(b) && otherKeys(a) != 0
}

func boundsTouch(a, b *Entity) bool { return a.Bounds().Touches(b.Bounds()) }

// mark combines a hash with the entity's class, so that it matches only within that class. It returns nothing unless
// applies is set.
func (e *Entity) mark(applies bool, h hash) []hash { return markIf(applies, e.kindHash+h) }

func (e *Entity) placeMark(h hash) []hash {
	place := e.measure().placeHash
	return e.mark(place != 0, place+h)
}

// contentMarks returns a mark for each primitive and each member that the entity holds.
func (e *Entity) contentMarks() (marks []hash) {
	for _, p := range e.Primitives {
		marks = append(marks, e.kindHash+p.measure().placeHash)
	}
	for _, member := range e.Members {
		marks = append(marks, member.placeMark(e.kindHash)...)
	}
	return marks
}

// cellMarks returns the entity's cell in each of eight staggered grids. Entities that are less than half a cell apart
// along each axis share one of them.
func (e *Entity) cellMarks(cell float64) (marks []hash) {
	for corner := 0; corner < 8 && e.IsPlaced() && !e.IsContainer(); corner++ {
		shift := geom.Vec{float64(corner & 1), float64(corner >> 1 & 1), float64(corner >> 2)}.Mul(cell / 2)
		marks = append(marks, e.kindHash+hashOf(corner)+hashOf(floor(e.Position().Add(shift).Mul(1/cell))))
	}
	return marks
}

// keyMarks returns a mark for each key that says more than what the entity is and where it is kept.
func (e *Entity) keyMarks() (marks []hash) {
	for _, k := range e.Keys() {
		if k.Name != "classname" && !level.IsContainerKey(k.Name) {
			marks = append(marks, e.kindHash+hashOf([2]string{k.Name, k.Canonical}))
		}
	}
	return marks
}
