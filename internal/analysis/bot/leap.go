package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// jumpStyle is one way to try a jump. Distances are along it, from the spot that it starts at.
type jumpStyle struct {
	// runUp is how far he goes back for a run-up.
	runUp float64
	// takeOff is where he jumps, unless the floor ends sooner.
	takeOff float64
	// speedFraction is the share of the way from the least speed that would do to his top speed.
	speedFraction float64
	// isVertical has him go straight up until he is high enough.
	isVertical bool
}

const atLedge = 32

var (
	hopStyles = []jumpStyle{{takeOff: 2, speedFraction: 0.3}, {takeOff: -1, isVertical: true}, {takeOff: atLedge, speedFraction: 0.1}, {runUp: 40, takeOff: -16, speedFraction: 0.3}}
	// The later ones start farther back.
	jumpStyles = []jumpStyle{
		{takeOff: atLedge, speedFraction: 0.3}, {runUp: 32, takeOff: atLedge, speedFraction: 0.25}, {runUp: 48, takeOff: atLedge, speedFraction: 1},
		{runUp: 32, speedFraction: 0.1}, {runUp: 48, takeOff: -16, speedFraction: 0.6}, {runUp: 16, takeOff: -6},
	}
)

// jump tries a jump, or a run off a brink, in one style after another.
func (p *Bot) jump(s cursor) (cursor, bool) {
	step := &p.task.Steps[s.step]
	styles := jumpStyles
	if step.Kind == nav.Hop {
		styles = hopStyles
	}
	for i := range styles {
		r := s.clone()
		st := styles[(i+p.Precision)%len(styles)]
		if !p.takeOff(r, s.step, st) {
			if next, ok := p.endTry(r, s); ok {
				return next, true
			}
			continue
		}
		top := float64(sim.MaxSpeed)
		if st.speedFraction == 0 && !st.isVertical {
			top = p.minJumpSpeed(s.step, st)
		}
		if next, ok := p.descend(r, s, top, 0); ok {
			if step.Kind != nav.Hop && nav.HorizontalDistance(p.node(s.step).Origin, p.node(s.step+1).Origin) > 96 {
				next.addNote(NoteJump, sim.Worldspawn)
			}
			return next, true
		}
	}
	return s, false
}

// minJumpSpeed returns that at which he just gets across a step.
func (p *Bot) minJumpSpeed(step int, st jumpStyle) float64 {
	way := p.node(step + 1).Origin.Sub(p.node(step).Origin)
	up := float64(quake.JumpSpeed)
	if p.task.Steps[step].Kind == nav.RunOff {
		up = 0
	}
	return min((way.Vec2().Len()-min(st.takeOff, p.Graph.Spacing/2))/max(p.Graph.AirTime(up, way[2]), sim.TickLength), sim.MaxSpeed)
}

// takeOff gets him into the air for a step.
func (p *Bot) takeOff(r *Run, step int, st jumpStyle) bool {
	t, from, to, move := p.Graph, p.node(step), p.node(step+1), p.task.Steps[step].Kind
	way := to.Origin.Sub(from.Origin)
	if way.Vec2().Len() < 1 {
		return p.approach(r, from, geom.Vec{}) && p.tick(r, r.player().Angles[1], sim.UserCmd{Jump: true, Up: runSpeed})
	}
	direction := way.Vec2().Normalize().Vec3(0)
	if st.runUp > 0 && !p.approach(r, from, direction.Mul(-st.runUp)) {
		return false
	}
	least := p.minJumpSpeed(step, st)
	h := helm{maxSpeed: max(least+st.speedFraction*(sim.MaxSpeed-least), 1.5*creepSpeed), endSpeed: sim.MaxSpeed}
	var progress stuckDetector
	for tick := 0; !r.isDone || !r.isSupported(); tick++ {
		player := r.player()
		goal := t.CurrentOrigin(r.World, to)
		keys, _ := h.steer(r, goal)
		gone := player.Origin.Sub(t.CurrentOrigin(r.World, from)).Dot(direction)
		next := player.Origin.Add(player.Velocity.Vec2().Mul(1.5 * sim.TickLength).Vec3(0))
		floor := r.World.TracePlayer(next.Add(geom.Vec{2: 4}), geom.Vec{2: -8})
		isLast := floor.Fraction == 1 || floor.Normal[2] <= sim.FloorNormal
		switch stalls := progress.isStuck(nav.HorizontalDistance(goal, player.Origin), 5); {
		case !player.OnGround && (gone > 0 || stalls) && tick > 0:
			return true
		case move == nav.RunOff && stalls, progress.idleTicks > 30:
			return false
		case move != nav.RunOff && player.OnGround && (gone >= st.takeOff || isLast && gone > -t.Spacing/2 || stalls) && !r.World.Client.JumpHeld:
			keys.Jump = true
			if st.isVertical {
				return p.jumpStraightUp(r, to)
			}
			return p.tick(r, h.yaw, keys)
		}
		if !p.tick(r, h.yaw, keys) {
			return false
		}
	}
	return false
}

