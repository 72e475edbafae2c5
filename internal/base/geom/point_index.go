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

// maxLeafPoints is the size up to which a subtree is searched linearly, and not split further.
const maxLeafPoints = 8

// NewPointIndex indexes points. A point's item number is its index in the slice.
func NewPointIndex(points []Vec) *PointIndex {
	t := &PointIndex{make([]pointNode, len(points))}
	for i, p := range points {
		t.nodes[i] = pointNode{at: p, item: int32(i)}
	}
	buildKDTree(t.nodes, BoxAround(points...))
	return t
}

func buildKDTree(nodes []pointNode, bounds Box) {
	if len(nodes) <= maxLeafPoints {
		return
	}
	size := bounds.Size()
	axis := 0
	middle := len(nodes) / 2
	for k := range size {
		if size[k] > size[axis] {
			axis = k
		}
	}
	selectMedian(nodes, axis)
	below, above := bounds, bounds
	nodes[middle].axis = int8(axis)
	below.Max[axis] = nodes[middle].at[axis]
	above.Min[axis] = nodes[middle].at[axis]
	buildKDTree(nodes[:middle], below)
	buildKDTree(nodes[middle+1:], above)
}

// selectMedian puts the median along an axis in the middle, with no greater node before it and no lesser node
// after it.
func selectMedian(nodes []pointNode, axis int) {
	middle := len(nodes) / 2
	for low, high := 0, len(nodes)-1; low < high; {
		pivot := nodes[middle].at[axis]
		i := low
		k := high
		for i <= k {
			for nodes[i].at[axis] < pivot {
				i++
			}
			for nodes[k].at[axis] > pivot {
				k--
			}
			if i <= k {
				nodes[i], nodes[k] = nodes[k], nodes[i]
				i++
				k--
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

// NearSegment calls visit for each point that is within distance of a line segment on every axis. It may also
// visit points that are further away.
func (t *PointIndex) NearSegment(from, to Vec, distance float64, visit func(item int)) {
	s := segmentSearch{from, to.Sub(from), distance, BoxAround(from, to).Grown(Vec{distance, distance, distance}), visit}
	s.descend(t.nodes, 0, 1)
}

type segmentSearch struct {
	from, delta Vec
	distance    float64
	bounds      Box
	visit       func(item int)
}

// descend searches a subtree. Start and end are the fractions of the segment between which it comes near the
// subtree.
func (s *segmentSearch) descend(nodes []pointNode, start, end float64) {
	for len(nodes) > maxLeafPoints {
		middle := len(nodes) / 2
		switch n := &nodes[middle]; {
		case s.bounds.Max[n.axis] < n.at[n.axis]:
			nodes = nodes[:middle]
		case s.bounds.Min[n.axis] > n.at[n.axis]:
			nodes = nodes[middle+1:]
		default:
			s.descendBoth(nodes, start, end)
			return
		}
	}
	for i := range nodes {
		s.visitIfNear(&nodes[i])
	}
}

// descendBoth searches a subtree when the segment may lie on both sides of the subtree's root.
func (s *segmentSearch) descendBoth(nodes []pointNode, start, end float64) {
	middle := len(nodes) / 2
	n := &nodes[middle]
	s.visitIfNear(n)
	for _, side := range [...]float64{1, -1} {
		// The range of fractions t is clipped to where base + slope*t is not above 0.
		base := side*(s.from[n.axis]-n.at[n.axis]) - s.distance
		slope := side * s.delta[n.axis]
		half := nodes[:middle]
		first := start
		last := end
		if side < 0 {
			half = nodes[middle+1:]
		}
		startsOut := base+slope*start > 0
		endsOut := base+slope*end > 0
		switch {
		case startsOut && endsOut:
			continue
		case startsOut:
			first = -base / slope
		case endsOut:
			last = -base / slope
		}
		s.descend(half, first, last)
	}
}

func (s *segmentSearch) visitIfNear(n *pointNode) {
	if s.bounds.contains(&n.at) {
		s.visit(int(n.item))
	}
}
