package solve

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// Penalties for obstacles, in seconds of running.
const (
	monsterCost        = 0.4 // for a node that a monster stands on
	toughMonsterCost   = 2   // for such a node, if the shotgun does not kill the monster
	failedEdgeCost     = 4   // for an edge that has failed in another state
	avoidedTriggerCost = 5   // for a node in a trigger that has spoilt a plan
)

// edgeBan keeps the pathfinder off an edge that has failed, and off similar edges within a radius.
type edgeBan struct {
	from, to geom.Vec
	kind     nav.EdgeKind
	radius   float64
	// scope is the state in which the ban holds, or nil for all states. In other states the ban only adds to the cost.
	scope *state
}

// addBan bans an edge that has failed. Where failures pile up, each ban has a larger radius.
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

// banCost returns what the bans add to an edge's cost, which is nav.Never if the edge is banned in this state.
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

// meetsGuard reports whether an edge ends on an invulnerable monster, or cuts across the corner of one.
func (pf *pathfinder) meetsGuard(from *nav.Node, edge *nav.Edge) bool {
	if l := pf.label(edge.To); l.isGuarded || !l.isNearGuard || edge.Kind != nav.Walk && edge.Kind != nav.Swim {
		return l.isGuarded
	}
	ray := geom.NewRay(from.Origin, pf.graph.Node(edge.To).Origin.Sub(from.Origin))
	return slices.ContainsFunc(pf.guards, func(guard geom.Box) bool {
		_, plane := ray.Enters(guard.Inset(1).Planes(), 1)
		return plane >= 0 && !guard.Contains(from.Origin)
	})
}

// markObstacles labels the nodes that the player is to keep away from. It is called before the pathfinder runs.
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
	guard := func(handle sim.Handle, box geom.Box) {
		if e := w.Resolve(handle); e != nil && e.IsSolidBox() {
			penalty := float32(monsterCost)
			toughness := st.toughness(e)
			if toughness != diesToShotgun {
				penalty = toughMonsterCost
			}
			forEachLabel(nav.ExpandByPlayer(box), func(l *label) {
				l.penalty = penalty
				l.isGuarded = l.isGuarded || toughness == invulnerable
			})
			if toughness == invulnerable {
				pf.guards = append(pf.guards, nav.ExpandByPlayer(box))
				around := nav.ExpandByPlayer(box).Grown(geom.Vec{s.navGraph.Spacing, s.navGraph.Spacing})
				forEachLabel(around, func(l *label) { l.isNearGuard = true })
			}
		}
	}
	for e := range st.forecast.End.After(sim.Player) {
		now := w.Resolve(e.Handle())
		if e.IsMonster() && e.IsSolidBox() && now != nil && now.GoalEntity == sim.Worldspawn {
			guard(e.Handle(), e.Bounds())
		}
	}
	for _, b := range slices.Concat(s.staticBlockers, st.blockers) {
		guard(b.Handle, b.Box)
	}
	for _, act := range st.avoided {
		if e := act.target(w); e != nil {
			forEachLabel(act.zone(w, e), func(l *label) { l.penalty = avoidedTriggerCost })
		}
	}
	// No path may lead through an exit, which would end the level.
	for _, act := range s.exits {
		if e := act.target(w); e != nil && (act.goal == nil || act.goal.run != nil) {
			forEachLabel(act.zone(w, e), func(l *label) { l.isForbidden = true })
		}
	}
}
