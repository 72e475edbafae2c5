package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
)

// relaxedPlan looks for a path from one state to a goal, as if every action worked and
// nothing was ever undone. This is the delete relaxation of classical planning.
type relaxedPlan struct {
	*search
	state *state
	// candidates holds the first candidate found for each action that the pathfinder has reached.
	candidates map[*action]*candidate
	// achievers lists, for each gate, the candidates that have relaxed it.
	achievers [][]*candidate
	// needed holds the gates that the plan counts on, each with the point at which it first
	// does. helpful lists the plan's candidates that can be tried at once.
	needed  map[int32]geom.Vec
	helpful []*candidate
	traced  map[*candidate]bool
}

// newPlan starts the pathfinder from a state. It returns nil if the player is near no node.
func (s *search) newPlan(st *state) *relaxedPlan {
	s.useTerrain(st.terrain)
	here := s.navGraph.PlayerNode(st.run.World)
	if here == 0 {
		return nil
	}
	s.paths.reset(st)
	s.markObstacles(st)
	s.paths.begin(here)
	return &relaxedPlan{
		search:     s,
		state:      st,
		candidates: map[*action]*candidate{},
		achievers:  make([][]*candidate, s.paths.weaponGate()+1),
		needed:     map[int32]geom.Vec{},
		traced:     map[*candidate]bool{},
	}
}

// findCandidates returns the candidates for the useful actions that the pathfinder has newly reached.
func (p *relaxedPlan) findCandidates(ctx context.Context) (found []*candidate) {
	isHurt := p.state.run.World.Player().Health < lowHealth
	for _, act := range p.actions {
		p.paths.isAborted = p.paths.isAborted || ctx.Err() != nil
		if p.paths.isAborted {
			break
		}
		isUsefulItem := act.itemKind != itemUseless && (act.itemKind != itemHealth || isHurt)
		isUseful := act.hasEffects() || act.maySpoil || isUsefulItem || p.isPending(act.goal)
		if p.candidates[act] == nil && isUseful && p.hasTriesLeft(act) {
			if cand := p.bestCandidate(p.state, act, nil); cand != nil {
				p.candidates[act] = cand
				found = append(found, cand)
			}
		}
	}
	return found
}

// addLayer relaxes the gates that some candidates' actions affect, and runs the pathfinder on.
func (p *relaxedPlan) addLayer(ctx context.Context, candidates []*candidate) {
	p.paths.layer++
	for _, cand := range candidates {
		for _, gate := range cand.action.moves {
			poses := nav.AnyPose
			if g := &p.gates[gate]; len(g.Poses) > 1 && !g.Vanishes && (p.lessons != nil || p.entityOf(g.Ref).Original) {
				poses &^= 1 << nav.PoseGone
			}
			p.achievers[gate] = append(p.achievers[gate], cand)
			p.paths.relaxGate(gate, poses)
		}
		if cand.action.itemKind == itemWeapon && p.improvesWeapon(cand.action) {
			p.achievers[p.paths.weaponGate()] = append(p.achievers[p.paths.weaponGate()], cand)
			p.paths.relaxGate(p.paths.weaponGate(), nav.AnyPose)
		}
		for _, gate := range cand.action.removes {
			p.achievers[gate] = append(p.achievers[gate], cand)
			p.paths.relaxGate(gate, 1<<nav.PoseGone)
		}
	}
	p.paths.run(ctx, func(nav.NodeID) bool { return false })
}

// improvesWeapon reports whether an action's item would make the player's best shot stronger.
func (p *relaxedPlan) improvesWeapon(act *action) bool {
	is, known := p.state.isUpgrade[act.entity.Class()]
	if !known {
		w := p.state.run.World.Clone()
		is = w.Give(act.entity.Class()) == nil && maxShotDamage(w) > maxShotDamage(p.state.run.World)
		p.state.isUpgrade[act.entity.Class()] = is
	}
	return is
}

