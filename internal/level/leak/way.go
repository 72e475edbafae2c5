package leak

import (
	"cmp"
	"container/heap"
	"slices"

	"mappipe/internal/base/geom"
)

// step is the arrival in a cell on a way from an entity.
type step struct {
	length  float64
	cell    int32
	doorway int32 // -1 in the entity's own cell
}

type steps []step

func (s steps) Len() int { return len(s) }
func (s steps) Less(i, k int) bool {
	return cmp.Or(cmp.Compare(s[i].length, s[k].length), cmp.Compare(s[i].cell, s[k].cell)) < 0
}
func (s steps) Swap(i, k int) { s[i], s[k] = s[k], s[i] }
func (s *steps) Push(x any)   { *s = append(*s, x.(step)) }
func (s *steps) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}

// shortestWay returns the doorways from the nearest source to the void, or nil.
func (t *tree) shortestWay(doorways [][]int32, sources []int32, tenants map[int32][]occupant) (way []int32) {
	entered := make([]int32, len(t.joined))
	reached := make([]bool, len(t.joined))
	var open steps
	for _, source := range sources {
		heap.Push(&open, step{0, source, -1})
	}
	for len(open) > 0 && !reached[void] {
		s := heap.Pop(&open).(step)
		if reached[s.cell] {
			continue
		}
		entered[s.cell], reached[s.cell] = s.doorway, true
		here := tenants[s.cell]
		if s.doorway >= 0 {
			here = []occupant{{origin: t.portals[s.doorway/2].centre}}
		}
		for _, doorway := range doorways[s.cell] {
			if to := t.beyond(doorway); !reached[to] {
				centre := t.portals[doorway/2].centre
				from := nearest(here, centre).origin
				heap.Push(&open, step{s.length + centre.Sub(from).Len(), to, doorway})
			}
		}
	}
	for cell := int32(void); reached[cell] && entered[cell] >= 0; cell = t.beyond(entered[cell] ^ 1) {
		way = append(way, entered[cell])
	}
	slices.Reverse(way)
	return way
}

// exits returns the points beyond the level that can be seen from p along an axis.
func (t *tree) exits(p geom.Vec) (found []geom.Vec) {
	for k := range 3 {
		for _, end := range []float64{min(t.bounds.Min[k], p[k]-margin), max(t.bounds.Max[k], p[k]+margin)} {
			exit := p
			exit[k] = end
			if t.isClear(p, exit) {
				found = append(found, exit)
			}
		}
	}
	return found
}

// isInTheOpen reports whether the void is on most sides of a point.
func (t *tree) isInTheOpen(p geom.Vec) bool { return len(t.exits(p)) > 3 }

// leadOut follows a way until there is a straight line out of the level.
func (t *tree) leadOut(points []geom.Vec) []geom.Vec {
	for i, p := range points {
		if exits := t.exits(p); len(exits) > 0 {
			exit := slices.MinFunc(exits, func(a, b geom.Vec) int { return cmp.Compare(a.Sub(p).Len(), b.Sub(p).Len()) })
			return append(t.straighten(points[:i+1]), exit)
		}
	}
	return t.straighten(points)
}

// straighten drops the points of a way that a straight line can do without.
func (t *tree) straighten(points []geom.Vec) []geom.Vec {
	kept := []geom.Vec{points[0]}
	for i := 1; i < len(points); i++ {
		if i == len(points)-1 || !t.isClear(kept[len(kept)-1], points[i+1]) {
			kept = append(kept, points[i])
		}
	}
	return kept
}
