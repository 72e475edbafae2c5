package mod

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// Fire uses, in slot order, the entities whose targetname is now a name.
func (g *Game) Fire(name string) {
	name = g.encode(name)
	for e := range g.w.SearchAfter(sim.Worldspawn) {
		if g.ownText(e, progs.FieldTargetName) == name {
			g.Use(e)
		}
	}
}

// Use calls an entity's use, if it has one, with the player as other and as the activator.
func (g *Game) Use(e *sim.Entity) {
	use := g.own(e, progs.FieldUse)
	if use == 0 {
		return
	}
	if g.activatorGlobal != 0 {
		g.m.Globals[g.activatorGlobal] = quakec.Word(sim.Player)
	}
	g.noteUse(e, g.w.Player())
	g.call(use, e, g.w.Player(), g.w.Clock())
	g.endCauses(0)
}

// TouchByPlayer calls the touch of the entity itself, and never that of a trigger field that it has made.
func (g *Game) TouchByPlayer(e *sim.Entity) {
	if e.IsTouchable() {
		g.Touch(e, g.w.Player())
	}
}

// Damage calls the program's T_Damage, with the player as both inflictor and attacker.
func (g *Game) Damage(victim *sim.Entity, amount float64) {
	if g.damageFunction == 0 {
		g.w.Fail(victim, "%s cannot be hurt, since %s has no function T_Damage", victim, diag.Escape(g.File))
		return
	}
	player := g.w.Player()
	parameters := [progs.MaxParameters]quakec.Word{handleOf(victim), handleOf(player), handleOf(player), word(amount)}
	for n, value := range parameters {
		g.m.SetVector(parameterGlobal(n), quakec.Vector{value})
	}
	g.call(quakec.Word(g.damageFunction), player, g.w.At(sim.Worldspawn), g.w.Clock())
}

// PlayerPlaced shows the program where the player now looks.
func (g *Game) PlayerPlaced() { g.setViewAngle(*g.w.View()) }
