// Package sim is the engine: a clock, one array of entities, the physics that moves them, and the services that
// a game calls. It knows no classname. What each class does is up to a [Game], as it is up to QuakeC in Quake.
//
// A map, its [Geometry] and some [Settings] go in, and events come out. All state is plain data, and entities
// refer to each other by [Ref]. So [World.Clone] is little more than a copy of the array, and two worlds share
// nothing that changes.
//
// A slot is reused once its entity is gone, so code that keeps an entity beyond one tick or command keeps a [Handle].
package sim

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/base/pqueue"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// DefaultGravity is the gravity of nearly every level, in map units a second squared.
const DefaultGravity = 800

// Settings are the choices made before a level starts.
type Settings struct {
	Skill      int // 0 to 3
	Deathmatch bool
	Runes      uint32 // the runes that the player brings, a bit for each episode
	Engine     Engine
	Gravity    float64
	// KeepsGravity tells that the user has chosen the gravity, so that the game may not set its own.
	KeepsGravity bool
	Seed         int64
	God          bool // the player loses no health
	NoTarget     bool // monsters take no notice of the player
	NoPatrol     bool // monsters do not walk their paths
	KeepGoing    bool // what would crash the real game is only a warning
	// Peaceful keeps a mod's monsters from hunting and hurting the player, and ammunition from running out.
	Peaceful bool
}

// World is a running level.
type World struct {
	Map *level.Map // the level as it ships; clones share it, and it never changes
	Settings
	Client  Client
	Physics Physics

	// Vanilla is the game's promise that only id's own rules act in the level, with no script, connection or mod.
	// The engine then takes short cuts, and the solver may prove from the wiring that there is no way out.
	Vanilla bool
	// Dynamic tells that the level may come to have entities and names that its map lacks.
	Dynamic bool

	// Flush, if set, is called when a batch has had many events, so that the caller can take them early.
	// A batch is a command, the spawning of one entity, a frame, or what the game runs after a frame.
	Flush func() error
	// HoldEvents keeps Flush from being called, since the game may yet take events back.
	HoldEvents bool

	// Now is the time as a callback sees it. See [Entity.NextThink].
	Now float64
	// FrameLength is the length of the latest frame in seconds, and 0 while the map's entities spawn.
	FrameLength float64
	// RetouchFrames is how many frames of a forced re-touch are left: QuakeC's force_retouch.
	RetouchFrames int

	adviser   Adviser   // or nil
	inspector Inspector // the adviser's for this world, once it has been asked for

	game    Game
	isExact bool    // see [Mod]
	clock   float64 // the time at the start of the frame
	ticks   int     // how many ticks have run since the player entered
	inTick  bool
	serial  uint32 // the serial number of the latest entity
	nextID  int    // the id for the next entity that is spawned from keys
	turns   int    // how many turns entities have had
	batch   int    // how many batches have ended
	// epoch is incremented to invalidate the cached "not stuck" results in [Entity.unstuckEpoch].
	epoch  int
	random rand.PCG
	// loading holds until the player has entered. Events are dropped meanwhile, as nobody could see them.
	loading bool

	pages         []*page
	slots         Ref               // how many slots are in use or have been
	free          pqueue.Queue[Ref] // the slots that can be reused, the lowest first
	recentlyFreed []Ref             // the slots that cannot be reused yet, in the order of their removal
	active        refSet            // the entities that may have something to do in a frame
	sleeping      refSet            // the entities that wait for a think that is after nextSweep
	nextSweep     float64
	dirty         refSet // see [World.MarkDirty]
	index         [layerCount]index
	byName        NameIndex

	geometry Geometry // nil once the map's entities have spawned

	// These fields do not change once the level has loaded, so clones share them.
	worldModel *Model
	bySource   map[*level.Entity]Ref
	statics    map[*level.Entity]bool

	// These fields are valid only during a batch.
	checks        int     // see maxChecks
	emitted       int     // how many events and warnings there have been
	causes        []cause // outermost first
	emittedCauses int     // how many of the causes have been emitted

	events   []record.Event
	warnings []error
	err      error
}

