package floorplan

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
)

// This file tells beams, lamps and the like, which are a part of the ceiling, from the floors that are walked on.

// floors are the pieces that face up.
type floors struct {
	all       []floor
	reachable []geom.Winding
	index     *geom.BVH // of those walked on
	solids    *scene.Solids
}

type floor struct {
	faceWinding
	box    geom.Box
	centre geom.Vec
	// isReachable tells that it is within steps, jumps and drops of where an entity stands.
	isReachable, isVisited bool
}

// How a player gets about, roughly.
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
			for k := 0; k < len(face.Windings) && face.Normal[2] > minFloorNormalZ && face.Skin.Surface == level.Opaque; k++ {
				_, _, centre := face.Windings[k].Measure()
				boxes = append(boxes, geom.BoxAround(face.Windings[k]...))
				f.all = append(f.all, floor{faceWinding: faceWinding{face, face.Windings[k]}, box: boxes[len(boxes)-1], centre: centre})
			}
		}
	}
	var reached []geom.Box
	for _, b := range s.Bodies {
		switch {
		case b.Bounds.IsEmpty(), b == s.Player, isStatic(b):
		case b.Family.StandsOnFloor(), b.Family >= classes.Exits && b.Family <= classes.Buttons:
			if hit, isHit := f.solids.Trace(b.Bounds.Centre(), down, math.Inf(1)); isHit {
				reached = append(reached, geom.BoxAround(b.Bounds.Centre().Add(down.Mul(hit.Distance))).Grown(geom.Vec{1, 1, 1}))
			}
		case b.HasGeometry() && !classes.IsHidden(b.Class()) && b.Bounds.Size()[0] >= 32 && b.Bounds.Size()[1] >= 32:
			// It may be ridden.
			reached = append(reached, b.Bounds.Grown(geom.Vec{jumpDistance, jumpDistance, jumpHeight}))
		}
	}
	f.flood(geom.NewBVH(boxes), reached)
	boxes = nil
	for _, winding := range f.all {
		if winding.isReachable {
			f.reachable = append(f.reachable, winding.winding)
			boxes = append(boxes, winding.box)
		}
	}
	f.index = geom.NewBVH(boxes)
	return f
}

var down = geom.Vec{2: -1}

// flood marks the floors in some boxes, and all that can be got to from them.
func (f *floors) flood(all *geom.BVH, reached []geom.Box) {
	const minWalkableNormalZ, maxTests = 0.7, 20_000_000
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
			next.isReachable = !isLow && next.face.Normal[2] > minWalkableNormalZ
			if next.isReachable {
				around := next.box.Grown(geom.Vec{jumpDistance, jumpDistance, jumpHeight})
				around.Min[2] = next.box.Min[2] - dropHeight
				reached = append(reached, around)
			}
		})
	}
}

// isAboveFloor reports whether a point on a solid hangs above a floor that is walked on, and its top is well above that.
func (f *floors) isAboveFloor(p geom.Vec, top float64) bool {
	const maxLayers, minHeight = 6, 72
	for from, i := p.Add(down.Mul(0.1)), 0; i < maxLayers; i++ {
		hit, isHit := f.solids.Trace(from, down, math.Inf(1))
		if !isHit {
			return false
		}
		from = from.Add(down.Mul(hit.Distance + 0.1))
		if f.index.AnyTouching(geom.BoxAround(from).Grown(geom.Vec{2: 1}), func(i int) bool { return covers(f.reachable[i], from) }) {
			return top-from[2] >= minHeight
		}
	}
	return false
}

// covers reports whether a point is above or below a piece that faces up.
func covers(winding geom.Winding, p geom.Vec) bool {
	for i, corner := range winding {
		if winding[(i+1)%len(winding)].Sub(corner).Cross(p.Sub(corner))[2] < -epsilon {
			return false
		}
	}
	return true
}

// overhead returns the first corners of the pieces that belong to the ceiling.
func (f *floors) overhead(static []*scene.Body) map[*geom.Vec]bool {
	found := map[*geom.Vec]bool{}
	for _, winding := range f.all {
		if !winding.isReachable && !isSmall(winding.face) && f.isAboveFloor(winding.centre, winding.box.Max[2]) {
			found[&winding.winding[0]] = true
		}
	}
	for _, b := range static {
		for i := range b.Faces {
			face := &b.Faces[i]
			if face.Normal[2] <= minFloorNormalZ && face.Normal[2] > -0.9 && !isSmall(face) && f.isHanging(face) {
				for _, winding := range face.Windings {
					found[&winding[0]] = true
				}
			}
		}
	}
	return found
}

// isSmall reports whether a face hides too little to be worth the hole that it would leave in a wall.
func isSmall(face *scene.Face) bool {
	const maxDiagonal = 56
	return face.Bounds.Size().Len() < maxDiagonal
}

// isHanging reports whether a wall is the side of something that is above the floors, and is no floor's edge or railing.
func (f *floors) isHanging(face *scene.Face) bool {
	const near, railing = 24, 48
	box, balance := face.Bounds, 0.0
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
