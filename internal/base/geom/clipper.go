package geom

import "slices"

// clipper is a convex solid that starts as a cube and is cut down to a polyhedron. Each vertex is classified
// once for each cut and each edge is split once, so neighbouring faces always agree and the surface stays
// closed, whatever the rounding.
type clipper struct {
	vertices []vertex // includes the vertices that have been cut away
	faces    []faceRange
	corners  []int // the faces' vertices, one face after another

	// Working space for a cut.
	cuts         int
	spareFaces   []faceRange
	spareCorners []int
	splits       []edgeSplit
	capEdges     []edge
}

type vertex struct {
	at           Vec
	classifiedIn int     // the number of the cut for which dist was computed
	dist         float64 // distance outside the cutting plane: exactly 0 if on it
}

// faceRange is a face: a range of clipper.corners.
type faceRange struct{ plane, start, end int }

type edge struct{ from, to int }

// edgeSplit is the vertex at which the cutting plane crosses an edge.
type edgeSplit struct {
	edge
	vertex int
}

// noPlane marks a face that is left over from the clipper's initial cube.
const noPlane = -1

// cubeCorners lists the faces of a cube in which bit k of a vertex's number
// tells its side on axis k.
var cubeCorners = [24]int{0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6}

// reset makes the clipper a cube about the origin, with sides of twice the radius.
func (c *clipper) reset(radius float64) {
	c.vertices = c.vertices[:0]
	c.faces = c.faces[:0]
	c.cuts = 0
	side := [2]float64{-radius, radius}
	for i := range 8 {
		c.vertices = append(c.vertices, vertex{at: Vec{side[i&1], side[i>>1&1], side[i>>2]}})
	}
	for i := range 6 {
		c.faces = append(c.faces, faceRange{noPlane, 4 * i, 4*i + 4})
	}
	c.corners = append(c.corners[:0], cubeCorners[:]...)
}

// cut removes what is outside the plane, and closes the hole with a new face.
func (c *clipper) cut(number int, plane Plane, epsilon float64) error {
	inside, outside := c.classify(plane, epsilon)
	if !inside {
		return ErrEmpty
	}
	if !outside {
		return nil
	}
	faces, corners := c.faces, c.corners
	c.faces = c.spareFaces[:0]
	c.corners = c.spareCorners[:0]
	c.spareFaces = faces
	c.spareCorners = corners
	c.splits = c.splits[:0]
	c.capEdges = c.capEdges[:0]
	for _, f := range faces {
		c.clipFace(f.plane, corners[f.start:f.end])
	}
	return c.addCap(number)
}

// classify computes each vertex's distance from the plane, and reports which sides of the plane have vertices.
func (c *clipper) classify(plane Plane, epsilon float64) (inside, outside bool) {
	c.cuts++
	x, y, z := plane.Normal.Elem()
	for _, i := range c.corners {
		v := &c.vertices[i]
		if v.classifiedIn == c.cuts {
			continue
		}
		v.classifiedIn = c.cuts
		v.dist = x*v.at[0] + y*v.at[1] + z*v.at[2] - plane.Dist
		switch {
		case v.dist > epsilon:
			outside = true
		case v.dist < -epsilon:
			inside = true
		default:
			v.dist = 0
		}
	}
	return inside, outside
}

// clipFace keeps the inside part of a face, and records the face's edges that lie on the cutting plane.
func (c *clipper) clipFace(plane int, corners []int) {
	kept, vertices := c.corners, c.vertices
	start := len(kept)
	inside := false
	touches := false
	from := corners[len(corners)-1]
	d0 := vertices[from].dist
	for _, to := range corners {
		d1 := vertices[to].dist
		if d0 < 0 && d1 > 0 {
			kept = append(kept, c.splitEdge(edge{from, to}))
		} else if d0 > 0 && d1 < 0 {
			kept = append(kept, c.splitEdge(edge{to, from}))
		}
		if d1 <= 0 {
			kept = append(kept, to)
		}
		inside = inside || d1 < 0
		touches = touches || d1 >= 0
		from = to
		d0 = d1
	}
	if !inside {
		return
	}
	c.corners = kept
	c.faces = append(c.faces, faceRange{plane, start, len(kept)})
	if !touches {
		return
	}
	from = kept[len(kept)-1]
	for _, to := range kept[start:] {
		if c.vertices[from].dist == 0 && c.vertices[to].dist == 0 {
			c.addCapEdge(edge{from, to})
		}
		from = to
	}
}

// splitEdge returns the vertex where the plane crosses an edge that leads outside.
func (c *clipper) splitEdge(e edge) int {
	for i, s := range c.splits {
		if s.edge == e {
			// An edge has only two faces, so this split will not be needed again.
			last := len(c.splits) - 1
			c.splits[i] = c.splits[last]
			c.splits = c.splits[:last]
			return s.vertex
		}
	}
	in, out := &c.vertices[e.from], &c.vertices[e.to]
	t := in.dist / (in.dist - out.dist)
	from, to := &in.at, &out.at
	at := Vec{from[0] + t*(to[0]-from[0]), from[1] + t*(to[1]-from[1]), from[2] + t*(to[2]-from[2])}
	c.vertices = append(c.vertices, vertex{at: at})
	c.splits = append(c.splits, edgeSplit{e, len(c.vertices) - 1})
	return len(c.vertices) - 1
}

// addCapEdge records that the cap, which is the new face on the cutting plane, must share an edge of a kept
// face. An edge that two kept faces share is not part of the cap.
func (c *clipper) addCapEdge(e edge) {
	if i := slices.Index(c.capEdges, e); i >= 0 {
		c.capEdges = slices.Delete(c.capEdges, i, i+1)
		return
	}
	c.capEdges = append(c.capEdges, edge{e.to, e.from})
}

// addCap chains capEdges into the new face on the cutting plane. It fails unless the edges form a single loop.
func (c *clipper) addCap(plane int) error {
	if len(c.capEdges) < 3 {
		return errDegenerate
	}
	start := len(c.corners)
	for i, e := range c.capEdges {
		c.corners = append(c.corners, e.from)
		rest := c.capEdges[i+1:]
		if len(rest) == 0 {
			break
		}
		next := slices.IndexFunc(rest, func(other edge) bool { return other.from == e.to })
		if next < 0 || e.to == c.capEdges[0].from {
			return errDegenerate
		}
		rest[0], rest[next] = rest[next], rest[0]
	}
	c.faces = append(c.faces, faceRange{plane, start, len(c.corners)})
	return nil
}
