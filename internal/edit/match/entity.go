package match

import (
	"strconv"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Version is one version of a map. The map must not change while versions are being paired.
type Version struct {
	Map *level.Map
	// Game is the game by whose rules all the versions are read.
	Game       level.Game
	Entities   []*Entity
	Primitives []*Primitive // of all the entities, in order

	solids *solids
	revise KeyReviser
	// linkedCounts holds how many groups have each linked id.
	linkedCounts map[string]int
}

// Entity is an entity of a version.
type Entity struct {
	*level.Entity
	*Version
	Index     int
	ClassName string
	// Primitives holds the entity's brushes, and then its patches.
	Primitives []*Primitive
	// Container is the group or layer that the entity is directly in, or nil.
	Container *Entity
	// Members holds the entities whose Container it is.
	Members []*Entity

	planeOrigin geom.Vec
	id          int
	kindHash    hash // its class, and whether it is a layer or a group
	keysHash    hash // its keys and connections, but for those that hold its position or its container
	ownHash     hash // all of it as it is written, but for its container
	writtenHash hash // that, with its container's name and its members
	extent      *extent
}

// extent is what takes an entity's geometry to know.
type extent struct {
	box       geom.Box // the bounds of its primitives
	at        geom.Vec
	isPlaced  bool
	placeHash hash // its position: the vertices of its primitives, or else its origin
	shapeHash hash // its shape, wherever that is
}

// Read prepares some versions of a map for pairing.
func Read(maps ...*level.Map) []*Version { return ReadWith(nil, maps...) }

// KeyReviser may change the canonical form of an entity's key, and reports whether the key counts at all.
type KeyReviser func(*Entity, *Key) (counts bool)

// ReadWith is [Read] with a say in what the keys mean.
func ReadWith(revise KeyReviser, maps ...*level.Map) (versions []*Version) {
	// All are read by the rules of the game that makes the fewest distinctions.
	game := maps[0].Game
	for _, m := range maps[1:] {
		if len(m.Entities) > 0 && (m.Profile().UsesVMF || !game.Profile().FoldsKeys) {
			game = m.Game
		}
	}
	shared := &solids{measured: map[hash]*measures{}}
	for _, m := range maps {
		v := &Version{Map: m, Game: game, solids: shared, revise: revise, linkedCounts: map[string]int{}}
		v.readEntities()
		v.readPrimitives()
		v.readContainers()
		versions = append(versions, v)
	}
	return versions
}

func (v *Version) readEntities() {
	idKey := level.KeyContainerID
	if v.Game.Profile().UsesVMF {
		idKey = "id"
	}
	entities := make([]Entity, len(v.Map.Entities))
	v.Entities = make([]*Entity, len(entities))
	for i, source := range v.Map.Entities {
		e := &entities[i]
		*e = Entity{Entity: source, Version: v, Index: i, ClassName: source.Class(), planeOrigin: source.PlaneOrigin()}
		e.id = parseID(source.Value(idKey))
		e.kindHash = hashOf(e.ClassName) + hashOf([2]bool{e.IsLayer(), e.IsGroup()})
		e.hashKeys()
		v.Entities[i] = e
	}
}

// parseID returns the number in an editor's id, or 0.
func parseID(text string) int {
	if text == "" {
		return 0
	}
	id, _ := strconv.Atoi(text)
	return id
}

func (e *Entity) hashKeys() {
	e.ownHash = hashOf(e.Hidden)
	for _, k := range e.Keys() {
		if level.IsMembershipKey(k.Name) {
			continue
		}
		h := hashOf([2]string{k.Name, k.Canonical})
		e.ownHash += h
		if k.Name != "origin" && k.Name != level.KeyLinkedMatrix {
			e.keysHash += h
		}
	}
	if e.Model != nil {
		e.ownHash += hashBox(e.Model.Box)
	}
	for _, c := range e.Connections {
		h := hashOf(CanonicalConnection(c))
		e.keysHash += h
		e.ownHash += h
	}
}

func (v *Version) readContainers() {
	layers := level.NewLayers(v.Map)
	containers := map[*level.Entity]*Entity{}
	for _, e := range v.Entities {
		e.writtenHash = e.ownHash
		if e.IsContainer() {
			containers[e.Entity] = e
			v.linkedCounts[e.Value(level.KeyLinkedID)]++
		}
	}
	if len(containers) == 0 {
		return
	}
	for _, e := range v.Entities {
		if c := containers[layers.Holder(e.Entity)]; c != nil {
			e.Container = c
			e.writtenHash += hashOf(c.kindHash + hashOf(c.Value(level.KeyContainerName)))
			c.Members = append(c.Members, e)
			c.writtenHash += hashOf(e.ownHash)
		}
	}
}

func (e *Entity) measure() *extent {
	if e.extent != nil {
		return e.extent
	}
	x := &extent{box: geom.EmptyBox()}
	for _, p := range e.Primitives {
		m := p.measure()
		x.placeHash += m.placeHash
		x.shapeHash += m.shapeHash
		x.box = x.box.Union(m.box)
	}
	if e.Model != nil && !e.Model.Box.IsEmpty() {
		x.box = e.Model.Box
		x.placeHash = hashBox(x.box)
		x.shapeHash = hashBox(geom.Box{Max: x.box.Size()})
	}
	x.at, x.isPlaced = e.Vector("origin")
	if !x.box.IsEmpty() {
		x.at = x.box.Centre()
		x.isPlaced = !e.IsWorld()
	} else if x.isPlaced {
		x.placeHash = hashPoint(x.at)
	}
	e.extent = x
	return x
}

// Position returns the centre of the entity's primitives, or else its origin.
func (e *Entity) Position() geom.Vec {
	if e.IsWorld() {
		return geom.Vec{}
	}
	return e.measure().at
}

// IsPlaced reports whether the entity has a position. The world has none.
func (e *Entity) IsPlaced() bool { return !e.IsWorld() && e.measure().isPlaced }

// Bounds returns the box around the entity's primitives.
func (e *Entity) Bounds() geom.Box { return e.measure().box }

// Fingerprint returns a number that is the same, within one run, for entities that are written alike.
func (e *Entity) Fingerprint() uint64 { return uint64(e.ownHash) }

// IsLinked reports whether the entity is a group of which its version has a linked copy.
func (e *Entity) IsLinked() bool {
	id := e.Value(level.KeyLinkedID)
	return id != "" && e.linkedCounts[id] > 1
}

// Name returns the name by which the game or the editor knows the entity, or "".
func (e *Entity) Name() string {
	for _, key := range nameKeys {
		if name := e.Value(key); name != "" {
			return name
		}
	}
	return ""
}

// nameKeys are the keys that may name an entity.
var nameKeys = [...]string{level.KeyContainerName, "targetname", "name"}

func (e *Entity) serial() int   { return e.Index }
func (e *Entity) editorID() int { return e.id }
func (e *Entity) written() hash { return e.writtenHash }

func (e *Entity) look() hash {
	// The world and the layers are as large as the level, and do not move as one.
	if e.IsLayer() || !e.IsPlaced() {
		return 0
	}
	return e.kindHash + e.keysHash + e.measure().shapeHash
}
