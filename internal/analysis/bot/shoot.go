package bot

import (
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// maxRoundTime is how many seconds a target that is on the move may take to come into sight.
const maxRoundTime = 8

// clearMonsters shoots the monsters that stand on the path ahead, and a monster that is the
// task's target, as soon as they are in sight. It returns the run after that.
func (b *Bot) clearMonsters(cur cursor) *Run {
	const lookahead, inRange = 32, 800 // steps, and map units
	r := cur.Run
	if !r.isSupported() || b.isTransported(cur) {
		return r
	}
	target := r.World.Resolve(b.task.Target)
	if b.task.Shoots && target != nil && target.IsMonster() && target.Origin.Sub(r.player().Origin).Len() < inRange {
		if cleared := b.kill(r, b.task.Target); cleared != nil {
			return cleared
		}
	}
	var tried []sim.Ref
	for step := cur.step + 1; step <= min(cur.step+lookahead, len(b.task.Steps)) && !b.isTransportStep(step-1); step++ {
		box := r.player().Box.Moved(b.node(step).Origin)
		for _, ref := range r.World.EntitiesInBox(box) {
			e := r.World.At(ref)
			if !e.IsMonster() || !e.IsSolidBox() || e.GoalEntity != sim.Worldspawn ||
				!e.Bounds().Inset(1).Touches(box) || slices.Contains(tried, ref) {
				continue
			}
			tried = append(tried, ref)
			if cleared := b.kill(r, e.Handle()); cleared != nil && cleared.healthLost == r.healthLost {
				r = cleared
				b.clearedRun = cleared
			}
		}
	}
	return r
}

// shootTarget shoots the task's target from the use point, once the target is in sight.
func (b *Bot) shootTarget(cur cursor) (cursor, bool) {
	const checkInterval = 12 // ticks
	task := b.task
	if r := b.kill(cur.Run, task.Target); r != nil {
		return cursor{r, cur.step}, r.isDone
	}
	r := cur.clone()
	timeout := max(task.Wait, task.SettleTime)
	target := r.World.Resolve(task.Target)
	if target != nil && r.isOnTheMove(target) {
		timeout = max(timeout, maxRoundTime)
	}
	ok := b.approach(r, b.node(cur.step), geom.Vec{})
	for ok && !r.isDone && r.World.Resolve(task.Target) != nil {
		_, _, struck := aim(r.World, &b.Graph.Weapon, r.World.Resolve(task.Target))
		if struck != nil && struck.TakeDamage {
			if done := b.killThrough(r, task.Target); done != nil {
				return cursor{done, cur.step}, done.isDone
			}
			timeout--
		}
		if r.World.Ticks() > cur.World.Ticks()+ticks(timeout) {
			break
		}
		ok = b.standFor(r, checkInterval)
	}
	return b.endTry(r, cur)
}

// isOnTheMove reports whether an entity patrols, moves, or rides on a mover that is under way.
func (r *Run) isOnTheMove(e *sim.Entity) bool {
	return e.GoalEntity != sim.Worldspawn || r.mover(e).Moving || r.isRiding(e)
}

// isRiding reports whether an entity stands on a mover that is moving or is about to.
func (r *Run) isRiding(e *sim.Entity) bool {
	ground := r.World.At(e.GroundEntity)
	return e.GroundEntity != sim.Worldspawn && ground.MoveType == sim.MovePush && ground.NextThink > ground.LocalTime
}

// awaitSight has the player stand until a target that a mover has carried out of sight comes round again.
func (b *Bot) awaitSight(r *Run, weapon *sim.Weapon, handle sim.Handle) bool {
	const checkInterval = 4 // ticks
	for range ticks(maxRoundTime) / checkInterval {
		target := r.World.Resolve(handle)
		if target == nil || !r.isRiding(target) {
			return target != nil
		}
		if _, _, struck := aim(r.World, weapon, target); struck == target {
			return true
		}
		if !b.standFor(r, checkInterval) {
			break
		}
	}
	return false
}

// aim returns the angles of a straight shot that would hit the target. If there is no such
// shot, struck is a monster that is in the way, or nil.
func aim(w *sim.World, weapon *sim.Weapon, target *sim.Entity) (yaw, pitch float64, struck *sim.Entity) {
	player := w.Player()
	for _, point := range nav.AimPoints(target.Bounds(), player.Origin) {
		yaw, pitch = nav.ShotAngles(weapon, player.Origin, point)
		direction, _, _ := geom.Axes(yaw, pitch)
		muzzle := weapon.Muzzle(player.Origin, direction)
		if e := w.TraceLine(player, muzzle, muzzle.Add(direction.Mul(weapon.Range)), sim.TraceNormal).Entity; e == target {
			return yaw, pitch, e
		} else if e != nil && e.IsMonster() && struck == nil {
			struck = e
		}
	}
	return 0, 0, struck
}

// grenadePitch returns the pitch at which a grenade passes nearest to a point, on a low arc.
func grenadePitch(w *sim.World, weapon *sim.Weapon, point geom.Vec) (best float64) {
	delta := point.Sub(w.Player().Origin)
	minMiss := math.Inf(1)
	for pitch := 90.0; pitch >= -30; pitch-- {
		forward, _, up := geom.Axes(0, pitch)
		v := forward.Mul(weapon.Speed).Add(up.Mul(weapon.Lift))
		time := delta.Vec2().Len() / v[0]
		if miss := math.Abs(v[2]*time - w.Gravity*time*time/2 - delta[2]); miss < minMiss {
			best = pitch
			minMiss = miss
		}
	}
	return best
}

// killThrough kills the monsters that are in the line of fire, and then an entity. It returns nil if that fails.
func (b *Bot) killThrough(r *Run, handle sim.Handle) *Run {
	for r != nil && !r.isDone && r.World.Resolve(handle) != nil {
		_, _, struck := aim(r.World, &b.Graph.Weapon, r.World.Resolve(handle))
		if struck == nil {
			return nil
		}
		r = b.kill(r, struck.Handle())
		if struck.Handle() == handle {
			break
		}
	}
	return r
}

// kill returns a run in which the player has shot an entity until it has died or given way,
// with the weakest weapon that does that, or else nil.
func (b *Bot) kill(from *Run, handle sim.Handle) *Run {
	target := from.World.Resolve(handle)
	if target == nil || !target.TakeDamage {
		return nil
	}
	if _, _, struck := aim(from.World, &b.Graph.Weapon, target); struck != target {
		return nil
	}
	for _, weapon := range from.World.Inspect().Weapons() {
		if r := from.clone(); b.comeToRest(r) && b.fireUntilDead(r, &weapon, handle) && r.healthLost == from.healthLost {
			return r
		} else if r.healthLost > from.healthLost {
			r = from.clone()
			if b.backOff(r, target.Origin, weapon.BlastRange) && b.fireUntilDead(r, &weapon, handle) {
				return r
			}
		}
	}
	return nil
}

// backOff moves the player out of range of a blast at a point, as far as the floor goes.
func (b *Bot) backOff(r *Run, blast geom.Vec, blastRange float64) bool {
	const margin = 48
	here := b.Graph.PlayerNode(r.World)
	if here == 0 || !b.comeToRest(r) {
		return false
	}
	away := b.Graph.Node(here).Origin.Sub(blast).Vec2()
	if away.Len() < 1 || away.Len() > blastRange+margin {
		return true
	}
	return b.approach(r, b.Graph.Node(here), away.Normalize().Mul(blastRange+margin-away.Len()).Vec3(0))
}

// fireUntilDead shoots an entity for as long as that damages it. It reports whether the task
// is done or, for an entity that is only in the way, whether the entity is no longer solid.
func (b *Bot) fireUntilDead(r *Run, weapon *sim.Weapon, handle sim.Handle) bool {
	// A zombie falls to a few shots of which none seems to harm it.
	const maxShots, maxHarmlessShots = 200, 8
	if r.World.Mod() != nil {
		return b.holdFire(r, weapon, handle)
	}
	isTaskTarget := handle == b.task.Target && b.task.Shoots
	harmlessShots := 0
	for range maxShots {
		for r.World.Now < r.World.Inspect().PlayerInfo().AttackFinished {
			if !b.standStill(r) {
				return false
			}
		}
		if !b.awaitSight(r, weapon, handle) {
			return false
		}
		target := r.World.Resolve(handle)
		health, isRiding := target.Health, r.isRiding(target)
		if !b.fire(r, weapon, handle) {
			if isRiding && !r.isDone && r.isAlive() && !b.IsCancelled() {
				// The target has gone out of sight while the player turned.
				continue
			}
			return r.isDone && r.isAlive()
		}
		target = r.World.Resolve(handle)
		if isTaskTarget && r.isDone {
			return true
		}
		if target == nil || !target.TakeDamage || target.Solid == sim.SolidNot {
			break
		}
		if target.Health >= health {
			harmlessShots++
		}
		mayFall := !isTaskTarget && target.IsMonster() && weapon.Speed == 0
		if harmlessShots > 0 && !mayFall || harmlessShots == maxHarmlessShots {
			return false
		}
	}
	return !isTaskTarget && b.hasGivenWay(r, handle)
}

// hasGivenWay waits after the last shot at an entity, and reports whether the task is then done or, for an entity
// that is only in the way, whether the entity is no longer solid.
func (b *Bot) hasGivenWay(r *Run, handle sim.Handle) bool {
	const linger = 3 // the seconds that a corpse may stay solid
	isTaskTarget := handle == b.task.Target && b.task.Shoots
	for range ticks(linger) {
		if target := r.World.Resolve(handle); r.isDone || !isTaskTarget && (target == nil || !target.IsSolidBox()) {
			if !r.isDone && target != nil && target.IsMonster() && target.Health > 0 {
				r.addNote(NoteKnockDown, target.Ref)
			}
			return true
		} else if !b.standStill(r) {
			break
		}
	}
	return false
}

// fire shoots once at an entity, and waits until the shot has landed. It reports whether a
// shot was fired and the try can go on.
func (b *Bot) fire(r *Run, weapon *sim.Weapon, handle sim.Handle) bool {
	yaw, pitch, struck := aim(r.World, weapon, r.World.Resolve(handle))
	if struck != nil && math.Round(yaw) != r.yaw() {
		// The player turns to face the target as a person would, though a shot does not need that.
		var keys sim.UserCmd
		if r.isSwimming() {
			keys.Up = treadWater
		}
		if !b.tick(r, math.Round(yaw)+0, keys) || r.World.Resolve(handle) == nil {
			return false
		}
		yaw, pitch, struck = aim(r.World, weapon, r.World.Resolve(handle))
	}
	if struck == nil || struck.Handle() != handle {
		return false
	}
	if weapon.Lift > 0 {
		pitch = grenadePitch(r.World, weapon, struck.Bounds().Centre())
	}
	ok := b.shoot(r, weapon.Class, yaw, pitch)
	for ok && weapon.Speed > 0 && hasMissile(r.World) {
		ok = b.standStill(r)
	}
	return ok
}

func hasMissile(w *sim.World) bool {
	for e := range w.After(sim.Player) {
		if e.Helper && e.Owner == sim.Player && w.Inspect().Reactions(e).Damage > 0 {
			return true
		}
	}
	return false
}
