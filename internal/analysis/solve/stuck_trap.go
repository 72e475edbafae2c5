package solve

import (
	"cmp"
	"maps"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
)

// This file works out the cause of a soft-lock.

// trap is a soft-lock and its cause.
type trap struct {
	*suspect
	// obstacle is what keeps the player from the goal, or nil if no way would lead there even with every gate open.
	obstacle *wiring.Node
	// isDeadly tells that the only way on would kill him.
	isDeadly bool
	// lost lists what he would have needed for that, and loss says what has become of it.
	lost []*wiring.Node
	loss string
	// culprit is the gate whose move has cut him off, or nil.
	culprit *wiring.Node
	// nodes lists where he can still go, and zones their zones.
	nodes   []nav.NodeID
	zones   map[nav.ZoneID]bool
	terrain *terrain
	// isPromising tells that the search for a way out has had a plan, and isProved that there can be none.
	isPromising, isProved bool

	finding   finding.Finding
	isIgnored bool
	ticks     int // how long the way in is
}

// newTrap works out why a search has found no way out of a suspect. It returns nil if the player can only die there.
func (x *explorer) newTrap(s *suspect, escape *search) *trap {
	t := &trap{suspect: s, terrain: s.terrain, zones: map[nav.ZoneID]bool{}, ticks: s.run.World.Ticks()}
	t.isPromising = escape.best != nil && escape.best.hasPlan && escape.failures > 0
	if d := escape.newDiagnosis(x.ctx); d != nil {
		x.findCause(t, d)
	}
	x.paths.state = nil
	if !x.focus(s.state) {
		return nil
	}
	for id := nav.NodeID(1); int(id) < x.navGraph.Len(); id++ {
		if x.paths.isSettled(id) {
			t.zones[x.zonesOf(t.terrain).Of(id)] = true
			if node := x.navGraph.Node(id); node.Kind != nav.Air && !node.IsHazard() {
				t.nodes = append(t.nodes, id)
			}
		}
	}
	if x.isPerch(t) {
		return nil
	}
	return t
}

// isPerch reports whether a trap is only a rim above what kills. All that the player can do there is to fall off.
func (x *explorer) isPerch(t *trap) bool {
	zones := x.zonesOf(t.terrain)
	isDeadly := func(p nav.Passage) bool { return x.navGraph.Node(zones.Nodes(p.To)[0]).IsHazard() }
	for _, zone := range slices.Sorted(maps.Keys(t.zones)) {
		if slices.ContainsFunc(zones.Passages(zone), isDeadly) {
			return !x.hasRoom(t.nodes)
		}
	}
	return false
}

// hasRoom reports whether any of some nodes is a good step away from all those that are at an edge or a wall.
func (x *explorer) hasRoom(nodes []nav.NodeID) bool {
	const step = 28 // map units
	borders := slices.DeleteFunc(slices.Clone(nodes), func(id nav.NodeID) bool {
		return !x.navGraph.IsBorder(x.navGraph.Node(id))
	})
	return slices.ContainsFunc(nodes, func(id nav.NodeID) bool {
		return !slices.ContainsFunc(borders, func(border nav.NodeID) bool {
			return x.navGraph.Node(border).Origin.Sub(x.navGraph.Node(id).Origin).Len() < step
		})
	})
}

// findCause fills in a trap's obstacle, losses and culprit.
func (x *explorer) findCause(t *trap, d *diagnosis) {
	g := slices.MinFunc(x.goals, func(a, b *goal) int { return cmp.Compare(d.distance(a), d.distance(b)) })
	var causes []*wiring.Node
	gate, found := nav.NoGate, false
	if g.action != nil && g.action.target(d.state.run.World) != nil {
		gate, found = d.nearestGate(g.action)
	} else {
		t.obstacle = g.entity
		causes = x.upstream([]*wiring.Node{g.entity}, x.mode)
	}
	switch {
	case !found && t.obstacle == nil, gate == nav.NoGate:
	case int(gate) >= len(x.gates):
		t.obstacle = g.entity
		t.isDeadly = gate == d.paths.protectionGate()
		if t.isDeadly && t.from.needs(gate) {
			causes = x.itemsOf(itemProtection, itemHealth)
		} else if t.from.needs(gate) {
			causes = x.itemsOf(itemWeapon)
		}
	default:
		t.obstacle = x.doorOf(gate)
		causes = append(slices.Clip(x.causes[gate]), t.obstacle)
		if slices.ContainsFunc(causes, func(cause *wiring.Node) bool { return x.isTooToughIn(t, cause) }) {
			causes = append(causes, x.itemsOf(itemWeapon)...)
		}
		if t.history.moved[gate] {
			t.culprit = t.obstacle
		}
	}
	x.findLosses(t, causes)
	for _, entity := range t.lost {
		if act := x.actionOf[entity]; act != nil && t.culprit == nil {
			if gate, _ := d.nearestGate(act); gate != nav.NoGate && int(gate) < len(x.gates) && t.history.moved[gate] {
				t.culprit = x.doorOf(gate)
			}
		}
	}
}

