package quake

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// longestMove is in seconds. It keeps all arithmetic finite.
const longestMove = 1e9

// pace is how a script has said that an entity's later moves are to go. Of the
// time and the speed one is 0, and if both are, the time is 1 s.
type pace struct{ time, speed, speedUp, slowDown float64 }

// glide is a script's move that is under way. It speeds up evenly, goes at one speed, and slows down evenly.
type glide struct {
	from                    geom.Vec
	time, speedUp, slowDown float64
	ticks                   int // that it has moved for
}

// startGlide takes a wall or a point to a goal, in place of any move under way.
func startGlide(w *sim.World, e *sim.Entity, goal geom.Vec) {
	if !e.Puppet || !setOut(w, e, goal, stay) {
		return
	}
	p := partOf(w, e)
	g := glide{from: e.Origin, time: cmp.Or(p.pace.time, 1), speedUp: p.pace.speedUp, slowDown: p.pace.slowDown}
	switch ramps := g.speedUp + g.slowDown; {
	case p.pace.speed > 0:
		// Over a short way it never gets up to the speed.
		g.time = max(goal.Sub(e.Origin).Len()/p.pace.speed+ramps/2, ramps)
	case ramps > g.time:
		g.speedUp = g.speedUp * g.time / ramps
		g.slowDown = g.slowDown * g.time / ramps
	}
	p.glide = g
	e.Motion = sim.Pusher
	e.Blocked = crush
	glideOn(w, e)
}

// glideOn sets the velocity for one tick. A pusher that is blocked does not
// think, so the move goes on from where it was held up.
func glideOn(w *sim.World, e *sim.Entity) {
	// A time in single precision may be a hair over a whole number of ticks.
	const slack = 1e-3 * sim.TickLength
	g := &partOf(w, e).glide
	g.ticks++
	next, think := e.Goal, arrive
	if time := float64(g.ticks) * sim.TickLength; time < g.time-slack {
		next = g.from.Add(e.Goal.Sub(g.from).Mul(g.share(time)))
		think = glideOn
	}
	e.Velocity = next.Sub(e.Origin).Mul(sim.TicksPerSecond)
	e.Clock = 0
	w.Schedule(e, sim.TickLength, think)
}

// share returns how much of the way is behind it at a time.
func (g *glide) share(time float64) float64 {
	top := 1 / (g.time - (g.speedUp+g.slowDown)/2)
	switch left := g.time - time; {
	case time < g.speedUp:
		return top * time * time / (2 * g.speedUp)
	case left < g.slowDown:
		return 1 - top*left*left/(2*g.slowDown)
	}
	return top * (time - g.speedUp/2)
}

func stopGlide(w *sim.World, e *sim.Entity) {
	if e.Puppet && e.Moving {
		e.Goal = e.Origin
		e.NextThink = 0
		arrive(w, e)
	}
}

func (c scriptCall) setPace(set func(*pace, float64)) {
	switch x := float64(c.Float()); {
	case !c.e.Puppet:
	case x > 0:
		set(&partOf(c.w, c.e).pace, min(x, longestMove))
	default:
		c.Fail("%s must be above 0, and is %v", c.Event.Name, float32(x))
	}
}

func (c scriptCall) duration() float64 {
	x := float64(c.Float())
	if x < 0 || math.IsNaN(x) {
		return 0
	}
	return min(x, longestMove)
}

func moveAlong(c scriptCall) {
	// Doom 3 has ten more directions, from LEFT to REL_BACK.
	const firstOther, lastOther = -3, -12
	yaw := float64(c.Float())
	distance := float64(c.Float())
	way := direction(geom.Vec{1: yaw}).Mul(distance)
	if math.IsNaN(way.Len()) {
		c.Fail("move is given something that is not a number")
		return
	}
	if yaw <= firstOther && yaw >= lastOther && yaw == math.Trunc(yaw) {
		c.Warn("the direction %v is taken for a yaw; of Doom 3's named ones there are only UP and DOWN", yaw)
	}
	startGlide(c.w, c.e, sim.Bounded(c.e.Origin.Add(way)))
}
