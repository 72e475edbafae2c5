package mod

import (
	"slices"

	"mappipe/internal/base/mix"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file has the rules of a peaceful run: no monster hunts or hurts the player, ammunition is
// not used up, and a monster that only idles sleeps.

// The parameters of T_Damage.
const victimParameter, attackerParameter, damageParameter = 0, 2, 3

// maxNap is the longest that an idle monster's think is put off, in seconds.
const maxNap = 30

// isMonster reports whether an entity is a monster. A boss, or a monster that waits to be let in, may lack the flag.
func isMonster(e *sim.Entity) bool { return e.IsMonster() || classes.IsMonster(e.ClassName) }

// overlooksPlayer reports whether an entity is a living monster in a peaceful run.
func (g *Game) overlooksPlayer(e *sim.Entity) bool {
	return g.w.Peaceful && isMonster(e) && (e.Health > 0 || !e.IsMonster())
}

// sparePlayer makes a call of T_Damage that has just begun do nothing, if a monster attacks the player.
func (g *Game) sparePlayer(f *progs.Function) {
	if !g.w.Peaceful || len(f.ParameterWords) <= damageParameter ||
		g.parameter(victimParameter) != handleOf(g.w.Player()) {
		return
	}
	attacker := g.entityOrWorld(g.parameter(attackerParameter))
	if isMonster(attacker) || isMonster(g.entityOrWorld(quakec.Word(attacker.Owner))) {
		g.m.Globals[f.Locals+damageParameter] = 0
	}
}

// refillAmmo gives the player back the ammunition that has been used since the last call.
func (g *Game) refillAmmo() {
	player := g.w.Player()
	for i, field := range g.ammoFields {
		switch left := g.own(player, field); {
		case left.Float() < g.mostAmmo[i].Float():
			g.setOwn(player, field, g.mostAmmo[i])
		case left != g.mostAmmo[i]:
			// Clones share the list.
			g.mostAmmo = slices.Clone(g.mostAmmo)
			g.mostAmmo[i] = left
		}
	}
}

// idling follows a monster's thinks, to find a loop in them by Brent's method.
type idling struct {
	// mark is the monster's state after an earlier think, and thinks counts the thinks since the last with an effect.
	mark   uint32
	thinks uint16
}

// napIfIdle is called after a monster's think that has had no effect. If the thinks have gone round a loop, it puts the
// next one off: until a time that one of the monster's fields holds, since the monster may be waiting for that.
// Whatever wakes the monster sets another time.
func (g *Game) napIfIdle(e *sim.Entity) {
	const longestLoop = 256 // thinks
	idle := &g.idlings[e.Ref]
	state := uint32(mix.Add(g.Fingerprint(e), uint64(g.own(e, progs.FieldFrame))))
	if idle.thinks > 0 && state == idle.mark {
		idle.thinks = 1 + longestLoop
		e.NextThink = max(e.NextThink, g.nextTimer(e))
		return
	}
	idle.thinks++
	if idle.thinks > 2*longestLoop {
		idle.thinks = 1
	}
	if isPowerOfTwo := idle.thinks&(idle.thinks-1) == 0; isPowerOfTwo {
		idle.mark = state
	}
}

// nextTimer returns the first time to come that any of the program's own fields of an entity holds, within maxNap.
func (g *Game) nextTimer(e *sim.Entity) float32 {
	now := float32(g.w.Now)
	first := now + maxNap
	for field := progs.EngineFields; field < g.EntityWords; field++ {
		if time := g.own(e, field).Float(); time > now && time < first {
			first = time
		}
	}
	return first
}

// thinkInPeace runs a monster's think, and lets the monster sleep if it only idles. The monster keeps the player for
// its enemy, so that a further hit does not wake it anew, but its own thinks never see that.
func (g *Game) thinkInPeace(e *sim.Entity, think quakec.Word) {
	const closetStep = 10 // map units
	origin, effects := e.Origin, g.journal.effects
	player := handleOf(g.w.Player())
	isWoken := g.own(e, progs.FieldEnemy) == player
	if isWoken {
		g.setOwn(e, progs.FieldEnemy, 0)
	}
	g.thinker = e.Ref
	g.call(think, e, g.w.At(sim.Worldspawn), g.w.Now)
	g.thinker = sim.Worldspawn
	if isWoken && g.own(e, progs.FieldEnemy) == 0 && !e.Gone {
		g.setOwn(e, progs.FieldEnemy, player)
	}
	if !e.IsMonster() {
		return
	}
	if teleporter := g.closetTeleporter(e); teleporter != nil {
		g.w.MoveToGoal(e, teleporter.Bounds().Centre(), closetStep, nil)
	}
	for len(g.idlings) <= int(e.Ref) {
		g.idlings = append(g.idlings, idling{})
	}
	if e.Origin == origin && g.journal.effects == effects && e.NextThink > 0 && !e.Gone {
		g.napIfIdle(e)
	} else {
		g.idlings[e.Ref] = idling{}
	}
}

// closetTeleporter returns the teleporter to which a monster walks in a peaceful run, or nil. Only one that has been
// woken walks.
func (g *Game) closetTeleporter(e *sim.Entity) *sim.Entity {
	isWoken := g.w.Peaceful && e.IsMonster() && g.own(e, progs.FieldEnemy) == handleOf(g.w.Player())
	if !isWoken || e.Gone || e.Health <= 0 || g.w.NoPatrol {
		return nil
	}
	return g.w.WayOutOfCloset(e, classes.IsClosetTeleporter)
}
