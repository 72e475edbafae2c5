package quake

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const (
	minHealth       = -99 // the health of the dead stops here
	quadFactor      = 4
	knockbackFactor = 8 // speed for each point of damage
)

// Damage hurts an entity in the player's name, with no knockback.
func (g *Game) Damage(victim *sim.Entity, amount float64) {
	w := g.BeginCommand()
	Damage(w, w.Wrap(victim), w.Player(), nil, amount)
}

// DamageBy is [Damage] by an attacker that knocks the player back from itself.
func DamageBy(w *World, victim, attacker *Entity, amount float64) {
	Damage(w, victim, attacker, attacker, amount)
}

// Damage is QuakeC's T_Damage, which takes health from a victim. The inflictor, which may be nil, knocks the player
// back.
func Damage(w *World, victim, attacker, inflictor *Entity, amount float64) {
	if !victim.TakeDamage {
		return
	}
	if attacker.IsPlayer() && hasPowerup(w, classes.Quad) {
		amount *= quadFactor
	}
	if victim.IsPlayer() {
		if inflictor != nil {
			knockBack(victim, inflictor, amount)
		}
		amount -= absorbWithArmor(&w.Client, amount)
		if w.God || hasPowerup(w, classes.Pentagram) {
			return
		}
	}
	amount = math.Ceil(amount)
	victim.Health = max(victim.Health-amount, minHealth)
	if amount <= 0 {
		// The player's armour has taken it all, or a "dmg" below 0 has healed the victim.
		return
	}
	event := w.BeginCause(victim, record.EventDamage)
	event.By = attacker.Who()
	event.Amount = amount
	w.Notify(victim, SignalDamaged)
	switch {
	case victim.Gone || !victim.TakeDamage:
		// A script's handler of the signal has dealt with the victim.
	case victim.Health <= 0 && victim.Die != nil:
		w.BeginCause(victim, record.EventKill).By = attacker.Who()
		victim.Die(w, victim, attacker)
		w.EndCause()
	case victim.Pain != nil:
		victim.Pain(w, victim, attacker)
	}
	w.EndCause()
}

// knockBack pushes the player away from an inflictor.
func knockBack(player, inflictor *Entity, amount float64) {
	if away := player.Origin.Sub(inflictor.Bounds().Centre()); away.Len() > 0 {
		player.Velocity = player.Velocity.Add(away.Normalize().Mul(knockbackFactor * amount))
	}
}

// absorbWithArmor wears the player's armour down, and returns how much damage it has taken.
func absorbWithArmor(c *client, amount float64) float64 {
	// In double precision 0.3 of 10 would round up to 4.
	taken := math.Ceil(float64(float32(c.ArmorType) * float32(amount)))
	if taken >= c.Armor {
		taken = c.Armor
		c.ArmorType = 0
	}
	c.Armor -= taken
	return taken
}

const (
	radiusMargin    = 40 // how many units a blast reaches beyond its strength
	canDamageOffset = 15 // how far beside the victim's origin a clear line also counts
)

// radiusDamage is QuakeC's T_RadiusDamage. It hurts everything near the inflictor's origin that the inflictor has a
// clear line to, from the last slot to the first. All blasts share the one Chain that lists their victims. So when a
// victim explodes in its turn, the first blast goes on down the second blast's list, and may miss what was only on its
// own list.
func radiusDamage(w *World, inflictor, attacker *Entity, strength float64, ignore *Entity) {
	distance := func(e *Entity) float64 { return e.Bounds().Centre().Sub(inflictor.Origin).Len() }
	radius := strength + radiusMargin
	next := sim.Worldspawn
	near := w.EntitiesInBox(geom.BoxAround(inflictor.Origin).Grown(geom.Vec{radius, radius, radius}))
	w.CountChecks(inflictor, len(near))
	for _, ref := range near {
		if e := w.At(ref); e.Solid != sim.SolidNot && distance(e) <= radius {
			e.Chain = next
			next = ref
		}
	}
	for ; next != sim.Worldspawn && w.Err() == nil; next = w.At(next).Chain {
		victim := w.At(next)
		amount := splashDamage(victim, strength-distance(victim)/2)
		if victim == attacker {
			amount /= 2
		}
		if victim != ignore && victim.TakeDamage && amount > 0 && canDamage(w, victim, inflictor) {
			Damage(w, victim, attacker, inflictor, amount)
		}
	}
}

// splashDamage returns how much of an explosion's damage a victim takes.
func splashDamage(victim *Entity, amount float64) float64 {
	if victim.Def != nil && victim.Def.Monster.HalvesBlasts {
		return amount / 2
	}
	return amount
}

// canDamage is QuakeC's CanDamage. It reports whether a blast has a clear line to a victim.
func canDamage(w *World, victim, inflictor *Entity) bool {
	if victim.MoveType == sim.MovePush {
		t := w.TraceLine(inflictor, inflictor.Origin, victim.Bounds().Centre(), sim.TraceNoMonsters)
		return t.Fraction == 1 || t.Entity == victim.Entity
	}
	return slices.ContainsFunc([]geom.Vec{{}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}, func(offset geom.Vec) bool {
		to := victim.Origin.Add(offset.Mul(canDamageOffset))
		return w.TraceLine(inflictor, inflictor.Origin, to, sim.TraceNoMonsters).Fraction == 1
	})
}

// initShootable lets damage set off a door, button or trigger that has health.
func initShootable(e *Entity, die Reaction) {
	e.MaxHealth = e.Health
	e.Die = die
	resetHealth(e)
}

// resetHealth lets a shootable door, button or trigger be shot again.
func resetHealth(e *Entity) {
	if e.MaxHealth != 0 {
		e.Health = e.MaxHealth
		e.TakeDamage = true
	}
}
