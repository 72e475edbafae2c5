package classes

import (
	"cmp"
	"strings"

	"mappipe/internal/level"
)

// The keys that tie an entity to a script: the entity's name there, the function that it calls, and its script
// object.
const (
	NameKey   = "name"
	CallKey   = "call"
	ObjectKey = "scriptobject"
)

// The names by which a script finds the world and the player.
const (
	WorldName  = "world"
	PlayerName = "player1"
)

// ScriptName returns the name by which a script finds an entity.
func ScriptName(e *level.Entity) string { return cmp.Or(e.Value(NameKey), e.Value("targetname")) }

// IsCallKey reports whether a key names a function of the script. Worldspawn can have several such keys.
func IsCallKey(class, key string) bool {
	return key == CallKey || class == "worldspawn" && strings.HasPrefix(key, CallKey)
}
