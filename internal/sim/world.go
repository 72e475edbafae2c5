// Package sim is the engine: a clock, one array of entities, and the four ways
// in which an entity comes to act (it thinks, is used, is touched or is hurt).
// It knows no classname. What each class does is up to a [Game].
//
// A map and some [Settings] go in, and events come out. All state is plain
// data: entities refer to each other by [Ref], and their callbacks are plain
// functions, never closures. So [World.Clone] is little more than a copy of the
// array, and worlds share nothing that changes.
//
// A pointer to an entity is good for one tick or one action. Keep a Ref instead.
package sim

import (
	"slices"

	"mappipe/internal/level"
	"mappipe/internal/stream"
)

// Game gives entities their behaviour, as Quake's game code does for its
// engine. It keeps all its state in the world.
type Game interface {
	// Spawn readies an entity whose keys have been read, or removes it.
	Spawn(w *World, e *Entity)
	// Enter puts the player into the level.
	Enter(w *World, player *Entity)
	// Damage hurts an entity, if it can be hurt.
	Damage(w *World, victim, attacker *Entity, amount float64)
	// Give hands the player an item, and reports whether it knows the class.
	Give(w *World, class string) bool
	// State adds what is special about an entity to its state event.
	State(w *World, e *Entity, event *stream.Event)
}

// Settings are the choices made before a level starts.
type Settings struct {
	Skill      int // 0 to 3
	Deathmatch bool
	God        bool // the player loses no health
	KeepGoing  bool // what would crash the real game is only a warning
}

// World is a running level.
type World struct {
	Map *level.Map // shared, and never changed
	Settings

	// Now is the time as a callback sees it. See [Entity.NextThink].
	Now float64
	// Activator gets the credit for what is being fired. It is never cleared.
	Activator Ref
	Secrets   int // found so far
	NextSkill int // on which the next level would be played

	game  Game
	clock float64 // at the start of the frame
	ticks int     // since the player entered
	// silent holds until the player has entered: there is nobody to see events.
	silent bool

	entities []Entity
	// newborn holds the slots that were added during this tick or action. They
	// join the array afterwards, since growing it would move every entity.
	newborn []*Entity
	free    []Ref // in order

	// Neither index changes once it is built, so clones share them.
	bySource map[*level.Entity]Ref
	byName   map[string][]Ref

	using []Ref // the receivers of the uses under way, outermost first
	uses  int   // in this tick or action

	events   []stream.Event
	warnings []error
	err      error
}

// Clone returns a copy that runs on by itself. Events and warnings that have
// not been taken stay with the original.
func (w *World) Clone() *World {
	c := *w
	c.entities, c.free = slices.Clone(w.entities), slices.Clone(w.free)
	c.newborn, c.using, c.events, c.warnings = nil, nil, nil, nil
	return &c
}

// Player returns the player's entity.
func (w *World) Player() *Entity { return w.At(Player) }

// Of returns the entity that was spawned from one of the map's, or nil if it is
// gone. Lived tells whether it was there once the level had loaded.
func (w *World) Of(source *level.Entity) (e *Entity, lived bool) {
	ref, lived := w.bySource[source]
	if e = w.At(ref); !lived || e.Gone || e.Source != source {
		return nil, lived
	}
	return e, true
}
