// Package bot steers the player along a path in the real physics. A run so far
// and a path through a terrain go in, and a longer run comes out, or the step at
// which every try has failed.
//
// Each stretch is tried on a copy of the level, first briskly and then with more
// care, and only a try that works is kept. The keys are those of a person: he
// faces where he goes, and gains no speed in the air. A run holds all that he has
// done, so that it can be written as a play file which does just the same.
package bot

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
)

// Run is a level and all that has been done to it. Once it has been handed out it does not change.
type Run struct {
	World *sim.World

	last    Command
	earlier *list[Command]
	events  *list[record.Event]
	notes   *list[Note]
	targets *list[sim.Handle] // of the errands that he has done
	// isDone tells that the errand is, and teleports counts the player's.
	isDone    bool
	teleports int
	// hasTriggered tells that something has been set off which he has not yet come to rest after.
	hasTriggered bool
	// healthLost counts the health that he has lost to anything but a fall.
	healthLost float64
}

// list is the end of a list whose beginning is shared.
type list[T any] struct {
	item     T
	previous *list[T]
}

func (l *list[T]) since(stop *list[T]) (items []T) {
	for ; l != nil && l != stop; l = l.previous {
		items = append(items, l.item)
	}
	slices.Reverse(items)
	return items
}

// Command is a line of a play file: some ticks of a motion, or a shot.
type Command struct {
	play.Move
	Ticks  int
	IsShot bool
	// Weapon is the class of a shot's, or "" for the shotgun.
	Weapon string
}

// String returns the line.
func (c *Command) String() string {
	if c.IsShot {
		return strings.TrimSpace("shoot " + decimal.String(*c.Yaw) + " " + decimal.String(*c.Pitch) + " " + c.Weapon)
	}
	return c.Line(c.Ticks)
}

// Do carries the order out, as a play file would.
func (c *Command) Do(w *sim.World) (err error) {
	if c.IsShot {
		return w.Shoot(c.Weapon, *c.Yaw, *c.Pitch)
	}
	w.Player().Angles = c.AnglesAfter(w.Player().Angles)
	w.Client.Cmd = c.Cmd
	for tick := 0; tick < c.Ticks && err == nil; tick++ {
		err = w.Tick()
	}
	return err
}

// Note is something that he does which no event tells of.
type Note struct {
	// Tick is when it is over.
	Tick int
	Kind NoteKind
	// Ref is the gate that it concerns, or the world.
	Ref sim.Ref
}

// NoteKind is a kind of note.
type NoteKind uint8

// The deeds.
const (
	NoteRide NoteKind = iota
	NoteWait
	NotePush
	NoteJump
)

// Start returns the run of a level to which nothing has been done.
func Start(w *sim.World) *Run { return &Run{World: w} }

// Commands lists all that he has done.
func (r *Run) Commands() []Command {
	if r.last == (Command{}) {
		return r.earlier.since(nil)
	}
	return append(r.earlier.since(nil), r.last)
}

// IsRobust reports whether the run, from the level that it started with, ends the same if the player's
// numbers are a little off all along, by far more than another processor's rounding would put them.
func (r *Run) IsRobust(start *sim.World) bool {
	const off, near = 2e-11, 0.01 // map units
	commands := r.Commands()
	for _, nudge := range [...]geom.Vec{{off, -off}, {-off, off}} {
		w := start.Clone()
		for i := range commands {
			player := w.Player()
			player.Origin = player.Origin.Add(nudge)
			player.Velocity = player.Velocity.Mul(1 + nudge[0]/1000)
			if i%2 == 0 {
				// So it does not add up.
				nudge = nudge.Mul(-1)
			}
			if commands[i].Do(w) != nil {
				return false
			}
			w.TakeEvents()
		}
		if w.Player().Health != r.player().Health || w.Player().Origin.Sub(r.player().Origin).Len() > near {
			return false
		}
	}
	return true
}

// Notes lists what else there is to tell of it.
func (r *Run) Notes() []Note { return r.notes.since(nil) }

