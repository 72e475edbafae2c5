package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/learn"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// maxEffects limits the effects that are recorded for all actions together, and so their
// memory. Beyond it the search has fewer hints.
const maxEffects = 5_000_000

// linkEffects records in each action the gates and the goals that it may affect, according to the wiring.
func (p *problem) linkEffects(ctx context.Context) {
	for _, entity := range p.graph.Nodes {
		switch class := entity.Class(); {
		case entity.Modes&p.mode == 0:
		case class == classes.SilverKey, class == classes.GoldKey:
			p.keys[class] = append(p.keys[class], entity)
		case entity.Role == classes.Lightning:
			p.lightnings = append(p.lightnings, entity)
		}
	}
	// The doors of a group have the same causes.
	byMaster := map[*wiring.Node][]*wiring.Node{}
	left := maxEffects
	each := func(causes []*wiring.Node, add func(*reach)) {
		for _, cause := range causes {
			if p.downstream[cause] == nil {
				p.downstream[cause] = &reach{}
			}
			add(p.downstream[cause])
		}
		left -= len(causes)
	}
	for i := 0; i < len(p.gates) && left > 0 && ctx.Err() == nil; i++ {
		g, gate := &p.gates[i], int32(i)
		entity := p.entityOf(g.Ref)
		if p.mayBeMoved(g) {
			master := entity
			if group := entity.Group(p.mode); group != nil && p.lessons == nil {
				master = group.Doors[0]
			}
			if byMaster[master] == nil {
				byMaster[master] = p.upstream([]*wiring.Node{master}, p.mode)
			}
			each(byMaster[master], func(r *reach) { r.moves = append(r.moves, gate) })
		}
		each(p.upstream(p.senders(entity, isKill, p.mode), p.mode), func(r *reach) { r.removes = append(r.removes, gate) })
	}
	for i := 0; i < len(p.goals) && left > 0 && ctx.Err() == nil; i++ {
		g := p.goals[i]
		each(p.upstream([]*wiring.Node{g.entity}, p.mode), func(r *reach) { r.helps = append(r.helps, g) })
	}
	for _, act := range p.actions {
		if act.actsOnPlayer {
			for _, cause := range p.upstream([]*wiring.Node{act.entity}, p.mode) {
				if other := p.actionOf[cause]; other != nil {
					other.leadsToChange = true
				}
			}
		}
		if found := p.downstream[act.entity]; found != nil && p.actionOf[act.entity] == act {
			act.reach = *found
			known := p.lessonOf(act.entity)
			if known.Deed != learn.NoDeed && !known.IsChangedByDeed && act.kind != actionApproach {
				isOwn := func(gate int32) bool { return p.gates[gate].Handle == act.handle }
				act.moves = slices.DeleteFunc(slices.Clone(found.moves), isOwn)
			}
			act.helps = slices.DeleteFunc(slices.Clone(found.helps), func(g *goal) bool { return g.action == act })
		}
	}
}

// markSpoilers marks the actions that may remove a goal, a useful item, or anything that works a gate.
func (p *problem) markSpoilers() {
	var killers []*wiring.Node
	for _, entity := range p.graph.Nodes {
		act := p.actionOf[entity]
		if p.downstream[entity] != nil || act != nil && act.itemKind != itemUseless && act.itemKind != itemHealth {
			killers = append(killers, p.senders(entity, isKill, p.mode)...)
		}
		if act != nil && !act.isSpawned && p.isSpentByTouch(act.handle.Ref()) {
			act.maySpoil = true
		}
	}
	for _, cause := range p.upstream(killers, p.mode) {
		if act := p.actionOf[cause]; act != nil {
			act.maySpoil = true
		}
	}
}

// mayBeMoved reports whether setting a gate off may change its pose.
func (p *problem) mayBeMoved(g *nav.Gate) bool {
	entity := p.entityOf(g.Ref)
	if p.lessons != nil && g.Kind != nav.GateSolid {
		return len(p.unwiredCauses[entity]) > 0
	}
	isSolidBox := g.Kind == nav.GateSolid && p.start.At(g.Ref).IsSolidBox()
	return len(g.Poses) > 1 || g.NeedsUse || isSolidBox || g.Vanishes || !entity.Original && p.lessons == nil
}

