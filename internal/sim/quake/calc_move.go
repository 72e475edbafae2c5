package quake

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// minMoveTime is the least time that a move takes. For a shorter move the mover stands still for that long, and then
// jumps.
const minMoveTime = 0.1

// crushInterval is the seconds between two hits by a train or a secret door that is blocked.
const crushInterval = 0.5

// InitPusher makes a brush entity a solid pusher, and says what it does about a body in its way.
func InitPusher(e *Entity, blocked Reaction) {
	e.MoveType = sim.MovePush
	e.Solid = sim.SolidBSP
	e.Blocked = blocked
	e.Damage = cmp.Or(e.Damage, 2)
}

// spawnTriggerField makes the trigger by which a door or plat is worked, and returns its slot.
func spawnTriggerField(w *World, mover *Entity, box geom.Box, filter sim.TouchFilter, touch Reaction) sim.Ref {
	field := w.SpawnHelper(mover)
	field.Box = box
	field.Solid = sim.SolidTrigger
	field.TouchFilter = filter
	field.Touch = touch
	w.Link(field, geom.Vec{})
	return field.Ref
}

// Crush is the Blocked callback of a mover that keeps pressing, and hurts now and then.
func Crush(w *World, e, victim *Entity) {
	if Debounce(w, e, crushInterval) {
		DamageBy(w, victim, e, e.Damage)
	}
}

// calcMove is QuakeC's SUB_CalcMove. It starts a straight move at the entity's speed, in place of whatever the entity
// was doing or waiting for. It calls onArrive when the entity is exactly at the goal.
func calcMove(w *World, e *Entity, goal geom.Vec, onArrive Action) {
	if !BeginMove(w, e, goal, onArrive) {
		return
	}
	delta := goal.Sub(e.Origin)
	time := delta.Len() / e.Speed
	if time >= minMoveTime {
		e.Velocity = delta.Mul(1 / time)
	}
	w.SetThink(e, max(time, minMoveTime), CalcMoveDone)
	NotifyMoveStarted(w, e)
}

// BeginMove begins any move, and reports whether the entity is there to make it.
func BeginMove(w *World, e *Entity, goal geom.Vec, onArrive Action) bool {
	if !e.Gone {
		w.Emit(e, record.EventMove).To = sim.RoundVec(goal)
		e.FinalDest = goal
		e.OnArrive = onArrive
		e.Velocity = geom.Vec{}
		e.Moving = true
	}
	return !e.Gone
}

// NotifyMoveStarted tells the extensions that a door, button or plat has set out.
func NotifyMoveStarted(w *World, e *Entity) {
	switch e.Phase {
	case sim.Leaving:
		w.Notify(e, SignalLeaving)
	case sim.Returning:
		w.Notify(e, SignalReturning)
	}
}

// CalcMoveDone ends a move exactly at its FinalDest.
func CalcMoveDone(w *World, e *Entity) {
	e.Velocity = geom.Vec{}
	e.Moving = false
	w.Link(e, e.FinalDest)
	w.BeginCause(e, record.EventStop).Origin = sim.RoundVec(e.Origin)
	w.Notify(e, SignalStopped)
	oldPhase := e.Phase
	e.OnArrive(w, e)
	switch oldPhase {
	case sim.Leaving:
		w.Notify(e, SignalArrivedAway)
	case sim.Returning:
		w.Notify(e, SignalArrivedHome)
	}
	w.EndCause()
}

func arriveHome(_ *World, e *Entity) { e.Phase = sim.Home }

// MoveDir turns angles into a direction. A yaw of -1 is up, and -2 is down.
func MoveDir(angles geom.Vec) geom.Vec {
	switch angles {
	case geom.Vec{1: -1}:
		return geom.Vec{2: 1}
	case geom.Vec{1: -2}:
		return geom.Vec{2: -1}
	}
	forward, _, _ := geom.Axes(angles[1], angles[0])
	return forward
}

// sizeAlong returns the entity's size along a direction. The sum comes before the absolute value, so at 135° the x and
// y terms cancel.
func sizeAlong(e *Entity, direction geom.Vec) float64 { return math.Abs(direction.Dot(e.Box.Size())) }

// setEnds sets Pos1 and Pos2 of a door or button, which moves along its angle by its own size, less its lip.
func setEnds(e *Entity) {
	direction := MoveDir(e.Angles)
	e.Pos1 = e.Origin
	e.Pos2 = e.Origin.Add(direction.Mul(sizeAlong(e, direction) - e.Lip))
}
