package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// style is one way to try a jump. Distances are along it, from the spot that it starts at.
type style struct {
	// back is how far he goes back for a run-up.
	back float64
	// takeOff is where he jumps, unless the floor ends sooner.
	takeOff float64
	// pace is the share of the way from the least speed that would do to his top speed.
	pace float64
	// rises has him go straight up until he is high enough.
	rises bool
}

const atBrink = 32

var (
	hopStyles = []style{{takeOff: 2, pace: 0.3}, {takeOff: -1, rises: true}, {takeOff: atBrink, pace: 0.1}, {back: 40, takeOff: -16, pace: 0.3}}
	// The later ones start farther back.
	leapStyles = []style{
		{takeOff: atBrink, pace: 0.3}, {back: 32, takeOff: atBrink, pace: 0.25}, {back: 48, takeOff: atBrink, pace: 1},
		{back: 32, pace: 0.1}, {back: 48, takeOff: -16, pace: 0.6}, {back: 16, takeOff: -6},
	}
)

// leap tries a jump, or a run off a brink, in one style after another.
func (p *Pilot) leap(s stage) (stage, bool) {
	step := &p.errand.Steps[s.at]
	styles := leapStyles
	if step.Move == nav.Hop {
		styles = hopStyles
	}
	for i := range styles {
		r := s.fork()
		st := styles[(i+p.Care)%len(styles)]
		if !p.takeOff(r, s.at, st) {
			if next, ok := p.failed(r, s); ok {
				return next, true
			}
			continue
		}
		top := float64(sim.TopSpeed)
		if st.pace == 0 && !st.rises {
			top = p.leastSpeed(s.at, st)
		}
		if next, ok := p.descend(r, s, top, 0); ok {
			if step.Move != nav.Hop && nav.Across(p.spot(s.at).At, p.spot(s.at+1).At) > 96 {
				next.note(Leapt, sim.Worldspawn)
			}
			return next, true
		}
	}
	return s, false
}

// leastSpeed returns that at which he just gets across a step.
func (p *Pilot) leastSpeed(step int, st style) float64 {
	way := p.spot(step + 1).At.Sub(p.spot(step).At)
	up := float64(quake.JumpSpeed)
	if p.errand.Steps[step].Move == nav.Dash {
		up = 0
	}
	return min((way.Vec2().Len()-min(st.takeOff, p.Terrain.Step/2))/max(p.Terrain.AirTime(up, way[2]), sim.TickLength), sim.TopSpeed)
}

// takeOff gets him into the air for a step.
func (p *Pilot) takeOff(r *Run, step int, st style) bool {
	t, from, to, move := p.Terrain, p.spot(step), p.spot(step+1), p.errand.Steps[step].Move
	way := to.At.Sub(from.At)
	if way.Vec2().Len() < 1 {
		return p.approach(r, from, geom.Vec{}) && p.hold(r, r.player().Angles[1], sim.Keys{Jump: true, Up: running})
	}
	direction := way.Vec2().Normalize().Vec3(0)
	if st.back > 0 && !p.approach(r, from, direction.Mul(-st.back)) {
		return false
	}
	least := p.leastSpeed(step, st)
	h := helm{top: max(least+st.pace*(sim.TopSpeed-least), 1.5*creeping), end: sim.TopSpeed}
	var progress headway
	for tick := 0; !r.isDone || !r.isHeld(); tick++ {
		player := r.player()
		goal := t.Now(r.World, to)
		keys, _ := h.steer(r, goal)
		gone := player.Origin.Sub(t.Now(r.World, from)).Dot(direction)
		next := player.Origin.Add(player.Velocity.Vec2().Mul(1.5 * sim.TickLength).Vec3(0))
		floor := r.World.Sweep(next.Add(geom.Vec{2: 4}), geom.Vec{2: -8})
		isLast := floor.Fraction == 1 || floor.Normal[2] <= sim.FloorNormal
		switch stalls := progress.stalls(nav.Across(goal, player.Origin), 5); {
		case !player.OnGround && (gone > 0 || stalls) && tick > 0:
			return true
		case move == nav.Dash && stalls, progress.idle > 30:
			return false
		case move != nav.Dash && player.OnGround && (gone >= st.takeOff || isLast && gone > -t.Step/2 || stalls) && !r.World.Client.JumpHeld:
			keys.Jump = true
			if st.rises {
				return p.rise(r, to)
			}
			return p.hold(r, h.yaw, keys)
		}
		if !p.hold(r, h.yaw, keys) {
			return false
		}
	}
	return false
}

