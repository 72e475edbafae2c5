package level

import (
	"errors"
	"iter"
	"slices"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// Solid is a brush as a convex polyhedron, in the coordinates in which it was drawn.
type Solid struct {
	geom.Polyhedron
	Index  int // the brush's index in its entity
	Brush  *Brush
	Planes []geom.Plane // a plane for each of the brush's faces
	Inward *InwardFaces // nil unless some faces are certainly wound inward
}

// Winding returns the corners of one of the brush's faces. A redundant face has no corners.
func (s Solid) Winding(face int) (corners []geom.Vec) {
	i, found := slices.BinarySearchFunc(s.Faces, face, func(p geom.Polygon, face int) int { return p.Plane - face })
	if found {
		for _, corner := range s.Faces[i].Corners {
			corners = append(corners, s.Vertices[corner])
		}
	}
	return corners
}

// BrushBuilder builds the solids of entities' brushes. Its zero value is ready to use. It is not safe for concurrent
// use.
type BrushBuilder struct {
	// Warn, if set, is called for each brush that is skipped or has faces wound inward.
	Warn func(error)
	// Cache makes the builder remember each solid. The entities must not change afterwards.
	Cache bool

	polyhedra geom.Builder
	cached    map[*Entity][]builtSolid
}

type builtSolid struct {
	Solid
	err error
}

// All yields each of the entity's brushes as a solid, with an error if the brush does not enclose one.
func (b *BrushBuilder) All(e *Entity) iter.Seq2[Solid, error] {
	return func(yield func(Solid, error) bool) {
		if len(e.Brushes) == 0 {
			return
		}
		origin := e.PlaneOrigin()
		cached := b.cached[e]
		if b.Cache && cached == nil {
			cached = make([]builtSolid, len(e.Brushes))
			if b.cached == nil {
				b.cached = map[*Entity][]builtSolid{}
			}
			b.cached[e] = cached
		}
		for i := range e.Brushes {
			var built builtSolid
			if b.Cache {
				built = cached[i]
			}
			if built.Brush == nil {
				built = b.build(e, i, origin)
				if b.Cache {
					cached[i] = built
				}
			}
			if !yield(built.Solid, built.err) {
				return
			}
		}
	}
}

// Solid returns one of an entity's brushes as [BrushBuilder.All] yields it. Origin is [Entity.PlaneOrigin].
func (b *BrushBuilder) Solid(e *Entity, brush int, origin geom.Vec) (Solid, error) {
	built := b.build(e, brush, origin)
	return built.Solid, built.err
}

// LazyWindings returns a function that gives the windings of a brush's faces. The solid is built only when that
// function is first called. Origin is [Entity.PlaneOrigin].
func (b *BrushBuilder) LazyWindings(e *Entity, brush int, origin geom.Vec) func(face int) []geom.Vec {
	var solid Solid
	return func(face int) []geom.Vec {
		if solid.Brush == nil {
			solid = b.build(e, brush, origin).Solid
		}
		return solid.Winding(face)
	}
}

// Solids yields the entity's brushes as solids, and skips the brushes that enclose nothing.
func (b *BrushBuilder) Solids(m *Map, e *Entity) iter.Seq[Solid] {
	return func(yield func(Solid) bool) {
		if len(e.Brushes) == 0 {
			return
		}
		name := sync.OnceValue(e.String)
		for solid, err := range b.All(e) {
			if err == nil && solid.Inward != nil && b.Warn != nil {
				b.Warn(m.inwardWarning(e, name(), solid))
			}
			if err == nil && !yield(solid) {
				return
			}
			if err != nil && b.Warn != nil {
				b.Warn(diag.Errorf(m.BrushPos(e, solid.Index), "skipped brush %d of %s, which %v", solid.Index, name(), err))
			}
		}
	}
}

// Bounds returns the box around the entity's brushes and patch control points, or its model, where they were drawn. It
// is empty for a point entity.
func (b *BrushBuilder) Bounds(m *Map, e *Entity) geom.Box {
	if e.Model != nil {
		return e.Model.Box
	}
	box := geom.EmptyBox()
	for solid := range b.Solids(m, e) {
		box = box.Union(solid.Bounds())
	}
	for i := range e.Patches {
		for _, p := range e.Patches[i].Points {
			box = box.Union(geom.BoxAround(geom.Vec(p[:3])))
		}
	}
	return box
}

// GameBounds returns the box that id's compiler gives a brush entity. The box leaves out clip brushes, unless the
// entity has no others.
func (b *BrushBuilder) GameBounds(m *Map, e *Entity) geom.Box {
	if e.Model != nil {
		return e.Model.Box
	}
	drawn := geom.EmptyBox()
	clips := geom.EmptyBox()
	for solid, err := range b.All(e) {
		switch contents := solid.Brush.Contents(m.Game); {
		case err != nil, contents == 0:
		case contents == ContentsClip:
			clips = clips.Union(solid.Bounds())
		default:
			drawn = drawn.Union(solid.Bounds())
		}
	}
	if drawn.IsEmpty() {
		return clips
	}
	return drawn
}

// Position returns the centre of an entity's brushes and patches, or else its origin. The world has no position.
func (b *BrushBuilder) Position(m *Map, e *Entity) (position geom.Vec, ok bool) {
	if e.IsWorld() {
		return geom.Vec{}, false
	}
	if box := b.Bounds(m, e); !box.IsEmpty() {
		return box.Centre().Add(m.OriginOffset(e)), true
	}
	return e.Vector("origin")
}

// build returns the solid of one of an entity's brushes, and finds any faces that are wound inward.
func (b *BrushBuilder) build(e *Entity, index int, origin geom.Vec) (built builtSolid) {
	built.Index = index
	built.Brush = &e.Brushes[index]
	built.Planes = built.Brush.appendPlanes(make([]geom.Plane, 0, len(built.Brush.Faces)), origin)
	built.Polyhedron, built.err = b.polyhedra.Enclose(built.Planes)
	var faces []int
	switch {
	case built.err == nil && len(built.Faces) < len(built.Planes):
		faces = b.polyhedra.InwardPlanesByPoints(built.Planes, built.planePoints())
	case errors.Is(built.err, geom.ErrEmpty), errors.Is(built.err, geom.ErrUnbounded):
		faces = b.polyhedra.InwardPlanes(built.Planes, built.planePoints())
	}
	if faces != nil {
		built.Inward = &InwardFaces{faces, built.err == nil}
		if built.err != nil {
			built.err = errors.New(built.Inward.String())
		}
	}
	return built
}

func (b *Brush) appendPlanes(planes []geom.Plane, origin geom.Vec) []geom.Plane {
	for k := range b.Faces {
		planes = append(planes, b.Faces[k].Plane(origin))
	}
	return planes
}
