package solve

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/base/mix"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file finds the places from which no way leads back.

// layout is the zones that the player can get to in a state, and how they are joined once the level is at rest.
type layout struct {
	state *state
	zones *nav.Zones
	home  nav.ZoneID
	// onward and backward list the zones that each zone leads to, and those that lead to it.
	onward, backward map[nav.ZoneID][]nav.ZoneID
	// places lists the zones in which he can stay and that do not lead home, those that lead least far first.
	places []*place
	// isWalkedTo marks the zones that he gets to with no jump, and isTrap those that have been found to be soft-locks.
	isWalkedTo, isTrap map[nav.ZoneID]bool
}

// place is a zone in which the player can stay, with all that it leads to.
type place struct {
	zone nav.ZoneID
	// reach holds the zones that it leads to, of which firstZone has the lowest number.
	reach     map[nav.ZoneID]bool
	firstZone nav.ZoneID
	// hash tells it from other places, and from itself with other things to do in it.
	hash uint64
	// node is where the player is to go, and task how.
	node nav.NodeID
	task *bot.Task
	// entrance is the first edge of the path from which no way leads back, and entranceAt where that starts.
	entrance   nav.Edge
	entranceAt geom.Vec
}

// newLayout returns the layout of the state whose paths the pathfinder has.
func (x *explorer) newLayout(st *state) *layout {
	l := &layout{
		state:    st,
		zones:    x.zonesOf(st.terrain),
		home:     x.keyOf(st).zone,
		onward:   map[nav.ZoneID][]nav.ZoneID{},
		backward: map[nav.ZoneID][]nav.ZoneID{},
		isTrap:   map[nav.ZoneID]bool{},
	}
	reached, stops := x.findStops(l)
	l.link(reached)
	l.findWalks(reached)
	leadsHome := spread(l.backward, l.home)
	isCovered := map[nav.ZoneID]bool{}
	for _, zone := range reached {
		if stops[zone] == 0 || leadsHome[zone] || isCovered[zone] {
			continue
		}
		p := &place{zone: zone, node: stops[zone], reach: spread(l.onward, zone), firstZone: zone}
		// Zones that lead to each other are one place, and he goes to the largest.
		for other := range spread(l.backward, zone) {
			isCovered[other] = isCovered[other] || p.reach[other]
			if p.reach[other] && stops[other] != 0 && l.isLarger(other, p.zone) {
				p.zone = other
				p.node = stops[other]
			}
		}
		x.describe(l, p)
		l.places = append(l.places, p)
	}
	slices.SortStableFunc(l.places, func(a, b *place) int { return cmp.Compare(len(a.reach), len(b.reach)) })
	return l
}

func (l *layout) isLarger(a, b nav.ZoneID) bool {
	return cmp.Or(cmp.Compare(len(l.zones.Nodes(a)), len(l.zones.Nodes(b))), cmp.Compare(b, a)) > 0
}

// findStops lists the zones that the pathfinder has reached, and returns for each the best node to stay at, if any.
func (x *explorer) findStops(l *layout) (reached []nav.ZoneID, stops map[nav.ZoneID]nav.NodeID) {
	// A node is the better for being away from walls and ledges, by so many seconds.
	const borderPenalty = 2
	pf, end := &x.paths, l.state.forecast.End
	stops = map[nav.ZoneID]nav.NodeID{}
	cost := func(id nav.NodeID) float32 {
		if x.navGraph.IsBorder(x.navGraph.Node(id)) {
			return pf.label(id).cost + borderPenalty
		}
		return pf.label(id).cost
	}
	var last nav.ZoneID
	for id := nav.NodeID(1); int(id) < x.navGraph.Len(); id++ {
		if !pf.isSettled(id) {
			continue
		}
		zone := l.zones.Of(id)
		if zone != last {
			if _, isListed := stops[zone]; !isListed {
				stops[zone] = 0
				reached = append(reached, zone)
			}
			last = zone
		}
		if zone == l.home {
			continue
		}
		node := x.navGraph.Node(id)
		if best := stops[zone]; (best == 0 || cost(id) < cost(best)) && x.isSafe(l.state, node) &&
			x.navGraph.AreMet(end, node.Preconditions, nav.NoGate, 0) {
			stops[zone] = id
		}
	}
	return reached, stops
}

// link finds the open passages from some zones, and from all that those lead to. A way back does not count if it is
// through anything that hurts.
func (l *layout) link(from []nav.ZoneID) {
	graph := l.state.terrain.navGraph
	isQueued := map[nav.ZoneID]bool{}
	for _, zone := range from {
		isQueued[zone] = true
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		zone := queue[0]
		passages := l.zones.Passages(zone)
		for i := range passages {
			to := passages[i].To
			if graph.Node(l.zones.Nodes(to)[0]).IsHazard() || !l.zones.IsOpen(&passages[i], l.state.forecast) {
				continue
			}
			l.onward[zone] = append(l.onward[zone], to)
			l.backward[to] = append(l.backward[to], zone)
			if !isQueued[to] {
				isQueued[to] = true
				queue = append(queue, to)
			}
		}
	}
}

