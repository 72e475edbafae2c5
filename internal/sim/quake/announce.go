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
		outputOf(w, e, "func_door", "OnOpen", e)
		signal(w, e, doomscript.Leaving)
	case e.Phase == sim.Returning:
		outputOf(w, e, "func_door", "OnClose", e)
		signal(w, e, doomscript.Returning)
	}
}

// announceEnd tells them that it has come to one of its ends.
func announceEnd(w *sim.World, e *sim.Entity, end sim.Phase) {
	if w.Logic == nil {
		return
	}
	if swaps := w.Map.Game == level.Source && e.Has(doorStartsOpen); (end == sim.Away) != swaps {
		outputOf(w, e, "func_door", "OnFullyOpen", e)
	} else {
		outputOf(w, e, "func_door", "OnFullyClosed", w.At(e.Activator))
	}
	if end == sim.Away {
		outputOf(w, e, "func_button", "OnIn", w.At(e.Activator))
		signal(w, e, doomscript.Away)
	} else {
		outputOf(w, e, "func_button", "OnOut", w.At(e.Activator))
		signal(w, e, doomscript.AtHome)
	}
}

func outputOf(w *sim.World, e *sim.Entity, class, name string, activator *sim.Entity) {
	if e.Class == class {
		output(w, e, name, activator, nothing)
	}
}
