package source

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// This file has what play files and scripts can do with the I/O system.

// fromPlayer returns an event with the player as its activator and its caller.
func fromPlayer(w *World) *ioEvent {
	player := w.Player()
	return &ioEvent{activator: player.Handle(), caller: player.Handle(), by: player.Who()}
}

// FindTargets lists the entities that a target stands for, in a connection that the player fires.
func FindTargets(w *World, target string) (refs []sim.Ref) {
	event := fromPlayer(w)
	event.target = target
	for _, e := range ioOf(w).findTargets(w, event) {
		refs = append(refs, e.Ref)
	}
	return refs
}

// Input sends an input from the player to each of some entities that is still there.
func Input(w *World, refs []sim.Ref, name, value string) {
	for _, ref := range refs {
		if e := w.At(ref); !e.Gone {
			w.Extend()
			event := fromPlayer(w)
			event.input = name
			event.value = stringValue(value)
			acceptInput(w, e, event)
		}
	}
}

// Output makes each of some entities that is still there fire an output, with the player as the activator.
func Output(w *World, refs []sim.Ref, name, value string) {
	for _, ref := range refs {
		e := w.At(ref)
		if e.Gone {
			continue
		}
		w.Extend()
		if !hasConnection(w, e, name) {
			var outputs []string
			for _, c := range connectionsOf(w, e) {
				outputs = append(outputs, c.output)
			}
			w.Warn(e, "%s has no connection from %s%s", e, diag.Quote(name), diag.Suggest(name, outputs))
		}
		fireOutput(w, e, name, w.Player(), stringValue(value))
	}
}

// RunInput does what an input of an entity's class would, if the class has it. It acts at once, with no event
// and with the player as the activator. The name is in lower case.
func RunInput(w *World, e *Entity, name string) {
	if do := inputsOf(e)[name]; do != nil {
		w.Activator = sim.Player
		do(w, e, fromPlayer(w))
	}
}

// IsClass reports whether a class goes by Source's rules in a game's maps.
func IsClass(game level.Game, class string) bool { return findClassDef(game, class) != nil }

// AddName makes the targetname of an entity that has just been spawned known to connections.
func AddName(w *World, e *Entity) { ioOf(w).byName.Rename(w.World, e.Entity, "", foldedName(e.Entity)) }

// ServiceQueue delivers the inputs that are due.
func ServiceQueue(w *World) { ioOf(w).serviceQueue(w) }

// HasPendingEvents reports whether an input or a think is still queued.
func HasPendingEvents(w *World) bool {
	for event := range ioOf(w).queue.All() {
		if !event.isCancelled(w) {
			return true
		}
	}
	return false
}
