package sim

import (
	"math"

	"mappipe/internal/base/geom"
)

const (
	// StepHeight is that of the highest ledge that a body walks up.
	StepHeight = 18
	// A snagged player is nudged aside and moved for a time, and is free if that gains enough.
	snagNudge = 2
	snagTime  = 0.1
	snagGain  = 4
	// searchRest is the time between searches for a way out of solid.
	searchRest = 1
)

// Depths are the heights above his origin of the player's feet, waist and eyes.
var Depths = [...]float64{-23, 4, 22}

func (w *World) playerTurn(player *Entity) {
	if player.Motion == Still {
		return
	}
	w.game.BeforeMove(w, player)
	limitSpeed(player)
	if player.Motion == Walker {
		w.sound(player)
		if w.Client.WaterLevel < SwimLevel && !w.Client.WaterJump {
			w.pull(player)
		}
		w.standOrWalk(player)
	} else {
		w.fly(player)
	}
	w.land(player)
	w.game.AfterMove(w, player)
}

// standOrWalk moves the player, unless the same move has just left him at rest on the world with nothing else near.
func (w *World) standOrWalk(player *Entity) {
	c := &w.Client
	move := [2]geom.Vec{player.Origin, player.Velocity}
	isAlone := player.OnGround && move[1][0] == 0 && move[1][1] == 0 && move[1][2] < 0 &&
		!w.anyNear(1<<walls|1<<blocks, player.Reach().Grown(geom.Vec{2: -move[1][2] * w.FrameLength}), func(e *Entity) bool { return e != player })
	if isAlone && move == c.idleMove && w.Logic == nil {
		player.Velocity = geom.Vec{}
		player.Ground = Worldspawn
		c.lastFree = player.Origin
		c.nextSearch = 0
		return
	}
	w.unstick(player)
	w.walk(player)
	if isAlone && player.OnGround && c.nextSearch == 0 && player.Origin == move[0] && player.Velocity == (geom.Vec{}) {
		c.idleMove = move
	}
}

// sound finds how deep the player is in liquid.
func (w *World) sound(player *Entity) {
	c := &w.Client
	c.WaterLevel, c.Liquid = 0, w.Liquid(player.Origin.Add(geom.Vec{2: Depths[0]}))
	for wet := c.Liquid != 0; wet; {
		c.WaterLevel++
		wet = c.WaterLevel < len(Depths) && w.Liquid(player.Origin.Add(geom.Vec{2: Depths[c.WaterLevel]})) != 0
	}
}

// unstick takes the player out of solid: back to where he was last free, or else a little up.
func (w *World) unstick(player *Entity) {
	c := &w.Client
	if !w.isStuck(player) {
		c.lastFree = player.Origin
		c.nextSearch = 0
	} else if w.Now >= c.nextSearch {
		var found bool
		player.Origin, found = w.wayOut(player)
		if !found {
			c.nextSearch = w.Now + searchRest
		}
	}
}

func (w *World) wayOut(player *Entity) (place geom.Vec, found bool) {
	if !w.trace(player, player.Box, w.Client.lastFree, geom.Vec{}, Everything|unlessBuried).StartSolid {
		return w.Client.lastFree, true
	}
	return w.nudge(player, player.Box, player.Origin, Everything)
}

// nudge returns the first free place a little beside or above the given one.
func (w *World) nudge(e *Entity, box geom.Box, from geom.Vec, against Against) (place geom.Vec, found bool) {
	for i := range 9 * StepHeight {
		place = from.Add(geom.Vec{float64(i/3%3 - 1), float64(i%3 - 1), float64(i / 9)})
		if !w.trace(e, box, place, geom.Vec{}, against|unlessBuried).StartSolid {
			return place, true
		}
	}
	return from, false
}

// walk slides the player. If he meets a wall it tries the move again a step
// higher, and keeps that result if it ends on a floor.
func (w *World) walk(player *Entity) {
	start, intended := player.Origin, player.Velocity
	canStep := (player.OnGround || w.Client.WaterLevel > 0) && !w.Client.WaterJump
	player.OnGround = false
	if !w.slide(player, w.FrameLength).wall || !canStep {
		return
	}
	plain := player.Origin
	plainVelocity := player.Velocity

	player.Origin = start
	w.shove(player, geom.Vec{2: StepHeight})
	player.Velocity = geom.Vec{intended[0], intended[1], 0}
	met := w.slide(player, w.FrameLength)
	if (met.wall || met.floor) && gained(start, player.Origin) < geom.StopDistance {
		met = w.unsnag(player, geom.Vec{intended[0], intended[1], 0})
	}
	if met.wall {
		drag(player, met.normal)
	}
	if down := w.shove(player, geom.Vec{2: intended[2]*w.FrameLength - StepHeight}); !down.isFloor() {
		player.Origin = plain
		player.Velocity = plainVelocity
	}
}

// gained returns how far apart two places are on x or on y.
func gained(from, to geom.Vec) float64 { return max(math.Abs(to[0]-from[0]), math.Abs(to[1]-from[1])) }

var nudges = [...]geom.Vec{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// unsnag tries to get a player who is making no headway round whatever holds him.
func (w *World) unsnag(player *Entity, velocity geom.Vec) contact {
	start := player.Origin
	for _, nudge := range nudges {
		w.shove(player, nudge.Mul(snagNudge))
		player.Velocity = velocity
		if met := w.slide(player, snagTime); gained(start, player.Origin) > snagGain {
			return met
		}
		player.Origin = start
	}
	player.Velocity = geom.Vec{}
	return contact{}
}

// drag slows the player along a wall, the more the more squarely he looks into it.
func drag(player *Entity, normal geom.Vec) {
	view, _, _ := geom.Axes(player.Angles[1], player.Angles[0])
	if into := -view.Dot(normal); into > 0.5 {
		v := player.Velocity.Sub(normal.Mul(player.Velocity.Dot(normal))).Mul(1.5 - into)
		player.Velocity[0], player.Velocity[1] = v[0], v[1]
	}
}
