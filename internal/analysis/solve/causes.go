package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// maxEffects bounds what all deeds are told, and so its memory. Past it the search has fewer hints.
const maxEffects = 5_000_000

// linkEffects tells each deed which gates and goals may follow from it.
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
	byMaster := map[*wiring.Node][]*action{}
	left := maxEffects
	for i := 0; i < len(p.gates) && left > 0 && ctx.Err() == nil; i++ {
		g, gate := &p.gates[i], int32(i)
		entity := p.entityOf(g.Ref)
		isSolidBox := g.Kind == nav.GateSolid && p.start.At(g.Ref).Solid == sim.SolidBBox
		if len(g.Poses) > 1 || g.NeedsUse || isSolidBox || !entity.Original {
			master := entity
			if group := entity.Group(p.mode); group != nil {
				master = group.Doors[0]
			}
			actions, known := byMaster[master]
			if !known {
				actions = p.causes([]*wiring.Node{master})
				byMaster[master] = actions
			}
			for _, act := range actions {
				act.moves = append(act.moves, gate)
				left--
			}
		}
		for _, act := range p.causes(p.senders(entity, isKill, p.mode)) {
			act.removes = append(act.removes, gate)
			left--
		}
	}
	for i := 0; i < len(p.goals) && left > 0 && ctx.Err() == nil; i++ {
		g := p.goals[i]
		for _, act := range p.causes([]*wiring.Node{g.entity}) {
			if act != g.action {
				act.helps = append(act.helps, g)
				left--
			}
		}
	}
}

func (p *problem) entityOf(ref sim.Ref) *wiring.Node { return p.bySource[p.start.At(ref).Source] }

func isKill(w *wiring.Wire) bool { return w.Kind == classes.Kill && w.Dead == wiring.Live }

func isUse(w *wiring.Wire) bool {
	return w.Uses() || w.Dead == wiring.Live && (w.Kind == classes.Call || w.Kind == classes.Control)
}

// senders lists the parts that have a wire of some kind to a part.
func (p *problem) senders(
	entity *wiring.Node, counts func(*wiring.Wire) bool, modes classes.Modes,
) (senders []*wiring.Node) {
	names := slices.Clip(entity.AllNames())
	if group := entity.Group(p.mode); group != nil && group.Doors[0] == entity {
		// A master takes a name from among its doors.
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

// causes lists the deeds from which it may follow that any of some parts is set off.
func (p *problem) causes(entities []*wiring.Node) (actions []*action) {
	for _, entity := range p.upstream(entities, p.mode) {
		if act := p.actionOf[entity]; act != nil {
			actions = append(actions, act)
		}
	}
	return actions
}

// upstream lists some parts, and all that leads to them in some modes, the nearest first.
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

// implicitCauses lists what has a say in a part with no wire to it.
func (p *problem) implicitCauses(entity *wiring.Node) (causes []*wiring.Node) {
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
	// A body may have to be brought within reach: by what it rests on, or by a teleporter that it stands in.
	if e.OnGround && e.GroundEntity != sim.Worldspawn {
		causes = append(causes, p.entityOf(e.GroundEntity))
	}
	for _, ref := range p.start.EntitiesInBox(e.AbsBox()) {
		if other := p.entityOf(ref); e.Monster && other != nil && other.Role == classes.Teleporter {
			causes = append(causes, other)
		}
	}
	return causes
}