// relaxHazards lets the pathfinder through hazards, if the player can reach an item that
// would help with them. It is the last resort, and reports whether it has relaxed anything.
func (p *relaxedPlan) relaxHazards() bool {
	gate := p.paths.protectionGate()
	if len(p.achievers[gate]) > 0 || len(p.paths.deferred[gate]) == 0 {
		return false
	}
	for _, act := range p.actions {
		cand := p.candidates[act]
		if cand == nil && act.itemKind == itemHealth && p.hasTriesLeft(act) {
			cand = p.bestCandidate(p.state, act, nil)
		}
		if cand != nil && (act.itemKind == itemProtection ||
			act.itemKind == itemHealth && wouldHeal(p.state.run.World, act.handle, p.paths.label(cand.Node).damage)) {
			p.achievers[gate] = append(p.achievers[gate], cand)
		}
	}
	return len(p.achievers[gate]) > 0 && p.paths.relaxGate(gate, nav.AnyPose)
}

// traceGoal extracts the plan for the cheapest goal that the pathfinder has reached, and
// reports whether there is such a goal.
func (p *relaxedPlan) traceGoal() bool {
	var best *candidate
	var bestGoal *goal
	for _, act := range p.actions {
		cand := p.candidates[act]
		if cand == nil || best != nil && cand.cost >= best.cost {
			continue
		}
		if p.isPending(act.goal) && p.tries[tryKey{act, rankGoal}] < maxTries[rankGoal] {
			best = cand
			bestGoal = nil
		} else if i := slices.IndexFunc(act.helps, p.isPending); i >= 0 &&
			p.needsHelp(act.helps[i]) {
			best = cand
			bestGoal = act.helps[i]
		}
	}
	if best == nil {
		return false
	}
	p.trace(best)
	for _, act := range p.actions {
		if cand := p.candidates[act]; cand != nil && slices.Contains(act.helps, bestGoal) {
			p.trace(cand)
		}
	}
	return true
}

// needsHelp reports whether other actions than its own may reach a goal, or make its own possible.
func (p *relaxedPlan) needsHelp(g *goal) bool {
	if g.action != nil && g.action.isLearnt {
		return g.action.target(p.state.forecast.End) == nil
	}
	return g.action == nil || g.entity.Relays
}

// traceChanges extracts a plan for each action that acts on the player, and has been tried only seldom. Where such an
// action leads is more than the graph can tell.
func (p *relaxedPlan) traceChanges() {
	const seldom = 3
	for _, act := range p.actions {
		if cand := p.candidates[act]; cand != nil && act.actsOnPlayer && p.tries[tryKey{act, rankHelpful}] < seldom {
			p.trace(cand)
		}
	}
}

// trace follows a candidate back through the achievers of its gates, to the actions that can be performed now.
func (p *relaxedPlan) trace(cand *candidate) {
	if p.traced[cand] {
		return
	}
	p.traced[cand] = true
	if cand.layer == 0 {
		p.helpful = append(p.helpful, cand)
	}
	p.eachRelaxedGate(cand, func(gate int32, from nav.NodeID) {
		if _, known := p.needed[gate]; !known {
			p.needed[gate] = p.navGraph.Node(from).Origin
		}
		for _, achiever := range p.achievers[gate] {
			p.trace(achiever)
		}
	})
}

// eachRelaxedGate visits the relaxed gates that a candidate counts on, in the order in which its path comes to them.
func (p *relaxedPlan) eachRelaxedGate(cand *candidate, visit func(gate int32, from nav.NodeID)) {
	pf := &p.paths
	for _, id := range pf.path(cand.Node) {
		if l := *pf.label(id); l.isRelaxed {
			pf.traverse(l.from, &l.edge, func(gate int32) { visit(gate, l.from) })
		}
	}
	node := p.navGraph.Node(cand.Node)
	if p.isTooTough(p.state, cand.action) {
		visit(pf.weaponGate(), cand.Node)
	}
	pf.whenMet(cand.Preconditions, node, pf.label(cand.Node).time, func(gate int32) { visit(gate, cand.Node) })
}
