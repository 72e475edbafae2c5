package space

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// Leak is a way from an entity to the void.
type Leak struct {
	Entity *level.Entity
	// Stray tells that the entity is out in the void itself, so there is no hole.
	Stray bool
	// Hole is the middle of the opening, or else the entity's origin.
	Hole geom.Vec
	// Path leads from the entity's origin through the opening and out of the
	// level's bounds, and touches nothing solid.
	Path []geom.Vec
	// Exposed is the number of entities that the void reaches, and Sealed of those that it does not.
	Exposed, Sealed int
}

// occupant is an entity that the compiler takes to be inside the level.
type occupant struct {
	*level.Entity
	origin geom.Vec
}

// Leak returns the shortest way from one of the entities to the void, or nil if
// they are all sealed in or buried. As in the compilers, an entity at 0 0 0 or
// with _nofill does not count, nor does one that the compiler replaces by brushes.
func (s *Space) Leak(entities []*level.Entity) *Leak {
	var exposed []occupant
	sealed := 0
	for _, e := range entities {
		origin, _ := e.Vector("origin")
		if origin == (geom.Vec{}) || e.IsWorld() || e.Number("_nofill") != 0 || e.Class() == "misc_external_map" {
			continue
		}
		switch s.At(origin) {
		case Outside:
			exposed = append(exposed, occupant{e, origin})
		case Inside:
			sealed++
		}
	}
	if len(exposed) == 0 {
		return nil
	}
	// The finer tree tells better where the hole is, but has no say in the verdict.
	leak := &Leak{Entity: exposed[0].Entity, Hole: exposed[0].origin, Path: []geom.Vec{exposed[0].origin}}
	for _, detail := range []detail{withEdges, withPortals} {
		if t, err := partition(s.walls, detail); err == nil {
			if traced := t.trace(exposed); traced != nil {
				leak = traced
				break
			}
		}
	}
	leak.Exposed, leak.Sealed = len(exposed), sealed
	return leak
}

// trace finds the way out for one of the occupants, or nil.
func (t *tree) trace(occupants []occupant) *Leak {
	var sources []int32
	tenant := map[int32]occupant{}
	for _, o := range occupants {
		cell, isEmpty := t.cellAt(o.origin)
		if isEmpty && cell == void {
			return &Leak{Entity: o.Entity, Stray: true, Hole: o.origin, Path: t.leadOut([]geom.Vec{o.origin})}
		}
		if _, taken := tenant[cell]; isEmpty && !taken {
			tenant[cell], sources = o, append(sources, cell)
		}
	}
	doorways := t.doorways()
	way := t.shortestWay(doorways, sources, tenant)
	if way == nil {
		return nil
	}
	o := tenant[t.beyond(way[0]^1)]
	points := []geom.Vec{o.origin}
	for _, doorway := range way {
		points = append(points, t.portals[doorway/2].centre)
	}
	if t.isInTheOpen(o.origin) {
		return &Leak{Entity: o.Entity, Stray: true, Hole: o.origin, Path: t.leadOut(points)}
	}
	enclosed := t.enclose(doorways, sources)
	out := slices.IndexFunc(way, func(doorway int32) bool { return !enclosed[t.beyond(doorway)] })
	path := t.straighten(points[:out+2])
	path = append(path, t.leadOut(points[out+1:])[1:]...)
	return &Leak{Entity: o.Entity, Hole: t.middleOf(way[out]/2, enclosed), Path: path}
}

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
func (t *tree) shortestWay(doorways [][]int32, sources []int32, tenant map[int32]occupant) (way []int32) {
	entered, reached := make([]int32, len(t.joined)), make([]bool, len(t.joined))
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
		from := tenant[s.cell].origin
		if s.doorway >= 0 {
			from = t.portals[s.doorway/2].centre
		}
		for _, doorway := range doorways[s.cell] {
			if to := t.beyond(doorway); !reached[to] {
				heap.Push(&open, step{s.length + t.portals[doorway/2].centre.Sub(from).Len(), to, doorway})
			}
		}
	}
	for cell := int32(void); reached[cell] && entered[cell] >= 0; cell = t.beyond(entered[cell] ^ 1) {
		way = append(way, entered[cell])
	}
	slices.Reverse(way)
	return way
}

// middleOf returns the middle of the opening that a portal is part of: all the
// portals around the enclosed cells that touch it or each other.
func (t *tree) middleOf(first int32, enclosed []bool) geom.Vec {
	rim, boxes := []int32{first}, []geom.Box{t.portals[first].bounds}
	for i, p := range t.portals {
		if enclosed[p.cells[0]] != enclosed[p.cells[1]] && int32(i) != first {
			rim, boxes = append(rim, int32(i)), append(boxes, p.bounds)
		}
	}
	index, taken := geom.NewBVH(boxes), map[int]bool{0: true}
	var sum geom.Vec
	area := 0.0
	for open := []int{0}; len(open) > 0; open = open[1:] {
		p := &t.portals[rim[open[0]]]
		sum, area = sum.Add(p.centre.Mul(p.area)), area+p.area
		index.Touching(p.bounds.Grown(geom.Vec{Crack, Crack, Crack}), func(i int) {
			if !taken[i] {
				taken[i], open = true, append(open, i)
			}
		})
	}
	return sum.Mul(1 / area)
}

// exits returns the points beyond the level that can be seen from p along an axis.
func (t *tree) exits(p geom.Vec) (found []geom.Vec) {
	for k := range 3 {
		for _, end := range []float64{min(t.bounds.Min[k], p[k]-margin), max(t.bounds.Max[k], p[k]+margin)} {
			exit := p
			if exit[k] = end; math.IsInf(end, 0) || !t.isClear(p, exit) {
				continue
			}
			found = append(found, exit)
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
			nearest := slices.MinFunc(exits, func(a, b geom.Vec) int { return cmp.Compare(a.Sub(p).Len(), b.Sub(p).Len()) })
			return append(t.straighten(points[:i+1]), nearest)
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
