package quake

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// UseTargets is QuakeC's SUB_UseTargets. It applies the firing rule to a sender's delay, call, message, killtarget and
// target, in that order, for the world's Activator.
func UseTargets(w *World, sender *Entity) {
	if !sender.Helper && strings.HasPrefix(sender.ClassName, "trigger_") {
		w.Notify(sender, SignalTriggered)
	}
	if sender.Delay != 0 {
		// The timer outlives its sender, and nothing cancels it.
		timer := w.SpawnHelper(sender)
		timer.Message = sender.Message
		timer.KillTarget = sender.KillTarget
		timer.Target = sender.Target
		timer.Activator = w.Activator
		w.SetThink(timer, sender.Delay, useDelayedTargets)
		return
	}
	w.pushCalls(sender, 1)
	defer w.popCalls(1)
	activator := w.Activator
	w.Notify(sender, SignalFired)
	if activator == sim.Player {
		CenterPrint(w, sender, sender.Message)
	}
	switch {
	case sender.KillTarget.Set:
		// A sender with a killtarget never gets to its target.
		for victim := range w.FindByName(sender.KillTarget.Text) {
			RemoveWithEvent(w, victim)
		}
	case sender.Target.Set:
		for receiver := range w.FindByName(sender.Target.Text) {
			w.Use(receiver, sender)
			w.Activator = activator
		}
	}
}

// useDelayedTargets is QuakeC's DelayUse: the think of the timer that stands for a sender with a delay.
func useDelayedTargets(w *World, timer *Entity) {
	w.Activator = timer.Activator
	w.BeginLazyCause(timer, record.EventDelay, nil)
	UseTargets(w, timer)
	w.EndCause()
	w.Remove(timer)
}