// HasTargeted reports whether he has gone to an entity on purpose.
func (r *Run) HasTargeted(ident sim.Handle) bool { return slices.Contains(r.targets.since(nil), ident) }

// EventsSince lists the events that have mattered since an earlier run, which may be nil.
func (r *Run) EventsSince(earlier *Run) []record.Event {
	if earlier == nil {
		return r.events.since(nil)
	}
	return r.events.since(earlier.events)
}

// hasEventSince reports whether there has been an event about an entity since an earlier one.
func (r *Run) hasEventSince(id record.EntityRef, since *list[record.Event]) bool {
	for l := r.events; l != since; l = l.previous {
		if l.item.ID == id {
			return true
		}
	}
	return false
}

// IsDone reports whether the latest errand is.
func (r *Run) IsDone() bool { return r.isDone }

// isAlive reports whether the player is, and the level has not crashed.
func (r *Run) isAlive() bool {
	return r.World.Err() == nil && r.World.Player().Health > 0 && !r.World.Player().Gone
}

func (r *Run) clone() *Run {
	c := *r
	c.World = r.World.Clone()
	return &c
}

func (r *Run) addCommand(command Command) {
	if r.last != (Command{}) {
		r.earlier = &list[Command]{r.last, r.earlier}
	}
	r.last = command
}

func (r *Run) addNote(kind NoteKind, ref sim.Ref) {
	r.notes = &list[Note]{Note{r.World.Ticks(), kind, ref}, r.notes}
}

func (r *Run) player() *sim.Entity { return r.World.Player() }

func (r *Run) isSwimming() bool { return r.World.Client.WaterLevel >= sim.SwimLevel }

// isSupported reports whether he stands or swims.
func (r *Run) isSupported() bool {
	return (r.player().OnGround || r.isSwimming()) && !r.World.Client.WaterJump
}

// ground returns what he stands on, or else the world.
func (r *Run) ground() sim.Ref {
	if r.player().OnGround {
		return r.player().GroundEntity
	}
	return sim.Worldspawn
}

// tick runs one tick with some keys, facing along a yaw. It reports whether he can go on.
func (b *Bot) tick(r *Run, yaw float64, keys sim.UserCmd) bool {
	player := r.player()
	motion := play.TurnTo(player.Angles, yaw, 0)
	motion.Cmd = keys
	if r.last.Ticks == 0 || !motion.Continues(&r.last.Move) {
		r.addCommand(Command{Move: motion})
	}
	r.last.Ticks++
	// An error stays with the world.
	_ = (&Command{Move: motion, Ticks: 1}).Do(r.World)
	b.totalTicks++
	return b.handleEvents(r)
}

func (b *Bot) shoot(r *Run, weapon string, yaw, pitch float64) bool {
	r.addCommand(Command{Move: play.Move{Yaw: &yaw, Pitch: &pitch}, IsShot: true, Weapon: weapon})
	_ = r.last.Do(r.World)
	return b.handleEvents(r)
}

// handleEvents takes in what has just happened, and reports whether he can go on.
func (b *Bot) handleEvents(r *Run) bool {
	events, _ := r.World.TakeEvents()
	for i := range events {
		event := &events[i]
		switch {
		case event.ID == record.Player && event.Event == record.EventTeleport:
			r.teleports++
		case event.ID == record.Player && event.Event == record.EventDamage &&
			(i == 0 || events[i-1].Event != record.EventFall):
			r.healthLost += event.Amount
		}
		if b.IsRelevant(event) {
			r.hasTriggered = r.hasTriggered || !r.hasEventSince(event.ID, b.eventsBefore)
			r.events = &list[record.Event]{*event, r.events}
		}
	}
	if !r.isAlive() {
		if r.World.Err() != nil && b.Crash == nil {
			b.Crash = r.World.Err()
		}
		return false
	}
	r.isDone = r.isDone || b.task.IsDone(r.World, events)
	return r.World.IsPlaying() && (!r.isDone || !b.task.IsLast) && !b.IsCancelled()
}
