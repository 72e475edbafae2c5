package solve

import (
	"cmp"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// This file takes the steps from one station to the next.

// step is what the player has done since a station: an action, or going to a place. With neither he has only waited.
type step struct {
	action *action
	place  *place
	// isLeap tells that he cannot get there without a jump, or a dash back past what he has set moving.
	isLeap bool
}

// isStep reports whether an action may change where the player can go, and the level goes on after it.
func isStep(act *action) bool {
	return (act.hasEffects() && !act.isAutomatic || act.maySpoil) && !act.endsLevel
}

// errandKey is an action, or else the zone of a place.
type errandKey struct {
	action *action
	zone   nav.ZoneID
}

// claims keeps a line of play from taking the same step twice.
type claims struct {
	actions map[*action]bool
	places  map[uint64]bool
	// visits counts how often a place has been claimed, by its first zone.
	visits map[nav.ZoneID]int
	// earlier, if set, holds the claims of an earlier line. Of its actions this line repeats only the risky ones.
	earlier *claims

	// visited, if set, has every step taken again from each station that is not in it, until the explorer has judged
	// lastState states.
	visited   map[stateKey]bool
	lastState int
}

func newClaims(earlier *claims) *claims {
	return &claims{actions: map[*action]bool{}, places: map[uint64]bool{}, visits: map[nav.ZoneID]int{}, earlier: earlier}
}

// claimAction reports whether an action is to be tried, and notes that it is.
func (x *explorer) claimAction(c *claims, act *action) bool {
	isNew := !c.actions[act] && (c.earlier == nil || !c.earlier.actions[act] || x.isRisky[act])
	c.actions[act] = true
	return isNew || c.visited != nil
}

// claimPlace reports whether a place is to be gone to, and notes that it is. A place counts as new again if it has
// changed, but only a few times.
func (c *claims) claimPlace(p *place) bool {
	const maxVisits = 3
	if c.visited == nil && (c.places[p.hash] || c.visits[p.firstZone] >= maxVisits) {
		return false
	}
	c.places[p.hash] = true
	c.visits[p.firstZone]++
	return true
}

// isSpent reports whether a line of play that takes every step has to end.
func (x *explorer) isSpent(c *claims) bool {
	return c.visited != nil && (x.survey.States >= c.lastState || x.work() >= optionalWork)
}

// visit takes the steps from a station that a line of play has yet to claim, and goes on from where they lead.
func (x *explorer) visit(from *station, c *claims) {
	if c.visited[from.key] || x.isSpent(c) || !x.focus(from.state) {
		return
	}
	if c.visited != nil {
		c.visited[from.key] = true
	}
	// The paths are laid now, since each step runs the pathfinder anew.
	land := x.newLayout(from.state)
	type errand struct {
		*candidate
		task *bot.Task
	}
	var errands []errand
	for _, act := range x.actions {
		isVital := act.itemKind == itemProtection && from.needs(x.paths.protectionGate())
		if !from.isAtHand[act] || !isStep(act) && !isVital {
			continue
		}
		if cand := x.bestCandidate(from.state, act, nil); cand != nil && x.claimAction(c, act) {
			errands = append(errands, errand{cand, x.detach(x.taskFor(cand))})
		}
	}
	slices.SortStableFunc(errands, func(a, b errand) int { return cmp.Compare(a.cost, b.cost) })
	x.visitPlaces(from, land, step{}, c)
	for _, e := range errands {
		zone := land.zones.Of(e.Node)
		if land.isTrap[zone] {
			// Another station may offer a safer way to it.
			c.actions[e.action] = false
			continue
		}
		if run := x.perform(from, e.action, e.task); run != nil && !x.isSpent(c) {
			x.arrive(from, run, step{action: e.action, isLeap: !land.isWalkedTo[zone]}, c)
		}
	}
}

// detach makes a task independent of the pathfinder's labels.
func (x *explorer) detach(task *bot.Task) *bot.Task {
	graph := x.navGraph
	task.Avoids = func(id nav.NodeID) bool { return graph.Node(id).Transport != nav.NoGate }
	return task
}

// perform returns a run in which the player has performed an action, or nil. The first task may be nil.
func (x *explorer) perform(from *station, act *action, first *bot.Task) *bot.Run {
	run := x.carryOut(from.state, first, errandKey{action: act}, func() *bot.Task {
		if cand := x.bestCandidate(from.state, act, nil); cand != nil {
			return x.taskFor(cand)
		}
		return nil
	})
	if run != nil {
		x.offered[act] = true
		x.tried[act] = true
	} else {
		x.failures++
	}
	return run
}

// carryOut has the bot do a task from a state. If that fails, or the task is nil, it takes another from a function that
// may use the pathfinder's paths. An errand that has failed from several states is given up.
func (x *explorer) carryOut(from *state, task *bot.Task, key errandKey, another func() *bot.Task) *bot.Run {
	const maxTries, maxMisses = 4, 3
	if x.misses[key] >= maxMisses {
		return nil
	}
	for range maxTries {
		x.useTerrain(from.terrain)
		if task == nil && x.focus(from) {
			task = another()
		}
		if task == nil || x.isCutShort() {
			break
		}
		result := x.follow(from, task)
		if result.Run != nil {
			x.misses[key] = 0
			return result.Run
		}
		if result.FailedStep < len(task.Steps) {
			start, failed := task.From, task.Steps[result.FailedStep]
			if result.FailedStep > 0 {
				start = task.Steps[result.FailedStep-1].To
			}
			x.addBan(x.navGraph.Node(start), x.navGraph.Node(failed.To), failed.Kind, from)
		} else {
			from.failedAt[key.action] = append(from.failedAt[key.action], x.navGraph.Node(task.UsePoint.Node).Origin)
		}
		if result.Blocker != nil {
			from.blockers = append(from.blockers, *result.Blocker)
		}
		// The paths have to be found again, round what has failed.
		x.paths.state = nil
		task = nil
	}
	x.misses[key]++
	return nil
}

// arrive judges what follows a step: the state in which the player waits where he is, and the places that he can get to
// while things still move. It goes on from each that can be finished, and returns the station of the first, or nil.
func (x *explorer) arrive(from *station, run *bot.Run, how step, c *claims) *station {
	if !run.World.IsPlaying() || x.isCutShort() {
		return nil
	}
	x.addSpawnedActions(run.World)
	moving := x.newState(x.ctx, run, nil)
	next, _ := x.judge(from, moving, how)
	if x.hasWindow(moving) && x.focus(moving) {
		x.visitPlaces(from, x.newLayout(moving), how, c)
	}
	if next == nil {
		return nil
	}
	x.visit(next, c)
	return next
}

// hasWindow reports whether anything but a button moves in a state, and so may let the player by for a while.
func (x *explorer) hasWindow(st *state) bool {
	for i := range x.gates {
		if st.forecast.NumChanges(int32(i)) > 0 && x.entityOf(x.gates[i].Ref).Role != classes.Button {
			return true
		}
	}
	return false
}

// judge lets the player wait in a state until the level has come to rest. If it can then be finished, isSafe is set and
// the station is returned, unless the level is over. If not, that is recorded as a soft-lock.
func (x *explorer) judge(from *station, moving *state, how step) (next *station, isSafe bool) {
	if x.isOver(moving.run.World, slices.Concat(moving.run.EventsSince(nil), moving.forecast.Events)) {
		return nil, true
	}
	rested := x.rest(moving, from.needs(x.paths.protectionGate()))
	if rested == nil {
		return nil, false
	}
	if isSafe, isKnown := x.verdicts[x.keyOf(rested)]; isKnown && !isSafe && (how.isLeap || !x.hasLeapTrap()) {
		return nil, false
	}
	next = x.stationOf(rested)
	if next == nil {
		return nil, false
	}
	h := x.historyOf(from, moving)
	if how.action != nil {
		// A mod may answer an action with no event.
		h.performed[how.action] = true
	}
	for act := range from.isInProspect {
		if how.action != nil && !next.isInProspect[act] && !h.performed[act] {
			x.isRisky[how.action] = true
		}
	}
	isSafe, isKnown := x.verdicts[next.key]
	if !isKnown {
		x.survey.States++
	}
	if !isSafe {
		isSafe = x.isAsGood(next, from, h) || x.decide(&suspect{station: next, from: from, how: how, history: h})
	}
	x.verdicts[next.key] = isSafe
	if !isSafe {
		x.isRisky[how.action] = true
		return nil, false
	}
	return next, true
}

// rest returns the state in which the player has stood still until the level has come to rest, or nil if he is
// out of play by then. If the level calls for protection, he also lets any that he has wear off.
func (x *explorer) rest(st *state, needsProtection bool) *state {
	const margin = 1 // seconds
	x.useTerrain(st.terrain)
	wait := st.forecast.SettleTime()
	if needsProtection {
		_, protectedFor := st.run.World.Inspect().LiquidDamage(level.ContentsSlime, 1)
		wait = max(wait, protectedFor)
	}
	if wait == 0 && st.run.World.Player().Velocity.Vec2().Len() < sim.MaxSpeed/4 {
		return st
	}
	run := x.bot.Wait(st.run, &bot.Task{Wait: wait + margin, IsDone: x.isOver, IsLast: true})
	if run == nil || !run.World.IsPlaying() {
		return nil
	}
	return x.newState(x.ctx, run, nil)
}
