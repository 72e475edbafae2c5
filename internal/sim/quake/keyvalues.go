package quake

import (
	"slices"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const (
	// MaxKeysPerEntity is how many keys can be set on one entity, or for one spawn.
	MaxKeysPerEntity = 1024
	// MaxTotalKeys is how many keys there can be at a time that the map does not have.
	MaxTotalKeys = 500_000
	// TooManyKeys is the format of the error at MaxTotalKeys.
	TooManyKeys = "more than the limit of %d keys are set in all"
)

// overrides holds what a script or a connection has set on an entity.
type overrides struct {
	keys   []level.Pair // in the order in which they were first set
	turned bool         // the entity's angles have been set
}

// HasRoomForKey is told of each new key. Now and then it counts the keys that are still there, and it reports
// whether their number is within MaxTotalKeys.
func HasRoomForKey(w *World) bool {
	w.keysEverSet++
	if w.keysEverSet%(MaxTotalKeys/10) != 0 {
		return true
	}
	count := 0
	for _, extension := range w.extensions {
		count += extension.NumKeys()
	}
	for e := range w.After(sim.Worldspawn - 1) {
		if o := w.overrides.Peek(e); o != nil {
			count += len(o.keys)
		}
		if e.SpawnedAt != nil {
			count += len(e.Source.Pairs)
		}
	}
	return count <= MaxTotalKeys
}

var playerKeys = []level.Pair{{Key: "classname", Value: "player"}, {Key: classes.NameKey, Value: classes.PlayerName}}

// MapKeys returns an entity's keys as the map has them.
func MapKeys(e *Entity) []level.Pair {
	if e.Source == nil {
		return playerKeys
	}
	return e.Source.Pairs
}

// FindKey returns the index of the last pair with a key, or -1.
func FindKey(pairs []level.Pair, key string, folds bool) int {
	for i := len(pairs) - 1; i >= 0; i-- {
		if pairs[i].Key == key || folds && strings.EqualFold(pairs[i].Key, key) {
			return i
		}
	}
	return -1
}

// foldsKeys reports whether case plays no part in an entity's keys.
func foldsKeys(w *World, e *Entity) bool {
	return w.Map.Profile().FoldsKeys || e.Extra != nil
}

// KeyValue returns a key's value as it has been set, or else as the map has it.
func KeyValue(w *World, e *Entity, key string) string {
	folds := foldsKeys(w, e)
	if o := w.overrides.Peek(e); o != nil {
		if i := FindKey(o.keys, key, folds); i >= 0 {
			return o.keys[i].Value
		}
	}
	if i := FindKey(MapKeys(e), key, folds); i >= 0 {
		return MapKeys(e)[i].Value
	}
	return ""
}

// KeyNumber is [KeyValue] as a number.
func KeyNumber(w *World, e *Entity, key string) float32 { return Atof(KeyValue(w, e, key)) }

// AllKeys returns all an entity's keys, each once and in order.
func AllKeys(w *World, e *Entity) []level.Pair {
	if o := w.overrides.Peek(e); o != nil {
		return level.Props(slices.Concat(MapKeys(e), o.keys))
	}
	return level.Props(MapKeys(e))
}

// SetKey sets one of an entity's keys. The fields that were read from the key do not change.
func SetKey(w *World, e *Entity, key, value string) {
	w.Extend()
	o := w.overrides.Get(e)
	folds := foldsKeys(w, e)
	if i := FindKey(MapKeys(e), key, folds); i >= 0 {
		key = MapKeys(e)[i].Key
	}
	switch i := FindKey(o.keys, key, folds); {
	case i >= 0:
		o.keys[i].Value = value
	case len(o.keys) < MaxKeysPerEntity:
		o.keys = append(o.keys, level.Pair{Key: key, Value: value})
		if !HasRoomForKey(w) {
			w.Fail(e, TooManyKeys, MaxTotalKeys)
		}
	default:
		w.Fail(e, "%s has had more than the limit of %d keys set", e, MaxKeysPerEntity)
	}
}

// ForgetKeys drops the keys that have been set on an entity.
func ForgetKeys(w *World, e *Entity) {
	if o := w.overrides.Peek(e); o != nil {
		o.keys = nil
	}
}
