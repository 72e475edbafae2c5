package doom3

import (
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// maxTickEvents ends a script that prints or fires in a loop, before its events fill the memory.
const maxTickEvents = 250_000

// host is a world, as a script sees it.
type host struct{ *World }

// initialName returns the name that a script has for an entity, until it sets another.
func initialName(e *sim.Entity) string {
	switch {
	case e.Ref == sim.Worldspawn:
		return classes.WorldName
	case e.IsPlayer():
		return classes.PlayerName
	case e.Helper:
		return ""
	}
	return classes.ScriptName(e.Source)
}

// handleOf gives an entity a handle once a script first sees it. The entity may be nil.
func handleOf(w *World, e *Entity) doomscript.Handle {
	if e == nil || e.Gone {
		return 0
	}
	state := stateOf(w, e)
	if state.handle == 0 {
		state.handle = scriptOf(w).machine.AddEntity(int(e.Ref))
	}
	return state.handle
}

// Find returns the handle of the oldest entity that has a script name, or 0.
func (h host) Find(name string) doomscript.Handle {
	for e := range scriptOf(h.World).names.Find(h.World.World, name) {
		return handleOf(h.World, h.Wrap(e))
	}
	return 0
}

func (h host) Remove(id int) { quake.RemoveWithEvent(h.World, h.At(sim.Ref(id))) }

func (h host) Warn(err error) { h.AddWarning(err) }

// CallEvent carries out an event that the script calls, and returns the error that has stopped the level, if any.
func (h host) CallEvent(c *doomscript.Call) error {
	w := h.World
	call := scriptCall{Call: c, w: w}
	call.e = call.entityOf(c.Self)
	if query := queryEvents[c.Event.Name]; query != nil {
		query(call)
	} else {
		// A signal's handler may be running in the middle of a firing.
		activator := w.Activator
		function := c.Function()
		pos := c.Line()
		w.BeginLazyCauseWith(w.At(sim.Worldspawn).Entity, record.EventScript, func(event *record.Event) {
			event.Function = function.Name
			event.Source = pos.Brief()
		})
		actionEvents[c.Event.Name](call)
		w.EndCause()
		w.Activator = activator
	}
	if w.Emitted() > maxTickEvents {
		c.Fail("the script has caused more than the limit of %d events in one tick; does a loop lack a wait?", maxTickEvents)
	}
	return w.Err()
}