// itemsOf lists the items of some kinds.
func (p *problem) itemsOf(kinds ...itemKind) (items []*wiring.Node) {
	for _, act := range p.actions {
		if slices.Contains(kinds, act.itemKind) {
			items = append(items, act.entity)
		}
	}
	return items
}

// isTooToughIn reports whether an entity is a monster that the player has no weapon for in a trap.
func (x *explorer) isTooToughIn(t *trap, entity *wiring.Node) bool {
	return x.actionOf[entity] != nil && x.isTooTough(t.state, x.actionOf[entity])
}

// doorOf returns a gate's entity, or the first door of its group, since the leaves of a door are one thing.
func (x *explorer) doorOf(gate int32) *wiring.Node {
	entity := x.entityOf(x.gates[gate].Ref)
	if group := entity.Group(x.mode); group != nil {
		return group.Doors[0]
	}
	return entity
}

// findLosses fills in which of some entities a trap has lost since the station before it, and how.
func (x *explorer) findLosses(t *trap, entities []*wiring.Node) {
	var robbed, leftBehind, spent, removed, keys []*wiring.Node
	isSeen := map[*wiring.Node]bool{}
	for _, entity := range entities {
		if isSeen[entity] || x.isTooToughIn(t, entity) {
			continue
		}
		isSeen[entity] = true
		act := x.actionOf[entity]
		isRemoved := t.lacks(entity) && !t.from.lacks(entity)
		isLost := t.from.isInProspect[act] && !t.isInProspect[act]
		switch {
		case isRemoved && (isLost && !t.history.performed[act] || entity == t.obstacle):
			robbed = append(robbed, entity)
		case act != nil && act.isItem() && act.target(t.forecast.End) == nil &&
			(t.isDeadly && isLost || x.hasSpentKey(t.station, t.from, t.history)):
			keys = append(keys, entity)
		case isLost && t.history.performed[act] && act.target(t.forecast.End) == nil:
			spent = append(spent, entity)
		case isRemoved:
			removed = append(removed, entity)
		case isLost && entity != t.obstacle && !x.isLock(act):
			leftBehind = append(leftBehind, entity)
		}
	}
	switch {
	case len(robbed) > 0:
		t.lost, t.loss = robbed, agree(robbed, "is", "are")+" gone"
	case len(leftBehind) > 0 && x.actionOf[leftBehind[0]].isItem():
		t.lost, t.loss = leftBehind, "cannot be fetched"
	case len(leftBehind) > 0:
		t.lost, t.loss = leftBehind, "cannot be reached"
	case len(keys) > 0:
		t.lost, t.loss = keys, agree(keys, "is", "are")+" used up"
	case len(spent) > 0 && (x.actionOf[spent[0]].isItem() || spent[0].Role == classes.Monster):
		t.lost, t.loss = spent, agree(spent, "fires", "fire")+" only once"
	case len(spent) > 0:
		t.lost, t.loss = spent, agree(spent, "does", "do")+" not work again"
	case len(removed) > 0:
		t.lost, t.loss = removed, agree(removed, "is", "are")+" gone"
	}
}

// blamed returns the entity that a trap's finding is about, or nil if the cause is the level's shape alone.
func (x *explorer) blamed(t *trap) *wiring.Node {
	switch {
	case t.culprit != nil:
		return t.culprit
	case t.how.action != nil && (t.how.place == nil || len(t.lost) == 0):
		return t.how.action.entity
	case len(t.lost) > 0:
		return t.lost[0]
	case t.how.place != nil && t.how.place.entrance.Transport != nav.NoGate:
		return x.entityOf(x.gates[t.how.place.entrance.Transport].Ref)
	case t.isDeadly:
		return nil
	}
	return t.obstacle
}
