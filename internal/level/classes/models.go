package classes

import (
	"cmp"
	"math/bits"
	"path"
	"strconv"
	"strings"

	"mappipe/internal/level"
)

// Model is one of a game's models, as an entity shows it.
type Model struct {
	Path        string
	Skin, Frame int
}

// PlayerModel is the model of the player.
var PlayerModel = Model{Path: "progs/player.mdl"}

// fixedModels maps each class that always has the same model to that model's name in progs/.
//
//nolint:lll // a table
var fixedModels = map[string]string{
	"monster_army": "soldier", "monster_dog": "dog", "monster_enforcer": "enforcer", "monster_knight": "knight",
	"monster_hell_knight": "hknight", "monster_ogre": "ogre", "monster_ogre_marksman": "ogre", "monster_demon1": "demon",
	"monster_shambler": "shambler", "monster_shalrath": "shalrath", "monster_zombie": "zombie", "monster_tarbaby": "tarbaby",
	"monster_wizard": "wizard", "monster_fish": "fish", "monster_boss": "boss", "monster_oldone": "oldone",
	"weapon_supershotgun": "g_shot", "weapon_nailgun": "g_nail", "weapon_supernailgun": "g_nail2",
	"weapon_grenadelauncher": "g_rock", "weapon_rocketlauncher": "g_rock2", "weapon_lightning": "g_light",
	"item_artifact_invulnerability": "invulner", "item_artifact_envirosuit": "suit",
	"item_artifact_invisibility": "invisibl", "item_artifact_super_damage": "quaddama",
	"light_torch_small_walltorch": "flame", "light_flame_small_yellow": "flame2", "light_flame_small_white": "flame2",
	"misc_teleporttrain": "teleport", "viewthing": "player",
}

var ammunitionBoxes = map[string]string{
	"item_shells":  "shell",
	"item_spikes":  "nail",
	"item_rockets": "rock",
	"item_cells":   "batt",
}

// ModelOf returns the model of a point entity in Quake, or the model that a mod's entity names. The path is ""
// if the entity has no model.
func ModelOf(world, e *level.Entity) Model {
	mdl := func(name string) Model { return Model{Path: "progs/" + name + ".mdl"} }
	box := func(name string) Model { return Model{Path: "maps/b_" + name + ".bsp"} }
	class := e.Class()
	flags := e.SpawnFlags()
	if name, ok := fixedModels[class]; ok {
		return mdl(name)
	}
	if name, ok := ammunitionBoxes[class]; ok {
		return box(name + strconv.Itoa(int(flags&1)))
	}
	switch class {
	case "item_health":
		return box([...]string{"bh25", "bh10", "bh100", "bh10"}[flags&3])
	case "misc_explobox":
		return box("explob")
	case "misc_explobox2":
		return box("exbox2")
	case "item_armor1", "item_armor2", "item_armorInv":
		return Model{Path: "progs/armor.mdl", Skin: strings.IndexByte("12I", class[len("item_armor")])}
	case "item_sigil":
		return mdl("end" + strconv.Itoa(max(bits.Len32(flags&15), 1)))
	case "light_flame_large_yellow":
		return Model{Path: "progs/flame2.mdl", Frame: 1}
	case SilverKey, GoldKey:
		setting := "w"
		if world != nil {
			setting = cmp.Or(map[float64]string{1: "m", 2: "b"}[world.Number("worldtype")], setting)
		}
		return mdl(setting + map[string]string{SilverKey: "_s_key", GoldKey: "_g_key"}[class])
	}
	name := cmp.Or(e.Value("mdl"), e.Value("model"))
	if strings.EqualFold(path.Ext(name), ".mdl") || strings.EqualFold(path.Ext(name), ".bsp") {
		const maxIndex = 1 << 16
		whole := func(key string) int { return int(min(max(e.Number(key), 0), maxIndex)) }
		return Model{name, whole("skin"), whole("frame")}
	}
	return Model{}
}
