package classes

import (
	"cmp"
	"strings"

	"mappipe/internal/level/profile"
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
	Control LinkKind = "control" // a function, or a key such as a parent's, does anything else with an entity
)

// What a key can be besides a link.
const (
	NameOnly   LinkKind = "name"   // a name by which links reach the entity
	NameOrLink LinkKind = "either" // a name if a link needs it and no other entity has it, and else a link
	NotLink    LinkKind = "none"
)

// kindsByUse holds the kind of link for each use of a key that is one.
var kindsByUse = map[profile.Use]LinkKind{
	profile.OwnName:       NameOnly,
	profile.Fire:          Fire,
	profile.Kill:          Kill,
	profile.Path:          Path,
	profile.Teleport:      Teleport,
	profile.Aim:           Aim,
	profile.Refers:        Control,
	profile.RefersOrClass: Control,
}

// KindOf returns the kind of link that a key of a class states. A monster's target is a path if it names a path
// corner, which KindOf cannot know.
func (mc *MapClasses) KindOf(class, key string) LinkKind {
	key = mc.Profile.FoldKey(key)
	if kind, given := mc.givenKinds[key]; given {
		return kind
	}
	// The game never gets the keys that begin with "_", which are for the compilers.
	if mc.Code != nil && mc.classes[class] != nil && !strings.HasPrefix(key, "_") {
		// The code may compare a key without find, if the key is a usual one or is defined as a link.
		_, isField := mc.Code.KeyType(key)
		stem := strings.TrimRight(key, "0123456789")
		isLikely := stem == "target" || stem == "killtarget" || stem == "targetname" || mc.definedKind(class, key) != NotLink
		if kind := mc.kindInCode(class, key); kind != NotLink || !isField || !isLikely {
			return kind
		}
	}
	if use := mc.Profile.UseOf(class, key); use != profile.Unlisted {
		return cmp.Or(kindsByUse[use], NotLink)
	}
	return mc.definedKind(class, key)
}

// ManagedName returns the name that a key stands for, if its class is one whose keys are the names that it fires.
func (mc *MapClasses) ManagedName(class, key string) (name string, isName bool) {
	if _, isGiven := mc.givenKinds[key]; isGiven || mc.Code != nil {
		return "", false
	}
	return mc.Profile.ManagedName(class, key)
}

// definedKind returns the kind of link that the definitions give a key of a class.
func (mc *MapClasses) definedKind(class, key string) LinkKind {
	switch defined, _ := mc.DefinedKey(mc.Game, class, key); defined.Type {
	case "target_destination":
		return kindsByUse[mc.Profile.DefinedLink]
	case "target_name_or_class":
		return Control
	case "target_source":
		if mc.Profile.IsOnlyDefined {
			return NameOnly
		}
		// Many files for the older games have the two types the wrong way round.
		return NameOrLink
	}
	return NotLink
}

// MayNameClass reports whether a link's key may hold a class in place of a name.
func (mc *MapClasses) MayNameClass(class, key string) bool {
	defined, _ := mc.DefinedKey(mc.Game, class, key)
	return mc.Profile.HasTargetSyntax || mc.Profile.UseOf(class, key) == profile.RefersOrClass ||
		defined.Type == "target_name_or_class"
}

// kindInCode is [MapClasses.KindOf] for a class of a mod's code. The code cannot tell a path from a teleporter's link,
// and knows nothing of what the compilers do.
func (mc *MapClasses) kindInCode(class, key string) LinkKind {
	kind := mc.Code.KeyUse(class, key).Kind
	switch usual := kindsByUse[mc.Profile.UseOf(class, "target")]; {
	case key == "targetname":
		return NameOnly
	case key == "target" && usual != Fire:
		return usual
	case kind == Control && usual == Teleport:
		return Teleport
	}
	return kind
}

// IsPathCorner reports whether the class is a point on a path.
func IsPathCorner(class string) bool { return strings.HasPrefix(class, "path_") }

// IsLightningRod reports whether a key and value are the mark by which event_lightning finds its rods. Such a
// value is not meant as a target name.
func IsLightningRod(class, key, value string) bool {
	return class == "func_door" && key == "target" && value == "lightning"
}
