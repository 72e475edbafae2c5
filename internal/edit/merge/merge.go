// Package merge combines two people's edits of one map. The base, our version and their version go in, and one map
// comes out, with a list of the edits that clash.
//
// Package match pairs each side with the base, which gives one list of entities and one of primitives, each item with
// up to three versions. An item's fate is decided by itself first. Then the holds spread: an item that clashes is held,
// which keeps our version in place, and so is whatever cannot stand without it. Their version of each held item is
// parked in a layer that is omitted from export. So no edit is lost, and the result is always a map that an editor
// opens.
//
// The result is made of our map's objects, so the writers keep every byte of ours that need not change.
package merge

import (
	"cmp"

	"mappipe/internal/edit/match"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// side is one of the three versions of the map.
type side int

// The versions.
const (
	base side = iota
	ours
	theirs
)

func (s side) String() string { return [...]string{"the base", "ours", "theirs"}[s] }

// other returns ours for theirs, and theirs for ours.
func (s side) other() side { return ours + theirs - s }

var (
	allSides    = [...]side{base, ours, theirs}
	editedSides = [...]side{ours, theirs}
)

// merger is the state of one merge.
type merger struct {
	versions [3]*match.Version
	// pairings pairs the base with ours, and with theirs.
	pairings [3]*match.Pairing
	rules    *classes.MapClasses

	entities   *table[match.Entity, entity]
	primitives *table[match.Primitive, primitive]
	// hasTextureFiles tells that the textures are files, and not in a WAD or in Source's packs.
	hasTextureFiles bool
	// hammer is nil unless the maps are VMF files.
	hammer *hammerIDs
	// containerIDs gives out the numbers of layers and groups.
	containerIDs *numbering
	// lastAutomatic holds the last number that was given to an automatic name, by the name's stem.
	lastAutomatic map[string]int

	result *Result
}

// Maps merges two edited versions of a base map, which may be empty. All three maps are changed, and must not be used
// again. The rules tell which keys hold names.
func Maps(baseMap, ourMap, theirMap *level.Map, catalog *classes.Catalog) (*Result, error) {
	if err := harmonize([3]*level.Map{baseMap, ourMap, theirMap}); err != nil {
		return nil, err
	}
	m := &merger{rules: catalog.For(ourMap), result: &Result{Map: ourMap.With(nil)}, lastAutomatic: map[string]int{}}
	m.versions = [3]*match.Version(match.Read(baseMap, ourMap, theirMap))
	world := cmp.Or(ourMap.World(), new(level.Entity))
	m.hasTextureFiles = !ourMap.IsVMF() && world.Value("wad")+world.Value("_wad") == ""
	m.pair()
	if ourMap.IsVMF() {
		m.hammer = m.unifyHammerIDs()
	}
	for _, p := range m.primitives.all {
		m.decidePrimitive(p)
	}
	for _, e := range m.entities.all {
		m.decideEntity(e)
	}
	names := m.readNames()
	m.findNameClashes(names)
	m.spreadHolds()

	m.assemble()
	m.warnOfLostNames(names)
	m.warnOfOrder()
	m.park()
	return m.result, nil
}

// outcome says which side's value a three-way merge takes.
type outcome int

const (
	unchanged outcome = iota // neither side has changed the value
	takeOurs                 // only we have changed it, or both have changed it alike
	takeTheirs
	clashes
)

// settle merges one value, given a test of whether two sides have it alike.
func settle(same func(a, b side) bool) outcome {
	weChanged, theyChanged := !same(base, ours), !same(base, theirs)
	switch {
	case !weChanged && !theyChanged:
		return unchanged
	case !weChanged:
		return takeTheirs
	case !theyChanged, same(ours, theirs):
		return takeOurs
	}
	return clashes
}

// settleValues is [settle] for values that can be compared directly.
func settleValues[T comparable](values [3]T) outcome {
	return settle(func(a, b side) bool { return values[a] == values[b] })
}

// bySide returns a value for each version.
func bySide[T any](valueOf func(side) T) [3]T {
	return [3]T{valueOf(base), valueOf(ours), valueOf(theirs)}
}

// weave returns our list, with the items that only their list has. Each of those comes after the shared item that it
// follows in their list, and after our own additions there.
func weave[T comparable](ourList, theirList []T) []T {
	isOurs := make(map[T]bool, len(ourList))
	for _, item := range ourList {
		isOurs[item] = true
	}
	// followers has an entry for each shared item.
	followers := make(map[T][]T, len(theirList))
	var leading []T
	var anchor *T
	for i, item := range theirList {
		switch {
		case isOurs[item]:
			anchor = &theirList[i]
			followers[item] = nil
		case anchor == nil:
			leading = append(leading, item)
		default:
			followers[*anchor] = append(followers[*anchor], item)
		}
	}
	woven := make([]T, 0, max(len(ourList), len(theirList)))
	pending := leading
	for _, item := range ourList {
		if next, isShared := followers[item]; isShared {
			woven = append(woven, pending...)
			pending = next
		}
		woven = append(woven, item)
	}
	return append(woven, pending...)
}
