package game

import (
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/decimal"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// maxSetKeys is how many keys can be set on one entity, or for one spawn.
const maxSetKeys = 1024

var playerKeys = []level.Pair{{Key: "classname", Value: "player"}, {Key: classes.NameKey, Value: classes.PlayerName}}

func givenKeys(e *sim.Entity) []level.Pair {
	if e.Source == nil {
		return playerKeys
	}
	return e.Source.Pairs
}

// findKey returns where the last pair with a key is, or -1.
func findKey(pairs []level.Pair, key string, folds bool) int {
	for i := len(pairs) - 1; i >= 0; i-- {
		if pairs[i].Key == key || folds && strings.EqualFold(pairs[i].Key, key) {
			return i
		}
	}
	return -1
}

// foldsKeys reports whether case plays no part in an entity's keys.
func foldsKeys(w *sim.World, e *sim.Entity) bool {
	return w.Map.Game.FoldsKeys() || kindOf(e) != nil
}

// keyOf returns a key as it has been set, or else as the map has it.
func keyOf(w *sim.World, e *sim.Entity, key string) string {
	folds := foldsKeys(w, e)
	if p := peek(w, e); p != nil {
		if i := findKey(p.keys, key, folds); i >= 0 {
			return p.keys[i].Value
		}
	}
	if i := findKey(givenKeys(e), key, folds); i >= 0 {
		return givenKeys(e)[i].Value
	}
	return ""
}

func numberOf(w *sim.World, e *sim.Entity, key string) float32 { return toNumber(keyOf(w, e, key)) }

func toNumber(text string) float32 {
	x, _ := decimal.Prefix(text)
	return float32(x)
}

// keysOf returns all an entity's keys, each once and in order.
func keysOf(w *sim.World, e *sim.Entity) []level.Pair {
	if p := peek(w, e); p != nil {
		return level.Props(slices.Concat(givenKeys(e), p.keys))
	}
	return level.Props(givenKeys(e))
}

func setKey(w *sim.World, e *sim.Entity, key, value string) {
	p, folds := partOf(w, e), foldsKeys(w, e)
	if i := findKey(givenKeys(e), key, folds); i >= 0 {
		key = givenKeys(e)[i].Key
	}
	switch i := findKey(p.keys, key, folds); {
	case i >= 0:
		p.keys[i].Value = value
	case len(p.keys) < maxSetKeys:
		p.keys = append(p.keys, level.Pair{Key: key, Value: value})
	default:
		w.Fail(e, "%s has had more than the limit of %d keys set", e, maxSetKeys)
	}
}
