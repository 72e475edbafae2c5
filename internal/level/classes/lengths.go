package classes

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// LengthKey is a key that tells a mover how far to go, in map units.
type LengthKey struct {
	Key string
	// Direction is the direction in which the length is measured, or zero if that is not known.
	Direction geom.Vec
	// Default is the length that the game uses if the key is missing or 0. It is 0 if the game has no default, or
	// derives the default from the brushes alone.
	Default float64
}

// The default values of a mover's "lip" key.
const (
	DoorLip   = 8
	ButtonLip = 4
	PlatLip   = 8
)

// moverWords occur in the classnames of sliding movers. On other classes the length keys hold speeds, counts and
// frames.
var moverWords = []string{"door", "button", "plat", "lift", "elev", "water", "movelinear", "bob", "track"}

// LengthKeysOf lists the length keys of a brush entity that moves. Height returns the height of the entity's
// brushes.
func LengthKeysOf(game level.Game, e *level.Entity, height func() float64) []LengthKey {
	class := e.Class()
	isMover := slices.ContainsFunc(moverWords, func(word string) bool { return strings.Contains(class, word) })
	if !isMover || !e.HasGeometry() || strings.HasPrefix(class, "trigger_") {
		return nil
	}
	forward, side, up := Orientation(game, e).Linear.Cols()
	if class == "func_door_secret" && e.SpawnFlags()&SecretFirstDown != 0 {
		side = up
	}
	lip := LengthKey{Key: "lip", Direction: forward}
	drop := LengthKey{Key: "height", Direction: geom.Vec{2: 1}}
	isValveGame := game == level.HalfLife || game == level.Source
	switch {
	case class == "func_door" && !isValveGame:
		lip.Default = DoorLip
	case class == "func_button" && game != level.Doom3:
		lip.Default = ButtonLip
	case class == "func_plat" && (game == level.Quake || game == level.Hexen2 || isValveGame):
		// The plat's lip is fixed, so only the "height" key can express a scaled travel.
		drop.Default = height() - PlatLip
	case class == "func_plat":
		lip.Default = PlatLip
		lip.Direction = drop.Direction
	}
	lengths := []LengthKey{
		lip,
		drop,
		{Key: "t_width", Direction: side},
		{Key: "t_length", Direction: forward},
		{Key: "movedistance"},
		{Key: "wheels"},
	}
	if !strings.Contains(class, "rot") {
		// On a rotating entity "distance" is in degrees.
		lengths = append(lengths, LengthKey{Key: "distance", Direction: forward})
	}
	return lengths
}
