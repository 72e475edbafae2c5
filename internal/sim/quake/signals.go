package quake

import (
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
)

// announceStart tells scripts and connections that a door, button or plat has set out.
func announceStart(w *sim.World, e *sim.Entity) {
	switch {
	case w.Logic == nil:
	case e.Phase == sim.Leaving:
		fireOutputIfClass(w, e, "func_door", "OnOpen", e)
		signal(w, e, doomscript.SignalMover1To2)
	case e.Phase == sim.Returning:
		fireOutputIfClass(w, e, "func_door", "OnClose", e)
		signal(w, e, doomscript.SignalMover2To1)
	}
}

// announceEnd tells them that it has come to one of its ends.
func announceEnd(w *sim.World, e *sim.Entity, end sim.Phase) {
	if w.Logic == nil {
		return
	}
	if swaps := w.Map.Game == level.Source && e.HasSpawnFlag(doorStartsOpen); (end == sim.Away) != swaps {
		fireOutputIfClass(w, e, "func_door", "OnFullyOpen", e)
	} else {
		fireOutputIfClass(w, e, "func_door", "OnFullyClosed", w.At(e.Activator))
	}
	if end == sim.Away {
		fireOutputIfClass(w, e, "func_button", "OnIn", w.At(e.Activator))
		signal(w, e, doomscript.SignalMoverPos2)
	} else {
		fireOutputIfClass(w, e, "func_button", "OnOut", w.At(e.Activator))
		signal(w, e, doomscript.SignalMoverPos1)
	}
}

func fireOutputIfClass(w *sim.World, e *sim.Entity, class, name string, activator *sim.Entity) {
	if e.ClassName == class {
		fireOutput(w, e, name, activator, noValue)
	}
}
