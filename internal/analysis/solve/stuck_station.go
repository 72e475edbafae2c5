package solve

import (
	"maps"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file works out what a state has in prospect, and whether that is less than an earlier state had.

// fullHealth is the least health that a state is judged with. A player who is merely too hurt to go on can only die.
const fullHealth = 100

// station is a state, and what the relaxed plan shows of it.
type station struct {
	*state
	key stateKey
	// isAtHand marks the actions that the player can get to now, and isInProspect those that he can get to if every
	// action works.
	isAtHand, isInProspect map[*action]bool
	// hasWay tells that the relaxed plan reaches a goal, and needed holds the gates that it counts on.
	hasWay bool
	needed map[int32]geom.Vec
}

// needs reports whether the station's relaxed plan counts on a gate.
func (s *station) needs(gate int32) bool {
	_, isNeeded := s.needed[gate]
	return isNeeded
}

// lacks reports whether an entity is gone from the station's level, once that has come to rest.
func (s *station) lacks(entity *wiring.Node) bool {
	e, _ := s.forecast.End.EntityOf(entity.Entity)
	return e == nil
}

// newStation returns the station of a run. It is nil if the player is near no node, or the search has been cut short.
func (x *explorer) newStation(run *bot.Run) *station { return x.stationOf(x.newState(x.ctx, run, nil)) }

func (x *explorer) stationOf(st *state) *station {
	p := x.findPaths(st)
	if p == nil {
		return nil
	}
	s := &station{state: st, key: x.keyOf(st), isAtHand: map[*action]bool{}, isInProspect: map[*action]bool{}}
	next := p.findCandidates(x.ctx)
	for _, cand := range next {
		s.isAtHand[cand.action] = true
	}
	for !x.paths.isAborted {
		if !s.hasWay && p.traceGoal() {
			s.hasWay = true
			s.needed = maps.Clone(p.needed)
		}
		if len(next) == 0 && !p.relaxHazards() {
			break
		}
		p.addLayer(x.ctx, next)
		next = p.findCandidates(x.ctx)
	}
	for act := range p.candidates {
		s.isInProspect[act] = true
		if isStep(act) {
			x.offered[act] = true
		}
	}
	x.paths.dropRelaxations()
	if x.paths.isAborted {
		return nil
	}
	return s
}

// findPaths runs the pathfinder to every node that the player can get to in a state. It returns nil as newPlan does.
func (x *explorer) findPaths(st *state) *relaxedPlan {
	// entityWork is about how many nodes can be searched in the time that an entity's share of a step takes.
	const entityWork = 40
	st.damageBudget = max(float32(effectiveHealth(st.run.World)), fullHealth)
	p := x.newPlan(st)
	if p != nil {
		x.paths.run(x.ctx, func(nav.NodeID) bool { return false })
		x.searchWork += x.navGraph.Len() + entityWork*x.start.Slots()
	}
	return p
}

// focus makes the pathfinder's paths those of a state, and reports whether there are any.
func (x *explorer) focus(st *state) bool {
	x.useTerrain(st.terrain)
	return x.paths.state == st && !x.paths.isAborted || x.findPaths(st) != nil && !x.paths.isAborted
}

// keyOf returns the key of a state.
func (x *explorer) keyOf(st *state) stateKey {
	x.useTerrain(st.terrain)
	key := stateKey{hash: st.hash}
	if node := x.navGraph.PlayerNode(st.run.World); node != 0 {
		key.zone = x.zonesOf(st.terrain).Of(node)
	}
	for _, act := range x.actions {
		if act.itemKind == itemProtection && act.target(st.run.World) != nil {
			key.protections++
		}
	}
	return key
}

func (x *explorer) zonesOf(t *terrain) *nav.Zones {
	if x.zones[t] == nil {
		x.zones[t] = nav.NewZones(t.navGraph)
	}
	return x.zones[t]
}

// history is what has happened between two stations.
type history struct {
	performed map[*action]bool
	// moved marks the gates that have moved, or are about to.
	moved []bool
}

// historyOf returns what has happened from a station to a later state, in which things may still be moving.
func (x *explorer) historyOf(from *station, to *state) history {
	h := history{performed: map[*action]bool{}, moved: make([]bool, len(x.gates))}
	earlier := x.actionsIn(from.run)
	for act, count := range x.actionsIn(to.run) {
		h.performed[act] = count > earlier[act]
	}
	for i := range x.gates {
		gate := int32(i)
		h.moved[i] = to.forecast.NumChanges(gate) > 0 || to.forecast.FinalPoses(gate) != from.forecast.FinalPoses(gate)
	}
	return h
}

// actionsIn counts the events of a run that show each action to have been done.
func (p *problem) actionsIn(run *bot.Run) map[*action]int {
	counts := map[*action]int{}
	for _, event := range run.EventsSince(nil) {
		if act := p.actionOf[p.byID[event.ID]]; act != nil && act.isDoneBy(event.Event) {
			counts[act]++
		}
	}
	return counts
}

// lastStepIn returns the latest action of a step that a run has done since an earlier one, or nil.
func (p *problem) lastStepIn(run, earlier *bot.Run) *action {
	for _, event := range slices.Backward(run.EventsSince(earlier)) {
		if act := p.actionOf[p.byID[event.ID]]; act != nil && act.isDoneBy(event.Event) && isStep(act) {
			return act
		}
	}
	return nil
}

// isAsGood reports whether a station has lost nothing that it needs, since an earlier one that can be finished. Then it
// is taken to be finishable too.
func (x *explorer) isAsGood(s, earlier *station, h history) bool {
	if !s.hasWay || !earlier.hasWay {
		return false
	}
	for gate := range s.needed {
		if !earlier.needs(gate) || x.hasLostCause(gate, s, earlier, h) {
			return false
		}
	}
	return true
}

// hasLostCause reports whether anything that would have worked a gate in an earlier station may no longer do so.
func (x *explorer) hasLostCause(gate int32, s, earlier *station, h history) bool {
	isLost := func(act *action) bool { return earlier.isInProspect[act] && !s.isInProspect[act] }
	if int(gate) >= len(x.gates) {
		// The gate stands for a weapon or for protection.
		return slices.ContainsFunc(x.actions, func(act *action) bool { return act.itemKind != itemUseless && isLost(act) })
	}
	for _, entity := range x.causes[gate] {
		act := x.actionOf[entity]
		switch {
		case x.isLock(act) && x.hasSpentKey(s, earlier, h):
			return true
		case h.performed[act] && !h.moved[gate]:
			// The player has taken the gate's key, or has counted toward it.
		case isLost(act), s.lacks(entity) && !earlier.lacks(entity):
			return true
		}
	}
	return false
}

// isLock reports whether an action, which may be nil, needs a key.
func (p *problem) isLock(act *action) bool {
	if act == nil || act.isSpawned {
		return false
	}
	return len(p.lessonOf(act.entity).Keys) > 0 || p.start.Inspect().Reactions(p.start.Resolve(act.handle)).KeysNeeded != 0
}

// hasSpentKey reports whether the player has opened a lock since an earlier station.
func (x *explorer) hasSpentKey(s, earlier *station, h history) bool {
	keysIn := func(w *sim.World) uint32 { return w.Inspect().PlayerInfo().Items & x.keyBits }
	for act, isPerformed := range h.performed {
		if isPerformed && x.isLock(act) && act.target(earlier.forecast.End) != nil {
			return true
		}
	}
	return keysIn(earlier.run.World)&^keysIn(s.run.World) != 0
}
