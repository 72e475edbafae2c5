package level

import (
	"iter"
	"slices"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
)

// Solid is a brush as a polyhedron, where it was drawn.
type Solid struct {
	geom.Polyhedron
	Index  int // of the brush in its entity
	Brush  *Brush
	Planes []geom.Plane // one for each of the brush's faces
}

// Shaper works out the shapes of entities. Its zero value is ready to use, by
// one goroutine.
type Shaper struct {
	// Warn, if set, is told of each brush that is skipped.
	Warn    func(error)
	builder geom.Builder
}

// Solids yields the entity's brushes as solids, and skips those that enclose nothing.
func (s *Shaper) Solids(m *Map, e *Entity) iter.Seq[Solid] {
	return func(yield func(Solid) bool) {
		origin := e.PlaneOrigin()
		for i := range e.Brushes {
			brush := &e.Brushes[i]
			planes := make([]geom.Plane, len(brush.Faces))
			for k := range planes {
				planes[k] = brush.Faces[k].Plane(origin)
			}
			shape, err := s.builder.Enclose(planes)
			if err == nil && !yield(Solid{shape, i, brush, planes}) {
				return
			}
			if err != nil && s.Warn != nil {
				line := brush.Line
				if line == 0 {
					line = e.Line
				}
				s.Warn(diag.Errorf(m.Pos(line), "skipped brush %d of %s, which %v", i, e, err))
			}
		}
	}
}

// Bounds returns the box around the entity's brushes and patch control points,
// where they were drawn. It is empty for a point entity.
func (s *Shaper) Bounds(m *Map, e *Entity) geom.Box {
	box := geom.EmptyBox()
	for solid := range s.Solids(m, e) {
		box = box.Union(solid.Bounds())
	}
	for i := range e.Patches {
		for _, p := range e.Patches[i].Points {
			box = box.Union(geom.BoxAround(geom.Vec(p[:3])))
		}
	}
	return box
}

// Shift returns how far the game puts a brush entity from where it was drawn.
// That is its origin key, unless the key only marks a pivot.
func (m *Map) Shift(e *Entity) geom.Vec {
	origin := e.PlaneOrigin()
	if origin == (geom.Vec{}) || m.OriginIsPivot(e) {
		return geom.Vec{}
	}
	return origin
}

// OriginIsPivot reports whether a brush entity's origin key only marks the point
// about which it turns.
func (m *Map) OriginIsPivot(e *Entity) bool {
	return m.Game == Doom3 || m.Game == Source || slices.ContainsFunc(e.Brushes, Brush.IsOrigin)
}

// Place returns where an entity is: the middle of its brushes and patches, or
// else its origin. The world is in no one place.
func (s *Shaper) Place(m *Map, e *Entity) (place geom.Vec, ok bool) {
	if e.IsWorld() {
		return geom.Vec{}, false
	}
	if box := s.Bounds(m, e); !box.IsEmpty() {
		return box.Centre().Add(m.Shift(e)), true
	}
	return e.Vector("origin")
}

// WarnOfPatches tells warn, if it is set, that the map's patches are left out
// by whatever works on solids.
func (m *Map) WarnOfPatches(warn func(error)) {
	count, line := 0, 0
	for _, e := range m.Entities {
		if count == 0 && len(e.Patches) > 0 {
			line = e.Patches[0].Line
		}
		count += len(e.Patches)
	}
	if count > 0 && warn != nil {
		warn(diag.Errorf(m.Pos(line), "left out %s; only brushes are used", diag.Count(count, "patch", "patches")))
	}
}
