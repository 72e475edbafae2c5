package solve

import (
	"context"
	"fmt"
	"os"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/pilot"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
	"mappipe/internal/terrain"
)

var debug = os.Getenv("SOLVE_DEBUG") != ""

const (
	// mostFailures is how often a path to one deed may fail in one state.
	mostFailures = 16
	// fewFailures takes its place where there are many goals, or none.
	fewFailures = 4
	// mostCare is the pilot's.
	mostCare = 2
	// longestRound is how long he waits for a destination to come round, in seconds.
	longestRound = 180
	// mostEntities bounds those of all the states that are kept, and so their memory.
	mostEntities = 300_000
)

// search is one go at a puzzle. It does the most promising deed in the most promising state, again and again.
type search struct {
	*puzzle
	effort
	terrain *terrain.Terrain
	pilot   pilot.Pilot
	flood   flood
	posts   map[postKey]*post
	bans    []ban
	// sentries holds the monsters that he has not got past, and that are put there by the level.
	sentries []pilot.Blocker

	open   []*state
	states int
	tries  map[try]int
	done   map[repeat]int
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
	// prove is called once, when he first sees no way to a goal or has tried them all.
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

func (l *puzzle) newSearch(e effort) *search {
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
	t := terrain.New(l.start, l.gates, marks, e.step)
	s := &search{puzzle: l, terrain: t, flood: flood{t: t}, posts: map[postKey]*post{}, tries: map[try]int{}, done: map[repeat]int{}, moved: make([]bool, len(l.gates)), effort: e}
	s.pilot = pilot.Pilot{Terrain: t, Matters: l.matters, Care: e.care}
	// He starts in the air.
	if run := s.pilot.Wait(pilot.Start(l.start), &pilot.Errand{IsDone: s.isOver, IsLast: !l.wantsAll}); run != nil {
		s.arrive(run, nil, nil)
	}
	return s
}

// matters reports whether an event tells of a goal, or of a deed that works something.
func (l *puzzle) matters(event *stream.Event) bool {
	d := l.deedOf[l.byID[event.ID]]
	return l.goalTold(event) != nil || d != nil && d.works() && d.manner != nears && (d.isTold(event.Event) || event.Event == "remove")
}

// isOver reports whether the events tell of the one goal that the search is for.
func (s *search) isOver(_ *sim.World, events []stream.Event) bool {
	return !s.wantsAll && slices.ContainsFunc(events, func(event stream.Event) bool { return s.goalTold(&event) != nil })
}

// run searches until it has what it is for, has nothing left to try or is out of time.
func (s *search) run(ctx context.Context) {
	for len(s.open) > 0 && !s.isSatisfied() && ctx.Err() == nil && !s.flood.isShort && s.stale < s.patience {
		st := s.next()
		o, r := (*offer)(nil), hopeless
		if p := s.newPlan(st); p != nil {
			o, r = p.choose(ctx)
		}
		if prove := s.prove; prove != nil && r >= gropes {
			s.prove = nil
			if prove(); s.isDive {
				if s.open = []*state{st}; s.wantsAll {
					return
				}
			}
		}
		if st.rank = r; o == nil {
			s.open = slices.DeleteFunc(s.open, func(other *state) bool { return other == st })
		} else if s.next() == st && !s.flood.isShort {
			s.attempt(ctx, st, o, r)
		}
		s.tell(s.best)
	}
	if s.prove != nil && !s.isSatisfied() && ctx.Err() == nil {
		s.prove()
	}
}

func (s *search) next() *state {
	best := s.open[0]
	for _, st := range s.open {
		if st.before(best) {
			best = st
		}
	}
	return best
}

// attempt has the pilot do a deed, and learns from how that goes.
func (s *search) attempt(ctx context.Context, st *state, o *offer, r rank) {
	d, errand := o.deed, s.errand(o)
	outcome := s.pilot.Follow(ctx, st.run, errand)
	for care := 1; s.isWary && outcome.Run != nil && !outcome.Run.IsSteady(s.start) && care <= mostCare; care++ {
		s.pilot.Care = (s.care + care) % (mostCare + 1)
		outcome = s.pilot.Follow(ctx, st.run, errand)
	}
	s.stale, s.pilot.Care = s.stale+1, s.care
	if debug {
		s.log(st, o, r, errand, &outcome)
	}
	if outcome.Run != nil {
		st.variants[d], st.visited[d] = st.variants[d]+1, append(st.visited[d], o.Place)
		s.tries[try{d, r}]++
		s.done[repeat{d, st.lasting}]++
		s.arrive(outcome.Run, st, d)
		return
	}
	if r <= helps {
		s.failures++
	}
	if st.failures[d]++; st.failures[d] >= mostFailures || st.failures[d] >= fewFailures && (s.isDive || r > helps || s.wantsAll && r == reaches) {
		st.variants[d] = variants
		s.tries[try{d, r}]++
	}
	if b := outcome.Blocker; b != nil && s.start.Find(b.Who) != nil && s.start.Find(b.Who).Seeks == sim.Worldspawn {
		s.sentries = append(s.sentries, *b)
	} else if b != nil {
		st.blockers = append(st.blockers, *b)
	}
	if outcome.Failed == len(errand.Steps) {
		st.failedAt[d] = append(st.failedAt[d], s.terrain.At(o.Place).At)
	} else {
		from, step, holder := errand.From, errand.Steps[outcome.Failed], st
		if outcome.Failed > 0 {
			from = errand.Steps[outcome.Failed-1].To
		}
		if outcome.IsForGood && step.Needs == 0 && outcome.Stirred == nil && !s.terrain.At(from).IsPerilous() && outcome.Farthest.World.Client.WaterLevel == 0 {
			holder = nil
		}
		s.addBan(s.terrain.At(from), s.terrain.At(step.To), step.Move, holder)
	}
	if outcome.Stirred != nil && (!s.isWary || outcome.Stirred.IsSteady(s.start)) {
		s.stray(st, outcome.Stirred)
	}
}

// stray goes on from a run in which he has set something off on the way, which may be why the rest has failed.
func (s *search) stray(st *state, run *pilot.Run) {
	events := run.Since(st.run)
	if len(events) == 0 {
		return
	}
	d := s.deedOf[s.byID[events[len(events)-1].ID]]
	if d == nil || slices.Contains(st.shunned, d) || s.repeats(st, d) >= mostRepeats || s.tries[try{d, helps}] >= mostTries[helps] {
		return
	}
	st.shunned = append(st.shunned, d)
	s.tries[try{d, helps}]++
	s.done[repeat{d, st.lasting}]++
	s.arrive(run, st, nil)
}

// errand returns the path to an offer, and what to do there.
func (s *search) errand(o *offer) *pilot.Errand {
	f, d := &s.flood, o.deed
	path := f.path(o.Place)
	errand := &pilot.Errand{
		From: path[0], Site: o.Site, Wait: float64(o.wait), Settles: max(f.state.forecast.Settles()-float64(f.at(o.Place).time)/2, 0) + 1, Mark: d.who, Shoots: d.manner == shoots, IsLast: d.goal != nil && !s.wantsAll || isExit(d.part),
		IsReady: func(w *sim.World) bool { return d.isReady(w, o.post.box) },
		IsDone:  func(w *sim.World, events []stream.Event) bool { return d.isDone(w, events) || s.isOver(w, events) },
		Shuns: func(p terrain.Place) bool {
			l := f.at(p)
			return l.toll > 0 || l.isBarred || l.isSuspect || s.terrain.At(p).Carrier != terrain.NoGate
		},
	}
	if d.manner == frags {
		errand.Settles = longestRound
	}
	for _, place := range path[1:] {
		l := f.at(place)
		errand.Steps = append(errand.Steps, pilot.Step{Way: l.way, Wait: float64(l.wait)})
	}
	return errand
}

// arrive takes in a run that has come from a state, by a deed if that is not nil.
func (s *search) arrive(run *pilot.Run, parent *state, d *deed) {
	var earlier *pilot.Run
	if parent != nil {
		earlier = parent.run
	}
	isNews := parent == nil || d == nil || d.gear != useless || run.World.Logic != nil
	reach := func(g *goal) {
		if g != nil && g.run == nil {
			g.run, isNews, s.stale = run, true, 0
		}
	}
	events := run.Since(earlier)
	for i := range events {
		reach(s.goalTold(&events[i]))
	}
	if d != nil && d.goal != nil && (d.manner == touches || d.manner == visits) && d.isDone(run.World, nil) && (d.goal.event == "touch" || d.goal.event == "pickup" || d.goal.event == "") {
		reach(d.goal)
	}
	if s.isSatisfied() || !run.World.IsPlaying() || d != nil && isExit(d.part) {
		return
	}
	st := s.newState(run, parent)
	if s.awaitGoal(st) {
		return
	}
	if !isNews && st.lasting == parent.lasting && !slices.ContainsFunc(d.moves, func(gate int32) bool { return st.forecast.Changes(gate) > 0 }) {
		return
	}
	if s.best == nil || st.progress > s.best.progress {
		s.best, s.stale = st, 0
	}
	if s.isDive && st.progress > parent.progress {
		s.open = s.open[:0]
	}
	if s.open = append(s.open, st); len(s.open) > max(mostEntities/len(s.graph.Parts), 4) {
		worst := slices.MaxFunc(s.open, func(a, b *state) int { return map[bool]int{true: -1, false: 1}[a.before(b)] })
		s.open = slices.DeleteFunc(s.open, func(other *state) bool { return other == worst })
	}
}

// awaitGoal waits for a goal that is to come about by itself, and reports whether it has.
func (s *search) awaitGoal(st *state) bool {
	for i := range st.forecast.Events {
		event := &st.forecast.Events[i]
		if g := s.goalTold(event); g != nil && g.run == nil {
			run := s.pilot.Wait(st.run, &pilot.Errand{
				Wait: event.T - sim.Seconds(st.run.World.Ticks()) + 1, IsLast: !s.wantsAll,
				IsDone: func(_ *sim.World, events []stream.Event) bool {
					return slices.ContainsFunc(events, func(event stream.Event) bool { return s.goalTold(&event) == g })
				},
			})
			if run != nil && run.IsDone() {
				g.run = run
			}
		}
	}
	return s.isSatisfied()
}

func (s *search) log(st *state, o *offer, r rank, errand *pilot.Errand, outcome *pilot.Outcome) {
	fmt.Fprintf(os.Stderr, "state %d prog %d t=%.1f hp %v rank %d %s v%d at %.0f steps %d spots %d: ", st.order, st.progress, sim.Seconds(st.run.World.Ticks()), st.run.World.Player().Health, r, o.deed.part, st.variants[o.deed], s.terrain.At(o.Place).At, len(errand.Steps), s.terrain.Len())
	switch {
	case outcome.Run != nil:
		fmt.Fprintf(os.Stderr, "ok t=%.1f\n", sim.Seconds(outcome.Run.World.Ticks()))
	case outcome.Failed == len(errand.Steps):
		fmt.Fprintf(os.Stderr, "FAIL deed aim %.0f jump %v blocker %v from %.0f\n", o.Aim, o.Jump, outcome.Blocker, outcome.Farthest.World.Player().Origin)
	default:
		step := errand.Steps[outcome.Failed]
		from := errand.From
		if outcome.Failed > 0 {
			from = errand.Steps[outcome.Failed-1].To
		}
		fmt.Fprintf(os.Stderr, "FAIL step %d %s %.0f -> %.0f (player %.0f hp %v) wait %.1f stirred %v blocker %v needs", outcome.Failed, []string{"Walk", "Swim", "Hop", "Drop", "Leap", "Dash", "Ride", "Fall", "Teleport", "Fly"}[step.Move], s.terrain.At(from).At, s.terrain.At(step.To).At, outcome.Farthest.World.Player().Origin, outcome.Farthest.World.Player().Health, step.Wait, outcome.Stirred != nil, outcome.Blocker)
		for _, n := range s.terrain.List(step.Needs) {
			fmt.Fprintf(os.Stderr, " %s:%x", s.partOf(s.gates[n.Gate].Ref), uint64(n.Poses))
		}
		fmt.Fprintln(os.Stderr)
	}
}
