package leak

import (
	"math"

	"mappipe/internal/base/geom"
)

// cell is a convex piece of space that is being partitioned. Until a slanted plane cuts it, a cell is just its
// bounds and has no faces.
type cell struct {
	bounds  geom.Box
	faces   []face
	corners geom.Winding // of all the faces, one after another
}

type face struct {
	plane   geom.Plane
	corners geom.Winding
}

// distanceRange returns the minimum and maximum signed distance of the cell from a plane. Where the plane misses
// the cell by more than onEpsilon, the distances may be measured to the cell's bounds.
func (c *cell) distanceRange(plane geom.Plane) (minDist, maxDist float64) {
	minDist, maxDist = c.bounds.DistanceRange(plane)
	if c.faces == nil || minDist > onEpsilon || maxDist < -onEpsilon {
		return minDist, maxDist
	}
	return c.corners.DistanceRange(plane)
}

// scratch is the stack on which cells and windings live while their part of the tree is built. Growing the stack
// leaves earlier slices valid.
type scratch struct {
	corners []geom.Vec
	faces   []face
}

// clip returns the part of a winding that is inside a plane.
func (s *scratch) clip(w geom.Winding, plane geom.Plane) geom.Winding {
	start := len(s.corners)
	s.corners = w.AppendClipped(s.corners, plane)
	if len(s.corners)-start < 3 {
		s.corners = s.corners[:start]
	}
	return s.corners[start:]
}

// axisOf returns the dominant axis of a plane's normal.
func axisOf(plane geom.Plane) int {
	x := math.Abs(plane.Normal[0])
	y := math.Abs(plane.Normal[1])
	z := math.Abs(plane.Normal[2])
	switch {
	case z > x && z > y:
		return 2
	case y > x:
		return 1
	}
	return 0
}

// baseWinding returns the part of a plane that lies over a box, seen along the plane's dominant axis.
func (s *scratch) baseWinding(box *geom.Box, plane geom.Plane) geom.Winding {
	k := axisOf(plane)
	u := (k + 1) % 3
	v := (k + 2) % 3
	start := len(s.corners)
	s.corners = append(s.corners, box.Min, box.Min, box.Max, box.Max)
	s.corners[start+1][u] = box.Max[u]
	s.corners[start+3][u] = box.Min[u]
	for i := start; i < len(s.corners); i++ {
		p := &s.corners[i]
		p[k] = (plane.Dist - plane.Normal[u]*p[u] - plane.Normal[v]*p[v]) / plane.Normal[k]
	}
	return s.corners[start:]
}

// addFaces gives a cell that is still a box its faces.
func (s *scratch) addFaces(c *cell) {
	start, first := len(s.corners), len(s.faces)
	for _, plane := range c.bounds.Planes() {
		s.faces = append(s.faces, face{plane, s.baseWinding(&c.bounds, plane)})
	}
	c.faces = s.faces[first:]
	c.corners = s.corners[start:]
}

// section returns the winding in which a plane cuts a cell.
func (s *scratch) section(c *cell, plane geom.Plane) geom.Winding {
	w := s.baseWinding(&c.bounds, plane)
	for i := range c.faces {
		if _, maxDist := w.DistanceRange(c.faces[i].plane); maxDist > 0 {
			w = s.clip(w, c.faces[i].plane)
		}
	}
	return w
}

// clipCell returns the part of a cell that is inside a plane, given the winding in which the plane cuts the cell.
func (s *scratch) clipCell(c *cell, plane geom.Plane, section geom.Winding) cell {
	if c.faces == nil {
		part := cell{bounds: c.bounds}
		if k := axisOf(plane); plane.Normal[k] > 0 {
			part.bounds.Max[k] = plane.Dist
		} else {
			part.bounds.Min[k] = -plane.Dist
		}
		return part
	}
	start, first := len(s.corners), len(s.faces)
	for _, f := range c.faces {
		f.corners = s.clip(f.corners, plane)
		if len(f.corners) > 0 {
			s.faces = append(s.faces, f)
		}
	}
	// The section has no corner that the other faces lack.
	s.faces = append(s.faces, face{plane, section})
	corners := s.corners[start:]
	return cell{geom.BoxAround(corners...), s.faces[first:], corners}
}
