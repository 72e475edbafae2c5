package quake

import (
	"mappipe/internal/base/pqueue"
	"mappipe/internal/sim"
)

const (
	timerAlternates  = 1 // spawnflag
	shortestInterval = 0.01
)

var sourceTimers = kinds{"logic_timer": {spawn: spawnSwitch, start: resetTimer, inputs: inputs{
	"enable":     plain(func(w *sim.World, e *sim.Entity) { switchTimer(w, e, true) }),
	"disable":    plain(func(w *sim.World, e *sim.Entity) { switchTimer(w, e, false) }),
	"toggle":     plain(func(w *sim.World, e *sim.Entity) { switchTimer(w, e, e.Disabled) }),
	"resettimer": plain(resetTimer),
	"firetimer": plain(func(w *sim.World, e *sim.Entity) {
		if !e.Disabled {
			partOf(w, e).due = now(w)
			fireTimer(w, e)
		}
	}),
	"refiretime": withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) {
		x = max(x, shortestInterval)
		if x != max(numberOf(w, e, "RefireTime"), shortestInterval) {
			setNumber(w, e, "RefireTime", x)
			resetTimer(w, e)
		}
	}),
	"addtotimer":        withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) { shiftTimer(w, e, x) }),
	"subtractfromtimer": withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) { shiftTimer(w, e, -x) }),
	"userandomtime":     setting("UseRandomTime"),
	"lowerrandombound":  setting("LowerRandomBound"),
	"upperrandombound":  setting("UpperRandomBound"),
}}}

func switchTimer(w *sim.World, e *sim.Entity, enabled bool) {
	e.Disabled = !enabled
	callOff(w, e, mainAlarm)
	resetTimer(w, e)
}

func resetTimer(w *sim.World, e *sim.Entity) {
	if !e.Disabled {
		setTimer(w, e, now(w)+interval(w, e))
	}
}

func interval(w *sim.World, e *sim.Entity) pqueue.Priority {
	time := float64(numberOf(w, e, "RefireTime"))
	if isSet(w, e, "UseRandomTime") {
		time = w.Between(float64(numberOf(w, e, "LowerRandomBound")), float64(numberOf(w, e, "UpperRandomBound")))
	}
	return max(seconds(time), seconds(shortestInterval))
}

func setTimer(w *sim.World, e *sim.Entity, due pqueue.Priority) {
	partOf(w, e).due = due
	setAlarm(w, e, mainAlarm, due, fireTimer)
}

// The next interval starts when this one was due, so that they do not drift.
func fireTimer(w *sim.World, e *sim.Entity) {
	name := "OnTimer"
	if e.Has(timerAlternates) {
		name = map[bool]string{false: "OnTimerLow", true: "OnTimerHigh"}[e.Swapped]
		e.Swapped = !e.Swapped
	}
	output(w, e, name, e, nothing)
	setTimer(w, e, partOf(w, e).due+interval(w, e))
}

func shiftTimer(w *sim.World, e *sim.Entity, by float32) {
	if !e.Disabled {
		setTimer(w, e, min(max(partOf(w, e).due+seconds(by), now(w)), now(w)+seconds(longestMove)))
	}
}
