package quake

import (
	"cmp"

	"mappipe/internal/base/decimal"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// touchTriggers holds the triggers that act on whoever is in them, and cannot be used.
var touchTriggers = family{
	"trigger_hurt":           spawnHurt,
	"trigger_push":           spawnPush,
	"trigger_monsterjump":    spawnMonsterJump,
	"trigger_setskill":       spawnSetSkill,
	"trigger_onlyregistered": spawnOnlyRegistered,
	"trigger_changelevel":    spawnExit,
}

const pushOnce = 1 // spawnflag

const (
	hurtRest   = 1
	pushFactor = 10  // by which a push is faster than its key says
	exitDelay  = 0.1 // until the player is out of the level
)

func spawnHurt(_ *sim.World, e *sim.Entity) {
	e.Damage = cmp.Or(e.Damage, 5)
	e.Solid = sim.Trigger
	e.Touch = touchHurt
}

// It rests by not being solid. So a forced re-touch in that time leaves it off
// until the next one, as in the real game.
func touchHurt(w *sim.World, e, other *sim.Entity) {
	if other.Vulnerable {
		e.Solid = sim.NotSolid
		w.Schedule(e, hurtRest, spawnHurt)
		hurt(w, other, e, e.Damage)
	}
}

func spawnPush(_ *sim.World, e *sim.Entity) {
	e.Direction, e.Speed = triggerDirection(e), cmp.Or(e.Speed, 1000)
	e.Solid = sim.Trigger
	e.Touch = touchPush
	if e.Has(pushOnce) {
		e.Heeds = sim.Anything
	}
}

func touchPush(w *sim.World, e, other *sim.Entity) {
	if other.Health > 0 && other.IsBody() {
		other.Velocity = e.Direction.Mul(e.Speed * pushFactor)
	}
	if e.Has(pushOnce) {
		remove(w, e)
	}
}

func spawnMonsterJump(_ *sim.World, e *sim.Entity) {
	e.Direction, e.Speed, e.Height = direction(e.Angles), cmp.Or(e.Speed, 200), cmp.Or(e.Height, 200)
	e.Solid = sim.Trigger
	e.Touch = touchMonsterJump
}

// It keeps pushing a monster that is in the air, so that one clears a ledge.
func touchMonsterJump(w *sim.World, e, other *sim.Entity) {
	if other.Motion != sim.Stepper {
		return
	}
	up := other.Velocity[2]
	if other.OnGround {
		up = e.Height
	}
	w.Launch(other, e.Direction.Vec2().Mul(e.Speed).Vec3(up))
}

func spawnSetSkill(_ *sim.World, e *sim.Entity) { e.Solid, e.Touch = sim.Trigger, touchSetSkill }

// Which entities exist changes only with the next level.
func touchSetSkill(w *sim.World, e, other *sim.Entity) {
	if skill, _ := decimal.ParsePrefix(e.Message); other.IsPlayer() {
		w.NextSkill = int(min(max(skill, 0), 3))
	}
}

func spawnOnlyRegistered(_ *sim.World, e *sim.Entity) {
	e.Solid = sim.Trigger
	e.Touch = touchOnlyRegistered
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
	if e.NextMap == "" && objerror(w, e, `has no "map" key`) {
		return
	}
	e.Solid = sim.Trigger
	e.Touch = touchExit
}

func touchExit(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() {
		w.Begin(e, record.EventExit).Map = e.NextMap
		e.Touch = nil
		fire(w, e)
		w.End()
		w.Schedule(w.Helper(e), exitDelay, endLevel)
	}
}

func endLevel(w *sim.World, timer *sim.Entity) {
	leaveLevel(w)
	w.Remove(timer)
}
