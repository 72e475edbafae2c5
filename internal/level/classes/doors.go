package classes

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// DoorLeaf is what [GroupDoors] needs to know of a door.
type DoorLeaf struct {
	Box geom.Box // the door's bounds as it was drawn
	// Secret marks a secret door, which can join a group but starts none. DontLink marks a door that links no other
	// door into its group.
	Secret, DontLink bool
}

// CrossLink is a door that the chain of a second group has reached: the game's error "cross connected doors".
type CrossLink struct {
	Door, First, Second int // the door, and the masters of the two groups
	Last                int // the last door of the second chain, which the game's error names
}

// maxDoorsScanned is how many of the following doors are tested one by one, before the spatial index is used.
const maxDoorsScanned = 256

// GroupDoors links doors, given in file order, into groups as Quake's LinkDoors does. Each door that is in no
// group yet starts a group, and is its master and first member. A group grows as a chain: each member is the
// first later door that touches the previous member.
func GroupDoors(doors []DoorLeaf) (groups [][]int, crossLinks []CrossLink) {
	boxes := make([]geom.Box, len(doors))
	masters := make([]int, len(doors))
	for i, door := range doors {
		boxes[i] = door.Box
		masters[i] = -1
	}
	index := geom.NewBVH(boxes)
	nextTouching := func(last int) int {
		// Where many doors overlap, this scan avoids an index query that would find them all.
		near := boxes[last+1 : min(last+1+maxDoorsScanned, len(boxes))]
		if i := slices.IndexFunc(near, boxes[last].Touches); i >= 0 {
			return last + 1 + i
		}
		next := len(doors)
		index.Touching(boxes[last], func(k int) {
			if k > last {
				next = min(next, k)
			}
		})
		return next
	}
	for i, master := range doors {
		if masters[i] >= 0 || master.Secret {
			continue
		}
		group := []int{i}
		masters[i] = i
		for !master.DontLink {
			next := nextTouching(group[len(group)-1])
			if next == len(doors) {
				break
			}
			if masters[next] >= 0 {
				crossLinks = append(crossLinks, CrossLink{next, masters[next], i, group[len(group)-1]})
				break
			}
			masters[next] = i
			group = append(group, next)
		}
		groups = append(groups, group)
	}
	return groups, crossLinks
}

// The classes of the two keys.
const (
	SilverKey = "item_key1"
	GoldKey   = "item_key2"
)

// KeyOf returns the class of the key that a door needs, or "".
func KeyOf(door *level.Entity) string {
	return pick(door.SpawnFlags()&DoorGoldKey != 0, GoldKey, pick(door.SpawnFlags()&DoorSilverKey != 0, SilverKey, ""))
}

// KeyName returns the plain name of a key's class.
func KeyName(class string) string { return pick(class == GoldKey, "gold key", "silver key") }
