package quake

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const (
	// maxSetKeys is how many keys can be set on one entity, or for one spawn.
	maxSetKeys = 1024
	// maxKeysInAll is how many there can be at a time that the map does not have.
	maxKeysInAll = 500_000
	tooManyKeys  = "more than the limit of %d keys are set in all"
)

// hasRoomForKey is told of each new key, and now and then counts those that are still there.
func hasRoomForKey(w *sim.World) bool {
	l := logicOf(w)
	l.newKeys++
	if l.newKeys%(maxKeysInAll/10) != 0 {
		return true
	}
	count := 0
	if l.machine != nil {
		count = l.machine.CountSpawnArgs()
	}
	for e := range w.After(sim.Worldspawn - 1) {
		if p := peek(w, e); p != nil {
			count += len(p.keys)
		}
		if e.SpawnedAt != nil {
			count += len(e.Source.Pairs)
		}
	}
	return count <= maxKeysInAll
}

var playerKeys = []level.Pair{{Key: "classname", Value: "player"}, {Key: classes.NameKey, Value: classes.PlayerName}}

func mapKeys(e *sim.Entity) []level.Pair {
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
	return w.Map.Game.FoldsKeys() || classDefOf(e) != nil
}

// keyValue returns a key as it has been set, or else as the map has it.
func keyValue(w *sim.World, e *sim.Entity, key string) string {
	folds := foldsKeys(w, e)
	if p := peek(w, e); p != nil {
		if i := findKey(p.keys, key, folds); i >= 0 {
			return p.keys[i].Value
		}
	}
	if i := findKey(mapKeys(e), key, folds); i >= 0 {
		return mapKeys(e)[i].Value
	}
	return ""
}

func keyNumber(w *sim.World, e *sim.Entity, key string) float32 { return atof(keyValue(w, e, key)) }

func atof(text string) float32 {
	x, _ := decimal.ParsePrefix(text)
	return float32(x)
}

// allKeys returns all an entity's keys, each once and in order.
func allKeys(w *sim.World, e *sim.Entity) []level.Pair {
	if p := peek(w, e); p != nil {
		return level.Props(slices.Concat(mapKeys(e), p.keys))
	}
	return level.Props(mapKeys(e))
}

func setKey(w *sim.World, e *sim.Entity, key, value string) {
	p := partOf(w, e)
	folds := foldsKeys(w, e)
	if i := findKey(mapKeys(e), key, folds); i >= 0 {
		key = mapKeys(e)[i].Key
	}
	switch i := findKey(p.keys, key, folds); {
	case i >= 0:
		p.keys[i].Value = value
	case len(p.keys) < maxSetKeys:
		p.keys = append(p.keys, level.Pair{Key: key, Value: value})
		if !hasRoomForKey(w) {
			w.Fail(e, tooManyKeys, maxKeysInAll)
		}
	default:
		w.Fail(e, "%s has had more than the limit of %d keys set", e, maxSetKeys)
	}
}
