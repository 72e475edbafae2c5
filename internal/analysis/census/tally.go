package census

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// tally is what some entities add to a level.
type tally struct {
	// things is the number of monsters and items.
	things, monsters             int
	monsterHealth, health, armor float64
	ammo                         sim.AmmoAmounts
	weapons, keys                []string
}

func (t *tally) add(other tally) {
	t.things += other.things
	t.monsters += other.monsters
	t.monsterHealth += other.monsterHealth
	t.health += other.health
	t.armor += other.armor
	for kind, amount := range other.ammo {
		t.ammo[kind] += amount
	}
	t.weapons = append(t.weapons, other.weapons...)
	t.keys = append(t.keys, other.keys...)
}

// stock returns the fields of a record that a tally decides.
func (t *tally) stock(roundDamage sim.AmmoAmounts) record.Stock {
	s := record.Stock{
		Monsters: t.monsters, MonsterHealth: t.monsterHealth, Health: t.health, Armor: t.armor,
		Shells: t.ammo[0], Nails: t.ammo[1], Rockets: t.ammo[2], Cells: t.ammo[3],
		Weapons: t.weapons, Keys: t.keys,
	}
	for kind, amount := range t.ammo {
		s.AmmoDamage += float64(amount * roundDamage[kind])
	}
	return s
}

// settled returns a stock with its numbers rounded, its lists in order, and its ratio worked out.
func settled(s record.Stock) record.Stock {
	numbers := []*float64{&s.MonsterHealth, &s.Health, &s.Armor, &s.Shells, &s.Nails, &s.Rockets, &s.Cells, &s.AmmoDamage}
	for _, number := range numbers {
		*number = sim.Round(*number)
	}
	slices.Sort(s.Keys)
	slices.Sort(s.Weapons)
	s.Weapons = slices.Compact(s.Weapons)
	compareFolded := func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
	slices.SortStableFunc(s.Exits, compareFolded)
	s.Exits = slices.CompactFunc(s.Exits, strings.EqualFold)
	if s.MonsterHealth > 0 {
		s.DamageRatio = new(math.Round(100*s.AmmoDamage/s.MonsterHealth) / 100)
	}
	return s
}

// Totals sums reports by skill. The totals are in the order in which their skills first come.
func Totals(reports []record.Report) (totals []record.Total) {
	for _, r := range reports {
		i := slices.IndexFunc(totals, func(t record.Total) bool { return t.Skill == r.Skill && t.Deathmatch == r.Deathmatch })
		if i < 0 {
			i = len(totals)
			totals = append(totals, record.Total{Stock: record.Stock{Skill: r.Skill, Deathmatch: r.Deathmatch}})
		}
		t := &totals[i]
		t.Maps++
		t.Monsters += r.Monsters
		t.MonsterHealth += r.MonsterHealth
		t.Secrets += r.Secrets
		t.Health += r.Health
		t.Armor += r.Armor
		t.Shells += r.Shells
		t.Nails += r.Nails
		t.Rockets += r.Rockets
		t.Cells += r.Cells
		t.AmmoDamage += r.AmmoDamage
		t.Weapons = append(t.Weapons, r.Weapons...)
		t.Keys = append(t.Keys, r.Keys...)
		t.Exits = append(t.Exits, r.Exits...)
	}
	for i := range totals {
		totals[i].Stock = settled(totals[i].Stock)
	}
	return totals
}
