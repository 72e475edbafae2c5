package classes

import (
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// PlayerBox is the player's bounding box, relative to the player's origin.
var PlayerBox = box(-16, -16, -24, 16, 16, 32)

// EyeHeight is how far the player's eyes are above the player's origin.
const EyeHeight = 22

// Box returns the bounding box of a monster, item or prop, relative to its origin. A mod's monster or item gets the
// usual box of its kind, and other classes have no box.
func Box(class string) (bounds geom.Box, ok bool) {
	switch def := DefOf(class); {
	case def != nil:
		return def.Box, def.Box != geom.Box{}
	case IsMonster(class):
		return monsterBox, true
	case strings.HasPrefix(class, "weapon_"), strings.HasPrefix(class, "item_armor"):
		return floorItemBox, true
	case IsItem(class):
		return floatingItemBox, true
	}
	return geom.Box{}, false
}

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.Box{Min: geom.Vec{x0, y0, z0}, Max: geom.Vec{x1, y1, z1}}
}

// How far the game raises things above the origin that the map gives them.
var (
	// StartLift raises the player on spawning at a start.
	StartLift = geom.Vec{2: 1}
	// ItemLift raises an item before it is dropped to the floor.
	ItemLift = geom.Vec{2: 6}
)

// DestinationLift is how far a teleport destination raises itself.
const DestinationLift = 27

// TeleportTrain is the class of a train that has no brushes.
const TeleportTrain = "misc_teleporttrain"

// TeleportTrainHalfSize is half the side of a teleport train's box.
const TeleportTrainHalfSize = 16

// CentreOffset returns the horizontal offset from the origin of a class to the centre of its box. Quake's boxes
// of health, ammunition and explosives have their origin at a corner.
func CentreOffset(game level.Game, class string) geom.Vec {
	if bounds, ok := Box(class); ok && game.Profile().HasQuakeClasses && bounds.Min == (geom.Vec{}) {
		return bounds.Centre().Vec2().Vec3(0)
	}
	return geom.Vec{}
}
