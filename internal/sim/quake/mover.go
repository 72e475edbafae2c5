package quake

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// shortestMove is the least time that a move takes. A shorter one stands still
// for that long, and then jumps.
const shortestMove = 0.1

// crushRest is the time between the hurts of a train or secret door that is blocked.
const crushRest = 0.5

// makeMover makes a brush entity solid, and says what it does about a body in its way.
func makeMover(e *sim.Entity, blocked sim.Reaction) {
	e.Motion, e.Solid, e.Blocked, e.Damage = sim.Pusher, sim.Brushes, blocked, cmp.Or(e.Damage, 2)
}

// makeField makes the trigger by which a door or plat is worked, and returns its slot.
func makeField(w *sim.World, mover *sim.Entity, box geom.Box, heeds sim.Heed, touch sim.Reaction) sim.Ref {
	field := w.Helper(mover)
	field.Box = box
	field.Solid = sim.Trigger
	field.Heeds = heeds
	field.Touch = touch
	w.Put(field, geom.Vec{})
	return field.Ref
}

// crush keeps pressing, and hurts now and then.
func crush(w *sim.World, e, victim *sim.Entity) {
	if rested(w, e, crushRest) {
		hurt(w, victim, e, e.Damage)
	}
}

// travel starts a straight move at the entity's speed, in place of whatever it
// was doing or waiting for. Then is called when it is exactly at the goal.
func travel(w *sim.World, e *sim.Entity, goal geom.Vec, then sim.Action) {
	if !setOut(w, e, goal, then) {
		return
	}
	way := goal.Sub(e.Origin)
	time := way.Len() / e.Speed
	if time >= shortestMove {
		e.Velocity = way.Mul(1 / time)
	}
	w.Schedule(e, max(time, shortestMove), arrive)
	announceStart(w, e)
}

// setOut begins any move, and reports whether the entity is there to make it.
func setOut(w *sim.World, e *sim.Entity, goal geom.Vec, then sim.Action) bool {
	if !e.Gone {
		w.Emit(e, record.EventMove).To = sim.Point(goal)
		e.Goal = goal
		e.Arrive = then
		e.Velocity = geom.Vec{}
		e.Moving = true
	}
	return !e.Gone
}

func arrive(w *sim.World, e *sim.Entity) {
	e.Velocity = geom.Vec{}
	e.Moving = false
	w.Put(e, e.Goal)
	w.Begin(e, record.EventStop).Origin = sim.Point(e.Origin)
	wakeWaiters(w, e)
	was := e.Phase
	e.Arrive(w, e)
	switch was {
	case sim.Leaving:
		announceEnd(w, e, sim.Away)
	case sim.Returning:
		announceEnd(w, e, sim.Home)
	}
	w.End()
}

func reachHome(_ *sim.World, e *sim.Entity) { e.Phase = sim.Home }

// direction turns angles into a direction. A yaw of -1 is up, and -2 is down.
func direction(angles geom.Vec) geom.Vec {
	switch angles {
	case geom.Vec{1: -1}:
		return geom.Vec{2: 1}
	case geom.Vec{1: -2}:
		return geom.Vec{2: -1}
	}
	forward, _, _ := geom.Axes(angles[1], angles[0])
	return forward
}

// extent is the entity's size along a direction. The sum comes before the
// absolute value, so at 135° the x and y terms cancel.
func extent(e *sim.Entity, along geom.Vec) float64 { return math.Abs(along.Dot(e.Box.Size())) }

// slide readies a door or button to move along its angle by its own size, less its lip.
func slide(e *sim.Entity) {
	along := direction(e.Angles)
	e.HomeAt, e.AwayAt = e.Origin, e.Origin.Add(along.Mul(extent(e, along)-e.Lip))
}
