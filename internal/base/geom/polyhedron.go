package geom

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Polyhedron is a closed convex solid. Its faces share their vertices, and each
// edge belongs to two of them, once in each direction.
type Polyhedron struct {
	Vertices []Vec
	Faces    []Polygon // in the order of their planes; other solids may share them
}

// Polygon is one face of a polyhedron.
type Polygon struct {
	Plane   int   // the index of the enclosing plane that the face lies on
	Corners []int // indices of vertices, counter-clockwise seen from outside
}

// Bounds returns the box around the solid.
func (p Polyhedron) Bounds() Box { return BoxAround(p.Vertices...) }

// Slanted returns the non-axial planes of the solid's faces, given the planes that enclosed the solid.
func (p Polyhedron) Slanted(planes []Plane) (slanted []Plane) {
	for _, face := range p.Faces {
		if plane := planes[face.Plane]; !plane.IsAxial() {
			slanted = append(slanted, plane)
		}
	}
	return slanted
}

// MaxPlanes is the maximum number of planes of one solid.
const MaxPlanes = 4096

// The reasons why planes enclose no solid. Each completes "the brush …".
var (
	ErrEmpty      = errors.New("encloses nothing: it has no thickness, or its faces are wound inward")
	ErrUnbounded  = errors.New("encloses nothing: it is open on one side, so a face is missing or wound inward")
	errDegenerate = errors.New("has faces that almost coincide and cannot be told apart")
	ErrTooMany    = fmt.Errorf("has more than %d faces", MaxPlanes)
)

const (
	// tolerance is the distance, in map units, within which a vertex counts as on a plane.
	tolerance = 1e-5
	// maxTolerance ends the retries, each with a wider tolerance, for planes that almost coincide.
	maxTolerance = 1e-3
	// maxRadius is how far from its centre a solid may extend and count as closed.
	maxRadius = 1 << 26
	// snapEpsilon is the distance within which a coordinate is snapped to an integer.
	snapEpsilon = 1e-7
)

// Builder turns planes into polyhedra. It keeps its working space from call to call, so reuse a Builder for many
// solids, but do not share it between goroutines.
type Builder struct {
	clipper
	renumbered []int
	templates  map[sideOrder]*cuboidTemplate
}

// Enclose returns the solid inside all the planes. Its corners are the points
// where three planes meet that lie outside no plane. Zero planes, repeats of an
// earlier plane and planes that only miss or graze the solid give no face.
func (b *Builder) Enclose(planes []Plane) (Polyhedron, error) {
	c, isCuboid := cuboidOf(planes)
	if !isCuboid {
		return b.enclose(planes)
	}
	if b.templates[c.order] == nil {
		carved, err := b.enclose(planes)
		if err != nil {
			return carved, err
		}
		if b.templates == nil {
			b.templates = map[sideOrder]*cuboidTemplate{}
		}
		b.templates[c.order] = c.templateOf(carved)
	}
	return c.fromTemplate(b.templates[c.order]), nil
}

// enclose cuts a cube down by one plane after another. The cube is placed and sized from the planes, and
// enlarged whenever part of its own surface is left, so precision depends on the solid's size and not on its
// position.
func (b *Builder) enclose(planes []Plane) (Polyhedron, error) {
	if len(planes) > MaxPlanes {
		return Polyhedron{}, ErrTooMany
	}
	centre, radius := estimateExtent(planes)
	for epsilon := tolerance; ; {
		err := b.carve(planes, centre, radius, epsilon)
		switch {
		case err == nil:
			return b.result(centre), nil
		case errors.Is(err, errDegenerate) && epsilon < maxTolerance:
			epsilon *= 1.7
		case !errors.Is(err, errDegenerate) && radius < maxRadius:
			radius = min(radius*256, maxRadius)
		default:
			return Polyhedron{}, err
		}
	}
}

// estimateExtent guesses where the solid is: around the point nearest to all its
// planes in the least-squares sense.
func estimateExtent(planes []Plane) (centre Vec, radius float64) {
	// The slight pull toward the origin keeps the equations solvable for open solids.
	const pull = 1e-9
	sum := mgl64.Diag3(Vec{pull, pull, pull})
	side := Vec{}
	for i := range planes {
		n := &planes[i].Normal
		for k := range 3 {
			side[k] += n[k] * planes[i].Dist
			sum[3*k] += n[k] * n[0]
			sum[3*k+1] += n[k] * n[1]
			sum[3*k+2] += n[k] * n[2]
		}
	}
	for k, x := range sum.Inv().Mul3x1(side) {
		if IsFinite(x) {
			centre[k] = math.Round(x)
		}
	}
	for _, plane := range planes {
		radius = max(radius, math.Abs(plane.Distance(centre)))
	}
	radius = math.Ceil(16*radius) + 64
	if !(radius < maxRadius) {
		// A stray plane far away has dragged the guess with it.
		if far := slices.IndexFunc(planes, isStray); far >= 0 {
			return estimateExtent(slices.DeleteFunc(slices.Clone(planes), isStray))
		}
		radius = maxRadius
	}
	return centre, radius
}

func isStray(plane Plane) bool { return math.Abs(plane.Dist) > maxRadius }

func (b *Builder) carve(planes []Plane, centre Vec, radius, epsilon float64) error {
	b.reset(radius)
	for i, plane := range planes {
		if plane.IsZero() {
			continue
		}
		if err := b.cut(i, Plane{plane.Normal, -plane.Distance(centre)}, epsilon); err != nil {
			return err
		}
	}
	// Any faces left over from the initial cube come first.
	if b.faces[0].plane == noPlane {
		return ErrUnbounded
	}
	return nil
}

// result copies the finished solid out of the clipper, back in map coordinates.
func (b *Builder) result(centre Vec) Polyhedron {
	b.renumbered = slices.Grow(b.renumbered[:0], len(b.vertices))[:len(b.vertices)]
	clear(b.renumbered)
	corners := make([]int, len(b.corners))
	solid := Polyhedron{
		// The number of vertices follows from Euler's formula.
		Vertices: make([]Vec, 0, max(2+len(corners)/2-len(b.faces), 0)),
		Faces:    make([]Polygon, len(b.faces)),
	}
	for i, v := range b.corners {
		if b.renumbered[v] == 0 {
			solid.Vertices = append(solid.Vertices, snap(b.vertices[v].at.Add(centre)))
			b.renumbered[v] = len(solid.Vertices)
		}
		corners[i] = b.renumbered[v] - 1
	}
	for i, f := range b.faces {
		solid.Faces[i] = Polygon{f.plane, corners[f.start:f.end:f.end]}
	}
	return solid
}

func snap(p Vec) Vec {
	for k, x := range p {
		if whole := math.Floor(x + 0.5); math.Abs(x-whole) < snapEpsilon {
			p[k] = whole
		}
	}
	return p
}
