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
func (s *search) addBan(from, to *nav.Node, move nav.EdgeKind, holder *state) {
	const near = 96
	b := edgeBan{from.Origin, to.Origin, move, 1, holder}
	if move != nav.Walk && move != nav.Swim {
		b.radius = s.navGraph.Spacing * 1.1
	}
	for _, old := range s.bans {
		if (old.scope == nil || old.scope == holder) && old.kind == move && old.from.Sub(b.from).Len() < near && old.to.Sub(b.to).Len() < near {
			b.radius = min(b.radius+s.navGraph.Spacing/2, near)
		}
	}
	s.bans = append(s.bans, b)
}

// banCost returns what a way costs for those like it that have failed.
func (f *pathfinder) banCost(from *nav.Node, way *nav.Edge) (cost float32) {
	to := f.graph.Node(way.To).Origin
	for i := range f.bans {
		switch b := &f.bans[i]; {
		case b.kind != way.Kind, b.to.Sub(to).Len() > b.radius, b.from.Sub(from.Origin).Len() > b.radius+f.graph.Spacing:
		case b.scope == nil || b.scope == f.state:
			return nav.Never
		default:
			cost = failedEdgeCost
		}
	}
	return cost
}

// markObstacles marks, before a flood, the places that he is to keep away from.
func (s *search) markObstacles(st *state) {
	f, w := &s.paths, st.run.World
	mark := func(box geom.Box, set func(*label)) {
		for p := range s.navGraph.NodesIn(box) {
			set(f.label(p))
		}
	}
	f.bans = append(f.bans, s.bans...)
	for _, b := range s.bans {
		mark(geom.BoxAround(b.to).Grown(geom.Vec{b.radius, b.radius, b.radius}), func(l *label) { l.isNearBan = true })
	}
	guard := func(who sim.Handle, box geom.Box) {
		if e := w.Resolve(who); e != nil && e.Solid == sim.SolidBBox {
			toll := float32(monsterCost)
			toughness := st.toughness(e)
			if toughness != diesToShotgun {
				toll = toughMonsterCost
			}
			mark(nav.ExpandByPlayer(box), func(l *label) { l.penalty, l.isGuarded = toll, l.isGuarded || toughness == invulnerable })
		}
	}
	for e := range st.forecast.End.After(sim.Player) {
		if now := w.Resolve(e.Handle()); e.Monster && e.Solid == sim.SolidBBox && now != nil && now.GoalEntity == sim.Worldspawn {
			guard(e.Handle(), e.Bounds())
		}
	}
	for _, b := range slices.Concat(s.staticBlockers, st.blockers) {
		guard(b.Ident, b.Box)
	}
	for _, d := range st.avoided {
		if e := d.target(w); e != nil {
			mark(d.zone(w, e), func(l *label) { l.penalty = avoidedTriggerCost })
		}
	}
	// An exit is no way to anywhere else.
	for _, d := range s.exits {
		if e := d.target(w); e != nil && (d.goal == nil || d.goal.run != nil) {
			mark(d.zone(w, e), func(l *label) { l.isForbidden = true })
		}
	}
}
