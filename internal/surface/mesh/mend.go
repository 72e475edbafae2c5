package mesh

import (
	"cmp"
	"iter"
	"slices"

	"mappipe/internal/base/geom"
)

// stop is a point on an edge, some way along it from 0 to 1.
type stop struct {
	point int32
	along float64
}

// How many points may be found near a map's edges. Real levels have a few for each corner, but
// where thousands of brushes overlap along one line, each edge would take in the corners of all.
const (
	baseStops      = 250_000
	stopsPerCorner = 8
)

// mender finds the points that lie on edges.
type mender struct {
	points []geom.Vec
	first  int // of those in the index
	index  *geom.PointIndex
	stops  []stop
	// bare holds for each point in the index where its last few edges with no stops lead, counted from 1. Each is met again from its other side.
	bare   [][3]int32
	spare  int // how many more it may find
	ranOut bool
}

// mend makes a corner of each point that lies on a polygon's edge. The surfaces' points are those from first on.
func (f *mender) mend(m *Mesh, surfaces iter.Seq[*Surface], first int) {
	f.points, f.first, f.index = m.Points, first, geom.NewPointIndex(m.Points[first:])
	f.bare = append(f.bare[:0], make([][3]int32, len(m.Points)-first)...)
	var points Polygon
	var old, corners []Corner
	for s := range surfaces {
		for i, p := range s.Polygons {
			f.spare += stopsPerCorner * len(p)
			if f.spare < 0 {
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
				for _, stop := range f.stopsOn(p[k], p[next]) {
					points = append(points, stop.point)
					if s.curve != nil {
						corners = append(corners, between(old[k], old[next], stop.along))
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

// stopsOn returns an edge's start and the points on it, in order, until the next call.
func (f *mender) stopsOn(from, to int32) []stop {
	f.stops = append(f.stops[:0], stop{from, 0})
	if slices.Contains(f.bare[int(to)-f.first][:], from+1) {
		return f.stops
	}
	start, end := f.points[from], f.points[to]
	edge := end.Sub(start)
	f.index.Along(start, end, weldable, func(n int) {
		if point := int32(f.first + n); point != from && point != to {
			way := f.points[point].Sub(start)
			f.spare--
			along := way.Dot(edge) / edge.LenSqr()
			if along > 0 && along < 1 && way.Sub(edge.Mul(along)).LenSqr() <= weldable*weldable {
				f.stops = append(f.stops, stop{point, along})
			}
		}
	})
	if bare := &f.bare[int(from)-f.first]; len(f.stops) == 1 {
		*bare = [3]int32{to + 1, bare[0], bare[1]}
	}
	slices.SortFunc(f.stops, func(a, b stop) int { return cmp.Compare(a.along, b.along) })
	return f.stops
}

// between returns the corner some way from one to another.
func between(from, to Corner, along float64) Corner {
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
