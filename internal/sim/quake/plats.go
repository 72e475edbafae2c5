package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/profile"
	"mappipe/internal/sim"
)

var plats = family{"func_plat": spawnPlat}

const platLowTrigger = 1 // spawnflag

const (
	platReach      = 8  // how far the trigger field reaches above the top
	platInset      = 25 // how far the trigger field is from the plat's sides
	platDamage     = 1
	platWait       = 3 // at the top, left alone
	platRiddenWait = 1 // at the top, after the rider has left
)

// spawnPlat readies a plat. It is drawn at the top, and its home is at the bottom.
func spawnPlat(w *World, e *Entity) {
	InitPusher(e, blockPlat)
	e.Speed = cmp.Or(e.Speed, 150)
	depth := cmp.Or(e.Height, e.Box.Size()[2]-profile.PlatLip)
	e.Pos2 = e.Origin
	e.Pos1 = e.Origin.Sub(geom.Vec{2: depth})

	e.TriggerField = spawnTriggerField(w, e, platField(e, depth), sim.TouchPlayer, touchPlatField)

	if e.TargetName.Set {
		// The plat counts as still rising, so it ignores riders until it has been used.
		e.Phase = sim.Leaving
		e.Use = releasePlat
	} else {
		e.Origin = e.Pos1
	}
}

// platField returns the box of the trigger field of a plat that travels down by depth.
func platField(e *Entity, depth float64) geom.Box {
	box := e.Box.Grown(geom.Vec{-platInset, -platInset, 0})
	for k, size := range e.Box.Size().Vec2() {
		if size <= 2*platInset {
			box.Min[k] = e.Box.Centre()[k]
			box.Max[k] = box.Min[k] + 1
		}
	}
	box.Min[2] = e.Box.Max[2] - depth
	box.Max[2] = e.Box.Max[2] + platReach
	if e.HasSpawnFlag(platLowTrigger) {
		box.Max[2] = box.Min[2] + platReach
	}
	return box
}

// releasePlat lowers a named plat at its first use. From then on it works as any plat does.
func releasePlat(w *World, e, _ *Entity) {
	e.Use = nil
	lowerPlat(w, e)
}

func touchPlatField(w *World, field, other *Entity) {
	switch plat := w.At(field.Owner); {
	case !other.IsPlayer() || other.Health <= 0:
	case plat.Phase == sim.Home:
		raisePlat(w, plat)
	case plat.Phase == sim.Away:
		w.SetThink(plat, platRiddenWait, lowerPlat)
	}
}

func raisePlat(w *World, e *Entity) {
	e.Phase = sim.Leaving
	calcMove(w, e, e.Pos2, platRaised)
}

func blockPlat(w *World, e, victim *Entity) {
	DamageBy(w, victim, e, platDamage)
	if e.Phase == sim.Leaving {
		lowerPlat(w, e)
	} else {
		raisePlat(w, e)
	}
}

func platRaised(w *World, e *Entity) {
	e.Phase = sim.Away
	w.SetThink(e, platWait, lowerPlat)
}

func lowerPlat(w *World, e *Entity) {
	e.Phase = sim.Returning
	calcMove(w, e, e.Pos1, arriveHome)
}
