package source

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

var sourceMovers = classDefs{
	"func_button": {spawn: spawnSourceButton, start: startLock, inputs: lockInputs.with(inputs{
		"press":    buttonInput(func(e *Entity) bool { return !e.Moving }),
		"pressin":  buttonInput(func(e *Entity) bool { return !quake.IsOpening(e) }),
		"pressout": buttonInput(quake.IsOpening),
	})},
	"func_door": {spawn: spawnSourceDoor, start: startLock, inputs: lockInputs.with(inputs{
		"open": doorInput(func(e *Entity, locked bool) bool { return !locked && !quake.IsOpening(e) }),
		"close": func(w *World, e *Entity, m *ioEvent) {
			if e.Phase != sim.Home {
				// A door that is closing already starts afresh.
				e.Phase = sim.Away
				e.Activator = m.activatorEntity(w).Ref
				moveDoor(w, e)
			}
		},
		"toggle": doorInput(func(e *Entity, locked bool) bool { return !locked && !e.Moving }),
		"setspeed": floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) {
			applyKey(w, e, "speed", floatValue(x).String())
		}),
	})},
	"func_brush": {spawn: spawnFuncBrush, start: hideIfDisabled, inputs: inputs{
		"enable":  simpleInput(func(w *World, e *Entity) { switchBrush(w, e, true) }),
		"disable": simpleInput(func(w *World, e *Entity) { switchBrush(w, e, false) }),
		"toggle":  simpleInput(func(w *World, e *Entity) { switchBrush(w, e, e.Disabled) }),
	}},
}

// These are the spawnflags that buttons and doors share, then a button's own, and then a door's own.
const (
	moverToggles = 32
	startsLocked = 2048

	buttonDontMove        = 1
	buttonTouchActivates  = 256
	buttonDamageActivates = 512
	buttonUseActivates    = 1024

	doorPassable = 4 | 8
	doorSilent   = 4096
)

// lockedInterval is the time between the outputs of a locked button or door that the player keeps trying.
const lockedInterval = 0.5

func startLock(w *World, e *Entity) { stateOf(w, e).locked = e.HasSpawnFlag(startsLocked) }

// initLinearMove readies a door or button to move by its own size, less its lip.
func initLinearMove(w *World, e *Entity, speed float64) {
	angles, _ := level.ParseVector(quake.KeyValue(w, e, "movedir"))
	angles = sim.ClampVec(angles)
	direction := quake.MoveDir(angles)
	size := e.Box.Size()
	distance := math.Abs(direction[0])*size[0] + math.Abs(direction[1])*size[1] + math.Abs(direction[2])*size[2] - e.Lip
	e.MoveType = sim.MovePush
	e.Solid = sim.SolidBSP
	e.Speed = cmp.Or(math.Abs(e.Speed), speed)
	e.Pos1 = e.Origin
	e.Pos2 = e.Origin.Add(direction.Mul(distance))
}

// toggleMove starts a move to the end that the entity is not at or bound for. A move of no length ends at once.
func toggleMove(w *World, e *Entity, onArrive quake.Action) {
	goal, phase := e.Pos2, sim.Leaving
	if quake.IsOpening(e) {
		goal = e.Pos1
		phase = sim.Returning
	}
	e.Phase = phase
	if !quake.BeginMove(w, e, goal, onArrive) {
		return
	}
	delta := goal.Sub(e.Origin)
	time := max(delta.Len()/e.Speed, minSourceMoveTime)
	e.Velocity = delta.Mul(1 / time)
	e.LocalTime = 0
	w.SetThink(e, time, quake.CalcMoveDone)
	quake.NotifyMoveStarted(w, e)
	if delta == (geom.Vec{}) && e.Moving && e.Phase == phase {
		e.NextThink = 0
		quake.CalcMoveDone(w, e)
	}
}

// minSourceMoveTime is the shortest time that a pusher's clock can tell from none.
const minSourceMoveTime = 1e-6

// finishMove ends a move. At the far end the entity goes back after its wait, unless it is to stay.
func finishMove(w *World, e *Entity, goBack quake.Action) {
	if e.Phase == sim.Returning {
		e.Phase = sim.Home
		return
	}
	e.Phase = sim.Away
	e.LocalTime = 0
	if e.Wait >= 0 && !e.HasSpawnFlag(moverToggles) {
		w.SetThink(e, max(e.Wait, minSourceMoveTime), goBack)
	}
}

func spawnFuncBrush(w *World, e *Entity) {
	initDisabled(w, e)
	e.ScriptMovable = true
	if !classes.IsPassable(e.Source) {
		quake.InitPusher(e, nil)
	}
}

func switchBrush(w *World, e *Entity, enabled bool) {
	e.Disabled = !enabled
	hideIfDisabled(w, e)
}

func hideIfDisabled(w *World, e *Entity) { quake.SetHidden(w, e, e.Disabled) }
