package geom

import "slices"

// clipper is a convex solid that is being cut down to a polyhedron. Each vertex
// is judged once for each cut and each edge is split once, so neighbouring
// faces always agree and the surface stays closed, whatever the rounding.
type clipper struct {
	vertices []vertex // including those that have been cut away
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
	classifiedIn int     // the number of the cut that height is for
	dist         float64 // distance outside the cutting plane: exactly 0 if on it
}

// faceRange is a face: a range of block.corners.
type faceRange struct{ plane, start, end int }

type edge struct{ from, to int }

// edgeSplit is the vertex at which the cutting plane crosses an edge.
type edgeSplit struct {
	edge
	vertex int
}

// noPlane marks what is left of the block's first six faces.
const noPlane = -1

// cubeCorners lists the faces of a cube in which bit k of a vertex's number
// tells its side on axis k.
var cubeCorners = [24]int{0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6}

// reset makes the block a cube that reaches this far from the origin.
func (b *clipper) reset(radius float64) {
	b.vertices = b.vertices[:0]
	b.faces = b.faces[:0]
	b.cuts = 0
	side := [2]float64{-radius, radius}
	for i := range 8 {
		b.vertices = append(b.vertices, vertex{at: Vec{side[i&1], side[i>>1&1], side[i>>2]}})
	}
	for i := range 6 {
		b.faces = append(b.faces, faceRange{noPlane, 4 * i, 4*i + 4})
	}
	b.corners = append(b.corners[:0], cubeCorners[:]...)
}

// cut removes what is outside the plane, and closes the hole with a new face.
func (b *clipper) cut(number int, plane Plane, near float64) error {
	inside, outside := b.classify(plane, near)
	if !inside {
		return ErrEmpty
	}
	if !outside {
		return nil
	}
	faces, corners := b.faces, b.corners
	b.faces = b.spareFaces[:0]
	b.corners = b.spareCorners[:0]
	b.spareFaces = faces
	b.spareCorners = corners
	b.splits = b.splits[:0]
	b.capEdges = b.capEdges[:0]
	for _, f := range faces {
		b.clipFace(f.plane, corners[f.start:f.end])
	}
	return b.addCap(number)
}

// classify measures each vertex against the plane, and tells which sides have any.
func (b *clipper) classify(plane Plane, near float64) (inside, outside bool) {
	b.cuts++
	x, y, z := plane.Normal.Elem()
	for _, i := range b.corners {
		v := &b.vertices[i]
		if v.classifiedIn == b.cuts {
			continue
		}
		v.classifiedIn = b.cuts
		v.dist = x*v.at[0] + y*v.at[1] + z*v.at[2] - plane.Dist
		switch {
		case v.dist > near:
			outside = true
		case v.dist < -near:
			inside = true
		default:
			v.dist = 0
		}
	}
	return inside, outside
}

// clipFace keeps the inside part of a face, and notes its edges on the cutting plane.
func (b *clipper) clipFace(plane int, corners []int) {
	kept, vertices := b.corners, b.vertices
	start := len(kept)
	inside := false
	touches := false
	from := corners[len(corners)-1]
	h0 := vertices[from].dist
	for _, to := range corners {
		h1 := vertices[to].dist
		if h0 < 0 && h1 > 0 {
			kept = append(kept, b.splitEdge(edge{from, to}))
		} else if h0 > 0 && h1 < 0 {
			kept = append(kept, b.splitEdge(edge{to, from}))
		}
		if h1 <= 0 {
			kept = append(kept, to)
		}
		inside = inside || h1 < 0
		touches = touches || h1 >= 0
		from = to
		h0 = h1
	}
	if !inside {
		return
	}
	b.corners = kept
	b.faces = append(b.faces, faceRange{plane, start, len(kept)})
	if !touches {
		return
	}
	from = kept[len(kept)-1]
	for _, to := range kept[start:] {
		if b.vertices[from].dist == 0 && b.vertices[to].dist == 0 {
			b.addCapEdge(edge{from, to})
		}
		from = to
	}
}

// splitEdge returns the vertex where the plane crosses an edge that leads outside.
func (b *clipper) splitEdge(e edge) int {
	for i, s := range b.splits {
		if s.edge == e {
			// No third face will ask for it.
			last := len(b.splits) - 1
			b.splits[i], b.splits = b.splits[last], b.splits[:last]
			return s.vertex
		}
	}
	in, out := &b.vertices[e.from], &b.vertices[e.to]
	t := in.dist / (in.dist - out.dist)
	from, to := &in.at, &out.at
	b.vertices = append(b.vertices, vertex{at: Vec{from[0] + t*(to[0]-from[0]), from[1] + t*(to[1]-from[1]), from[2] + t*(to[2]-from[2])}})
	b.splits = append(b.splits, edgeSplit{e, len(b.vertices) - 1})
	return len(b.vertices) - 1
}

// addCapEdge notes an edge of a kept face as one that the new face must share,
// unless another kept face shares it already.
func (b *clipper) addCapEdge(e edge) {
	if i := slices.Index(b.capEdges, e); i >= 0 {
		b.capEdges = slices.Delete(b.capEdges, i, i+1)
		return
	}
	b.capEdges = append(b.capEdges, edge{e.to, e.from})
}

// addCap chains the rim into the new face. It fails unless the rim is one loop.
func (b *clipper) addCap(plane int) error {
	if len(b.capEdges) < 3 {
		return errDegenerate
	}
	start := len(b.corners)
	for i, e := range b.capEdges {
		b.corners = append(b.corners, e.from)
		rest := b.capEdges[i+1:]
		if len(rest) == 0 {
			break
		}
		next := slices.IndexFunc(rest, func(other edge) bool { return other.from == e.to })
		if next < 0 || e.to == b.capEdges[0].from {
			return errDegenerate
		}
		rest[0], rest[next] = rest[next], rest[0]
	}
	b.faces = append(b.faces, faceRange{plane, start, len(b.corners)})
	return nil
}
