// Package scene is a level as it is seen.
//
// A map and its textures go in. Out comes a [Body] for each entity, with convex
// textured faces or a figure, and the [Solids] that stop light and sight. A
// [Moment] says how the bodies stand at one time. Images are read when they are
// first drawn, so one goroutine prepares a picture, and many may then paint it.
// Images and figures have limits, past which they are shown more simply, with a warning.
package scene

import (
	"cmp"
	"slices"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
)

// Culling is how much of the faces is taken away.
type Culling uint8

// The cuts.
const (
	CullHidden  Culling = iota // what is inside other brushes
	CullNone                   // nothing, which is quick
	Cutaway                    // also the sky and the outside, so that one can look in
	CullOutside                // what is buried, and the outside of a level that is sealed
)

// Options says what goes into a scene.
type Options struct {
	Culling
	// Includes tells whether an entity is in the game.
	Includes func(*level.Entity) bool
	// Tools adds what the game hides: triggers, clips, and point entities that have no model.
	Tools bool
	// Reveals adds that for single entities. It may be nil.
	Reveals func(*level.Entity) bool
	// NoPointEntities leaves out the point entities.
	NoPointEntities bool
	Warn            func(error)
}

// Scene is a level ready to be drawn.
type Scene struct {
	// Map has the entities that would be compiled, in the game or not.
	Map    *level.Map
	World  *level.Entity // an empty one if the map has none
	Bodies []*Body       // in the order of their entities
	Player *Body         // the last of them, who is gone until a run brings him in
	// HasWorld tells that there are walls, and not only some entities.
	HasWorld  bool
	FaceCount int // how many there are in all

	options       Options
	library       *asset.Library
	materials     *material.Set
	brushBuilder  *level.BrushBuilder
	skins         map[skinKey]*Skin
	frames        map[framesKey]func() (usual, alternate []Texture)
	models        map[modelKey]*Model
	byID          map[int]*Body
	shadowCasters func() *Solids
	indoors       func() bool

	// These are how much of its limits has been used, and which have been named.
	textureBytes, modelBytes, shownTriangles int
	warned                                   map[string]bool
}

// Body is an entity as it stands in the map.
type Body struct {
	*level.Entity
	Index  int
	Family classes.Family
	// Origin is the game's, which for brushes is how far they are from where they were drawn.
	Origin geom.Vec
	// Bounds is empty if it is nowhere.
	Bounds geom.Box
	Faces  []Face
	// IsShown tells that it is a point entity, and that it is to be drawn.
	IsShown bool
	// IsRevealed tells that it is drawn even if the game hides it.
	IsRevealed bool

	solids []solid
	model  *Model // once it has been asked for
}

// IsWorldGeometry reports whether the body is the world, or is joined to it.
func (b *Body) IsWorldGeometry() bool { return classes.IsWorldGeometry(b.Class()) }

// HasWorld reports whether a map has walls.
func HasWorld(m *level.Map) bool {
	return slices.ContainsFunc(m.Entities, func(e *level.Entity) bool { return e.HasGeometry() && classes.IsWorldGeometry(e.Class()) })
}

