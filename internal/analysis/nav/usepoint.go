package nav

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// UsePoint is a node from which the player can touch or shoot an entity.
type UsePoint struct {
	Node NodeID
	// Aim is the point to move the player's origin toward, or to shoot at.
	Aim geom.Vec
	// Jump says that the player has to jump to make contact.
	Jump          bool
	Preconditions PreconditionsID
}

// TouchPoints lists the use points from which the player's origin can get into a zone.
func (g *Graph) TouchPoints(zone geom.Box) (points []UsePoint) {
	inner := zone.Inset(g.Spacing / 2)
	findContact := func(from, to geom.Vec) (geom.Vec, bool) {
		ray := geom.NewRay(from, to.Sub(from))
		distance, plane := ray.Enters(zone.Inset(0.25).Planes(), 1)
		return ray.At(distance), plane >= 0
	}
	for id := range g.NodesIn(g.approachBox(zone)) {
		if n := g.Node(id); zone.Inset(0.5).Contains(n.Origin) {
			points = append(points, UsePoint{Node: id, Aim: inner.Nearest(n.Origin), Preconditions: n.Preconditions})
		} else if point, ok := g.contactPoint(id, inner.Nearest(n.Origin), NoGate, findContact); ok {
			points = append(points, point)
		}
	}
	return points
}

// approachBox returns the box of origins from which the player may step or jump into a zone.
func (g *Graph) approachBox(zone geom.Box) geom.Box {
	box := zone.Grown(geom.Vec{g.Spacing + 2, g.Spacing + 2, layerHeight / 2})
	box.Min[2] = min(box.Min[2], zone.Min[2]-min(g.jumpHeight, maxJumpDistance))
	return box
}

// BumpPoints lists the use points from which the player can walk, swim or jump against a
// solid gate that is at an origin, or step on the gate.
func (g *Graph) BumpPoints(gateID int32, origin geom.Vec) (points []UsePoint) {
	gate := &g.Gates[gateID]
	zone := gate.Zone.Moved(origin)
	inner := zone.Inset(g.Spacing/2 + 2)
	findContact := func(from, to geom.Vec) (geom.Vec, bool) {
		s := playerSweep(from.Sub(origin), to.Sub(origin))
		hit := gate.model.Trace(s)
		return from.Add(s.Delta.Mul(hit.Fraction)), hit.Fraction < 1
	}
	for id := range g.NodesIn(g.approachBox(zone)) {
		if n := g.Node(id); n.Gate == gateID {
			if n.Pose == gate.nearestPose(origin) {
				points = append(points, UsePoint{Node: id, Aim: n.Origin, Preconditions: n.Preconditions})
			}
		} else if point, ok := g.contactPoint(id, inner.Nearest(n.Origin), gateID, findContact); ok {
			points = append(points, point)
		}
	}
	return points
}

// contactPoint returns a use point if the player makes contact on the way from a node toward aim, moving first
// vertically and then horizontally. findContact tests one leg of that way. gate is the gate to be touched, or NoGate.
func (g *Graph) contactPoint(
	id NodeID, aim geom.Vec, gate int32, findContact func(from, to geom.Vec) (geom.Vec, bool),
) (UsePoint, bool) {
	n := g.Node(id)
	highest, lowest := g.jumpHeight, 0.0
	switch {
	case n.Kind == Air && (gate != NoGate || g.ladderAt(n.Origin) != NoGate):
		highest = sim.StepHeight / 2
	case n.Kind == Air, n.Kind == Slope:
		return UsePoint{}, false
	case n.isSurface:
		highest = surfaceDepth
		lowest = -layerHeight
	case n.Kind == Water:
		highest = layerHeight
		lowest = -layerHeight
	}
	for _, rise := range [...]float64{0, min(max(aim[2]-n.Origin[2], lowest), highest), min(sim.StepHeight, highest)} {
		raised := n.Origin.Add(geom.Vec{2: rise})
		contact, met := findContact(n.Origin, raised)
		if met {
			raised = contact
		} else {
			raised, _ = g.trace(n.Origin, raised)
			contact, met = findContact(raised, aim.Vec2().Vec3(raised[2]))
		}
		if !met || !g.isClear(n.Origin, raised) || !g.isClear(raised, contact) {
			continue
		}
		required := append(make(preconditionSet, 0, 8), g.Preconditions(n.Preconditions)...)
		g.requireClearSweep(&required, playerSweep(n.Origin, raised), gate)
		g.requireClearSweep(&required, playerSweep(raised, contact), gate)
		if preconditions, possible := g.intern(required); possible {
			return UsePoint{id, aim.Vec2().Vec3(n.Origin[2] + rise), rise > 0 && n.Kind == Floor, preconditions}, true
		}
	}
	return UsePoint{}, false
}

// ShotPoint returns a use point if the player can shoot, from a node, an entity that fills a
// box. gate is the entity's gate, or NoGate, and origin is where the gate's model is.
func (g *Graph) ShotPoint(id NodeID, box geom.Box, gate int32, origin geom.Vec) (UsePoint, bool) {
	// Farther off than near, only the likeliest aim points are tried.
	const near, likeliest = 512, 3
	n := g.Node(id)
	target := geom.Convex{Bounds: box}
	muzzle := g.Weapon.Muzzle(n.Origin, geom.Vec{})
	aims := AimPoints(box, n.Origin)
	if distance := box.Nearest(muzzle).Sub(muzzle).Len(); distance > g.Weapon.Range-g.Spacing {
		return UsePoint{}, false
	} else if distance > near {
		aims = aims[:likeliest]
	}
	for _, aim := range aims {
		shot := sim.Hull(geom.BoxAround(muzzle), aim.Sub(muzzle))
		hit := target.Trace(&shot)
		if gate != NoGate {
			moved := shot
			moved.Box = shot.Box.Moved(origin.Mul(-1))
			hit = g.Gates[gate].model.Trace(moved)
		}
		shot.Delta = shot.Delta.Mul(hit.Fraction)
		if hit.Fraction == 1 || g.worldModel.Trace(shot).Fraction < 1 {
			continue
		}
		required := append(make(preconditionSet, 0, 8), g.Preconditions(n.Preconditions)...)
		g.requireClearSweep(&required, shot, gate)
		if preconditions, possible := g.intern(required); possible {
			return UsePoint{Node: id, Aim: aim, Preconditions: preconditions}, true
		}
	}
	return UsePoint{}, false
}

// IsVantagePoint reports whether a node is in the sparse sample of nodes from which long shots are tried.
func (g *Graph) IsVantagePoint(n *Node) bool {
	every := int32(48 / g.Spacing)
	return n.Kind != Air && n.Kind != Slope &&
		(n.cell.x%every == 0 && n.cell.y%every == 0 || g.IsBorder(n) && (n.cell.x+n.cell.y)%every == 0)
}
