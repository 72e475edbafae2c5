package render

import (
	"math"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// noFace is what a ray hits in the void.
const noFace = -1

// coincident is the distance within which two faces count as in one plane.
const coincident = 1e-3

// hit is where a ray meets a face.
type hit struct {
	face     int32
	distance float64
}

// trace returns the first face that a ray meets. Of faces in one plane, a solid
// beats a liquid, and else the later brush wins, as it does in the compiler.
func (s *Scene) trace(ray *geom.Ray, throughLiquid bool) hit {
	best, bestSolid := hit{noFace, math.Inf(1)}, 0
	s.index.Along(ray, best.distance, func(i int) float64 {
		shape := &s.solids[i]
		distance, plane := ray.Enters(shape.planes, best.distance+coincident)
		switch f := shape.first + int32(plane); {
		case plane < 0, shape.liquid && throughLiquid, s.faces[f].surface == level.Tool:
		case distance < best.distance-coincident, s.wins(i, bestSolid):
			best, bestSolid = hit{f, distance}, i
		}
		return best.distance + coincident
	})
	return best
}

func (s *Scene) wins(a, b int) bool {
	if s.solids[a].liquid != s.solids[b].liquid {
		return s.solids[b].liquid
	}
	return a > b
}

// isClear reports whether no solid that casts shadows lies between two points.
// Suspect is tried first, and is set to the solid that was in the way: next to
// a shadowed point it is usually the same one.
func (s *Scene) isClear(from, to geom.Vec, suspect *int32) bool {
	ray := geom.NewRay(from, to.Sub(from))
	blocks := func(i int32) bool {
		if !s.solids[i].shades {
			return false
		}
		_, plane := ray.Enters(s.solids[i].planes, 1)
		return plane >= 0
	}
	if blocks(*suspect) {
		return false
	}
	free := true
	s.index.Along(&ray, 1, func(i int) float64 {
		if blocks(int32(i)) {
			free, *suspect = false, int32(i)
			return -1
		}
		return 1
	})
	return free
}

// seesSky reports whether the first thing in a direction from a point is the sky.
func (s *Scene) seesSky(from, direction geom.Vec) bool {
	ray := geom.NewRay(from, direction)
	h := s.trace(&ray, true)
	return h.face != noFace && s.faces[h.face].surface == level.Sky
}

// around returns whether a point is inside a wall, and a face of the liquid that it is in, if any.
func (s *Scene) around(p geom.Vec) (inWall bool, liquid int32) {
	liquid = noFace
	s.index.Touching(geom.BoxAround(p), func(i int) {
		switch shape := &s.solids[i]; {
		case slices.ContainsFunc(shape.planes, func(plane geom.Plane) bool { return plane.Distance(p) > 0 }):
		case shape.liquid:
			liquid = shape.first
		case shape.shades:
			inWall = true
		}
	})
	return inWall, liquid
}

// InWall reports whether a point is inside one of the world's solid brushes.
func (s *Scene) InWall(p geom.Vec) bool {
	inWall, _ := s.around(p)
	return inWall
}
