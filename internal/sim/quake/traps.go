package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var traps = family{
	"trap_spikeshooter": spawnSpikeShooter,
	"trap_shooter":      spawnShooter,
	"misc_fireball":     spawnFireball,
	"misc_explobox":     spawnExplosive,
	"misc_explobox2":    spawnExplosive,
}

// The spawnflags of a shooter.
const (
	shooterSuper = 1
	shooterLaser = 2
)

const (
	spikeSpeed, spikeDamage, spikeTime = 500, 9, 6
	laserSpeed, laserDamage, laserTime = 600, 15, 5
)

func spawnSpikeShooter(_ *sim.World, e *sim.Entity) {
	e.Direction = direction(e.Angles)
	e.Use = useShooter
}

// The time of the first shot is on the level's clock, which has begun at 1.
func spawnShooter(w *sim.World, e *sim.Entity) {
	spawnSpikeShooter(w, e)
	e.Wait = cmp.Or(e.Wait, 1)
	w.Schedule(e, e.FirstThink+e.Wait-w.Now, shootAgain)
}

func useShooter(w *sim.World, e, _ *sim.Entity) { shootSpike(w, e, laserSpeed) }

func shootAgain(w *sim.World, e *sim.Entity) {
	shootSpike(w, e, spikeSpeed)
	w.Schedule(e, e.Wait, shootAgain)
}

func shootSpike(w *sim.World, e *sim.Entity, speedIfLaser float64) {
	motion := sim.Missile
	speed := float64(spikeSpeed)
	damage := float64(spikeDamage)
	time := float64(spikeTime)
	if e.Has(shooterLaser) {
		motion = sim.Beam
		speed = speedIfLaser
		damage = laserDamage
		time = laserTime
	} else if e.Has(shooterSuper) {
		damage *= 2
	}
	shot := launch(w, e, e.Origin, e.Direction.Mul(speed), time)
	shot.Motion = motion
	shot.Solid = sim.Block
	shot.Damage = damage
	shot.Touch = strike
	w.Put(shot, e.Origin)
}

// launch makes something that flies from an entity, and is gone after a time.
func launch(w *sim.World, from *sim.Entity, origin, velocity geom.Vec, time float64) *sim.Entity {
	event := w.Emit(from, record.EventLaunch)
	event.Origin, event.Velocity = sim.Point(origin), sim.Point(velocity)
	thing := w.Helper(from)
	thing.Velocity = velocity
	w.Schedule(thing, time, (*sim.World).Remove)
	return thing
}

// strike spends a shot on whatever it has met, and nothing if it is in the sky.
func strike(w *sim.World, shot, victim *sim.Entity) {
	w.Begin(shot, record.EventImpact).Origin = sim.Point(shot.Origin)
	if w.Contents(shot.Origin) != level.ContentsSky {
		hurt(w, victim, shot, shot.Damage)
	}
	w.End()
	w.Remove(shot)
}

const fireballDamage, fireballTime = 20, 5

func spawnFireball(w *sim.World, e *sim.Entity) { w.Schedule(e, w.Between(0, 5), tossFireball) }

// The speed was meant to default to 1000, but that never takes effect.
func tossFireball(w *sim.World, e *sim.Entity) {
	ball := launch(w, e, e.Origin, geom.Vec{w.Between(-50, 50), w.Between(-50, 50), e.Speed + w.Between(0, 200)}, fireballTime)
	ball.Motion = sim.Tossed
	ball.Solid = sim.Trigger
	ball.Damage = fireballDamage
	ball.Touch = strike
	w.Put(ball, e.Origin)
	w.Schedule(e, w.Between(3, 8), tossFireball)
}

const (
	explosiveHealth = 20
	explosiveLift   = 2
	explosiveFall   = 250 // a longer one removes it
	explosiveBlast  = 160
	explosionTime   = 0.6
)

// An explosive box never moves once it has dropped, and fires nothing.
func spawnExplosive(w *sim.World, e *sim.Entity) {
	e.Box, _ = classes.Box(e.Class)
	e.Solid = sim.Block
	e.Health = explosiveHealth
	e.Vulnerable = true
	e.Die = explode
	top := e.Origin[2] + explosiveLift
	drop(w, e, geom.Vec{2: explosiveLift})
	if top-e.Origin[2] > explosiveFall {
		w.Remove(e)
	}
}

func explode(w *sim.World, e, _ *sim.Entity) {
	e.Vulnerable = false
	e.Spent = true
	blast(w, e, e, explosiveBlast, nil)
	e.Solid = sim.NotSolid
	w.Schedule(e, explosionTime, (*sim.World).Remove)
}
