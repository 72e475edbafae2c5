package quake

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
)

const (
	leastHealth = -99 // where that of the dead stops
	quadFactor  = 4
	shoveFactor = 8 // speed for each point of damage
)

// Damage hurts an entity, if it can be hurt, and does not shove it.
func (Quake) Damage(w *sim.World, victim, attacker *sim.Entity, amount float64) {
	wound(w, victim, attacker, nil, amount)
}

// hurt is damage by something that shoves the player away from itself.
func hurt(w *sim.World, victim, attacker *sim.Entity, amount float64) {
	wound(w, victim, attacker, attacker, amount)
}

// wound takes health from a victim. What shoves him may be nil.
func wound(w *sim.World, victim, attacker, shover *sim.Entity, amount float64) {
	if !victim.Vulnerable {
		return
	}
	if attacker.IsPlayer() && isPowered(w, quad) {
		amount *= quadFactor
	}
	if victim.IsPlayer() {
		if shover != nil {
			shove(victim, shover, amount)
		}
		amount -= absorb(&w.Client, amount)
		if w.God || isPowered(w, pentagram) {
			return
		}
	}
	amount = math.Ceil(amount)
	victim.Health = max(victim.Health-amount, leastHealth)
	if amount <= 0 {
		// His armour has taken it all, or a "dmg" below 0 has healed him.
		return
	}
	event := w.Begin(victim, record.EventDamage)
	event.By = attacker.Who()
	event.Amount = amount
	signal(w, victim, doomscript.Damaged)
	switch {
	case victim.Gone || !victim.Vulnerable:
		// The signal's handler has seen to it.
	case victim.Health <= 0 && victim.Die != nil:
		w.Begin(victim, record.EventKill).By = attacker.Who()
		victim.Die(w, victim, attacker)
		w.End()
	case victim.Pain != nil:
		victim.Pain(w, victim, attacker)
	}
	w.End()
}

func shove(player, from *sim.Entity, amount float64) {
	if away := player.Origin.Sub(from.Bounds().Centre()); away.Len() > 0 {
		player.Velocity = player.Velocity.Add(away.Normalize().Mul(shoveFactor * amount))
	}
}

// absorb wears the player's armour down, and returns how much damage it has taken.
func absorb(c *sim.Client, amount float64) float64 {
	// In double precision 0.3 of 10 would round up to 4.
	taken := math.Ceil(float64(float32(c.ArmorShare) * float32(amount)))
	if taken >= c.Armor {
		taken = c.Armor
		c.ArmorShare = 0
	}
	c.Armor -= taken
	return taken
}

const (
	blastReach = 40 // beyond its strength
	blastAside = 15 // from the victim's origin, where a line also counts
)

// blast hurts everything near an entity's origin that it has a clear line to,
// from the last slot to the first. All blasts share the one chain that lists
// their victims. So when a victim explodes in its turn, the first blast goes
// on down the second one's list, and may miss what was only on its own.
func blast(w *sim.World, bomb, attacker *sim.Entity, strength float64, spared *sim.Entity) {
	distance := func(e *sim.Entity) float64 { return e.Bounds().Centre().Sub(bomb.Origin).Len() }
	reach := strength + blastReach
	next := sim.Worldspawn
	near := w.Near(geom.BoxAround(bomb.Origin).Grown(geom.Vec{reach, reach, reach}))
	w.Spend(bomb, len(near))
	for _, ref := range near {
		if e := w.At(ref); e.Solid != sim.NotSolid && distance(e) <= reach {
			e.Chain = next
			next = ref
		}
	}
	for ; next != sim.Worldspawn && w.Err() == nil; next = w.At(next).Chain {
		victim := w.At(next)
		amount := blasted(victim, strength-distance(victim)/2)
		if victim == attacker {
			amount /= 2
		}
		if victim != spared && victim.Vulnerable && amount > 0 && isExposed(w, victim, bomb) {
			wound(w, victim, attacker, bomb, amount)
		}
	}
}

// blasted returns how much of an explosion's damage a victim takes.
func blasted(victim *sim.Entity, amount float64) float64 {
	if victim.Class == "monster_shambler" {
		return amount / 2
	}
	return amount
}

func isExposed(w *sim.World, victim, bomb *sim.Entity) bool {
	if victim.Motion == sim.Pusher {
		t := w.Line(bomb, bomb.Origin, victim.Bounds().Centre(), sim.BrushesOnly)
		return t.Fraction == 1 || t.Struck == victim
	}
	return slices.ContainsFunc([]geom.Vec{{}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}, func(aside geom.Vec) bool {
		return w.Line(bomb, bomb.Origin, victim.Origin.Add(aside.Mul(blastAside)), sim.BrushesOnly).Fraction == 1
	})
}

// makeShootable lets damage set off a door, button or trigger that has health.
func makeShootable(e *sim.Entity, die sim.Reaction) {
	e.FullHealth = e.Health
	e.Die = die
	heal(e)
}

// heal lets a shootable thing be shot again.
func heal(e *sim.Entity) {
	if e.FullHealth != 0 {
		e.Health = e.FullHealth
		e.Vulnerable = true
	}
}
