package scene

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/base/parallel"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file removes the sky and the outside of a level. Ceilings face down, so they then hide nothing from above.

// maxEnclosedOpenness is the [Solids.Openness] above which a point counts as outdoors.
const maxEnclosedOpenness = 0.1

// occupants returns the positions of some of the starts, monsters and items, which show where a level is played.
func (s *Scene) occupants() (points []geom.Vec) {
	const maxOccupants = 256
	for _, b := range s.Bodies {
		isPointEntity := !b.Bounds.IsEmpty() && !b.HasGeometry() && b != s.Player
		if isPointEntity && (b.Family == classes.Starts || b.Family.IsSeenInGame()) && len(points) < maxOccupants {
			points = append(points, b.Bounds.Centre())
		}
	}
	return points
}

// IsEnclosed reports whether a point has walls or sky all round it, or nearly so.
func (s *Scene) IsEnclosed(p geom.Vec) bool {
	return s.ShadowCasters().Openness(p, geom.Vec{}) <= maxEnclosedOpenness
}

// IsIndoors reports whether the level has starts, monsters or items, and most of them are enclosed.
func (s *Scene) IsIndoors() bool { return s.indoors() }

func (s *Scene) computeIndoors() bool {
	points := s.occupants()
	indoors := 0
	for _, p := range points {
		if s.IsEnclosed(p) {
			indoors++
		}
	}
	return 2*indoors > len(points)
}

// cutAway removes the sky's faces, and the outside of a level that is not sealed. The mesher has already removed the
// outside of a sealed level.
func (s *Scene) cutAway(isSealed bool) {
	for _, b := range s.Bodies {
		b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return f.Skin.Surface == level.Sky })
	}
	if !isSealed && s.HasWorld {
		s.cullExposed()
	}
}

// windingRef is one winding of a face, with what cullExposed knows about it.
type windingRef struct {
	face   *Face
	index  int
	area   float64
	centre geom.Vec // just in front of the winding
	// isOutside is set if the winding faces open space, and no occupant sees it.
	isOutside bool
}

// cullExposed removes a guess at the outside of a level that is not sealed: the windings that face open space and
// that no occupant sees. A level that is built in the open keeps those windings, and loses only the roofs over its
// enclosed floors.
func (s *Scene) cullExposed() {
	var refs []windingRef
	for _, b := range s.Bodies {
		for i := 0; i < len(b.Faces) && classes.IsStationary(b.Entity); i++ {
			for k, winding := range b.Faces[i].Windings {
				area, _, centre := winding.Measure()
				centre = centre.Add(b.Faces[i].Normal.Mul(0.5))
				refs = append(refs, windingRef{face: &b.Faces[i], index: k, area: area, centre: centre})
			}
		}
	}
	walls := s.ShadowCasters()
	occupants := s.occupants()
	viewers := slices.DeleteFunc(slices.Clone(occupants), func(p geom.Vec) bool {
		_, hasFloor := walls.Trace(p, geom.Vec{2: -1}, MaxCoord)
		return !hasFloor || walls.Openness(p, geom.Vec{}) == 0
	})
	parallel.Each(len(refs), func() func(int) {
		return func(i int) {
			p := &refs[i]
			p.isOutside = walls.Openness(p.centre, p.face.Normal) > maxEnclosedOpenness && !p.isSeenFrom(viewers, walls)
		}
	})
	var floors []geom.Box // each is the centre of a floor
	var floorArea, roofArea float64
	for _, p := range refs {
		if p.face.Normal[2] > 0.5 && p.isOutside {
			roofArea += p.area
		} else if p.face.Normal[2] > 0.5 {
			floorArea += p.area
			floors = append(floors, geom.BoxAround(p.centre))
		}
	}
	isEnclosed := s.IsIndoors() || len(occupants) == 0 && floorArea > roofArea/3
	index := geom.NewBVH(floors)
	for _, p := range slices.Backward(refs) {
		f, k := p.face, p.index
		below := geom.BoxAround(f.Windings[k]...)
		below.Min[2] = -MaxCoord
		below.Max[2]--
		if p.isOutside && (isEnclosed || f.Normal[2] > 0 && index.AnyTouching(below, func(int) bool { return true })) {
			f.Windings = slices.Delete(f.Windings, k, k+1)
			if f.Normals != nil {
				f.Normals = slices.Delete(f.Normals, k, k+1)
			}
		}
	}
	for _, b := range s.Bodies {
		b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return len(f.Windings) == 0 })
	}
}

// isSeenFrom reports whether the winding is visible from any of some points.
func (r *windingRef) isSeenFrom(points []geom.Vec, walls *Solids) bool {
	const headHeight = 48 // a floor counts as seen if the head of someone who stands on it is seen
	plane := r.face.Plane(r.index)
	lastOccluder := int32(0)
	head := r.centre.Add(geom.Vec{2: headHeight})
	isFloor := plane.Normal[2] > 0.5 && walls.IsClear(r.centre, head, &lastOccluder)
	return slices.ContainsFunc(points, func(eye geom.Vec) bool {
		if plane.Distance(eye) <= -headHeight {
			return false
		}
		sees := func(p geom.Vec) bool { return walls.IsClear(eye, p, &lastOccluder) }
		seesTowardCorner := func(corner geom.Vec) bool { return sees(corner.Add(r.centre).Mul(0.5)) }
		if isFloor && sees(head) {
			return true
		}
		return plane.Distance(eye) > 0 &&
			(sees(r.centre) || slices.ContainsFunc(r.face.Windings[r.index], seesTowardCorner))
	})
}
