package solve

import (
	"cmp"
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
)

// rank is how promising a deed is. The lower, the more.
type rank uint8

const (
	rankGoal    rank = iota // a goal itself
	rankHelpful             // is among the first that a way to a goal calls for
	rankOther               // is not, though there is such a way
	rankExplore             // no way to a goal is in sight
	numRanks
	rankNone = numRanks
)

// maxTries is how often a deed is done at each rank, in the whole search.
var maxTries = [numRanks]int{rankGoal: 6, rankHelpful: 24, rankOther: 2, rankExplore: 2}

const (
	// numVariants is in how many ways a site is chosen for one deed in one state.
	numVariants = 3
	// maxRepeats is how often a deed is done while nothing changes for good.
	maxRepeats = 3
	// lowHealth is the health below which it is worth getting more.
	lowHealth = 60
)

// choose returns what to do next in a state, and its rank.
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

// isWorthTrying reports whether a deed that no plan calls for might still lead somewhere.
func (p *relaxedPlan) isWorthTrying(act *action) bool {
	switch {
	case act.isAutomatic, p.tries[tryKey{act, rankExplore}] > 0 && (p.isGreedy || p.repeats(p.state, act) > 0):
		return false
	case act.hasEffects(), act.goal != nil:
		return true
	}
	return p.state.hasPlan && act.itemKind == itemHealth
}

// hasTriesLeft reports whether a deed is still worth doing in the state.
func (p *relaxedPlan) hasTriesLeft(act *action) bool {
	return p.state.variants[act] < numVariants && p.repeats(p.state, act) < maxRepeats
}

func (p *relaxedPlan) isPending(g *goal) bool { return g != nil && g.run == nil && !g.isRuledOut }

// nearestGoal floods until it comes to a goal that is done by hand, or can get no farther.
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
	// A little more of the flood may bring a better site.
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

// nextVariant returns the offer for the next variant of a deed that has not been tried in the state, or nil.
// The first is to be on or in what it moves, the second to be near that, and the last is the cheapest.
func (p *relaxedPlan) nextVariant(cand *candidate, r rank) *candidate {
	const aboardBias, distanceBias = -20, 1.0 / 32 // seconds, and seconds for each map unit
	act := cand.action
	isNeeded := func(gate int32) bool {
		_, needed := p.needed[gate]
		return (needed || r > rankHelpful) && slices.Contains(act.moves, gate)
	}
	biases := [numVariants]func(*nav.Node) float32{
		func(node *nav.Node) float32 {
			if isNeeded(node.Gate) && node.Gate != cand.placement.gate || isNeeded(node.Transport) {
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
