package pilot

import (
	"math"
	"slices"

	"mappipe/internal/game"
	"mappipe/internal/geom"
	"mappipe/internal/sim"
	"mappipe/internal/terrain"
)

// perform does the errand's deed, at its site.
func (p *Pilot) perform(s stage) (stage, bool) {
	const longest = 40 // seconds
	e := p.errand
	from := p.await(s.Run, e.Site.Needs, e.Wait, 0)
	if from == nil {
		return s, false
	}
	if !e.IsReady(from.World) && !from.isDone {
		from = from.fork()
		for tick := 0; !e.IsReady(from.World) && !from.isDone; tick++ {
			if tick > ticks(longest) || !p.rest(from) {
				return p.failed(from, s)
			}
		}
	}
	switch {
	case from.isDone:
		return stage{from, s.at}, true
	case e.Shoots:
		r := p.kill(from, e.Mark)
		if r == nil {
			if r = from.fork(); !p.approach(r, p.spot(s.at), geom.Vec{}) {
				return p.failed(r, s)
			}
			r = p.killThrough(r, e.Mark)
		}
		return stage{r, s.at}, r != nil && r.isDone
	}
	aims := []geom.Vec{e.Site.Aim}
	if mark := from.World.Find(e.Mark); mark != nil {
		aims = append(aims, terrain.Around(mark.Bounds()).Centre())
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
	patience, h := ticks(0.5), helm{top: walking}
	mark := r.World.Find(p.errand.Mark)
	if mark != nil {
		patience += ticks(min(max(mark.RestUntil, r.World.At(mark.Owner).RestUntil, r.World.At(mark.Field).RestUntil)-r.World.Now, 3) + 0.1)
		patience = max(patience, ticks(0.6))
	}
	if jumps {
		patience += ticks(p.Terrain.AirTime(game.JumpSpeed, 0))
	}
	for tick := 0; tick < patience && !r.isDone; tick++ {
		keys, isThere := h.steer(r, aim)
		yaw := h.yaw
		if mark = r.World.Find(p.errand.Mark); mark != nil && mark.Direction.Vec2().LenSqr() > 0 && mark.Solid == sim.Trigger && (isThere || tick > patience/2) {
			// It works only for one who faces its way.
			yaw, keys = mark.Angles[1], sim.Keys{}
		}
		if keys.Jump = jumps && tick == 3; !p.hold(r, yaw, keys) {
			return
		}
	}
}

// clearWay shoots, from as far off as he sees them, the monsters that stand on the path ahead, and the one that he is after.
func (p *Pilot) clearWay(s stage) *Run {
	const lookahead, inRange = 24, 800 // steps, and map units
	r := s.Run
	if !r.isHeld() || p.isTaken(s) {
		return r
	}
	if mark := r.World.Find(p.errand.Mark); p.errand.Shoots && mark != nil && mark.Monster && mark.Origin.Sub(r.player().Origin).Len() < inRange {
		if cleared := p.kill(r, p.errand.Mark); cleared != nil {
			return cleared
		}
	}
	var tried []sim.Ref
	for step := s.at + 1; step <= min(s.at+lookahead, len(p.errand.Steps)) && !p.isCarriage(step-1); step++ {
		box := r.player().Box.Moved(p.spot(step).At)
		for _, ref := range r.World.Near(box) {
			e := r.World.At(ref)
			if !e.Monster || e.Solid != sim.Block || !e.Vulnerable || e.Seeks != sim.Worldspawn || !e.Bounds().Inset(1).Touches(box) || slices.Contains(tried, ref) {
				continue
			}
			tried = append(tried, ref)
			if cleared := p.kill(r, e.Ident()); cleared != nil && cleared.lost == r.lost {
				r = cleared
			}
		}
	}
	return r
}

// aim returns a shot that would hit an entity. If there is none, a monster that is in the way may be returned.
func aim(w *sim.World, mark *sim.Entity) (yaw, pitch float64, struck *sim.Entity) {
	player := w.Player()
	for _, point := range terrain.Aims(mark.Bounds(), player.Origin) {
		yaw, pitch = terrain.ShotAt(player.Origin, point)
		direction, _, _ := geom.Axes(yaw, pitch)
		muzzle := game.Muzzle(player.Origin, direction)
		if e := w.Line(player, muzzle, muzzle.Add(direction.Mul(game.ShotReach)), sim.Everything).Struck; e == mark {
			return yaw, pitch, e
		} else if e != nil && e.Monster && struck == nil {
			struck = e
		}
	}
	return 0, 0, struck
}

// killThrough is kill, with the monsters that are in the way first.
func (p *Pilot) killThrough(r *Run, who sim.Ident) *Run {
	for r != nil && !r.isDone && r.World.Find(who) != nil {
		_, _, struck := aim(r.World, r.World.Find(who))
		if struck == nil {
			return nil
		}
		if r = p.kill(r, struck.Ident()); struck.Ident() == who {
			break
		}
	}
	return r
}

// kill returns a run in which he has shot an entity until it has given way, or nil.
func (p *Pilot) kill(from *Run, who sim.Ident) *Run {
	const mostShots, linger = 200, 3 // and seconds
	mark := from.World.Find(who)
	if mark == nil || !mark.Vulnerable {
		return nil
	}
	if _, _, struck := aim(from.World, mark); struck != mark {
		return nil
	}
	r, isErrand := from.fork(), who == p.errand.Mark && p.errand.Shoots
	ok := p.settle(r)
	for shots := 0; ok; shots++ {
		for ok && r.World.Now < r.World.Client.NextShot {
			ok = p.rest(r)
		}
		if mark = r.World.Find(who); !ok || mark == nil || shots == mostShots {
			return nil
		}
		health := mark.Health
		yaw, pitch, struck := aim(r.World, mark)
		if struck == mark && math.Round(yaw) != r.player().Angles[1] {
			// He turns to it, though a shot does not need that.
			ok = p.hold(r, math.Round(yaw)+0, sim.Keys{Up: treadingIf(r)})
			mark = r.World.At(mark.Ref)
			yaw, pitch, struck = aim(r.World, mark)
		}
		ok = ok && struck == mark && (p.shoot(r, yaw, pitch) || r.isDone)
		if mark = r.World.Find(who); ok && isErrand && r.isDone {
			return r
		} else if ok && (mark == nil || !mark.Vulnerable) {
			break
		}
		ok = ok && mark.Health < health
	}
	for tick := 0; ok && tick < ticks(linger); tick++ {
		if mark = r.World.Find(who); mark == nil || mark.Solid != sim.Block {
			return r
		}
		ok = p.rest(r)
	}
	return nil
}

func treadingIf(r *Run) float64 {
	if r.isSwimming() {
		return treading
	}
	return 0
}
