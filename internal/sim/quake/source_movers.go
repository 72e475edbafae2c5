package quake

import (
	"cmp"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var sourceMovers = kinds{
	"func_button": {spawn: spawnSourceButton, start: startLock, inputs: lockInputs.and(inputs{
		"press":    pressing(func(e *sim.Entity) bool { return !e.Moving }),
		"pressin":  pressing(func(e *sim.Entity) bool { return !isOpening(e) }),
		"pressout": pressing(isOpening),
	})},
	"func_door": {spawn: spawnSourceDoor, start: startLock, inputs: lockInputs.and(inputs{
		"open": sending(func(e *sim.Entity, locked bool) bool { return !locked && !isOpening(e) }),
		"close": func(w *sim.World, e *sim.Entity, m *message) {
			if e.Phase != sim.Home {
				// One that is closing already starts afresh.
				e.Phase, e.Activator = sim.Away, m.from(w).Ref
				moveDoor(w, e)
			}
		},
		"toggle": sending(func(e *sim.Entity, locked bool) bool { return !locked && !e.Moving }),
		"setspeed": withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) {
			applyKey(w, e, "speed", numeric(x).String())
		}),
	})},
	"func_brush": {spawn: spawnBrush, start: func(w *sim.World, e *sim.Entity) { setHidden(w, e, e.Disabled) }, inputs: inputs{
		"enable":  plain(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, true) }),
		"disable": plain(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, false) }),
		"toggle":  plain(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, e.Disabled) }),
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

// lockedRest is the time between the answers of what is locked.
const lockedRest = 0.5

func startLock(w *sim.World, e *sim.Entity) { partOf(w, e).locked = e.Has(startsLocked) }

// slideAlong readies a door or button to move by its own size, less its lip.
func slideAlong(w *sim.World, e *sim.Entity, speed float64) {
	angles, _ := level.ParseVector(keyOf(w, e, "movedir"))
	angles = sim.Bounded(angles)
	along := direction(angles)
	size := e.Box.Size()
	distance := math.Abs(along[0])*size[0] + math.Abs(along[1])*size[1] + math.Abs(along[2])*size[2] - e.Lip
	e.Motion, e.Solid, e.Speed = sim.Pusher, sim.Brushes, cmp.Or(math.Abs(e.Speed), speed)
	e.HomeAt = e.Origin
	e.AwayAt = e.Origin.Add(along.Mul(distance))
}

// turnRound starts a move to the end that the entity is not at or bound for. One of no length ends at once.
func turnRound(w *sim.World, e *sim.Entity, then sim.Action) {
	goal, phase := e.AwayAt, sim.Leaving
	if isOpening(e) {
		goal = e.HomeAt
		phase = sim.Returning
	}
	e.Phase = phase
	if !setOut(w, e, goal, then) {
		return
	}
	way := goal.Sub(e.Origin)
	time := max(way.Len()/e.Speed, instant)
	e.Velocity = way.Mul(1 / time)
	e.Clock = 0
	w.Schedule(e, time, arrive)
	announceStart(w, e)
	if way == (geom.Vec{}) && e.Moving && e.Phase == phase {
		e.NextThink = 0
		arrive(w, e)
	}
}

// instant is a time that a pusher's clock can tell from none.
const instant = 1e-6

// rest ends a move. At the far end the entity goes back after its wait, unless it is to stay.
func rest(w *sim.World, e *sim.Entity, goBack sim.Action) {
	if e.Phase == sim.Returning {
		e.Phase = sim.Home
	} else if e.Phase, e.Clock = sim.Away, 0; e.Wait >= 0 && !e.Has(moverToggles) {
		w.Schedule(e, max(e.Wait, instant), goBack)
	}
}

func spawnBrush(w *sim.World, e *sim.Entity) {
	spawnSwitch(w, e)
	e.Puppet = true
	if !classes.IsPassable(e.Source) {
		makeMover(e, nil)
	}
}

func switchBrush(w *sim.World, e *sim.Entity, enabled bool) {
	e.Disabled = !enabled
	setHidden(w, e, e.Disabled)
}