// entityOf returns the wiring's node for a slot of the starting world, or nil if the map has no entity for the slot.
func (p *problem) entityOf(ref sim.Ref) *wiring.Node { return p.bySource[p.start.At(ref).Source] }

func isKill(w *wiring.Wire) bool { return w.Kind == classes.Kill && w.Dead == wiring.Live }

func isUse(w *wiring.Wire) bool {
	return w.Uses() || w.Dead == wiring.Live && (w.Kind == classes.Call || w.Kind == classes.Control)
}

// senders lists the entities in some modes that have a wire to an entity. Only the wires
// that counts accepts are followed.
func (p *problem) senders(
	entity *wiring.Node, counts func(*wiring.Wire) bool, modes classes.Modes,
) (senders []*wiring.Node) {
	names := slices.Clip(entity.AllNames())
	if group := entity.Group(p.mode); group != nil && group.Doors[0] == entity {
		// The master of a door group takes a name from among the group's doors.
		for _, door := range group.Doors[1:] {
			names = append(names, door.AllNames()...)
		}
	}
	for _, name := range names {
		for _, w := range name.Wires {
			if counts(w) && w.From.Modes&modes != 0 {
				senders = append(senders, w.From)
			}
		}
	}
	return senders
}

// upstream lists some entities, and all entities that may set them off in some modes, the nearest first.
func (p *problem) upstream(entities []*wiring.Node, modes classes.Modes) (found []*wiring.Node) {
	seen := map[*wiring.Node]bool{}
	asked := map[*wiring.Name]bool{}
	for queue := slices.Clone(entities); len(queue) > 0; queue = queue[1:] {
		entity := queue[0]
		if seen[entity] {
			continue
		}
		seen[entity] = true
		found = append(found, entity)
		queue = append(queue, p.implicitCauses(entity)...)
		if !entity.Relays && !entity.WaitsForUse && entity.Original {
			continue
		}
		for _, name := range entity.AllNames() {
			for i := 0; i < len(name.Wires) && !asked[name]; i++ {
				if w := name.Wires[i]; isUse(w) && w.From.Modes&modes != 0 {
					queue = append(queue, w.From)
				}
			}
			asked[name] = true
		}
	}
	return found
}

// implicitCauses lists the entities that affect an entity without a wire, such as linked
// doors, keys and Chthon's electrodes.
func (p *problem) implicitCauses(entity *wiring.Node) (causes []*wiring.Node) {
	causes = slices.Clip(p.unwiredCauses[entity])
	if group := entity.Group(p.mode); group != nil && group.Doors[0] == entity {
		causes = append(causes, group.Doors...)
	} else if group != nil {
		causes = append(causes, group.Doors[0])
	}
	e, _ := p.start.EntityOf(entity.Entity)
	switch {
	case entity.Role == classes.Door:
		return append(causes, p.keys[classes.KeyOf(entity.Entity)]...)
	case entity.Role == classes.Boss:
		return slices.Concat(p.lightnings, p.graph.Electrodes(p.mode))
	case e == nil || !e.IsBody():
		return causes
	}
	// A body may have to be brought within reach: by what it rests on, by a teleporter that it stands in, or by what
	// wakes it in its closet.
	if act := p.actionOf[entity]; act != nil && act.isInCloset {
		causes = append(causes, p.senders(entity, isUse, p.mode)...)
	}
	if e.OnGround() && e.GroundEntity != sim.Worldspawn {
		causes = append(causes, p.entityOf(e.GroundEntity))
	}
	for _, ref := range p.start.EntitiesInBox(e.AbsBox()) {
		if other := p.entityOf(ref); e.IsMonster() && other != nil && other.Role == classes.Teleporter {
			causes = append(causes, other)
		}
	}
	return causes
}
