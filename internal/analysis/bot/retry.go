package bot

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

const (
	// How often a stretch that has failed is tried again a little later: from where it begins, and from the last safe place.
	nearRetries, farRetries = 6, 30
	// How much later, in ticks.
	nearDelay, farDelay = 8, 23
	// retryTicks bounds the work on one failure.
	retryTicks = 20_000
)

// retrial is the tries at getting past one step.
type retrial struct {
	at          int
	near, far   int
	since       int // the pilot's ticks
	isLively    bool
	isOver      bool
	hurt, start stage
}

// again returns where to try once more after a failure, if anywhere.
func (p *Pilot) again(retry *retrial, failed stage, safe *stage) (stage, bool) {
	if retry.start.Run == nil {
		retry.start = failed
		retry.since = p.ticks
	}
	retry.isLively = retry.isLively || retry.hurt.Run != nil || p.isLively(failed)
	for retry.isLively && p.ticks-retry.since < retryTicks && retry.far < farRetries {
		from, delay := safe, farDelay
		if retry.near < nearRetries && retry.start.at > safe.at {
			from = &retry.start
			delay = nearDelay
			retry.near = retry.near + 1
		} else {
			retry.far++
		}
		r := from.fork()
		if p.settle(r) && p.pause(r, max(delay, p.creep(failed))) && r.lost == from.lost {
			from.Run = r
			return *from, true
		}
		if from == safe {
			break
		}
	}
	if retry.hurt.Run != nil && !retry.isOver {
		retry.isOver = true
		return retry.hurt, true
	}
	return stage{}, false
}

// creep returns how many ticks the slowest of the gates that a step needs takes to move a little.
func (p *Pilot) creep(s stage) (most int) {
	const little, longest = 4, 30 // map units, and seconds
	if s.at >= len(p.errand.Steps) {
		return 0
	}
	for _, need := range p.Terrain.List(p.errand.Steps[s.at].Needs) {
		if e := s.World.Find(p.Terrain.Gates[need.Gate].Who); e != nil && e.Moving && e.Velocity.Len() > 0 {
			most = max(most, ticks(min(little/e.Velocity.Len(), longest)))
		}
	}
	return most
}

// isSafe reports whether he could wait where he is.
func (p *Pilot) isSafe(s stage) bool {
	spot := p.spot(s.at)
	return s.isHeld() && spot.Needs == 0 && spot.Carrier == nav.NoGate && !spot.IsPerilous() && s.World.Client.WaterLevel < len(sim.Depths) && !p.isUnderFire(s.Run)
}

// isUnderFire reports whether a spike or a fireball is near him.
func (p *Pilot) isUnderFire(r *Run) bool {
	const near = 160
	for e := range r.World.After(sim.Player) {
		if e.Helper && e.Damage > 0 && e.Origin.Sub(r.player().Origin).Len() < near {
			return true
		}
	}
	return false
}

// isHurt reports whether a stretch has cost him health that the path does not account for.
func (p *Pilot) isHurt(from, to stage) bool {
	if to.lost == from.lost || from.World.Client.WaterLevel == len(sim.Depths) {
		return false
	}
	for step := from.at; step <= to.at; step++ {
		if p.spot(step).IsPerilous() {
			return false
		}
	}
	return true
}

// isLively reports whether a step might go otherwise at another time.
func (p *Pilot) isLively(s stage) bool {
	if p.blocker != sim.Worldspawn && s.World.At(p.blocker).Seeks != sim.Worldspawn {
		return true
	}
	needs := p.Terrain.List(p.errand.Site.Needs)
	if s.at < len(p.errand.Steps) {
		needs = nil
		for _, step := range p.errand.Steps[max(s.at-1, 0):min(s.at+2, len(p.errand.Steps))] {
			needs = append(needs, p.Terrain.List(step.Needs)...)
		}
	} else if mark := s.World.Find(p.errand.Mark); mark != nil && (mark.Seeks != sim.Worldspawn || mark.Moving) {
		return true
	}
	return slices.ContainsFunc(needs, func(need nav.Need) bool {
		e := s.World.Find(p.Terrain.Gates[need.Gate].Who)
		return e != nil && (e.NextThink > e.Clock || e.Field != sim.Worldspawn)
	})
}
