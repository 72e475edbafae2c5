package floorplan

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
)

// This file tells overhead geometry, such as beams and lamps that belong to the ceiling, from the floors that are
// walked on.

// floors holds the windings of the static faces that face up.
type floors struct {
	all       []floor
	reachable []geom.Winding
	index     *geom.BVH // of the reachable windings
	solids    *scene.Solids
}

// floor is one winding that faces up.
type floor struct {
	faceWinding
	box    geom.Box
	centre geom.Vec
	// isReachable is set if the floor can be reached by steps, jumps and drops from where an entity stands.
	isReachable, isVisited bool
}

// These are rough limits of a player's movement, in map units.
const (
	headroom     = 56
	jumpHeight   = 46
	jumpDistance = 64
	dropHeight   = 128
)

func newFloors(s *scene.Scene, static []*scene.Body) *floors {
	f := &floors{solids: s.ShadowCasters()}
	var boxes []geom.Box
	for _, b := range static {
		for i := range b.Faces {
			face := &b.Faces[i]
			if face.Normal[2] <= minFloorNormalZ || face.Skin.Surface != level.Opaque {
				continue
			}
			for _, winding := range face.Windings {
				_, _, centre := winding.Measure()
				box := geom.BoxAround(winding...)
				boxes = append(boxes, box)
				f.all = append(f.all, floor{faceWinding: faceWinding{face, winding}, box: box, centre: centre})
			}
		}
	}
	var reached []geom.Box
	for _, b := range s.Bodies {
		switch {
		case b.Bounds.IsEmpty(), b == s.Player, isStatic(b):
		case b.Family.StandsOnFloor(), b.Family >= classes.Exits && b.Family <= classes.Buttons:
			if hit, isHit := f.solids.Trace(b.Bounds.Centre(), down, math.Inf(1)); isHit {
				ground := b.Bounds.Centre().Add(down.Mul(hit.Distance))
				reached = append(reached, geom.BoxAround(ground).Grown(geom.Vec{1, 1, 1}))
			}
		case b.HasGeometry() && !classes.IsHidden(b.Class()) && b.Bounds.Size()[0] >= 32 && b.Bounds.Size()[1] >= 32:
			// The player may ride on this brush entity.
			reached = append(reached, b.Bounds.Grown(geom.Vec{jumpDistance, jumpDistance, jumpHeight}))
		}
	}
	f.flood(geom.NewBVH(boxes), reached)
	boxes = nil
	for _, floor := range f.all {
		if floor.isReachable {
			f.reachable = append(f.reachable, floor.winding)
			boxes = append(boxes, floor.box)
		}
	}
	f.index = geom.NewBVH(boxes)
	return f
}

var down = geom.Vec{2: -1}

// flood marks as reachable the floors in some boxes, and all floors that can be reached from them.
func (f *floors) flood(all *geom.BVH, reached []geom.Box) {
	const maxTests = 20_000_000
	for tries := 0; len(reached) > 0 && tries < maxTests; {
		box := reached[len(reached)-1]
		reached = reached[:len(reached)-1]
		all.Touching(box, func(i int) {
			next := &f.all[i]
			tries++
			if next.isVisited {
				return
			}
			_, isLow := f.solids.Trace(next.centre.Sub(down), down.Mul(-1), headroom-2)
			next.isVisited = true
			next.isReachable = !isLow && next.face.Normal[2] > scene.FloorNormalZ
			if next.isReachable {
				around := next.box.Grown(geom.Vec{jumpDistance, jumpDistance, jumpHeight})
				around.Min[2] = next.box.Min[2] - dropHeight
				reached = append(reached, around)
			}
		})
	}
}

// isAboveFloor reports whether a point on a solid is over a reachable floor, and the solid's top is well above that
// floor.
func (f *floors) isAboveFloor(p geom.Vec, top float64) bool {
	const maxLayers, minHeight = 6, 72
	from := p.Add(down.Mul(0.1))
	for range maxLayers {
		hit, isHit := f.solids.Trace(from, down, math.Inf(1))
		if !isHit {
			return false
		}
		from = from.Add(down.Mul(hit.Distance + 0.1))
		isBelow := func(i int) bool { return covers(f.reachable[i], from) }
		if f.index.AnyTouching(geom.BoxAround(from).Grown(geom.Vec{2: 1}), isBelow) {
			return top-from[2] >= minHeight
		}
	}
	return false
}

// covers reports whether a point is directly above or below a winding that faces up.
func covers(winding geom.Winding, p geom.Vec) bool {
	for i, corner := range winding {
		if winding[(i+1)%len(winding)].Sub(corner).Cross(p.Sub(corner))[2] < -epsilon {
			return false
		}
	}
	return true
}

// overhead returns the windings that belong to the ceiling, each by the address of its first corner.
func (f *floors) overhead(static []*scene.Body, edges map[segment]faceWinding) map[*geom.Vec]bool {
	found := map[*geom.Vec]bool{}
	for _, floor := range f.all {
		if !floor.isReachable && !isSmall(floor.face, edges) && f.isAboveFloor(floor.centre, floor.box.Max[2]) {
			found[&floor.winding[0]] = true
		}
	}
	for _, b := range static {
		for i := range b.Faces {
			face := &b.Faces[i]
			if face.Normal[2] <= minFloorNormalZ && face.Normal[2] > -0.9 && !isSmall(face, edges) && f.isHanging(face) {
				for _, winding := range face.Windings {
					found[&winding[0]] = true
				}
			}
		}
	}
	return found
}

// isSmall reports whether a face hides too little to be worth the hole that it would leave in a wall. A compiler
// cuts faces up, so a compiled face counts together with those that go on from it in its plane.
func isSmall(face *scene.Face, edges map[segment]faceWinding) bool {
	const maxDiagonal, samePlane = 56, 0.9999
	bounds := face.Bounds
	for i := 0; i < len(face.Windings) && face.Light != nil; i++ {
		winding := face.Windings[i]
		for k, from := range winding {
			next, isJoined := edges[segment{winding[(k+1)%len(winding)], from}]
			if isJoined && next.face.Normal.Dot(face.Normal) > samePlane {
				bounds = bounds.Union(next.face.Bounds)
			}
		}
	}
	return bounds.Size().Len() < maxDiagonal
}

// isHanging reports whether a wall is the side of something that hangs above the floors, and is not the edge or the
// railing of a floor.
func (f *floors) isHanging(face *scene.Face) bool {
	const near, railing = 24, 48
	box := face.Bounds
	balance := 0.0
	for _, winding := range face.Windings {
		area, _, centre := winding.Measure()
		if !f.isAboveFloor(centre.Sub(face.Normal), box.Max[2]) {
			area = -area
		}
		balance += area
	}
	box = box.Grown(geom.Vec{near, near, 1})
	box.Min[2] -= railing
	return balance > 0 && !f.index.AnyTouching(box, func(int) bool { return true })
}
