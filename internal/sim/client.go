package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// UserCmd is what the player holds down. The speeds are the wished ones, in map
// units a second; Side is to his right.
type UserCmd struct {
	Forward, Side, Up float64
	Jump              bool
}

// Client holds what only the player has. Times are on the level's clock.
type Client struct {
	Cmd UserCmd
	// InLevel tells that he has a place in the level, and Finished that he has left it.
	InLevel, Finished bool

	// WaterLevel counts how many of his feet, waist and eyes are in liquid.
	WaterLevel int
	WaterType  level.Contents // at his feet
	// In a water jump he is carried by Vault, with no gravity and no control.
	WaterJump         bool
	WaterJumpVelocity geom.Vec
	// TeleportTime ends a water jump, or the moment after a teleport in which he
	// cannot walk backwards.
	TeleportTime float64

	// The rest is the game's.
	JumpHeld, InWater        bool
	FallSpeed                float64
	AirFinished, DrownDamage float64
	NextDrown, NextBurn      float64
	AttackFinished           float64
	Armor, ArmorType         float64
	Ammo, PowerupFinished    [4]float64

	oldOrigin   geom.Vec
	nextUnstick float64     // for a way out, while he is stuck
	idleMove    [2]geom.Vec // an origin and a velocity with which he gets nowhere
}
