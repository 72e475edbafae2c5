package sim

import (
	"math"

	"mappipe/internal/base/geom"
)

// These constants say how a UserCmd changes the player's velocity. Speeds are in map units a second.
const (
	MaxSpeed        = 320
	acceleration    = 10 // times the wished speed
	friction        = 4  // times the speed
	stopSpeed       = 100
	maxAirSpeed     = 30
	swimSpeedFactor = 0.7 // of the wished speed
	sinkSpeed       = 60
	// Friction doubles if there is no floor within edgeDepth below the player's feet, edgeAhead in front.
	edgeAhead = 16
	edgeDepth = 34
	// SwimLevel is the water level from which the player swims.
	SwimLevel = 2
)

// applyUserCmd is Quake's SV_ClientThink. It changes the player's velocity by the UserCmd, according to where the
// player stood or swam in the last frame.
func (w *World) applyUserCmd(player *Entity) {
	switch c := &w.Client; {
	case c.WaterJump:
		if w.Now > c.TeleportTime || c.WaterLevel == 0 {
			c.WaterJump = false
			c.TeleportTime = 0
		}
		player.Velocity[0] = c.WaterJumpVelocity[0]
		player.Velocity[1] = c.WaterJumpVelocity[1]
	case c.WaterLevel >= SwimLevel:
		w.waterMove(player, c.Cmd)
	default:
		w.airMove(player, c.Cmd)
	}
}

// wishDirection returns the direction and the speed of a wished velocity.
func wishDirection(velocity geom.Vec) (direction geom.Vec, speed float64) {
	speed = velocity.Len()
	if speed == 0 {
		return geom.Vec{}, 0
	}
	return velocity.Mul(1 / speed), min(speed, MaxSpeed)
}

// accelerate speeds the player up along a direction, by no more than a limit.
func (w *World) accelerate(player *Entity, direction geom.Vec, speed, limit float64) {
	if limit > 0 {
		player.Velocity = player.Velocity.Add(direction.Mul(min(acceleration*speed*w.FrameLength, limit)))
	}
}

// airMove applies a UserCmd on the ground and in the air.
func (w *World) airMove(player *Entity, cmd UserCmd) {
	if player.OnGround() {
		w.applyFriction(player)
	}
	if w.Now < w.Client.TeleportTime {
		cmd.Forward = max(cmd.Forward, 0)
	}
	if cmd.Forward == 0 && cmd.Side == 0 {
		return
	}
	// The player's body leans by a third of the view's pitch, which shortens the forward speed.
	forward, right, _ := geom.Axes(player.Angles[1], player.Angles[0]/3)
	forward[2] = 0
	direction, speed := wishDirection(forward.Mul(cmd.Forward).Add(right.Mul(cmd.Side)))
	limit := speed
	if !player.OnGround() {
		limit = min(speed, maxAirSpeed)
	}
	w.accelerate(player, direction, speed, limit-player.Velocity.Dot(direction))
}

// applyFriction slows the player on the ground.
func (w *World) applyFriction(player *Entity) {
	v := player.Velocity
	speed := math.Hypot(v[0], v[1])
	if speed == 0 {
		return
	}
	loss := friction * max(speed, stopSpeed) * w.FrameLength
	toes := player.Origin.Add(geom.Vec{v[0] / speed * edgeAhead, v[1] / speed * edgeAhead, player.Box.Min[2]})
	if w.TraceLine(player, toes, toes.Sub(geom.Vec{2: edgeDepth}), TraceNoMonsters).Fraction == 1 {
		loss *= 2
	}
	player.Velocity = v.Mul(max(speed-loss, 0) / speed)
}

// waterMove applies a UserCmd to a swimming player, who sinks if it asks for no movement.
func (w *World) waterMove(player *Entity, cmd UserCmd) {
	if cmd.Forward == 0 && cmd.Side == 0 && cmd.Up == 0 {
		cmd.Up = -sinkSpeed
	}
	forward, right, _ := geom.Axes(player.Angles[1], player.Angles[0])
	direction, speed := wishDirection(forward.Mul(cmd.Forward).Add(right.Mul(cmd.Side)).Add(geom.Vec{2: cmd.Up}))
	player.Velocity = player.Velocity.Mul(1 - friction*w.FrameLength)
	w.accelerate(player, direction, swimSpeedFactor*speed, swimSpeedFactor*speed-player.Velocity.Len())
}
