// Package bot steers the player along a path in the real physics. A [Run] and a [Task], which holds a path
// through the navigation graph, go in. A longer run comes out, or else the step at which every try has failed.
//
// Each segment of the path is tried on a copy of the level, first at full speed and then with more precision, and
// only a try that works is kept. The input is what a person could give: the player faces the direction of travel, and
// gains no speed in the air. A run records every command, so it can be written as a play file that replays exactly.
package bot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
)

// Run is a running level and the commands that have been played in it. A run that the bot has returned does not change.
type Run struct {
	World *sim.World

	last    Command
	earlier *list[Command]
	events  *list[record.Event]
	notes   *list[Note]
	targets *list[sim.Handle] // of the tasks that have been done
	// isDone says that the current task is done. teleports counts how often the player has been teleported.
	isDone    bool
	teleports int
	// teleportTick is when the player was last teleported.
	teleportTick int
	// lastOrigin and fallSpeed are the player's from before the latest tick in which the player could move.
	lastOrigin geom.Vec
	fallSpeed  float64
	// hasTriggered says that the player has set something off, and that Bot.saveTriggered has yet to save the run.
	hasTriggered bool
	// healthLost is the damage that the player has taken from anything but falls.
	healthLost float64
}

// list is an immutable linked list, held by its last item, so that runs share their common history.
type list[T any] struct {
	item     T
	previous *list[T]
}

// since returns the items after stop, oldest first.
func (l *list[T]) since(stop *list[T]) (items []T) {
	for ; l != nil && l != stop; l = l.previous {
		items = append(items, l.item)
	}
	slices.Reverse(items)
	return items
}

// Command is a line of a play file: a move that lasts some ticks, a shot, or an impulse.
type Command struct {
	play.Move
	Ticks  int
	IsShot bool
	// Weapon is the class of a shot's weapon, or "" for the shotgun.
	Weapon  string
	Impulse uint8
}

// String returns the command as a line of a play file.
func (c *Command) String() string {
	if c.Impulse != 0 {
		return "impulse " + strconv.Itoa(int(c.Impulse))
	}
	if c.IsShot {
		return strings.TrimSpace("shoot " + decimal.String(*c.Yaw) + " " + decimal.String(*c.Pitch) + " " + c.Weapon)
	}
	return c.Line(c.Ticks)
}

// Do runs the command in a world, as a play file would.
func (c *Command) Do(w *sim.World) (err error) {
	if c.IsShot {
		return w.Shoot(c.Weapon, *c.Yaw, *c.Pitch)
	}
	if c.Impulse != 0 {
		w.Client.Impulse = c.Impulse
		return nil
	}
	*w.View() = c.AnglesAfter(*w.View())
	w.Client.Cmd = c.Cmd
	for tick := 0; tick < c.Ticks && err == nil; tick++ {
		err = w.Tick()
	}
	return err
}

// Note records something that the player does and that no event reports.
type Note struct {
	// Tick is the tick at which what the note records ends.
	Tick int
	Kind NoteKind
	// Ref is the gate's entity, or the world if no gate is involved.
	Ref sim.Ref
}

// NoteKind is what a note records.
type NoteKind uint8

// The kinds of note.
const (
	NoteRide NoteKind = iota
	NoteWait
	NotePush
	NoteJump
	NoteClimb
	NoteCutscene
	// NoteShot is a shot that has set off something other than a monster, in a mod.
	NoteShot
	// NoteKnockDown is a monster in the way that shots have floored, but not killed.
	NoteKnockDown
)

// Start returns a run in which no command has been played yet.
func Start(w *sim.World) *Run { return &Run{World: w} }

// Commands lists the run's commands in order.
func (r *Run) Commands() []Command {
	if r.last == (Command{}) {
		return r.earlier.since(nil)
	}
	return append(r.earlier.since(nil), r.last)
}

// IsRobust reports whether the run, replayed from its first world, ends the same when the player's origin and
// velocity are perturbed before each command. The noise is far larger than another processor's rounding would be.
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
				// Alternating the sign keeps the noise from adding up.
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

// Notes lists the run's notes in order.
func (r *Run) Notes() []Note { return r.notes.since(nil) }

// HasTargeted reports whether an entity was the target of a task that the run has done.
func (r *Run) HasTargeted(handle sim.Handle) bool {
	return slices.Contains(r.targets.since(nil), handle)
}

// EventsSince lists the relevant events since an earlier run, or all of them if earlier is nil.
func (r *Run) EventsSince(earlier *Run) []record.Event {
	if earlier == nil {
		return r.events.since(nil)
	}
	return r.events.since(earlier.events)
}

