package diff

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// version is the old map or the new map.
type version struct {
	m       *level.Map
	game    level.Game // the game by whose rules the map is read
	builder level.BrushBuilder
}

// entity is an entity with the hashes by which it is paired.
type entity struct {
	*level.Entity
	*version
	index       int
	class       string
	planeOrigin geom.Vec
	primitives  []*primitive
	box         geom.Box // the bounds of its primitives
	at          geom.Vec
	isPlaced    bool

	keysHash  hash // all its keys except the origin, and its connections
	placeHash hash // its position: the vertices of its primitives, or else its origin
	shapeHash hash // its shape, wherever that is
	fullHash  hash // everything
}

// key is a key that is compared, with its name and its value in canonical form.
type key struct {
	level.Pair
	name, canonical string
}

func (e *entity) position() geom.Vec { return e.at }

func entitiesOf(h *level.Map, game level.Game) []*entity {
	v := &version{m: h, game: game}
	entities := make([]*entity, len(h.Entities))
	for i, source := range h.Entities {
		e := &entity{Entity: source, version: v, index: i, class: source.Class(), planeOrigin: source.PlaneOrigin()}
		e.primitives = primitivesOf(e)
		e.box = geom.EmptyBox()
		for _, p := range e.primitives {
			e.placeHash += p.placeHash
			e.shapeHash += p.shapeHash
			e.fullHash += p.fullHash
			e.box = e.box.Union(p.box)
		}
		e.at, e.isPlaced = source.Vector("origin")
		if !e.box.IsEmpty() {
			e.at = e.box.Centre()
			e.isPlaced = !source.IsWorld()
		} else if e.isPlaced {
			e.placeHash = hashOf(quantizePoint(e.at))
		}
		for _, k := range keysOf(source, game) {
			h := hashOf([2]string{k.name, k.canonical})
			e.fullHash += h
			if k.name != "origin" {
				e.keysHash += h
			}
		}
		for _, c := range e.Connections {
			h := hashOf(canonicalConnection(c))
			e.keysHash += h
			e.fullHash += h
		}
		e.fullHash += hashOf(e.Hidden)
		entities[i] = e
	}
	return entities
}

// entityMatchers are the rounds in which entities are paired.
var entityMatchers = []matcher[*entity]{
	func(e *entity) []hash { return []hash{e.fullHash} },
	func(e *entity) []hash { return e.classHashes(e.IsWorld(), 0) },
	func(e *entity) []hash { return e.classHashes(e.placeHash != 0, e.placeHash+e.keysHash) },
	func(e *entity) []hash {
		return e.classHashes(e.placeHash != 0, e.placeHash+hashOf(e.Value("targetname")))
	},
	func(e *entity) []hash { return e.classHashes(e.placeHash != 0, e.placeHash) },
	func(e *entity) []hash { return e.classHashes(true, e.keysHash+e.shapeHash) },
	func(e *entity) (marks []hash) {
		for _, p := range e.primitives {
			marks = append(marks, e.classHashes(true, p.placeHash)...)
		}
		return marks
	},
	func(e *entity) []hash { return e.hashesByKey("targetname", "name", level.KeyContainerID, "id") },
	func(e *entity) []hash {
		if e.placeHash == 0 {
			return nil
		}
		// The entity is in the same place, but its class has changed.
		return []hash{e.placeHash}
	},
	func(e *entity) []hash { return e.classHashes(true, e.keysHash) },
	func(e *entity) []hash { return e.classHashes(len(e.primitives) > 0, e.shapeHash) },
	func(e *entity) []hash { return e.hashesByKey("target") },
	// The entity has moved a little, and has changed too.
	func(e *entity) (marks []hash) {
		const cell = 64
		for corner := range 8 {
			shift := geom.Vec{float64(corner & 1), float64(corner >> 1 & 1), float64(corner >> 2)}.Mul(cell / 2)
			marks = append(marks, e.classHashes(e.isPlaced, hashOf(corner)+hashOf(floor(e.at.Add(shift).Mul(1.0/cell))))...)
		}
		return marks
	},
}

// classHashes combines a hash with the entity's class, so that it matches only within that class. It returns nothing
// unless applies is set.
func (e *entity) classHashes(applies bool, h hash) []hash {
	if !applies {
		return nil
	}
	return []hash{hashOf(e.class) + h}
}

func (e *entity) hashesByKey(keys ...string) (hashes []hash) {
	for _, key := range keys {
		hashes = append(hashes, e.classHashes(e.Value(key) != "", hashOf([2]string{key, e.Value(key)}))...)
	}
	return hashes
}
