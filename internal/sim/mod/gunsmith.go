package mod

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file measures the program's weapons, by firing them at a dummy. See [sim.Gunsmith].

const (
	// dummyDistance is how far ahead the dummy stands: near enough for every pellet to hit.
	dummyDistance = 112
	dummyHealth   = 1_000_000
	// damageAim is the takedamage of a monster.
	damageAim = 2

	// A weapon starts with roundsGiven of each ammunition, and is fired until it has used roundsFired. More
	// might be over a mod's limit, and what is cut off would count as used.
	roundsGiven, roundsFired = 32, 16
	// A weapon has drawTicks to come up, and at most fireTicks to fire. Its last missile has landTicks to strike.
	drawTicks = sim.TicksPerSecond
	fireTicks = 15 * sim.TicksPerSecond
	landTicks = 3 * sim.TicksPerSecond
)

// dummyBox is the size of a large monster.
var dummyBox = geom.Box{Min: geom.Vec{-32, -32, -24}, Max: geom.Vec{32, 32, 64}}

var _ sim.Gunsmith = (*Game)(nil)

// DamagePerRound fires the weapon of each impulse in a copy of the level. It passes over a weapon that uses two kinds
// of ammunition, or on which the program fails.
func (g *Game) DamagePerRound() (best sim.AmmoAmounts) {
	for impulse := range uint8(weaponImpulses) {
		damage, used := g.trial().fireAtDummy(impulse + 1)
		all := used[0] + used[1] + used[2] + used[3]
		for kind, rounds := range used {
			if rounds > 0 && rounds == all {
				best[kind] = max(best[kind], damage/rounds)
			}
		}
	}
	return best
}

// fireAtDummy gives the player every gun, and fires the one that an impulse picks. It returns the damage that is done,
// and the ammunition that is used.
func (g *Game) fireAtDummy(impulse uint8) (damage float64, used sim.AmmoAmounts) {
	w := g.w
	player := w.Player()
	g.journal.isQuiet = true
	g.hasGiven = true
	player.Flags |= sim.FlagGodMode
	g.setOwn(player, progs.FieldItems, word(float64(g.own(player, progs.FieldItems).Int()|gunBits)))
	g.setAmmo(roundsGiven)
	w.Client.Impulse = impulse
	for range drawTicks {
		_ = w.Tick() // an error stays in the world
	}
	dummy := g.spawnDummy(player.Origin.Add(geom.Vec{0: dummyDistance}))
	before := g.ammo()
	w.Client.Cmd.Attack = true
	for tick := 0; tick < fireTicks && max(used[0], used[1], used[2], used[3]) < roundsFired; tick++ {
		g.tickInPlace()
		used = g.ammoUsedSince(before)
		if tick == landTicks && used == (sim.AmmoAmounts{}) {
			return 0, used
		}
	}
	w.Client.Cmd.Attack = false
	for range landTicks {
		_ = w.Tick()
	}
	if w.Err() != nil {
		return 0, sim.AmmoAmounts{}
	}
	return dummyHealth - dummy.Health, g.ammoUsedSince(before)
}

// spawnDummy makes a box that takes damage as a monster does, and does not react.
func (g *Game) spawnDummy(origin geom.Vec) *sim.Entity {
	dummy := g.spawn(g.w.At(sim.Worldspawn))
	dummy.Health = dummyHealth
	dummy.Origin = origin
	g.setTakeDamage(dummy, word(damageAim))
	g.w.SetKind(dummy, sim.MoveNone, sim.SolidSlideBox)
	g.setSize(dummy, dummyBox)
	return dummy
}

func (g *Game) ammoUsedSince(before sim.AmmoAmounts) (used sim.AmmoAmounts) {
	for kind, left := range g.ammo() {
		used[kind] = max(before[kind]-left, 0)
	}
	return used
}
