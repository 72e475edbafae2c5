package mesh

import (
	"cmp"
	"iter"
	"slices"

	"mappipe/internal/base/geom"
)

// edgePoint is a point on an edge, with its fraction along the edge from 0 to 1.
type edgePoint struct {
	point int32
	along float64
}

// The limit on the points that may be found near a map's edges. Real levels have a few for each corner, but
// where thousands of brushes overlap along one line, each edge would gain the corners of all those brushes.
const (
	baseEdgePoints      = 250_000
	edgePointsPerCorner = 8
)

// tjunctionFixer fixes T-junctions: it finds the points that lie on a polygon's edges, and makes them corners of
// the polygon.
type tjunctionFixer struct {
	points     []geom.Vec
	first      int // the first of the points that the index holds
	index      *geom.PointIndex
	edgePoints []edgePoint
	// cleanEdges caches, for each point in the index, the far ends of its last few edges that had no point on them,
	// numbered from 1. Each edge is met again in reverse, from the neighbouring polygon.
	cleanEdges [][3]int32
	budget     int // how many more points may be found
	ranOut     bool
}

// fix makes a corner of each point that lies on a polygon's edge. The surfaces use only the points
// m.Points[first:].
func (f *tjunctionFixer) fix(m *Mesh, surfaces iter.Seq[*Surface], first int) {
	f.points = m.Points
	f.first = first
	f.index = geom.NewPointIndex(m.Points[first:])
	f.cleanEdges = append(f.cleanEdges[:0], make([][3]int32, len(m.Points)-first)...)
	var points Polygon
	var old, corners []Corner
	for s := range surfaces {
		for i, p := range s.Polygons {
			f.budget += edgePointsPerCorner * len(p)
			if f.budget < 0 {
				f.ranOut = true
				continue
			}
			// The corners of a flat surface follow from its points.
			points = points[:0]
			corners = corners[:0]
			if s.curve != nil {
				old = s.curve.appendCorners(old[:0], i)
			}
			for k := range p {
				next := (k + 1) % len(p)
				for _, found := range f.pointsOn(p[k], p[next]) {
					points = append(points, found.point)
					if s.curve != nil {
						corners = append(corners, lerpCorner(old[k], old[next], found.along))
					}
				}
			}
			if len(points) == len(p) {
				continue
			}
			s.Polygons[i] = slices.Clone(points)
			if s.curve != nil {
				s.setCorners(i, slices.Clone(corners))
			}
		}
	}
}

// pointsOn returns an edge's start and the points on the edge, in order. The result is valid until the next call.
func (f *tjunctionFixer) pointsOn(from, to int32) []edgePoint {
	f.edgePoints = append(f.edgePoints[:0], edgePoint{from, 0})
	if slices.Contains(f.cleanEdges[int(to)-f.first][:], from+1) {
		return f.edgePoints
	}
	start, end := f.points[from], f.points[to]
	edge := end.Sub(start)
	f.index.NearSegment(start, end, weldEpsilon, func(n int) {
		if point := int32(f.first + n); point != from && point != to {
			offset := f.points[point].Sub(start)
			f.budget--
			along := offset.Dot(edge) / edge.LenSqr()
			if along > 0 && along < 1 && offset.Sub(edge.Mul(along)).LenSqr() <= weldEpsilon*weldEpsilon {
				f.edgePoints = append(f.edgePoints, edgePoint{point, along})
			}
		}
	})
	if bare := &f.cleanEdges[int(from)-f.first]; len(f.edgePoints) == 1 {
		*bare = [3]int32{to + 1, bare[0], bare[1]}
	}
	slices.SortFunc(f.edgePoints, func(a, b edgePoint) int { return cmp.Compare(a.along, b.along) })
	return f.edgePoints
}

// lerpCorner interpolates between two corners.
func lerpCorner(from, to Corner, along float64) Corner {
	c := from
	if along > 0 && from.Normal != to.Normal {
		c.Normal = cmp.Or(geom.Unit(from.Normal.Add(to.Normal.Sub(from.Normal).Mul(along))), from.Normal)
	}
	for k := range 2 {
		c.UV[k] += (to.UV[k] - from.UV[k]) * along
		c.Lightmap[k] += (to.Lightmap[k] - from.Lightmap[k]) * along
	}
	return c
}
