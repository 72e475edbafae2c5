package solve

import (
	"maps"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/sim"
)

// This file has the solver look for a way out of a state that seems to have lost something.

// suspect is a state at rest that may be a soft-lock, and how it has come from a station.
type suspect struct {
	*station
	from    *station
	how     step
	history history
}

// decide reports whether a suspect can be finished. If no way is found, it records a soft-lock, unless the player can
// only die there or the cause is known. A suspect that has lost nothing gets the benefit of the doubt.
func (x *explorer) decide(s *suspect) bool {
	defer x.forgetGoals()
	if !x.canStayAlive(s.run) {
		return false
	}
	var found *trap
	for i, e := range efforts {
		if i == len(efforts)-1 && !found.isPromising {
			break
		}
		escape := x.escape(s, s.run.World, e)
		switch {
		case escape.isRescued || escape.isSatisfied():
			return true
		case x.ctx.Err() != nil || found == nil && escape.navGraph.IsFull():
			return false
		case found == nil:
			found = x.newTrap(s, escape)
		}
		if found == nil || x.isRepeat(found) {
			return false
		}
		if found.isPromising && s.hasWay && len(found.lost) == 0 && !x.isAllRuledOut() {
			// The bot has failed at a way that is as open as it was. That says nothing of the level.
			x.survey.Undecided++
			return true
		}
		found.isProved = found.isProved || x.isAllRuledOut()
		if found.isProved {
			break
		}
	}
	for _, w := range x.wriggle(found) {
		if escape := x.escape(s, w, efforts[0]); escape.isRescued || escape.isSatisfied() {
			return true
		}
	}
	if x.ctx.Err() == nil {
		x.report(found)
	}
	return false
}

// canStayAlive reports whether the player comes to no harm by staying where he is.
func (x *explorer) canStayAlive(run *bot.Run) bool {
	const long = 30 // seconds
	later := x.bot.Wait(run, &bot.Task{Wait: long, IsDone: x.isOver, IsLast: true})
	// A megahealth wears off.
	return later != nil && later.World.Player().Health >= min(run.World.Player().Health, fullHealth)
}

// escape searches for a way from a suspect, or from a state after it, to a goal or to a state that is as good as the
// station before it.
func (x *explorer) escape(s *suspect, from *sim.World, e effort) *search {
	x.forgetGoals()
	escape := x.newSearch(x.ctx, e, x.atlasFor(e))
	w := from.Clone()
	w.Player().Health = max(w.Player().Health, fullHealth)
	escape.prove = func() {
		if e != efforts[0] {
			return
		}
		b := x.newUpperBoundFrom(x.ctx, escape.navGraph, w)
		for _, g := range x.goals {
			g.isRuledOut = b.rulesOut(g)
		}
		escape.isGreedy = x.isAllRuledOut()
	}
	if e == efforts[0] {
		escape.isRescue = func(st *state) bool {
			rescued := x.stationOf(st)
			h := history{performed: maps.Clone(s.history.performed), moved: slices.Clone(s.history.moved)}
			for act := range x.actionsIn(st.run) {
				h.performed[act] = true
			}
			for gate := range h.moved {
				h.moved[gate] = h.moved[gate] || st.forecast.NumChanges(int32(gate)) > 0
			}
			return rescued != nil && x.isAsGood(rescued, s.from, h)
		}
	}
	escape.addRun(x.ctx, bot.Start(w), nil, nil)
	escape.run(x.ctx)
	x.searchWork += escape.numStates*escape.navGraph.Len() + x.workOf(&escape.bot)
	// The search has left paths of its own, and bans that keep its states from being freed.
	for _, t := range escape.atlas.terrains {
		t.paths.state = nil
		t.bans = slices.DeleteFunc(t.bans, func(b edgeBan) bool { return b.scope != nil })
	}
	return escape
}

// atlasFor returns the atlas for an effort. Only one of the finer atlases is kept at a time if room is short.
func (x *explorer) atlasFor(e effort) *atlas {
	if i := slices.IndexFunc(x.atlases, func(a *atlas) bool { return a.spacing == e.spacing }); i >= 0 {
		return x.atlases[i]
	}
	left := func() (nodes int) {
		nodes = x.atlases[0].maxNodes
		for _, a := range x.atlases {
			nodes -= a.size()
		}
		return nodes
	}
	if left() < x.atlases[0].maxNodes/2 {
		x.atlases = x.atlases[:1]
	}
	made := newAtlas(e.spacing, left()*2/3)
	x.atlases = append(x.atlases, made)
	return made
}
