package quake

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// useTargets applies the firing rule to a sender's delay, call, message, killtarget
// and target, in that order, for the world's activator.
func useTargets(w *sim.World, sender *sim.Entity) {
	if !sender.Helper && strings.HasPrefix(sender.ClassName, "trigger_") {
		fireOutput(w, sender, "OnTrigger", w.At(w.Activator), noValue)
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
	w.Call(sender, 1)
	defer w.Return(1)
	activator := w.Activator
	callScript(w, sender)
	if activator == sim.Player {
		centerPrint(w, sender, sender.Message)
	}
	switch {
	case sender.KillTarget.Set:
		// A sender with a killtarget never gets to its target.
		for victim := range w.FindByName(sender.KillTarget.Text) {
			remove(w, victim)
		}
	case sender.Target.Set:
		for receiver := range w.FindByName(sender.Target.Text) {
			w.Use(receiver, sender)
			w.Activator = activator
		}
	}
}

func useDelayedTargets(w *sim.World, timer *sim.Entity) {
	w.Activator = timer.Activator
	w.BeginLazyCause(timer, record.EventDelay, nil)
	useTargets(w, timer)
	w.EndCause()
	w.Remove(timer)
}

// centerPrint puts text in the middle of the player's screen.
func centerPrint(w *sim.World, e *sim.Entity, text string) {
	if text != "" {
		w.Emit(e, record.EventMessage).Text = &text
	}
}

// remove takes an entity out of the level, and says so.
func remove(w *sim.World, e *sim.Entity) {
	if !e.Helper && !e.Gone {
		w.Emit(e, record.EventRemove)
	}
	w.Remove(e)
}

// objerror gives up on an entity that cannot do its job. It reports whether the engine has removed it, and plays on.
func objerror(w *sim.World, e *sim.Entity, what string) (isRemoved bool) {
	isRemoved = w.ObjError(e, what)
	if isRemoved {
		remove(w, e)
	}
	return isRemoved
}

// debounce reports whether an entity is ready for another touch, and if so makes
// it rest for a while again.
func debounce(w *sim.World, e *sim.Entity, rest float64) bool {
	if w.Now < e.DebounceUntil {
		return false
	}
	e.DebounceUntil = w.Now + rest
	return true
}
