package lint

import (
	"slices"

	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// This file corrects the wiring, which goes by the roles of Quake's classes, by what a mod has really done.

// withModsWiring returns a pass over a graph of its own, with those corrections.
func (p *pass) withModsWiring() *pass {
	absent := map[*level.Entity]classes.Modes{}
	for mode, loaded := range p.eachModLevel() {
		for _, node := range p.Nodes {
			if loaded.log.IsLeftOut[node.Entity] && isLeftOutForMode(node) {
				absent[node.Entity] |= mode
			}
		}
	}
	corrected := newPass(p.Without(absent), p.options)
	corrected.modLevels = p.modLevels
	corrected.leftOut = absent
	for mode := range classes.AllModes.Each() {
		corrected.addTriggerFields(mode)
	}
	if p.options.IsEnabled(counterShort.Rule) || p.options.IsEnabled(neverFired.Rule) {
		corrected.tryCounters()
	}
	return corrected
}

// isLeftOutForMode reports whether a mod's reason to remove a node at once is likely to be the mode, as for an entity
// that is only for co-op. Other entities go because they have done their work.
func isLeftOutForMode(node *wiring.Node) bool {
	const idsFlags = 1<<12 - 1
	switch node.Role {
	case classes.Unknown, classes.Light, classes.Transient, classes.Static:
		return node.SpawnFlags()&^idsFlags != 0
	}
	return node.Role != classes.Compiled
}

// isLeftOut reports whether the mod has left all the entities of a name out of a mode.
func (p *pass) isLeftOut(n *wiring.Name, mode classes.Modes) bool {
	if len(p.leftOut) == 0 || len(n.Entities) == 0 {
		return false
	}
	return p.cached(cacheKey{what: "left out", name: n, mode: mode}, func() bool {
		return !slices.ContainsFunc(n.Entities, func(node *wiring.Node) bool { return p.leftOut[node.Entity]&mode == 0 })
	})
}

// triggerFields marks the entities for which a mod has made a trigger field.
func triggerFields(w *sim.World) map[sim.Ref]bool {
	hasField := map[sim.Ref]bool{}
	for e := range w.SpawnedEntities() {
		hasField[e.Owner] = hasField[e.Owner] || e.Solid == sim.SolidTrigger
	}
	return hasField
}

// addTriggerFields notes the doors that link to no others, and that the mod opens for whoever comes near all the same.
func (p *pass) addTriggerFields(mode classes.Modes) {
	// A mode that is not loaded is taken to be like one that is.
	w := p.modWorld(mode)
	for other := range classes.AllModes.Each() {
		if w == nil {
			w = p.modWorld(other)
		}
	}
	if w == nil {
		return
	}
	hasField := triggerFields(w)
	for _, door := range p.Nodes {
		group := door.Group(mode)
		if group == nil || group.KeyDoor != nil || len(door.Names) > 0 || door.SpawnFlags()&classes.DoorDontLink == 0 {
			continue
		}
		if e, _ := w.EntityOf(door.Entity); e != nil && hasField[e.Ref] {
			group.HasTriggerField = true
		}
	}
}

// tryCounters tries the counters that the wiring finds short. A mod's may fire after all, as it does if a monster comes
// back to be killed again. Its name then counts as fired without end.
func (p *pass) tryCounters() {
	// What holds only in deathmatch is a warning, and not worth a trial.
	var stillShort [4]map[int]int
	for mode := range classes.Skills.Each() {
		suspects := p.shortCounters(mode)
		needed := map[int]int{}
		for _, counter := range suspects {
			needed[counter.ID] = counter.UsesNeeded
		}
		if like := p.firstLike(mode); like != mode {
			stillShort[mode.Index()] = stillShort[like.Index()]
		} else if suspects != nil {
			p.try(mode, func(w *sim.World) { stillShort[mode.Index()] = trial.ShortCounters(w, needed) })
		}
		for _, counter := range suspects {
			if stillShort[mode.Index()][counter.ID] == 0 {
				counter.Names[0].MentionedIn |= mode
			}
		}
	}
	p.activities = [4]*wiring.Activity{}
	clear(p.answers)
}
