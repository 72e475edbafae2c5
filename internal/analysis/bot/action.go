package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// performAction touches or shoots the task's target from its use point.
func (b *Bot) performAction(cur cursor) (cursor, bool) {
	task := b.task
	if task.Shoots {
		return b.shootTarget(cur)
	}
	from := cur.Run
	if !task.IsReady(from.World) {
		from = from.clone()
		for tick := 0; !task.IsReady(from.World) && !from.isDone; tick++ {
			if tick > ticks(task.SettleTime) || !b.standStill(from) {
				return b.endTry(from, cur)
			}
		}
	}
	from = b.waitForGates(from, task.UsePoint.Preconditions, b.node(cur.step), task.Wait, 0)
	if from == nil || from.isDone {
		return cursor{from, cur.step}, from != nil
	}
	aims := []geom.Vec{task.UsePoint.Aim}
	if target := from.World.Resolve(task.Target); target != nil {
		aims = append(aims, nav.ExpandByPlayer(target.Bounds()).Centre())
	}
	for _, jumps := range [...]bool{task.UsePoint.Jump, !task.UsePoint.Jump} {
		for _, aim := range aims {
			r := from.clone()
			b.pushToward(r, aim, jumps)
			if next, ok := b.endTry(r, cur); ok && b.finish(r) != nil {
				return next, true
			}
		}
	}
	return cur, false
}

// pushToward moves the player toward a point until the task is done or a timeout has passed.
func (b *Bot) pushToward(r *Run, aim geom.Vec, jumps bool) {
	// The timeout is extended for a target that is debouncing: a door that has been bumped
	// ignores the player for 2 seconds.
	timeout := ticks(0.5)
	steerer := steering{maxSpeed: walkSpeed}
	target := r.World.Resolve(b.task.Target)
	if target != nil {
		until := 0.0
		for _, ref := range [...]sim.Ref{target.Ref, target.Owner, r.mover(target).TriggerField} {
			// A mod may keep any number in an entity's owner.
			if ref >= 0 && int(ref) < r.World.Slots() {
				until = max(until, r.reactions(r.World.At(ref)).DebounceUntil)
			}
		}
		timeout += ticks(min(until-r.World.Now, 3) + 0.1)
		timeout = max(timeout, ticks(0.6))
	}
	if jumps {
		timeout += ticks(b.Graph.AirTime(b.Graph.JumpSpeed, 0))
	}
	for tick := 0; tick < timeout && !r.isDone; tick++ {
		keys, isThere := steerer.steer(r, aim)
		yaw := steerer.yaw
		target = r.World.Resolve(b.task.Target)
		isDirectional := target != nil && target.Solid == sim.SolidTrigger && !target.IsItem() &&
			r.reactions(target).Facing.Vec2().LenSqr() > 0
		if isDirectional && (isThere || tick > timeout/2) {
			// A trigger with an angle fires only for a player who faces along that angle.
			facing := r.reactions(target).Facing
			yaw = geom.WholeYaw(facing[0], facing[1])
			keys = sim.UserCmd{}
		}
		keys.Jump = jumps && tick == 3
		if !b.tick(r, yaw, keys) {
			return
		}
	}
}
