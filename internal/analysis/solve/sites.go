package solve

import (
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// A shot from farther off than easyShot costs a second for each shotCost beyond.
const easyShot, shotCost = 300, 150

// post is where a deed's entity is, and the sites from which the deed can be done there.
type post struct {
	box    geom.Box
	origin geom.Vec
	gate   int32
	sites  []nav.Site
	// Of a shot: the places near it, and for each place 0 until it has been looked at, -1, or else its site's number from 1.
	near   []nav.Place
	sights []int32
}

type postKey struct {
	deed *deed
	at   geom.Vec
}

// postOf returns where a deed can be done, now or once the level has come to rest, or nil.
func (s *search) postOf(st *state, d *deed) *post {
	const near, grid = 96, 32
	w := st.forecast.End
	e := d.mark(w)
	if e == nil {
		w = st.run.World
		if d.mark(w) == nil {
			return nil
		}
		e = d.mark(w)
	}
	if s.isTooTough(st, d) && s.flood.released[s.flood.armament()] == 0 {
		return nil
	}
	key := postKey{d, e.Origin}
	if e.Monster {
		key.at = geom.Vec{math.Round(e.Origin[0] / grid), math.Round(e.Origin[1] / grid), math.Round(e.Origin[2] / grid)}
	}
	if p := s.posts[key]; p != nil {
		return p
	}
	p := &post{box: e.Bounds(), origin: e.Origin, gate: s.terrain.GateOf(e.Ref)}
	switch {
	case d.manner == shoots:
		if e.Solid == sim.Block && p.gate != nav.NoGate {
			p.origin = geom.Vec{}
		}
		p.near = slices.Collect(s.terrain.Within(p.box.Grown(geom.Vec{near, near, near})))
	case d.manner == bumps && p.gate != nav.NoGate:
		p.sites = s.terrain.Bumping(p.gate, e.Origin)
	case d.manner == frags:
		// He has to wait outside.
		zone := d.zone(w, e)
		for _, site := range s.terrain.Touching(zone.Grown(geom.Vec{16, 16})) {
			if at := s.terrain.At(site.Place).At; !zone.Grown(geom.Vec{6, 6, 6}).Contains(at) {
				site.Aim = zone.Inset(8).Nearest(at)
				p.sites = append(p.sites, site)
			}
		}
	default:
		p.sites = s.terrain.Touching(d.zone(w, e))
	}
	s.posts[key] = p
	return p
}

// isTooTough reports whether a deed is to kill what he needs a better weapon for.
func (s *search) isTooTough(st *state, d *deed) bool {
	e := st.run.World.Find(d.who)
	return d.manner == shoots && e != nil && e.Monster && st.toughness(e) > mortal
}

// sighting returns the site for a shot from a place, or nil.
func (s *search) sighting(p *post, place nav.Place) *nav.Site {
	if int(place) >= len(p.sights) {
		p.sights = append(p.sights, make([]int32, s.terrain.Len()-len(p.sights))...)
	}
	if p.sights[place] == 0 {
		p.sights[place] = -1
		if site, ok := s.terrain.Sighting(place, p.box, p.gate, p.origin); ok {
			p.sites = append(p.sites, site)
			p.sights[place] = int32(len(p.sites))
		}
	}
	if p.sights[place] < 0 {
		return nil
	}
	return &p.sites[p.sights[place]-1]
}

// offer is a site that the flood has come to.
type offer struct {
	nav.Site
	deed *deed
	post *post
	// cost is with what the deed itself costs there, and wait is how long he has to wait for it.
	cost, wait float32
	// layer is that of the flood when it was found.
	layer uint16
}

// bestOffer returns the cheapest for a deed, with a bias for each spot, or nil. The bias may be nil.
func (s *search) bestOffer(st *state, d *deed, bias func(*nav.Spot) float32) *offer {
	p := s.postOf(st, d)
	f := &s.flood
	if p == nil {
		return nil
	}
	best := offer{deed: d, post: p, cost: nav.Never, layer: f.layer}
	price := func(place nav.Place) float32 {
		if bias != nil {
			return f.at(place).cost + bias(s.terrain.At(place))
		}
		return f.at(place).cost
	}
	if d.manner != shoots {
		for i := range p.sites {
			if site := &p.sites[i]; f.isSettled(site.Place) {
				s.consider(st, &best, site, price(site.Place))
			}
		}
	}
	for _, places := range [...][]nav.Place{p.near, f.lookouts} {
		for i := 0; i < len(places) && d.manner == shoots; i++ {
			if place := places[i]; f.isSettled(place) && (int(place) >= len(p.sights) || p.sights[place] >= 0) {
				at := s.terrain.At(place).At
				cost := price(place) + float32(max(p.box.Nearest(at).Sub(at).Len()-easyShot, 0)/shotCost)
				if cost < best.cost && s.sighting(p, place) != nil {
					s.consider(st, &best, s.sighting(p, place), cost)
				}
			}
		}
	}
	if best.Place == 0 {
		return nil
	}
	return &best
}

// consider makes a site the best offer, if it is better.
func (s *search) consider(st *state, best *offer, site *nav.Site, cost float32) {
	spot := s.terrain.At(site.Place)
	f := &s.flood
	if site.Jump {
		cost += hopCost
	}
	if spot.Footing == nav.Air || spot.Footing == nav.Slope || spot.IsPerilous() {
		// He may not get away from there.
		cost += hardCost
	}
	if cost >= best.cost || st.hasFailedAt(best.deed, spot.At) {
		return
	}
	arrival := f.at(site.Place).time
	when, blame := f.meets(site.Needs, spot, arrival, func(int32) {})
	if blame == nav.NoGate && cost+when-arrival < best.cost {
		best.Site = *site
		best.cost = cost + when - arrival
		best.wait = when - arrival
	}
}
