package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

var traps = family{
	"trap_spikeshooter": spawnSpikeShooter,
	"trap_shooter":      spawnShooter,
	"misc_fireball":     spawnFireball,
	"misc_explobox":     spawnExplosive,
}

// These are the spawnflags of a shooter.
const (
	shooterSuper = 1
	shooterLaser = 2
)

const (
	spikeSpeed, spikeDamage, spikeTime = 500, 9, 6
	laserSpeed, laserDamage, laserTime = 600, 15, 5
)

func spawnSpikeShooter(_ *World, e *Entity) {
	e.MoveDir = MoveDir(e.Angles)
	e.Use = useShooter
}

// spawnShooter readies a shooter that fires by itself. The time of the first shot is on the level's clock, which has
// begun at 1.
func spawnShooter(w *World, e *Entity) {
	spawnSpikeShooter(w, e)
	e.Wait = cmp.Or(e.Wait, 1)
	w.SetThink(e, e.FirstThink+e.Wait-w.Now, shooterThink)
}

func useShooter(w *World, e, _ *Entity) { shootSpike(w, e, laserSpeed) }

func shooterThink(w *World, e *Entity) {
	shootSpike(w, e, spikeSpeed)
	w.SetThink(e, e.Wait, shooterThink)
}

// shootSpike launches a shooter's spike, super spike or laser.
func shootSpike(w *World, e *Entity, speedIfLaser float64) {
	moveType := sim.MoveFlyMissile
	speed := float64(spikeSpeed)
	damage := float64(spikeDamage)
	lifetime := float64(spikeTime)
	if e.HasSpawnFlag(shooterLaser) {
		moveType = sim.MoveFly
		speed = speedIfLaser
		damage = laserDamage
		lifetime = laserTime
	} else if e.HasSpawnFlag(shooterSuper) {
		damage *= 2
	}
	shot := spawnProjectile(w, e, e.Origin, e.MoveDir.Mul(speed), lifetime)
	shot.MoveType = moveType
	shot.Solid = sim.SolidBBox
	shot.Damage = damage
	shot.Touch = touchProjectile
	w.Link(shot, e.Origin)
}

// spawnProjectile makes a helper that flies from its owner, and is removed after its lifetime in seconds.
func spawnProjectile(w *World, owner *Entity, origin, velocity geom.Vec, lifetime float64) *Entity {
	event := w.Emit(owner, record.EventLaunch)
	event.Origin = sim.RoundVec(origin)
	event.Velocity = sim.RoundVec(velocity)
	projectile := w.SpawnHelper(owner)
	projectile.Velocity = velocity
	w.SetThink(projectile, lifetime, (*World).Remove)
	return projectile
}

// touchProjectile spends a projectile on whatever it has hit, and hurts nothing if it is in the sky.
func touchProjectile(w *World, shot, victim *Entity) {
	w.BeginCause(shot, record.EventImpact).Origin = sim.RoundVec(shot.Origin)
	if w.PointContents(shot.Origin) != level.ContentsSky {
		DamageBy(w, victim, shot, shot.Damage)
	}
	w.EndCause()
	w.Remove(shot)
}

const fireballDamage, fireballTime = 20, 5

func spawnFireball(w *World, e *Entity) { w.SetThink(e, w.RandomBetween(0, 5), tossFireball) }

// tossFireball throws one fireball. The speed was meant to default to 1000, but in the real game that never takes
// effect.
func tossFireball(w *World, e *Entity) {
	velocity := geom.Vec{w.RandomBetween(-50, 50), w.RandomBetween(-50, 50), e.Speed + w.RandomBetween(0, 200)}
	ball := spawnProjectile(w, e, e.Origin, velocity, fireballTime)
	ball.MoveType = sim.MoveToss
	ball.Solid = sim.SolidTrigger
	ball.Damage = fireballDamage
	ball.Touch = touchProjectile
	w.Link(ball, e.Origin)
	w.SetThink(e, w.RandomBetween(3, 8), tossFireball)
}

const (
	explosiveLift  = 2
	explosiveFall  = 250 // a box that falls farther is removed
	explosiveBlast = 160
	explosionTime  = 0.6
)

// spawnExplosive readies an explosive box. It never moves once it has dropped, and fires nothing.
func spawnExplosive(w *World, e *Entity) {
	e.Box = e.Def.Box
	e.Solid = sim.SolidBBox
	e.Health = e.Def.Health
	e.TakeDamage = true
	e.Die = explodeBox
	top := e.Origin[2] + explosiveLift
	dropToFloor(w, e, geom.Vec{2: explosiveLift})
	if top-e.Origin[2] > explosiveFall {
		w.Remove(e)
	}
}

func explodeBox(w *World, e, _ *Entity) {
	e.TakeDamage = false
	e.Spent = true
	radiusDamage(w, e, e, explosiveBlast, nil)
	e.Solid = sim.SolidNot
	w.SetThink(e, explosionTime, (*World).Remove)
}
