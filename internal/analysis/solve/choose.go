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
	reaches rank = iota // a goal itself
	helps               // is among the first that a way to a goal calls for
	mayHelp             // is not, though there is such a way
	gropes              // no way to a goal is in sight
	ranks
	hopeless = ranks
)

// mostTries is how often a deed is done at each rank, in the whole search.
var mostTries = [ranks]int{reaches: 6, helps: 24, mayHelp: 2, gropes: 2}

const (
	// variants is in how many ways a site is chosen for one deed in one state.
	variants = 3
	// mostRepeats is how often a deed is done while nothing changes for good.
	mostRepeats = 3
	// hurting is the health below which it is worth getting more.
	hurting = 60
)

// choose returns what to do next in a state, and its rank.
func (p *plan) choose(ctx context.Context) (*offer, rank) {
	if o := p.nearestGoal(ctx); o != nil {
		p.st.hasWay = true
		return o, reaches
	}
	first := p.gather(ctx)
	rest, next := mayHelp, first
	for !p.traceGoal() {
		if len(next) == 0 && !p.protect() || p.flood.isShort {
			rest = gropes
			break
		}
		p.grow(ctx, next)
		next = p.gather(ctx)
	}
	p.st.hasWay = p.st.hasWay || rest == mayHelp
	for _, choice := range [...]struct {
		offers []*offer
		rank   rank
	}{{p.helpful, helps}, {first, rest}} {
		slices.SortStableFunc(choice.offers, func(a, b *offer) int {
			return cmp.Or(cmp.Compare(p.repeats(p.st, a.deed), p.repeats(p.st, b.deed)), cmp.Compare(a.cost, b.cost))
		})
		for _, o := range choice.offers {
			if choice.rank > helps && !p.isWorthTrying(o.deed) || choice.rank == gropes && !p.gropes {
				continue
			}
			if varied := p.vary(o, choice.rank); varied != nil {
				return varied, choice.rank
			}
		}
	}
	return nil, hopeless
}

// isWorthTrying reports whether a deed that no plan calls for might still lead somewhere.
func (p *plan) isWorthTrying(d *deed) bool {
	switch {
	case d.isIdle, p.tries[try{d, gropes}] > 0 && (p.isDive || p.repeats(p.st, d) > 0):
		return false
	case d.works(), d.goal != nil:
		return true
	}
	return p.st.hasWay && d.gear == heals
}

// isOpen reports whether a deed is still worth doing in the state.
func (p *plan) isOpen(d *deed) bool {
	return p.st.variants[d] < variants && p.repeats(p.st, d) < mostRepeats
}

func (p *plan) isSought(g *goal) bool { return g != nil && g.run == nil && !g.isRuledOut }

// nearestGoal floods until it comes to a goal that is done by hand, or can get no farther.
func (p *plan) nearestGoal(ctx context.Context) (best *offer) {
	var open []*deed
	for _, g := range p.goals {
		d := g.deed
		if d != nil && p.isSought(g) && p.isOpen(d) && p.tries[try{d, reaches}] < mostTries[reaches] && p.postOf(p.st, d) != nil {
			open = append(open, d)
			for _, site := range p.postOf(p.st, d).sites {
				p.flood.at(site.Place).goal = d.manner != shoots
			}
		}
	}
	look := func(shots bool) bool {
		for _, d := range open {
			if shots || d.manner != shoots {
				if o := p.bestOffer(p.st, d, nil); o != nil && (best == nil || o.cost < best.cost) {
					best = o
				}
			}
		}
		return best != nil
	}
	// A little more of the flood may bring a better site.
	const more = 40
	seen := 0
	p.flood.spread(ctx, func(nav.Place) bool { seen++; return (seen == 1 || seen%more == 0) && look(false) })
	if best == nil {
		look(true)
	}
	return best
}

// vary returns the offer for the next variant of a deed that has not been tried in the state, or nil.
// The first is to be on or in what it moves, the second to be near that, and the last is the cheapest.
func (p *plan) vary(o *offer, r rank) *offer {
	const aboard, nearness = -20, 1.0 / 32 // seconds, and seconds for each map unit
	d := o.deed
	isNeeded := func(gate int32) bool {
		_, needed := p.needed[gate]
		return (needed || r > helps) && slices.Contains(d.moves, gate)
	}
	biases := [variants]func(*nav.Spot) float32{
		func(s *nav.Spot) float32 {
			if isNeeded(s.Gate) && s.Gate != o.post.gate || isNeeded(s.Carrier) {
				return aboard
			}
			return 0
		},
		func(s *nav.Spot) float32 {
			if i := slices.IndexFunc(d.moves, isNeeded); i >= 0 && r == helps {
				return float32(p.needed[d.moves[i]].Sub(s.At).Len() * nearness)
			}
			return 0
		},
	}
	p.flood.rewind()
	for ; p.isOpen(d) && p.tries[try{d, r}] < mostTries[r]; p.st.variants[d]++ {
		varied := p.bestOffer(p.st, d, biases[max(p.st.variants[d], p.repeats(p.st, d))%variants])
		if varied != nil && !slices.Contains(p.st.visited[d], varied.Place) {
			return varied
		}
	}
	return nil
}
