package classes

import (
	"strings"

	"mappipe/internal/level"
)

// Family is a group of classes that share an icon in pictures.
type Family uint8

// The families, in the order of a legend.
const (
	NoFamily Family = iota // the entity is shown by its brushes
	Players
	Starts
	Exits
	Teleporters
	Secrets
	Buttons
	SilverKeys
	GoldKeys
	Runes
	Monsters
	Weapons
	Ammunition
	Health
	Armour
	PowerUps
	Explosives
	Traps
	Flames
	Globes
	Props
	Lights
	Sounds
	Triggers
	Logic
	Markers
	FamilyCount
)

// IsSeenInGame reports whether the game shows something where a point entity of the family is.
func (f Family) IsSeenInGame() bool {
	return f == Players || f >= SilverKeys && f <= Props && f != Traps
}

// StandsOnFloor reports whether the family's point entities stand on the floor, and do not hang on a wall or in
// the air.
func (f Family) StandsOnFloor() bool {
	return f == Players || f == Starts || f >= SilverKeys && f <= Explosives
}

// families assigns classes to families by the prefix of the classname. The first match counts.
var families = []struct {
	Family
	prefixes []string
}{
	{Starts, strings.Fields("info_player_ testplayerstart")},
	{Exits, strings.Fields("trigger_changelevel target_changelevel")},
	{Teleporters, strings.Fields("trigger_teleport info_teleport_destination misc_teleporter_dest")},
	{Secrets, strings.Fields("trigger_secret target_secret")},
	{Buttons, strings.Fields("func_button")},
	{SilverKeys, strings.Fields(SilverKey + " key_blue")},
	{GoldKeys, strings.Fields(GoldKey + " item_key key_")},
	{Runes, strings.Fields("item_sigil")},
	{Monsters, strings.Fields("monster_ npc_")},
	{Weapons, strings.Fields("weapon_ wp_")},
	{Ammunition, strings.Fields("item_shells item_spikes item_rockets item_cells item_weapon item_ammo item_mana ammo_")},
	{Health, strings.Fields("item_health")},
	{Armour, strings.Fields("item_armor item_battery")},
	{PowerUps, strings.Fields("item_ art_ holdable_")},
	{Explosives, strings.Fields("misc_explobox")},
	{Traps, strings.Fields("trap_ misc_fireball event_lightning")},
	{Flames, strings.Fields("light_torch light_flame light_candle")},
	{Globes, strings.Fields("light_globe")},
	{Props, strings.Fields("prop_ misc_model misc_gamemodel misc_teleporttrain mapobject_ viewthing obj_")},
	{Lights, strings.Fields("light")},
	{Sounds, strings.Fields("ambient_ target_speaker speaker env_sound misc_noisemaker func_sound")},
	{Logic, strings.Fields("trigger_ target_ logic_ math_ multi func_")},
}

// FamilyOf returns the family whose icon stands for an entity.
func FamilyOf(e *level.Entity) Family {
	class := e.Class()
	family := Markers
	for i := 0; family == Markers && i < len(families); i++ {
		for _, prefix := range families[i].prefixes {
			if strings.HasPrefix(class, prefix) {
				family = families[i].Family
			}
		}
	}
	switch {
	case e.HasGeometry() && family == Logic && IsHidden(class):
		if class == "trigger_relay" || class == "trigger_counter" {
			return Logic
		}
		return Triggers
	case IsWorldGeometry(class), e.HasGeometry() && (family < Exits || family > Buttons):
		return NoFamily
	case (family == Markers || family == Logic) && e.Value("model")+e.Value("mdl") != "":
		return Props
	}
	return family
}