// New gathers what the game would show of a map. Without a world, it shows the tools too.
func New(m *level.Map, library *asset.Library, options Options) (*Scene, error) {
	s := &Scene{
		options: options, library: library, materials: material.NewSet(m, library, nil), skins: map[skinKey]*Skin{},
		frames: map[framesKey]func() (_, _ []Texture){}, models: map[modelKey]*Model{}, byID: map[int]*Body{}, warned: map[string]bool{},
	}
	isSealed := true
	mesher := mesh.NewMesher(m, s.materials, mesh.Options{
		Uncut: options.Culling == CullNone, Inside: options.Culling >= Cutaway, Unsealed: func(error) { isSealed = false }, Broken: options.Warn, Warn: options.Warn,
	})
	s.Map, s.brushBuilder, s.shadowCasters = mesher.Whole(), mesher.Shaper(), sync.OnceValue(func() *Solids { return s.collectSolids(castsShadows, nil) })
	s.brushBuilder.Cache, s.HasWorld, s.indoors = true, HasWorld(s.Map), sync.OnceValue(s.computeIndoors)
	s.World = cmp.Or(s.Map.World(), &level.Entity{})
	s.options.Tools = options.Tools || !s.HasWorld
	surface, err := mesher.Mesh(s.Map.With(slices.DeleteFunc(slices.Clone(s.Map.Entities), func(e *level.Entity) bool {
		return !classes.IsWorldGeometry(e.Class()) && !options.Includes(e)
	})))
	if err != nil {
		return nil, err
	}
	// Each broken brush has been named.
	s.brushBuilder.Warn = nil
	for _, object := range surface.Objects {
		b := s.addBody(object.Entity, classes.FamilyOf(object.Entity))
		s.addSurfaces(b, surface, object)
		s.addBrushes(b, object.Shift)
	}
	s.Player = s.addBody(&level.Entity{ID: -1, Pairs: []level.Pair{{Key: "classname", Value: "player"}, {Key: "origin", Value: "0 0 0"}}}, classes.Players)
	if options.Culling == Cutaway {
		s.cutAway(isSealed)
	}
	for _, b := range s.Bodies {
		for i := range b.Faces {
			f := &b.Faces[i]
			f.Index, f.Body, f.Bounds = s.FaceCount, b, geom.EmptyBox()
			for _, winding := range f.Windings {
				f.Bounds = f.Bounds.Union(geom.BoxAround(winding...))
			}
			s.FaceCount++
		}
	}
	return s, nil
}

// MaxCoord bounds the coordinates of a point entity or a camera, and so keeps a picture's sums finite.
const MaxCoord = 1 << 30

func (s *Scene) addBody(e *level.Entity, family classes.Family) *Body {
	b := &Body{Entity: e, Index: len(s.Bodies), Family: family, Bounds: geom.EmptyBox()}
	b.IsRevealed = s.options.Tools || s.options.Reveals != nil && s.options.Reveals(e)
	origin, placed := e.Vector("origin")
	if len(e.Brushes) > 0 {
		origin = s.Map.OriginOffset(e)
	}
	placed = placed && origin.Len() < MaxCoord
	if placed {
		b.Origin = origin
	}
	if placed && !e.HasGeometry() && !b.IsWorldGeometry() {
		b.Bounds = s.pointEntityBox(b).Moved(origin)
		b.IsShown = !s.options.NoPointEntities && (family.IsSeenInGame() || b.IsRevealed)
	}
	s.Bodies = append(s.Bodies, b)
	if s.byID[e.ID] == nil {
		s.byID[e.ID] = b
	}
	return b
}

// BodyByID returns the body that records mean by an id, or nil. In a hand-made stream several may have it, and then it means the first.
func (s *Scene) BodyByID(id int) *Body { return s.byID[id] }

func (s *Scene) warnOnce(format string, args ...any) {
	if !s.warned[format] {
		s.warned[format] = true
		s.options.Warn(diag.Errorf(s.Map.Pos(0), format, args...))
	}
}

// IsCutaway reports whether the outside has been taken off, so that walls hide less than they would.
func (s *Scene) IsCutaway() bool { return s.options.Culling == Cutaway }

// MissingTextures lists the textures that have stand-ins. It is nil if there are none.
func (s *Scene) MissingTextures() error { return s.materials.Missing() }

// Extent yields points whose hull holds all that is drawn.
func (s *Scene) Extent(yield func(geom.Vec) bool) {
	for _, b := range s.Bodies {
		var points []geom.Vec
		if b.IsShown && b != s.Player {
			points = Corners(b.Bounds)
		}
		for i := range b.Faces {
			for _, winding := range b.Faces[i].Windings {
				points = append(points, winding...)
			}
		}
		for _, p := range points {
			if !yield(p) {
				return
			}
		}
	}
}

// IsEmpty reports whether there is nothing to see from anywhere.
func (s *Scene) IsEmpty() bool {
	return !slices.ContainsFunc(s.Bodies, func(b *Body) bool { return len(b.Faces) > 0 || b.IsShown && b != s.Player })
}

// Corners returns a box's eight.
func Corners(box geom.Box) []geom.Vec {
	corners := make([]geom.Vec, 8)
	ends := [2]geom.Vec{box.Min, box.Max}
	for i := range corners {
		corners[i] = geom.Vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
	}
	return corners
}
