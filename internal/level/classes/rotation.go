package classes

import (
	"strings"

	"mappipe/internal/level"
)

// RotationKeys tells how a rotating brush entity states its axis and its direction of rotation. Without a
// spawnflag the axis is z.
type RotationKeys struct {
	AboutX, AboutY uint32 // spawnflags
	// Reverse is the spawnflag that reverses the rotation. A class without such a flag uses the sign of AmountKey.
	Reverse   uint32
	AmountKey string
	// DefaultAmount is what the game uses if AmountKey is missing or 0.
	DefaultAmount float64
}

var rotationKeys = map[string]RotationKeys{
	"func_door_rotating":   {AboutX: 64, AboutY: 128, Reverse: 2},
	"func_rot_button":      {AboutX: 64, AboutY: 128, Reverse: 2},
	"func_rotating":        {AboutX: 4, AboutY: 8, Reverse: 2},
	"momentary_rot_button": {AboutX: 64, AboutY: 128, AmountKey: "distance"},
	"func_pendulum":        {AboutX: 64, AboutY: 128, AmountKey: "distance"},
	"func_platrot":         {AboutX: 64, AboutY: 128, AmountKey: "rotation"},
}

// RotationKeysOf returns how an entity states its rotation, and whether spawnflags select its axis at all.
func RotationKeysOf(game level.Game, e *level.Entity) (keys RotationKeys, rotates bool) {
	if game == level.Quake3 && e.Class() == "func_rotating" {
		return RotationKeys{AboutX: 4, AboutY: 8, AmountKey: "speed", DefaultAmount: 100}, true
	}
	// Quake 3 and Doom 3 have further classes of these names that go by other keys.
	if game == level.Quake3 && e.Class() != "func_door_rotating" || game == level.Doom3 {
		return RotationKeys{}, false
	}
	keys, rotates = rotationKeys[e.Class()]
	return keys, rotates
}

// IsRotateController reports whether Quake's mods use the class to rotate brushes. Its "angles" and "rotate"
// keys say how far and how fast it turns about each axis, and not which way it faces.
func IsRotateController(class string) bool {
	return strings.HasPrefix(class, "func_rotate_") || class == "path_rotate"
}
