package diff

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// version is one of the two maps.
type version struct {
	m      *level.Map
	game   level.Game // by whose rules it is read
	shaper level.BrushBuilder
}

// entity is an entity with the marks by which it is paired.
type entity struct {
	*level.Entity
	*version
	index       int
	class       string
	planeOrigin geom.Vec
	parts       []*part
	box         geom.Box // of its parts
	at          geom.Vec
	isPlaced    bool

	// The marks of all its keys but the origin, of where it is, of its shape wherever it is, and of everything.
	settings, where, shape, all mark
}

// key is a key that counts, and what its value means.
type key struct {
	level.Pair
	name, meaning string
}

func (e *entity) place() geom.Vec { return e.at }

func entitiesOf(m *level.Map, game level.Game) []*entity {
	v := &version{m: m, game: game}
	entities := make([]*entity, len(m.Entities))
	for i, source := range m.Entities {
		e := &entity{Entity: source, version: v, index: i, class: source.Class(), planeOrigin: source.PlaneOrigin()}
		e.parts = partsOf(e)
		e.box = geom.EmptyBox()
		for _, p := range e.parts {
			e.where, e.shape, e.all, e.box = e.where+p.where, e.shape+p.shape, e.all+p.all, e.box.Union(p.box)
		}
		e.at, e.isPlaced = source.Vector("origin")
		if !e.box.IsEmpty() {
			e.at, e.isPlaced = e.box.Centre(), !source.IsWorld()
		} else if e.isPlaced {
			e.where = markOf(coarsePoint(e.at))
		}
		for _, k := range keysOf(source, game) {
			m := markOf([2]string{k.name, k.meaning})
			e.all += m
			if k.name != "origin" {
				e.settings += m
			}
		}
		for _, c := range e.Connections {
			e.settings, e.all = e.settings+markOf(wireOf(c)), e.all+markOf(wireOf(c))
		}
		e.all += markOf(e.Hidden)
		entities[i] = e
	}
	return entities
}

// entityLikenesses are the rounds in which entities are paired.
var entityLikenesses = []likeness[*entity]{
	func(e *entity) []mark { return []mark{e.all} },
	func(e *entity) []mark { return e.marks(e.IsWorld(), 0) },
	func(e *entity) []mark { return e.marks(e.where != 0, e.where+e.settings) },
	func(e *entity) []mark { return e.marks(e.where != 0, e.where+markOf(e.Value("targetname"))) },
	func(e *entity) []mark { return e.marks(e.where != 0, e.where) },
	func(e *entity) []mark { return e.marks(true, e.settings+e.shape) },
	func(e *entity) (marks []mark) {
		for _, p := range e.parts {
			marks = append(marks, e.marks(true, p.where)...)
		}
		return marks
	},
	func(e *entity) []mark { return e.marksByKey("targetname", "name", level.KeyContainerID, "id") },
	func(e *entity) []mark {
		if e.where == 0 {
			return nil
		}
		// Its class has changed.
		return []mark{e.where}
	},
	func(e *entity) []mark { return e.marks(true, e.settings) },
	func(e *entity) []mark { return e.marks(len(e.parts) > 0, e.shape) },
	func(e *entity) []mark { return e.marksByKey("target") },
	// It has been nudged, and changed too.
	func(e *entity) (marks []mark) {
		const cell = 64
		for corner := range 8 {
			shift := geom.Vec{float64(corner & 1), float64(corner >> 1 & 1), float64(corner >> 2)}.Mul(cell / 2)
			marks = append(marks, e.marks(e.isPlaced, markOf(corner)+markOf(floor(e.at.Add(shift).Mul(1.0/cell))))...)
		}
		return marks
	},
}

// marks returns one that holds within the entity's class, if it applies.
func (e *entity) marks(applies bool, m mark) []mark {
	if !applies {
		return nil
	}
	return []mark{markOf(e.class) + m}
}

func (e *entity) marksByKey(keys ...string) (marks []mark) {
	for _, key := range keys {
		marks = append(marks, e.marks(e.Value(key) != "", markOf([2]string{key, e.Value(key)}))...)
	}
	return marks
}
