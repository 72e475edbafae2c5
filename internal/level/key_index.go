package level

import "strings"

// This file finds a key among an entity's pairs.

// maxUnindexedPairs is the most pairs for which a linear search is faster than a hash table.
const maxUnindexedPairs = 64

// keyIndex holds the last position of each key among the first count pairs of an entity. An index never changes, so
// copies of the entity share it.
type keyIndex struct {
	positions map[string]int
	count     int
	foldCase  bool
}

// SetPairs replaces the entity's pairs. Callers may change values and append pairs directly, but must use SetPairs for
// any other change. It indexes a long list of pairs, because some keys are looked up once for each brush.
func (e *Entity) SetPairs(pairs []Pair) {
	e.Pairs = pairs
	e.index = nil
	if len(pairs) <= maxUnindexedPairs {
		return
	}
	e.index = &keyIndex{positions: make(map[string]int, len(pairs)), count: len(pairs), foldCase: e.VMF != nil}
	for i := range pairs {
		e.index.positions[e.index.normalize(pairs[i].Key)] = i
	}
}

func (x *keyIndex) normalize(key string) string {
	if x.foldCase {
		return strings.ToLower(key)
	}
	return key
}

// find returns the position of the last pair that has the key, or -1.
func (e *Entity) find(key string) int {
	foldCase := e.VMF != nil
	indexed := 0
	if x := e.index; x != nil && x.foldCase == foldCase && x.count <= len(e.Pairs) {
		indexed = x.count
	}
	for i := len(e.Pairs) - 1; i >= indexed; i-- {
		if e.Pairs[i].Key == key || foldCase && strings.EqualFold(e.Pairs[i].Key, key) {
			return i
		}
	}
	if indexed > 0 {
		if i, found := e.index.positions[e.index.normalize(key)]; found {
			return i
		}
	}
	return -1
}
