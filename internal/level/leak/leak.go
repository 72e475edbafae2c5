package leak

import (
	"cmp"
	"iter"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Leak is a path from an entity to the void.
type Leak struct {
	Entity *level.Entity
	// InVoid tells that the entity is out in the void itself, so there is no hole.
	InVoid bool
	// Hole is the middle of the opening, or else the entity's origin.
	Hole geom.Vec
	// Path leads from the entity's origin through the opening and out of the
	// level's bounds, and touches nothing solid.
	Path []geom.Vec
	// Exposed is the number of entities that the void reaches, and Sealed the number that are sealed in.
	Exposed, Sealed int
}

// occupant is an entity that the compiler takes to be inside the level.
type occupant struct {
	*level.Entity
	origin geom.Vec
}

// NoFillKey marks an entity that may stand in the void.
const NoFillKey = "_nofill"

// occupants yields those of some entities that the compiler takes to be inside the level, each with its region. An
// entity counts by its origin key, or else by the origin that the compiler gives it, unless that is 0 0 0.
func (s *Space) occupants(entities []*level.Entity) iter.Seq2[occupant, Region] {
	facts := s.m.Profile()
	pivots := level.Pivots{Map: s.m}
	return func(yield func(occupant, Region) bool) {
		for _, e := range entities {
			origin, isStated := e.Vector("origin")
			if pivot, isGiven := pivots.Of(e); isGiven && (!isStated || facts.PivotsOnTarget.Has(e.Class())) {
				origin = pivot
			}
			isExempt := origin == (geom.Vec{}) || e.IsWorld() || facts.MayStandInVoid(e)
			if !isExempt && !yield(occupant{e, origin}, s.At(origin)) {
				return
			}
		}
	}
}

// Exposes reports whether an entity makes the level leak.
func (s *Space) Exposes(e *level.Entity) bool {
	for _, region := range s.occupants([]*level.Entity{e}) {
		return region == Outside
	}
	return false
}

// SealsIn reports whether at least one of the entities is inside the level, and none makes the level leak.
func (s *Space) SealsIn(entities []*level.Entity) (isSealed bool) {
	for _, region := range s.occupants(entities) {
		if region == Outside {
			return false
		}
		isSealed = isSealed || region == Inside
	}
	return isSealed
}

// Leak returns a short path from one of the entities to the void, or nil if they are all sealed in or in solid.
func (s *Space) Leak(entities []*level.Entity) *Leak {
	var exposed []occupant
	sealed := 0
	for o, region := range s.occupants(entities) {
		switch region {
		case Outside:
			exposed = append(exposed, o)
		case Inside:
			sealed++
		}
	}
	if len(exposed) == 0 {
		return nil
	}
	// A hole matters more than an entity that was placed out in the void.
	var leak *Leak
	within := slices.DeleteFunc(slices.Clone(exposed), func(o occupant) bool { return s.isInTheOpen(o.origin) })
	if len(within) > 0 {
		leak = s.findHole(within)
	} else {
		leak = s.straightOut(exposed[0])
		leak.InVoid = true
	}
	leak.Exposed = len(exposed)
	leak.Sealed = sealed
	return leak
}

// findHole returns the leak of occupants that the void reaches through a hole. It tries the finer tree first,
// which locates the hole better but does not decide whether the level leaks.
func (s *Space) findHole(occupants []occupant) *Leak {
	for _, detail := range []detail{withEdges, withPortals} {
		if t, err := partition(s.brushes, detail); err == nil {
			if leak := t.findLeak(occupants); leak != nil {
				return leak
			}
		}
	}
	return s.straightOut(occupants[0])
}

// straightOut returns a leak that has no hole, and leads from an occupant straight out of the level.
func (s *Space) straightOut(o occupant) *Leak {
	return &Leak{Entity: o.Entity, Hole: o.origin, Path: s.leadOut([]geom.Vec{o.origin})}
}

// findLeak returns the leak of one of the occupants, or nil if none has a path to the void.
func (t *tree) findLeak(occupants []occupant) *Leak {
	var sources []int32
	occupantsByCell := map[int32][]occupant{}
	for _, o := range occupants {
		if cell, isEmpty := t.cellAt(o.origin); isEmpty && cell != void {
			occupantsByCell[cell] = append(occupantsByCell[cell], o)
			if len(occupantsByCell[cell]) == 1 {
				sources = append(sources, cell)
			}
		}
	}
	edges := t.cellEdges()
	path := t.shortestPath(edges, sources, occupantsByCell)
	if path == nil {
		return nil
	}
	points := make([]geom.Vec, 1, len(path)+1)
	for _, edge := range path {
		points = append(points, t.portals[edge/2].centre)
	}
	o := nearest(occupantsByCell[t.edgeTarget(path[0]^1)], points[1])
	points[0] = o.origin
	enclosed := t.minCut(edges, sources)
	out := slices.IndexFunc(path, func(edge int32) bool { return !enclosed[t.edgeTarget(edge)] })
	opening, inward := points[out+1], points[:out+2]
	// The nearest occupant with a clear line to the opening is the best guide to the opening.
	seeing := slices.DeleteFunc(slices.Clone(occupants), func(o occupant) bool { return !t.isClear(o.origin, opening) })
	if len(seeing) > 0 {
		o = nearest(seeing, opening)
		inward = []geom.Vec{o.origin, opening}
	}
	return &Leak{
		Entity: o.Entity,
		Hole:   t.holeCentre(path[out]/2, enclosed),
		Path:   append(t.straighten(inward), t.leadOut(points[out+1:])[1:]...),
	}
}

func nearest(occupants []occupant, to geom.Vec) occupant {
	return slices.MinFunc(occupants, func(a, b occupant) int {
		return cmp.Compare(a.origin.Sub(to).LenSqr(), b.origin.Sub(to).LenSqr())
	})
}
