package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// UserCmd is the player's input for a tick, Quake's usercmd_t. The speeds are the wished speeds, in map units a second.
// Side is to the right.
type UserCmd struct {
	Forward, Side, Up float64
	Jump, Attack      bool
}

// Client holds the fields that the engine reads only for the player. Times are on the level's clock.
type Client struct {
	Cmd UserCmd
	// Impulse is a number that the player has sent, such as a weapon's, until the game takes it in the next tick.
	Impulse uint8
	// InLevel tells that the player has a place in the level, and Finished that the player has left by an exit.
	InLevel, Finished bool

	// WaterLevel counts how many of the player's feet, waist and eyes are in liquid.
	WaterLevel int
	WaterType  level.Contents // the liquid at the feet
	// WaterJumpVelocity carries a player who has FlagWaterJump.
	WaterJumpVelocity geom.Vec
	// TeleportTime ends a water jump, or the moment after a teleport in which the player cannot walk backwards.
	TeleportTime float64

	// ViewOffset is where the player's eyes are, from the origin, and PunchAngle the kick of a weapon to the view.
	ViewOffset, PunchAngle geom.Vec
	// OldOrigin is where the player was last out of solid.
	OldOrigin geom.Vec

	view        geom.Vec // see [World.View]
	nextUnstick float64  // when to search again for a way out of solid
	idleMove    idleMove
	isAside     bool // see [World.SetPlayerAside]
}

// idleMove is a move with which the player gets nowhere.
type idleMove struct {
	origin, velocity geom.Vec
	box              geom.Box
}

// View returns the angles along which the player looks, to be read or set. In the built-in game they are the player's
// own angles.
func (w *World) View() *geom.Vec {
	if w.isExact {
		return &w.Client.view
	}
	return &w.Player().Angles
}
