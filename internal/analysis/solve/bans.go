package solve

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// What things cost, in seconds of running.
const (
	monsterCost = 0.4 // of a spot that one stands on
	toughCost   = 2   // likewise, if the shotgun does not kill it
	doubtCost   = 4   // of a way that has failed at another time
	shunCost    = 5   // of a spot in a trigger that has spoilt a plan
)

// ban keeps the flood off a way that has failed, and off those like it.
type ban struct {
	from, to geom.Vec
	move     nav.Move
	radius   float64
	// holder is the state in which it holds, or nil for all. In the others it only adds to the cost.
	holder *state
}

// addBan remembers a failure. Where failures pile up, each rules out more.
func (s *search) addBan(from, to *nav.Spot, move nav.Move, holder *state) {
	const near = 96
	b := ban{from.At, to.At, move, 1, holder}
	if move != nav.Walk && move != nav.Swim {
		b.radius = s.terrain.Step * 1.1
	}
	for _, old := range s.bans {
		if (old.holder == nil || old.holder == holder) && old.move == move && old.from.Sub(b.from).Len() < near && old.to.Sub(b.to).Len() < near {
			b.radius = min(b.radius+s.terrain.Step/2, near)
		}
	}
	s.bans = append(s.bans, b)
}

// suspicion returns what a way costs for those like it that have failed.
func (f *flood) suspicion(from *nav.Spot, way *nav.Way) (cost float32) {
	to := f.t.At(way.To).At
	for i := range f.bans {
		switch b := &f.bans[i]; {
		case b.move != way.Move, b.to.Sub(to).Len() > b.radius, b.from.Sub(from.At).Len() > b.radius+f.t.Step:
		case b.holder == nil || b.holder == f.state:
			return nav.Never
		default:
			cost = doubtCost
		}
	}
	return cost
}

// obstruct marks, before a flood, the places that he is to keep away from.
func (s *search) obstruct(st *state) {
	f, w := &s.flood, st.run.World
	mark := func(box geom.Box, set func(*label)) {
		for p := range s.terrain.Within(box) {
			set(f.at(p))
		}
	}
	f.bans = append(f.bans, s.bans...)
	for _, b := range s.bans {
		mark(geom.BoxAround(b.to).Grown(geom.Vec{b.radius, b.radius, b.radius}), func(l *label) { l.isSuspect = true })
	}
	guard := func(who sim.Ident, box geom.Box) {
		if e := w.Find(who); e != nil && e.Solid == sim.Block {
			toll := float32(monsterCost)
			toughness := st.toughness(e)
			if toughness != soft {
				toll = toughCost
			}
			mark(nav.Around(box), func(l *label) { l.toll, l.isGuarded = toll, l.isGuarded || toughness == proof })
		}
	}
	for e := range st.forecast.End.After(sim.Player) {
		if now := w.Find(e.Ident()); e.Monster && e.Solid == sim.Block && now != nil && now.Seeks == sim.Worldspawn {
			guard(e.Ident(), e.Bounds())
		}
	}
	for _, b := range slices.Concat(s.sentries, st.blockers) {
		guard(b.Who, b.Box)
	}
	for _, d := range st.shunned {
		if e := d.mark(w); e != nil {
			mark(d.zone(w, e), func(l *label) { l.toll = shunCost })
		}
	}
	// An exit is no way to anywhere else.
	for _, d := range s.exits {
		if e := d.mark(w); e != nil && (d.goal == nil || d.goal.run != nil) {
			mark(d.zone(w, e), func(l *label) { l.isBarred = true })
		}
	}
}
