package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const (
	// maxFailures is how often the paths to one action may fail in one state.
	maxFailures = 16
	// maxQuickFailures replaces maxFailures where there are many goals, or no plan calls for the action.
	maxQuickFailures = 4
	// maxPrecision is the highest steering precision that is tried.
	maxPrecision = 2
	// maxTelefragWait is how long the player waits for a teleporter's destination to come round, in seconds.
	maxTelefragWait = 180
)

// attempt has the bot perform a candidate's action. Success gives a new state, and failure
// bans the edge or the use point that failed.
func (s *search) attempt(ctx context.Context, st *state, cand *candidate, r rank) {
	act, task := cand.action, s.taskFor(cand)
	result := s.follow(st, task)
	s.stalls++
	if result.Run != nil {
		st.variants[act]++
		st.visited[act] = append(st.visited[act], cand.Node)
		s.tries[tryKey{act, r}]++
		s.done[repeatKey{act, st.hash}]++
		s.addRun(ctx, result.Run, st, act)
		return
	}
	if r <= rankHelpful {
		s.failures++
	}
	st.failures[act]++
	givesUpSooner := s.isGreedy || r > rankHelpful || s.wantsAll && r == rankGoal
	if st.failures[act] >= maxFailures || st.failures[act] >= maxQuickFailures && givesUpSooner {
		st.variants[act] = numVariants
		s.tries[tryKey{act, r}]++
	}
	if b := result.Blocker; b != nil {
		if e := s.start.Resolve(b.Handle); e != nil && e.GoalEntity == sim.Worldspawn {
			s.staticBlockers = append(s.staticBlockers, *b)
		} else {
			st.blockers = append(st.blockers, *b)
		}
	}
	if result.FailedStep == len(task.Steps) {
		st.failedAt[act] = append(st.failedAt[act], s.navGraph.Node(cand.Node).Origin)
	} else {
		from := task.From
		step := task.Steps[result.FailedStep]
		scope := st
		if result.FailedStep > 0 {
			from = task.Steps[result.FailedStep-1].To
		}
		if result.IsPermanent && step.Preconditions == 0 && result.Triggered == nil &&
			!s.navGraph.Node(from).IsHazard() && result.Farthest.World.Client.WaterLevel == 0 {
			scope = nil
		}
		s.addBan(s.navGraph.Node(from), s.navGraph.Node(step.To), step.Kind, scope)
	}
	if result.Triggered != nil && (!s.checkEachStep || result.Triggered.IsRobust(s.start)) {
		s.branchFromTriggered(ctx, st, result.Triggered)
	}
	if result.Cleared != nil && !st.hasCleared && s.isTimed(st, task, result.FailedStep) &&
		(!s.checkEachStep || result.Cleared.IsRobust(s.start)) {
		// The shooting may have taken too long. With the monster dead, the gate can be set off again.
		st.hasCleared = true
		s.addRun(ctx, result.Cleared, st, nil)
	}
}

// isTimed reports whether a step of a task needs a gate in a pose that the gate soon leaves for good.
func (s *search) isTimed(st *state, task *bot.Task, step int) bool {
	preconditions := task.UsePoint.Preconditions
	if step < len(task.Steps) {
		preconditions = task.Steps[step].Preconditions
	}
	return slices.ContainsFunc(s.navGraph.Preconditions(preconditions), func(pre nav.Precondition) bool {
		return st.forecast.FinalPoses(pre.Gate)&pre.Poses == 0 && !st.forecast.IsAutomatic(pre.Gate)
	})
}

// follow has the bot carry out a task. With checkEachStep it rejects a run that rounding
// noise would change, and tries the other precisions.
func (s *search) follow(st *state, task *bot.Task) (result bot.Result) {
	for more := range maxPrecision + 1 {
		s.bot.Precision = (s.precision + more) % (maxPrecision + 1)
		result = s.bot.Follow(st.run, task)
		if !s.checkEachStep || result.Run == nil || result.Run.IsRobust(s.start) {
			return result
		}
	}
	return bot.Result{FailedStep: len(task.Steps)}
}

// branchFromTriggered makes a new state from a failed run in which the player set something
// off on the way, which may be why the rest failed. Later paths from st avoid that trigger.
func (s *search) branchFromTriggered(ctx context.Context, st *state, run *bot.Run) {
	events := run.EventsSince(st.run)
	if len(events) == 0 {
		return
	}
	act := s.actionOf[s.byID[events[len(events)-1].ID]]
	if act == nil || slices.Contains(st.avoided, act) ||
		s.repeats(st, act) >= maxRepeats || s.tries[tryKey{act, rankHelpful}] >= maxTries[rankHelpful] {
		return
	}
	st.avoided = append(st.avoided, act)
	s.tries[tryKey{act, rankHelpful}]++
	s.done[repeatKey{act, st.hash}]++
	s.addRun(ctx, run, st, nil)
}

// taskFor returns the bot's task for a candidate: the path to its use point, and its action.
func (s *search) taskFor(cand *candidate) *bot.Task {
	act := cand.action
	task := s.taskTo(cand.UsePoint)
	arrival := float64(s.paths.label(cand.Node).time)
	task.Wait = float64(cand.wait)
	task.SettleTime = max(s.paths.state.forecast.SettleTime()-arrival/2, 0) + 1
	task.Target = act.handle
	task.Shoots = act.kind == actionShoot
	task.IsLast = act.goal != nil && !s.wantsAll || act.endsLevel
	task.IsReady = func(w *sim.World) bool { return act.isReady(w, cand.placement.box) }
	before := s.paths.state.run.World
	task.IsDone = func(w *sim.World, events []record.Event) bool {
		return act.isDone(w, events) || act.hasAnswered(w, before) || s.isOver(w, events)
	}
	if act.kind == actionTelefrag {
		task.SettleTime = maxTelefragWait
	}
	return task
}

// taskTo returns a task with the path to a use point, and no action yet.
func (s *search) taskTo(point nav.UsePoint) *bot.Task {
	pf := &s.paths
	path := pf.path(point.Node)
	task := &bot.Task{
		From: path[0], UsePoint: point,
		Avoids: func(id nav.NodeID) bool {
			l := pf.label(id)
			return l.penalty > 0 || l.isForbidden || l.isNearBan || s.navGraph.Node(id).Transport != nav.NoGate
		},
	}
	for _, id := range path[1:] {
		l := pf.label(id)
		task.Steps = append(task.Steps, bot.Step{Edge: l.edge, Wait: float64(l.wait)})
		if l.cannotWait {
			s.waitEarlier(task.Steps, path)
		}
	}
	return task
}

// waitEarlier moves the wait for the last of some steps back to a nearby node that no gate comes into.
func (s *search) waitEarlier(steps []bot.Step, path []nav.NodeID) {
	const maxDistance = 64 // map units
	last := len(steps) - 1
	end := s.navGraph.Node(path[last]).Origin
	for i := last - 1; i >= 0 && s.navGraph.Node(path[i]).Origin.Sub(end).Len() <= maxDistance; i-- {
		node := s.navGraph.Node(path[i])
		mayComeIn := func(pre nav.Precondition) bool {
			return pre.Gate != node.Gate || s.paths.state.forecast.Moves(pre.Gate)
		}
		if slices.ContainsFunc(s.navGraph.Preconditions(node.Preconditions), mayComeIn) {
			continue
		}
		if preconditions, possible := s.navGraph.Combine(steps[i].Preconditions, steps[last].Preconditions); possible {
			steps[i].Preconditions = preconditions
			steps[i].Wait += steps[last].Wait
		}
		return
	}
}
