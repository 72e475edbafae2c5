package classes

import (
	"slices"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// usesByType holds the uses that follow from the type of a defined key. Links are left to [MapClasses.KindOf].
var usesByType = map[string]profile.Use{
	"vecline": profile.Place,
	"origin":  profile.Place,
	"axis":    profile.Places,
	"angle":   profile.Angles,
	"yaw":     profile.Yaw,
}

// UseOf returns what a key of a class holds, by the game's profile and then by the definitions.
func (c *Catalog) UseOf(game level.Game, class, key string) profile.Use {
	if use := game.Profile().UseOf(class, key); use != profile.Unlisted {
		return use
	}
	defined, _ := c.DefinedKey(game, class, key)
	if strings.HasPrefix(defined.Type, "color") {
		return profile.Plain
	}
	return usesByType[defined.Type]
}

// ImpliedKeys lists the keys of an entity's class that state a place or a direction even where they are missing, each
// with the value that it then has.
func (c *Catalog) ImpliedKeys(game level.Game, e *level.Entity) (pairs []level.Pair) {
	for _, row := range game.Profile().ImpliedFor(e) {
		pairs = append(pairs, level.Pair{Key: row.Key, Value: row.Value})
	}
	definition := c.definitions[e.Class()]
	if definition == nil || !game.Profile().UsesDefaults {
		return pairs
	}
	first := len(pairs)
	for key, defined := range definition.Keys {
		isTyped := usesByType[defined.Type] != profile.Unlisted && game.Profile().UseOf(e.Class(), key) == profile.Unlisted
		if isTyped && defined.Default != "" {
			pairs = append(pairs, level.Pair{Key: key, Value: defined.Default})
		}
	}
	slices.SortFunc(pairs[first:], func(a, b level.Pair) int { return strings.Compare(a.Key, b.Key) })
	return pairs
}
