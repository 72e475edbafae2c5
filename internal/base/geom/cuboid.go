package geom

import "math"

// cuboid is an axis-aligned box with integer coordinates, as about half of all brushes are. Cuboids whose planes
// come in the same order have the same faces, so only the first cuboid of each order is carved.
type cuboid struct {
	bounds Box
	order  sideOrder
}

// sideOrder has three bits for each plane of a cuboid: the plane's axis, and which way along the axis it faces.
type sideOrder uint32

// cuboidOf returns the cuboid whose six sides are the planes, and reports whether there is such a cuboid.
func cuboidOf(planes []Plane) (c cuboid, is bool) {
	// Within this distance of the origin carving is exact.
	const radius = 1 << 20
	if len(planes) != 6 {
		return c, false
	}
	seen := 0
	for i := range planes {
		n := &planes[i].Normal
		dist := planes[i].Dist
		side := 0
		if dist != math.Floor(dist) || math.Abs(dist) > radius || !planes[i].IsAxial() {
			return c, false
		}
		for k, x := range n {
			// Adding 0 turns -0 into 0.
			switch x {
			case 1:
				side = 2*k + 1
				c.bounds.Max[k] = dist + 0
			case -1:
				side = 2*k + 2
				c.bounds.Min[k] = 0 - dist
			}
		}
		seen |= 1 << side
		c.order = c.order<<3 | sideOrder(side)
	}
	const allSides = 0b1111110
	low, high := &c.bounds.Min, &c.bounds.Max
	return c, seen == allSides && low[0] < high[0] && low[1] < high[1] && low[2] < high[2]
}

// cuboidTemplate holds what cuboids of one sideOrder share: their faces, and for each vertex and axis whether
// the vertex is on the high side.
type cuboidTemplate struct {
	faces  []Polygon
	isHigh [8][3]bool
}

func (c *cuboid) templateOf(carved Polyhedron) *cuboidTemplate {
	t := &cuboidTemplate{faces: carved.Faces}
	for i, v := range carved.Vertices {
		for k, x := range v {
			t.isHigh[i][k] = 2*x > c.bounds.Min[k]+c.bounds.Max[k]
		}
	}
	return t
}

func (c *cuboid) fromTemplate(t *cuboidTemplate) Polyhedron {
	vertices := make([]Vec, len(t.isHigh))
	for i := range vertices {
		for k, isHigh := range &t.isHigh[i] {
			vertices[i][k] = c.bounds.Min[k]
			if isHigh {
				vertices[i][k] = c.bounds.Max[k]
			}
		}
	}
	return Polyhedron{vertices, t.faces}
}
