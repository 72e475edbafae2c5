package geom

import "math"

// cuboid is a box on whole numbers, as about half of all brushes are. Those whose planes
// come in the same order have the same faces, so only the first of them is carved.
type cuboid struct {
	bounds Box
	order  sideOrder
}

// sideOrder has three bits for each plane: its axis, and which way along that it faces.
type sideOrder uint32

// cuboidOf reports whether some planes are the six sides of one.
func cuboidOf(planes []Plane) (c cuboid, is bool) {
	// Within this reach carving is exact.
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
		seen = seen | 1<<side
		c.order = c.order<<3 | sideOrder(side)
	}
	const allSides = 0b1111110
	low, high := &c.bounds.Min, &c.bounds.Max
	return c, seen == allSides && low[0] < high[0] && low[1] < high[1] && low[2] < high[2]
}

// cuboidTemplate is the faces of a cuboid, and on which side of each axis its vertices are.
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
