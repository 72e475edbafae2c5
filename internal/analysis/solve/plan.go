package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
)

// relaxedPlan looks for a way to a goal as if every deed worked, and nothing was ever undone.
type relaxedPlan struct {
	*search
	state *state
	// candidates holds the first for each deed that the flood has come to.
	candidates map[*action]*candidate
	// achievers lists, for each gate, the offers that have released it.
	achievers [][]*candidate
	// needed holds the gates that the way counts on, each with where it first does, and helpful the deeds to begin with.
	needed  map[int32]geom.Vec
	helpful []*candidate
	traced  map[*candidate]bool
}

// newPlan starts the flood from a state. It returns nil if the player is nowhere.
func (s *search) newPlan(st *state) *relaxedPlan {
	here := s.navGraph.PlayerNode(st.run.World)
	if here == 0 {
		return nil
	}
	s.paths.reset(st)
	s.markObstacles(st)
	s.paths.begin(here)
	return &relaxedPlan{
		search: s, state: st, candidates: map[*action]*candidate{}, achievers: make([][]*candidate, s.paths.weaponGate()+1),
		needed: map[int32]geom.Vec{}, traced: map[*candidate]bool{},
	}
}

// findCandidates finds the offers for the deeds that the flood has newly come to.
func (p *relaxedPlan) findCandidates(ctx context.Context) (found []*candidate) {
	isHurt := p.state.run.World.Player().Health < lowHealth
	for _, d := range p.actions {
		p.paths.isAborted = p.paths.isAborted || ctx.Err() != nil
		if p.paths.isAborted {
			break
		}
		if p.candidates[d] == nil && (d.hasEffects() || d.itemKind != itemUseless && (d.itemKind != itemHealth || isHurt) || p.isPending(d.goal)) && p.hasTriesLeft(d) {
			if o := p.bestCandidate(p.state, d, nil); o != nil {
				p.candidates[d] = o
				found = append(found, o)
			}
		}
	}
	return found
}

// addLayer releases the gates that some offers work, and floods on.
func (p *relaxedPlan) addLayer(ctx context.Context, offers []*candidate) {
	p.paths.layer++
	for _, o := range offers {
		for _, gate := range o.action.moves {
			poses := nav.AnyPose
			if len(p.gates[gate].Poses) > 1 && p.entityOf(p.gates[gate].Ref).Original {
				poses &^= 1 << nav.PoseGone
			}
			p.achievers[gate] = append(p.achievers[gate], o)
			p.paths.relaxGate(gate, poses)
		}
		if o.action.itemKind == itemWeapon && p.improvesWeapon(o.action) {
			p.achievers[p.paths.weaponGate()] = append(p.achievers[p.paths.weaponGate()], o)
			p.paths.relaxGate(p.paths.weaponGate(), nav.AnyPose)
		}
		for _, gate := range o.action.removes {
			p.achievers[gate] = append(p.achievers[gate], o)
			p.paths.relaxGate(gate, 1<<nav.PoseGone)
		}
	}
	p.paths.run(ctx, func(nav.NodeID) bool { return false })
}

// improvesWeapon reports whether his best shot would be, after a deed.
func (p *relaxedPlan) improvesWeapon(d *action) bool {
	is, known := p.state.isUpgrade[d.entity.Class()]
	if !known {
		w := p.state.run.World.Clone()
		is = w.Give(d.entity.Class()) == nil && maxShotDamage(w) > maxShotDamage(p.state.run.World)
		p.state.isUpgrade[d.entity.Class()] = is
	}
	return is
}

// relaxHazards lets the flood through perils, if he can get at anything that would help with them. It is the last resort.
func (p *relaxedPlan) relaxHazards() bool {
	gate := p.paths.protectionGate()
	if len(p.achievers[gate]) > 0 || len(p.paths.deferred[gate]) == 0 {
		return false
	}
	for _, d := range p.actions {
		o := p.candidates[d]
		if o == nil && d.itemKind == itemHealth && p.hasTriesLeft(d) {
			o = p.bestCandidate(p.state, d, nil)
		}
		if o != nil && (d.itemKind == itemProtection || d.itemKind == itemHealth && wouldHeal(p.state.run.World, d.ident, p.paths.label(o.Node).damage)) {
			p.achievers[gate] = append(p.achievers[gate], o)
		}
	}
	return len(p.achievers[gate]) > 0 && p.paths.relaxGate(gate, nav.AnyPose)
}

// traceGoal finds what the cheapest goal that the flood has come to calls for, and reports whether there is one.
func (p *relaxedPlan) traceGoal() bool {
	var best *candidate
	var bestGoal *goal
	for _, d := range p.actions {
		o := p.candidates[d]
		if o == nil || best != nil && o.cost >= best.cost {
			continue
		}
		if p.isPending(d.goal) && p.tries[tryKey{d, rankGoal}] < maxTries[rankGoal] {
			best = o
			bestGoal = nil
		} else if i := slices.IndexFunc(d.helps, p.isPending); i >= 0 && (d.helps[i].action == nil || d.helps[i].entity.Relays) {
			best = o
			bestGoal = d.helps[i]
		}
	}
	if best == nil {
		return false
	}
	p.trace(best)
	for _, d := range p.actions {
		if o := p.candidates[d]; o != nil && slices.Contains(d.helps, bestGoal) {
			p.trace(o)
		}
	}
	return true
}

// trace follows an offer back to the deeds that can be done now.
func (p *relaxedPlan) trace(o *candidate) {
	if p.traced[o] {
		return
	}
	p.traced[o] = true
	if o.layer == 0 {
		p.helpful = append(p.helpful, o)
	}
	p.eachRelaxedGate(o, func(gate int32, from nav.NodeID) {
		if _, known := p.needed[gate]; !known {
			p.needed[gate] = p.navGraph.Node(from).Origin
		}
		for _, worker := range p.achievers[gate] {
			p.trace(worker)
		}
	})
}

// eachRelaxedGate visits the released gates that an offer counts on, in the order in which he comes to them.
func (p *relaxedPlan) eachRelaxedGate(o *candidate, visit func(gate int32, from nav.NodeID)) {
	f := &p.paths
	for _, place := range f.path(o.Node) {
		if l := *f.label(place); l.isRelaxed {
			f.traverse(l.from, &l.edge, func(gate int32) { visit(gate, l.from) })
		}
	}
	spot := p.navGraph.Node(o.Node)
	if p.isTooTough(p.state, o.action) {
		visit(f.weaponGate(), o.Node)
	}
	f.whenMet(o.Preconditions, spot, f.label(o.Node).time, func(gate int32) { visit(gate, o.Node) })
}