// jumpStraightUp jumps straight up, until he is as high as a spot or at the top.
func (p *Bot) jumpStraightUp(r *Run, to *nav.Node) bool {
	ok := p.comeToRest(r) && p.tick(r, r.player().Angles[1], sim.UserCmd{Jump: true})
	for ok && r.player().Velocity[2] > 0 && r.player().Origin[2] < to.Origin[2]-sim.StepHeight {
		ok = p.standStill(r)
	}
	return ok
}

// approach takes him as near to a point by a spot as he gets without a fall, and stops there.
func (p *Bot) approach(r *Run, spot *nav.Node, offset geom.Vec) bool {
	const patience = 6 // ticks
	h := helm{maxSpeed: sim.MaxSpeed}
	var progress stuckDetector
	for parts := 4.0; parts > 0 && spot.Kind == nav.Floor; parts-- {
		// There has to be a floor.
		at := p.Graph.CurrentOrigin(r.World, spot).Add(offset.Mul(1.15)).Add(geom.Vec{2: sim.StepHeight})
		if r.World.TracePlayer(at, geom.Vec{2: -2.5 * sim.StepHeight}).Fraction < 1 || r.World.TracePlayer(at, geom.Vec{}).StartSolid {
			break
		}
		offset = offset.Mul((parts - 1) / parts)
	}
	for {
		goal := p.Graph.CurrentOrigin(r.World, spot).Add(offset)
		keys, isThere := h.steer(r, goal)
		if isThere || progress.isStuck(goal.Sub(r.player().Origin).Len(), patience) {
			return r.isSupported() || p.comeToRest(r)
		}
		if !p.tick(r, h.yaw, keys) {
			return false
		}
	}
}

// drop steps off a brink, or waits for the floor to go.
func (p *Bot) drop(s cursor) (cursor, bool) {
	for _, beyond := range [...]float64{4, 0, 14} {
		if next, ok := p.descend(s.clone(), s, walkSpeed+10*beyond, beyond); ok {
			return next, true
		}
	}
	return s, false
}

// descend steers him down to where a step ends, by way of any spots in the air that come after it.
func (p *Bot) descend(r *Run, s cursor, top, beyond float64) (cursor, bool) {
	last := s.step + 1
	for last < len(p.task.Steps) && p.task.Steps[last].Kind == nav.Drop && p.node(last).Kind != nav.Floor && p.node(last).Kind != nav.Water {
		last++
	}
	step := &p.task.Steps[s.step]
	from := p.node(s.step)
	h, next, wasAloft, held := helm{maxSpeed: top}, s.step+1, !r.isSupported(), 0
	patience := 40
	if step.Kind == nav.Fall {
		patience += ticks(step.Wait + 8)
	}
	for range p.maxFallTicks() + ticks(p.Graph.AirTime(quake.JumpSpeed, 0)) + patience {
		player := r.player()
		for next < last && player.Velocity[2] <= 0 && player.Origin[2] < p.node(next).Origin[2]+sim.StepHeight && nav.HorizontalDistance(player.Origin, p.node(next).Origin) < 2*p.Graph.Spacing {
			next++
		}
		to := p.node(next)
		goal := p.Graph.CurrentOrigin(r.World, to)
		if to.Gate != nav.NoGate && r.World.At(p.Graph.Gates[to.Gate].Ref).Moving {
			goal = goal.Add(r.World.At(p.Graph.Gates[to.Gate].Ref).Velocity.Mul(0.1))
		}
		way := p.node(s.step + 1).Origin.Sub(from.Origin).Vec2()
		if way.Len() > 1 && next == s.step+1 && (beyond > 0 || step.Kind != nav.Drop) {
			goal = goal.Add(way.Normalize().Mul(max(beyond, clearance)).Vec3(0)).Add(p.Graph.AwayFromBorder(to).Mul(clearance))
		}
		if next == len(p.task.Steps) && to.Kind == nav.Air && !p.task.Shoots {
			goal = p.task.UsePoint.Aim
		}
		if stage, isTaken := p.findTransport(s, r, last); isTaken {
			return stage, true
		}
		isLower := player.Origin[2] < s.player().Origin[2]-sim.StepHeight
		wasAloft = wasAloft || !r.isSupported()
		switch {
		case r.teleports != s.teleports:
			return p.endTry(r, s)
		case !r.isSupported():
		case r.isDone:
			return cursor{r, s.step}, true
		case wasAloft && (step.Kind != nav.Drop && step.Kind != nav.Fall || player.Origin[2] < p.node(last).Origin[2]+sim.StepHeight), r.isSwimming() && isLower,
			nav.HorizontalDistance(goal, player.Origin) < 2*clearance && player.Origin[2] < goal[2]+2:
			return p.rejoinPath(r, s, s.step+1)
		default:
			held++
			if held > patience {
				return p.rejoinPath(r, s, s.step+1)
			}
		}
		keys, _ := h.steer(r, goal)
		if !p.tick(r, h.yaw, keys) {
			break
		}
	}
	return p.endTry(r, s)
}
