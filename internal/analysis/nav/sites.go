package nav

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// UsePoint is a place from which the player can touch something, or shoot it.
type UsePoint struct {
	Node NodeID
	// Aim is where he is to take his origin, or to shoot at.
	Aim geom.Vec
	// Jump tells that he has to jump for it.
	Jump          bool
	Preconditions PreconditionsID
}

// TouchPoints lists the sites from which he can get into a zone.
func (t *Graph) TouchPoints(zone geom.Box) (sites []UsePoint) {
	inner := zone.Inset(t.Spacing / 2)
	for p := range t.NodesIn(t.approachBox(zone)) {
		if s := t.Node(p); zone.Inset(0.5).Contains(s.Origin) {
			sites = append(sites, UsePoint{Node: p, Aim: inner.Nearest(s.Origin), Preconditions: s.Preconditions})
		} else if site, ok := t.contactPoint(p, inner.Nearest(s.Origin), NoGate, func(from, to geom.Vec) (geom.Vec, bool) {
			ray := geom.NewRay(from, to.Sub(from))
			distance, plane := ray.Enters(zone.Inset(0.25).Planes(), 1)
			return ray.At(distance), plane >= 0
		}); ok {
			sites = append(sites, site)
		}
	}
	return sites
}

// approachBox returns where he may be to lean or jump into a zone.
func (t *Graph) approachBox(zone geom.Box) geom.Box {
	box := zone.Grown(geom.Vec{t.Spacing + 2, t.Spacing + 2, layerHeight / 2})
	box.Min[2] = min(box.Min[2], zone.Min[2]-min(t.jumpHeight, maxJumpDistance))
	return box
}

// BumpPoints lists the sites from which he can walk, swim or jump against a gate at an origin, or step on it.
func (t *Graph) BumpPoints(gate int32, origin geom.Vec) (sites []UsePoint) {
	g := &t.Gates[gate]
	zone := g.Zone.Moved(origin)
	for p := range t.NodesIn(t.approachBox(zone)) {
		if s := t.Node(p); s.Gate == gate {
			if s.Pose == g.nearestPose(origin) {
				sites = append(sites, UsePoint{Node: p, Aim: s.Origin, Preconditions: s.Preconditions})
			}
		} else if site, ok := t.contactPoint(p, zone.Inset(t.Spacing/2+2).Nearest(s.Origin), gate, func(from, to geom.Vec) (geom.Vec, bool) {
			s := playerSweep(from.Sub(origin), to.Sub(origin))
			hit := g.model.Trace(&s)
			return from.Add(s.Delta.Mul(hit.Fraction)), hit.Fraction < 1
		}); ok {
			sites = append(sites, site)
		}
	}
	return sites
}

// contactPoint finds whether he meets something on his way from a place toward an aim: first up or down, and then across.
func (t *Graph) contactPoint(p NodeID, aim geom.Vec, gate int32, meets func(from, to geom.Vec) (geom.Vec, bool)) (UsePoint, bool) {
	s := t.Node(p)
	highest, lowest := t.jumpHeight, 0.0
	switch {
	case s.Kind == Air && gate != NoGate:
		highest = sim.StepHeight / 2
	case s.Kind == Air, s.Kind == Slope:
		return UsePoint{}, false
	case s.isSurface:
		highest = surfaceDepth
		lowest = -layerHeight
	case s.Kind == Water:
		highest = layerHeight
		lowest = -layerHeight
	}
	for _, rise := range [...]float64{0, min(max(aim[2]-s.Origin[2], lowest), highest), min(sim.StepHeight, highest)} {
		raised := s.Origin.Add(geom.Vec{2: rise})
		contact, met := meets(s.Origin, raised)
		if met {
			raised = contact
		} else {
			raised, _ = t.trace(s.Origin, raised)
			contact, met = meets(raised, aim.Vec2().Vec3(raised[2]))
		}
		if !met || !t.isClear(s.Origin, raised) || !t.isClear(raised, contact) {
			continue
		}
		d := append(make(preconditionSet, 0, 8), t.Preconditions(s.Preconditions)...)
		t.requireClearSweep(&d, playerSweep(s.Origin, raised), gate)
		t.requireClearSweep(&d, playerSweep(raised, contact), gate)
		if needs, possible := t.intern(d); possible {
			return UsePoint{p, aim.Vec2().Vec3(s.Origin[2] + rise), rise > 0 && s.Kind == Floor, needs}, true
		}
	}
	return UsePoint{}, false
}

// ShotPoint finds whether he can shoot, from a place, what fills a box. The gate is that thing's, or NoGate.
func (t *Graph) ShotPoint(p NodeID, box geom.Box, gate int32, origin geom.Vec) (UsePoint, bool) {
	// Farther off than this only the likeliest aims are tried.
	const near, likeliest = 512, 3
	s := t.Node(p)
	target := geom.Convex{Bounds: box}
	muzzle := quake.Shotgun.Muzzle(s.Origin, geom.Vec{})
	aims := AimPoints(box, s.Origin)
	if distance := box.Nearest(muzzle).Sub(muzzle).Len(); distance > quake.ShotRange-t.Spacing {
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
			hit = t.Gates[gate].model.Trace(&moved)
		}
		shot.Delta = shot.Delta.Mul(hit.Fraction)
		if hit.Fraction == 1 || t.worldModel.Trace(&shot).Fraction < 1 {
			continue
		}
		d := append(make(preconditionSet, 0, 8), t.Preconditions(s.Preconditions)...)
		t.requireClearSweep(&d, shot, gate)
		if needs, possible := t.intern(d); possible {
			return UsePoint{Node: p, Aim: aim, Preconditions: needs}, true
		}
	}
	return UsePoint{}, false
}

// IsVantagePoint reports whether a spot is one of a sample from which it is worth looking far.
func (t *Graph) IsVantagePoint(s *Node) bool {
	every := int32(48 / t.Spacing)
	return s.Kind != Air && s.Kind != Slope && (s.cell.x%every == 0 && s.cell.y%every == 0 || t.IsBorder(s) && (s.cell.x+s.cell.y)%every == 0)
}
