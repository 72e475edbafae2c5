package quake

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/sim"
)

func fromPlayer(w *sim.World) *ioEvent {
	return &ioEvent{activator: w.Player().Handle(), caller: w.Player().Handle(), by: w.Player().Who()}
}

// Reach lists the entities that a target stands for, in a connection that the player fires.
func (Quake) Reach(w *sim.World, target string) (refs []sim.Ref) {
	m := fromPlayer(w)
	m.target = target
	for _, e := range logicOf(w).findTargets(w, m) {
		refs = append(refs, e.Ref)
	}
	return refs
}

// Input sends an entity one, from the player.
func (Quake) Input(w *sim.World, e *sim.Entity, name, value string) {
	logicOf(w)
	m := fromPlayer(w)
	m.input, m.value = name, stringValue(value)
	acceptInput(w, e, m)
}

// Output makes an entity fire one, with the player as the activator.
func (Quake) Output(w *sim.World, e *sim.Entity, name, value string) {
	if !hasConnection(w, e, name) {
		var wired []string
		for _, k := range partOf(w, e).connections {
			wired = append(wired, k.output)
		}
		w.Warn(e, "%s has no connection from %s%s", e, diag.Quote(name), diag.Suggest(name, wired))
	}
	fireOutput(w, e, name, w.Player(), stringValue(value))
}
