package solve

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// What things cost, in seconds of running.
const (
	monsterCost        = 0.4 // of a spot that one stands on
	toughMonsterCost   = 2   // likewise, if the shotgun does not kill it
	failedEdgeCost     = 4   // of a way that has failed at another time
	avoidedTriggerCost = 5   // of a spot in a trigger that has spoilt a plan
)

// edgeBan keeps the flood off a way that has failed, and off those like it.
type edgeBan struct {
	from, to geom.Vec
	kind     nav.EdgeKind
	radius   float64
	// scope is the state in which it holds, or nil for all. In the others it only adds to the cost.
	scope *state
}

// addBan remembers a failure. Where failures pile up, each rules out more.
func (s *search) addBan(from, to *nav.Node, kind nav.EdgeKind, scope *state) {
	const near = 96
	b := edgeBan{from.Origin, to.Origin, kind, 1, scope}
	if kind != nav.Walk && kind != nav.Swim {
		b.radius = s.navGraph.Spacing * 1.1
	}
	for _, old := range s.bans {
		if (old.scope == nil || old.scope == scope) && old.kind == kind &&
			old.from.Sub(b.from).Len() < near && old.to.Sub(b.to).Len() < near {
			b.radius = min(b.radius+s.navGraph.Spacing/2, near)
		}
	}
	s.bans = append(s.bans, b)
}

// banCost returns what a way costs for those like it that have failed.
func (pf *pathfinder) banCost(from *nav.Node, edge *nav.Edge) (cost float32) {
	to := pf.graph.Node(edge.To).Origin
	for i := range pf.bans {
		switch b := &pf.bans[i]; {
		case b.kind != edge.Kind, b.to.Sub(to).Len() > b.radius, b.from.Sub(from.Origin).Len() > b.radius+pf.graph.Spacing:
		case b.scope == nil || b.scope == pf.state:
			return nav.Never
		default:
			cost = failedEdgeCost
		}
	}
	return cost
}

// markObstacles marks, before a flood, the places that he is to keep away from.
func (s *search) markObstacles(st *state) {
	pf, w := &s.paths, st.run.World
	forEachLabel := func(box geom.Box, set func(*label)) {
		for id := range s.navGraph.NodesIn(box) {
			set(pf.label(id))
		}
	}
	pf.bans = append(pf.bans, s.bans...)
	for _, b := range s.bans {
		box := geom.BoxAround(b.to).Grown(geom.Vec{b.radius, b.radius, b.radius})
		forEachLabel(box, func(l *label) { l.isNearBan = true })
	}
	guard := func(ident sim.Handle, box geom.Box) {
		if e := w.Resolve(ident); e != nil && e.Solid == sim.SolidBBox {
			penalty := float32(monsterCost)
			toughness := st.toughness(e)
			if toughness != diesToShotgun {
				penalty = toughMonsterCost
			}
			forEachLabel(nav.ExpandByPlayer(box), func(l *label) {
				l.penalty = penalty
				l.isGuarded = l.isGuarded || toughness == invulnerable
			})
		}
	}
	for e := range st.forecast.End.After(sim.Player) {
		now := w.Resolve(e.Handle())
		if e.Monster && e.Solid == sim.SolidBBox && now != nil && now.GoalEntity == sim.Worldspawn {
			guard(e.Handle(), e.Bounds())
		}
	}
	for _, b := range slices.Concat(s.staticBlockers, st.blockers) {
		guard(b.Ident, b.Box)
	}
	for _, act := range st.avoided {
		if e := act.target(w); e != nil {
			forEachLabel(act.zone(w, e), func(l *label) { l.penalty = avoidedTriggerCost })
		}
	}
	// An exit is no way to anywhere else.
	for _, act := range s.exits {
		if e := act.target(w); e != nil && (act.goal == nil || act.goal.run != nil) {
			forEachLabel(act.zone(w, e), func(l *label) { l.isForbidden = true })
		}
	}
}
