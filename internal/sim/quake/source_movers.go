package quake

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var sourceMovers = classDefs{
	"func_button": {spawn: spawnSourceButton, start: startLock, inputs: lockInputs.and(inputs{
		"press":    buttonInput(func(e *sim.Entity) bool { return !e.Moving }),
		"pressin":  buttonInput(func(e *sim.Entity) bool { return !isOpening(e) }),
		"pressout": buttonInput(isOpening),
	})},
	"func_door": {spawn: spawnSourceDoor, start: startLock, inputs: lockInputs.and(inputs{
		"open": doorInput(func(e *sim.Entity, locked bool) bool { return !locked && !isOpening(e) }),
		"close": func(w *sim.World, e *sim.Entity, m *ioEvent) {
			if e.Phase != sim.Home {
				// One that is closing already starts afresh.
				e.Phase, e.Activator = sim.Away, m.activatorEntity(w).Ref
				moveDoor(w, e)
			}
		},
		"toggle": doorInput(func(e *sim.Entity, locked bool) bool { return !locked && !e.Moving }),
		"setspeed": floatInput(func(w *sim.World, e *sim.Entity, _ *ioEvent, x float32) {
			applyKey(w, e, "speed", floatValue(x).String())
		}),
	})},
	"func_brush": {spawn: spawnBrush, start: func(w *sim.World, e *sim.Entity) { setHidden(w, e, e.Disabled) }, inputs: inputs{
		"enable":  simpleInput(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, true) }),
		"disable": simpleInput(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, false) }),
		"toggle":  simpleInput(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, e.Disabled) }),
	}},
}

// The spawnflags that buttons and doors share, and then those of each.
const (
	moverToggles = 32
	startsLocked = 2048

	buttonStays   = 1
	buttonTouched = 256
	buttonDamaged = 512
	buttonUsed    = 1024

	doorPassable = 4 | 8
	doorSilent   = 4096
)

// lockedInterval is the time between the answers of what is locked.
const lockedInterval = 0.5

func startLock(w *sim.World, e *sim.Entity) { partOf(w, e).locked = e.HasSpawnFlag(startsLocked) }

// initLinearMove readies a door or button to move by its own size, less its lip.
func initLinearMove(w *sim.World, e *sim.Entity, speed float64) {
	angles, _ := level.ParseVector(keyValue(w, e, "movedir"))
	angles = sim.ClampVec(angles)
	along := moveDir(angles)
	size := e.Box.Size()
	distance := math.Abs(along[0])*size[0] + math.Abs(along[1])*size[1] + math.Abs(along[2])*size[2] - e.Lip
	e.MoveType, e.Solid, e.Speed = sim.MovePush, sim.SolidBSP, cmp.Or(math.Abs(e.Speed), speed)
	e.Pos1 = e.Origin
	e.Pos2 = e.Origin.Add(along.Mul(distance))
}

// toggleMove starts a move to the end that the entity is not at or bound for. One of no length ends at once.
func toggleMove(w *sim.World, e *sim.Entity, then sim.Action) {
	goal, phase := e.Pos2, sim.Leaving
	if isOpening(e) {
		goal = e.Pos1
		phase = sim.Returning
	}
	e.Phase = phase
	if !beginMove(w, e, goal, then) {
		return
	}
	way := goal.Sub(e.Origin)
	time := max(way.Len()/e.Speed, minSourceMoveTime)
	e.Velocity = way.Mul(1 / time)
	e.LocalTime = 0
	w.SetThink(e, time, calcMoveDone)
	announceStart(w, e)
	if way == (geom.Vec{}) && e.Moving && e.Phase == phase {
		e.NextThink = 0
		calcMoveDone(w, e)
	}
}

// minSourceMoveTime is a time that a pusher's clock can tell from none.
const minSourceMoveTime = 1e-6

// finishMove ends a move. At the far end the entity goes back after its wait, unless it is to stay.
func finishMove(w *sim.World, e *sim.Entity, goBack sim.Action) {
	if e.Phase == sim.Returning {
		e.Phase = sim.Home
	} else if e.Phase, e.LocalTime = sim.Away, 0; e.Wait >= 0 && !e.HasSpawnFlag(moverToggles) {
		w.SetThink(e, max(e.Wait, minSourceMoveTime), goBack)
	}
}

func spawnBrush(w *sim.World, e *sim.Entity) {
	initDisabled(w, e)
	e.ScriptMovable = true
	if !classes.IsPassable(e.Source) {
		initPusher(e, nil)
	}
}

func switchBrush(w *sim.World, e *sim.Entity, enabled bool) {
	e.Disabled = !enabled
	setHidden(w, e, e.Disabled)
}
