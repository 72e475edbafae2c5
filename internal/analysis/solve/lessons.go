package solve

import (
	"slices"

	"mappipe/internal/analysis/learn"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file turns what has been learnt of a mod's level into actions and causes.

var actionKinds = map[learn.Deed]actionKind{learn.Touch: actionTouch, learn.Bump: actionBump, learn.Shoot: actionShoot}

// lessonOf returns what has been learnt of an entity. It is empty under the built-in rules.
func (p *problem) lessonOf(entity *wiring.Node) *learn.Entity {
	if e, _ := p.start.EntityOf(entity.Entity); e != nil && p.lessons != nil {
		return p.lessons.Of(e.Ref)
	}
	return &learn.Entity{}
}

// findLearntActions is [problem.findActions] for a mod.
func (p *problem) findLearntActions() {
	hasAction := map[sim.Ref]bool{}
	for _, entity := range p.graph.Nodes {
		e, _ := p.start.EntityOf(entity.Entity)
		if e == nil || e.Ref == sim.Worldspawn {
			continue
		}
		known := p.lessons.Of(e.Ref)
		act := &action{entity: entity, handle: e.Handle(), kind: actionKinds[known.Deed], endsLevel: known.LeadsToEnd}
		act.isLearnt = true
		act.isPickup = e.Flags&sim.FlagItem != 0
		switch field := p.start.Inspect().Mover(e).TriggerField; {
		case known.Deed == learn.Shoot:
		case hasAction[field]:
			continue
		case field != sim.Worldspawn:
			hasAction[field] = true
			act.kind = actionApproach
			act.isAutomatic = p.isAutomatic(entity)
		case known.Deed == learn.NoDeed &&
			(!p.start.Inspect().Reactions(e).ToTouch || e.Solid == sim.SolidNot || e.IsMonster()):
			continue
		case known.Deed == learn.NoDeed && e.Solid != sim.SolidTrigger:
			act.kind = actionBump
		case act.isItem():
			act.itemKind = p.probeItem(e.ClassName)
		}
		act.actsOnPlayer = known.ChangesGravity || known.MovesPlayer && known.Trigger == nil
		p.addAction(act)
	}
	for _, ref := range p.lessons.Refs() {
		known, entity := p.lessons.Of(ref), p.entityOf(ref)
		for _, changed := range known.Changed {
			p.unwiredCauses[p.entityOf(changed)] = append(p.unwiredCauses[p.entityOf(changed)], entity)
		}
		for _, key := range known.Keys {
			p.unwiredCauses[entity] = append(p.unwiredCauses[entity], p.entityOf(key))
		}
	}
}

// spawnedKey tells apart what the game has spawned in different runs.
type spawnedKey struct {
	handle sim.Handle
	class  string
	id     int
}

// mayHaveAction reports whether something that a mod has spawned is an item or a living monster.
func mayHaveAction(e *sim.Entity) bool { return e.IsItem() || e.IsMonster() && e.TakeDamage }

// addSpawnedActions adds an action for each item and monster that a mod has spawned in a state, if it is of any use.
// It reports whether it has added any.
func (p *problem) addSpawnedActions(w *sim.World) bool {
	before := len(p.actions)
	for e := range w.SpawnedEntities() {
		key := spawnedKey{e.Handle(), e.ClassName, e.Source.ID}
		if p.lessons == nil || !mayHaveAction(e) || p.triedSpawned[key] {
			continue
		}
		p.triedSpawned[key] = true
		deed, effects := p.lessons.TrySpawned(w, e)
		act := &action{entity: wiring.Spawned(e.Source), handle: e.Handle(), kind: actionKinds[deed], isSpawned: true}
		for _, ref := range effects.Changed {
			if reached := p.downstream[p.entityOf(ref)]; reached != nil {
				act.moves = appendNew(act.moves, reached.moves)
				act.removes = appendNew(act.removes, reached.removes)
				act.helps = appendNew(act.helps, reached.helps)
			}
		}
		if effects.LeadsToEnd {
			act.helps = appendNew(act.helps, slices.DeleteFunc(slices.Clone(p.goals), func(g *goal) bool { return !g.isEnd }))
		}
		if deed != learn.NoDeed && act.hasEffects() {
			p.addAction(act)
			p.byID[record.EntityRef(act.entity.ID)] = act.entity
		}
	}
	return len(p.actions) > before
}

// appendNew appends to a list the items that it lacks.
func appendNew[T comparable](list, items []T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
