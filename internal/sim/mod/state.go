package mod

import (
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file tells the tools how an entity is now.

// State adds the fields that every game has to an entity's state event.
func (g *Game) State(e *sim.Entity, event *record.Event) {
	event.Health = new(sim.Round(e.Health))
	event.Name = progs.Plain(g.ownText(e, progs.FieldTargetName))
	event.ModState = &record.ModState{
		Angles:  *sim.RoundVec(e.Angles),
		Mins:    *sim.RoundVec(e.Box.Min),
		Maxs:    *sim.RoundVec(e.Box.Max),
		Solid:   int(e.Solid),
		Visible: g.isVisible(e),
	}
	switch style, isSwitched := g.compiled.styles[e.Source]; {
	case e.IsPlayer():
		g.playerState(e, event)
	case e.IsMonster():
		event.Yaw = new(sim.Round(e.Angles[1]))
	case isSwitched:
		event.On = new(isLit(g.lightStyles[style]))
		event.Lit = event.On
	}
}

func (g *Game) playerState(player *sim.Entity, event *record.Event) {
	count := func(global int) int { return int(finite(g.m.Globals[global])) }
	items := g.own(player, progs.FieldItems).Int()
	event.Velocity = sim.RoundVec(player.Velocity)
	event.Yaw = new(sim.Round(g.w.View()[1]))
	event.Pitch = new(sim.Round(g.w.View()[0]))
	event.PlayerState = &record.PlayerState{
		Armor:      shown(g.own(player, progs.FieldArmorValue)),
		Secrets:    count(progs.GlobalFoundSecrets),
		Kills:      count(progs.GlobalKilledMonsters),
		Skill:      int(g.cvar("skill")),
		Items:      itemsOf(items),
		WaterLevel: g.w.Client.WaterLevel,
	}
	event.ModPlayerState = &record.ModPlayerState{
		ItemBits:      items,
		Weapon:        shown(g.own(player, progs.FieldWeapon)),
		TotalMonsters: count(progs.GlobalTotalMonsters),
		TotalSecrets:  count(progs.GlobalTotalSecrets),
	}
	for i := range event.Ammo {
		event.Ammo[i] = shown(g.own(player, progs.FieldAmmo+i))
	}
}

// itemBits has the bits of the field items for the keys, weapons and power-ups, in the order of their classnames. The
// status bar gives the bits their meaning, so mods keep them.
var itemBits = []struct {
	class string
	bit   int32
}{
	{"item_artifact_envirosuit", 1 << 21}, {"item_artifact_invisibility", 1 << 19},
	{"item_artifact_invulnerability", 1 << 20}, {"item_artifact_super_damage", 1 << 22},
	{"item_key1", 1 << 17}, {"item_key2", 1 << 18},
	{"weapon_grenadelauncher", 1 << 4}, {"weapon_lightning", 1 << 6}, {"weapon_nailgun", 1 << 2},
	{"weapon_rocketlauncher", 1 << 5}, {"weapon_supernailgun", 1 << 3}, {"weapon_supershotgun", 1 << 1},
}

func itemsOf(bits int32) []string {
	held := []string{}
	for _, item := range itemBits {
		if bits&item.bit != 0 {
			held = append(held, item.class)
		}
	}
	return held
}

// FieldNames lists the names of the fields, in the program's order. It leaves out the parts of vectors.
func (g *Game) FieldNames() (names []string) {
	for _, def := range g.FieldDefs {
		vector, isPart := strings.CutSuffix(strings.TrimRight(def.Name, "xyz"), "_")
		isPart = isPart && g.fieldsByName[vector].Type == progs.TypeVector
		if def == g.fieldsByName[def.Name] && !isPart {
			names = append(names, def.Name)
		}
	}
	return names
}

// Field returns an entity's field as an event would hold it: an entity by its id, and a function by its name.
func (g *Game) Field(e *sim.Entity, name string) (value any, isSet bool) {
	def, exists := g.fieldsByName[name]
	if !exists {
		return nil, false
	}
	first := g.m.Field(int(e.Ref), def.Offset)
	switch def.Type {
	case progs.TypeVector:
		v := g.m.FieldVector(int(e.Ref), def.Offset)
		return *sim.RoundVec(finiteVec(v)), v != quakec.Vector{}
	case progs.TypeString:
		text, _ := g.m.Lookup(first)
		return progs.Plain(text), text != ""
	case progs.TypeEntity:
		return *g.entityOrWorld(first).Who(), first != 0
	case progs.TypeFunction:
		return g.functionName(first), first != 0
	case progs.TypeFloat:
		return shown(first), first != 0
	}
	return int32(first), first != 0
}

// Texts lists the program's constant strings.
func (g *Game) Texts() []string {
	return slices.DeleteFunc(strings.Split(progs.Plain(g.Strings), "\x00"), func(text string) bool { return text == "" })
}

// Changes tells how a light is switched, and whether an entity is no longer, or not yet, a part of the level.
func (g *Game) Changes(e *sim.Entity) sim.Changes {
	style, isSwitched := g.compiled.styles[e.Source]
	return sim.Changes{
		IsSwitchedLight: isSwitched,
		LightOff:        isSwitched && !isLit(g.lightStyles[style]),
		IsAbsent:        g.isAbsent(e),
	}
}

// isAbsent reports whether an entity is a dead monster, or something to be seen that is neither seen nor met.
func (g *Game) isAbsent(e *sim.Entity) bool {
	if e.IsPlayer() || e.Ref == sim.Worldspawn {
		return false
	}
	class := e.Source.Class()
	isHidden := !g.isVisible(e) && e.Solid == sim.SolidNot
	switch {
	case e.IsMonster(), classes.IsMonster(class):
		return isHidden || e.Health <= 0 && e.IsMonster()
	case e.Flags&sim.FlagItem != 0, e.SpawnedAt != nil, classes.IsItem(class):
		return isHidden
	}
	return isHidden && !classes.IsHidden(class) && g.isDrawn(e.Source)
}

// isDrawn reports whether an entity has a face to be seen. Any other brush entity only marks a volume.
func (g *Game) isDrawn(e *level.Entity) bool {
	for texture := range e.Textures() {
		if face := (level.Face{Texture: texture}); face.Surface(g.w.Map.Game) != level.Tool {
			return true
		}
	}
	return false
}
