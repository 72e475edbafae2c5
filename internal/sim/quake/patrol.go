package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const pathCornerClass = "path_corner"

// spawnPathCorner readies a path corner: a small trigger that matters only to the monster that is heading for it.
func spawnPathCorner(w *World, e *Entity) {
	if !e.TargetName.Set && objerror(w, e, "has no targetname") {
		return
	}
	e.Box = geom.Box{}.Grown(geom.Vec{8, 8, 8})
	e.Solid = sim.SolidTrigger
	e.Touch = touchPathCorner
}

// startPatrol sends a monster toward its target, if that is a path corner. A fish heads for its target whatever class
// that has.
func startPatrol(w *World, e *Entity) {
	if !e.Target.Set || w.NoPatrol {
		return
	}
	goal := w.FirstByName(e.Target.Text)
	if goal != nil && (goal.ClassName == pathCornerClass || e.Flags&sim.FlagSwim != 0) {
		setGoal(e, goal)
	}
}

func setGoal(e, goal *Entity) {
	e.GoalEntity = goal.Ref
	e.FaceToward(goal.Origin)
}

// patrol takes a monster's next step toward its goal.
func patrol(w *World, e *Entity) {
	steps := e.Def.Monster.Steps
	distance := steps[e.WalkFrame]
	e.WalkFrame = (e.WalkFrame + 1) % uint8(len(steps))
	goal := w.At(e.GoalEntity).Origin
	if e.Awake {
		// The goal is the teleporter of a closet.
		goal = w.At(e.GoalEntity).Bounds().Centre()
	}
	w.MoveToGoal(e.Entity, goal, float64(distance), nil)
}

// touchPathCorner sends a monster on to the next corner. A corner with no target sends it toward the first entity with
// no name, which is the player. A corner whose target names nothing stops it.
func touchPathCorner(w *World, corner, e *Entity) {
	if e.GoalEntity != corner.Ref {
		return
	}
	w.Emit(e, record.EventArrive).Corner = corner.Who()
	e.GoalEntity = sim.Worldspawn
	if next := w.FirstByName(corner.Target.Text); next != nil {
		setGoal(e, next)
	}
}
