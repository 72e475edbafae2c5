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

	rest float64
	// The muzzle is ahead of his origin, and above it.
	ahead, up float64
}

// Shotgun is the weapon that he starts with. All its pellets go in one line, and so do those of the double-barrelled one.
var Shotgun = Weapon{Damage: 24, rest: shotRest, ahead: 10, up: 14.2}

var weapons = []Weapon{
	Shotgun,
	{Class: "weapon_supershotgun", Damage: 56, rest: 0.7, ahead: 10, up: 14.2},
	{Class: "weapon_rocketlauncher", Damage: 100, Speed: 1000, rest: 0.8, ahead: 8, up: 16},
	{Class: "weapon_grenadelauncher", Damage: 100, Speed: 600, Lift: 200, rest: 0.6},
}

const (
	// ShotReach is how far pellets go.
	ShotReach = 2048
	// BlastReach is how far from a rocket or a grenade its blast may hurt.
	BlastReach = missileBlast + blastReach

	shotRest                = 0.5
	missileBlast            = 120
	rocketSpread            = 20 // above its least damage
	rocketTime, grenadeTime = 5, 2.5
)

// Weapons lists those that the player can shoot now, the weakest first. Shells are not counted, but rockets are.
func Weapons(w *sim.World) []Weapon {
	return slices.DeleteFunc(slices.Clone(weapons), func(weapon Weapon) bool { return !weapon.isReady(w) })
}

func (weapon *Weapon) isReady(w *sim.World) bool {
	bit := pickups[weapon.Class].bit
	return w.Player().Items&bit == bit && (weapon.Speed == 0 || w.Client.Ammunition[rockets] >= 1)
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
	if !w.IsPlaying() || w.Now < c.NextShot || !weapon.isReady(w) {
		return nil
	}
	c.NextShot = w.Now + weapon.rest - sim.TickLength/2
	direction, _, up := geom.Axes(yaw, pitch)
	muzzle := weapon.Muzzle(player.Origin, direction)
	if weapon.Speed > 0 {
		c.Ammunition[rockets]--
		throw(w, player, weapon, muzzle, direction.Mul(weapon.Speed).Add(up.Mul(weapon.Lift)))
		return nil
	}
	t := w.Line(player, muzzle, muzzle.Add(direction.Mul(ShotReach)), sim.Everything)
	event := w.Begin(player, record.EventShoot)
	event.Origin, event.To = sim.Point(muzzle), sim.Point(t.End)
	if t.Struck != nil {
		event.Hit = t.Struck.Who()
		hurt(w, t.Struck, player, weapon.Damage)
	}
	w.End()
	return nil
}

// throw lets fly a rocket or a grenade.
func throw(w *sim.World, player *sim.Entity, weapon *Weapon, from, velocity geom.Vec) {
	shot := launch(w, player, from, velocity, rocketTime)
	shot.Class = player.Class
	shot.Motion = sim.Missile
	shot.Solid = sim.Block
	shot.Damage = weapon.Damage
	shot.Touch = strikeWithRocket
	if weapon.Lift > 0 {
		shot.Motion = sim.Bouncer
		shot.Touch = strikeWithGrenade
		w.Schedule(shot, grenadeTime, burstByItself)
	}
	w.Put(shot, from)
}

func strikeWithRocket(w *sim.World, shot, victim *sim.Entity) {
	if w.Contents(shot.Origin) == level.ContentsSky {
		w.Remove(shot)
	} else {
		burst(w, shot, victim)
	}
}

// A grenade bounces off all but monsters and explosive boxes.
func strikeWithGrenade(w *sim.World, shot, victim *sim.Entity) {
	if victim.Vulnerable && victim.Solid == sim.Block && victim.FullHealth == 0 {
		burst(w, shot, nil)
	}
}

func burstByItself(w *sim.World, shot *sim.Entity) { burst(w, shot, nil) }

// burst ends a missile in a blast. What a rocket has struck takes its damage instead.
func burst(w *sim.World, shot, struck *sim.Entity) {
	w.Begin(shot, record.EventImpact).Origin = sim.Point(shot.Origin)
	if struck != nil && struck.Vulnerable {
		wound(w, struck, w.Player(), shot, blasted(struck, shot.Damage+w.Between(0, rocketSpread)))
	}
	blast(w, shot, w.Player(), missileBlast, struck)
	w.End()
	w.Remove(shot)
}
