package mod

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file finds out how the player's weapons work, by firing them at a dummy.

// These constants are in map units.
const (
	// A weapon that misses a dummy at farDummy is tried on one at nearDummy, and then has meleeRange.
	farDummy, nearDummy = 160, 56
	meleeRange          = 64
	// The other weapons are taken to have these ranges.
	gunRange, grenadeRange, blastRange = 2048, 512, 160
)

// shotTicks is how long the attack key is held, and as long again is waited for a missile to strike.
const shotTicks = sim.TicksPerSecond

// Weapons tries the weapon of each impulse in a copy of the level. A weapon that does no damage is left out, and so is
// one that strikes only at arm's length if it is no stronger than the weakest gun.
func (g *Game) Weapons() (weapons []sim.Weapon) {
	tried := map[float64]bool{}
	for impulse := uint8(1); impulse <= weaponImpulses; impulse++ {
		armed := g.trial()
		armed.draw(impulse)
		weapon := sim.Weapon{Impulse: impulse, Number: finite(armed.weapon())}
		if tried[weapon.Number] {
			continue
		}
		tried[weapon.Number] = true
		if armed.trial().measure(&weapon, farDummy) || armed.measure(&weapon, nearDummy) {
			weapons = append(weapons, weapon)
		}
	}
	slices.SortStableFunc(weapons, func(a, b sim.Weapon) int { return cmp.Compare(a.Damage, b.Damage) })
	firstGun := slices.IndexFunc(weapons, func(weapon sim.Weapon) bool { return weapon.Range > meleeRange })
	return weapons[max(firstGun, 0):]
}

// draw has the player send an impulse, far from the level and from all that thinks in it, and waits for the weapon.
func (g *Game) draw(impulse uint8) {
	w := g.w
	w.BringPlayerBack()
	for e := range w.After(sim.Player) {
		if e.Owner != sim.Player {
			e.NextThink = 0
		}
	}
	w.KeepGoing = true
	w.Player().Flags |= sim.FlagGodMode
	w.Client.Cmd = sim.UserCmd{}
	w.Client.Impulse = impulse
	w.PlacePlayerInOpenSpace(0)
	for range drawTicks {
		g.tickInPlace()
	}
}

// tickInPlace runs a tick, and puts the player back: gravity, recoil and blasts would move the player away.
func (g *Game) tickInPlace() {
	player := g.w.Player()
	place := player.Origin
	_ = g.w.Tick() // an error stays in the world
	player.Velocity = geom.Vec{}
	g.w.Link(player, place)
}

// measure fires at a dummy, and fills in what that shows of a weapon. It reports whether the dummy is hurt.
func (g *Game) measure(weapon *sim.Weapon, distance float64) bool {
	w := g.w
	origin := w.Player().Origin
	dummy := g.spawnDummy(origin.Add(geom.Vec{0: distance}))
	weapon.Range = gunRange
	if distance == nearDummy {
		weapon.Range = meleeRange
	}
	g.muzzle = origin.Add(w.Client.ViewOffset)
	for tick := 0; tick < 2*shotTicks && weapon.Damage == 0; tick++ {
		w.Client.Cmd.Attack = tick < shotTicks
		g.tickInPlace()
		events, _ := w.TakeEvents()
		for _, event := range events {
			if event.Event == record.EventBlast {
				weapon.BlastRange = blastRange
			} else if event.Event == record.EventSpawn && weapon.Speed == 0 {
				g.measureMissile(weapon)
			}
		}
		weapon.Damage = dummyHealth - dummy.Health
	}
	weapon.MuzzleUp = g.muzzle[2] - origin[2]
	return weapon.Damage > 0 && w.Err() == nil
}

// measureMissile fills in how a weapon's missile flies, if the player has just launched one.
func (g *Game) measureMissile(weapon *sim.Weapon) {
	for e := range g.w.SpawnedEntities() {
		if e.Owner != sim.Player || e.Solid == sim.SolidNot || e.Velocity[0] <= 0 {
			continue
		}
		g.muzzle = e.Origin
		weapon.Speed = e.Velocity[0]
		if e.MoveType == sim.MoveBounce || e.MoveType == sim.MoveToss {
			weapon.Lift = max(e.Velocity[2], 1)
			weapon.Range = min(weapon.Range, grenadeRange)
		}
	}
}
