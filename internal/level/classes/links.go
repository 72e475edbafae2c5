package classes

import (
	"strings"

	"mappipe/internal/level"
)

// LinkKind is what one entity does to another.
type LinkKind string

// The kinds of link that a key can state.
const (
	Fire     LinkKind = "fire"     // uses every entity of the name
	Kill     LinkKind = "kill"     // removes every entity of the name
	Path     LinkKind = "path"     // heads for the first entity of the name
	Teleport LinkKind = "teleport" // teleports to the first entity of the name
	Aim      LinkKind = "aim"      // shines at the first entity of the name
)

// The kinds of link that no key states.
const (
	Group  LinkKind = "group"  // a door moves together with a door that touches it
	Unlock LinkKind = "unlock" // a key opens a door
	Strike LinkKind = "strike" // lightning runs to a rod
)

// The kinds of link that come from a script.
const (
	Call    LinkKind = "call"    // runs a function
	Control LinkKind = "control" // a function, or a mod's key, does anything else with an entity
)

// What a key can be besides a link.
const (
	NameOnly   LinkKind = "name"   // a name by which links reach the entity
	NameOrLink LinkKind = "either" // a name if a link needs it and no other entity has it, and else a link
	NotLink    LinkKind = "none"
)

// KindOf returns the kind of link that a key of a class states. A monster's target is a path if it names a path
// corner, which KindOf cannot know.
func (mc *MapClasses) KindOf(class, key string) LinkKind {
	if mc.Game.FoldsKeys() {
		key = strings.ToLower(key)
	}
	if kind, given := mc.linkKeys[key]; given {
		return kind
	}
	if mc.Game == level.Doom3 && key == "name" {
		return NameOnly
	}
	// Mods number their further links: target2, killtarget2, targetname2.
	stem := strings.TrimRight(key, "0123456789")
	if mc.Code != nil && mc.classes[class] != nil {
		// The code may compare a key without find, if the key is a usual one or is defined as a link.
		_, isField := mc.Code.KeyType(key)
		isLikely := stem == "target" || stem == "killtarget" || stem == "targetname" || mc.definedKind(class, key) != NotLink
		if kind := mc.kindInCode(class, key); kind != NotLink || !isField || !isLikely {
			return kind
		}
	}
	switch {
	case stem == "targetname":
		return NameOnly
	case stem == "killtarget":
		return Kill
	case key == "target":
		return mc.kindOfTarget(class)
	case stem == "target", stem == "deathtarget", stem == "pathtarget", stem == "angrytarget", stem == "itemtarget":
		return Fire
	case stem == "combattarget":
		return Path
	}
	return mc.definedKind(class, key)
}

// definedKind returns the kind of link that the definitions give a key of a class.
func (mc *MapClasses) definedKind(class, key string) LinkKind {
	if definition := mc.definitions[class]; definition != nil {
		switch definition.Keys[key].Type {
		case "target_destination":
			return Fire
		case "target_source":
			// Many files have the two types the wrong way round.
			return NameOrLink
		}
	}
	return NotLink
}

// kindInCode is [MapClasses.KindOf] for a class of a mod's code. The code cannot tell a path from a teleporter's link,
// and knows nothing of what the compilers do.
func (mc *MapClasses) kindInCode(class, key string) LinkKind {
	kind := mc.Code.KeyUse(class, key).Kind
	switch usual := mc.kindOfTarget(class); {
	case key == "targetname":
		return NameOnly
	case key == "target" && usual != Fire:
		return usual
	case kind == Control && usual == Teleport:
		return Teleport
	}
	return kind
}

// kindOfTarget returns the kind of link that a class's key "target" states.
func (mc *MapClasses) kindOfTarget(class string) LinkKind {
	switch {
	case strings.HasPrefix(class, "func_train"), class == "func_tracktrain", class == "misc_teleporttrain",
		IsPathCorner(class):
		return Path
	case strings.HasPrefix(class, "trigger_teleport"), class == "misc_teleporter":
		return Teleport
	case IsLight(class) && mc.Game != level.Doom3:
		return Aim
	}
	return Fire
}

// IsPathCorner reports whether the class is a point on a path.
func IsPathCorner(class string) bool { return strings.HasPrefix(class, "path_") }

// IsLightningRod reports whether a key and value are the mark by which event_lightning finds its rods. Such a
// value is not meant as a target name.
func IsLightningRod(class, key, value string) bool {
	return class == "func_door" && key == "target" && value == "lightning"
}
