package source

import (
	"mappipe/internal/sim/quake"
)

const (
	timerAlternates  = 1 // spawnflag
	minTimerInterval = 0.01
)

var sourceTimers = classDefs{"logic_timer": {spawn: initDisabled, start: resetTimer, inputs: inputs{
	"enable":     simpleInput(func(w *World, e *Entity) { switchTimer(w, e, true) }),
	"disable":    simpleInput(func(w *World, e *Entity) { switchTimer(w, e, false) }),
	"toggle":     simpleInput(func(w *World, e *Entity) { switchTimer(w, e, e.Disabled) }),
	"resettimer": simpleInput(resetTimer),
	"firetimer": simpleInput(func(w *World, e *Entity) {
		if !e.Disabled {
			stateOf(w, e).due = now(w)
			fireTimer(w, e)
		}
	}),
	"refiretime": floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) {
		x = max(x, minTimerInterval)
		if x != max(quake.KeyNumber(w, e, "RefireTime"), minTimerInterval) {
			setNumber(w, e, "RefireTime", x)
			resetTimer(w, e)
		}
	}),
	"addtotimer":        floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) { shiftTimer(w, e, x) }),
	"subtractfromtimer": floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) { shiftTimer(w, e, -x) }),
	"userandomtime":     keyInput("UseRandomTime"),
	"lowerrandombound":  keyInput("LowerRandomBound"),
	"upperrandombound":  keyInput("UpperRandomBound"),
}}}

func switchTimer(w *World, e *Entity, enabled bool) {
	e.Disabled = !enabled
	cancelThink(w, e, mainContext)
	resetTimer(w, e)
}

func resetTimer(w *World, e *Entity) {
	if !e.Disabled {
		setTimer(w, e, now(w)+timerInterval(w, e))
	}
}

// timerInterval returns the time until a logic_timer next fires, which may be random.
func timerInterval(w *World, e *Entity) queueTime {
	time := float64(quake.KeyNumber(w, e, "RefireTime"))
	if keyBool(w, e, "UseRandomTime") {
		low := float64(quake.KeyNumber(w, e, "LowerRandomBound"))
		high := float64(quake.KeyNumber(w, e, "UpperRandomBound"))
		time = w.RandomBetween(low, high)
	}
	return max(toQueueTime(time), toQueueTime(minTimerInterval))
}

func setTimer(w *World, e *Entity, due queueTime) {
	stateOf(w, e).due = due
	setContextThink(w, e, mainContext, due, fireTimer)
}

// fireTimer fires a timer's output. The next interval starts when this firing was due, so that the timer does not
// drift.
func fireTimer(w *World, e *Entity) {
	name := "OnTimer"
	if e.HasSpawnFlag(timerAlternates) {
		state := stateOf(w, e)
		name = "OnTimerLow"
		if state.isHigh {
			name = "OnTimerHigh"
		}
		state.isHigh = !state.isHigh
	}
	fireOutput(w, e, name, e, noValue)
	setTimer(w, e, stateOf(w, e).due+timerInterval(w, e))
}

// shiftTimer moves an enabled timer's next firing by some seconds, but not into the past.
func shiftTimer(w *World, e *Entity, by float32) {
	if !e.Disabled {
		setTimer(w, e, min(max(stateOf(w, e).due+toQueueTime(by), now(w)), now(w)+toQueueTime(maxNumber)))
	}
}
