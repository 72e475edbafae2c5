package classes

import (
	"strings"

	"mappipe/internal/base/geom"
)

// PlayerBox is the player's bounding box, relative to the player's origin.
var PlayerBox = box(-16, -16, -24, 16, 16, 32)

// EyeHeight is how far the player's eyes are above the player's origin.
const EyeHeight = 22

// Box returns the bounding box of a monster, item or prop, relative to its origin. Other classes have no box.
func Box(class string) (bounds geom.Box, ok bool) {
	switch class {
	case "monster_dog":
		return box(-32, -32, -24, 32, 32, 40), true
	case "monster_fish":
		return box(-16, -16, -24, 16, 16, 24), true
	case "monster_ogre", "monster_ogre_marksman", "monster_demon1", "monster_shambler", "monster_shalrath":
		return box(-32, -32, -24, 32, 32, 64), true
	case "monster_boss":
		return box(-128, -128, -24, 128, 128, 256), true
	case "monster_oldone":
		return box(-160, -128, -24, 160, 128, 256), true
	case "item_health", "item_shells", "item_spikes", "item_rockets", "item_cells", "item_weapon":
		return box(0, 0, 0, 32, 32, 56), true
	case "misc_explobox":
		return box(0, 0, 0, 32, 32, 64), true
	case "misc_explobox2":
		return box(0, 0, 0, 32, 32, 32), true
	}
	switch {
	case IsMonster(class):
		return box(-16, -16, -24, 16, 16, 40), true
	case strings.HasPrefix(class, "weapon_"), strings.HasPrefix(class, "item_armor"):
		return box(-16, -16, 0, 16, 16, 56), true
	case IsItem(class):
		return box(-16, -16, -24, 16, 16, 32), true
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
