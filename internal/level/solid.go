package level

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// Solid is a brush as a polyhedron, where it was drawn.
type Solid struct {
	geom.Polyhedron
	Index  int // of the brush in its entity
	Brush  *Brush
	Planes []geom.Plane // one for each of the brush's faces
	Inward *Inward      // nil unless some surely are
}

// Corners returns the corners of one of the brush's faces, which has none if it bounds nothing.
func (s Solid) Corners(face int) (corners []geom.Vec) {
	i, found := slices.BinarySearchFunc(s.Faces, face, func(p geom.Polygon, face int) int { return p.Plane - face })
	if found {
		for _, corner := range s.Faces[i].Corners {
			corners = append(corners, s.Vertices[corner])
		}
	}
	return corners
}

// Shaper works out the shapes of entities. Its zero value is ready to use, by
// one goroutine.
type Shaper struct {
	// Warn, if set, is told of each brush that is skipped, or has faces wound inward.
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
		origin := e.PlaneOrigin()
		kept := s.kept[e]
		if s.Keep && kept == nil {
			kept = make([]shaped, len(e.Brushes))
			if s.kept == nil {
				s.kept = map[*Entity][]shaped{}
			}
			s.kept[e] = kept
		}
		for i := range e.Brushes {
			var one shaped
			if s.Keep {
				one = kept[i]
			}
			if one.Brush == nil {
				one = s.shape(e, i, origin)
				if s.Keep {
					kept[i] = one
				}
			}
			if !yield(one.Solid, one.fault) {
				return
			}
		}
	}
}

// Solid returns one of an entity's brushes as [Shaper.All] yields it. Origin is [Entity.PlaneOrigin].
func (s *Shaper) Solid(e *Entity, brush int, origin geom.Vec) (Solid, error) {
	one := s.shape(e, brush, origin)
	return one.Solid, one.fault
}

// CornersOf returns a function that gives the corners of a brush's faces. The shape
// is worked out only if it is called. Origin is [Entity.PlaneOrigin].
func (s *Shaper) CornersOf(e *Entity, brush int, origin geom.Vec) func(face int) []geom.Vec {
	var solid Solid
	return func(face int) []geom.Vec {
		if solid.Brush == nil {
			solid = s.shape(e, brush, origin).Solid
		}
		return solid.Corners(face)
	}
}

// Solids yields the entity's brushes as solids, and skips those that enclose nothing.
func (s *Shaper) Solids(m *Map, e *Entity) iter.Seq[Solid] {
	return func(yield func(Solid) bool) {
		if len(e.Brushes) == 0 {
			return
		}
		name := sync.OnceValue(e.String)
		for solid, err := range s.All(e) {
			if err == nil && solid.Inward != nil && s.Warn != nil {
				s.Warn(m.inwardWarning(e, name(), solid))
			}
			if err == nil && !yield(solid) {
				return
			}
			if err != nil && s.Warn != nil {
				s.Warn(diag.Errorf(m.BrushPos(e, solid.Index), "skipped brush %d of %s, which %v", solid.Index, name(), err))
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
	drawn := geom.EmptyBox()
	clips := geom.EmptyBox()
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
// about which it turns. From Quake 2 on the compilers see to that, and the game
// never gets the keys of what joins the world.
func (m *Map) OriginIsPivot(e *Entity) bool {
	class := e.Class()
	return m.Game != Quake && m.Game != Hexen2 || class == "func_group" || strings.HasPrefix(class, "func_detail") || slices.ContainsFunc(e.Brushes, Brush.IsOrigin)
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
