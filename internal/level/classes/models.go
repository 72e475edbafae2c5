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

// modelPicker returns the model of an entity of one class. The level's worldspawn may be nil.
type modelPicker func(world, e *level.Entity) Model

func fixedModel(model Model) modelPicker { return func(_, _ *level.Entity) Model { return model } }

func mdlPath(name string) string { return "progs/" + name + ".mdl" }

func mdlModel(name string) modelPicker { return fixedModel(Model{Path: mdlPath(name)}) }

func armorModel(skin int) modelPicker { return fixedModel(Model{Path: mdlPath("armor"), Skin: skin}) }

// bspModel picks a box of ammunition or health by the entity's lowest spawnflags.
func bspModel(names ...string) modelPicker {
	return func(_, e *level.Entity) Model {
		return Model{Path: "maps/b_" + names[e.SpawnFlags()%uint32(len(names))] + ".bsp"}
	}
}

// keyModel picks the silver or the gold key of the level's worldtype.
func keyModel(metal string) modelPicker {
	return func(world, _ *level.Entity) Model {
		setting := "w"
		if world != nil {
			setting = cmp.Or(map[float64]string{1: "m", 2: "b"}[world.Number("worldtype")], setting)
		}
		return Model{Path: mdlPath(setting + "_" + metal + "_key")}
	}
}

// runeModel picks the rune of the last episode in the entity's spawnflags.
func runeModel(_, e *level.Entity) Model {
	return Model{Path: mdlPath("end" + strconv.Itoa(max(bits.Len32(e.SpawnFlags()&15), 1)))}
}

// ModelOf returns the model of a point entity in Quake, or the model that a mod's entity names. The path is ""
// if the entity has no model.
func ModelOf(world, e *level.Entity) Model {
	if def := DefOf(e.Class()); def != nil && def.model != nil {
		return def.model(world, e)
	}
	name := cmp.Or(e.Value("mdl"), e.Value("model"))
	if strings.EqualFold(path.Ext(name), ".mdl") || strings.EqualFold(path.Ext(name), ".bsp") {
		const maxIndex = 1 << 16
		index := func(key string) int { return int(min(max(e.Number(key), 0), maxIndex)) }
		return Model{name, index("skin"), index("frame")}
	}
	return Model{}
}
