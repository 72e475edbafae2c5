package shapediff

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/hull"
)

// This file cuts convex polygons by faces, brushes and hulls.

// These distances, in map units, allow for the compilers' rounding.
const (
	// tolerance is how far a compiled face may lie from the face that it was made of.
	tolerance = 0.2
	// minWidth is the width below which a piece of a face is taken for a sliver that a compiler has lost or made.
	minWidth = 0.4
)

func grown(box geom.Box, margin float64) geom.Box { return box.Grown(geom.Vec{margin, margin, margin}) }

// isSliver reports whether a polygon is too narrow to count.
func isSliver(w geom.Winding) bool {
	area, perimeter, _ := w.Measure()
	return !(2*area > minWidth*perimeter)
}

// split returns the parts of a polygon in front of a plane and behind it. A polygon on the plane is in front.
func split(w geom.Winding, plane geom.Plane) (front, back geom.Winding) {
	const epsilon = 1e-3
	switch least, greatest := w.DistanceRange(plane); {
	case least > -epsilon:
		return w, nil
	case greatest < epsilon:
		return nil, w
	}
	corners := w.AppendClipped(make([]geom.Vec, 0, len(w)+4), plane.Flipped())
	return slices.Clip(corners), w.AppendClipped(corners[len(corners):], plane)
}

// carve cuts some polygons by the convex space behind some planes. It drops the slivers among the parts outside.
func (c *Comparer) carve(pieces []geom.Winding, planes []geom.Plane) (outside, inside []geom.Winding) {
	for _, piece := range pieces {
		if !c.step(len(planes)) {
			return nil, nil
		}
		rest, kept := piece, len(outside)
		for i := 0; i < len(planes) && rest != nil; i++ {
			var front geom.Winding
			front, rest = split(rest, planes[i])
			if front != nil && !isSliver(front) {
				outside = append(outside, front)
			}
		}
		if rest == nil {
			// The space misses the piece, which may as well stay whole.
			outside = append(outside[:kept], piece)
		} else {
			inside = append(inside, rest)
		}
	}
	return outside, inside
}

// rim returns the planes through a face's edges, moved outward by a margin.
func (f *face) rim(margin float64) (planes []geom.Plane) {
	// The direction of a shorter edge is mostly rounding.
	const minEdge = 0.05
	for i, corner := range f.winding {
		edge := f.winding[(i+1)%len(f.winding)].Sub(corner)
		if edge.Len() < minEdge {
			continue
		}
		plane := geom.Plane{Normal: geom.Unit(edge.Cross(f.plane.Normal))}
		// A compiled face is not quite convex, so the plane goes through its outermost corner.
		_, plane.Dist = f.winding.DistanceRange(plane)
		plane.Dist += margin
		planes = append(planes, plane)
	}
	return planes
}

// facesOn lists a shape's faces that come near a polygon and lie in its plane, whichever way they look.
func (c *Comparer) facesOn(s *Shape, w geom.Winding, plane geom.Plane) (faces []*face) {
	const minCosine = 0.99
	var found []int
	s.faceIndex.AnyTouching(grown(geom.BoxAround(w...), tolerance), func(i int) (isDone bool) {
		f := &s.faces[i]
		if c.step(len(f.winding)) && math.Abs(f.plane.Normal.Dot(plane.Normal)) > minCosine &&
			(liesOn(w, f.plane) || liesOn(f.winding, plane)) && len(f.rim(0)) >= 3 {
			found = append(found, i)
		}
		return c.isCut
	})
	// Most compilers let the later of two overlapping faces win.
	slices.Sort(found)
	for _, i := range slices.Backward(found) {
		faces = append(faces, &s.faces[i])
	}
	return faces
}

func liesOn(w geom.Winding, plane geom.Plane) bool {
	least, greatest := w.DistanceRange(plane)
	return least > -tolerance && greatest < tolerance
}

// eachLeaf visits the parts of a polygon in a subtree of a hull, with their contents. It passes over slivers.
func (c *Comparer) eachLeaf(h *hull.Hull, child hull.Child, w geom.Winding, visit func(geom.Winding, geom.Kinds)) {
	for !child.IsLeaf() {
		if !c.step(1) {
			return
		}
		node := &h.Nodes[child]
		front, back := split(w, node.Plane)
		if front != nil && back != nil && !isSliver(front) {
			c.eachLeaf(h, node.Children[0], front, visit)
		}
		switch {
		case back == nil:
			child = node.Children[0]
		case front != nil && isSliver(back):
			return
		default:
			child = node.Children[1]
			w = back
		}
	}
	visit(w, child.Contents())
}
