package doom3

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// maxMoveTime is the longest move in seconds. It keeps all arithmetic finite.
const maxMoveTime = 1e9

// moveSettings is how a script has said that an entity's later moves are to go. Of the time and the speed at least one
// is 0, and if both are, the time is 1 s.
type moveSettings struct{ time, speed, accelTime, decelTime float64 }

func (s *moveSettings) setTime(time float64) {
	s.time = time
	s.speed = 0
}

func (s *moveSettings) setSpeed(speed float64) {
	s.time = 0
	s.speed = speed
}

// scriptMove is a script's move that is under way. It speeds up evenly, goes at one speed, and slows down evenly.
type scriptMove struct {
	from                       geom.Vec
	time, accelTime, decelTime float64
	ticks                      int // how many ticks the entity has moved for
}

// startScriptMove takes a wall or a point to a goal, in place of any move under way.
func startScriptMove(w *World, e *Entity, goal geom.Vec) {
	if !e.ScriptMovable || !quake.BeginMove(w, e, goal, quake.DoNothing) {
		return
	}
	state := stateOf(w, e)
	move := scriptMove{
		from:      e.Origin,
		time:      cmp.Or(state.settings.time, 1),
		accelTime: state.settings.accelTime,
		decelTime: state.settings.decelTime,
	}
	switch ramps := move.accelTime + move.decelTime; {
	case state.settings.speed > 0:
		// Over a short way the entity never gets up to the speed.
		move.time = max(goal.Sub(e.Origin).Len()/state.settings.speed+ramps/2, ramps)
	case ramps > move.time:
		move.accelTime = move.accelTime * move.time / ramps
		move.decelTime = move.decelTime * move.time / ramps
	}
	state.move = move
	e.MoveType = sim.MovePush
	e.Blocked = quake.Crush
	scriptMoveThink(w, e)
}

// scriptMoveThink sets the velocity for one tick. A pusher that is blocked does not
// think, so the move goes on from where it was held up.
func scriptMoveThink(w *World, e *Entity) {
	// A time in single precision may be a hair over a whole number of ticks.
	const slack = 1e-3 * sim.TickLength
	move := &stateOf(w, e).move
	move.ticks++
	next, think := e.FinalDest, quake.CalcMoveDone
	if time := float64(move.ticks) * sim.TickLength; time < move.time-slack {
		next = move.from.Add(e.FinalDest.Sub(move.from).Mul(move.fraction(time)))
		think = scriptMoveThink
	}
	e.Velocity = next.Sub(e.Origin).Mul(sim.TicksPerSecond)
	e.LocalTime = 0
	w.SetThink(e, sim.TickLength, think)
}

// fraction returns how much of the way is behind the entity at a time.
func (move *scriptMove) fraction(time float64) float64 {
	peakRate := 1 / (move.time - (move.accelTime+move.decelTime)/2)
	switch left := move.time - time; {
	case time < move.accelTime:
		return peakRate * time * time / (2 * move.accelTime)
	case left < move.decelTime:
		return 1 - peakRate*left*left/(2*move.decelTime)
	}
	return peakRate * (time - move.accelTime/2)
}

// setMoveSetting reads a time or a speed, which must be above 0, and stores it by set. It ignores an entity that a
// script cannot move.
func (c scriptCall) setMoveSetting(set func(*moveSettings, float64)) {
	switch x := float64(c.Float()); {
	case !c.e.ScriptMovable:
	case x > 0:
		set(&stateOf(c.w, c.e).settings, min(x, maxMoveTime))
	default:
		c.Fail("%s must be above 0, and is %v", c.Event.Name, float32(x))
	}
}

// durationArg reads an argument in seconds, and clamps it to between 0 and maxMoveTime.
func (c scriptCall) durationArg() float64 {
	x := float64(c.Float())
	if x < 0 || math.IsNaN(x) {
		return 0
	}
	return min(x, maxMoveTime)
}

// moveAlong is the script event move, which takes a yaw and a distance.
func moveAlong(c scriptCall) {
	// Doom 3 has ten more directions, from LEFT to REL_BACK.
	const firstOther, lastOther = -3, -12
	yaw := float64(c.Float())
	distance := float64(c.Float())
	delta := quake.MoveDir(geom.Vec{1: yaw}).Mul(distance)
	if math.IsNaN(delta.Len()) {
		c.Fail("move is given something that is not a number")
		return
	}
	if yaw <= firstOther && yaw >= lastOther && yaw == math.Trunc(yaw) {
		c.Warn("the direction %v is taken for a yaw; of Doom 3's named ones there are only UP and DOWN", yaw)
	}
	startScriptMove(c.w, c.e, sim.ClampVec(c.e.Origin.Add(delta)))
}
