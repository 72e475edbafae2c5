package quake

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/sim"
)

func fromPlayer(w *sim.World) *message {
	return &message{activator: w.Player().Ident(), caller: w.Player().Ident(), by: w.Player().Who()}
}

// Reach lists the entities that a target stands for, in a connection that the player fires.
func (Quake) Reach(w *sim.World, target string) (refs []sim.Ref) {
	m := fromPlayer(w)
	m.target = target
	for _, e := range logicOf(w).reach(w, m) {
		refs = append(refs, e.Ref)
	}
	return refs
}

// Input sends an entity one, from the player.
func (Quake) Input(w *sim.World, e *sim.Entity, name, value string) {
	logicOf(w)
	m := fromPlayer(w)
	m.input, m.value = name, textOf(value)
	accept(w, e, m)
}

// Output makes an entity fire one, with the player as the activator.
func (Quake) Output(w *sim.World, e *sim.Entity, name, value string) {
	if !isWired(w, e, name) {
		var wired []string
		for _, k := range partOf(w, e).wires {
			wired = append(wired, k.output)
		}
		w.Warn(e, "%s has no connection from %s%s", e, diag.Quote(name), diag.Suggest(name, wired))
	}
	output(w, e, name, w.Player(), textOf(value))
}
