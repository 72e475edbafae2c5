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

	last    Order
	earlier *link[Order]
	heard   *link[record.Event]
	notes   *link[Note]
	marks   *link[sim.Ident] // of the errands that he has done
	// isDone tells that the errand is, and teleports counts the player's.
	isDone    bool
	teleports int
	// isStirred tells that something has been set off which he has not yet come to rest after.
	isStirred bool
	// lost counts the health that he has lost to anything but a fall.
	lost float64
}

// link is the end of a list whose beginning is shared.
type link[T any] struct {
	item   T
	before *link[T]
}

func (l *link[T]) since(stop *link[T]) (items []T) {
	for ; l != nil && l != stop; l = l.before {
		items = append(items, l.item)
	}
	slices.Reverse(items)
	return items
}

// Order is a line of a play file: some ticks of a motion, or a shot.
type Order struct {
	play.Motion
	Ticks  int
	IsShot bool
	// Weapon is the class of a shot's, or "" for the shotgun.
	Weapon string
}

// String returns the line.
func (o *Order) String() string {
	if o.IsShot {
		return strings.TrimSpace("shoot " + decimal.String(*o.Yaw) + " " + decimal.String(*o.Pitch) + " " + o.Weapon)
	}
	return o.Line(o.Ticks)
}

// Do carries the order out, as a play file would.
func (o *Order) Do(w *sim.World) (err error) {
	if o.IsShot {
		return w.Shoot(o.Weapon, *o.Yaw, *o.Pitch)
	}
	w.Player().Angles = o.Turned(w.Player().Angles)
	w.Client.Keys = o.Keys
	for tick := 0; tick < o.Ticks && err == nil; tick++ {
		err = w.Tick()
	}
	return err
}

// Note is something that he does which no event tells of.
type Note struct {
	// Tick is when it is over.
	Tick int
	Deed Deed
	// Ref is the gate that it concerns, or the world.
	Ref sim.Ref
}

// Deed is a kind of note.
type Deed uint8

// The deeds.
const (
	Rode Deed = iota
	Waited
	Flew
	Leapt
)

// Start returns the run of a level to which nothing has been done.
func Start(w *sim.World) *Run { return &Run{World: w} }

// Orders lists all that he has done.
func (r *Run) Orders() []Order {
	if r.last == (Order{}) {
		return r.earlier.since(nil)
	}
	return append(r.earlier.since(nil), r.last)
}

// IsSteady reports whether the run, from the level that it started with, ends the same if the player's
// numbers are a little off all along, by far more than another processor's rounding would put them.
func (r *Run) IsSteady(start *sim.World) bool {
	const off, near = 2e-11, 0.01 // map units
	orders := r.Orders()
	for _, nudge := range [...]geom.Vec{{off, -off}, {-off, off}} {
		w := start.Clone()
		for i := range orders {
			player := w.Player()
			player.Origin = player.Origin.Add(nudge)
			player.Velocity = player.Velocity.Mul(1 + nudge[0]/1000)
			if i%2 == 0 {
				// So it does not add up.
				nudge = nudge.Mul(-1)
			}
			if orders[i].Do(w) != nil {
				return false
			}
			w.Take()
		}
		if w.Player().Health != r.player().Health || w.Player().Origin.Sub(r.player().Origin).Len() > near {
			return false
		}
	}
	return true
}

// Notes lists what else there is to tell of it.
func (r *Run) Notes() []Note { return r.notes.since(nil) }

// Sought reports whether he has gone to an entity on purpose.
func (r *Run) Sought(who sim.Ident) bool { return slices.Contains(r.marks.since(nil), who) }

// Since lists the events that have mattered since an earlier run, which may be nil.
func (r *Run) Since(earlier *Run) []record.Event {
	if earlier == nil {
		return r.heard.since(nil)
	}
	return r.heard.since(earlier.heard)
}

// hasHeard reports whether there has been an event about an entity since an earlier one.
func (r *Run) hasHeard(id record.EntityRef, since *link[record.Event]) bool {
	for l := r.heard; l != since; l = l.before {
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

func (r *Run) fork() *Run {
	c := *r
	c.World = r.World.Clone()
	return &c
}

func (r *Run) add(order Order) {
	if r.last != (Order{}) {
		r.earlier = &link[Order]{r.last, r.earlier}
	}
	r.last = order
}

func (r *Run) note(deed Deed, ref sim.Ref) {
	r.notes = &link[Note]{Note{r.World.Ticks(), deed, ref}, r.notes}
}

func (r *Run) player() *sim.Entity { return r.World.Player() }

func (r *Run) isSwimming() bool { return r.World.Client.WaterLevel >= sim.SwimLevel }

// isHeld reports whether he stands or swims.
func (r *Run) isHeld() bool {
	return (r.player().OnGround || r.isSwimming()) && !r.World.Client.WaterJump
}

// ground returns what he stands on, or else the world.
func (r *Run) ground() sim.Ref {
	if r.player().OnGround {
		return r.player().Ground
	}
	return sim.Worldspawn
}

// hold runs one tick with some keys, facing along a yaw. It reports whether he can go on.
func (p *Pilot) hold(r *Run, yaw float64, keys sim.Keys) bool {
	player := r.player()
	motion := play.Turning(player.Angles, yaw, 0)
	motion.Keys = keys
	if r.last.Ticks == 0 || !motion.Continues(&r.last.Motion) {
		r.add(Order{Motion: motion})
	}
	r.last.Ticks++
	// An error stays with the world.
	_ = (&Order{Motion: motion, Ticks: 1}).Do(r.World)
	p.ticks++
	return p.listen(r)
}

func (p *Pilot) shoot(r *Run, weapon string, yaw, pitch float64) bool {
	r.add(Order{Motion: play.Motion{Yaw: &yaw, Pitch: &pitch}, IsShot: true, Weapon: weapon})
	_ = r.last.Do(r.World)
	return p.listen(r)
}

// listen takes in what has just happened, and reports whether he can go on.
func (p *Pilot) listen(r *Run) bool {
	events, _ := r.World.Take()
	for i := range events {
		event := &events[i]
		switch {
		case event.ID == record.Player && event.Event == record.EventTeleport:
			r.teleports++
		case event.ID == record.Player && event.Event == record.EventDamage && (i == 0 || events[i-1].Event != record.EventFall):
			r.lost += event.Amount
		}
		if p.Matters(event) {
			r.isStirred = r.isStirred || !r.hasHeard(event.ID, p.heard)
			r.heard = &link[record.Event]{*event, r.heard}
		}
	}
	if !r.isAlive() {
		if r.World.Err() != nil && p.Crash == nil {
			p.Crash = r.World.Err()
		}
		return false
	}
	r.isDone = r.isDone || p.errand.IsDone(r.World, events)
	return r.World.IsPlaying() && (!r.isDone || !p.errand.IsLast) && !p.IsCutOff()
}
