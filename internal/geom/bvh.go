package geom

import (
	"cmp"
	"slices"
)

// BVH is a spatial index: a tree of boxes over numbered items. It does not
// change once built, so goroutines can share it.
type BVH struct {
	nodes []node // each branch is followed by its first child
}

type node struct {
	box    Box
	item   int32 // of a leaf
	second int32 // a branch's second child; 0 in a leaf
	after  int32 // the first node that is not under this one
	axis   int8  // along which the first child comes before the second
}

// maxDepth is above the depth of any tree, as no child has over 7/8 of its parent's items.
const maxDepth = 160

// NewBVH indexes items by their boxes.
func NewBVH(boxes []Box) *BVH {
	tree := &BVH{nodes: make([]node, 0, 2*len(boxes))}
	items := make([]int32, len(boxes))
	for i := range items {
		items[i] = int32(i)
	}
	if len(items) > 0 {
		tree.grow(boxes, items, make([]float64, len(items)))
	}
	return tree
}

// grow adds the subtree for the items, split where rays will meet the least surface.
func (t *BVH) grow(boxes []Box, items []int32, costs []float64) {
	self := len(t.nodes)
	t.nodes = append(t.nodes, node{box: boxes[items[0]], item: items[0], after: int32(self + 2*len(items) - 1)})
	if len(items) == 1 {
		return
	}
	order := func(axis int) {
		slices.SortFunc(items, func(a, b int32) int {
			return cmp.Or(cmp.Compare(boxes[a].Min[axis]+boxes[a].Max[axis], boxes[b].Min[axis]+boxes[b].Max[axis]), cmp.Compare(a, b))
		})
	}
	bestAxis, bestSplit, bestCost := -1, 0, 0.0
	least := (len(items) + 7) / 8
	for axis := range 3 {
		order(axis)
		box := EmptyBox()
		for i, item := range slices.Backward(items) {
			box = box.Union(boxes[item])
			costs[i] = halfArea(box) * float64(len(items)-i)
		}
		t.nodes[self].box = box
		box = EmptyBox()
		for i, item := range items[:len(items)-least] {
			box = box.Union(boxes[item])
			cost := halfArea(box)*float64(i+1) + costs[i+1]
			if i+1 >= least && (bestAxis < 0 || cost < bestCost) {
				bestAxis, bestSplit, bestCost = axis, i+1, cost
			}
		}
	}
	order(bestAxis)
	t.grow(boxes, items[:bestSplit], costs)
	t.nodes[self].second, t.nodes[self].axis = int32(len(t.nodes)), int8(bestAxis)
	t.grow(boxes, items[bestSplit:], costs)
}

func halfArea(b Box) float64 {
	x, y, z := b.Size().Elem()
	return x*y + y*z + z*x
}

// Touching calls visit for each item whose box touches the given one.
func (t *BVH) Touching(box Box, visit func(item int)) {
	for at := 0; at < len(t.nodes); {
		n := &t.nodes[at]
		if !n.box.meets(&box) {
			at = int(n.after)
			continue
		}
		if at++; n.second == 0 {
			visit(int(n.item))
		}
	}
}

// Along calls visit for each item whose box the ray meets within limit, nearer
// ones roughly first. Visit returns the limit for the rest of the walk, and a
// negative one ends it.
func (t *BVH) Along(ray *Ray, limit float64, visit func(item int) float64) {
	if len(t.nodes) == 0 {
		return
	}
	var stack [maxDepth]int32
	for depth := 1; depth > 0 && limit >= 0; {
		depth--
		at := stack[depth]
		switch n := &t.nodes[at]; {
		case !ray.meets(&n.box, limit):
		case n.second == 0:
			limit = visit(int(n.item))
		default:
			near, far := at+1, n.second
			if ray.Direction[n.axis] < 0 {
				near, far = far, near
			}
			stack[depth], stack[depth+1] = far, near
			depth += 2
		}
	}
}
