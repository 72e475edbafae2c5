package level

import (
	"cmp"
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
	Warn func(error)
	// Keep makes it remember each shape, for entities that no longer change.
	Keep bool

	builder geom.Builder
	kept    map[*Entity][]shaped
}

type shaped struct {
	Solid
	fault error
}

// All yields each of the entity's brushes as a solid, or with the reason why it is none.
func (s *Shaper) All(e *Entity) iter.Seq2[Solid, error] {
	return func(yield func(Solid, error) bool) {
		if len(e.Brushes) == 0 {
			return
		}
		origin, kept := e.PlaneOrigin(), s.kept[e]
		if s.Keep && kept == nil {
			if kept = make([]shaped, len(e.Brushes)); s.kept == nil {
				s.kept = map[*Entity][]shaped{}
			}
			s.kept[e] = kept
		}
		for i := range e.Brushes {
			one := &shaped{}
			if s.Keep {
				one = &kept[i]
			}
			if one.Brush == nil {
				one.Index, one.Brush, one.Planes = i, &e.Brushes[i], make([]geom.Plane, len(e.Brushes[i].Faces))
				for k := range one.Planes {
					one.Planes[k] = one.Brush.Faces[k].Plane(origin)
				}
				one.Polyhedron, one.fault = s.builder.Enclose(one.Planes)
			}
			if !yield(one.Solid, one.fault) {
				return
			}
		}
	}
}

// Solids yields the entity's brushes as solids, and skips those that enclose nothing.
func (s *Shaper) Solids(m *Map, e *Entity) iter.Seq[Solid] {
	return func(yield func(Solid) bool) {
		for solid, err := range s.All(e) {
			if err == nil && !yield(solid) {
				return
			}
			if err != nil && s.Warn != nil {
				s.Warn(diag.Errorf(m.Pos(cmp.Or(solid.Brush.Line, e.Line)), "skipped brush %d of %s, which %v", solid.Index, e, err))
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

// GameBounds returns the box that id's compiler gives a brush entity. That leaves
// out clip brushes, unless there is nothing else.
func (s *Shaper) GameBounds(m *Map, e *Entity) geom.Box {
	drawn, clips := geom.EmptyBox(), geom.EmptyBox()
	for solid, err := range s.All(e) {
		switch contents := solid.Brush.Contents(m.Game); {
		case err != nil, contents == 0:
		case contents == InClip:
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
