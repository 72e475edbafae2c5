package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// maxStoredEntities limits the entities of all open states together, and so their memory.
const maxStoredEntities = 75_000

// search is a best-first search of a problem, at one effort. Again and again it tries the
// most promising action in the most promising state.
type search struct {
	*problem
	effort
	// terrain is that of the state that is being worked on.
	*terrain
	atlas *atlas
	bot   bot.Bot

	open      []*state
	numStates int
	tries     map[tryKey]int
	done      map[repeatKey]int
	shelters  []shelter
	// moved marks the gates that have moved in any state.
	moved []bool
	// best is the state with the most progress.
	best *state
	// stalls counts the tries since the last progress.
	stalls int
	// failures counts the failed tries at actions that a plan needed.
	failures int
	// isGreedy says that the search never goes back to an earlier state.
	isGreedy bool
	// prove tries to rule goals out. It is called once, when the search first finds no plan or stalls.
	prove func()
	// isRescue, if set, reports whether a new state is as good as a goal. isRescued says that one has been.
	isRescue  func(*state) bool
	isRescued bool
}

type tryKey struct {
	action *action
	rank   rank
}

type repeatKey struct {
	action *action
	hash   uint64
}

// repeats returns how often an action has been performed in states with the same hash as st.
func (s *search) repeats(st *state, act *action) int { return s.done[repeatKey{act, st.hash}] }

// newSearch returns a search that has no state yet.
func (p *problem) newSearch(ctx context.Context, e effort, a *atlas) *search {
	isCancelled := func() bool { return ctx.Err() != nil }
	s := &search{
		problem: p,
		effort:  e,
		atlas:   a,
		bot:     bot.Bot{IsRelevant: p.isRelevant, Precision: e.precision, IsCancelled: isCancelled},
		tries:   map[tryKey]int{},
		done:    map[repeatKey]int{},
		moved:   make([]bool, len(p.gates)),
	}
	s.useTerrain(a.terrainFor(ctx, p, p.start))
	return s
}

func (s *search) useTerrain(t *terrain) {
	s.terrain = t
	s.bot.Graph = t.navGraph
}

// land returns the run in which the player, who starts in the air, has come to rest. It may be nil.
func (s *search) land() *bot.Run {
	return s.bot.Wait(bot.Start(s.start), &bot.Task{IsDone: s.isOver, IsLast: !s.wantsAll})
}

// isRelevant reports whether an event reaches a goal, or completes or removes an action that has effects.
func (p *problem) isRelevant(event *record.Event) bool {
	if p.goalReachedBy(event) != nil {
		return true
	}
	act := p.actionOf[p.byID[event.ID]]
	return act != nil && act.hasEffects() && act.kind != actionApproach &&
		(act.isDoneBy(event.Event) || event.Event == record.EventRemove)
}

// isOver reports whether some events reach a goal, in a search that needs only one goal.
func (s *search) isOver(_ *sim.World, events []record.Event) bool {
	return !s.wantsAll &&
		slices.ContainsFunc(events, func(event record.Event) bool { return s.goalReachedBy(&event) != nil })
}

// run searches until it has reached its goals, has nothing left to try, has stalled or is out of time.
func (s *search) run(ctx context.Context) {
	for len(s.open) > 0 && !s.isSatisfied() && !s.isRescued && ctx.Err() == nil && !s.paths.isAborted &&
		s.stalls < s.maxStalls {
		st := slices.MinFunc(s.open, compareStates)
		var cand *candidate
		r := rankNone
		p := s.newPlan(st)
		if p != nil {
			cand, r = p.choose(ctx)
		}
		if prove := s.prove; prove != nil && (r >= rankExplore || s.stalls > s.maxStalls/4) {
			s.prove = nil
			prove()
			if s.isGreedy {
				s.open = []*state{st}
				if s.wantsAll {
					return
				}
			}
		}
		if p != nil && r >= rankOther && s.awaitChange(ctx, st, cand == nil) {
			continue
		}
		if p != nil && r >= rankExplore && (s.countArmor(st) || s.takeShelter(ctx, st)) {
			continue
		}
		st.rank = r
		if cand == nil {
			s.open = slices.DeleteFunc(s.open, func(other *state) bool { return other == st })
		} else if slices.MinFunc(s.open, compareStates) == st && !s.paths.isAborted {
			s.attempt(ctx, st, cand, r)
		}
		s.reportProgress(s.best)
	}
	if s.prove != nil && !s.isSatisfied() && !s.isRescued && ctx.Err() == nil {
		s.prove()
	}
}

