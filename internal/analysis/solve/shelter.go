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

// A shortest path never turns aside and comes back. So where the player has to fetch air, or to let a
// mover pass, the bot goes to a safe node, called a shelter, and the search plans again from there.

// deadEnd is the last node at which a path ended for lack of air or of room to wait, and the
// time at which the player could have gone on.
type deadEnd struct {
	node  nav.NodeID
	until float32
}

// shelter is a point to which the player has been sent to wait, and the hash of the state at that time.
type shelter struct {
	origin geom.Vec
	hash   uint64
}

// takeShelter takes the player to the safe node that is nearest to the dead end, to wait
// there. It reports whether it has tried that.
func (s *search) takeShelter(ctx context.Context, st *state) bool {
	const maxShelters, near = 2, 6 // the shelters tried in one state, and map units
	pf := &s.paths
	if pf.deadEnd.node == 0 || st.shelters >= maxShelters || !s.explore || s.isGreedy || pf.isAborted {
		return false
	}
	st.shelters++
	id := s.nearestShelter(st)
	if id == 0 {
		return false
	}
	at := s.navGraph.Node(id).Origin
	s.shelters = append(s.shelters, shelter{at, st.hash})
	s.stalls++
	task := s.taskTo(nav.UsePoint{Node: id, Aim: at})
	task.IsReady = func(*sim.World) bool { return true }
	task.IsDone = func(w *sim.World, _ []record.Event) bool { return w.Player().Origin.Sub(at).Len() < near }
	run := s.follow(st, task).Run
	if run != nil {
		const minWait = 0.5 // seconds
		elapsed := run.World.Now - st.run.World.Now
		wait := max(float64(pf.deadEnd.until)-elapsed, minWait)
		run = s.bot.Wait(run, &bot.Task{Wait: wait, IsDone: s.isOver, IsLast: !s.wantsAll})
	}
	if run != nil {
		s.addRun(ctx, run, st, nil)
	}
	return true
}

// nearestShelter returns the safe node nearest to the dead end that has not been tried as a shelter, or 0.
func (s *search) nearestShelter(st *state) (best nav.NodeID) {
	const apart, maxDistance = 64, 2048 // map units
	pf := &s.paths
	pf.dropRelaxations()
	goal := s.navGraph.Node(pf.deadEnd.node).Origin
	minDistance := float64(maxDistance)
	for id := nav.NodeID(1); int(id) < s.navGraph.Len(); id++ {
		node := s.navGraph.Node(id)
		distance := node.Origin.Sub(goal).Len()
		isTried := func(old shelter) bool { return old.hash == st.hash && old.origin.Sub(node.Origin).Len() < apart }
		if distance < minDistance && pf.isSettled(id) && s.isSafe(st, node) && !slices.ContainsFunc(s.shelters, isTried) {
			best = id
			minDistance = distance
		}
	}
	return best
}

// isSafe reports whether the player can stay at a node indefinitely.
func (s *search) isSafe(st *state, node *nav.Node) bool {
	expires := func(pre nav.Precondition) bool { return st.forecast.MetUntil(pre, 0) != nav.Never }
	return (node.Kind == nav.Floor || node.Kind == nav.Water) && int(node.WaterLevel) < len(sim.WaterProbeHeights) &&
		!node.IsHazard() && node.Transport == nav.NoGate &&
		!slices.ContainsFunc(s.navGraph.Preconditions(node.Preconditions), expires)
}
