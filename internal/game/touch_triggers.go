package game

import (
	"cmp"

	"mappipe/internal/decimal"
	"mappipe/internal/sim"
)

// touchTriggers holds the triggers that act on whoever is in them, and cannot be used.
var touchTriggers = map[string]sim.Action{
	"trigger_hurt":           spawnHurt,
	"trigger_setskill":       spawnSetSkill,
	"trigger_onlyregistered": spawnOnlyRegistered,
	"trigger_changelevel":    spawnExit,
}

const (
	hurtRest  = 1
	exitDelay = 0.1 // until the player is out of the level
)

func spawnHurt(_ *sim.World, e *sim.Entity) {
	e.Damage, e.Trigger, e.Touch = cmp.Or(e.Damage, 5), true, touchHurt
}

func touchHurt(w *sim.World, e, other *sim.Entity) {
	if other.Vulnerable {
		e.Touch = nil
		w.Schedule(e, hurtRest, spawnHurt)
		hurt(w, other, e, e.Damage)
	}
}

func spawnSetSkill(_ *sim.World, e *sim.Entity) { e.Trigger, e.Touch = true, touchSetSkill }

// Which entities exist changes only with the next level.
func touchSetSkill(w *sim.World, e, other *sim.Entity) {
	if skill, _ := decimal.Prefix(e.Message); other.IsPlayer() {
		w.NextSkill = int(min(max(skill, 0), 3))
	}
}

func spawnOnlyRegistered(_ *sim.World, e *sim.Entity) {
	e.Trigger, e.Touch = true, touchOnlyRegistered
}

// Its message is for owners of the shareware game.
func touchOnlyRegistered(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() {
		e.Message = ""
		fire(w, e)
		remove(w, e)
	}
}

func spawnExit(w *sim.World, e *sim.Entity) {
	if e.NextMap == "" {
		w.Crash(e, `has no "map" key`)
	}
	e.Trigger, e.Touch = true, touchExit
}

func touchExit(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() {
		w.Emit(e, "exit").Map = e.NextMap
		e.Touch = nil
		fire(w, e)
		w.Schedule(w.Helper(e), exitDelay, leaveLevel)
	}
}

// The level runs on, but the player touches nothing and nothing hurts him.
func leaveLevel(w *sim.World, timer *sim.Entity) {
	player := w.Player()
	player.Body, player.Vulnerable, player.Finished = false, false, true
	w.Remove(timer)
}
