// Package classes knows what an entity's class and keys mean without running the game. An entity goes in, and
// out come static facts: in which modes it exists, what its links are, what activates it, and how it is drawn.
// The classes of Quake and of its compilers are built in, and a [Catalog] adds the classes of mods and other
// games.
package classes

import (
	"slices"
	"strings"

	"mappipe/internal/level"
)

// IsWorldGeometry reports whether the class's brushes are the world's, or are merged into the world by the
// compiler so that the game never sees the entity.
func IsWorldGeometry(class string) bool {
	return class == "worldspawn" || class == "func_group" || class == "func_illusionary_visblocker" ||
		strings.HasPrefix(class, "func_detail")
}

// IsWorldSolid reports whether the class is world geometry that is not illusionary.
func IsWorldSolid(class string) bool {
	return IsWorldGeometry(class) && !strings.Contains(class, "illusionary")
}

// IsStationary reports whether an entity's brushes never move, though they may be removed or hidden.
func IsStationary(e *level.Entity) bool {
	switch class := e.Class(); class {
	case "func_wall", "func_wall_toggle", "func_illusionary", "func_episodegate", "func_bossgate",
		"func_brush", "func_lod":
		return e.Value("parentname") == ""
	default:
		return IsWorldGeometry(class)
	}
}

// IsPassable reports whether an entity's brushes are non-solid, whatever their texture.
func IsPassable(e *level.Entity) bool {
	const neverSolid = 1 // a func_brush's Solidity
	class := e.Class()
	return IsHidden(class) || strings.Contains(class, "illusionary") || class == "func_water" ||
		class == "func_brush" && e.Number("Solidity") == neverSolid
}

// Opacity returns the opacity of an entity's brushes, from 0 to 1.
func Opacity(e *level.Entity) float64 {
	// In maskedMode only a masked texture's key colour is transparent, and the rest is opaque.
	const normalMode, maskedMode = 0, 4
	if mode := e.Number("rendermode"); mode != normalMode && mode != maskedMode && e.Value("renderamt") != "" {
		return min(max(e.Number("renderamt")/255, 0), 1)
	}
	if alpha := e.Number("alpha"); alpha > 0 && !IsWorldGeometry(e.Class()) {
		return min(alpha, 1)
	}
	return 1
}

// volumeClasses are the later games' classes, besides triggers, whose brushes only mark a volume.
var volumeClasses = []string{
	"func_ladder", "func_buyzone", "func_bomb_target", "func_occluder", "func_viscluster", "func_precipitation",
	"func_respawnroom", "func_regenerate", "func_nobuild", "func_capturezone", "func_killbox",
	"func_hostage_rescue", "func_dustmotes", "func_dustcloud", "func_smokevolume", "func_clip_vphysics", "func_friction",
	"func_mortar_field", "func_monsterclip", "func_tankcontrols", "func_traincontrols",
}

// IsHidden reports whether the game hides the class's brushes whatever their texture.
func IsHidden(class string) bool {
	return strings.HasPrefix(class, "trigger_") || strings.HasPrefix(class, "func_areaportal") ||
		slices.Contains(volumeClasses, class)
}

// IsLight reports whether the light compiler takes the class for a light.
func IsLight(class string) bool { return strings.HasPrefix(class, "light") }

// FirstSwitchedStyle is the lowest light style that the game can switch.
const FirstSwitchedStyle = 32

// ShadowStyleKey is the key in which the light compiler tells the game the style of an entity's switchable shadow.
const ShadowStyleKey = "switchshadstyle"

// IsSwitched reports whether an entity is a light that the game can switch. The compiler gives a named light a
// switchable style, unless the light states its own style.
func IsSwitched(e *level.Entity) bool {
	class := e.Class()
	style := e.Number("style")
	hasSwitchedStyle := style >= FirstSwitchedStyle || style == 0 && e.Value("targetname") != ""
	return (class == "light" || class == "light_fluoro") && hasSwitchedStyle
}

// IsMonster reports whether the class is a monster.
func IsMonster(class string) bool { return strings.HasPrefix(class, "monster_") }

// IsItem reports whether the class is something to pick up.
func IsItem(class string) bool {
	return strings.HasPrefix(class, "item_") || strings.HasPrefix(class, "weapon_")
}

// IsClosetTeleporter reports whether an entity is a teleporter such as brings monsters in: silent, always on, and not
// only for players.
func IsClosetTeleporter(e *level.Entity) bool {
	const playersOnly, silent = 1, 2
	_, isNamed := e.Lookup("targetname")
	return e.Class() == "trigger_teleport" && !isNamed && e.SpawnFlags()&(playersOnly|silent) == silent
}
