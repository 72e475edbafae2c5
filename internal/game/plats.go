package game

import (
	"cmp"

	"mappipe/internal/geom"
	"mappipe/internal/sim"
)

var plats = map[string]sim.Action{"func_plat": spawnPlat}

const platLowTrigger = 1 // spawnflag

const (
	platLip        = 8  // that stays above the floor, and the field's reach above the top
	platInset      = 25 // of the field from the plat's sides
	platWait       = 3  // at the top, left alone
	platRiddenWait = 1  // at the top, after the rider has left
)

// A plat is drawn at the top, and its home is at the bottom.
func spawnPlat(w *sim.World, e *sim.Entity) {
	e.Pusher, e.Speed = true, cmp.Or(e.Speed, 150)
	drop := cmp.Or(e.Height, e.Box.Size()[2]-platLip)
	e.AwayAt, e.HomeAt = e.Origin, e.Origin.Sub(geom.Vec{2: drop})

	field := w.Helper(e)
	field.Box, field.Trigger, field.Touch = platField(e, drop), true, touchPlatField
	e.Field = field.Ref

	if e.Name.Set {
		// It counts as still rising, so it ignores riders until it has been used.
		e.Phase, e.Use = sim.Leaving, releasePlat
	} else {
		e.Origin = e.HomeAt
	}
}

func platField(e *sim.Entity, drop float64) geom.Box {
	box := e.Box.Grown(geom.Vec{-platInset, -platInset, 0})
	for k, size := range e.Box.Size().Vec2() {
		if size <= 2*platInset {
			box.Min[k] = e.Box.Centre()[k]
			box.Max[k] = box.Min[k] + 1
		}
	}
	box.Min[2], box.Max[2] = e.Box.Max[2]-drop, e.Box.Max[2]+platLip
	if e.Has(platLowTrigger) {
		box.Max[2] = box.Min[2] + platLip
	}
	return box
}

func releasePlat(w *sim.World, e, _ *sim.Entity) {
	e.Use = nil
	lowerPlat(w, e)
}

func touchPlatField(w *sim.World, field, other *sim.Entity) {
	switch plat := w.At(field.Owner); {
	case !other.IsPlayer() || other.Health <= 0:
	case plat.Phase == sim.Home:
		plat.Phase = sim.Leaving
		travel(w, plat, plat.AwayAt, platRaised)
	case plat.Phase == sim.Away:
		w.Schedule(plat, platRiddenWait, lowerPlat)
	}
}

func platRaised(w *sim.World, e *sim.Entity) {
	e.Phase = sim.Away
	w.Schedule(e, platWait, lowerPlat)
}

func lowerPlat(w *sim.World, e *sim.Entity) {
	e.Phase = sim.Returning
	travel(w, e, e.HomeAt, reachHome)
}
