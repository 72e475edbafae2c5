package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Keys is what the player holds down. The speeds are the wished ones, in map
// units a second; Side is to his right.
type Keys struct {
	Forward, Side, Up float64
	Jump              bool
}

// Client holds what only the player has. Times are on the level's clock.
type Client struct {
	Keys Keys
	// Inside tells that he has a place in the level, and Finished that he has left it.
	Inside, Finished bool

	// WaterLevel counts how many of his feet, waist and eyes are in liquid.
	WaterLevel int
	Liquid     level.Contents // at his feet
	// In a water jump he is carried by Vault, with no gravity and no control.
	WaterJump bool
	Vault     geom.Vec
	// HeldUntil ends a water jump, or the moment after a teleport in which he
	// cannot walk backwards.
	HeldUntil float64

	// The rest is the game's.
	JumpHeld, Wet          bool
	FallSpeed              float64
	AirUntil, DrownDamage  float64
	NextDrown, NextBurn    float64
	NextShot               float64
	Armor, ArmorShare      float64
	Ammunition, PowerUntil [4]float64

	lastFree   geom.Vec
	nextSearch float64     // for a way out, while he is stuck
	idleMove   [2]geom.Vec // an origin and a velocity with which he gets nowhere
}
