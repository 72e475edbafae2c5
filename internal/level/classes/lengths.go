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
	// Direction is the direction in which it is measured, or zero if that is not known.
	Direction geom.Vec
	// Default is what the game takes if the key is missing or 0. It is 0 if that is nothing, or follows from the brushes alone.
	Default float64
}

// The lips that the games give a mover which states none.
const (
	DoorLip   = 8
	ButtonLip = 4
	PlatLip   = 8
)

// moverWords are in the classnames of what slides. On other classes the same keys hold speeds, counts and frames.
var moverWords = []string{"door", "button", "plat", "lift", "elev", "water", "movelinear", "bob", "track"}

// LengthKeysOf lists the lengths of a brush entity that moves. Height gives that of its brushes.
func LengthKeysOf(game level.Game, e *level.Entity, height func() float64) []LengthKey {
	class := e.Class()
	isMover := slices.ContainsFunc(moverWords, func(word string) bool { return strings.Contains(class, word) })
	if !isMover || !e.HasGeometry() || strings.HasPrefix(class, "trigger_") {
		return nil
	}
	forward, aside, up := Orientation(game, e).Linear.Cols()
	if class == "func_door_secret" && e.SpawnFlags()&SecretFirstDown != 0 {
		aside = up
	}
	lip := LengthKey{Key: "lip", Direction: forward}
	drop := LengthKey{Key: "height", Direction: geom.Vec{2: 1}}
	isValves := game == level.HalfLife || game == level.Source
	switch {
	case class == "func_door" && !isValves:
		lip.Default = DoorLip
	case class == "func_button" && game != level.Doom3:
		lip.Default = ButtonLip
	case class == "func_plat" && (game == level.Quake || game == level.Hexen2 || isValves):
		// Its lip is fixed, so only a height can say that it has grown.
		drop.Default = height() - PlatLip
	case class == "func_plat":
		lip.Default = PlatLip
		lip.Direction = drop.Direction
	}
	lengths := []LengthKey{lip, drop, {Key: "t_width", Direction: aside}, {Key: "t_length", Direction: forward}, {Key: "movedistance"}, {Key: "wheels"}}
	if !strings.Contains(class, "rot") {
		// On what rotates it is in degrees.
		lengths = append(lengths, LengthKey{Key: "distance", Direction: forward})
	}
	return lengths
}