// findWalks marks those of some zones that the player gets to with no jump.
func (l *layout) findWalks(reached []nav.ZoneID) {
	walks := map[nav.ZoneID][]nav.ZoneID{}
	for _, zone := range reached {
		for _, passage := range l.zones.Passages(zone) {
			if passage.Kind != nav.Jump && passage.Kind != nav.Hop {
				walks[zone] = append(walks[zone], passage.To)
			}
		}
	}
	l.isWalkedTo = spread(walks, l.home)
}

// spread returns a zone and all that some links lead to from it.
func spread(links map[nav.ZoneID][]nav.ZoneID, from nav.ZoneID) map[nav.ZoneID]bool {
	found := map[nav.ZoneID]bool{from: true}
	for queue := []nav.ZoneID{from}; len(queue) > 0; queue = queue[1:] {
		for _, to := range links[queue[0]] {
			if !found[to] {
				found[to] = true
				queue = append(queue, to)
			}
		}
	}
	return found
}

// describe fills in a place's hash, and the way there.
func (x *explorer) describe(l *layout, p *place) {
	box := geom.EmptyBox()
	for zone := range p.reach {
		p.firstZone = min(p.firstZone, zone)
		p.hash += mix.Add(0, uint64(zone))
	}
	for _, id := range l.zones.Nodes(p.zone) {
		box = box.Union(geom.BoxAround(x.navGraph.Node(id).Origin))
	}
	end := l.state.forecast.End
	for i, act := range x.actions {
		if e := end.Resolve(act.handle); isStep(act) && e != nil && act.zone(end, e).Touches(box) && act.target(end) != nil {
			p.hash = mix.Add(p.hash, uint64(i))
		}
	}
	p.task = x.detach(x.taskToStay(p.node))
	leadsBack := spread(l.backward, l.home)
	from := p.task.From
	for _, s := range p.task.Steps {
		node := x.navGraph.Node(from)
		// A way through the air, or through a door that is open for the moment, begins where he last stood.
		if leadsBack[l.zones.Of(from)] && (node.Kind == nav.Floor || node.Kind == nav.Water) || from == p.task.From {
			p.entrance = s.Edge
			p.entranceAt = node.Origin
		}
		from = s.To
	}
}

// taskToStay returns the task of going to a node, and no farther.
func (x *explorer) taskToStay(id nav.NodeID) *bot.Task {
	const near = 6
	at := x.navGraph.Node(id).Origin
	task := x.taskTo(nav.UsePoint{Node: id, Aim: at})
	task.IsReady = func(*sim.World) bool { return true }
	task.IsDone = func(w *sim.World, events []record.Event) bool {
		origin := w.Player().Origin
		return nav.HorizontalDistance(origin, at) < near && math.Abs(origin[2]-at[2]) < sim.StepHeight || x.isOver(w, events)
	}
	return task
}

// visitPlaces takes the player to each place of a layout that does not lead to a safe one. The layout's state is a
// station's, or has come from it by a step.
func (x *explorer) visitPlaces(from *station, l *layout, how step, c *claims) {
	isSafe := map[nav.ZoneID]bool{}
	isLater := map[nav.ZoneID]bool{}
	if l.state != from.state {
		// Things still move. What he can get to once they have stopped is judged from there.
		isLater = spread(l.onward, l.home)
	}
	for _, p := range l.places {
		if isSafe[p.zone] || isLater[p.zone] || l.isTrap[p.zone] || x.isSpent(c) || x.isCutShort() {
			continue
		}
		if x.isKnownTrap(p, l) {
			maps.Copy(l.isTrap, p.reach)
			continue
		}
		if c.claimPlace(p) && !x.tryPlace(from, l, p, how, c) {
			continue
		}
		maps.Copy(isSafe, spread(l.backward, p.zone))
	}
}

// tryPlace takes the player to a place, and goes on from there. It reports whether he can finish from there.
func (x *explorer) tryPlace(from *station, l *layout, p *place, how step, c *claims) bool {
	run := x.carryOut(l.state, p.task, errandKey{zone: p.zone}, func() *bot.Task {
		if !x.paths.isSettled(p.node) {
			return nil
		}
		return x.taskToStay(p.node)
	})
	if run == nil {
		return false
	}
	if !run.World.IsPlaying() {
		return true
	}
	x.survey.Places++
	how.place = p
	isDashBack := l.state != from.state && p.reach[from.key.zone]
	how.isLeap = how.isLeap || !l.isWalkedTo[p.zone] || isDashBack
	traps := len(x.traps)
	next, isSafe := x.judge(from, x.newState(x.ctx, run, nil), how)
	if !isSafe && (len(x.traps) > traps || x.isKnownTrap(p, l)) {
		maps.Copy(l.isTrap, p.reach)
	}
	if next != nil {
		x.visit(next, c)
	}
	return isSafe
}
