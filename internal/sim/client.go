package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// UserCmd is the player's input for a tick, Quake's usercmd_t. The speeds are the wished speeds, in map units a second.
// Side is to the right.
type UserCmd struct {
	Forward, Side, Up float64
	Jump              bool
}

// Client holds the fields that the engine reads only for the player. Times are on the level's clock.
type Client struct {
	Cmd UserCmd
	// InLevel tells that the player has a place in the level, and Finished that the player has left by an exit.
	InLevel, Finished bool

	// WaterLevel counts how many of the player's feet, waist and eyes are in liquid.
	WaterLevel int
	WaterType  level.Contents // the liquid at the feet
	// During a WaterJump the player is carried by WaterJumpVelocity, with no gravity and no control.
	WaterJump         bool
	WaterJumpVelocity geom.Vec
	// TeleportTime ends a water jump, or the moment after a teleport in which the player cannot walk backwards.
	TeleportTime float64

	oldOrigin   geom.Vec    // where the player was last out of solid
	nextUnstick float64     // when to search again for a way out of solid
	idleMove    [2]geom.Vec // an origin and a velocity with which the player gets nowhere
}
