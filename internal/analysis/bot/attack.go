package bot

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file fires a mod's weapons. Their rhythm is not known, so the player holds the attack key, as a person would.

const (
	// maxDrawTime is how many seconds a weapon may take to come up, and maxMissTime how many may pass with no hit.
	maxDrawTime, maxMissTime = 1.2, 4
	// maxAttackTime is how many seconds one entity is shot at.
	maxAttackTime = 120
)

// draw has the player pick a weapon, and reports whether that has worked. An impulse may take turns between two.
func (b *Bot) draw(r *Run, weapon *sim.Weapon) bool {
	isHeld := func() bool { return r.World.Inspect().PlayerInfo().Weapon == weapon.Number }
	for sent := 0; sent < 2 && !isHeld(); sent++ {
		r.addCommand(Command{Impulse: weapon.Impulse})
		_ = r.last.Do(r.World)
		for tick := 0; tick < ticks(maxDrawTime) && !isHeld(); tick++ {
			if !b.standStill(r) {
				return false
			}
		}
	}
	return isHeld()
}

// holdFire is [Bot.fireUntilDead] for a mod.
func (b *Bot) holdFire(r *Run, weapon *sim.Weapon, handle sim.Handle) bool {
	const aimInterval = 12 // ticks
	if !b.draw(r, weapon) {
		return false
	}
	keys := sim.UserCmd{Attack: true}
	if r.isSwimming() {
		keys.Up = treadWater
	}
	var yaw, pitch float64
	health := math.Inf(1)
	for tick, hitTick := 0, 0; !r.isDone; tick++ {
		target := r.World.Resolve(handle)
		if target == nil || !target.TakeDamage || target.Solid == sim.SolidNot {
			break
		}
		if target.Health < health {
			hitTick = tick
		}
		health = target.Health
		if tick%aimInterval == 0 {
			var struck *sim.Entity
			yaw, pitch, struck = aim(r.World, weapon, target)
			if struck != target {
				return false
			} else if weapon.Lift > 0 {
				pitch = grenadePitch(r.World, weapon, target.Bounds().Centre())
			}
		}
		flightTime := 0.0
		if weapon.Speed > 0 {
			flightTime = target.Bounds().Centre().Sub(r.player().Origin).Len() / weapon.Speed
		}
		if tick-hitTick > ticks(maxMissTime+flightTime) || tick > ticks(maxAttackTime) {
			return false
		}
		if !b.tickLooking(r, geom.Vec{pitch, yaw}, keys) {
			return r.isDone && r.isAlive()
		}
	}
	if target := r.World.Resolve(handle); target == nil || !target.IsMonster() {
		r.addNote(NoteShot, handle.Ref())
	}
	return b.hasGivenWay(r, handle)
}