// Clone returns a copy of the world and its game, which runs on by itself. Flush, and the events and warnings that
// have not been taken, stay with the original.
func (w *World) Clone() *World {
	c := *w
	c.pages = make([]*page, len(w.pages))
	for i, p := range w.pages {
		c.pages[i] = (*page)(slices.Clone(p[:]))
	}
	c.free = w.free.Clone()
	c.recentlyFreed = slices.Clone(w.recentlyFreed)
	c.active = w.active.clone()
	c.sleeping = w.sleeping.clone()
	c.dirty = w.dirty.clone()
	for i, x := range w.index {
		c.index[i] = index{trees: x.trees, unindexed: slices.Clone(x.unindexed)}
	}
	c.byName = w.byName.Clone()
	c.Flush = nil
	c.inspector = nil
	c.causes = nil
	c.events = nil
	c.warnings = nil
	c.game = w.game.Clone(&c)
	return &c
}

// Random returns the next of the run's random numbers, from 0 up to 1.
func (w *World) Random() float64 { return float64(w.random.Uint64()>>11) / (1 << 53) }

// RandomBetween returns a random number from low up to high.
func (w *World) RandomBetween(low, high float64) float64 { return low + float64((high-low)*w.Random()) }

// Player returns the player's entity.
func (w *World) Player() *Entity { return w.At(Player) }

// PlayerGravity returns the gravity that the player feels. A mod may scale the level's for the player.
func (w *World) PlayerGravity() float64 { return w.Gravity * float64(cmp.Or(w.Player().Gravity, 1)) }

// IsPlaying reports whether the player is alive and in the level, and can move. A mod may let the player fly.
func (w *World) IsPlaying() bool {
	player := w.Player()
	if w.isExact {
		return !w.isOver() && (player.MoveType == MoveWalk || player.MoveType == MoveFly)
	}
	return !player.Gone && player.MoveType == MoveWalk
}

// IsInCutscene reports whether a mod keeps the player from moving, though the level goes on.
func (w *World) IsInCutscene() bool { return w.isExact && !w.isOver() && !w.IsPlaying() }

// isOver reports whether the player is dead or has left the level.
func (w *World) isOver() bool { return w.Player().Gone || w.Player().Health <= 0 || w.Client.Finished }

// IsLoading reports whether the player has yet to enter. Until then the world has no clones.
func (w *World) IsLoading() bool { return w.loading }

// MakeStatic notes that one of the map's entities stays to be seen, though it is about to be removed. Only what
// happens while the level loads is noted.
func (w *World) MakeStatic(e *Entity) {
	if w.loading {
		w.statics[e.Source] = true
	}
}

// IsStatic reports whether [World.MakeStatic] has been told of one of the map's entities.
func (w *World) IsStatic(source *level.Entity) bool { return w.statics[source] }

// FeetToOrigin returns how far the player's origin is above a place that the map marks for the player.
// Quake's maps mark the origin itself, and Source's the feet.
func (w *World) FeetToOrigin() geom.Vec {
	if w.Map.Profile().HasConnections {
		return geom.Vec{2: -w.Player().Box.Min[2]}
	}
	return geom.Vec{}
}

// EntityOf returns the entity that was spawned from one of the map's, or nil if it is
// gone or spent. The result existed tells whether the entity was there once the level had loaded.
func (w *World) EntityOf(source *level.Entity) (e *Entity, existed bool) {
	ref, existed := w.bySource[source]
	if !existed && source.Line == 0 {
		for e := range w.SpawnedEntities() {
			if e.Source == source {
				return e, true
			}
		}
	}
	e = w.At(ref)
	if !existed || e.Gone || e.Spent || e.Helper || e.Source != source {
		return nil, existed
	}
	return e, true
}

// SpawnedEntities yields the entities that [World.SpawnFromKeys] or [World.SpawnBlank] has made, and that are still
// there.
func (w *World) SpawnedEntities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		if !w.Dynamic && !w.isExact {
			return
		}
		for e := range w.After(Player) {
			if e.SpawnedAt != nil && !e.Spent && !yield(e) {
				return
			}
		}
	}
}
