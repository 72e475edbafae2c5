package solve

import (
	"slices"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// itemKind is what an item is good for.
type itemKind uint8

const (
	itemUseless    itemKind = iota
	itemProtection          // against lava, slime or drowning
	itemHealth
	itemWeapon // makes the player's best shot stronger, or is ammunition for a launcher
)

// probeItem learns what a class of item is good for, by giving the item to the player in a copy of the level.
func (p *problem) probeItem(class string) itemKind {
	if found, known := p.itemKinds[class]; known {
		return found
	}
	w := p.start.Clone()
	w.KeepGoing = true
	found := itemUseless
	w.Player().Health--
	before := *w.Player()
	if w.Give(class) == nil {
		_, immuneFor := w.Inspect().LiquidDamage(level.ContentsSlime, 1)
		switch {
		case immuneFor > 0:
			found = itemProtection
		case w.Player().Health > before.Health, w.Inspect().PlayerInfo().Armor > 0:
			found = itemHealth
		case maxShotDamage(w) > maxShotDamage(p.start), w.Inspect().PlayerInfo().HasMissiles:
			found = itemWeapon
		}
	}
	p.itemKinds[class] = found
	return found
}

// effectiveHealth returns how much damage it takes to kill the player, counting armour.
func effectiveHealth(w *sim.World) float64 {
	health := w.Player().Health
	c := w.Inspect().PlayerInfo()
	return health + min(c.Armor, health*c.ArmorType/(1-c.ArmorType))
}

// wouldHeal reports whether an item would raise the player's effective health, after some health has been lost.
func wouldHeal(w *sim.World, item sim.Handle, lost float32) bool {
	w = w.Clone()
	w.Player().Health = max(w.Player().Health-float64(lost), 1)
	before := effectiveHealth(w)
	e := w.Resolve(item)
	return e != nil && w.Touch(e.Ref) == nil && effectiveHealth(w) > before
}

// maxShotDamage returns the damage that a shot of the player's best weapon does to a dummy target.
func maxShotDamage(w *sim.World) float64 {
	const huge = 1e6
	weapons := w.Inspect().Weapons()
	if len(weapons) == 0 {
		return 0
	}
	if w.Mod() != nil {
		// A mod's weapons have been tried, with whatever strengthens them.
		return weapons[len(weapons)-1].Damage
	}
	w = w.Clone()
	dummy := w.At(sim.Worldspawn)
	dummy.Health = huge
	dummy.TakeDamage = true
	_ = w.Damage(sim.Worldspawn, weapons[len(weapons)-1].Damage)
	return huge - w.At(sim.Worldspawn).Health
}

// toughness is what the player's weapons can do to a monster.
type toughness uint8

const (
	diesToShotgun toughness = iota + 1
	diesToBestWeapon
	knockedDownOnly // the monster falls for a while, as a zombie does, but is not killed
	invulnerable
)

// toughness probes what the shotgun and the best weapon do to a monster, once for each class.
func (st *state) toughness(monster *sim.Entity) toughness {
	const maxShots = 200
	switch found := st.toughnessOf[monster.ClassName]; {
	case monster.Spent:
		return diesToShotgun
	case !monster.TakeDamage:
		return invulnerable
	case found != 0:
		return found
	}
	found := invulnerable
	weapons := st.run.World.Inspect().Weapons()
	if len(weapons) == 0 {
		return found
	}
	for i, weapon := range slices.Backward([]sim.Weapon{weapons[0], weapons[len(weapons)-1]}) {
		w := st.run.World.Clone()
		health := w.At(monster.Ref).Health
		// If the monster's death crashes the level, the bot will find that out.
		_ = w.Damage(monster.Ref, weapon.Damage)
		if e := w.At(monster.Ref); e.Health <= maxShots*(health-e.Health) {
			found = diesToShotgun + toughness(i)
		} else if e.Solid == sim.SolidNot || fallsToMoreShots(w, monster.Ref, weapon.Damage) {
			found = min(found, knockedDownOnly)
		}
	}
	st.toughnessOf[monster.ClassName] = found
	return found
}

// fallsToMoreShots goes on hitting a monster, and reports whether it stops being solid. A zombie shrugs off one
// weak shot, but falls if more keep coming.
func fallsToMoreShots(w *sim.World, monster sim.Ref, damage float64) bool {
	const numShots, interval = 8, sim.TicksPerSecond / 2
	for tick := 1; tick <= numShots*interval && w.Tick() == nil; tick++ {
		if w.At(monster).Solid == sim.SolidNot {
			return true
		}
		if tick%interval == 0 && w.Damage(monster, damage) != nil {
			break
		}
	}
	return false
}

// isItem reports whether the action is to pick up an item.
func (a *action) isItem() bool { return a.entity.Role == classes.Item || a.isPickup }
