package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// jumpStyle is a way to try a jump. Distances are in map units along the jump, from the node that it starts at.
type jumpStyle struct {
	// runUp is how far the player backs up first.
	runUp float64
	// takeOff is where the player jumps, unless the floor ends sooner.
	takeOff float64
	// speedFraction picks the speed, from 0 for the slowest that gets across to 1 for the player's top speed.
	speedFraction float64
	// isVertical has the player jump straight up, and steer only when high enough.
	isVertical bool
}

// atLedge is a takeOff beyond the end of the floor, so that the player jumps at the last moment.
const atLedge = 32

// The styles for Hop edges and for longer jumps, in the order in which they are tried.
var (
	hopStyles = []jumpStyle{
		{takeOff: 2, speedFraction: 0.3},
		{takeOff: -1, isVertical: true},
		{takeOff: atLedge, speedFraction: 0.1},
		{runUp: 40, takeOff: -16, speedFraction: 0.3},
	}
	// The later styles take off farther back.
	jumpStyles = []jumpStyle{
		{takeOff: atLedge, speedFraction: 0.3},
		{runUp: 32, takeOff: atLedge, speedFraction: 0.25},
		{runUp: 48, takeOff: atLedge, speedFraction: 1},
		{runUp: 32, speedFraction: 0.1},
		{runUp: 48, takeOff: -16, speedFraction: 0.6},
		{runUp: 16, takeOff: -6},
	}
)

// jump tries a Hop, Jump or RunOff step in one style after another.
func (b *Bot) jump(cur cursor) (cursor, bool) {
	step := &b.task.Steps[cur.step]
	styles := jumpStyles
	if step.Kind == nav.Hop {
		styles = hopStyles
	}
	for i := range styles {
		r := cur.clone()
		style := styles[(i+b.Precision)%len(styles)]
		if !b.takeOff(r, cur.step, style) {
			if next, ok := b.endTry(r, cur); ok {
				return next, true
			}
			continue
		}
		maxSpeed := float64(sim.MaxSpeed)
		if style.speedFraction == 0 && !style.isVertical {
			maxSpeed = b.minJumpSpeed(cur.step, style)
		}
		if next, ok := b.descend(r, cur, maxSpeed, 0); ok {
			if step.Kind != nav.Hop && nav.HorizontalDistance(b.node(cur.step).Origin, b.node(cur.step+1).Origin) > 96 {
				next.addNote(NoteJump, sim.Worldspawn)
			}
			return next, true
		}
	}
	return cur, false
}

// minJumpSpeed returns the slowest horizontal speed at which a step's jump gets across.
func (b *Bot) minJumpSpeed(step int, style jumpStyle) float64 {
	delta := b.node(step + 1).Origin.Sub(b.node(step).Origin)
	up := b.Graph.JumpSpeed
	if b.task.Steps[step].Kind == nav.RunOff {
		up = 0
	}
	distance := delta.Vec2().Len() - min(style.takeOff, b.Graph.Spacing/2)
	return min(distance/max(b.Graph.AirTime(up, delta[2]), sim.TickLength), sim.MaxSpeed)
}

// takeOff gets the player into the air for a step, and reports whether that has worked.
func (b *Bot) takeOff(r *Run, step int, style jumpStyle) bool {
	graph := b.Graph
	from, to := b.node(step), b.node(step+1)
	kind := b.task.Steps[step].Kind
	delta := to.Origin.Sub(from.Origin)
	if delta.Vec2().Len() < 1 {
		return b.approach(r, from, geom.Vec{}) && b.tick(r, r.yaw(), sim.UserCmd{Jump: true, Up: runSpeed})
	}
	direction := delta.Vec2().Normalize().Vec3(0)
	if style.runUp > 0 && !b.approach(r, from, direction.Mul(-style.runUp)) {
		return false
	}
	minSpeed := b.minJumpSpeed(step, style)
	speed := max(minSpeed+style.speedFraction*(sim.MaxSpeed-minSpeed), 1.5*creepSpeed)
	steerer := steering{maxSpeed: speed, endSpeed: sim.MaxSpeed}
	var stuck stuckDetector
	for tick := 0; !r.isDone || !r.isSupported(); tick++ {
		player := r.player()
		goal := graph.CurrentOrigin(r.World, to)
		keys, _ := steerer.steer(r, goal)
		gone := player.Origin.Sub(graph.CurrentOrigin(r.World, from)).Dot(direction)
		next := player.Origin.Add(player.Velocity.Vec2().Mul(1.5 * sim.TickLength).Vec3(0))
		floor := r.World.TracePlayer(next.Add(geom.Vec{2: 4}), geom.Vec{2: -8})
		floorEnds := floor.Fraction == 1 || floor.Normal[2] <= sim.FloorNormal
		isAtTakeOff := gone >= style.takeOff || floorEnds && gone > -graph.Spacing/2
		switch isStuck := stuck.isStuck(nav.HorizontalDistance(goal, player.Origin), 5); {
		case !player.OnGround() && (gone > 0 || isStuck) && tick > 0:
			return true
		case kind == nav.RunOff && isStuck, stuck.idleTicks > 30:
			return false
		case kind != nav.RunOff && player.OnGround() && (isAtTakeOff || isStuck) &&
			!r.World.Inspect().PlayerInfo().JumpHeld:
			keys.Jump = true
			if style.isVertical {
				return b.jumpStraightUp(r, to)
			}
			return b.tick(r, steerer.yaw, keys)
		}
		if !b.tick(r, steerer.yaw, keys) {
			return false
		}
	}
	return false
}

