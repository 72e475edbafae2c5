package solve

import (
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// A shot from farther off than easyShotDistance costs a second for each shotUnitsPerSecond beyond.
const easyShotDistance, shotUnitsPerSecond = 300, 150

// placement is where a deed's entity is, and the sites from which the deed can be done there.
type placement struct {
	box       geom.Box
	origin    geom.Vec
	gate      int32
	usePoints []nav.UsePoint
	// Of a shot: the places near it, and for each place 0 until it has been looked at, -1, or else its site's number from 1.
	near      []nav.NodeID
	shotIndex []int32
}

type placementKey struct {
	action *action
	origin geom.Vec
}

// placementOf returns where a deed can be done, now or once the level has come to rest, or nil.
func (s *search) placementOf(st *state, d *action) *placement {
	const near, grid = 96, 32
	w := st.forecast.End
	e := d.target(w)
	if e == nil {
		w = st.run.World
		if d.target(w) == nil {
			return nil
		}
		e = d.target(w)
	}
	if s.isTooTough(st, d) && s.paths.relaxed[s.paths.weaponGate()] == 0 {
		return nil
	}
	key := placementKey{d, e.Origin}
	if e.Monster {
		key.origin = geom.Vec{math.Round(e.Origin[0] / grid), math.Round(e.Origin[1] / grid), math.Round(e.Origin[2] / grid)}
	}
	if p := s.placements[key]; p != nil {
		return p
	}
	p := &placement{box: e.Bounds(), origin: e.Origin, gate: s.navGraph.GateOf(e.Ref)}
	switch {
	case d.kind == actionShoot:
		if e.Solid == sim.SolidBBox && p.gate != nav.NoGate {
			p.origin = geom.Vec{}
		}
		p.near = slices.Collect(s.navGraph.NodesIn(p.box.Grown(geom.Vec{near, near, near})))
	case d.kind == actionBump && p.gate != nav.NoGate:
		p.usePoints = s.navGraph.BumpPoints(p.gate, e.Origin)
	case d.kind == actionTelefrag:
		// He has to wait outside.
		zone := d.zone(w, e)
		for _, site := range s.navGraph.TouchPoints(zone.Grown(geom.Vec{16, 16})) {
			if at := s.navGraph.Node(site.Node).Origin; !zone.Grown(geom.Vec{6, 6, 6}).Contains(at) {
				site.Aim = zone.Inset(8).Nearest(at)
				p.usePoints = append(p.usePoints, site)
			}
		}
	default:
		p.usePoints = s.navGraph.TouchPoints(d.zone(w, e))
	}
	s.placements[key] = p
	return p
}

// isTooTough reports whether a deed is to kill what he needs a better weapon for.
func (s *search) isTooTough(st *state, d *action) bool {
	e := st.run.World.Resolve(d.ident)
	return d.kind == actionShoot && e != nil && e.Monster && st.toughness(e) > diesToBestWeapon
}

// shotPoint returns the site for a shot from a place, or nil.
func (s *search) shotPoint(p *placement, place nav.NodeID) *nav.UsePoint {
	if int(place) >= len(p.shotIndex) {
		p.shotIndex = append(p.shotIndex, make([]int32, s.navGraph.Len()-len(p.shotIndex))...)
	}
	if p.shotIndex[place] == 0 {
		p.shotIndex[place] = -1
		if site, ok := s.navGraph.ShotPoint(place, p.box, p.gate, p.origin); ok {
			p.usePoints = append(p.usePoints, site)
			p.shotIndex[place] = int32(len(p.usePoints))
		}
	}
	if p.shotIndex[place] < 0 {
		return nil
	}
	return &p.usePoints[p.shotIndex[place]-1]
}

// candidate is a site that the flood has come to.
type candidate struct {
	nav.UsePoint
	action    *action
	placement *placement
	// cost is with what the deed itself costs there, and wait is how long he has to wait for it.
	cost, wait float32
	// layer is that of the flood when it was found.
	layer uint16
}

// bestCandidate returns the cheapest for a deed, with a bias for each spot, or nil. The bias may be nil.
func (s *search) bestCandidate(st *state, d *action, bias func(*nav.Node) float32) *candidate {
	p := s.placementOf(st, d)
	f := &s.paths
	if p == nil {
		return nil
	}
	best := candidate{action: d, placement: p, cost: nav.Never, layer: f.layer}
	price := func(place nav.NodeID) float32 {
		if bias != nil {
			return f.label(place).cost + bias(s.navGraph.Node(place))
		}
		return f.label(place).cost
	}
	if d.kind != actionShoot {
		for i := range p.usePoints {
			if site := &p.usePoints[i]; f.isSettled(site.Node) {
				s.consider(st, &best, site, price(site.Node))
			}
		}
	}
	for _, places := range [...][]nav.NodeID{p.near, f.vantagePoints} {
		for i := 0; i < len(places) && d.kind == actionShoot; i++ {
			if place := places[i]; f.isSettled(place) && (int(place) >= len(p.shotIndex) || p.shotIndex[place] >= 0) {
				at := s.navGraph.Node(place).Origin
				cost := price(place) + float32(max(p.box.Nearest(at).Sub(at).Len()-easyShotDistance, 0)/shotUnitsPerSecond)
				if cost < best.cost && s.shotPoint(p, place) != nil {
					s.consider(st, &best, s.shotPoint(p, place), cost)
				}
			}
		}
	}
	if best.Node == 0 {
		return nil
	}
	return &best
}

// consider makes a site the best offer, if it is better.
func (s *search) consider(st *state, best *candidate, site *nav.UsePoint, cost float32) {
	spot := s.navGraph.Node(site.Node)
	f := &s.paths
	if site.Jump {
		cost += hopCost
	}
	if spot.Kind == nav.Air || spot.Kind == nav.Slope || spot.IsHazard() {
		// He may not get away from there.
		cost += riskCost
	}
	if cost >= best.cost || st.hasFailedAt(best.action, spot.Origin) {
		return
	}
	arrival := f.label(site.Node).time
	when, blame := f.whenMet(site.Preconditions, spot, arrival, func(int32) {})
	if blame == nav.NoGate && cost+when-arrival < best.cost {
		best.UsePoint = *site
		best.cost = cost + when - arrival
		best.wait = when - arrival
	}
}
