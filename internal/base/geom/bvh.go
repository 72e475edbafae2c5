package geom

import (
	"cmp"
	"slices"
)

// BVH is a bounding volume hierarchy: a tree of boxes over numbered items. It does not change once built, so
// goroutines can share it.
type BVH struct {
	nodes []bvhNode // each branch is followed by its first child
}

type bvhNode struct {
	box    Box
	item   int32 // a leaf's item, or the lowest item under a branch
	second int32 // a branch's second child; 0 in a leaf
	after  int32 // the first node after this node's subtree
	axis   int8  // the axis along which the first child comes before the second
}

// maxDepth is above the depth of any tree, as no child has over 7/8 of its parent's items.
const maxDepth = 160

// NewBVH indexes items by their boxes.
func NewBVH(boxes []Box) *BVH {
	n := len(boxes)
	builder := bvhBuilder{
		boxes:   boxes,
		nodes:   make([]bvhNode, 0, 2*n),
		costs:   make([]float64, n),
		isFirst: make([]bool, n),
		spare:   make([]int32, n),
	}
	var orders [3][]int32
	for axis := range orders {
		orders[axis] = make([]int32, n)
		for i := range boxes {
			orders[axis][i] = int32(i)
			builder.costs[i] = boxes[i].Min[axis] + boxes[i].Max[axis]
		}
		slices.SortFunc(orders[axis], func(a, b int32) int {
			return cmp.Or(cmp.Compare(builder.costs[a], builder.costs[b]), int(a-b))
		})
	}
	if n > 0 {
		builder.build(orders)
	}
	return &BVH{builder.nodes}
}

// bvhBuilder holds a BVH that is being built, and the working space for building it.
type bvhBuilder struct {
	boxes   []Box
	nodes   []bvhNode
	costs   []float64
	isFirst []bool
	spare   []int32
}

// build adds the subtree for some items, which are given sorted along each axis. It splits them by the surface
// area heuristic.
func (b *bvhBuilder) build(orders [3][]int32) {
	self, n := len(b.nodes), len(orders[0])
	b.nodes = append(b.nodes, bvhNode{box: b.boxes[orders[0][0]], item: orders[0][0], after: int32(self + 2*n - 1)})
	if n == 1 {
		return
	}
	bestAxis := -1
	split := 0
	bestCost := 0.0
	minChildItems := (n + 7) / 8
	for axis, items := range orders {
		box := EmptyBox()
		for i, item := range slices.Backward(items) {
			box.include(&b.boxes[item])
			b.costs[i] = halfArea(&box) * float64(n-i)
		}
		b.nodes[self].box = box
		box = EmptyBox()
		for i, item := range items[:n-minChildItems] {
			box.include(&b.boxes[item])
			cost := halfArea(&box)*float64(i+1) + b.costs[i+1]
			if i+1 >= minChildItems && (bestAxis < 0 || cost < bestCost) {
				bestAxis = axis
				split = i + 1
				bestCost = cost
			}
		}
	}
	for i, item := range orders[bestAxis] {
		b.isFirst[item] = i < split
	}
	var firsts, seconds [3][]int32
	for axis, items := range orders {
		first, second := items[:0], b.spare[:0]
		for _, item := range items {
			if b.isFirst[item] {
				first = append(first, item)
			} else {
				second = append(second, item)
			}
		}
		copy(items[split:], second)
		firsts[axis] = items[:split]
		seconds[axis] = items[split:]
	}
	b.build(firsts)
	b.nodes[self].second = int32(len(b.nodes))
	b.nodes[self].axis = int8(bestAxis)
	b.build(seconds)
	b.nodes[self].item = min(b.nodes[self+1].item, b.nodes[b.nodes[self].second].item)
}

func halfArea(b *Box) float64 {
	x := b.Max[0] - b.Min[0]
	y := b.Max[1] - b.Min[1]
	z := b.Max[2] - b.Min[2]
	return x*y + y*z + z*x
}

// Touching calls visit for each item whose box touches the given box.
func (t *BVH) Touching(box Box, visit func(item int)) {
	t.AnyTouching(box, func(item int) bool {
		visit(item)
		return false
	})
}

// AnyTouching reports whether any item whose box touches the given box passes a test. It stops at the first item
// that passes.
func (t *BVH) AnyTouching(box Box, passes func(item int) bool) bool {
	return t.AnyTouchingBefore(len(t.nodes), box, passes)
}

// AnyTouchingBefore is [BVH.AnyTouching] for the items with a number below end. It spends no time on other items.
func (t *BVH) AnyTouchingBefore(end int, box Box, passes func(item int) bool) bool {
	for at := 0; at < len(t.nodes); {
		n := &t.nodes[at]
		if int(n.item) >= end || !n.box.touches(&box) {
			at = int(n.after)
			continue
		}
		at++
		if n.second == 0 && passes(int(n.item)) {
			return true
		}
	}
	return false
}

// AlongRay calls visit for each item whose box the ray hits within limit, roughly nearest first. Visit returns
// the limit for the rest of the traversal, and a negative limit ends the traversal.
func (t *BVH) AlongRay(ray *Ray, limit float64, visit func(item int) float64) {
	if len(t.nodes) == 0 {
		return
	}
	var stack [maxDepth]int32
	for depth := 1; depth > 0 && limit >= 0; {
		depth--
		at := stack[depth]
		switch n := &t.nodes[at]; {
		case !ray.hitsBox(&n.box, limit):
		case n.second == 0:
			limit = visit(int(n.item))
		default:
			near, far := at+1, n.second
			if ray.Direction[n.axis] < 0 {
				near, far = far, near
			}
			stack[depth] = far
			stack[depth+1] = near
			depth += 2
		}
	}
}
