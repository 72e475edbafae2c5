package quake

import (
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// weaponDef describes a weapon. A weapon is left out if the shotgun, given time, can do all that it does.
type weaponDef struct {
	sim.Weapon
	refire  float64 // seconds between shots
	impulse uint8   // the impulse that picks it
}

// weaponDefs lists the weapons, the weakest first. All pellets of a shotgun go in one line.
var weaponDefs = []weaponDef{
	{sim.Weapon{Damage: 24, MuzzleForward: 10, MuzzleUp: 14.2}, shotgunRefire, 2},
	{sim.Weapon{Class: "weapon_supershotgun", Damage: 56, MuzzleForward: 10, MuzzleUp: 14.2}, 0.7, 3},
	{sim.Weapon{Class: "weapon_rocketlauncher", Damage: 100, Speed: 1000, MuzzleForward: 8, MuzzleUp: 16}, 0.8, 7},
	{sim.Weapon{Class: "weapon_grenadelauncher", Damage: 100, Speed: 600, Lift: 200}, 0.6, 6},
}

// ShotRange is how far pellets go.
const ShotRange = 2048

const (
	shotgunRefire           = 0.5 // seconds
	missileBlast            = 120 // the radius damage of a rocket or a grenade
	rocketSpread            = 20  // the most by which a rocket's direct hit exceeds its Damage
	rocketTime, grenadeTime = 5, 2.5
)

// Weapons lists the weapons that the player can shoot now, the weakest first. Shells are not counted, but rockets are.
func (g *Game) Weapons() []sim.Weapon {
	ready := make([]sim.Weapon, 0, len(weaponDefs))
	for _, weapon := range weaponDefs {
		if weapon.isReady(&g.w) {
			weapon.Range = ShotRange
			weapon.BlastRange = missileBlast + radiusMargin
			ready = append(ready, weapon.Weapon)
		}
	}
	return ready
}

// isReady reports whether the player holds the weapon, and has a rocket if it is a launcher.
func (weapon *weaponDef) isReady(w *World) bool {
	var bit uint32
	if def := classes.DefOf(weapon.Class); def != nil {
		bit = def.Item.Bit
	}
	return w.Player().Items&bit == bit && (weapon.Speed == 0 || w.Client.Ammo[classes.Rockets] >= 1)
}

// Shoot fires a weapon, unless the player lacks it or has just fired. The empty class stands for the weapon that an
// impulse has picked, and else for the shotgun.
func (g *Game) Shoot(class string, yaw, pitch float64) error {
	w := g.BeginCommand()
	i := slices.IndexFunc(weaponDefs, func(weapon weaponDef) bool { return weapon.Class == class })
	if i < 0 {
		var known []string
		for _, weapon := range weaponDefs[1:] {
			known = append(known, weapon.Class)
		}
		return fmt.Errorf("cannot shoot %s; besides the shotgun there are %s", diag.Quote(class), diag.List(known))
	}
	takeImpulse(w)
	if class == "" {
		i = w.Client.Weapon
	}
	fireWeapon(w, &weaponDefs[i], yaw, pitch)
	return nil
}

// takeImpulse picks the weapon of the impulse that the player has sent, if the player can fire that weapon.
func takeImpulse(w *World) {
	c := &w.Client
	if c.Impulse == 0 {
		return
	}
	i := slices.IndexFunc(weaponDefs, func(weapon weaponDef) bool { return weapon.impulse == c.Impulse })
	if i < 0 {
		w.Warn(w.Player(), "impulse %d does nothing: the built-in rules have only the weapons 2, 3, 6 and 7", c.Impulse)
	} else if weaponDefs[i].isReady(w) {
		c.Weapon = i
	}
	c.Impulse = 0
}

// fireWeapon fires along a line, unless the player lacks the weapon or has just fired.
func fireWeapon(w *World, weapon *weaponDef, yaw, pitch float64) {
	player := w.Player()
	if !w.IsPlaying() || w.Now < w.Client.AttackFinished || !weapon.isReady(w) {
		return
	}
	w.Client.AttackFinished = w.Now + weapon.refire - sim.TickLength/2
	direction, _, up := geom.Axes(yaw, pitch)
	muzzle := weapon.Muzzle(player.Origin, direction)
	if weapon.Speed > 0 {
		w.Client.Ammo[classes.Rockets]--
		launchMissile(w, player, weapon, muzzle, direction.Mul(weapon.Speed).Add(up.Mul(weapon.Lift)))
		return
	}
	t := w.TraceLine(player, muzzle, muzzle.Add(direction.Mul(ShotRange)), sim.TraceNormal)
	event := w.BeginCause(player, record.EventShoot)
	event.Origin = sim.RoundVec(muzzle)
	event.To = sim.RoundVec(t.End)
	if t.Entity != nil {
		event.Hit = t.Entity.Who()
		DamageBy(w, w.Wrap(t.Entity), player, weapon.Damage)
	}
	w.EndCause()
}

// launchMissile lets fly a rocket or a grenade.
func launchMissile(w *World, player *Entity, weapon *weaponDef, from, velocity geom.Vec) {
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

func touchRocket(w *World, shot, victim *Entity) {
	if w.PointContents(shot.Origin) == level.ContentsSky {
		w.Remove(shot)
	} else {
		explodeMissile(w, shot, victim)
	}
}

// touchGrenade explodes a grenade on a monster or an explosive box. It bounces off all else.
func touchGrenade(w *World, shot, victim *Entity) {
	if victim.TakeDamage && victim.Solid == sim.SolidBBox && victim.MaxHealth == 0 {
		explodeMissile(w, shot, nil)
	}
}

func explodeGrenade(w *World, shot *Entity) { explodeMissile(w, shot, nil) }

// explodeMissile ends a missile in a blast. An entity that a rocket has hit takes the rocket's own damage instead of
// the blast.
func explodeMissile(w *World, shot, struck *Entity) {
	w.BeginCause(shot, record.EventImpact).Origin = sim.RoundVec(shot.Origin)
	if struck != nil && struck.TakeDamage {
		Damage(w, struck, w.Player(), shot, splashDamage(struck, shot.Damage+w.RandomBetween(0, rocketSpread)))
	}
	radiusDamage(w, shot, w.Player(), missileBlast, struck)
	w.EndCause()
	w.Remove(shot)
}
