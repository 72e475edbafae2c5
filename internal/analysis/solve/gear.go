package solve

import (
	"slices"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// gear is what an item is good for.
type gear uint8

const (
	useless  gear = iota
	protects      // against lava, slime or drowning
	heals
	arms // it makes his best shot stronger, or gives him more of them
)

// gearOf learns what a class of item is good for, by giving him one.
func (l *puzzle) gearOf(class string) gear {
	if found, known := l.gear[class]; known {
		return found
	}
	w := l.start.Clone()
	found := useless
	w.Player().Health--
	before := *w.Player()
	if w.Give(class) == nil {
		_, spared := quake.Burn(w, level.ContentsSlime, 1)
		switch {
		case spared > 0:
			found = protects
		case w.Player().Health > before.Health, w.Client.Armor > 0:
			found = heals
		case hardestHit(w) > hardestHit(l.start), feedsLauncher(w):
			found = arms
		}
	}
	l.gear[class] = found
	return found
}

// endurance returns how much damage it takes to kill him.
func endurance(w *sim.World) float64 {
	health := w.Player().Health
	c := &w.Client
	return health + min(c.Armor, health*c.ArmorShare/(1-c.ArmorShare))
}

// restores reports whether an item would let him bear more, once he has lost some health.
func restores(w *sim.World, item sim.Ident, lost float32) bool {
	w = w.Clone()
	w.Player().Health = max(w.Player().Health-float64(lost), 1)
	before := endurance(w)
	e := w.Find(item)
	return e != nil && w.Touch(e.Ref) == nil && endurance(w) > before
}

// feedsLauncher reports whether he could fire a missile, if he had every weapon.
func feedsLauncher(w *sim.World) bool {
	w.Player().Items = ^uint32(0)
	return slices.ContainsFunc(quake.Weapons(w), func(weapon quake.Weapon) bool { return weapon.Speed > 0 })
}

// hardestHit returns what his best weapon would do to a thing of no importance.
func hardestHit(w *sim.World) float64 {
	const plenty = 1e6
	w = w.Clone()
	weapons := quake.Weapons(w)
	dummy := w.At(sim.Worldspawn)
	dummy.Health = plenty
	dummy.Vulnerable = true
	_ = w.Damage(sim.Worldspawn, weapons[len(weapons)-1].Damage)
	return plenty - w.At(sim.Worldspawn).Health
}

// toughness is what his best weapon can do to a monster.
type toughness uint8

const (
	soft toughness = iota + 1 // the shotgun kills it
	mortal
	floored // for a while, but not killed
	proof
)

// toughness tries that once for each class.
func (st *state) toughness(monster *sim.Entity) toughness {
	const mostShots = 200
	switch found := st.tough[monster.Class]; {
	case monster.Spent:
		return soft
	case !monster.Vulnerable:
		return proof
	case found != 0:
		return found
	}
	found := proof
	weapons := quake.Weapons(st.run.World)
	for i, weapon := range slices.Backward([]quake.Weapon{weapons[0], weapons[len(weapons)-1]}) {
		w := st.run.World.Clone()
		health := w.At(monster.Ref).Health
		// A level that crashes on its death is the pilot's to find.
		_ = w.Damage(monster.Ref, weapon.Damage)
		if e := w.At(monster.Ref); e.Health <= mostShots*(health-e.Health) {
			found = soft + toughness(i)
		} else if e.Solid == sim.NotSolid {
			found = min(found, floored)
		}
	}
	st.tough[monster.Class] = found
	return found
}

// isItem reports whether a deed is to pick something up.
func (d *deed) isItem() bool { return d.part.Role == classes.Item }
