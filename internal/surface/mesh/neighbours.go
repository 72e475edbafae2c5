package mesh

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// baseNeighbours is how many larger brushes any brush may touch.
	baseNeighbours = 32
	// extraPairs is how many further pairs are shared out among the brushes that touch more than baseNeighbours.
	extraPairs = 1 << 17
)

// findNeighbours records for each brush which other brushes it touches. Each pair is found from its smaller
// brush, so a floor may bear any number of pillars, but a heap costs no more than a limit. It also sorts the
// occluders, the largest first, and returns their spatial index.
func findNeighbours(occluders []occluder) *geom.BVH {
	slices.SortFunc(occluders, func(a, b occluder) int { return cmp.Or(cmp.Compare(b.size, a.size), b.order-a.order) })
	boxes := make([]geom.Box, len(occluders))
	for i := range occluders {
		boxes[i] = occluders[i].bounds
	}
	index := geom.NewBVH(boxes)
	var larger []*occluder
	// exceeds collects the larger brushes that brush i touches, and stops and returns true once there are more than
	// limit.
	exceeds := func(i, limit int) bool {
		larger = larger[:0]
		return index.AnyTouchingBefore(i, boxes[i].Grown(coplanarMargin), func(k int) bool {
			larger = append(larger, &occluders[k])
			return len(larger) > limit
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
