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
	if o := p.nearestGoal(ctx); o != nil {
		p.state.hasPlan = true
		return o, rankGoal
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
		offers []*candidate
		rank   rank
	}{{p.helpful, rankHelpful}, {first, rest}} {
		slices.SortStableFunc(choice.offers, func(a, b *candidate) int {
			return cmp.Or(cmp.Compare(p.repeats(p.state, a.action), p.repeats(p.state, b.action)), cmp.Compare(a.cost, b.cost))
		})
		for _, o := range choice.offers {
			if choice.rank > rankHelpful && !p.isWorthTrying(o.action) || choice.rank == rankExplore && !p.explore {
				continue
			}
			if varied := p.nextVariant(o, choice.rank); varied != nil {
				return varied, choice.rank
			}
		}
	}
	return nil, rankNone
}

// isWorthTrying reports whether a deed that no plan calls for might still lead somewhere.
func (p *relaxedPlan) isWorthTrying(d *action) bool {
	switch {
	case d.isAutomatic, p.tries[tryKey{d, rankExplore}] > 0 && (p.isGreedy || p.repeats(p.state, d) > 0):
		return false
	case d.hasEffects(), d.goal != nil:
		return true
	}
	return p.state.hasPlan && d.itemKind == itemHealth
}

// hasTriesLeft reports whether a deed is still worth doing in the state.
func (p *relaxedPlan) hasTriesLeft(d *action) bool {
	return p.state.variants[d] < numVariants && p.repeats(p.state, d) < maxRepeats
}

func (p *relaxedPlan) isPending(g *goal) bool { return g != nil && g.run == nil && !g.isRuledOut }

// nearestGoal floods until it comes to a goal that is done by hand, or can get no farther.
func (p *relaxedPlan) nearestGoal(ctx context.Context) (best *candidate) {
	var open []*action
	for _, g := range p.goals {
		d := g.action
		if d != nil && p.isPending(g) && p.hasTriesLeft(d) && p.tries[tryKey{d, rankGoal}] < maxTries[rankGoal] && p.placementOf(p.state, d) != nil {
			open = append(open, d)
			for _, site := range p.placementOf(p.state, d).usePoints {
				p.paths.label(site.Node).isGoal = d.kind != actionShoot
			}
		}
	}
	look := func(shots bool) bool {
		for _, d := range open {
			if shots || d.kind != actionShoot {
				if o := p.bestCandidate(p.state, d, nil); o != nil && (best == nil || o.cost < best.cost) {
					best = o
				}
			}
		}
		return best != nil
	}
	// A little more of the flood may bring a better site.
	const more = 40
	seen := 0
	p.paths.run(ctx, func(nav.NodeID) bool { seen++; return (seen == 1 || seen%more == 0) && look(false) })
	if best == nil {
		look(true)
	}
	return best
}

// nextVariant returns the offer for the next variant of a deed that has not been tried in the state, or nil.
// The first is to be on or in what it moves, the second to be near that, and the last is the cheapest.
func (p *relaxedPlan) nextVariant(o *candidate, r rank) *candidate {
	const aboard, nearness = -20, 1.0 / 32 // seconds, and seconds for each map unit
	d := o.action
	isNeeded := func(gate int32) bool {
		_, needed := p.needed[gate]
		return (needed || r > rankHelpful) && slices.Contains(d.moves, gate)
	}
	biases := [numVariants]func(*nav.Node) float32{
		func(s *nav.Node) float32 {
			if isNeeded(s.Gate) && s.Gate != o.placement.gate || isNeeded(s.Transport) {
				return aboard
			}
			return 0
		},
		func(s *nav.Node) float32 {
			if i := slices.IndexFunc(d.moves, isNeeded); i >= 0 && r == rankHelpful {
				return float32(p.needed[d.moves[i]].Sub(s.Origin).Len() * nearness)
			}
			return 0
		},
	}
	p.paths.dropRelaxations()
	for ; p.hasTriesLeft(d) && p.tries[tryKey{d, r}] < maxTries[r]; p.state.variants[d]++ {
		varied := p.bestCandidate(p.state, d, biases[max(p.state.variants[d], p.repeats(p.state, d))%numVariants])
		if varied != nil && !slices.Contains(p.state.visited[d], varied.Node) {
			return varied
		}
	}
	return nil
}
