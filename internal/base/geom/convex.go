package geom

// Kinds is a bit set of kinds of solid. The caller decides what each bit means.
type Kinds uint8

// Convex is a solid prepared for box sweeps. A Convex with only its Bounds set is that box.
type Convex struct {
	Bounds Box
	Kind   Kinds
	// slanted holds the non-axial planes: first the solid's faces, and then the bevels.
	slanted []Plane
}

const (
	// sameNormalCosine is the cosine above which two bevels count as the same plane.
	sameNormalCosine = 1 - 1e-9
	// bevelEpsilon is how far, in map units, a vertex may stand out of a bevel.
	bevelEpsilon = 1e-4
)

// NewConvex prepares a polyhedron for box sweeps, given the planes that enclosed it.
//
// A box overlaps a convex solid unless a plane separates them. That plane is a face of the box, a face of the
// solid, or parallel to an edge of each. Planes of the last kind are the bevels. Without bevels a sharp corner
// would reach far beyond where it is drawn.
func NewConvex(shape Polyhedron, planes []Plane, kind Kinds) Convex {
	c := Convex{Bounds: shape.Bounds(), Kind: kind, slanted: shape.Slanted(planes)}
	if len(c.slanted) == 0 {
		return c
	}
	for _, face := range shape.Faces {
		for i, corner := range face.Corners {
			from := shape.Vertices[corner]
			edge := shape.Vertices[face.Corners[(i+1)%len(face.Corners)]].Sub(from)
			// The neighbouring face has this edge reversed, and so tries the opposite planes.
			for k := range 3 {
				var axis Vec
				axis[k] = 1
				normal := edge.Cross(axis)
				c.addBevel(shape, NewPlane(normal, normal.Dot(from)))
			}
		}
	}
	return c
}

// addBevel adds a plane to slanted, if the plane is new and has the whole solid behind it.
func (c *Convex) addBevel(shape Polyhedron, plane Plane) {
	if plane.IsAxial() {
		return
	}
	x, y, z := plane.Normal.Elem()
	for i := range shape.Vertices {
		if v := &shape.Vertices[i]; x*v[0]+y*v[1]+z*v[2]-plane.Dist > bevelEpsilon {
			return
		}
	}
	for i := range c.slanted {
		if n := &c.slanted[i].Normal; x*n[0]+y*n[1]+z*n[2] > sameNormalCosine {
			return
		}
	}
	c.slanted = append(c.slanted, plane)
}

// overlap is the part of a sweep that lies in one solid, in fractions of the sweep's Delta.
type overlap struct {
	enter, leave float64 // enter is negative if the box starts inside
	// These fields describe the plane through which the box enters: its normal, the box's distance from it at the
	// start, and by how much the whole sweep would reduce that distance.
	normal              Vec
	startDist, approach float64
	kind                Kinds
}

// clipSweep stores in o the part of a sweep that is inside the solid, and reports whether there is such a part.
func (c *Convex) clipSweep(s *Sweep, o *overlap) bool {
	o.enter = -1
	o.leave = 2
	o.kind = c.Kind
	for k := range 3 {
		if nearer, ever := o.clipToPlane(s.Box.Min[k]-c.Bounds.Max[k], -s.Delta[k]); !ever {
			return false
		} else if nearer {
			o.normal = Vec{}
			o.normal[k] = 1
		}
		if nearer, ever := o.clipToPlane(c.Bounds.Min[k]-s.Box.Max[k], s.Delta[k]); !ever {
			return false
		} else if nearer {
			o.normal = Vec{}
			o.normal[k] = -1
		}
	}
	for i := range c.slanted {
		n := &c.slanted[i].Normal
		// The box's deepest corner decides.
		dist := -c.slanted[i].Dist
		for k, x := range n {
			if x > 0 {
				dist += x * s.Box.Min[k]
			} else {
				dist += x * s.Box.Max[k]
			}
		}
		if nearer, ever := o.clipToPlane(dist, -n.Dot(s.Delta)); !ever {
			return false
		} else if nearer {
			o.normal = *n
		}
	}
	return o.enter < o.leave
}

// clipToPlane narrows the overlap to the part behind one plane. It reports whether that plane becomes the entry
// plane, and whether the box is ever behind the plane.
func (o *overlap) clipToPlane(dist, approach float64) (isEntry, overlaps bool) {
	start := dist + TouchEpsilon
	end := start - approach
	switch {
	case start >= 0 && end >= 0:
		return false, false
	case start >= 0:
		if t := start / approach; t > o.enter {
			o.enter = t
			o.startDist = dist
			o.approach = approach
			return true, true
		}
	case end >= 0:
		o.leave = min(o.leave, start/approach)
	}
	return false, true
}
