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
	hurtInterval = 1
	pushFactor   = 10  // by which a push is faster than its key says
	exitDelay    = 0.1 // until the player is out of the level
)

func spawnHurt(_ *World, e *Entity) {
	e.Damage = cmp.Or(e.Damage, 5)
	e.Solid = sim.SolidTrigger
	e.Touch = touchHurt
}

// touchHurt hurts, and then rests by not being solid. So a forced re-touch in that time leaves the trigger off until
// the next re-touch, as in the real game.
func touchHurt(w *World, e, other *Entity) {
	if other.TakeDamage {
		e.Solid = sim.SolidNot
		w.SetThink(e, hurtInterval, spawnHurt)
		DamageBy(w, other, e, e.Damage)
	}
}

func spawnPush(_ *World, e *Entity) {
	e.MoveDir = triggerMoveDir(e)
	e.Speed = cmp.Or(e.Speed, 1000)
	e.Solid = sim.SolidTrigger
	e.Touch = touchPush
	if e.HasSpawnFlag(pushOnce) {
		e.TouchFilter = sim.TouchAnything
	}
}

func touchPush(w *World, e, other *Entity) {
	if other.Health > 0 && other.IsBody() {
		other.Velocity = e.MoveDir.Mul(e.Speed * pushFactor)
	}
	if e.HasSpawnFlag(pushOnce) {
		RemoveWithEvent(w, e)
	}
}

func spawnMonsterJump(_ *World, e *Entity) {
	e.MoveDir = MoveDir(e.Angles)
	e.Speed = cmp.Or(e.Speed, 200)
	e.Height = cmp.Or(e.Height, 200)
	e.Solid = sim.SolidTrigger
	e.Touch = touchMonsterJump
}

// touchMonsterJump throws a walking monster. It keeps pushing a monster that is in the air, so that the monster clears
// a ledge.
func touchMonsterJump(w *World, e, other *Entity) {
	if other.MoveType != sim.MoveStep || other.IsFloating() {
		return
	}
	up := other.Velocity[2]
	if other.OnGround() {
		up = e.Height
	}
	w.Launch(other, e.MoveDir.Vec2().Mul(e.Speed).Vec3(up))
}

func spawnSetSkill(_ *World, e *Entity) {
	e.Solid = sim.SolidTrigger
	e.Touch = touchSetSkill
}

// touchSetSkill sets the skill of the next level. It does not change which entities exist in this level.
func touchSetSkill(w *World, e, other *Entity) {
	if skill, _ := decimal.ParsePrefix(e.Message); other.IsPlayer() {
		w.NextSkill = int(min(max(skill, 0), 3))
	}
}

func spawnOnlyRegistered(_ *World, e *Entity) {
	e.Solid = sim.SolidTrigger
	e.Touch = touchOnlyRegistered
}

// touchOnlyRegistered fires, as the game is the full one. The trigger's message is for owners of the shareware game.
func touchOnlyRegistered(w *World, e, other *Entity) {
	if other.IsPlayer() {
		e.Message = ""
		UseTargets(w, e)
		RemoveWithEvent(w, e)
	}
}

func spawnExit(w *World, e *Entity) {
	if e.NextMap == "" && objerror(w, e, `has no "map" key`) {
		return
	}
	e.Solid = sim.SolidTrigger
	e.Touch = TouchExit
}

// TouchExit ends the level, if the toucher is the player.
func TouchExit(w *World, e, other *Entity) {
	if other.IsPlayer() {
		w.BeginCause(e, record.EventExit).Map = e.NextMap
		e.Touch = nil
		UseTargets(w, e)
		w.EndCause()
		w.SetThink(w.SpawnHelper(e), exitDelay, endLevel)
	}
}

func endLevel(w *World, timer *Entity) {
	leaveLevel(w)
	w.Remove(timer)
}
