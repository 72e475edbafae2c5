package geom

// PointIndex is a spatial index of points: a k-d tree, which is far quicker to build than a [BVH].
type PointIndex struct {
	// nodes holds each subtree with its root in the middle.
	nodes []pointNode
}

type pointNode struct {
	at   Vec
	item int32
	axis int8
}

// fewPoints is the most that are looked through, and not sorted further.
const fewPoints = 8

// NewPointIndex indexes points by their place in the list.
func NewPointIndex(points []Vec) *PointIndex {
	t := &PointIndex{make([]pointNode, len(points))}
	for i, p := range points {
		t.nodes[i] = pointNode{at: p, item: int32(i)}
	}
	arrange(t.nodes, BoxAround(points...))
	return t
}

func arrange(nodes []pointNode, bounds Box) {
	if len(nodes) <= fewPoints {
		return
	}
	size, axis, middle := bounds.Size(), 0, len(nodes)/2
	for k := range size {
		if size[k] > size[axis] {
			axis = k
		}
	}
	placeMiddle(nodes, axis)
	below, above := bounds, bounds
	nodes[middle].axis, below.Max[axis], above.Min[axis] = int8(axis), nodes[middle].at[axis], nodes[middle].at[axis]
	arrange(nodes[:middle], below)
	arrange(nodes[middle+1:], above)
}

// placeMiddle puts the median in the middle, with none greater before it and none less after it.
func placeMiddle(nodes []pointNode, axis int) {
	middle := len(nodes) / 2
	for low, high := 0, len(nodes)-1; low < high; {
		pivot, i, k := nodes[middle].at[axis], low, high
		for i <= k {
			for nodes[i].at[axis] < pivot {
				i++
			}
			for nodes[k].at[axis] > pivot {
				k--
			}
			if i <= k {
				nodes[i], nodes[k] = nodes[k], nodes[i]
				i, k = i+1, k-1
			}
		}
		if k < middle {
			low = i
		}
		if i > middle {
			high = k
		}
	}
}

// Within calls visit for each point in a box.
func (t *PointIndex) Within(box Box, visit func(item int)) { within(t.nodes, &box, visit) }

func within(nodes []pointNode, box *Box, visit func(item int)) {
	for len(nodes) > fewPoints {
		middle := len(nodes) / 2
		n := &nodes[middle]
		switch x := n.at[n.axis]; {
		case box.Max[n.axis] < x:
			nodes = nodes[:middle]
		case box.Min[n.axis] > x:
			nodes = nodes[middle+1:]
		default:
			within(nodes[:middle], box, visit)
			n.offer(box, visit)
			nodes = nodes[middle+1:]
		}
	}
	for i := range nodes {
		nodes[i].offer(box, visit)
	}
}

func (n *pointNode) offer(box *Box, visit func(item int)) {
	p := &n.at
	if p[0] >= box.Min[0] && p[0] <= box.Max[0] && p[1] >= box.Min[1] && p[1] <= box.Max[1] && p[2] >= box.Min[2] && p[2] <= box.Max[2] {
		visit(int(n.item))
	}
}
