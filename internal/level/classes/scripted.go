package classes

import (
	"cmp"
	"strings"

	"mappipe/internal/level"
)

// The keys by which an entity is known to a script, and has one act for it.
const (
	NameKey   = "name"
	CallKey   = "call"
	ObjectKey = "scriptobject"
)

// The names that a script has for what is in every level.
const (
	WorldName  = "world"
	PlayerName = "player1"
)

// ScriptName returns the name by which a script finds an entity.
func ScriptName(e *level.Entity) string { return cmp.Or(e.Value(NameKey), e.Value("targetname")) }

// IsCallKey reports whether a key names a function of the script. The world can have several.
func IsCallKey(class, key string) bool {
	return key == CallKey || class == "worldspawn" && strings.HasPrefix(key, CallKey)
}
