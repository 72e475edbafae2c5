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

// deadEnd is the last place at which a flood has ended for lack of air or of room to wait, and when he could have gone on.
type deadEnd struct {
	node  nav.NodeID
	until float32
}

// shelter is where he has been sent, with the level in some state.
type shelter struct {
	origin geom.Vec
	hash   uint64
}

// takeShelter takes him to the safe place that is nearest to the pinch, and has him wait there. It reports whether it has tried.
func (s *search) takeShelter(ctx context.Context, st *state) bool {
	const mostShelters, near = 2, 6 // for one state, and map units
	f := &s.paths
	if f.deadEnd.node == 0 || st.shelters >= mostShelters || !s.explore || s.isGreedy || f.isAborted {
		return false
	}
	st.shelters++
	place := s.nearestShelter(st)
	if place == 0 {
		return false
	}
	at := s.navGraph.Node(place).Origin
	s.shelters = append(s.shelters, shelter{at, st.hash})
	s.stalls = s.stalls + 1
	errand := s.taskTo(nav.UsePoint{Node: place, Aim: at})
	errand.IsReady = func(*sim.World) bool { return true }
	errand.IsDone = func(w *sim.World, _ []record.Event) bool { return w.Player().Origin.Sub(at).Len() < near }
	run := s.follow(st, errand).Run
	if run != nil {
		const breather = 0.5 // seconds
		gone := run.World.Now - st.run.World.Now
		run = s.bot.Wait(run, &bot.Task{Wait: max(float64(f.deadEnd.until)-gone, breather), IsDone: s.isOver, IsLast: !s.wantsAll})
	}
	if run != nil {
		s.addRun(ctx, run, st, nil)
	}
	return true
}

// nearestShelter returns one that has not been tried, or 0.
func (s *search) nearestShelter(st *state) (best nav.NodeID) {
	const apart, farthest = 64, 2048 // map units
	f := &s.paths
	f.dropRelaxations()
	goal := s.navGraph.Node(f.deadEnd.node).Origin
	least := float64(farthest)
	for p := nav.NodeID(1); int(p) < s.navGraph.Len(); p++ {
		spot := s.navGraph.Node(p)
		distance := spot.Origin.Sub(goal).Len()
		if distance < least && f.isSettled(p) && s.isSafe(st, spot) &&
			!slices.ContainsFunc(s.shelters, func(old shelter) bool { return old.hash == st.hash && old.origin.Sub(spot.Origin).Len() < apart }) {
			best = p
			least = distance
		}
	}
	return best
}

// isSafe reports whether he can stay at a spot for good.
func (s *search) isSafe(st *state, spot *nav.Node) bool {
	return (spot.Kind == nav.Floor || spot.Kind == nav.Water) && int(spot.WaterLevel) < len(sim.WaterProbeHeights) && !spot.IsHazard() && spot.Transport == nav.NoGate &&
		!slices.ContainsFunc(s.navGraph.Preconditions(spot.Preconditions), func(need nav.Precondition) bool { return st.forecast.MetUntil(need, 0) != nav.Never })
}
