package quake

import (
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var bosses = family{
	chthonClass:       spawnChthon,
	"event_lightning": spawnLightning,
	"monster_oldone":  spawnShub,
}

const chthonClass = "monster_boss"

const (
	chthonLives = 3 // but 1 on easy
	sinkTime    = 1.9
	boltFlicker = 0.1
	boltTime    = 1
	shubHealth  = 40000
)

// spawnChthon leaves Chthon invisible and not solid until it is used. No weapon hurts Chthon.
func spawnChthon(_ *World, e *Entity) {
	e.Flags |= sim.FlagMonster
	e.Health = 0
	e.Use = raiseChthon
}

// A second use starts him afresh.
func raiseChthon(w *World, e, _ *Entity) {
	initMonsterBody(e, chthonLives)
	if w.Skill == 0 {
		e.Health = 1
	}
	e.NextThink = 0
	w.Link(e, e.Origin)
	w.Emit(e, record.EventWake).By = w.At(w.Activator).Who()
}

func spawnLightning(_ *World, e *Entity) { e.Use = useLightning }

// electrodes returns the first two entities that are marked as the lightning's, if
// both are doors.
func electrodes(w *World) (pair []*Entity) {
	for e := range w.SearchAfter(sim.Player) {
		if classes.IsLightningRod("func_door", "target", e.Target.Text) && !e.Helper {
			pair = append(pair, e)
			if e.ClassName != "func_door" {
				return nil
			}
		}
		if len(pair) == 2 {
			return pair
		}
	}
	return nil
}

// The bolt needs both rods at rest at the same end, and hurts only if they are open.
func useLightning(w *World, e, _ *Entity) {
	pair := electrodes(w)
	until := float64(float32(w.Now) + boltTime)
	if e.DebounceUntil == until || pair == nil || pair[0].Phase != pair[1].Phase || pair[0].Phase != sim.Home && pair[0].Phase != sim.Away {
		return
	}
	e.DebounceUntil, pair[0].NextThink, pair[1].NextThink = until, 0, 0
	w.SetThink(e, boltFlicker, lightningThink)
	w.BeginCause(e, record.EventBolt)
	defer w.EndCause()
	chthon := firstOf(w, chthonClass)
	if chthon == nil || chthon.Health <= 0 || pair[0].Phase != sim.Away {
		return
	}
	event := w.Emit(chthon, record.EventDamage)
	event.By = e.Who()
	event.Amount = 1
	chthon.Health--
	if chthon.Health == 0 {
		chthon.Owner = e.Ref
		w.SetThink(chthon, sinkTime, sinkChthon)
	}
	w.Notify(chthon, SignalDamaged)
}

// lightningThink keeps the bolt up for its time, and then closes the rods.
// Rounding makes that ten flickers or eleven.
func lightningThink(w *World, e *Entity) {
	if w.Now < e.DebounceUntil {
		w.SetThink(e, boltFlicker, lightningThink)
		return
	}
	w.BeginLazyCause(e, record.EventDelay, nil)
	for _, rod := range electrodes(w) {
		closeDoor(w, rod)
	}
	w.EndCause()
}

func sinkChthon(w *World, e *Entity) {
	w.BeginCause(e, record.EventKill).By = w.At(e.Owner).Who()
	w.Kills++
	UseTargets(w, e)
	w.EndCause()
	w.Remove(e)
}

// Shub-Niggurath ignores uses. What kills her is a telefrag.
func spawnShub(_ *World, e *Entity) {
	initMonsterBody(e, shubHealth)
	e.TakeDamage = true
	e.Die = killShub
}

// Her death is not counted. It ends the game.
func killShub(w *World, e, killer *Entity) {
	monsterDeathUse(w, e, killer)
	if firstOf(w, "info_intermission") == nil {
		w.Crash(e, "dies in a level with no info_intermission")
	}
	if train := firstOf(w, "misc_teleporttrain"); train != nil {
		RemoveWithEvent(w, train)
	} else {
		w.Crash(e, "dies in a level with no misc_teleporttrain")
	}
	w.Emit(e, record.EventFinale)
	leaveLevel(w)
}
