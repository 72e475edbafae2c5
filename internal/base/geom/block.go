package geom

import "slices"

// block is a convex solid that is being cut down to a polyhedron. Each vertex
// is judged once for each cut and each edge is split once, so neighbouring
// faces always agree and the surface stays closed, whatever the rounding.
type block struct {
	vertices []vertex // including those that have been cut away
	faces    []span
	corners  []int // the faces' vertices, one face after another

	// Working space for a cut.
	cuts         int
	spareFaces   []span
	spareCorners []int
	splits       []split
	rim          []edge
}

type vertex struct {
	at     Vec
	judged int     // the number of the cut that height is for
	height float64 // distance outside the cutting plane: exactly 0 if on it
}

// span is a face: a range of block.corners.
type span struct{ plane, start, end int }

type edge struct{ from, to int }

// split is the vertex at which the cutting plane crosses an edge.
type split struct {
	edge
	vertex int
}

// noPlane marks what is left of the block's first six faces.
const noPlane = -1

// cubeCorners lists the faces of a cube in which bit k of a vertex's number
// tells its side on axis k.
var cubeCorners = [24]int{0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6}

// reset makes the block a cube that reaches this far from the origin.
func (b *block) reset(reach float64) {
	b.vertices = b.vertices[:0]
	b.faces = b.faces[:0]
	b.cuts = 0
	side := [2]float64{-reach, reach}
	for i := range 8 {
		b.vertices = append(b.vertices, vertex{at: Vec{side[i&1], side[i>>1&1], side[i>>2]}})
	}
	for i := range 6 {
		b.faces = append(b.faces, span{noPlane, 4 * i, 4*i + 4})
	}
	b.corners = append(b.corners[:0], cubeCorners[:]...)
}

// cut removes what is outside the plane, and closes the hole with a new face.
func (b *block) cut(number int, plane Plane, near float64) error {
	inside, outside := b.judge(plane, near)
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
	b.rim = b.rim[:0]
	for _, f := range faces {
		b.trim(f.plane, corners[f.start:f.end])
	}
	return b.close(number)
}

// judge measures each vertex against the plane, and tells which sides have any.
func (b *block) judge(plane Plane, near float64) (inside, outside bool) {
	b.cuts++
	x, y, z := plane.Normal.Elem()
	for _, i := range b.corners {
		v := &b.vertices[i]
		if v.judged == b.cuts {
			continue
		}
		v.judged = b.cuts
		v.height = x*v.at[0] + y*v.at[1] + z*v.at[2] - plane.Dist
		switch {
		case v.height > near:
			outside = true
		case v.height < -near:
			inside = true
		default:
			v.height = 0
		}
	}
	return inside, outside
}

// trim keeps the inside part of a face, and notes its edges on the cutting plane.
func (b *block) trim(plane int, corners []int) {
	kept, vertices := b.corners, b.vertices
	start := len(kept)
	inside := false
	touches := false
	from := corners[len(corners)-1]
	h0 := vertices[from].height
	for _, to := range corners {
		h1 := vertices[to].height
		if h0 < 0 && h1 > 0 {
			kept = append(kept, b.split(edge{from, to}))
		} else if h0 > 0 && h1 < 0 {
			kept = append(kept, b.split(edge{to, from}))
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
	b.faces = append(b.faces, span{plane, start, len(kept)})
	if !touches {
		return
	}
	from = kept[len(kept)-1]
	for _, to := range kept[start:] {
		if b.vertices[from].height == 0 && b.vertices[to].height == 0 {
			b.addToRim(edge{from, to})
		}
		from = to
	}
}

// split returns the vertex where the plane crosses an edge that leads outside.
func (b *block) split(e edge) int {
	for i, s := range b.splits {
		if s.edge == e {
			// No third face will ask for it.
			last := len(b.splits) - 1
			b.splits[i], b.splits = b.splits[last], b.splits[:last]
			return s.vertex
		}
	}
	in, out := &b.vertices[e.from], &b.vertices[e.to]
	t := in.height / (in.height - out.height)
	from, to := &in.at, &out.at
	b.vertices = append(b.vertices, vertex{at: Vec{from[0] + t*(to[0]-from[0]), from[1] + t*(to[1]-from[1]), from[2] + t*(to[2]-from[2])}})
	b.splits = append(b.splits, split{e, len(b.vertices) - 1})
	return len(b.vertices) - 1
}

// addToRim notes an edge of a kept face as one that the new face must share,
// unless another kept face shares it already.
func (b *block) addToRim(e edge) {
	if i := slices.Index(b.rim, e); i >= 0 {
		b.rim = slices.Delete(b.rim, i, i+1)
		return
	}
	b.rim = append(b.rim, edge{e.to, e.from})
}

// close chains the rim into the new face. It fails unless the rim is one loop.
func (b *block) close(plane int) error {
	if len(b.rim) < 3 {
		return errTangled
	}
	start := len(b.corners)
	for i, e := range b.rim {
		b.corners = append(b.corners, e.from)
		rest := b.rim[i+1:]
		if len(rest) == 0 {
			break
		}
		next := slices.IndexFunc(rest, func(other edge) bool { return other.from == e.to })
		if next < 0 || e.to == b.rim[0].from {
			return errTangled
		}
		rest[0], rest[next] = rest[next], rest[0]
	}
	b.faces = append(b.faces, span{plane, start, len(b.corners)})
	return nil
}
