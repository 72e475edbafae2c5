package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// mostEntities bounds those of all the states that are kept, and so their memory.
const mostEntities = 150_000

// search is one go at a puzzle. It does the most promising deed in the most promising state, again and again.
type search struct {
	*puzzle
	effort
	terrain *nav.Terrain
	pilot   bot.Pilot
	flood   flood
	posts   map[postKey]*post
	bans    []ban
	// sentries holds the monsters that he has not got past, and that are put there by the level.
	sentries []bot.Blocker

	open     []*state
	states   int
	tries    map[try]int
	done     map[repeat]int
	shelters []shelter
	// moved marks the gates that have, in any state.
	moved []bool
	// best is the state with the most progress.
	best *state
	// stale counts the tries since the last progress.
	stale int
	// failures counts the tries that a plan has called for, and that have failed.
	failures int
	// isDive tells that it never goes back to an earlier state.
	isDive bool
	// prove is called once, when he first sees no way to a goal or makes no headway.
	prove func()
}

type try struct {
	deed *deed
	rank rank
}

type repeat struct {
	deed    *deed
	lasting uint64
}

func (s *search) repeats(st *state, d *deed) int { return s.done[repeat{d, st.lasting}] }

func (l *puzzle) newSearch(ctx context.Context, e effort, mostSpots int) *search {
	var marks []geom.Box
	for _, d := range l.deeds {
		switch mark := d.mark(l.start); {
		case mark == nil || !d.works() && d.goal == nil:
		case d.manner == touches, d.manner == visits:
			marks = append(marks, d.zone(l.start, mark))
		case d.manner == bumps:
			// He may have to jump at it from afar.
			marks = append(marks, d.zone(l.start, mark).Grown(geom.Vec{e.step, e.step, 2}))
		}
	}
	t := nav.New(l.start, l.gates, marks, e.step)
	t.Most, t.IsCutOff = mostSpots, func() bool { return ctx.Err() != nil }
	s := &search{
		puzzle: l, effort: e, terrain: t, flood: flood{t: t},
		posts: map[postKey]*post{}, tries: map[try]int{}, done: map[repeat]int{}, moved: make([]bool, len(l.gates)),
	}
	s.pilot = bot.Pilot{Terrain: t, Matters: l.matters, Care: e.care, IsCutOff: t.IsCutOff}
	// He starts in the air.
	if run := s.pilot.Wait(bot.Start(l.start), &bot.Errand{IsDone: s.isOver, IsLast: !l.wantsAll}); run != nil {
		s.arrive(ctx, run, nil, nil)
	}
	return s
}

// matters reports whether an event tells of a goal, or of a deed that works something.
func (l *puzzle) matters(event *record.Event) bool {
	d := l.deedOf[l.byID[event.ID]]
	return l.goalTold(event) != nil || d != nil && d.works() && d.manner != nears && (d.isTold(event.Event) || event.Event == record.EventRemove)
}

// isOver reports whether the events tell of the one goal that the search is for.
func (s *search) isOver(_ *sim.World, events []record.Event) bool {
	return !s.wantsAll && slices.ContainsFunc(events, func(event record.Event) bool { return s.goalTold(&event) != nil })
}

// run searches until it has what it is for, has nothing left to try or is out of time.
func (s *search) run(ctx context.Context) {
	for len(s.open) > 0 && !s.isSatisfied() && ctx.Err() == nil && !s.flood.isShort && s.stale < s.patience {
		st := slices.MinFunc(s.open, compareStates)
		o := (*offer)(nil)
		r := hopeless
		p := s.newPlan(st)
		if p != nil {
			o, r = p.choose(ctx)
		}
		if prove := s.prove; prove != nil && (r >= gropes || s.stale > s.patience/4) {
			s.prove = nil
			prove()
			if s.isDive {
				s.open = []*state{st}
				if s.wantsAll {
					return
				}
			}
		}
		if p != nil && r >= gropes && (s.dare(st) || s.shelter(ctx, st)) {
			continue
		}
		st.rank = r
		if o == nil {
			s.open = slices.DeleteFunc(s.open, func(other *state) bool { return other == st })
		} else if slices.MinFunc(s.open, compareStates) == st && !s.flood.isShort {
			s.attempt(ctx, st, o, r)
		}
		s.tell(s.best)
	}
	if s.prove != nil && !s.isSatisfied() && ctx.Err() == nil {
		s.prove()
	}
}

// dare lets a state's plans count on his armour, and reports whether that may open a way.
func (s *search) dare(st *state) bool {
	most := float32(endurance(st.run.World))
	if !s.flood.isPerilMet || st.bears >= most {
		return false
	}
	st.bears = most
	return true
}

// arrive takes in a run that has come from a state, by a deed if that is not nil.
func (s *search) arrive(ctx context.Context, run *bot.Run, parent *state, d *deed) {
	var earlier *bot.Run
	if parent != nil {
		earlier = parent.run
	}
	isNews := parent == nil || d == nil || d.gear != useless || run.World.Logic != nil
	reach := func(g *goal) {
		if g != nil && g.run == nil {
			g.run = run
			isNews = true
			s.stale = 0
		}
	}
	events := run.Since(earlier)
	for i := range events {
		reach(s.goalTold(&events[i]))
	}
	// To be there is enough for an item that he refuses, and for a trigger with no effect.
	if d != nil && d.goal != nil && slices.Contains([]record.EventKind{record.EventTouch, record.EventPickup, ""}, d.goal.event) && d.isDone(run.World, nil) {
		reach(d.goal)
	}
	if s.isSatisfied() || !run.World.IsPlaying() || d != nil && isExit(d.part) {
		return
	}
	st := s.newState(ctx, run, parent)
	if s.awaitGoal(st) {
		return
	}
	if !isNews && st.lasting == parent.lasting && !slices.ContainsFunc(d.moves, func(gate int32) bool {
		// That a button goes in and out is no news.
		return st.forecast.Changes(gate) > 0 && (s.gates[gate].Who != d.who || d.part.Role != classes.Button || len(s.gates[gate].Poses) > 2)
	}) {
		return
	}
	if s.best == nil || st.progress > s.best.progress {
		s.best = st
		s.stale = 0
	}
	if s.isDive && st.progress > parent.progress {
		s.open = s.open[:0]
	}
	s.open = append(s.open, st)
	if len(s.open) > max(mostEntities/s.start.Slots(), 4) {
		worst := slices.MaxFunc(s.open, compareStates)
		s.open = slices.DeleteFunc(s.open, func(other *state) bool { return other == worst })
	}
}

// awaitGoal waits for a goal that is to come about by itself, and reports whether it has.
func (s *search) awaitGoal(st *state) bool {
	for i := range st.forecast.Events {
		event := &st.forecast.Events[i]
		if g := s.goalTold(event); g != nil && g.run == nil {
			run := s.pilot.Wait(st.run, &bot.Errand{
				Wait: event.T - sim.Seconds(st.run.World.Ticks()) + 1, IsLast: !s.wantsAll,
				IsDone: func(_ *sim.World, events []record.Event) bool {
					return slices.ContainsFunc(events, func(event record.Event) bool { return s.goalTold(&event) == g })
				},
			})
			if run != nil && run.IsDone() {
				g.run = run
			}
		}
	}
	return s.isSatisfied()
}
