package mesh

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// gapTexels is the gap between two charts. Half of the gap is left along the lightmap's edges.
	gapTexels = 2
	// chartTexels is the minimum average side of a chart, in texels.
	chartTexels     = 16
	minLightmapSize = 64
	// minChartFill is the fraction of its rectangle that a chart must cover, or else each of its polygons gets its
	// own chart.
	minChartFill = 0.5
)

// chart is a group of polygons that are unwrapped flat and stay together in a lightmap.
type chart struct {
	corners      [][]Corner
	size, offset [2]float64 // in map units; a chart is at least as wide as it is high
}

// facet is a polygon of a face.
type facet struct {
	points  Polygon
	corners []Corner
	normal  geom.Vec
}

// packLightmap lays all of an object's polygons side by side in the unit square, at one scale.
func (m *Mesh) packLightmap(o *Object) {
	var charts []*chart
	var flat []facet
	for i := range o.Surfaces {
		s := &o.Surfaces[i]
		if s.face == nil {
			charts = append(charts, newChart(m.cornersOf(s)))
			continue
		}
		for k, corners := range m.cornersOf(s) {
			flat = append(flat, facet{s.Polygons[k], corners, *s.normal})
		}
	}
	for _, island := range islandsOf(flat) {
		if c, area := m.flatten(island); area >= minChartFill*c.size[0]*c.size[1] {
			charts = append(charts, c)
			continue
		}
		for i := range island {
			c, _ := m.flatten(island[i : i+1])
			charts = append(charts, c)
		}
	}
	if len(charts) == 0 {
		return
	}
	for o.LightmapSize = minLightmapSize; o.LightmapSize*o.LightmapSize < chartTexels*chartTexels*len(charts); {
		o.LightmapSize *= 2
	}
	side := pack(charts, gapTexels/float64(o.LightmapSize))
	for _, c := range charts {
		c.each(func(at *[2]float64) {
			at[0] = (at[0] + c.offset[0]) / side
			at[1] = (at[1] + c.offset[1]) / side
		})
	}
}

// islandsOf groups facets into islands: sets of coplanar facets that are connected by their edges.
func islandsOf(facets []facet) (islands [][]facet) {
	const samePlane = 1 - 1e-9
	owners := map[[2]int32]int{}
	for i, f := range facets {
		for k, point := range f.points {
			owners[[2]int32{point, f.points[(k+1)%len(f.points)]}] = i
		}
	}
	taken := make([]bool, len(facets))
	for i, first := range facets {
		if taken[i] {
			continue
		}
		island := []facet{first}
		taken[i] = true
		for n := 0; n < len(island); n++ {
			p := island[n].points
			for k, point := range p {
				other, found := owners[[2]int32{p[(k+1)%len(p)], point}]
				if found && !taken[other] && facets[other].normal.Dot(first.normal) > samePlane {
					island = append(island, facets[other])
					taken[other] = true
				}
			}
		}
		islands = append(islands, island)
	}
	return islands
}

// flatten makes a chart of an island, rotated so that the island's longest edge is horizontal.
func (m *Mesh) flatten(island []facet) (c *chart, area float64) {
	var along geom.Vec
	for _, f := range island {
		for k, point := range f.points {
			from := m.Points[point]
			edge := m.Points[f.points[(k+1)%len(f.points)]].Sub(from)
			area += from.Sub(m.Points[f.points[0]]).Cross(edge).Len() / 2
			if edge.LenSqr() > along.LenSqr() {
				along = edge
			}
		}
	}
	along, across := geom.Unit(along), geom.Unit(island[0].normal.Cross(along))
	corners := make([][]Corner, len(island))
	for i, f := range island {
		for k, point := range f.points {
			f.corners[k].Lightmap = [2]float64{m.Points[point].Dot(along), m.Points[point].Dot(across)}
		}
		corners[i] = f.corners
	}
	return newChart(corners), area
}

// newChart measures polygons that have been unwrapped, moves them to 0, 0, and turns them if they are higher
// than wide.
func newChart(corners [][]Corner) *chart {
	c := &chart{corners: corners}
	bounds := geom.EmptyBox()
	c.each(func(at *[2]float64) { bounds = bounds.Union(geom.BoxAround(geom.Vec{at[0], at[1]})) })
	size := bounds.Size()
	c.each(func(at *[2]float64) {
		at[0] -= bounds.Min[0]
		at[1] -= bounds.Min[1]
		if size[1] > size[0] {
			x := at[0]
			at[0] = at[1]
			at[1] = size[0] - x
		}
	})
	c.size = [2]float64{max(size[0], size[1]), min(size[0], size[1])}
	return c
}

func (c *chart) each(do func(at *[2]float64)) {
	for _, p := range c.corners {
		for k := range p {
			do(&p[k].Lightmap)
		}
	}
}

// pack places charts on shelves, the highest chart first, in the smallest square that it finds, and returns the
// square's side. Gap is a fraction of that side.
func pack(charts []*chart, gap float64) (side float64) {
	slices.SortStableFunc(charts, func(a, b *chart) int { return cmp.Compare(b.size[1], a.size[1]) })
	for _, c := range charts {
		side += c.size[0] * c.size[1]
	}
	const growth = 1.02
	for side = max(math.Sqrt(side), sliverWidth); !shelve(charts, side, gap*side); {
		side *= growth
	}
	return side
}

// shelve places the charts in a square, and reports whether they fit. Each chart goes on the first shelf that
// has room.
func shelve(charts []*chart, side, gap float64) bool {
	type shelf struct{ used, top float64 }
	var shelves []shelf
	filled := 0.0
	for _, c := range charts {
		width := c.size[0] + gap
		i := slices.IndexFunc(shelves, func(s shelf) bool { return s.used+width <= side })
		if i < 0 {
			i = len(shelves)
			shelves = append(shelves, shelf{top: filled})
			filled += c.size[1] + gap
			if filled > side || width > side {
				return false
			}
		}
		c.offset = [2]float64{shelves[i].used + gap/2, shelves[i].top + gap/2}
		shelves[i].used += width
	}
	return true
}
