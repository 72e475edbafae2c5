package solve

import (
	"cmp"
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/level/classes"
)

// rank is how promising an action is. Lower ranks are more promising.
type rank uint8

const (
	rankGoal    rank = iota // the action reaches a goal
	rankHelpful             // the action is among the first that the relaxed plan needs
	rankOther               // there is a relaxed plan, but it does not start with the action
	rankExplore             // there is no relaxed plan
	numRanks
	rankNone = numRanks
)

// maxTries is how often an action is tried at each rank, in the whole search.
var maxTries = [numRanks]int{rankGoal: 6, rankHelpful: 24, rankOther: 2, rankExplore: 2}

const (
	// numVariants is the number of rules for choosing a use point for one action in one state.
	numVariants = 3
	// maxRepeats is how often an action is performed while the state's hash stays the same.
	maxRepeats = 3
	// lowHealth is the health below which it is worth picking up more.
	lowHealth = 60
)

// choose returns the candidate to try next in the plan's state, and its rank. It returns nil if nothing is left to try.
func (p *relaxedPlan) choose(ctx context.Context) (*candidate, rank) {
	if cand := p.nearestGoal(ctx); cand != nil {
		p.state.hasPlan = true
		return cand, rankGoal
	}
	first := p.findCandidates(ctx)
	rest, next := rankOther, first
	for !p.traceGoal() {
		if len(next) == 0 && !p.relaxHazards() || p.paths.isAborted {
			rest = rankExplore
			p.traceChanges()
			break
		}
		p.addLayer(ctx, next)
		next = p.findCandidates(ctx)
	}
	p.state.hasPlan = p.state.hasPlan || rest == rankOther
	for _, choice := range [...]struct {
		candidates []*candidate
		rank       rank
	}{{p.helpful, rankHelpful}, {first, rest}} {
		slices.SortStableFunc(choice.candidates, func(a, b *candidate) int {
			byRepeats := cmp.Compare(p.repeats(p.state, a.action), p.repeats(p.state, b.action))
			return cmp.Or(byRepeats, cmp.Compare(a.cost, b.cost))
		})
		for _, cand := range choice.candidates {
			if choice.rank > rankHelpful && !p.isWorthTrying(cand.action) || choice.rank == rankExplore && !p.explore {
				continue
			}
			if varied := p.nextVariant(cand, choice.rank); varied != nil {
				return varied, choice.rank
			}
		}
	}
	return nil, rankNone
}

// isWorthTrying reports whether an action that no plan needs might still lead somewhere.
func (p *relaxedPlan) isWorthTrying(act *action) bool {
	switch {
	case act.isAutomatic, p.tries[tryKey{act, rankExplore}] > 0 && (p.isGreedy || p.repeats(p.state, act) > 0):
		return false
	case act.hasEffects(), act.goal != nil:
		return true
	}
	return p.state.hasPlan && act.itemKind == itemHealth
}

// hasTriesLeft reports whether an action may still be tried in the plan's state.
func (p *relaxedPlan) hasTriesLeft(act *action) bool {
	return p.state.variants[act] < numVariants && p.repeats(p.state, act) < maxRepeats
}

// isPending reports whether a goal, which may be nil, is neither reached nor ruled out.
func (p *relaxedPlan) isPending(g *goal) bool { return g != nil && g.run == nil && !g.isRuledOut }

// nearestGoal runs the pathfinder until it reaches the action of a pending goal, and returns
// that candidate. It returns nil if no such action can be reached with no gate relaxed.
func (p *relaxedPlan) nearestGoal(ctx context.Context) (best *candidate) {
	var open []*action
	for _, g := range p.goals {
		act := g.action
		if act != nil && p.isPending(g) && p.hasTriesLeft(act) &&
			p.tries[tryKey{act, rankGoal}] < maxTries[rankGoal] && p.placementOf(p.state, act) != nil {
			open = append(open, act)
			for _, point := range p.placementOf(p.state, act).usePoints {
				p.paths.label(point.Node).isGoal = act.kind != actionShoot
			}
		}
	}
	look := func(shots bool) bool {
		for _, act := range open {
			if shots || act.kind != actionShoot {
				if cand := p.bestCandidate(p.state, act, nil); cand != nil && (best == nil || cand.cost < best.cost) {
					best = cand
				}
			}
		}
		return best != nil
	}
	// A use point may be no good, so the goals are checked again after this many more of their nodes.
	const more = 40
	seen := 0
	p.paths.run(ctx, func(nav.NodeID) bool {
		seen++
		return (seen == 1 || seen%more == 0) && look(false)
	})
	if best == nil {
		look(true)
	}
	return best
}

// nextVariant returns the candidate for the next variant of an action that has not been tried
// in the state, or nil. The first variant prefers a use point on or in the gate that the action
// moves, the second prefers a use point near that gate, and the last takes the cheapest.
func (p *relaxedPlan) nextVariant(cand *candidate, r rank) *candidate {
	const aboardBias, distanceBias = -20, 1.0 / 32 // seconds, and seconds for each map unit
	act := cand.action
	isNeeded := func(gate int32) bool {
		_, needed := p.needed[gate]
		return (needed || r > rankHelpful) && slices.Contains(act.moves, gate)
	}
	biases := [numVariants]func(*nav.Node) float32{
		func(node *nav.Node) float32 {
			isPressed := node.Gate == cand.placement.gate && act.entity.Role != classes.Door
			if isNeeded(node.Gate) && !isPressed || isNeeded(node.Transport) {
				return aboardBias
			}
			return 0
		},
		func(node *nav.Node) float32 {
			if i := slices.IndexFunc(act.moves, isNeeded); i >= 0 && r == rankHelpful {
				return float32(p.needed[act.moves[i]].Sub(node.Origin).Len() * distanceBias)
			}
			return 0
		},
	}
	p.paths.dropRelaxations()
	for ; p.hasTriesLeft(act) && p.tries[tryKey{act, r}] < maxTries[r]; p.state.variants[act]++ {
		varied := p.bestCandidate(p.state, act, biases[max(p.state.variants[act], p.repeats(p.state, act))%numVariants])
		if varied != nil && !slices.Contains(p.state.visited[act], varied.Node) {
			return varied
		}
	}
	return nil
}
