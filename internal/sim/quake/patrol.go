package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const cornerClass = "path_corner"

// A corner is a small trigger that matters only to the monster that is heading for it.
func spawnCorner(w *sim.World, e *sim.Entity) {
	if !e.Name.Set && objerror(w, e, "has no targetname") {
		return
	}
	e.Box = geom.Box{}.Grown(geom.Vec{8, 8, 8})
	e.Solid = sim.Trigger
	e.Touch = touchCorner
}

// A fish heads for its target whatever class that has.
func startPatrol(w *sim.World, e *sim.Entity) {
	if !e.Target.Set || w.NoPatrol {
		return
	}
	if goal := w.First(e.Target.Text); goal != nil && (goal.Class == cornerClass || e.Swims) {
		seek(e, goal)
	}
}

func seek(e, goal *sim.Entity) {
	e.Seeks = goal.Ref
	e.Face(goal.Origin)
}

func patrol(w *sim.World, e *sim.Entity) {
	steps := breeds[e.Class].steps
	distance := steps[e.Stride]
	e.Stride = (e.Stride + 1) % uint8(len(steps))
	w.Roam(e, w.At(e.Seeks).Origin, float64(distance))
}

// A corner with no target sends the monster toward the first entity with no
// name, which is the player. One whose target names nothing stops it.
func touchCorner(w *sim.World, corner, e *sim.Entity) {
	if e.Seeks != corner.Ref {
		return
	}
	w.Emit(e, record.EventArrive).Corner = corner.Who()
	e.Seeks = sim.Worldspawn
	if next := w.First(corner.Target.Text); next != nil {
		seek(e, next)
	}
}
