package mod

import (
	"slices"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file derives events from the calls that a program makes.

// Entered implements [quakec.Host]. It notes a use, a call that is traced, and who attacks in a call of T_Damage.
func (h *host) Entered(function int, isUse bool) {
	g := (*Game)(h)
	self := g.self()
	f := &g.Functions[function]
	if isUse {
		g.noteUse(self, g.entityOrWorld(g.m.Globals[progs.GlobalOther]))
	}
	if g.options.Trace {
		event := g.journal.eventAt(g.addCause(record.EventCall, g.actor(self), ifRunMatters))
		event.Function = progs.Plain(f.Name)
		event.Source = progs.Plain(f.File)
	}
	if function == g.damageFunction {
		g.sparePlayer(f)
		g.beginCause(cause{by: g.actor(g.entityOrWorld(g.parameter(attackerParameter))), scope: g.m.Scope()})
	}
}

// noteUse notes that one of the map's entities is used, as the cause of what the latest call goes on to do.
func (g *Game) noteUse(e, by *sim.Entity) {
	if e.SpawnedAt == nil && !e.Gone {
		g.emitCause(record.EventUse, e.Source).By = sim.WhoOf(g.actor(by))
	}
}

// attacker returns whom the latest call of T_Damage that is under way blames, or else self.
func (g *Game) attacker() *level.Entity {
	g.dropEndedCauses()
	for _, c := range slices.Backward(g.journal.causes) {
		if c.kind == "" {
			return c.by
		}
	}
	return g.actor(g.self())
}
