// Package sim is the engine: a clock, one array of entities, the physics that
// moves them, and the ways in which an entity comes to act (it thinks, or is
// used, touched, blocked or hurt). It knows no classname. What each class does
// is up to a [Game].
//
// A map and some [Settings] go in, and events come out. All state is plain
// data: entities refer to each other by [Ref], and their callbacks are plain
// functions, never closures. So [World.Clone] is little more than a copy of the
// array, and worlds share nothing that changes.
//
// A slot is used again once its entity is gone, so beyond one tick or action keep an [Ident].
package sim

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// Game gives entities their behaviour, as Quake's game code does for its
// engine. It keeps all its state in the world.
type Game interface {
	// Load comes first, and builds the level's geometry with [World.BuildWorld].
	Load(w *World)
	// Spawn readies an entity whose keys have been read, or removes it.
	Spawn(w *World, e *Entity)
	// Enter puts the player into the level.
	Enter(w *World, player *Entity)
	// BeforeMove and AfterMove come round the player's physics in each frame.
	BeforeMove(w *World, player *Entity)
	AfterMove(w *World, player *Entity)
	// Damage hurts an entity, if it can be hurt.
	Damage(w *World, victim, attacker *Entity, amount float64)
	// Shoot fires one of the player's weapons if it is ready, or says that there is no such weapon. The first has no class.
	Shoot(w *World, player *Entity, class string, yaw, pitch float64) error
	// Give hands the player an item, or says why it cannot.
	Give(w *World, class string) error
	// Reach lists the entities that the target of a connection stands for.
	Reach(w *World, target string) []Ref
	// Input sends an entity one of Source's inputs, and Output makes it fire one of its outputs.
	Input(w *World, e *Entity, name, value string)
	Output(w *World, e *Entity, name, value string)
	// State adds what is special about an entity to its state event.
	State(w *World, e *Entity, event *record.Event)
}

// DefaultGravity is that of nearly every level, in map units a second squared.
const DefaultGravity = 800

// Settings are the choices made before a level starts.
type Settings struct {
	Skill      int // 0 to 3
	Deathmatch bool
	Runes      uint32 // that the player brings, a bit for each episode
	Engine     Engine
	Gravity    float64
	// KeepsGravity tells that the user has chosen the gravity, so that the game may not set its own.
	KeepsGravity bool
	Seed         int64
	God          bool // the player loses no health
	NoTarget     bool // monsters take no notice of him
	NoPatrol     bool // monsters do not walk their paths
	KeepGoing    bool // what would crash the real game is only a warning
}

// Globals is the game's state that belongs to no one entity.
type Globals struct {
	// Activator gets the credit for what is being fired. It is never cleared.
	Activator      Ref
	Secrets, Kills int // so far
	NextSkill      int // on which the next level would be played
	// Fragment tells that the map is only some entities, with nothing to stand on.
	Fragment bool
	// Dynamic tells that the level may come to have entities and names that its map lacks.
	Dynamic bool
	// SightEntity is the monster that last noticed the player, and SightEntityTime when it did.
	SightEntity     Ref
	SightEntityTime float64
}

// World is a running level.
type World struct {
	Map *level.Map // as it ships; shared, and never changed
	Settings
	Globals
	Client Client
	Logic  Logic // or nil

	// Flush, if set, is called when a tick or an action has had many events, so that they can be taken early.
	Flush func() error

	// Now is the time as a callback sees it. See [Entity.NextThink].
	Now float64
	// FrameLength is that of the latest frame, and 0 while entities spawn.
	FrameLength float64

	game         Game
	clock        float64 // at the start of the frame
	ticks        int     // since the player entered
	inTick       bool
	serial       uint32 // of the latest entity
	nextID       int    // for one that is spawned
	turns        int    // that entities have had
	epoch        int    // changes whenever more may have happened than that pushers have moved
	forceRetouch int    // frames of a forced re-touch that are left
	random       rand.PCG
	// loading holds until the player has entered: there is nobody to see events.
	loading bool

	pages         []*page
	slots         Ref               // how many there are
	free          pqueue.Queue[Ref] // the lowest first
	recentlyFreed []Ref             // until they are free, as they went
	active        refSet            // those that may have something to do
	dirty         refSet            // see [World.Stir]
	index         [layerCount]index
	lit           []bool           // for each light style
	styles        map[string]int32 // shared with clones, unless it owns them
	ownsStyles    bool
	byName        NameIndex

	modelCache *ModelCache // while the entities spawn

	// None of these changes once it is built, so clones share them.
	worldModel   *model
	inWorldModel map[*level.Entity]bool
	bySource     map[*level.Entity]Ref
	seen         map[string]bool

	// These hold only during a tick or an action.
	using         []Ref // the receivers of the uses under way, outermost first
	uses          int
	checks        int                 // see maxChecks
	emitted       int                 // events and warnings
	latest        [maxNamedInLoop]Ref // receivers, in a ring
	stack         stack
	causes        []cause // outermost first
	emittedCauses int     // how many of them have been emitted

	events   []record.Event
	warnings []error
	err      error
}

// Clone returns a copy that runs on by itself. Events and warnings that have
// not been taken, and Spill, stay with the original.
func (w *World) Clone() *World {
	c := *w
	c.pages = make([]*page, len(w.pages))
	for i, p := range w.pages {
		c.pages[i] = (*page)(slices.Clone(p[:]))
	}
	c.free, c.recentlyFreed, c.lit = w.free.Clone(), slices.Clone(w.recentlyFreed), slices.Clone(w.lit)
	c.active, c.dirty = w.active.clone(), w.dirty.clone()
	for i, x := range w.index {
		c.index[i] = index{trees: x.trees, unindexed: slices.Clone(x.unindexed)}
	}
	c.Flush = nil
	c.using = nil
	c.causes = nil
	c.events = nil
	c.warnings = nil
	if w.ownsStyles {
		c.styles = maps.Clone(w.styles)
	}
	c.byName = w.byName.Clone()
	if w.Logic != nil {
		c.Logic = w.Logic.Clone()
	}
	return &c
}

// Random returns the next of the run's random numbers, from 0 up to 1.
func (w *World) Random() float64 { return float64(w.random.Uint64()>>11) / (1 << 53) }

// RandomBetween returns a random number from least up to most.
func (w *World) RandomBetween(least, most float64) float64 {
	return least + float64((most-least)*w.Random())
}

// Player returns the player's entity.
func (w *World) Player() *Entity { return w.At(Player) }

// IsPlaying reports whether the player is alive and in the level.
func (w *World) IsPlaying() bool { return !w.Player().Gone && w.Player().MoveType == MoveWalk }

// EntityOf returns the entity that was spawned from one of the map's, or nil if it is
// gone or spent. Lived tells whether it was there once the level had loaded.
func (w *World) EntityOf(source *level.Entity) (e *Entity, lived bool) {
	ref, lived := w.bySource[source]
	if !lived && source.Line == 0 {
		for e := range w.SpawnedEntities() {
			if e.Source == source {
				return e, true
			}
		}
	}
	e = w.At(ref)
	if !lived || e.Gone || e.Spent || e.Helper || e.Source != source {
		return nil, lived
	}
	return e, true
}

// SpawnedEntities yields what a script has spawned, and is still there.
func (w *World) SpawnedEntities() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		if !w.Dynamic {
			return
		}
		for e := range w.After(Player) {
			if e.SpawnedAt != nil && !e.Spent && !yield(e) {
				return
			}
		}
	}
}
