package classes

import (
	"slices"

	"mappipe/internal/base/geom"
)

// DoorLeaf is a door, as far as the forming of groups goes.
type DoorLeaf struct {
	Box geom.Box // as it was drawn
	// Secret tells that it is a secret door, which can only be taken in, and Alone that it takes none in.
	Secret, DontLink bool
}

// CrossLink is a door that the chain of a second group has reached, which is an error to the game.
type CrossLink struct {
	Door, First, Second int // the door, and the masters of the two groups
	Last                int // of the second chain, on which the game lays the blame
}

// maxDoorsScanned is how many of the doors after one are tried in turn.
const maxDoorsScanned = 256

// GroupDoors forms doors, given in file order, into groups whose first is their
// master. Each door that is in no group yet starts one. It grows as a chain:
// each member is the first later door that touches the one before it.
func GroupDoors(doors []DoorLeaf) (groups [][]int, crossings []CrossLink) {
	boxes := make([]geom.Box, len(doors))
	masters := make([]int, len(doors))
	for i, door := range doors {
		boxes[i], masters[i] = door.Box, -1
	}
	index := geom.NewBVH(boxes)
	following := func(last int) int {
		// In a heap of doors this spares a search that would find them all.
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
		for masters[i] = i; !master.DontLink; {
			next := following(group[len(group)-1])
			if next == len(doors) {
				break
			}
			if masters[next] >= 0 {
				crossings = append(crossings, CrossLink{next, masters[next], i, group[len(group)-1]})
				break
			}
			masters[next] = i
			group = append(group, next)
		}
		groups = append(groups, group)
	}
	return groups, crossings
}
