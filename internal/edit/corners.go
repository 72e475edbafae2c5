package edit

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// This file deals with origins that mark the least corner of something, which
// after a turn is another corner: those of Quake's boxes, and of a train's stops.

// cornered is an entity with such an origin.
type cornered struct {
	*level.Entity
	// train is what stops there, or nil for a box.
	train  *level.Entity
	middle geom.Vec
}

// reach returns the way from the corner to the middle.
func (mv *mover) reach(e, train *level.Entity) geom.Vec {
	if train == nil {
		return classes.Offcentre(mv.m.Game, e.Class())
	}
	if _, known := mv.reaches[train]; !known {
		mv.reaches[train] = mv.shaper.GameBounds(mv.m, train).Size().Mul(0.5)
	}
	return mv.reaches[train]
}

func (mv *mover) findCornered(entities []*level.Entity) (all []cornered) {
	mv.reaches = map[*level.Entity]geom.Vec{}
	add := func(e, train *level.Entity) {
		if origin, ok := e.Vector("origin"); ok && decimal.AreFinite(new(mv.reach(e, train))[:]...) {
			all = append(all, cornered{e, train, origin.Add(mv.reach(e, train))})
		}
	}
	stops := map[string]*level.Entity{}
	for _, e := range slices.Backward(entities) {
		if name := e.Value("targetname"); name != "" && classes.IsCorner(e.Class()) {
			stops[name] = e
		}
	}
	for _, e := range entities {
		if mv.reach(e, nil) != (geom.Vec{}) {
			add(e, nil)
		}
		// Of trains that share a path, the first has it.
		for from, isTrain := e, classes.StopsByCorner(mv.m.Game, e.Class()); isTrain && stops[from.Value("target")] != nil; {
			name := from.Value("target")
			from, stops[name] = stops[name], nil
			add(from, e)
		}
	}
	return all
}

// refit gives the entities, which have been moved, the origins that put their middles where those went.
func (mv *mover) refit(all []cornered) {
	if len(all) > 0 && !mv.FitCorners {
		mv.Warn(diag.Errorf(mv.m.Pos(all[0].Line), "%s the corner of a box or a train, which will stand to another side of it now; --fit-corners makes up for that",
			diag.Count(len(all), "origin marks", "origins each mark")))
		return
	}
	clear(mv.reaches)
	for _, c := range all {
		mv.vector(keysOf(mv.m, c.Entity), "origin", func(geom.Vec) geom.Vec { return mv.Point(c.middle).Sub(mv.reach(c.Entity, c.train)) })
	}
}
