package merge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file merges an entity's keys, one by one.

// keyTable holds an entity's keys by their canonical names. A key that repeats has all its values.
type keyTable struct {
	names  []string
	byName map[string][]match.Key
}

// keyTableOf returns the keys that are merged as keys. Ids, and the keys that refer to a layer or group, are not.
func keyTableOf(e *match.Entity) keyTable {
	t := keyTable{byName: make(map[string][]match.Key, len(e.Pairs))}
	for _, pair := range e.Pairs {
		k := e.KeyOf(pair)
		// In a .map file, mapversion tells the dialect.
		isID := e.IsBookkeeping(k.Name) && (k.Name != "mapversion" || e.VMF != nil)
		if isID || level.IsMembershipKey(k.Name) {
			continue
		}
		if t.byName[k.Name] == nil {
			t.names = append(t.names, k.Name)
		}
		t.byName[k.Name] = append(t.byName[k.Name], k)
	}
	return t
}

func sameValues(a, b []match.Key) bool {
	return slices.EqualFunc(a, b, func(a, b match.Key) bool { return a.Canonical == b.Canonical })
}

// isEditorState reports whether a key only says how the editor shows the map. Two values of such a key do not clash.
func isEditorState(name string) bool {
	return strings.HasPrefix(name, level.KeyLayer+"_") && name != level.KeyLayerOmitted || name == "mapversion"
}

// sameKeys reports whether two entities have the same keys, but for the editor's state. TrenchBroom gives every group
// an id for linking as it saves, so a new one is no edit.
func sameKeys(a, b *match.Entity) bool {
	tables := [...]keyTable{keyTableOf(a), keyTableOf(b)}
	for _, t := range tables {
		maps.DeleteFunc(t.byName, func(name string, _ []match.Key) bool {
			return isEditorState(name) || name == level.KeyLinkedID
		})
	}
	return maps.EqualFunc(tables[0].byName, tables[1].byName, sameValues)
}

// mergeKeys changes our keys, which the merged entity has, as they have changed theirs.
func mergeKeys(merged *level.Entity, in [3]*match.Entity, winner side) (found []*Clash) {
	if slices.Equal(in[base].Pairs, in[theirs].Pairs) {
		return nil
	}
	tables := bySide(func(s side) keyTable { return keyTableOf(in[s]) })
	names := weave(tables[ours].names, tables[theirs].names)
	replaced := map[string][]match.Key{}
	for _, name := range names {
		values := bySide(func(s side) []match.Key { return tables[s].byName[name] })
		result := settle(func(a, b side) bool { return sameValues(values[a], values[b]) })
		if name == "spawnflags" && areFlagsOfAnotherClass(in, result) {
			result = clashes
		}
		switch result {
		case takeTheirs:
			replaced[name] = values[theirs]
		case clashes:
			if value, isCombined := combine(name, values, in); isCombined {
				replaced[name] = []match.Key{{Pair: level.Pair{Key: spellingOf(values), Value: value}}}
			} else if !isEditorState(name) {
				found = append(found, keyClash(values))
				replaced[name] = values[winner]
			}
		}
	}
	replaceKeys(merged, in[ours], names, replaced)
	for i, pair := range merged.Pairs {
		name := in[ours].KeyOf(pair).Name
		was, is := tables[base].byName[name], tables[theirs].byName[name]
		if len(was) == 1 && len(is) == 1 {
			merged.Pairs[i].Text = mapfile.MergeComments(was[0].Text, pair.Text, is[0].Text)
		}
	}
	return found
}

// spellingOf returns a key as we spell it, or else as they or the base do.
func spellingOf(values [3][]match.Key) string {
	return slices.Concat(values[ours], values[theirs], values[base])[0].Key
}

// areFlagsOfAnotherClass reports whether one side has changed an entity's spawnflags, and only the other its class, in
// which the bits mean something else.
func areFlagsOfAnotherClass(in [3]*match.Entity, flags outcome) bool {
	class := settleValues(bySide(func(s side) string { return in[s].ClassName }))
	isOneSided := in[ours].ClassName != in[theirs].ClassName && in[ours].SpawnFlags() != in[theirs].SpawnFlags()
	return isOneSided && together(class, flags) == clashes && class != clashes
}

