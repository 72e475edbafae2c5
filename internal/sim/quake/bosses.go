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

// These times are in seconds.
const (
	sinkTime     = 1.9
	boltInterval = 0.1
	boltTime     = 1
)

// spawnChthon leaves Chthon invisible and not solid until it is used. No weapon hurts Chthon.
func spawnChthon(_ *World, e *Entity) {
	e.Flags |= sim.FlagMonster
	e.Health = 0
	e.Use = raiseChthon
}

// raiseChthon wakes Chthon. A second use starts the fight afresh.
func raiseChthon(w *World, e, _ *Entity) {
	initMonsterBody(e)
	if w.Skill == 0 {
		e.Health = 1
	}
	e.NextThink = 0
	w.Link(e, e.Origin)
	w.Emit(e, record.EventWake).By = w.At(w.Activator).Who()
}

func spawnLightning(_ *World, e *Entity) { e.Use = useLightning }

// findElectrodes returns the first two entities that are marked as the lightning's electrodes, if both are doors.
func findElectrodes(w *World) (pair []*Entity) {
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

// useLightning throws the bolt. That needs both electrodes at rest at the same end, and hurts Chthon only if they are
// open.
func useLightning(w *World, e, _ *Entity) {
	pair := findElectrodes(w)
	until := float64(float32(w.Now) + boltTime)
	if e.DebounceUntil == until || pair == nil || pair[0].Phase != pair[1].Phase {
		return
	}
	if pair[0].Phase != sim.Home && pair[0].Phase != sim.Away {
		return
	}
	e.DebounceUntil = until
	pair[0].NextThink = 0
	pair[1].NextThink = 0
	w.SetThink(e, boltInterval, lightningThink)
	w.BeginCause(e, record.EventBolt)
	defer w.EndCause()
	chthon := firstOfClass(w, chthonClass)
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

// lightningThink keeps the bolt up for its time, and then closes the electrodes. Rounding makes that ten thinks or
// eleven.
func lightningThink(w *World, e *Entity) {
	if w.Now < e.DebounceUntil {
		w.SetThink(e, boltInterval, lightningThink)
		return
	}
	w.BeginLazyCause(e, record.EventDelay, nil)
	for _, electrode := range findElectrodes(w) {
		closeDoor(w, electrode)
	}
	w.EndCause()
}

// sinkChthon ends Chthon's death: it counts the kill, fires the targets, and removes Chthon.
func sinkChthon(w *World, e *Entity) {
	w.BeginCause(e, record.EventKill).By = w.At(e.Owner).Who()
	w.Kills++
	UseTargets(w, e)
	w.EndCause()
	w.Remove(e)
}

// spawnShub readies Shub-Niggurath, which ignores uses. Only a telefrag does enough damage to kill it.
func spawnShub(_ *World, e *Entity) {
	initMonsterBody(e)
	e.TakeDamage = true
	e.Die = killShub
}

// killShub ends the game. The death is not counted as a kill.
func killShub(w *World, e, killer *Entity) {
	monsterDeathUse(w, e, killer)
	if firstOfClass(w, "info_intermission") == nil {
		w.Crash(e, "dies in a level with no info_intermission")
	}
	if train := firstOfClass(w, "misc_teleporttrain"); train != nil {
		RemoveWithEvent(w, train)
	} else {
		w.Crash(e, "dies in a level with no misc_teleporttrain")
	}
	w.Emit(e, record.EventFinale)
	leaveLevel(w)
}