// awaitChange lets a mod's level do what it is about to, and reports whether it has. What the level spawns gets its
// action only once it is there. Anything else is waited for as the last resort.
func (s *search) awaitChange(ctx context.Context, st *state, isLastResort bool) bool {
	willSpawn := false
	for e := range st.forecast.End.SpawnedEntities() {
		willSpawn = willSpawn || mayHaveAction(e) && st.run.World.Resolve(e.Handle()) == nil
	}
	if s.lessons == nil || st.hasWaited || st.forecast.LastNews() == 0 || !willSpawn && !isLastResort {
		return false
	}
	st.hasWaited = true
	run := s.bot.Wait(st.run, &bot.Task{Wait: st.forecast.LastNews(), IsDone: s.isOver, IsLast: !s.wantsAll})
	if run != nil && s.addRun(ctx, run, st, nil) {
		// What goes on for ever is waited for only once.
		s.open[len(s.open)-1].hasWaited = true
	}
	return true
}

// countArmor adds the player's armour to a state's damage budget, and reports whether that may open a path.
func (s *search) countArmor(st *state) bool {
	budget := float32(effectiveHealth(st.run.World))
	if !s.paths.hasMetHazard || st.damageBudget >= budget {
		return false
	}
	st.damageBudget = budget
	return true
}

// addRun records the goals that a run has reached, and opens a state for the run unless
// nothing has changed. The run goes on from parent by the action act, and either may be nil.
// It reports whether the last of the open states is now the run's.
func (s *search) addRun(ctx context.Context, run *bot.Run, parent *state, act *action) bool {
	var earlier *bot.Run
	if parent != nil {
		earlier = parent.run
	}
	isNew := parent == nil || act == nil || act.itemKind != itemUseless || !run.World.Vanilla
	reach := func(g *goal) {
		if g != nil && g.run == nil {
			g.run = run
			isNew = true
			s.stalls = 0
		}
	}
	events := run.EventsSince(earlier)
	for i := range events {
		reach(s.goalReachedBy(&events[i]))
	}
	// Being there is enough for an item that the player refuses, and for a trigger with no effect.
	byPresence := []record.EventKind{record.EventTouch, record.EventPickup, ""}
	if act != nil && act.goal != nil && !act.goal.isEnd && slices.Contains(byPresence, act.goal.event) &&
		act.isDone(run.World, nil) {
		reach(act.goal)
	}
	if s.isSatisfied() || run.World.Client.Finished || act != nil && act.endsLevel && s.lessons == nil {
		return false
	}
	if act != nil && act.endsLevel && s.awaitEnd(run) || !run.World.IsPlaying() {
		return false
	}
	isNew = s.addSpawnedActions(run.World) || isNew
	st := s.newState(ctx, run, parent)
	if s.awaitGoal(st) {
		return false
	}
	changesGate := func(gate int32) bool {
		// A teleporter may have taken the player along. A button that only goes in and out does not count.
		return s.gates[gate].NeedsUse || st.forecast.NumChanges(gate) > 0 &&
			(s.gates[gate].Handle != act.handle || act.entity.Role != classes.Button || len(s.gates[gate].Poses) > 2)
	}
	if !isNew && st.hash == parent.hash && !slices.ContainsFunc(act.moves, changesGate) {
		return false
	}
	s.isRescued = s.isRescued || s.isRescue != nil && parent != nil && s.isRescue(st)
	if s.best == nil || st.progress > s.best.progress {
		s.best = st
		s.stalls = 0
	}
	if s.isGreedy && st.progress > parent.progress {
		s.open = s.open[:0]
	}
	s.open = append(s.open, st)
	if len(s.open) > max(maxStoredEntities/s.start.Slots(), 3) {
		worst := slices.MaxFunc(s.open, compareStates)
		s.open = slices.DeleteFunc(s.open, func(other *state) bool { return other == worst })
	}
	return s.open[len(s.open)-1] == st
}

// awaitGoal waits for the goals that the forecast says will come about by themselves, and
// reports whether the search is satisfied.
func (s *search) awaitGoal(st *state) bool {
	for i := range st.forecast.Events {
		event := &st.forecast.Events[i]
		if g := s.goalReachedBy(event); g != nil && g.run == nil {
			run := s.bot.Wait(st.run, &bot.Task{
				Wait: event.T - sim.Seconds(st.run.World.Ticks()) + 1, IsLast: !s.wantsAll,
				IsDone: func(_ *sim.World, events []record.Event) bool {
					return slices.ContainsFunc(events, func(event record.Event) bool { return s.goalReachedBy(&event) == g })
				},
			})
			if run != nil && run.IsDone() {
				g.run = run
			}
		}
	}
	return s.isSatisfied()
}

// awaitEnd waits for a mod's level to end, which may be some time after the deed. It reports whether it has.
func (s *search) awaitEnd(from *bot.Run) bool {
	const longestEnding = 60 // seconds
	isOver := func(w *sim.World, _ []record.Event) bool { return w.Client.Finished }
	run := s.bot.Wait(from, &bot.Task{Wait: longestEnding, IsLast: true, IsDone: isOver})
	if run == nil || !run.IsDone() {
		return false
	}
	events := run.EventsSince(from)
	for i := range events {
		if g := s.goalReachedBy(&events[i]); g != nil && g.run == nil {
			g.run = run
		}
	}
	return true
}
