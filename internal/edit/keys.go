// Package edit changes entities in place. Entities of a map go in, and come out with other keys, names or textures,
// transformed, or with the faults of their brushes repaired where only one repair is possible.
//
// Textures stay locked to their faces, and links follow their names. A value is replaced only if it changes, so that a
// writer can keep all other bytes.
package edit

import (
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// keyEditor reads and writes an entity's keys, ignoring their case if the game does.
type keyEditor struct {
	*level.Entity
	ignoresCase bool
}

func editKeys(m *level.Map, e *level.Entity) keyEditor { return keyEditor{e, m.Profile().FoldsKeys} }

func (k keyEditor) matches(pair level.Pair, key string) bool {
	return pair.Key == key || k.ignoresCase && strings.EqualFold(pair.Key, key)
}

// lastIndex returns the index of the last pair with a key, which is the pair that the game obeys, or -1.
func (k keyEditor) lastIndex(key string) int {
	for i, pair := range slices.Backward(k.Pairs) {
		if k.matches(pair, key) {
			return i
		}
	}
	return -1
}

func (k keyEditor) get(key string) string {
	if i := k.lastIndex(key); i >= 0 {
		return k.Pairs[i].Value
	}
	return ""
}

// set changes every pair of a repeated key, since the game reads the last and TrenchBroom the first.
func (k keyEditor) set(key, value string) {
	if k.lastIndex(key) < 0 {
		k.Pairs = append(k.Pairs, level.Pair{Key: key})
	}
	for i, pair := range k.Pairs {
		if k.matches(pair, key) {
			k.Pairs[i].Value = value
		}
	}
}

func (k keyEditor) unset(key string) {
	mapfile.RemovePairs(k.Entity, func(pair level.Pair) bool { return k.matches(pair, key) })
}

// Set gives a key a value.
func Set(m *level.Map, e *level.Entity, key, value string) { editKeys(m, e).set(key, value) }

// Unset removes a key.
func Unset(m *level.Map, e *level.Entity, key string) { editKeys(m, e).unset(key) }

// RenameKey gives a key another name on the line that it has, and reports whether the entity has the key. If the entity
// has the new key too, with another value, that is an error, since one of the two values would be lost.
func RenameKey(m *level.Map, e *level.Entity, oldKey, newKey string) (hasKey bool, err error) {
	k := editKeys(m, e)
	old, rival := k.lastIndex(oldKey), k.lastIndex(newKey)
	switch {
	case old < 0:
		return false, nil
	case rival >= 0 && rival != old && k.get(oldKey) == k.get(newKey):
		k.unset(oldKey)
		return true, nil
	case rival >= 0 && rival != old:
		return true, diag.Errorf(m.Pos(mapfile.PairSource(e, rival).Line),
			"%s has %s already, with another value; --unset it first, or leave the entity out with --where",
			e, diag.Quote(newKey))
	}
	for i, pair := range e.Pairs {
		if k.matches(pair, oldKey) {
			e.Pairs[i].Key = newKey
		}
	}
	e.SetPairs(e.Pairs)
	e.VMF = vmf.WithKeyRenamed(e.VMF, oldKey, newKey)
	return true, nil
}

// ChangeFlags sets some bits of the spawnflags and clears others.
func ChangeFlags(m *level.Map, e *level.Entity, set, cleared uint32) {
	k := editKeys(m, e)
	old, _ := decimal.ParsePrefix(k.get("spawnflags"))
	if flags := level.Bits(old)&^cleared | set; flags != level.Bits(old) {
		k.set("spawnflags", strconv.FormatUint(uint64(flags), 10))
	}
}
