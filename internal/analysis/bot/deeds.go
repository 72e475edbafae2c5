package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// performAction does the errand's deed, at its site.
func (p *Bot) performAction(s cursor) (cursor, bool) {
	e := p.task
	if e.Shoots {
		return p.shootTarget(s)
	}
	from := s.Run
	if !e.IsReady(from.World) {
		from = from.clone()
		for tick := 0; !e.IsReady(from.World) && !from.isDone; tick++ {
			if tick > ticks(e.SettleTime) || !p.standStill(from) {
				return p.endTry(from, s)
			}
		}
	}
	from = p.waitForGates(from, e.UsePoint.Preconditions, p.node(s.step), e.Wait, 0)
	if from == nil || from.isDone {
		return cursor{from, s.step}, from != nil
	}
	aims := []geom.Vec{e.UsePoint.Aim}
	if mark := from.World.Resolve(e.Target); mark != nil {
		aims = append(aims, nav.ExpandByPlayer(mark.Bounds()).Centre())
	}
	for _, jumps := range [...]bool{e.UsePoint.Jump, !e.UsePoint.Jump} {
		for _, aim := range aims {
			r := from.clone()
			p.pushToward(r, aim, jumps)
			if next, ok := p.endTry(r, s); ok && p.finish(r) != nil {
				return next, true
			}
		}
	}
	return s, false
}

// pushToward presses toward a point until the errand is done, or for long enough.
func (p *Bot) pushToward(r *Run, aim geom.Vec, jumps bool) {
	// A door that has been bumped ignores him for 2 seconds.
	patience := ticks(0.5)
	h := helm{maxSpeed: walkSpeed}
	mark := r.World.Resolve(p.task.Target)
	if mark != nil {
		patience += ticks(min(max(mark.DebounceUntil, r.World.At(mark.Owner).DebounceUntil, r.World.At(mark.TriggerField).DebounceUntil)-r.World.Now, 3) + 0.1)
		patience = max(patience, ticks(0.6))
	}
	if jumps {
		patience += ticks(p.Graph.AirTime(quake.JumpSpeed, 0))
	}
	for tick := 0; tick < patience && !r.isDone; tick++ {
		keys, isThere := h.steer(r, aim)
		yaw := h.yaw
		mark = r.World.Resolve(p.task.Target)
		if mark != nil && mark.MoveDir.Vec2().LenSqr() > 0 && mark.Solid == sim.SolidTrigger && (isThere || tick > patience/2) {
			// It works only for one who faces its way.
			yaw = mark.Angles[1]
			keys = sim.UserCmd{}
		}
		keys.Jump = jumps && tick == 3
		if !p.tick(r, yaw, keys) {
			return
		}
	}
}
