package mesh

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// baseNeighbours is how many larger brushes any brush may touch.
	baseNeighbours = 32
	// extraPairs is how many pairs the brushes that touch more may share out among them.
	extraPairs = 1 << 17
)

// findNeighbours tells each brush which others it touches. Pairs are found from their smaller brush, so a
// floor may bear any number of pillars, but a heap costs no more than a limit. It also puts
// them in order, the larger first, and returns their index.
func findNeighbours(occluders []occluder) *geom.BVH {
	slices.SortFunc(occluders, func(a, b occluder) int { return cmp.Or(cmp.Compare(b.size, a.size), b.order-a.order) })
	boxes := make([]geom.Box, len(occluders))
	for i := range occluders {
		boxes[i] = occluders[i].bounds
	}
	index := geom.NewBVH(boxes)
	var larger []*occluder
	// exceeds finds the larger brushes that one touches, until there are more than so many.
	exceeds := func(i, maxDist int) bool {
		larger = larger[:0]
		return index.AnyTouchingBefore(i, boxes[i].Grown(coplanarMargin), func(k int) bool {
			larger = append(larger, &occluders[k])
			return len(larger) > maxDist
		})
	}
	pair := func(occ *occluder) {
		occ.neighbours = append(occ.neighbours, larger...)
		if occ.isCrowded {
			return
		}
		for _, other := range larger {
			other.neighbours = append(other.neighbours, occ)
		}
	}
	var busy []int
	for i := range occluders {
		if exceeds(i, baseNeighbours) {
			busy = append(busy, i)
		} else {
			pair(&occluders[i])
		}
	}
	for _, i := range busy {
		occ := &occluders[i]
		occ.isCrowded = exceeds(i, baseNeighbours+extraPairs/len(busy))
		pair(occ)
	}
	return index
}
