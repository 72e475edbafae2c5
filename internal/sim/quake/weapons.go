package quake

import (
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// Weapon is one that the player can shoot. Those that do nothing which the shotgun cannot do in time are left out.
type Weapon struct {
	// Class is that of its item. The shotgun has none.
	Class string
	// Damage is about what one hit does.
	Damage float64
	// Speed is that of its missile, or 0 if it hits at once. Lift is a grenade's speed across that.
	Speed, Lift float64

	refire float64
	// The muzzle is ahead of his origin, and above it.
	ahead, up float64
}

// Shotgun is the weapon that he starts with. All its pellets go in one line, and so do those of the double-barrelled one.
var Shotgun = Weapon{Damage: 24, refire: shotgunRefire, ahead: 10, up: 14.2}

var weapons = []Weapon{
	Shotgun,
	{Class: "weapon_supershotgun", Damage: 56, refire: 0.7, ahead: 10, up: 14.2},
	{Class: "weapon_rocketlauncher", Damage: 100, Speed: 1000, refire: 0.8, ahead: 8, up: 16},
	{Class: "weapon_grenadelauncher", Damage: 100, Speed: 600, Lift: 200, refire: 0.6},
}

const (
	// ShotRange is how far pellets go.
	ShotRange = 2048
	// BlastRange is how far from a rocket or a grenade its blast may hurt.
	BlastRange = missileBlast + radiusMargin

	shotgunRefire           = 0.5
	missileBlast            = 120
	rocketSpread            = 20 // above its least damage
	rocketTime, grenadeTime = 5, 2.5
)

// Weapons lists those that the player can shoot now, the weakest first. Shells are not counted, but rockets are.
func Weapons(w *sim.World) []Weapon {
	return slices.DeleteFunc(slices.Clone(weapons), func(weapon Weapon) bool { return !weapon.isReady(w) })
}

func (weapon *Weapon) isReady(w *sim.World) bool {
	bit := itemDefs[weapon.Class].bit
	return w.Player().Items&bit == bit && (weapon.Speed == 0 || w.Client.Ammo[rockets] >= 1)
}

// Muzzle returns where a shot starts.
func (weapon *Weapon) Muzzle(origin, direction geom.Vec) geom.Vec {
	return origin.Add(direction.Vec2().Mul(weapon.ahead).Vec3(weapon.up))
}

// Shoot fires a weapon, unless he lacks it or has just fired.
func (Quake) Shoot(w *sim.World, player *sim.Entity, class string, yaw, pitch float64) error {
	i := slices.IndexFunc(weapons, func(weapon Weapon) bool { return weapon.Class == class })
	if i < 0 {
		var known []string
		for _, weapon := range weapons[1:] {
			known = append(known, weapon.Class)
		}
		return fmt.Errorf("cannot shoot %s; besides the shotgun there are %s", diag.Quote(class), diag.List(known))
	}
	c, weapon := &w.Client, &weapons[i]
	if !w.IsPlaying() || w.Now < c.AttackFinished || !weapon.isReady(w) {
		return nil
	}
	c.AttackFinished = w.Now + weapon.refire - sim.TickLength/2
	direction, _, up := geom.Axes(yaw, pitch)
	muzzle := weapon.Muzzle(player.Origin, direction)
	if weapon.Speed > 0 {
		c.Ammo[rockets]--
		launchMissile(w, player, weapon, muzzle, direction.Mul(weapon.Speed).Add(up.Mul(weapon.Lift)))
		return nil
	}
	t := w.TraceLine(player, muzzle, muzzle.Add(direction.Mul(ShotRange)), sim.TraceNormal)
	event := w.BeginCause(player, record.EventShoot)
	event.Origin, event.To = sim.RoundVec(muzzle), sim.RoundVec(t.End)
	if t.Entity != nil {
		event.Hit = t.Entity.Who()
		damageBy(w, t.Entity, player, weapon.Damage)
	}
	w.EndCause()
	return nil
}

// launchMissile lets fly a rocket or a grenade.
func launchMissile(w *sim.World, player *sim.Entity, weapon *Weapon, from, velocity geom.Vec) {
	shot := spawnProjectile(w, player, from, velocity, rocketTime)
	shot.ClassName = player.ClassName
	shot.MoveType = sim.MoveFlyMissile
	shot.Solid = sim.SolidBBox
	shot.Damage = weapon.Damage
	shot.Touch = touchRocket
	if weapon.Lift > 0 {
		shot.MoveType = sim.MoveBounce
		shot.Touch = touchGrenade
		w.SetThink(shot, grenadeTime, explodeGrenade)
	}
	w.Link(shot, from)
}

func touchRocket(w *sim.World, shot, victim *sim.Entity) {
	if w.PointContents(shot.Origin) == level.ContentsSky {
		w.Remove(shot)
	} else {
		explodeMissile(w, shot, victim)
	}
}

// A grenade bounces off all but monsters and explosive boxes.
func touchGrenade(w *sim.World, shot, victim *sim.Entity) {
	if victim.TakeDamage && victim.Solid == sim.SolidBBox && victim.MaxHealth == 0 {
		explodeMissile(w, shot, nil)
	}
}

func explodeGrenade(w *sim.World, shot *sim.Entity) { explodeMissile(w, shot, nil) }

// explodeMissile ends a missile in a blast. What a rocket has struck takes its damage instead.
func explodeMissile(w *sim.World, shot, struck *sim.Entity) {
	w.BeginCause(shot, record.EventImpact).Origin = sim.RoundVec(shot.Origin)
	if struck != nil && struck.TakeDamage {
		damage(w, struck, w.Player(), shot, splashDamage(struck, shot.Damage+w.RandomBetween(0, rocketSpread)))
	}
	radiusDamage(w, shot, w.Player(), missileBlast, struck)
	w.EndCause()
	w.Remove(shot)
}
