package bot

import (
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// clearMonsters shoots, from as far off as he sees them, the monsters that stand on the path ahead, and the one that he is after.
func (p *Bot) clearMonsters(s cursor) *Run {
	const lookahead, inRange = 32, 800 // steps, and map units
	r := s.Run
	if !r.isSupported() || p.isTransported(s) {
		return r
	}
	mark := r.World.Resolve(p.task.Target)
	if p.task.Shoots && mark != nil && mark.Monster && mark.Origin.Sub(r.player().Origin).Len() < inRange {
		if cleared := p.kill(r, p.task.Target); cleared != nil {
			return cleared
		}
	}
	var tried []sim.Ref
	for step := s.step + 1; step <= min(s.step+lookahead, len(p.task.Steps)) && !p.isTransportStep(step-1); step++ {
		box := r.player().Box.Moved(p.node(step).Origin)
		for _, ref := range r.World.EntitiesInBox(box) {
			e := r.World.At(ref)
			if !e.Monster || e.Solid != sim.SolidBBox || e.GoalEntity != sim.Worldspawn || !e.Bounds().Inset(1).Touches(box) || slices.Contains(tried, ref) {
				continue
			}
			tried = append(tried, ref)
			if cleared := p.kill(r, e.Handle()); cleared != nil && cleared.healthLost == r.healthLost {
				r = cleared
			}
		}
	}
	return r
}

// shootTarget shoots the errand's mark from its site, once that is in sight.
func (p *Bot) shootTarget(s cursor) (cursor, bool) {
	const patrol, glance = 8, 12 // seconds, and ticks
	e := p.task
	if r := p.kill(s.Run, e.Target); r != nil {
		return cursor{r, s.step}, r.isDone
	}
	r := s.clone()
	patience := max(e.Wait, e.SettleTime)
	if mark := r.World.Resolve(e.Target); mark != nil && (mark.GoalEntity != sim.Worldspawn || mark.Moving) {
		patience = max(patience, patrol)
	}
	for ok := p.approach(r, p.node(s.step), geom.Vec{}); ok && !r.isDone && r.World.Resolve(e.Target) != nil; ok = p.standFor(r, glance) {
		if _, _, struck := aim(r.World, &quake.Shotgun, r.World.Resolve(e.Target)); struck != nil && struck.TakeDamage {
			if done := p.killThrough(r, e.Target); done != nil {
				return cursor{done, s.step}, done.isDone
			}
			patience--
		}
		if r.World.Ticks() > s.World.Ticks()+ticks(patience) {
			break
		}
	}
	return p.endTry(r, s)
}

// aim returns a straight shot that would hit an entity. If there is none, a monster that is in the way may be returned.
func aim(w *sim.World, weapon *quake.Weapon, mark *sim.Entity) (yaw, pitch float64, struck *sim.Entity) {
	player := w.Player()
	for _, point := range nav.AimPoints(mark.Bounds(), player.Origin) {
		yaw, pitch = nav.ShotAngles(weapon, player.Origin, point)
		direction, _, _ := geom.Axes(yaw, pitch)
		muzzle := weapon.Muzzle(player.Origin, direction)
		if e := w.TraceLine(player, muzzle, muzzle.Add(direction.Mul(quake.ShotRange)), sim.TraceNormal).Entity; e == mark {
			return yaw, pitch, e
		} else if e != nil && e.Monster && struck == nil {
			struck = e
		}
	}
	return 0, 0, struck
}

// grenadePitch returns the pitch at which a grenade passes nearest to a point, on a low arc.
func grenadePitch(w *sim.World, weapon *quake.Weapon, point geom.Vec) (best float64) {
	way := point.Sub(w.Player().Origin)
	least := math.Inf(1)
	for pitch := 90.0; pitch >= -30; pitch-- {
		forward, _, up := geom.Axes(0, pitch)
		v := forward.Mul(weapon.Speed).Add(up.Mul(weapon.Lift))
		time := way.Vec2().Len() / v[0]
		if miss := math.Abs(v[2]*time - w.Gravity*time*time/2 - way[2]); miss < least {
			best = pitch
			least = miss
		}
	}
	return best
}

// killThrough is kill, with the monsters that are in the way first.
func (p *Bot) killThrough(r *Run, who sim.Handle) *Run {
	for r != nil && !r.isDone && r.World.Resolve(who) != nil {
		_, _, struck := aim(r.World, &quake.Shotgun, r.World.Resolve(who))
		if struck == nil {
			return nil
		}
		r = p.kill(r, struck.Handle())
		if struck.Handle() == who {
			break
		}
	}
	return r
}

// kill returns a run in which he has shot an entity until it has given way, with the weakest weapon that does it, or nil.
func (p *Bot) kill(from *Run, who sim.Handle) *Run {
	mark := from.World.Resolve(who)
	if mark == nil || !mark.TakeDamage {
		return nil
	}
	if _, _, struck := aim(from.World, &quake.Shotgun, mark); struck != mark {
		return nil
	}
	for _, weapon := range quake.Weapons(from.World) {
		if r := from.clone(); p.comeToRest(r) && p.fireUntilDead(r, &weapon, who) && r.healthLost == from.healthLost {
			return r
		} else if r.healthLost > from.healthLost {
			r = from.clone()
			if p.backOff(r, mark.Origin) && p.fireUntilDead(r, &weapon, who) {
				return r
			}
		}
	}
	return nil
}

// backOff takes him out of reach of a blast at a point, as far as the floor behind him goes.
func (p *Bot) backOff(r *Run, blast geom.Vec) bool {
	const margin = 48
	here := p.Graph.PlayerNode(r.World)
	if here == 0 || !p.comeToRest(r) {
		return false
	}
	away := p.Graph.Node(here).Origin.Sub(blast).Vec2()
	if away.Len() < 1 || away.Len() > quake.BlastRange+margin {
		return true
	}
	return p.approach(r, p.Graph.Node(here), away.Normalize().Mul(quake.BlastRange+margin-away.Len()).Vec3(0))
}

// fireUntilDead shoots for as long as that does any good, and reports whether the entity has given way.
func (p *Bot) fireUntilDead(r *Run, weapon *quake.Weapon, who sim.Handle) bool {
	const mostShots, linger = 200, 3 // and seconds
	isErrand := who == p.task.Target && p.task.Shoots
	for range mostShots {
		for r.World.Now < r.World.Client.AttackFinished {
			if !p.standStill(r) {
				return false
			}
		}
		mark := r.World.Resolve(who)
		if mark == nil {
			return false
		}
		health := mark.Health
		if !p.fire(r, weapon, who) {
			return r.isDone && r.isAlive()
		}
		mark = r.World.Resolve(who)
		if isErrand && r.isDone {
			return true
		} else if mark == nil || !mark.TakeDamage || mark.Solid == sim.SolidNot {
			break
		} else if mark.Health >= health {
			return false
		}
	}
	for tick := 0; tick < ticks(linger) && !isErrand; tick++ {
		if mark := r.World.Resolve(who); mark == nil || mark.Solid != sim.SolidBBox {
			return true
		} else if !p.standStill(r) {
			break
		}
	}
	return false
}

// fire shoots once, and waits until the shot has landed. It reports whether he has, and can go on.
func (p *Bot) fire(r *Run, weapon *quake.Weapon, who sim.Handle) bool {
	yaw, pitch, struck := aim(r.World, weapon, r.World.Resolve(who))
	if struck != nil && math.Round(yaw) != r.player().Angles[1] {
		// He turns to it, though a shot does not need that.
		var keys sim.UserCmd
		if r.isSwimming() {
			keys.Up = treadWater
		}
		if !p.tick(r, math.Round(yaw)+0, keys) || r.World.Resolve(who) == nil {
			return false
		}
		yaw, pitch, struck = aim(r.World, weapon, r.World.Resolve(who))
	}
	if struck == nil || struck.Handle() != who {
		return false
	}
	if weapon.Lift > 0 {
		pitch = grenadePitch(r.World, weapon, struck.Bounds().Centre())
	}
	ok := p.shoot(r, weapon.Class, yaw, pitch)
	for ok && weapon.Speed > 0 && hasMissile(r.World) {
		ok = p.standStill(r)
	}
	return ok
}

func hasMissile(w *sim.World) bool {
	for e := range w.After(sim.Player) {
		if e.Helper && e.Owner == sim.Player && e.Damage > 0 {
			return true
		}
	}
	return false
}
