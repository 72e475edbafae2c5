package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// perform does the errand's deed, at its site.
func (p *Pilot) perform(s stage) (stage, bool) {
	e := p.errand
	if e.Shoots {
		return p.snipe(s)
	}
	from := s.Run
	if !e.IsReady(from.World) {
		from = from.fork()
		for tick := 0; !e.IsReady(from.World) && !from.isDone; tick++ {
			if tick > ticks(e.Settles) || !p.rest(from) {
				return p.failed(from, s)
			}
		}
	}
	from = p.await(from, e.Site.Needs, p.spot(s.at), e.Wait, 0)
	if from == nil || from.isDone {
		return stage{from, s.at}, from != nil
	}
	aims := []geom.Vec{e.Site.Aim}
	if mark := from.World.Find(e.Mark); mark != nil {
		aims = append(aims, nav.Around(mark.Bounds()).Centre())
	}
	for _, jumps := range [...]bool{e.Site.Jump, !e.Site.Jump} {
		for _, aim := range aims {
			r := from.fork()
			p.lean(r, aim, jumps)
			if next, ok := p.failed(r, s); ok && p.end(r) != nil {
				return next, true
			}
		}
	}
	return s, false
}

// lean presses toward a point until the errand is done, or for long enough.
func (p *Pilot) lean(r *Run, aim geom.Vec, jumps bool) {
	// A door that has been bumped ignores him for 2 seconds.
	patience := ticks(0.5)
	h := helm{top: walking}
	mark := r.World.Find(p.errand.Mark)
	if mark != nil {
		patience += ticks(min(max(mark.RestUntil, r.World.At(mark.Owner).RestUntil, r.World.At(mark.Field).RestUntil)-r.World.Now, 3) + 0.1)
		patience = max(patience, ticks(0.6))
	}
	if jumps {
		patience += ticks(p.Terrain.AirTime(quake.JumpSpeed, 0))
	}
	for tick := 0; tick < patience && !r.isDone; tick++ {
		keys, isThere := h.steer(r, aim)
		yaw := h.yaw
		mark = r.World.Find(p.errand.Mark)
		if mark != nil && mark.Direction.Vec2().LenSqr() > 0 && mark.Solid == sim.Trigger && (isThere || tick > patience/2) {
			// It works only for one who faces its way.
			yaw = mark.Angles[1]
			keys = sim.Keys{}
		}
		keys.Jump = jumps && tick == 3
		if !p.hold(r, yaw, keys) {
			return
		}
	}
}
