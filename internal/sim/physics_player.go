package sim

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

const (
	// StepHeight is the height of the highest ledge that a body walks up.
	StepHeight = 18
	// A player who is snagged is nudged aside and moved for a time, and is free if that makes enough progress.
	unstickNudge    = 2
	unstickTime     = 0.1
	unstickProgress = 4
)

// eyeHeight is how far the player's eyes are above the origin, unless the game moves them.
const eyeHeight = 22

// WaterProbeHeights are the heights of the built-in player's feet, waist and eyes above the origin.
var WaterProbeHeights = [...]float64{-23, 4, eyeHeight}

// physicsPlayer is Quake's SV_Physics_Client. It moves the player for one frame, between the game's two thinks.
func (w *World) physicsPlayer(player *Entity) {
	if player.MoveType == MoveNone && !w.isExact {
		w.runThink(player)
		return
	}
	if w.Client.isAside {
		return
	}
	w.game.PlayerPreThink(player)
	w.checkVelocity(player)
	moveType := player.MoveType
	w.runThink(player)
	switch {
	case player.Gone && w.isExact:
		return
	case moveType == MoveNone:
	case moveType == MoveWalk && (w.isExact || player.MoveType == MoveWalk):
		w.checkWater(player)
		if w.Client.WaterLevel < SwimLevel && !player.IsWaterJumping() {
			w.addGravity(player)
		}
		w.walkUnlessIdle(player)
	case moveType == MoveFly:
		w.flyMove(player, w.FrameLength)
	case moveType == MoveNoClip:
		player.Origin = player.Origin.Add(player.Velocity.Mul(w.FrameLength))
	case moveType == MoveWalk, moveType == MoveToss, moveType == MoveBounce, moveType == MoveGib:
		w.physicsToss(player)
	default:
		w.refuseMoveType(player)
	}
	w.linkAndTouch(player)
	w.game.PlayerPostThink(player)
}

// walkUnlessIdle moves the player, unless the same move has just ended at rest on the world with nothing else near.
func (w *World) walkUnlessIdle(player *Entity) {
	c := &w.Client
	move := idleMove{player.Origin, player.Velocity, player.Box}
	isAlone := w.standsAlone(player)
	if isAlone && move == c.idleMove && (w.Vanilla || w.isExact) {
		player.GroundEntity = Worldspawn
		c.OldOrigin = player.Origin
		c.nextUnstick = 0
		if w.isExact {
			w.impact(player, w.At(Worldspawn))
		}
		player.Velocity = geom.Vec{}
		return
	}
	w.checkStuck(player)
	w.playerWalkMove(player)
	isAtRest := player.OnGround() && player.Origin == move.origin && player.Velocity == geom.Vec{}
	if isAlone && isAtRest && c.nextUnstick == 0 {
		c.idleMove = move
	}
}

// standsAlone reports whether only gravity moves the player, and nothing but the world is within reach of that move.
func (w *World) standsAlone(player *Entity) bool {
	v := player.Velocity
	if !player.OnGround() || v[0] != 0 || v[1] != 0 || v[2] >= 0 {
		return false
	}
	swept := player.AbsBox().Grown(geom.Vec{2: -v[2] * w.FrameLength})
	return !w.anyInBox(1<<layerBrushModels|1<<layerBoxes, swept, func(e *Entity) bool { return e != player })
}

// checkWater finds how deep the player is in liquid, and in which.
func (w *World) checkWater(player *Entity) {
	c := &w.Client
	heights := [...]float64{player.Box.Min[2] + 1, player.Box.Centre()[2], c.ViewOffset[2]}
	liquidAt := func(probe int) level.Contents {
		return w.PointLiquid(player.Origin.Add(geom.Vec{2: heights[probe]}))
	}
	c.WaterLevel = 0
	c.WaterType = liquidAt(0)
	for isWet := c.WaterType != 0; isWet; {
		c.WaterLevel++
		isWet = c.WaterLevel < len(heights) && liquidAt(c.WaterLevel) != 0
	}
}

// playerWalkMove is Quake's SV_WalkMove. It slides the player along the ground. If that hits a wall it tries the move
// again a step higher, and keeps that result if it ends on a floor.
func (w *World) playerWalkMove(player *Entity) {
	start, oldVelocity := player.Origin, player.Velocity
	canStep := (player.OnGround() || w.Client.WaterLevel > 0) && !player.IsWaterJumping() && w.Physics.NoStep == 0
	player.Flags &^= FlagOnGround
	if !w.flyMove(player, w.FrameLength).wall || !canStep || w.isExact && player.MoveType != MoveWalk {
		return
	}
	noStepOrigin := player.Origin
	noStepVelocity := player.Velocity

	player.Origin = start
	w.pushEntity(player, geom.Vec{2: StepHeight})
	player.Velocity = geom.Vec{oldVelocity[0], oldVelocity[1], 0}
	blocked := w.flyMove(player, w.FrameLength)
	if (blocked.wall || blocked.floor) && horizontalProgress(start, player.Origin) < geom.StopDistance {
		blocked = w.tryUnstick(player, geom.Vec{oldVelocity[0], oldVelocity[1], 0})
	}
	if blocked.wall {
		w.wallFriction(player, blocked.normal)
	}
	if down := w.pushEntity(player, geom.Vec{2: oldVelocity[2]*w.FrameLength - StepHeight}); !down.isFloor() {
		player.Origin = noStepOrigin
		player.Velocity = noStepVelocity
	}
}

// horizontalProgress returns how far apart two places are on x or on y.
func horizontalProgress(from, to geom.Vec) float64 {
	return max(math.Abs(to[0]-from[0]), math.Abs(to[1]-from[1]))
}

// unstickDirections lists the nudges that tryUnstick tries, in order.
var unstickDirections = [...]geom.Vec{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// tryUnstick tries to get a player who is making no progress round whatever is in the way.
func (w *World) tryUnstick(player *Entity, velocity geom.Vec) moveResult {
	start := player.Origin
	for _, nudge := range unstickDirections {
		w.pushEntity(player, nudge.Mul(unstickNudge))
		player.Velocity = velocity
		if blocked := w.flyMove(player, unstickTime); horizontalProgress(start, player.Origin) > unstickProgress {
			return blocked
		}
		player.Origin = start
	}
	player.Velocity = geom.Vec{}
	return moveResult{}
}

// wallFriction slows the player along a wall: the more squarely the player looks into the wall, the more.
func (w *World) wallFriction(player *Entity, normal geom.Vec) {
	view, _, _ := geom.Axes(w.View()[1], w.View()[0])
	if into := -view.Dot(normal); into > 0.5 {
		v := player.Velocity.Sub(normal.Mul(player.Velocity.Dot(normal))).Mul(1.5 - into)
		player.Velocity[0] = v[0]
		player.Velocity[1] = v[1]
	}
}
