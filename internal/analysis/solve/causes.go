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
func (l *problem) linkEffects(ctx context.Context) {
	for _, part := range l.graph.Nodes {
		switch class := part.Class(); {
		case part.Modes&l.mode == 0:
		case class == classes.SilverKey, class == classes.GoldKey:
			l.keys[class] = append(l.keys[class], part)
		case part.Role == classes.Lightning:
			l.lightnings = append(l.lightnings, part)
		}
	}
	// The doors of a group have the same causes.
	byMaster := map[*wiring.Node][]*action{}
	left := maxEffects
	for i := 0; i < len(l.gates) && left > 0 && ctx.Err() == nil; i++ {
		g, gate := &l.gates[i], int32(i)
		part := l.entityOf(g.Ref)
		if len(g.Poses) > 1 || g.NeedsUse || g.Kind == nav.GateSolid && l.start.At(g.Ref).Solid == sim.SolidBBox || !part.Original {
			master := part
			if group := part.Group(l.mode); group != nil {
				master = group.Doors[0]
			}
			deeds, known := byMaster[master]
			if !known {
				deeds = l.causes([]*wiring.Node{master})
				byMaster[master] = deeds
			}
			for _, d := range deeds {
				d.moves = append(d.moves, gate)
				left = left - 1
			}
		}
		for _, d := range l.causes(l.senders(part, isKill, l.mode)) {
			d.removes = append(d.removes, gate)
			left = left - 1
		}
	}
	for i := 0; i < len(l.goals) && left > 0 && ctx.Err() == nil; i++ {
		g := l.goals[i]
		for _, d := range l.causes([]*wiring.Node{g.entity}) {
			if d != g.action {
				d.helps = append(d.helps, g)
				left = left - 1
			}
		}
	}
}

func (l *problem) entityOf(ref sim.Ref) *wiring.Node { return l.bySource[l.start.At(ref).Source] }

func isKill(w *wiring.Wire) bool { return w.Kind == classes.Kill && w.Dead == wiring.Live }

func isUse(w *wiring.Wire) bool {
	return w.Uses() || w.Dead == wiring.Live && (w.Kind == classes.Call || w.Kind == classes.Control)
}

// senders lists the parts that have a wire of some kind to a part.
func (l *problem) senders(part *wiring.Node, counts func(*wiring.Wire) bool, modes classes.Modes) (senders []*wiring.Node) {
	names := slices.Clip(part.AllNames())
	if group := part.Group(l.mode); group != nil && group.Doors[0] == part {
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
func (l *problem) causes(parts []*wiring.Node) (deeds []*action) {
	for _, part := range l.upstream(parts, l.mode) {
		if d := l.actionOf[part]; d != nil {
			deeds = append(deeds, d)
		}
	}
	return deeds
}

// upstream lists some parts, and all that leads to them in some modes, the nearest first.
func (l *problem) upstream(parts []*wiring.Node, modes classes.Modes) (origins []*wiring.Node) {
	seen := map[*wiring.Node]bool{}
	asked := map[*wiring.Name]bool{}
	for queue := slices.Clone(parts); len(queue) > 0; queue = queue[1:] {
		part := queue[0]
		if seen[part] {
			continue
		}
		seen[part] = true
		origins = append(origins, part)
		queue = append(queue, l.implicitCauses(part)...)
		if !part.Relays && !part.WaitsForUse && part.Original {
			continue
		}
		for _, name := range part.AllNames() {
			for i := 0; i < len(name.Wires) && !asked[name]; i++ {
				if w := name.Wires[i]; isUse(w) && w.From.Modes&modes != 0 {
					queue = append(queue, w.From)
				}
			}
			asked[name] = true
		}
	}
	return origins
}

// implicitCauses lists what has a say in a part with no wire to it.
func (l *problem) implicitCauses(part *wiring.Node) (partners []*wiring.Node) {
	if group := part.Group(l.mode); group != nil && group.Doors[0] == part {
		partners = append(partners, group.Doors...)
	} else if group != nil {
		partners = append(partners, group.Doors[0])
	}
	e, _ := l.start.EntityOf(part.Entity)
	switch {
	case part.Role == classes.Door:
		return append(partners, l.keys[classes.KeyOf(part.Entity)]...)
	case part.Role == classes.Boss:
		return slices.Concat(l.lightnings, l.graph.Electrodes(l.mode))
	case e == nil || !e.IsBody():
		return partners
	}
	// A body may have to be brought within reach: by what it rests on, or by a teleporter that it stands in.
	if e.OnGround && e.GroundEntity != sim.Worldspawn {
		partners = append(partners, l.entityOf(e.GroundEntity))
	}
	for _, ref := range l.start.EntitiesInBox(e.AbsBox()) {
		if other := l.entityOf(ref); e.Monster && other != nil && other.Role == classes.Teleporter {
			partners = append(partners, other)
		}
	}
	return partners
}
