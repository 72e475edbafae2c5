package classes

import (
	"slices"
	"strings"
)

// SourceTarget is the target of one of Source's connections, or the value of a key that names entities in the same
// way. The wiring, the edits and the simulator all read a target through it.
type SourceTarget struct {
	// Stem is the name, or the part of it before a "*", in the case in which it was written.
	Stem string
	// IsWildcard tells that the target stands for all names that begin with Stem. What follows the "*" is ignored.
	IsWildcard bool
	Special    SpecialTarget
}

// SpecialTarget is what a target that begins with "!" stands for.
type SpecialTarget uint8

// A target is a plain name, or one of the special targets.
const (
	NotSpecial      SpecialTarget = iota
	TargetCaller                  // the entity whose output it is
	TargetActivator               // the entity that began the chain of outputs
	TargetPlayer
	TargetPicker  // what the player looks at
	TargetUnknown // some games have more, such as "!player_blue"
)

var specialTargets = []struct {
	name    string
	special SpecialTarget
}{
	{"!activator", TargetActivator},
	{"!self", TargetCaller},
	{"!caller", TargetCaller},
	{"!player", TargetPlayer},
	{"!pvsplayer", TargetPlayer},
	{"!picker", TargetPicker},
}

// SpecialTargetNames lists the special targets that every Source game has.
func SpecialTargetNames() (names []string) {
	for _, target := range specialTargets {
		names = append(names, target.name)
	}
	return names
}

// ParseSourceTarget reads a target.
func ParseSourceTarget(text string) (t SourceTarget) {
	t.Stem, _, t.IsWildcard = strings.Cut(text, "*")
	if !strings.HasPrefix(text, "!") {
		return t
	}
	t.Special = TargetUnknown
	for _, target := range specialTargets {
		if strings.EqualFold(text, target.name) {
			t.Special = target.special
		}
	}
	return t
}

// Matches reports whether the target stands for a targetname or a classname. Case plays no part, and nothing
// matches the empty name.
func (t SourceTarget) Matches(name string) bool {
	if name == "" {
		return false
	}
	if t.IsWildcard && len(name) > len(t.Stem) {
		name = name[:len(t.Stem)]
	}
	return strings.EqualFold(name, t.Stem)
}

// Search looks for the target's entities as Source does: by their targetname, and only if that finds none, by their
// classname.
func (t SourceTarget) Search(byName func(SourceTarget) (found bool), byClass func(SourceTarget)) {
	if !byName(t) {
		byClass(t)
	}
}

// spawnedClassPrefixes are the prefixes of the classes that a game spawns as it runs.
var spawnedClassPrefixes = []string{"weapon_", "item_", "npc_", "monster_", "prop_", "tf_"}

// MayBeSpawnedClass reports whether a target may be a class, although the map has no entity of it.
func MayBeSpawnedClass(target string) bool {
	return slices.ContainsFunc(spawnedClassPrefixes, func(prefix string) bool { return strings.HasPrefix(target, prefix) })
}