// hasEventSince reports whether the run has a relevant event about an entity after some point in its list of events.
func (r *Run) hasEventSince(id record.EntityRef, since *list[record.Event]) bool {
	for l := r.events; l != since; l = l.previous {
		if l.item.ID == id {
			return true
		}
	}
	return false
}

// IsDone reports whether the latest task is done.
func (r *Run) IsDone() bool { return r.isDone }

// isAlive reports whether the player is alive and the level has not crashed.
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

func (r *Run) yaw() float64 { return r.World.View()[1] }

func (r *Run) isSwimming() bool { return r.World.Client.WaterLevel >= sim.SwimLevel }

// isSupported reports whether the player stands, swims or hangs on a ladder.
func (r *Run) isSupported() bool {
	return (r.player().OnGround() || r.isSwimming() || r.isHanging()) && !r.player().IsWaterJumping()
}

// isHanging reports whether a mod's ladder holds the player at one height. Such a ladder takes the player's weight
// away, so that the player does not land even on a floor that it reaches over.
func (r *Run) isHanging() bool {
	return r.World.Mod() != nil && r.World.PlayerGravity() < 1 && math.Abs(r.player().Velocity[2]) < 1
}

// ground returns the entity that the player stands on, or else the world.
func (r *Run) ground() sim.Ref {
	if r.player().OnGround() {
		return r.player().GroundEntity
	}
	return sim.Worldspawn
}

// tick runs one tick with the player holding some keys and facing along a yaw, and records
// the command. It reports whether the try can go on.
func (b *Bot) tick(r *Run, yaw float64, keys sim.UserCmd) bool {
	return b.tickLooking(r, geom.Vec{1: yaw}, keys)
}

// tickLooking is [Bot.tick] with a pitch and a yaw. If a cutscene begins, it waits for its end.
func (b *Bot) tickLooking(r *Run, view geom.Vec, keys sim.UserCmd) bool {
	r.lastOrigin = r.player().Origin
	r.fallSpeed = -r.player().Velocity[2]
	teleports := r.teleports
	return b.runTick(r, view, keys) && (!r.World.IsInCutscene() || b.waitOutCutscene(r, teleports))
}

// runTick runs and records one tick, and reports whether the try can go on.
func (b *Bot) runTick(r *Run, view geom.Vec, keys sim.UserCmd) bool {
	move := play.TurnTo(*r.World.View(), view[1], view[0])
	move.Cmd = keys
	if r.last.Ticks == 0 || !move.Continues(&r.last.Move) {
		r.addCommand(Command{Move: move})
	}
	r.last.Ticks++
	// The world keeps any error, and handleEvents finds it there.
	_ = (&Command{Move: move, Ticks: 1}).Do(r.World)
	b.totalTicks++
	return b.handleEvents(r)
}

func (b *Bot) shoot(r *Run, weapon string, yaw, pitch float64) bool {
	r.addCommand(Command{Move: play.Move{Yaw: &yaw, Pitch: &pitch}, IsShot: true, Weapon: weapon})
	_ = r.last.Do(r.World)
	return b.handleEvents(r)
}

// handleEvents records the world's new events in the run, and reports whether the try can go on.
func (b *Bot) handleEvents(r *Run) bool {
	events, _ := r.World.TakeEvents()
	for i := range events {
		event := &events[i]
		switch {
		case event.ID == record.Player && event.Event == record.EventTeleport:
			r.teleports++
			r.teleportTick = r.World.Ticks()
		case event.ID == record.Player && event.Event == record.EventDamage &&
			(i == 0 || events[i-1].Event != record.EventFall) && !r.isHarmless(event):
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
	return (r.World.IsPlaying() || r.World.IsInCutscene()) && (!r.isDone || !b.task.IsLast) && !b.IsCancelled()
}

// isHarmless reports whether damage that a mod has done to the player is a fall, or a megahealth that wears off.
func (r *Run) isHarmless(damage *record.Event) bool {
	const fullHealth, hardLanding = 100, 500
	hasLanded := r.fallSpeed > hardLanding && r.player().Velocity[2] > -hardLanding
	return r.World.Mod() != nil && (hasLanded || damage.Amount <= 1 && r.player().Health >= fullHealth)
}

// mover describes how an entity moves.
func (r *Run) mover(e *sim.Entity) sim.MoverInfo { return r.World.Inspect().Mover(e) }

// reactions describes what an entity reacts to.
func (r *Run) reactions(e *sim.Entity) sim.Reactions { return r.World.Inspect().Reactions(e) }
