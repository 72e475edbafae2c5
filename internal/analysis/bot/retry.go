package bot

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

const (
	// How often a stretch that has failed is tried again a little later: from where it begins, and from the last safe place.
	maxNearRetries, maxFarRetries = 6, 30
	// How much later, in ticks.
	nearDelay, farDelay = 8, 23
	// maxRetryTicks bounds the work on one failure.
	maxRetryTicks = 20_000
)

// retries is the tries at getting past one step.
type retries struct {
	step              int
	near, far         int
	startTicks        int // the pilot's ticks
	dependsOnTiming   bool
	hasAcceptedDamage bool
	leastHurt, start  cursor
}

// nextRetry returns where to try once more after a failure, if anywhere.
func (p *Bot) nextRetry(retry *retries, failed cursor, safe *cursor) (cursor, bool) {
	if retry.start.Run == nil {
		retry.start = failed
		retry.startTicks = p.totalTicks
	}
	retry.dependsOnTiming = retry.dependsOnTiming || retry.leastHurt.Run != nil || p.dependsOnTiming(failed)
	for retry.dependsOnTiming && p.totalTicks-retry.startTicks < maxRetryTicks && retry.far < maxFarRetries {
		from, delay := safe, farDelay
		if retry.near < maxNearRetries && retry.start.step > safe.step {
			from = &retry.start
			delay = nearDelay
			retry.near = retry.near + 1
		} else {
			retry.far++
		}
		r := from.clone()
		if p.comeToRest(r) && p.standFor(r, max(delay, p.slowGateTicks(failed))) && r.healthLost == from.healthLost {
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
func (p *Bot) slowGateTicks(s cursor) (most int) {
	const little, longest = 4, 30 // map units, and seconds
	if s.step >= len(p.task.Steps) {
		return 0
	}
	for _, need := range p.Graph.Preconditions(p.task.Steps[s.step].Preconditions) {
		if e := s.World.Resolve(p.Graph.Gates[need.Gate].Ident); e != nil && e.Moving && e.Velocity.Len() > 0 {
			most = max(most, ticks(min(little/e.Velocity.Len(), longest)))
		}
	}
	return most
}

// isSafe reports whether he could wait where he is.
func (p *Bot) isSafe(s cursor) bool {
	spot := p.node(s.step)
	return s.isSupported() && spot.Preconditions == 0 && spot.Transport == nav.NoGate && !spot.IsHazard() && s.World.Client.WaterLevel < len(sim.WaterProbeHeights) && !p.isUnderFire(s.Run)
}

// isUnderFire reports whether a spike or a fireball is near him.
func (p *Bot) isUnderFire(r *Run) bool {
	const near = 160
	for e := range r.World.After(sim.Player) {
		if e.Helper && e.Damage > 0 && e.Origin.Sub(r.player().Origin).Len() < near {
			return true
		}
	}
	return false
}

// hasUnplannedDamage reports whether a stretch has cost him health that the path does not account for.
func (p *Bot) hasUnplannedDamage(from, to cursor) bool {
	if to.healthLost == from.healthLost || from.World.Client.WaterLevel == len(sim.WaterProbeHeights) {
		return false
	}
	for step := from.step; step <= to.step; step++ {
		if p.node(step).IsHazard() {
			return false
		}
	}
	return true
}

// dependsOnTiming reports whether a step might go otherwise at another time.
func (p *Bot) dependsOnTiming(s cursor) bool {
	if p.blockerRef != sim.Worldspawn && s.World.At(p.blockerRef).GoalEntity != sim.Worldspawn {
		return true
	}
	needs := p.Graph.Preconditions(p.task.UsePoint.Preconditions)
	if s.step < len(p.task.Steps) {
		needs = nil
		for _, step := range p.task.Steps[max(s.step-1, 0):min(s.step+2, len(p.task.Steps))] {
			needs = append(needs, p.Graph.Preconditions(step.Preconditions)...)
		}
	} else if mark := s.World.Resolve(p.task.Target); mark != nil && (mark.GoalEntity != sim.Worldspawn || mark.Moving) {
		return true
	}
	return slices.ContainsFunc(needs, func(need nav.Precondition) bool {
		e := s.World.Resolve(p.Graph.Gates[need.Gate].Ident)
		return e != nil && (e.NextThink > e.LocalTime || e.TriggerField != sim.Worldspawn)
	})
}
