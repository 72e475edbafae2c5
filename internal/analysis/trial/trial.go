// Package trial asks a mod's code by trying things. A game, or a level that it has loaded, goes in, and a yes or a no
// comes out: whether the game has a quirk of id's, whether a door ever opens, whether a firing overflows the stack.
//
// Each trial runs in a copy, so the level that goes in stays as it was. A level must not be tried on two goroutines at
// once.
package trial

import (
	"slices"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// Load loads a level for trials, in the mode and the engine of some settings, with a player whom nothing notices or
// hurts. The error is one that has stopped the level. The game's own errors do not, and are in its [sim.LoadLog].
func Load(m *level.Map, geometry sim.Geometry, game sim.Game, settings sim.Settings) (*sim.World, error) {
	settings.Gravity = sim.DefaultGravity
	settings.God = true
	settings.NoTarget = true
	settings.NoPatrol = true
	settings.KeepGoing = true
	w, err := sim.Start(m, geometry, game, settings)
	w.TakeEvents()
	return w, err
}

// run is a copy of a level in which something is tried. An error only ends the run, so commands need not be checked.
type run struct {
	*sim.World
	// events holds the events so far, except those that have been dropped by the caller.
	events []record.Event
	// hasWarned tells that the game has reported a fault.
	hasWarned bool
}

func newRun(loaded *sim.World) *run { return &run{World: loaded.Clone()} }

// note takes up the events of a command.
func (r *run) note(error) {
	events, warnings := r.TakeEvents()
	r.events = append(r.events, events...)
	r.hasWarned = r.hasWarned || len(warnings) > 0
}

func (r *run) wait(seconds float64) {
	for range int(seconds * sim.TicksPerSecond) {
		r.note(r.Tick())
	}
}

// use uses one of the map's entities, if it is there.
func (r *run) use(source *level.Entity) {
	if e, _ := r.EntityOf(source); e != nil {
		r.note(r.UseOne(e.Ref))
	}
}

// touch has the player touch one of the map's entities, if it is there.
func (r *run) touch(source *level.Entity) {
	if e, _ := r.EntityOf(source); e != nil {
		r.note(r.Touch(e.Ref))
	}
}

func (r *run) isGone(source *level.Entity) bool {
	e, _ := r.EntityOf(source)
	return e == nil
}

// has reports whether one of the map's entities has had an event of a kind.
func (r *run) has(kind record.EventKind, source *level.Entity) bool {
	return slices.ContainsFunc(r.events, func(event record.Event) bool {
		return event.Event == kind && int(event.ID) == source.ID
	})
}

// Overflows reports whether using or touching an entity stops the game at once, as an overflow of its stack does.
func Overflows(loaded *sim.World, source *level.Entity) bool {
	r := newRun(loaded)
	r.KeepGoing = false
	r.use(source)
	r.touch(source)
	return r.Err() != nil
}

// Teleports reports whether a teleporter sends the player anywhere, as it is or once it has been used.
func Teleports(loaded *sim.World, teleporter *level.Entity) bool {
	r := newRun(loaded)
	start := r.Player().Origin
	for range 2 {
		r.touch(teleporter)
		r.use(teleporter)
	}
	return !r.hasWarned && r.Player().Origin != start
}
