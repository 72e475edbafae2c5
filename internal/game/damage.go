package game

import (
	"math"

	"mappipe/internal/sim"
)

// leastHealth is where the health of the dead stops.
const leastHealth = -99

// Damage hurts an entity, if it can be hurt.
func (Quake) Damage(w *sim.World, victim, attacker *sim.Entity, amount float64) {
	if victim.Inert {
		warnInert(w, victim, attacker)
	}
	hurt(w, victim, attacker, amount)
}

func hurt(w *sim.World, victim, attacker *sim.Entity, amount float64) {
	if !victim.Vulnerable || victim.IsPlayer() && w.God {
		return
	}
	amount = math.Ceil(amount)
	victim.Health = max(victim.Health-amount, leastHealth)
	event := w.Emit(victim, "damage")
	event.By, event.Amount = attacker.Who(), amount
	switch {
	case victim.Health <= 0 && victim.Die != nil:
		w.Emit(victim, "kill").By = attacker.Who()
		victim.Die(w, victim, attacker)
	case victim.Pain != nil:
		victim.Pain(w, victim, attacker)
	}
}

// makeShootable lets damage set off a door, button or trigger that has health.
func makeShootable(e *sim.Entity, die sim.Reaction) {
	e.FullHealth, e.Die = e.Health, die
	heal(e)
}

// heal lets a shootable thing be shot again.
func heal(e *sim.Entity) {
	if e.FullHealth != 0 {
		e.Health, e.Vulnerable = e.FullHealth, true
	}
}
