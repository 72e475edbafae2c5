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
	// mostFailures is how often a path to one deed may fail in one state.
	mostFailures = 16
	// fewFailures takes its place where there are many goals, or none.
	fewFailures = 4
	// mostCare is the pilot's.
	mostCare = 2
	// longestRound is how long he waits for a destination to come round, in seconds.
	longestRound = 180
)

// attempt has the pilot do a deed, and learns from how that goes.
func (s *search) attempt(ctx context.Context, st *state, o *offer, r rank) {
	d, errand := o.deed, s.errand(o)
	outcome := s.follow(st, errand)
	s.stale++
	if outcome.Run != nil {
		st.variants[d], st.visited[d] = st.variants[d]+1, append(st.visited[d], o.Place)
		s.tries[try{d, r}]++
		s.done[repeat{d, st.lasting}]++
		s.arrive(ctx, outcome.Run, st, d)
		return
	}
	if r <= helps {
		s.failures++
	}
	st.failures[d]++
	if st.failures[d] >= mostFailures || st.failures[d] >= fewFailures && (s.isDive || r > helps || s.wantsAll && r == reaches) {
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
		from := errand.From
		step := errand.Steps[outcome.Failed]
		holder := st
		if outcome.Failed > 0 {
			from = errand.Steps[outcome.Failed-1].To
		}
		if outcome.IsForGood && step.Needs == 0 && outcome.Stirred == nil && !s.terrain.At(from).IsPerilous() && outcome.Farthest.World.Client.WaterLevel == 0 {
			holder = nil
		}
		s.addBan(s.terrain.At(from), s.terrain.At(step.To), step.Move, holder)
	}
	if outcome.Stirred != nil && (!s.isWary || outcome.Stirred.IsSteady(s.start)) {
		s.stray(ctx, st, outcome.Stirred)
	}
}

// follow has the pilot fly an errand. A wary search takes no run that hangs on a hair's breadth.
func (s *search) follow(st *state, errand *bot.Errand) (outcome bot.Outcome) {
	for more := range mostCare + 1 {
		s.pilot.Care = (s.care + more) % (mostCare + 1)
		outcome = s.pilot.Follow(st.run, errand)
		if !s.isWary || outcome.Run == nil || outcome.Run.IsSteady(s.start) {
			return outcome
		}
	}
	return bot.Outcome{Failed: len(errand.Steps)}
}

// stray goes on from a run in which he has set something off on the way, which may be why the rest has failed.
func (s *search) stray(ctx context.Context, st *state, run *bot.Run) {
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
	s.arrive(ctx, run, st, nil)
}

// errand returns the path to an offer, and what to do there.
func (s *search) errand(o *offer) *bot.Errand {
	f, d, errand := &s.flood, o.deed, s.trip(o.Site)
	errand.Wait, errand.Settles = float64(o.wait), max(f.state.forecast.Settles()-float64(f.at(o.Place).time)/2, 0)+1
	errand.Mark, errand.Shoots, errand.IsLast = d.who, d.manner == shoots, d.goal != nil && !s.wantsAll || isExit(d.part)
	errand.IsReady = func(w *sim.World) bool { return d.isReady(w, o.post.box) }
	errand.IsDone = func(w *sim.World, events []record.Event) bool { return d.isDone(w, events) || s.isOver(w, events) }
	if d.manner == frags {
		errand.Settles = longestRound
	}
	return errand
}

// trip returns the path to a site, with nothing to do there yet.
func (s *search) trip(site nav.Site) *bot.Errand {
	f := &s.flood
	path := f.path(site.Place)
	errand := &bot.Errand{
		From: path[0], Site: site,
		Shuns: func(p nav.Place) bool {
			l := f.at(p)
			return l.toll > 0 || l.isBarred || l.isSuspect || s.terrain.At(p).Carrier != nav.NoGate
		},
	}
	for _, place := range path[1:] {
		l := f.at(place)
		errand.Steps = append(errand.Steps, bot.Step{Way: l.way, Wait: float64(l.wait)})
		if l.isPinched {
			s.waitEarlier(errand.Steps, path)
		}
	}
	return errand
}

// waitEarlier has him wait for the last of some steps at a place just before it, which nothing comes into.
func (s *search) waitEarlier(steps []bot.Step, path []nav.Place) {
	const farthest = 64 // map units
	last := len(steps) - 1
	for i := last - 1; i >= 0 && s.terrain.At(path[i]).At.Sub(s.terrain.At(path[last]).At).Len() <= farthest; i-- {
		if s.terrain.At(path[i]).Needs != 0 {
			continue
		}
		if needs, possible := s.terrain.Both(steps[i].Needs, steps[last].Needs); possible {
			steps[i].Needs, steps[i].Wait = needs, steps[i].Wait+steps[last].Wait
		}
		return
	}
}
