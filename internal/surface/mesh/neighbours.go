package mesh

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// fewNeighbours is how many larger brushes any brush may touch.
	fewNeighbours = 32
	// crowdPairs is how many pairs the brushes that touch more may share out among them.
	crowdPairs = 1 << 17
)

// introduce tells each brush which others it touches. Pairs are found from their smaller brush, so a
// floor may bear any number of pillars, but a heap costs no more than a limit. It also puts
// them in order, the larger first, and returns their index.
func introduce(hiders []hider) *geom.BVH {
	slices.SortFunc(hiders, func(a, b hider) int { return cmp.Or(cmp.Compare(b.size, a.size), b.order-a.order) })
	boxes := make([]geom.Box, len(hiders))
	for i := range hiders {
		boxes[i] = hiders[i].bounds
	}
	index := geom.NewBVH(boxes)
	var larger []*hider
	// exceeds finds the larger brushes that one touches, until there are more than so many.
	exceeds := func(i, most int) bool {
		larger = larger[:0]
		return index.AnyTouchingBefore(i, boxes[i].Grown(slack), func(k int) bool {
			larger = append(larger, &hiders[k])
			return len(larger) > most
		})
	}
	pair := func(h *hider) {
		h.near = append(h.near, larger...)
		if h.isCrowded {
			return
		}
		for _, other := range larger {
			other.near = append(other.near, h)
		}
	}
	var busy []int
	for i := range hiders {
		if exceeds(i, fewNeighbours) {
			busy = append(busy, i)
		} else {
			pair(&hiders[i])
		}
	}
	for _, i := range busy {
		h := &hiders[i]
		h.isCrowded = exceeds(i, fewNeighbours+crowdPairs/len(busy))
		pair(h)
	}
	return index
}
