package nav

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// Site is a place from which the player can touch something, or shoot it.
type Site struct {
	Place Place
	// Aim is where he is to take his origin, or to shoot at.
	Aim geom.Vec
	// Jump tells that he has to jump for it.
	Jump  bool
	Needs Needs
}

// Touching lists the sites from which he can get into a zone.
func (t *Terrain) Touching(zone geom.Box) (sites []Site) {
	inner := zone.Inset(t.Step / 2)
	for p := range t.Within(t.around(zone)) {
		if s := t.At(p); zone.Inset(0.5).Contains(s.At) {
			sites = append(sites, Site{Place: p, Aim: inner.Nearest(s.At), Needs: s.Needs})
		} else if site, ok := t.lean(p, inner.Nearest(s.At), NoGate, func(from, to geom.Vec) (geom.Vec, bool) {
			ray := geom.NewRay(from, to.Sub(from))
			distance, plane := ray.Enters(zone.Inset(0.25).Planes(), 1)
			return ray.At(distance), plane >= 0
		}); ok {
			sites = append(sites, site)
		}
	}
	return sites
}

// around returns where he may be to lean or jump into a zone.
func (t *Terrain) around(zone geom.Box) geom.Box {
	box := zone.Grown(geom.Vec{t.Step + 2, t.Step + 2, layer / 2})
	box.Min[2] = min(box.Min[2], zone.Min[2]-min(t.rise, farthestLeap))
	return box
}

// Bumping lists the sites from which he can walk, swim or jump against a gate at an origin, or step on it.
func (t *Terrain) Bumping(gate int32, origin geom.Vec) (sites []Site) {
	g := &t.Gates[gate]
	zone := g.Zone.Moved(origin)
	for p := range t.Within(t.around(zone)) {
		if s := t.At(p); s.Gate == gate {
			if s.Pose == g.nearest(origin) {
				sites = append(sites, Site{Place: p, Aim: s.At, Needs: s.Needs})
			}
		} else if site, ok := t.lean(p, zone.Inset(t.Step/2+2).Nearest(s.At), gate, func(from, to geom.Vec) (geom.Vec, bool) {
			s := sweep(from.Sub(origin), to.Sub(origin))
			hit := g.solids.Trace(&s)
			return from.Add(s.Delta.Mul(hit.Fraction)), hit.Fraction < 1
		}); ok {
			sites = append(sites, site)
		}
	}
	return sites
}

// lean finds whether he meets something on his way from a place toward an aim: first up or down, and then across.
func (t *Terrain) lean(p Place, aim geom.Vec, gate int32, meets func(from, to geom.Vec) (geom.Vec, bool)) (Site, bool) {
	s := t.At(p)
	highest, lowest := t.rise, 0.0
	switch {
	case s.Footing == Air && gate != NoGate:
		highest = sim.StepHeight / 2
	case s.Footing == Air, s.Footing == Slope:
		return Site{}, false
	case s.isSurface:
		highest = treading
		lowest = -layer
	case s.Footing == Water:
		highest = layer
		lowest = -layer
	}
	for _, rise := range [...]float64{0, min(max(aim[2]-s.At[2], lowest), highest), min(sim.StepHeight, highest)} {
		raised := s.At.Add(geom.Vec{2: rise})
		contact, met := meets(s.At, raised)
		if met {
			raised = contact
		} else {
			raised, _ = t.trace(s.At, raised)
			contact, met = meets(raised, aim.Vec2().Vec3(raised[2]))
		}
		if !met || !t.isClear(s.At, raised) || !t.isClear(raised, contact) {
			continue
		}
		d := append(make(demand, 0, 8), t.List(s.Needs)...)
		t.dodge(&d, sweep(s.At, raised), gate)
		t.dodge(&d, sweep(raised, contact), gate)
		if needs, possible := t.number(d); possible {
			return Site{p, aim.Vec2().Vec3(s.At[2] + rise), rise > 0 && s.Footing == Floor, needs}, true
		}
	}
	return Site{}, false
}

// Sighting finds whether he can shoot, from a place, what fills a box. The gate is that thing's, or NoGate.
func (t *Terrain) Sighting(p Place, box geom.Box, gate int32, origin geom.Vec) (Site, bool) {
	// Farther off than this only the likeliest aims are tried.
	const near, likeliest = 512, 3
	s := t.At(p)
	target := geom.Convex{Bounds: box}
	muzzle := quake.Shotgun.Muzzle(s.At, geom.Vec{})
	aims := Aims(box, s.At)
	if distance := box.Nearest(muzzle).Sub(muzzle).Len(); distance > quake.ShotReach-t.Step {
		return Site{}, false
	} else if distance > near {
		aims = aims[:likeliest]
	}
	for _, aim := range aims {
		shot := sim.Hull(geom.BoxAround(muzzle), aim.Sub(muzzle))
		hit := target.Trace(&shot)
		if gate != NoGate {
			moved := shot
			moved.Box = shot.Box.Moved(origin.Mul(-1))
			hit = t.Gates[gate].solids.Trace(&moved)
		}
		shot.Delta = shot.Delta.Mul(hit.Fraction)
		if hit.Fraction == 1 || t.solids.Trace(&shot).Fraction < 1 {
			continue
		}
		d := append(make(demand, 0, 8), t.List(s.Needs)...)
		t.dodge(&d, shot, gate)
		if needs, possible := t.number(d); possible {
			return Site{Place: p, Aim: aim, Needs: needs}, true
		}
	}
	return Site{}, false
}

// IsLookout reports whether a spot is one of a sample from which it is worth looking far.
func (t *Terrain) IsLookout(s *Spot) bool {
	every := int32(48 / t.Step)
	return s.Footing != Air && s.Footing != Slope && (s.cell.x%every == 0 && s.cell.y%every == 0 || t.IsTight(s) && (s.cell.x+s.cell.y)%every == 0)
}
