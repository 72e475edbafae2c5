package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// A flood never turns aside and comes back. So where he has to fetch air, or to let
// something pass, he goes to a shelter, and the search plans anew from there.

// pinch is the last place at which a flood has ended for lack of air or of room to wait, and when he could have gone on.
type pinch struct {
	place nav.Place
	until float32
}

// shelter is where he has been sent, with the level in some state.
type shelter struct {
	at      geom.Vec
	lasting uint64
}

// shelter takes him to the safe place that is nearest to the pinch, and has him wait there. It reports whether it has tried.
func (s *search) shelter(ctx context.Context, st *state) bool {
	const mostShelters, near = 2, 6 // for one state, and map units
	f := &s.flood
	if f.pinch.place == 0 || st.shelters >= mostShelters || !s.gropes || s.isDive || f.isShort {
		return false
	}
	st.shelters++
	place := s.nearestShelter(st)
	if place == 0 {
		return false
	}
	at := s.terrain.At(place).At
	s.shelters = append(s.shelters, shelter{at, st.lasting})
	s.stale = s.stale + 1
	errand := s.trip(nav.Site{Place: place, Aim: at})
	errand.IsReady = func(*sim.World) bool { return true }
	errand.IsDone = func(w *sim.World, _ []record.Event) bool { return w.Player().Origin.Sub(at).Len() < near }
	run := s.follow(st, errand).Run
	if run != nil {
		const breather = 0.5 // seconds
		gone := run.World.Now - st.run.World.Now
		run = s.pilot.Wait(run, &bot.Errand{Wait: max(float64(f.pinch.until)-gone, breather), IsDone: s.isOver, IsLast: !s.wantsAll})
	}
	if run != nil {
		s.arrive(ctx, run, st, nil)
	}
	return true
}

// nearestShelter returns one that has not been tried, or 0.
func (s *search) nearestShelter(st *state) (best nav.Place) {
	const apart, farthest = 64, 2048 // map units
	f := &s.flood
	f.rewind()
	goal := s.terrain.At(f.pinch.place).At
	least := float64(farthest)
	for p := nav.Place(1); int(p) < s.terrain.Len(); p++ {
		spot := s.terrain.At(p)
		distance := spot.At.Sub(goal).Len()
		if distance < least && f.isSettled(p) && s.isSafe(st, spot) &&
			!slices.ContainsFunc(s.shelters, func(old shelter) bool { return old.lasting == st.lasting && old.at.Sub(spot.At).Len() < apart }) {
			best = p
			least = distance
		}
	}
	return best
}

// isSafe reports whether he can stay at a spot for good.
func (s *search) isSafe(st *state, spot *nav.Spot) bool {
	return (spot.Footing == nav.Floor || spot.Footing == nav.Water) && int(spot.Depth) < len(sim.Depths) && !spot.IsPerilous() && spot.Carrier == nav.NoGate &&
		!slices.ContainsFunc(s.terrain.List(spot.Needs), func(need nav.Need) bool { return st.forecast.Keeps(need, 0) != nav.Never })
}