// rise jumps straight up, until he is as high as a spot or at the top.
func (p *Pilot) rise(r *Run, to *nav.Spot) bool {
	ok := p.settle(r) && p.hold(r, r.player().Angles[1], sim.Keys{Jump: true})
	for ok && r.player().Velocity[2] > 0 && r.player().Origin[2] < to.At[2]-sim.StepHeight {
		ok = p.rest(r)
	}
	return ok
}

// approach takes him as near to a point by a spot as he gets without a fall, and stops there.
func (p *Pilot) approach(r *Run, spot *nav.Spot, offset geom.Vec) bool {
	const patience = 6 // ticks
	h := helm{top: sim.TopSpeed}
	var progress headway
	for parts := 4.0; parts > 0 && spot.Footing == nav.Floor; parts-- {
		// There has to be a floor.
		at := p.Terrain.Now(r.World, spot).Add(offset.Mul(1.15)).Add(geom.Vec{2: sim.StepHeight})
		if r.World.Sweep(at, geom.Vec{2: -2.5 * sim.StepHeight}).Fraction < 1 || r.World.Sweep(at, geom.Vec{}).StartSolid {
			break
		}
		offset = offset.Mul((parts - 1) / parts)
	}
	for {
		goal := p.Terrain.Now(r.World, spot).Add(offset)
		keys, isThere := h.steer(r, goal)
		if isThere || progress.stalls(goal.Sub(r.player().Origin).Len(), patience) {
			return r.isHeld() || p.settle(r)
		}
		if !p.hold(r, h.yaw, keys) {
			return false
		}
	}
}

// drop steps off a brink, or waits for the floor to go.
func (p *Pilot) drop(s stage) (stage, bool) {
	for _, beyond := range [...]float64{4, 0, 14} {
		if next, ok := p.descend(s.fork(), s, walking+10*beyond, beyond); ok {
			return next, true
		}
	}
	return s, false
}

// descend steers him down to where a step ends, by way of any spots in the air that come after it.
func (p *Pilot) descend(r *Run, s stage, top, beyond float64) (stage, bool) {
	last := s.at + 1
	for last < len(p.errand.Steps) && p.errand.Steps[last].Move == nav.Drop && p.spot(last).Footing != nav.Floor && p.spot(last).Footing != nav.Water {
		last++
	}
	step := &p.errand.Steps[s.at]
	from := p.spot(s.at)
	h, next, wasAloft, held := helm{top: top}, s.at+1, !r.isHeld(), 0
	patience := 40
	if step.Move == nav.Fall {
		patience += ticks(step.Wait + 8)
	}
	for range p.longestFall() + ticks(p.Terrain.AirTime(quake.JumpSpeed, 0)) + patience {
		player := r.player()
		for next < last && player.Velocity[2] <= 0 && player.Origin[2] < p.spot(next).At[2]+sim.StepHeight && nav.Across(player.Origin, p.spot(next).At) < 2*p.Terrain.Step {
			next++
		}
		to := p.spot(next)
		goal := p.Terrain.Now(r.World, to)
		if to.Gate != nav.NoGate && r.World.At(p.Terrain.Gates[to.Gate].Ref).Moving {
			goal = goal.Add(r.World.At(p.Terrain.Gates[to.Gate].Ref).Velocity.Mul(0.1))
		}
		way := p.spot(s.at + 1).At.Sub(from.At).Vec2()
		if way.Len() > 1 && next == s.at+1 && (beyond > 0 || step.Move != nav.Drop) {
			goal = goal.Add(way.Normalize().Mul(max(beyond, elbowRoom)).Vec3(0)).Add(p.Terrain.Inward(to).Mul(elbowRoom))
		}
		if next == len(p.errand.Steps) && to.Footing == nav.Air && !p.errand.Shoots {
			goal = p.errand.Site.Aim
		}
		if stage, isTaken := p.taken(s, r, last); isTaken {
			return stage, true
		}
		isLower := player.Origin[2] < s.player().Origin[2]-sim.StepHeight
		wasAloft = wasAloft || !r.isHeld()
		switch {
		case r.teleports != s.teleports:
			return p.failed(r, s)
		case !r.isHeld():
		case r.isDone:
			return stage{r, s.at}, true
		case wasAloft && (step.Move != nav.Drop && step.Move != nav.Fall || player.Origin[2] < p.spot(last).At[2]+sim.StepHeight), r.isSwimming() && isLower,
			nav.Across(goal, player.Origin) < 2*elbowRoom && player.Origin[2] < goal[2]+2:
			return p.landed(r, s, s.at+1)
		default:
			held++
			if held > patience {
				return p.landed(r, s, s.at+1)
			}
		}
		keys, _ := h.steer(r, goal)
		if !p.hold(r, h.yaw, keys) {
			break
		}
	}
	return p.failed(r, s)
}
