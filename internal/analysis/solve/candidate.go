package solve

import (
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
)

// A shot from farther than easyShotDistance costs a second for each shotUnitsPerSecond map units beyond that.
const easyShotDistance, shotUnitsPerSecond = 300, 150

// placement is a position of an action's entity, and the use points for the action there.
type placement struct {
	box       geom.Box
	origin    geom.Vec
	gate      int32
	usePoints []nav.UsePoint
	// For a shot, near lists the nodes close to the entity.
	near  []nav.NodeID
	shots shotCache
}

type placementKey struct {
	action *action
	origin geom.Vec
}

// placementOf returns where an action can be performed once the level has come to rest, or
// else now. It returns nil if the action is not possible at either time.
func (s *search) placementOf(st *state, act *action) *placement {
	const near, grid = 96, 32
	w := st.forecast.End
	e := act.target(w)
	if e == nil {
		w = st.run.World
		if act.target(w) == nil {
			return nil
		}
		e = act.target(w)
	}
	if s.isTooTough(st, act) && s.paths.relaxed[s.paths.weaponGate()] == 0 {
		return nil
	}
	key := placementKey{act, e.Origin}
	if e.IsMonster() {
		key.origin = geom.Vec{math.Round(e.Origin[0] / grid), math.Round(e.Origin[1] / grid), math.Round(e.Origin[2] / grid)}
	}
	if placed := s.placements[key]; placed != nil {
		return placed
	}
	placed := &placement{box: e.Bounds(), origin: e.Origin, gate: s.navGraph.GateOf(e.Ref)}
	switch {
	case act.kind == actionShoot:
		if e.IsSolidBox() && placed.gate != nav.NoGate {
			placed.origin = geom.Vec{}
		}
		placed.near = slices.Collect(s.navGraph.NodesIn(placed.box.Grown(geom.Vec{near, near, near})))
	case act.kind == actionBump && placed.gate != nav.NoGate:
		placed.usePoints = s.navGraph.BumpPoints(placed.gate, e.Origin)
	case act.kind == actionTelefrag:
		// The player has to wait outside the teleporter.
		zone := act.zone(w, e)
		for _, point := range s.navGraph.TouchPoints(zone.Grown(geom.Vec{16, 16})) {
			if at := s.navGraph.Node(point.Node).Origin; !zone.Grown(geom.Vec{6, 6, 6}).Contains(at) {
				point.Aim = zone.Inset(8).Nearest(at)
				placed.usePoints = append(placed.usePoints, point)
			}
		}
	default:
		placed.usePoints = s.navGraph.TouchPoints(act.zone(w, e))
	}
	s.placements[key] = placed
	return placed
}

// isTooTough reports whether an action is to kill a monster for which the player needs a better weapon.
func (s *search) isTooTough(st *state, act *action) bool {
	e := st.run.World.Resolve(act.handle)
	return act.kind == actionShoot && e != nil && e.IsMonster() && st.toughness(e) > diesToBestWeapon
}

// shotPoint returns the use point for a shot from a node, or nil.
func (s *search) shotPoint(placed *placement, id nav.NodeID) *nav.UsePoint {
	before := placed.shots.size()
	point := placed.shots.point(id, func() (nav.UsePoint, bool) {
		return s.navGraph.ShotPoint(id, placed.box, placed.gate, placed.origin)
	})
	s.navGraph.Charge(placed.shots.size() - before)
	return point
}

// candidate is an action, and a use point for it that the pathfinder has reached.
type candidate struct {
	nav.UsePoint
	action    *action
	placement *placement
	// cost is the path's cost plus the action's own, and wait is how long the player has to wait at the use point.
	cost, wait float32
	// layer is the pathfinder's layer when the candidate was found.
	layer uint16
}

// bestCandidate returns the cheapest candidate for an action, or nil. If bias is not nil, it
// adds to the cost of each node.
func (s *search) bestCandidate(st *state, act *action, bias func(*nav.Node) float32) *candidate {
	placed := s.placementOf(st, act)
	pf := &s.paths
	if placed == nil {
		return nil
	}
	best := candidate{action: act, placement: placed, cost: nav.Never, layer: pf.layer}
	price := func(id nav.NodeID) float32 {
		if bias != nil {
			return pf.label(id).cost + bias(s.navGraph.Node(id))
		}
		return pf.label(id).cost
	}
	if act.kind != actionShoot {
		for i := range placed.usePoints {
			if point := &placed.usePoints[i]; pf.isSettled(point.Node) {
				s.consider(st, &best, point, price(point.Node))
			}
		}
	}
	for _, ids := range [...][]nav.NodeID{placed.near, pf.vantagePoints} {
		for i := 0; i < len(ids) && act.kind == actionShoot; i++ {
			if id := ids[i]; pf.isSettled(id) && !placed.shots.isMiss(id) {
				at := s.navGraph.Node(id).Origin
				cost := price(id) + float32(max(placed.box.Nearest(at).Sub(at).Len()-easyShotDistance, 0)/shotUnitsPerSecond)
				if cost < best.cost && s.shotPoint(placed, id) != nil {
					s.consider(st, &best, s.shotPoint(placed, id), cost)
				}
			}
		}
	}
	if best.Node == 0 {
		return nil
	}
	return &best
}

// consider puts a use point into best, if it is cheaper than the use point there.
func (s *search) consider(st *state, best *candidate, point *nav.UsePoint, cost float32) {
	node := s.navGraph.Node(point.Node)
	pf := &s.paths
	if point.Jump {
		cost += hopCost
	}
	if node.Kind == nav.Air || node.Kind == nav.Slope || node.IsHazard() {
		// The player may not get away from such a node.
		cost += riskCost
	}
	if cost >= best.cost || st.hasFailedAt(best.action, node.Origin) {
		return
	}
	arrival := pf.label(point.Node).time
	when, blocker := pf.whenMet(point.Preconditions, node, arrival, func(int32) {})
	if blocker == nav.NoGate && cost+when-arrival < best.cost {
		best.UsePoint = *point
		best.cost = cost + when - arrival
		best.wait = when - arrival
	}
}
