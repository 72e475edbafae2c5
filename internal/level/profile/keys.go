package profile

import (
	"slices"
	"strings"
	"sync"
)

// Use is what a key's value is.
type Use uint8

// The uses of a key that holds no name and nothing that a move changes.
const (
	Unlisted Use = iota // the profile does not know the key
	Plain
)

// The uses of a key that holds a name.
const (
	OwnName     Use = iota + Plain + 1 // the name by which links reach the entity
	SpawnedName                        // the name of what the entity spawns
	Team                               // a name that ties together the entities that share it
	Fire
	Kill
	Path
	Teleport
	Aim
	Refers        // any other link: a parent, a filter, a master
	RefersOrClass // as Refers, but the value may also be a class
	OwnModel      // the entity's own name, where that stands for its brushes, and else a file
)

// The uses of a key that a move, a turn or a mirror changes.
const (
	Place       Use = iota + OwnModel + 1 // a point in the world
	PlaceOrZero                           // as Place, but 0 0 0 stands for none
	PlaceInXYZ                            // the x of a point in the world, whose y and z are in the keys of those names
	Places                                // points in the world, between commas
	Curve                                 // a count, and then points in the world in parentheses
	WorldMins                             // the mins of a box in the world, whose maxs are in a key of like name
	Mins                                  // as WorldMins, but for a box about the origin
	Height                                // the z of a point in the world
	Offset                                // a distance along each of the world's axes
	LocalOffset                           // a distance along each of the entity's own axes
	Lateral                               // a distance to the side of the entity
	Size                                  // lengths that are the same however the entity is turned
)

// The uses of a key that only a turn or a mirror changes.
const (
	Direction Use = iota + Size + 1 // a vector whose length is not a distance
	Angles                          // pitch, yaw and roll, with pitch positive down
	Mangle                          // yaw, pitch and roll, with pitch positive up
	Yaw                             // a yaw, or -1 and -2 for up and down
	MinYaw                          // where a range of yaws begins, which ends at the key "maxyaw"
	Matrix                          // nine numbers: forward, left and up
	Spin                            // how far or how fast something turns in pitch, yaw and roll
	YawSpin                         // how far or how fast something turns about z
	SpinAxis                        // the axis about which something turns
	Tied                            // depends on the world's axes in a way that no edit can follow
)

// IsSpatial reports whether a move, a turn or a mirror changes the value.
func (u Use) IsSpatial() bool { return u >= Place }

// IsDirection reports whether only a turn or a mirror changes the value.
func (u Use) IsDirection() bool { return u >= Direction }

// KeyRow says what some keys hold on some classes. A key that ends with "#" may have a number after it. In a game that
// ignores the case of keys they are in lower case.
type KeyRow struct {
	Use           Use
	Classes, Keys string
}

// KeyTable finds the use of a key. The first row that has the class and the key counts.
// Its index is built when it is first asked, since a run needs only one game's.
type KeyTable func() *keyIndex

type keyIndex struct {
	// exact and numbered hold the rows by their keys, and open those whose key has a "*".
	exact, numbered map[string][]keyEntry
	open            []keyEntry
}

// keyEntry is one key of a row.
type keyEntry struct {
	use     Use
	row     int
	classes Patterns
	key     string
}

// keyTable returns the table of some lists of rows, in their order.
func keyTable(lists ...[]KeyRow) KeyTable {
	return sync.OnceValue(func() *keyIndex { return newKeyIndex(slices.Concat(lists...)) })
}

func newKeyIndex(rows []KeyRow) *keyIndex {
	t := &keyIndex{exact: map[string][]keyEntry{}, numbered: map[string][]keyEntry{}}
	for i, row := range rows {
		entry := keyEntry{use: row.Use, row: i, classes: list(row.Classes)}
		for key := range strings.FieldsSeq(row.Keys) {
			entry.key = key
			switch stem, isNumbered := strings.CutSuffix(key, "#"); {
			case isNumbered:
				t.numbered[stem] = append(t.numbered[stem], entry)
			case strings.Contains(key, "*"):
				t.open = append(t.open, entry)
			default:
				t.exact[key] = append(t.exact[key], entry)
			}
		}
	}
	return t
}

// FoldKey returns the form in which the game compares a key.
func (n *Names) FoldKey(key string) string {
	if n.FoldsKeys {
		return strings.ToLower(key)
	}
	return key
}

// FoldName returns the form in which the game compares a name.
func (n *Names) FoldName(name string) string {
	if n.FoldsNames {
		return strings.ToLower(name)
	}
	return name
}

// UseOf returns what a key of a class holds.
func (p *Profile) UseOf(class, key string) Use {
	key = p.FoldKey(key)
	index := p.Keys()
	var first *keyEntry
	consider := func(entry *keyEntry) {
		if (first == nil || entry.row < first.row) && entry.classes.Has(class) {
			first = entry
		}
	}
	stem := strings.TrimRightFunc(key, func(r rune) bool { return r >= '0' && r <= '9' })
	for _, entries := range [...][]keyEntry{index.exact[key], index.numbered[stem]} {
		for i := range entries {
			consider(&entries[i])
		}
	}
	for i := range index.open {
		if matches(index.open[i].key, key) {
			consider(&index.open[i])
		}
	}
	if first == nil {
		return Unlisted
	}
	return first.use
}

// IsManagersOwn reports whether a key of a manager is no name.
func (n *Names) IsManagersOwn(key string) bool { return n.ManagerKeys.Has(strings.ToLower(key)) }

// ManagedName returns the name that a key of a manager stands for, and whether the class is a manager and the key is
// such a name. A name that is repeated has "#1" after it.
func (n *Names) ManagedName(class, key string) (name string, isName bool) {
	if !n.Managers.Has(class) || n.IsManagersOwn(key) {
		return "", false
	}
	name, _, _ = strings.Cut(key, "#")
	return name, name != ""
}
