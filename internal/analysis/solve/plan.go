package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
)

// plan looks for a way to a goal as if every deed worked, and nothing was ever undone.
type plan struct {
	*search
	st *state
	// offers holds the first for each deed that the flood has come to.
	offers map[*deed]*offer
	// workers lists, for each gate, the offers that have released it.
	workers [][]*offer
	// needed holds the gates that the way counts on, each with where it first does, and helpful the deeds to begin with.
	needed  map[int32]geom.Vec
	helpful []*offer
	traced  map[*offer]bool
}

// newPlan starts the flood from a state. It returns nil if the player is nowhere.
func (s *search) newPlan(st *state) *plan {
	here := s.terrain.Where(st.run.World)
	if here == 0 {
		return nil
	}
	s.flood.reset(st)
	s.obstruct(st)
	s.flood.begin(here)
	return &plan{
		search: s, st: st, offers: map[*deed]*offer{}, workers: make([][]*offer, s.flood.armament()+1),
		needed: map[int32]geom.Vec{}, traced: map[*offer]bool{},
	}
}

// gather finds the offers for the deeds that the flood has newly come to.
func (p *plan) gather(ctx context.Context) (found []*offer) {
	isHurt := p.st.run.World.Player().Health < hurting
	for _, d := range p.deeds {
		p.flood.isShort = p.flood.isShort || ctx.Err() != nil
		if p.flood.isShort {
			break
		}
		if p.offers[d] == nil && (d.works() || d.gear != useless && (d.gear != heals || isHurt) || p.isSought(d.goal)) && p.isOpen(d) {
			if o := p.bestOffer(p.st, d, nil); o != nil {
				p.offers[d] = o
				found = append(found, o)
			}
		}
	}
	return found
}

// grow releases the gates that some offers work, and floods on.
func (p *plan) grow(ctx context.Context, offers []*offer) {
	p.flood.layer++
	for _, o := range offers {
		for _, gate := range o.deed.moves {
			poses := nav.AnyPose
			if len(p.gates[gate].Poses) > 1 && p.partOf(p.gates[gate].Ref).Original {
				poses &^= 1 << nav.Gone
			}
			p.workers[gate] = append(p.workers[gate], o)
			p.flood.release(gate, poses)
		}
		if o.deed.gear == arms && p.isStronger(o.deed) {
			p.workers[p.flood.armament()] = append(p.workers[p.flood.armament()], o)
			p.flood.release(p.flood.armament(), nav.AnyPose)
		}
		for _, gate := range o.deed.kills {
			p.workers[gate] = append(p.workers[gate], o)
			p.flood.release(gate, 1<<nav.Gone)
		}
	}
	p.flood.spread(ctx, func(nav.Place) bool { return false })
}

// isStronger reports whether his best shot would be, after a deed.
func (p *plan) isStronger(d *deed) bool {
	is, known := p.st.stronger[d.part.Class()]
	if !known {
		w := p.st.run.World.Clone()
		is = w.Give(d.part.Class()) == nil && hardestHit(w) > hardestHit(p.st.run.World)
		p.st.stronger[d.part.Class()] = is
	}
	return is
}

// protect lets the flood through perils, if he can get at anything that would help with them. It is the last resort.
func (p *plan) protect() bool {
	gate := p.flood.protection()
	if len(p.workers[gate]) > 0 || len(p.flood.parked[gate]) == 0 {
		return false
	}
	for _, d := range p.deeds {
		o := p.offers[d]
		if o == nil && d.gear == heals && p.isOpen(d) {
			o = p.bestOffer(p.st, d, nil)
		}
		if o != nil && (d.gear == protects || d.gear == heals && restores(p.st.run.World, d.who, p.flood.at(o.Place).hurt)) {
			p.workers[gate] = append(p.workers[gate], o)
		}
	}
	return len(p.workers[gate]) > 0 && p.flood.release(gate, nav.AnyPose)
}

// traceGoal finds what the cheapest goal that the flood has come to calls for, and reports whether there is one.
func (p *plan) traceGoal() bool {
	var best *offer
	var bestGoal *goal
	for _, d := range p.deeds {
		o := p.offers[d]
		if o == nil || best != nil && o.cost >= best.cost {
			continue
		}
		if p.isSought(d.goal) && p.tries[try{d, reaches}] < mostTries[reaches] {
			best = o
			bestGoal = nil
		} else if i := slices.IndexFunc(d.helps, p.isSought); i >= 0 && (d.helps[i].deed == nil || d.helps[i].part.Relays) {
			best = o
			bestGoal = d.helps[i]
		}
	}
	if best == nil {
		return false
	}
	p.trace(best)
	for _, d := range p.deeds {
		if o := p.offers[d]; o != nil && slices.Contains(d.helps, bestGoal) {
			p.trace(o)
		}
	}
	return true
}

// trace follows an offer back to the deeds that can be done now.
func (p *plan) trace(o *offer) {
	if p.traced[o] {
		return
	}
	p.traced[o] = true
	if o.layer == 0 {
		p.helpful = append(p.helpful, o)
	}
	p.eachHope(o, func(gate int32, from nav.Place) {
		if _, known := p.needed[gate]; !known {
			p.needed[gate] = p.terrain.At(from).At
		}
		for _, worker := range p.workers[gate] {
			p.trace(worker)
		}
	})
}

// eachHope visits the released gates that an offer counts on, in the order in which he comes to them.
func (p *plan) eachHope(o *offer, visit func(gate int32, from nav.Place)) {
	f := &p.flood
	for _, place := range f.path(o.Place) {
		if l := *f.at(place); l.isHoped {
			f.pass(l.from, &l.way, func(gate int32) { visit(gate, l.from) })
		}
	}
	spot := p.terrain.At(o.Place)
	if p.isTooTough(p.st, o.deed) {
		visit(f.armament(), o.Place)
	}
	f.meets(o.Needs, spot, f.at(o.Place).time, func(gate int32) { visit(gate, o.Place) })
}
