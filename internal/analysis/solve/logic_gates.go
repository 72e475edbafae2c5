package solve

import (
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// This file finds what mappers call logic gates: a shooter that is aimed at a shootable button or trigger, often past a
// door or a wall. No wire joins them.

// linkLogicGates records each shooter, and what may clear its line of fire, as causes of what it is aimed at.
func (p *problem) linkLogicGates() {
	for _, shooter := range p.graph.Nodes {
		e, _ := p.start.EntityOf(shooter.Entity)
		if shooter.Role != classes.Shooter || e == nil {
			continue
		}
		target, shutters := p.aimedAt(e.Origin, p.start.Inspect().Reactions(e).Facing)
		if target == nil {
			continue
		}
		causes := []*wiring.Node{shooter}
		for _, shutter := range shutters {
			causes = append(causes, shutter)
			causes = append(causes, p.senders(shutter, isKill, p.mode)...)
		}
		p.unwiredCauses[target] = append(p.unwiredCauses[target], causes...)
	}
}

// aimedAt returns the nearest shootable entity along a line of fire, or nil, and the gates that may be in the way.
func (p *problem) aimedAt(from, direction geom.Vec) (target *wiring.Node, shutters []*wiring.Node) {
	const reach = 1024 // map units
	line := geom.NewRay(from, direction.Mul(reach))
	nearest := 1.0
	for _, ref := range p.start.EntitiesInBox(geom.BoxAround(from, line.At(1))) {
		e := p.start.At(ref)
		distance, plane := line.Enters(e.Bounds().Planes(), nearest)
		if plane >= 0 && e.TakeDamage && !e.IsMonster() && p.entityOf(ref) != nil {
			target = p.entityOf(ref)
			nearest = distance
		}
	}
	for i := 0; i < len(p.gates) && target != nil; i++ {
		g := &p.gates[i]
		if _, plane := line.Enters(g.Range().Planes(), nearest); plane >= 0 || g.Range().Contains(from) {
			shutters = append(shutters, p.entityOf(g.Ref))
		}
	}
	return target, shutters
}
