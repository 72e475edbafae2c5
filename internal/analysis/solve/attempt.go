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
	// maxFailures is how often a path to one deed may fail in one state.
	maxFailures = 16
	// maxQuickFailures takes its place where there are many goals, or none.
	maxQuickFailures = 4
	// maxPrecision is the pilot's.
	maxPrecision = 2
	// maxTelefragWait is how long he waits for a destination to come round, in seconds.
	maxTelefragWait = 180
)

// attempt has the pilot do a deed, and learns from how that goes.
func (s *search) attempt(ctx context.Context, st *state, o *candidate, r rank) {
	d, errand := o.action, s.taskFor(o)
	outcome := s.follow(st, errand)
	s.stalls++
	if outcome.Run != nil {
		st.variants[d], st.visited[d] = st.variants[d]+1, append(st.visited[d], o.Node)
		s.tries[tryKey{d, r}]++
		s.done[repeatKey{d, st.hash}]++
		s.addRun(ctx, outcome.Run, st, d)
		return
	}
	if r <= rankHelpful {
		s.failures++
	}
	st.failures[d]++
	if st.failures[d] >= maxFailures || st.failures[d] >= maxQuickFailures && (s.isGreedy || r > rankHelpful || s.wantsAll && r == rankGoal) {
		st.variants[d] = numVariants
		s.tries[tryKey{d, r}]++
	}
	if b := outcome.Blocker; b != nil && s.start.Resolve(b.Ident) != nil && s.start.Resolve(b.Ident).GoalEntity == sim.Worldspawn {
		s.staticBlockers = append(s.staticBlockers, *b)
	} else if b != nil {
		st.blockers = append(st.blockers, *b)
	}
	if outcome.FailedStep == len(errand.Steps) {
		st.failedAt[d] = append(st.failedAt[d], s.navGraph.Node(o.Node).Origin)
	} else {
		from := errand.From
		step := errand.Steps[outcome.FailedStep]
		holder := st
		if outcome.FailedStep > 0 {
			from = errand.Steps[outcome.FailedStep-1].To
		}
		if outcome.IsPermanent && step.Preconditions == 0 && outcome.Triggered == nil && !s.navGraph.Node(from).IsHazard() && outcome.Farthest.World.Client.WaterLevel == 0 {
			holder = nil
		}
		s.addBan(s.navGraph.Node(from), s.navGraph.Node(step.To), step.Kind, holder)
	}
	if outcome.Triggered != nil && (!s.checkEachStep || outcome.Triggered.IsRobust(s.start)) {
		s.branchFromTriggered(ctx, st, outcome.Triggered)
	}
}

// follow has the pilot fly an errand. A wary search takes no run that hangs on a hair's breadth.
func (s *search) follow(st *state, errand *bot.Task) (outcome bot.Result) {
	for more := range maxPrecision + 1 {
		s.bot.Precision = (s.precision + more) % (maxPrecision + 1)
		outcome = s.bot.Follow(st.run, errand)
		if !s.checkEachStep || outcome.Run == nil || outcome.Run.IsRobust(s.start) {
			return outcome
		}
	}
	return bot.Result{FailedStep: len(errand.Steps)}
}

// branchFromTriggered goes on from a run in which he has set something off on the way, which may be why the rest has failed.
func (s *search) branchFromTriggered(ctx context.Context, st *state, run *bot.Run) {
	events := run.EventsSince(st.run)
	if len(events) == 0 {
		return
	}
	d := s.actionOf[s.byID[events[len(events)-1].ID]]
	if d == nil || slices.Contains(st.avoided, d) || s.repeats(st, d) >= maxRepeats || s.tries[tryKey{d, rankHelpful}] >= maxTries[rankHelpful] {
		return
	}
	st.avoided = append(st.avoided, d)
	s.tries[tryKey{d, rankHelpful}]++
	s.done[repeatKey{d, st.hash}]++
	s.addRun(ctx, run, st, nil)
}

// taskFor returns the path to an offer, and what to do there.
func (s *search) taskFor(o *candidate) *bot.Task {
	f, d, errand := &s.paths, o.action, s.taskTo(o.UsePoint)
	errand.Wait, errand.SettleTime = float64(o.wait), max(f.state.forecast.SettleTime()-float64(f.label(o.Node).time)/2, 0)+1
	errand.Target, errand.Shoots, errand.IsLast = d.ident, d.kind == actionShoot, d.goal != nil && !s.wantsAll || isExit(d.entity)
	errand.IsReady = func(w *sim.World) bool { return d.isReady(w, o.placement.box) }
	errand.IsDone = func(w *sim.World, events []record.Event) bool { return d.isDone(w, events) || s.isOver(w, events) }
	if d.kind == actionTelefrag {
		errand.SettleTime = maxTelefragWait
	}
	return errand
}

// taskTo returns the path to a site, with nothing to do there yet.
func (s *search) taskTo(site nav.UsePoint) *bot.Task {
	f := &s.paths
	path := f.path(site.Node)
	errand := &bot.Task{
		From: path[0], UsePoint: site,
		Avoids: func(p nav.NodeID) bool {
			l := f.label(p)
			return l.penalty > 0 || l.isForbidden || l.isNearBan || s.navGraph.Node(p).Transport != nav.NoGate
		},
	}
	for _, place := range path[1:] {
		l := f.label(place)
		errand.Steps = append(errand.Steps, bot.Step{Edge: l.edge, Wait: float64(l.wait)})
		if l.cannotWait {
			s.waitEarlier(errand.Steps, path)
		}
	}
	return errand
}

// waitEarlier has him wait for the last of some steps at a place just before it, which nothing comes into.
func (s *search) waitEarlier(steps []bot.Step, path []nav.NodeID) {
	const farthest = 64 // map units
	last := len(steps) - 1
	for i := last - 1; i >= 0 && s.navGraph.Node(path[i]).Origin.Sub(s.navGraph.Node(path[last]).Origin).Len() <= farthest; i-- {
		if s.navGraph.Node(path[i]).Preconditions != 0 {
			continue
		}
		if needs, possible := s.navGraph.Combine(steps[i].Preconditions, steps[last].Preconditions); possible {
			steps[i].Preconditions, steps[i].Wait = needs, steps[i].Wait+steps[last].Wait
		}
		return
	}
}