// jumpStraightUp jumps on the spot, and returns once the player is within a step of a node's
// height or at the top of the jump.
func (b *Bot) jumpStraightUp(r *Run, to *nav.Node) bool {
	ok := b.comeToRest(r) && b.tick(r, r.yaw(), sim.UserCmd{Jump: true})
	for ok && r.player().Velocity[2] > 0 && r.player().Origin[2] < to.Origin[2]-sim.StepHeight {
		ok = b.standStill(r)
	}
	return ok
}

// approach moves the player as near to an offset from a node as is possible without a fall, and stops there.
func (b *Bot) approach(r *Run, node *nav.Node, offset geom.Vec) bool {
	const timeout = 6 // ticks
	steerer := steering{maxSpeed: sim.MaxSpeed}
	var stuck stuckDetector
	for parts := 4.0; parts > 0 && node.Kind == nav.Floor; parts-- {
		// Shorten the offset until there is a floor under it.
		at := b.Graph.CurrentOrigin(r.World, node).Add(offset.Mul(1.15)).Add(geom.Vec{2: sim.StepHeight})
		if r.World.TracePlayer(at, geom.Vec{2: -2.5 * sim.StepHeight}).Fraction < 1 ||
			r.World.TracePlayer(at, geom.Vec{}).StartSolid {
			break
		}
		offset = offset.Mul((parts - 1) / parts)
	}
	for {
		goal := b.Graph.CurrentOrigin(r.World, node).Add(offset)
		keys, isThere := steerer.steer(r, goal)
		if isThere || stuck.isStuck(goal.Sub(r.player().Origin).Len(), timeout) {
			return r.isSupported() || b.comeToRest(r)
		}
		if !b.tick(r, steerer.yaw, keys) {
			return false
		}
	}
}

// drop steps off a ledge, or waits for the gate underfoot to move away.
func (b *Bot) drop(cur cursor) (cursor, bool) {
	for _, beyond := range [...]float64{4, 0, 14} {
		if next, ok := b.descend(cur.clone(), cur, walkSpeed+10*beyond, beyond); ok {
			return next, true
		}
	}
	return cur, false
}

// descend steers the player down to the end of a step, and on through any waypoints in
// mid-air or on slopes that follow. It aims past the first node by beyond, in map units.
func (b *Bot) descend(r *Run, cur cursor, maxSpeed, beyond float64) (cursor, bool) {
	last := cur.step + 1
	for last < len(b.task.Steps) && b.task.Steps[last].Kind == nav.Drop &&
		b.node(last).Kind != nav.Floor && b.node(last).Kind != nav.Water {
		last++
	}
	step := &b.task.Steps[cur.step]
	from := b.node(cur.step)
	steerer := steering{maxSpeed: maxSpeed}
	next := cur.step + 1
	wasAirborne := !r.isSupported()
	supportedTicks := 0
	timeout := 40
	if step.Kind == nav.Fall {
		timeout += ticks(step.Wait + 8)
	}
	for range b.maxFallTicks() + ticks(b.Graph.AirTime(b.Graph.JumpSpeed, 0)) + timeout {
		player := r.player()
		for next < last && player.Velocity[2] <= 0 && player.Origin[2] < b.node(next).Origin[2]+sim.StepHeight &&
			nav.HorizontalDistance(player.Origin, b.node(next).Origin) < 2*b.Graph.Spacing {
			next++
		}
		to := b.node(next)
		goal := b.Graph.CurrentOrigin(r.World, to)
		if to.Gate != nav.NoGate && r.mover(r.World.At(b.Graph.Gates[to.Gate].Ref)).Moving {
			goal = goal.Add(r.World.At(b.Graph.Gates[to.Gate].Ref).Velocity.Mul(0.1))
		}
		delta := b.node(cur.step + 1).Origin.Sub(from.Origin).Vec2()
		if delta.Len() > 1 && next == cur.step+1 && (beyond > 0 || step.Kind != nav.Drop) {
			goal = goal.Add(delta.Normalize().Mul(max(beyond, clearance)).Vec3(0))
			goal = goal.Add(b.Graph.AwayFromBorder(to).Mul(clearance))
		}
		if next == len(b.task.Steps) && to.Kind == nav.Air && !b.task.Shoots {
			goal = b.task.UsePoint.Aim
		}
		if transported, isTransported := b.findTransport(cur, r, last); isTransported {
			return transported, true
		}
		if b.isClimbStep(last) && b.Graph.Gates[b.task.Steps[last].Transport].Zone.Inset(1).Contains(player.Origin) {
			return cursor{r, last}, true
		}
		isLower := player.Origin[2] < cur.player().Origin[2]-sim.StepHeight
		isDown := step.Kind != nav.Drop && step.Kind != nav.Fall || player.Origin[2] < b.node(last).Origin[2]+sim.StepHeight
		wasAirborne = wasAirborne || !r.isSupported()
		switch {
		case r.teleports != cur.teleports:
			return b.endTry(r, cur)
		case !r.isSupported():
		case r.isDone:
			return cursor{r, cur.step}, true
		case wasAirborne && isDown,
			r.isSwimming() && isLower,
			nav.HorizontalDistance(goal, player.Origin) < 2*clearance && player.Origin[2] < goal[2]+2:
			return b.rejoinPath(r, cur, cur.step+1)
		default:
			supportedTicks++
			if supportedTicks > timeout {
				return b.rejoinPath(r, cur, cur.step+1)
			}
		}
		keys, _ := steerer.steer(r, goal)
		if !b.tick(r, steerer.yaw, keys) {
			break
		}
	}
	return b.endTry(r, cur)
}
