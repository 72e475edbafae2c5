package scene

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/cores"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// This file takes the sky and the outside off a level. Ceilings face down, so they then hide nothing from above.

// exposed is the openness above which a place counts as out of doors.
const exposed = 0.1

// residents returns where some of the starts, monsters and items are, which shows where a level is played.
func (s *Scene) residents() (places []geom.Vec) {
	const most = 64
	for _, b := range s.Bodies {
		if !b.Bounds.IsEmpty() && !b.HasParts() && b != s.Player && (b.Family == classes.Starts || b.Family.IsSeenInGame()) && len(places) < most {
			places = append(places, b.Bounds.Centre())
		}
	}
	return places
}

// IsEnclosed reports whether a point has walls or sky all round it, or nearly so.
func (s *Scene) IsEnclosed(p geom.Vec) bool { return s.Shadows().Openness(p, geom.Vec{}) <= exposed }

// IsIndoors reports whether the level has residents, and most of them are enclosed.
func (s *Scene) IsIndoors() bool { return s.indoors() }

func (s *Scene) isIndoors() bool {
	places, indoors := s.residents(), 0
	for _, p := range places {
		if s.IsEnclosed(p) {
			indoors++
		}
	}
	return 2*indoors > len(places)
}

func (s *Scene) open(isSealed bool) {
	for _, b := range s.Bodies {
		b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return f.Skin.Surface == level.Sky })
	}
	if !isSealed && s.HasWorld {
		s.dropExposed()
	}
}

// dropExposed guesses at the outside of a level that is not sealed: it is whatever looks into the open.
// A level that is built in the open keeps that, and loses only the roofs over its enclosed floors.
func (s *Scene) dropExposed() {
	var faces []*Face
	for _, b := range s.Bodies {
		for i := 0; i < len(b.Faces) && classes.StaysPut(b.Entity); i++ {
			faces = append(faces, &b.Faces[i])
		}
	}
	walls, isOutside := s.Shadows(), make([][]bool, len(faces))
	cores.Each(len(faces), func() func(int) {
		return func(i int) {
			for _, piece := range faces[i].Pieces {
				_, _, centre := piece.Measure()
				isOutside[i] = append(isOutside[i], walls.Openness(centre.Add(faces[i].Normal.Mul(0.5)), faces[i].Normal) > exposed)
			}
		}
	})
	var indoors []geom.Box // the middles of floors
	var floorArea, roofArea float64
	for i, f := range faces {
		for k, piece := range f.Pieces {
			if area, _, centre := piece.Measure(); f.Normal[2] > 0.5 && isOutside[i][k] {
				roofArea += area
			} else if f.Normal[2] > 0.5 {
				floorArea, indoors = floorArea+area, append(indoors, geom.BoxAround(centre))
			}
		}
	}
	isEnclosed, floors := s.IsIndoors() || len(s.residents()) == 0 && floorArea > roofArea/3, geom.NewBVH(indoors)
	for i, f := range faces {
		for k, piece := range slices.Backward(f.Pieces) {
			below := geom.BoxAround(piece...)
			below.Min[2] = -Farthest
			if isOutside[i][k] && (isEnclosed || f.Normal[2] > 0 && floors.AnyTouching(below, func(int) bool { return true }) && !s.standsOn(piece)) {
				if f.Pieces = slices.Delete(f.Pieces, k, k+1); f.Normals != nil {
					f.Normals = slices.Delete(f.Normals, k, k+1)
				}
			}
		}
	}
	for _, b := range s.Bodies {
		b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return len(f.Pieces) == 0 })
	}
}

// standsOn reports whether a resident is just above a piece.
func (s *Scene) standsOn(piece geom.Winding) bool {
	const height = 96
	above := geom.BoxAround(piece...)
	above.Max[2] += height
	return slices.ContainsFunc(s.residents(), above.Contains)
}
