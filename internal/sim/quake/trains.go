package quake

import (
	"cmp"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var trains = family{
	"func_train":          spawnTrain,
	classes.TeleportTrain: spawnTeleportTrain,
	pathCornerClass:       spawnPathCorner,
}

// trainPause is the time before a train finds its path, before an unnamed train sets off, and at a corner with no wait.
const trainPause = 0.1

func spawnTeleportTrain(w *World, e *Entity) {
	const halfSize = classes.TeleportTrainHalfSize
	e.Box = geom.Box{}.Grown(geom.Vec{halfSize, halfSize, halfSize})
	spawnTrain(w, e)
	e.Solid = sim.SolidNot
}

// spawnTrain readies a train. Its target is always the next corner that it will leave for.
func spawnTrain(w *World, e *Entity) {
	InitPusher(e, Crush)
	if !e.Target.Set {
		objerror(w, e, "has no target")
		return
	}
	e.Speed = cmp.Or(e.Speed, 100)
	w.SetThink(e, trainPause, trainFind)
}

// trainFind is QuakeC's func_train_find. It puts a train on its first corner.
func trainFind(w *World, e *Entity) {
	// A missing first corner reads as the world. The error comes on leaving it.
	corner := cmp.Or(w.FirstByName(e.Target.Text), w.At(sim.Worldspawn))
	w.Link(e, trainOriginAt(e, corner))
	if corner.Ref != sim.Worldspawn {
		e.Target = corner.Target
	}
	if e.TargetName.Set {
		e.Use = useTrain
	} else {
		w.SetThink(e, trainPause, trainNext)
	}
}

// trainOriginAt returns the origin that puts the train's minimum corner on a path corner.
func trainOriginAt(train, corner *Entity) geom.Vec { return corner.Origin.Sub(train.Box.Min) }

func useTrain(w *World, e, _ *Entity) {
	e.Use = nil
	trainNext(w, e)
}

// trainNext is QuakeC's train_next. It sends a train to the corner that its target names.
func trainNext(w *World, e *Entity) {
	switch next := w.FirstByName(e.Target.Text); {
	case !e.Target.Set:
		objerror(w, e, "starts at a corner that has no target")
	case next == nil:
		objerror(w, e, "leaves for "+diag.Quote(e.Target.Text)+", and nothing has that name")
	case !next.Target.Set:
		objerror(w, e, "leaves for "+next.String()+", and that has no target")
	default:
		e.Target = next.Target
		e.Wait = next.Wait
		calcMove(w, e, trainOriginAt(e, next), trainWait)
	}
}

// trainWait is QuakeC's train_wait. It holds a train at the corner that it has reached.
func trainWait(w *World, e *Entity) { w.SetThink(e, cmp.Or(e.Wait, trainPause), trainNext) }
