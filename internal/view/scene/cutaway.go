package scene

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/base/parallel"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file takes the sky and the outside off a level. Ceilings face down, so they then hide nothing from above.

// maxEnclosedOpenness is the openness above which a place counts as out of doors.
const maxEnclosedOpenness = 0.1

// occupants returns where some of the starts, monsters and items are, which shows where a level is played.
func (s *Scene) occupants() (points []geom.Vec) {
	const maxOccupants = 256
	for _, b := range s.Bodies {
		if !b.Bounds.IsEmpty() && !b.HasGeometry() && b != s.Player && (b.Family == classes.Starts || b.Family.IsSeenInGame()) && len(points) < maxOccupants {
			points = append(points, b.Bounds.Centre())
		}
	}
	return points
}

// IsEnclosed reports whether a point has walls or sky all round it, or nearly so.
func (s *Scene) IsEnclosed(p geom.Vec) bool {
	return s.ShadowCasters().Openness(p, geom.Vec{}) <= maxEnclosedOpenness
}

// IsIndoors reports whether the level has residents, and most of them are enclosed.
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

func (s *Scene) cutAway(isSealed bool) {
	for _, b := range s.Bodies {
		b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return f.Skin.Surface == level.Sky })
	}
	if !isSealed && s.HasWorld {
		s.cullExposed()
	}
}

// windingRef is one of a face's, in a level that is not sealed.
type windingRef struct {
	face   *Face
	index  int
	area   float64
	centre geom.Vec // just in front of it
	// isOutside tells that it looks into the open, where nobody stands to see it.
	isOutside bool
}

// cullExposed guesses at the outside of a level that is not sealed: it is what looks into the open, and no resident
// sees. A level that is built in the open keeps that, and loses only the roofs over its enclosed floors.
func (s *Scene) cullExposed() {
	var refs []windingRef
	for _, b := range s.Bodies {
		for i := 0; i < len(b.Faces) && classes.IsStationary(b.Entity); i++ {
			for k, winding := range b.Faces[i].Windings {
				area, _, centre := winding.Measure()
				refs = append(refs, windingRef{face: &b.Faces[i], index: k, area: area, centre: centre.Add(b.Faces[i].Normal.Mul(0.5))})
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
	var floors []geom.Box // their middles
	var floorArea, roofArea float64
	for _, p := range refs {
		if p.face.Normal[2] > 0.5 && p.isOutside {
			roofArea += p.area
		} else if p.face.Normal[2] > 0.5 {
			floorArea, floors = floorArea+p.area, append(floors, geom.BoxAround(p.centre))
		}
	}
	isEnclosed, index := s.IsIndoors() || len(occupants) == 0 && floorArea > roofArea/3, geom.NewBVH(floors)
	for _, p := range slices.Backward(refs) {
		f, k := p.face, p.index
		below := geom.BoxAround(f.Windings[k]...)
		below.Min[2], below.Max[2] = -MaxCoord, below.Max[2]-1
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

func (r *windingRef) isSeenFrom(points []geom.Vec, walls *Solids) bool {
	const headHeight = 48 // a floor is seen if someone who stands on it is
	plane := r.face.Plane(r.index)
	lastOccluder := int32(0)
	head := r.centre.Add(geom.Vec{2: headHeight})
	isFloor := plane.Normal[2] > 0.5 && walls.IsClear(r.centre, head, &lastOccluder)
	return slices.ContainsFunc(points, func(eye geom.Vec) bool {
		if plane.Distance(eye) <= -headHeight {
			return false
		}
		return isFloor && walls.IsClear(eye, head, &lastOccluder) || plane.Distance(eye) > 0 && (walls.IsClear(eye, r.centre, &lastOccluder) ||
			slices.ContainsFunc(r.face.Windings[r.index], func(corner geom.Vec) bool { return walls.IsClear(eye, corner.Add(r.centre).Mul(0.5), &lastOccluder) }))
	})
}
