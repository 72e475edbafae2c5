package mesh

import (
	"math"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
)

// This file takes the faces of a compiled model. The compiler has cut them, so each is kept or dropped whole.

// probeDistance is how far from a face, in map units, a hull is asked what is on one of the face's sides.
const probeDistance = 0.05

// modelBounds returns the box around a model's faces, or the model's own box if it has none.
func modelBounds(model *level.Model) geom.Box {
	bounds := geom.EmptyBox()
	faces := model.Faces()
	for i := range faces {
		bounds = bounds.Union(geom.BoxAround(faces[i].Winding...))
	}
	if bounds.IsEmpty() {
		return model.Box
	}
	return bounds
}

// addModel gives an entity the faces of its model that are convex and have area. Of a liquid's surface it takes one
// side.
func (mr *Mesher) addModel(m *level.Map, to *meshEntity, opacity float64) {
	stored := to.Entity.Model.Faces()
	to.modelFaces = make([]face, 0, len(stored))
	windings := make([]geom.Winding, len(stored))
	twisted := 0
	for i := range stored {
		from := &stored[i]
		normal := from.Winding.Normal()
		area, perimeter, _ := from.Winding.Measure()
		if 2*area <= flatHeight*perimeter || normal == (geom.Vec{}) {
			continue
		}
		if isTwisted(from.Winding, normal, perimeter) {
			twisted++
			continue
		}
		f := face{source: from.Face, stored: from, plane: &from.Plane, winding: from.Winding}
		if !isPlausible(from.Plane.Normal, normal) {
			f.plane = &geom.Plane{Normal: normal, Dist: normal.Dot(from.Winding[0])}
		}
		f.material = mr.materials.Of(from.Face, opacity)
		f.isDrawn = mr.draws(f.material)
		if f.isDrawn {
			windings[i] = from.Winding
			f.pieces = windings[i : i+1 : i+1]
		}
		to.modelFaces = append(to.modelFaces, f)
	}
	to.dropLiquidInsides()
	if twisted > 0 {
		const format = "skipped %s of %s for not being flat and convex"
		mr.options.Broken(diag.Errorf(m.Pos(to.Entity.Line), format, diag.Count(twisted, "face", "faces"), to.Entity))
	}
}

// isTwisted reports whether a winding is far from flat or from convex. Compilers leave slight faults of both kinds.
func isTwisted(w geom.Winding, normal geom.Vec, perimeter float64) bool {
	const tolerance = 4 // map units
	backward := 0.0     // the area of the fan's triangles that face the other way
	for i := 2; i < len(w); i++ {
		backward -= min(w[i-1].Sub(w[0]).Cross(w[i].Sub(w[0])).Dot(normal)/2, 0)
	}
	least, greatest := w.DistanceRange(geom.Plane{Normal: normal})
	return greatest-least > tolerance || backward > tolerance*perimeter/2
}

// isPlausible reports whether a face's stored normal is of unit length, and near to the normal of the face's corners.
func isPlausible(stored, ofCorners geom.Vec) bool {
	const lengthTolerance, minCosine = 1e-4, 0.5
	return math.Abs(stored.LenSqr()-1) < lengthTolerance && stored.Dot(ofCorners) > minCosine
}

// contentsBeside returns what a hull has at a distance in front of a face's centre, or behind it if that is negative.
func (f *face) contentsBeside(h *hull.Hull, distance float64) level.Contents {
	_, _, centre := f.winding.Measure()
	return h.Contents(centre.Add(f.plane.Normal.Mul(distance)))
}

// dropBuriedFaces drops the faces of models that look into the sky, and those that never move and are inside the world.
// The world's own faces that look into solid stay: a fence is solid, and what it covers is seen.
func dropBuriedFaces(entities []*meshEntity) {
	i := slices.IndexFunc(entities, func(ent *meshEntity) bool { return ent.Entity.IsWorld() && ent.Entity.Model != nil })
	if i < 0 {
		return
	}
	world := &entities[i].Entity.Model.Hulls[0]
	finder := burialFinder{hull: world, work: baseWork}
	for _, ent := range entities {
		if ent.mobility == movable {
			continue
		}
		burying := level.ContentsSky
		if !ent.Entity.IsWorld() {
			burying |= level.ContentsSolid
		}
		for k := range ent.modelFaces {
			if f := &ent.modelFaces[k]; f.contentsBeside(world, probeDistance)&burying != 0 && finder.isBuried(f) {
				f.pieces = nil
			}
		}
	}
}

// burialFinder tells whether all that is in front of a face is solid or sky.
type burialFinder struct {
	hull *hull.Hull
	// work is how many more corners may be looked at. Once it is used up, no face counts as buried.
	work int
}

func (b *burialFinder) isBuried(f *face) bool {
	b.work += workPerFace
	front := f.winding.Moved(f.plane.Normal.Mul(probeDistance))
	return b.isBuriedBelow(b.hull.Root, front)
}

func (b *burialFinder) isBuriedBelow(child hull.Child, w geom.Winding) bool {
	for !child.IsLeaf() {
		b.work -= len(w)
		if b.work < 0 {
			return false
		}
		node := &b.hull.Nodes[child]
		switch least, greatest := w.DistanceRange(node.Plane); {
		case least > -coplanarEpsilon:
			child = node.Children[0]
		case greatest < coplanarEpsilon:
			child = node.Children[1]
		case !b.isBuriedBelow(node.Children[1], w.AppendClipped(nil, node.Plane)):
			return false
		default:
			child = node.Children[0]
			w = w.AppendClipped(nil, node.Plane.Flipped())
		}
	}
	return child.Contents()&(level.ContentsSolid|level.ContentsSky) != 0
}