// replaceKeys gives some of an entity's keys other values, or none. A key keeps its line. A new key goes where the list
// of all names has it.
func replaceKeys(e *level.Entity, rules *match.Entity, names []string, replaced map[string][]match.Key) {
	counts := map[string]int{}
	mapfile.RemovePairs(e, func(pair level.Pair) bool {
		name := rules.KeyOf(pair).Name
		values, isReplaced := replaced[name]
		counts[name]++
		return isReplaced && counts[name] > len(values)
	})
	// Each key that we lack is put before the next key that we have.
	before := map[string][]level.Pair{}
	var pending []level.Pair
	for _, name := range names {
		values, isReplaced := replaced[name]
		switch {
		case counts[name] == 0:
			pending = append(pending, pairsOf(values)...)
		case !isReplaced || len(values) > 0:
			before[name] = pending
			pending = nil
		}
	}
	pairs := make([]level.Pair, 0, len(e.Pairs))
	for _, pair := range e.Pairs {
		name := rules.KeyOf(pair).Name
		pairs = append(pairs, before[name]...)
		delete(before, name)
		if values := replaced[name]; len(values) > 0 {
			pair.Value = values[0].Value
			replaced[name] = values[1:]
		}
		pairs = append(pairs, pair)
		counts[name]--
		if counts[name] == 0 {
			// They have repeated the key more often.
			pairs = append(pairs, pairsOf(replaced[name])...)
		}
	}
	e.SetPairs(append(pairs, pending...))
}

// pairsOf returns the pairs of some of their keys, for a place among ours.
func pairsOf(keys []match.Key) (pairs []level.Pair) {
	for _, k := range keys {
		pairs = append(pairs, level.Pair{Key: k.Key, Value: k.Value, Text: k.Text})
	}
	return pairs
}

// combine merges two new values of a key that holds several things, and reports whether it is such a key.
func combine(name string, values [3][]match.Key, in [3]*match.Entity) (value string, isCombined bool) {
	if len(values[base]) > 1 || len(values[ours]) > 1 || len(values[theirs]) > 1 {
		return "", false
	}
	texts := bySide(func(s side) string { return in[s].Value(spellingOf(values)) })
	switch name {
	case "spawnflags":
		// The bits mean something else in another class.
		if in[base].ClassName != in[ours].ClassName || in[base].ClassName != in[theirs].ClassName {
			return "", false
		}
		bits := bySide(func(s side) uint32 { return in[s].SpawnFlags() })
		changed := bits[base] ^ bits[theirs]
		return strconv.FormatUint(uint64(bits[ours]&^changed|bits[theirs]&changed), 10), true
	case "wad", "_wad", "_tb_textures":
		return combinePaths(texts)
	case level.KeyLinkedID:
		// An id that no other group shares links nothing.
		switch {
		case !in[theirs].IsLinked():
			return texts[ours], true
		case !in[ours].IsLinked():
			return texts[theirs], true
		}
	}
	return "", false
}

// combinePaths merges lists of paths between semicolons. It fails if both sides have dropped one path, since each may
// have put another in its place.
func combinePaths(texts [3]string) (value string, isCombined bool) {
	lists := bySide(func(s side) []string { return strings.FieldsFunc(texts[s], func(r rune) bool { return r == ';' }) })
	counts := map[string][3]bool{}
	for s, list := range lists {
		for _, path := range list {
			has := counts[path]
			has[s] = true
			counts[path] = has
		}
	}
	for _, has := range counts {
		if !has[ours] && !has[theirs] {
			return "", false
		}
	}
	paths := slices.DeleteFunc(weave(lists[ours], lists[theirs]), func(path string) bool {
		return counts[path][base] && counts[path][ours] != counts[path][theirs]
	})
	return strings.Join(paths, ";"), true
}

func keyClash(values [3][]match.Key) *Clash {
	texts := bySide(func(s side) *string {
		if len(values[s]) == 0 {
			return nil
		}
		return &values[s][len(values[s])-1].Value
	})
	key := spellingOf(values)
	clash := newClash("key", valuesClash(key, texts))
	clash.Key = key
	clash.Base = texts[base]
	clash.Ours = texts[ours]
	clash.Theirs = texts[theirs]
	return clash
}

// valuesClash says what the three values of a key are. Nil stands for a version without the key.
func valuesClash(key string, values [3]*string) string {
	shown := bySide(func(s side) string {
		if values[s] == nil {
			return "removed"
		}
		return diag.Quote(*values[s])
	})
	reason := fmt.Sprintf("%s is %s in ours, and %s in theirs", diag.Quote(key), shown[ours], shown[theirs])
	if values[base] != nil {
		reason += "; it was " + shown[base]
	}
	return reason
}
