package classes

import (
	"strings"

	"mappipe/internal/level"
)

// LinkKind is what a key does to the entities that it names.
type LinkKind string

// The kinds of link.
const (
	Fire     LinkKind = "fire"     // uses every entity of the name
	Kill     LinkKind = "kill"     // removes every entity of the name
	Path     LinkKind = "path"     // heads for the first
	Teleport LinkKind = "teleport" // sends travellers to the first
	Aim      LinkKind = "aim"      // shines at the first
)

// Name returns the name by which links reach an entity.
func Name(game level.Game, e *level.Entity) string {
	if game == level.Doom3 {
		return e.Value("name")
	}
	return e.Value("targetname")
}

// Link tells whether a key of a class is a link, and of what kind. What a
// monster's target is depends on the receiver: the class of the first entity
// of that name, or "" if there is none.
func Link(game level.Game, class, key, receiver string) (kind LinkKind, ok bool) {
	if game == level.Doom3 {
		key = strings.TrimRight(key, "0123456789")
	}
	switch {
	case key == "killtarget":
		return Kill, true
	case key != "target":
		return "", false
	case class == "func_train", class == "misc_teleporttrain", class == "path_corner":
		return Path, true
	case IsMonster(class) && receiver == "path_corner":
		return Path, true
	case class == "trigger_teleport":
		return Teleport, true
	case IsLight(class):
		return Aim, true
	}
	return Fire, true
}

// AlsoFires reports whether a class whose target is a path or a destination
// also uses everything of that name: a teleporter on each passage, and a
// monster when it dies.
func AlsoFires(class string) bool { return class == "trigger_teleport" || IsMonster(class) }

// IsMarker reports whether a link key's value is a mark by which the game finds
// the entity, and not meant as a name: event_lightning finds its rods so.
func IsMarker(class, key, value string) bool {
	return class == "func_door" && key == "target" && value == "lightning"
}
