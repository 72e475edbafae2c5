package sim

import (
	"math"

	"mappipe/internal/base/geom"
)

// Physics holds the engine's cvars that say how things move, besides gravity. Speeds are in map units a second.
type Physics struct {
	MaxSpeed    float64 // the most that the player can wish for
	MaxVelocity float64 // of anything, on each axis
	Accelerate  float64 // times the wished speed
	// Friction is times the speed, or times StopSpeed if that is more. EdgeFriction multiplies it at an edge.
	Friction, StopSpeed, EdgeFriction float64
	// NoStep keeps the player from climbing steps, unless it is 0.
	NoStep float64
}

var defaultPhysics = Physics{
	MaxSpeed: MaxSpeed, MaxVelocity: 2000, Accelerate: 10, Friction: 4, StopSpeed: 100, EdgeFriction: 2,
}

// These constants say how a UserCmd changes the player's velocity. Speeds are in map units a second.
const (
	MaxSpeed        = 320
	maxAirSpeed     = 30
	swimSpeedFactor = 0.7 // of the wished speed
	sinkSpeed       = 60
	// The player is at an edge if there is no floor within edgeDepth below the player's feet, edgeAhead in front.
	edgeAhead = 16
	edgeDepth = 34
	// SwimLevel is the water level from which the player swims.
	SwimLevel = 2

	// The player's body leans by a share of the view's pitch, and rolls by up to maxRoll degrees at fullRollSpeed.
	pitchPerLean  = 3
	maxRoll       = 8
	fullRollSpeed = 200
	punchDecay    = 10 // degrees a second
)

// applyUserCmd is Quake's SV_ClientThink. It changes the player's velocity by the UserCmd, according to where the
// player stood or swam in the last frame.
func (w *World) applyUserCmd(player *Entity) {
	c := &w.Client
	switch {
	case !w.isExact && !w.IsPlaying(), player.Gone, player.MoveType == MoveNone:
		return
	case w.isExact:
		w.dropPunchAngle()
		if player.Health <= 0 {
			return
		}
		w.turnBody(player)
	}
	switch {
	case player.IsWaterJumping():
		if w.Now > c.TeleportTime || c.WaterLevel == 0 {
			player.Flags &^= FlagWaterJump
			c.TeleportTime = 0
		}
		player.Velocity[0] = c.WaterJumpVelocity[0]
		player.Velocity[1] = c.WaterJumpVelocity[1]
	case c.WaterLevel >= SwimLevel && player.MoveType != MoveNoClip:
		w.waterMove(player, c.Cmd)
	default:
		w.airMove(player, c.Cmd)
	}
}

// dropPunchAngle lets the view recover from a weapon's kick.
func (w *World) dropPunchAngle() {
	punch := &w.Client.PunchAngle
	if size := punch.Len(); size > 0 {
		*punch = punch.Mul(max(size-punchDecay*w.FrameLength, 0) / size)
	}
}

// turnBody makes the player's angles follow the view, and roll with the speed to the right.
func (w *World) turnBody(player *Entity) {
	roll := 0.0
	if player.Velocity != (geom.Vec{}) {
		_, right, _ := geom.RolledAxes(player.Angles)
		roll = maxRoll * min(max(player.Velocity.Dot(right)/fullRollSpeed, -1), 1)
	}
	view := w.View().Add(w.Client.PunchAngle)
	player.Angles = geom.Vec{-view[0] / pitchPerLean, view[1], roll}
}

// wishDirection returns the direction and the speed of a wished velocity.
func (w *World) wishDirection(velocity geom.Vec) (direction geom.Vec, speed float64) {
	speed = velocity.Len()
	if speed == 0 {
		return geom.Vec{}, 0
	}
	return velocity.Mul(1 / speed), min(speed, w.Physics.MaxSpeed)
}

// accelerate speeds the player up along a direction, by no more than a limit.
func (w *World) accelerate(player *Entity, direction geom.Vec, speed, limit float64) {
	if limit > 0 {
		player.Velocity = player.Velocity.Add(direction.Mul(min(w.Physics.Accelerate*speed*w.FrameLength, limit)))
	}
}

// airMove applies a UserCmd on the ground and in the air.
func (w *World) airMove(player *Entity, cmd UserCmd) {
	if w.Now < w.Client.TeleportTime {
		cmd.Forward = max(cmd.Forward, 0)
	}
	direction, speed := w.wishDirection(w.wishedVelocity(player, cmd))
	if player.MoveType == MoveNoClip {
		player.Velocity = direction.Mul(speed)
		return
	}
	if player.OnGround() {
		w.applyFriction(player)
	}
	limit := speed
	if !player.OnGround() {
		limit = min(speed, maxAirSpeed)
	}
	w.accelerate(player, direction, speed, limit-player.Velocity.Dot(direction))
}

// wishedVelocity lays a UserCmd along the player's body, whose lean shortens the forward speed. Only a player who does
// not walk can wish to go up.
func (w *World) wishedVelocity(player *Entity, cmd UserCmd) (wish geom.Vec) {
	if cmd.Forward != 0 || cmd.Side != 0 {
		body := player.Angles
		if !w.isExact {
			body = geom.Vec{body[0] / pitchPerLean, body[1], 0}
		}
		forward, right, _ := geom.RolledAxes(body)
		wish = forward.Mul(cmd.Forward).Add(right.Mul(cmd.Side))
	}
	wish[2] = 0
	if player.MoveType != MoveWalk {
		wish[2] = cmd.Up
	}
	return wish
}

// applyFriction slows the player on the ground.
func (w *World) applyFriction(player *Entity) {
	v := player.Velocity
	speed := math.Hypot(v[0], v[1])
	if speed == 0 {
		return
	}
	loss := w.Physics.Friction * max(speed, w.Physics.StopSpeed) * w.FrameLength
	toes := player.Origin.Add(geom.Vec{v[0] / speed * edgeAhead, v[1] / speed * edgeAhead, player.Box.Min[2]})
	if w.TraceLine(player, toes, toes.Sub(geom.Vec{2: edgeDepth}), TraceNoMonsters).Fraction == 1 {
		loss *= w.Physics.EdgeFriction
	}
	player.Velocity = v.Mul(max(speed-loss, 0) / speed)
}

// waterMove applies a UserCmd to a swimming player, who sinks if it asks for no movement.
func (w *World) waterMove(player *Entity, cmd UserCmd) {
	if cmd.Forward == 0 && cmd.Side == 0 && cmd.Up == 0 {
		cmd.Up = -sinkSpeed
	}
	forward, right, _ := geom.Axes(w.View()[1], w.View()[0])
	direction, speed := w.wishDirection(forward.Mul(cmd.Forward).Add(right.Mul(cmd.Side)).Add(geom.Vec{2: cmd.Up}))
	player.Velocity = player.Velocity.Mul(max(1-w.Physics.Friction*w.FrameLength, 0))
	w.accelerate(player, direction, swimSpeedFactor*speed, swimSpeedFactor*speed-player.Velocity.Len())
}
