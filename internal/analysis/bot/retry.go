package bot

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

const (
	// A segment that has failed is retried after a delay. A near retry starts where the segment
	// begins, and a far retry at the last safe place.
	maxNearRetries, maxFarRetries = 6, 30
	// The delays before a retry, in ticks.
	nearDelay, farDelay = 8, 23
	// maxRetryTicks is the most ticks that are simulated to get past one failure.
	maxRetryTicks = 20_000
	// maxClears is how often a monster is shot out of the way of one step. A zombie gets up again and again.
	maxClears = 8
)

// retries tracks the tries at getting past one step.
type retries struct {
	step              int
	near, far, clears int
	startTicks        int // Bot.totalTicks at the first failure
	dependsOnTiming   bool
	hasAcceptedDamage bool
	leastHurt, start  cursor
}

// nextRetry returns the cursor from which to try again after a failure, if there is any.
// When the retries run out, it falls back on the try that got through with the least damage.
func (b *Bot) nextRetry(retry *retries, failed cursor, safe *cursor) (cursor, bool) {
	if retry.start.Run == nil {
		retry.start = failed
		retry.startTicks = b.totalTicks
	}
	retry.dependsOnTiming = retry.dependsOnTiming || retry.leastHurt.Run != nil || b.dependsOnTiming(failed)
	for retry.dependsOnTiming && b.totalTicks-retry.startTicks < maxRetryTicks && retry.far < maxFarRetries {
		from, delay := safe, farDelay
		if retry.near < maxNearRetries && retry.start.step > safe.step {
			from = &retry.start
			delay = nearDelay
			retry.near++
		} else {
			retry.far++
		}
		r := from.clone()
		if b.comeToRest(r) && b.standFor(r, max(delay, b.slowGateTicks(failed))) && r.healthLost == from.healthLost {
			from.Run = r
			return *from, true
		}
		if from == safe {
			break
		}
	}
	if retry.leastHurt.Run != nil && !retry.hasAcceptedDamage {
		retry.hasAcceptedDamage = true
		return retry.leastHurt, true
	}
	return cursor{}, false
}

// slowGateTicks returns how many ticks the slowest of the gates that a step needs takes to move a little.
func (b *Bot) slowGateTicks(cur cursor) (delay int) {
	const little, maxDelay = 4, 30 // map units, and seconds
	if cur.step >= len(b.task.Steps) {
		return 0
	}
	for _, pre := range b.Graph.Preconditions(b.task.Steps[cur.step].Preconditions) {
		e := cur.World.Resolve(b.Graph.Gates[pre.Gate].Handle)
		if e != nil && cur.mover(e).Moving && e.Velocity.Len() > 0 {
			delay = max(delay, ticks(min(little/e.Velocity.Len(), maxDelay)))
		}
	}
	return delay
}

// isSafe reports whether the player could wait at the cursor without coming to harm.
func (b *Bot) isSafe(cur cursor) bool {
	node := b.node(cur.step)
	return cur.isSupported() && node.Preconditions == 0 && node.Transport == nav.NoGate && !node.IsHazard() &&
		cur.World.Client.WaterLevel < len(sim.WaterProbeHeights) && !b.isUnderFire(cur.Run)
}

// isUnderFire reports whether a spike or a fireball is near the player.
func (b *Bot) isUnderFire(r *Run) bool {
	const near = 160
	for e := range r.World.After(sim.Player) {
		if (e.Helper || e.SpawnedAt != nil) && e.Origin.Sub(r.player().Origin).Len() < near && r.reactions(e).Damage > 0 {
			return true
		}
	}
	return false
}

// hasUnplannedDamage reports whether the player has lost health between two cursors, and no
// hazard on the path or lack of air accounts for that.
func (b *Bot) hasUnplannedDamage(from, to cursor) bool {
	if to.healthLost == from.healthLost || from.World.Client.WaterLevel == len(sim.WaterProbeHeights) {
		return false
	}
	for step := from.step; step <= to.step; step++ {
		if b.node(step).IsHazard() {
			return false
		}
	}
	return true
}

// dependsOnTiming reports whether a step might go differently at another time, because a
// mover or a monster is involved.
func (b *Bot) dependsOnTiming(cur cursor) bool {
	if b.blockerRef != sim.Worldspawn && cur.World.At(b.blockerRef).GoalEntity != sim.Worldspawn {
		return true
	}
	preconditions := b.Graph.Preconditions(b.task.UsePoint.Preconditions)
	if cur.step < len(b.task.Steps) {
		preconditions = nil
		for _, step := range b.task.Steps[max(cur.step-1, 0):min(cur.step+2, len(b.task.Steps))] {
			preconditions = append(preconditions, b.Graph.Preconditions(step.Preconditions)...)
		}
	} else if target := cur.World.Resolve(b.task.Target); target != nil &&
		(target.GoalEntity != sim.Worldspawn || cur.mover(target).Moving) {
		return true
	}
	return slices.ContainsFunc(preconditions, func(pre nav.Precondition) bool {
		e := cur.World.Resolve(b.Graph.Gates[pre.Gate].Handle)
		return e != nil && (e.NextThink > e.LocalTime || cur.mover(e).TriggerField != sim.Worldspawn)
	})
}
