package classes

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Length is a key that tells a mover how far to go, in map units.
type Length struct {
	Key string
	// Along is the direction in which it is measured, or zero if that is not known.
	Along geom.Vec
	// Usual is what the game takes if the key is missing or 0. It is 0 if that is nothing, or follows from the brushes alone.
	Usual float64
}

// The lips that the games give a mover which states none.
const (
	DoorLip   = 8
	ButtonLip = 4
	PlatLip   = 8
)

// moverWords are in the classnames of what slides. On other classes the same keys hold speeds, counts and frames.
var moverWords = []string{"door", "button", "plat", "lift", "elev", "water", "movelinear", "bob", "track"}

// LengthsOf lists the lengths of a brush entity that moves. Height gives that of its brushes.
func LengthsOf(game level.Game, e *level.Entity, height func() float64) []Length {
	class := e.Class()
	isMover := slices.ContainsFunc(moverWords, func(word string) bool { return strings.Contains(class, word) })
	if !isMover || !e.HasGeometry() || strings.HasPrefix(class, "trigger_") {
		return nil
	}
	forward, aside, up := Heading(game, e).Linear.Cols()
	if class == "func_door_secret" && e.SpawnFlags()&SecretFirstDown != 0 {
		aside = up
	}
	lip := Length{Key: "lip", Along: forward}
	drop := Length{Key: "height", Along: geom.Vec{2: 1}}
	isValves := game == level.HalfLife || game == level.Source
	switch {
	case class == "func_door" && !isValves:
		lip.Usual = DoorLip
	case class == "func_button" && game != level.Doom3:
		lip.Usual = ButtonLip
	case class == "func_plat" && (game == level.Quake || game == level.Hexen2 || isValves):
		// Its lip is fixed, so only a height can say that it has grown.
		drop.Usual = height() - PlatLip
	case class == "func_plat":
		lip.Usual = PlatLip
		lip.Along = drop.Along
	}
	lengths := []Length{lip, drop, {Key: "t_width", Along: aside}, {Key: "t_length", Along: forward}, {Key: "movedistance"}, {Key: "wheels"}}
	if !strings.Contains(class, "rot") {
		// On what rotates it is in degrees.
		lengths = append(lengths, Length{Key: "distance", Along: forward})
	}
	return lengths
}
