// Package scene turns a level into what the renderers draw.
//
// A map and its textures go in. Out comes a [Body] for each entity, with convex textured faces or a [Model], and the
// [Solids] that block light and sight. A [Frame] holds the state of the bodies at one time. Images are loaded when
// they are first drawn, so one goroutine prepares a picture, and many may then shade it. Textures and models have
// limits, past which they are drawn more simply, with a warning.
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

// Culling says which parts of the faces are removed.
type Culling uint8

// The levels of culling. New relies on Cutaway and CullOutside being last.
const (
	CullHidden  Culling = iota // removes what is inside other brushes
	CullNone                   // removes nothing, which is quick
	Cutaway                    // removes what is hidden, the sky and the outside, so that a camera can look in
	CullOutside                // removes what is hidden, and the outside of a level that is sealed
)

// Options says what goes into a scene.
type Options struct {
	Culling
	// Includes reports whether an entity is in the game.
	Includes func(*level.Entity) bool
	// Tools adds what the game hides: triggers, clips, and point entities that have no model.
	Tools bool
	// Reveals reports whether to draw an entity as Tools would. It may be nil.
	Reveals func(*level.Entity) bool
	// NoPointEntities leaves out the point entities.
	NoPointEntities bool
	Warn            func(error)
}

// Scene is a level ready to be drawn.
type Scene struct {
	// Map has the entities that would be compiled, whether they are in the game or not.
	Map    *level.Map
	World  *level.Entity // an empty entity if the map has no worldspawn
	Bodies []*Body       // in the order of their entities
	Player *Body         // the last body, which is gone until a run places it
	// HasWorld is set if the map has world geometry, and not only some entities.
	HasWorld  bool
	FaceCount int // of all bodies together

	options       Options
	library       *asset.Library
	materials     *material.Set
	brushBuilder  *level.BrushBuilder
	skins         map[skinKey]*Skin
	frames        map[framesKey]func() (usual, alternate []Texture)
	models        map[modelKey]*Model
	byID          map[int]*Body
	shadowCasters func() *Solids
	storedFloors  func() *Solids
	indoors       func() bool

	// These count how much of maxTextureBytes, maxModelBytes and maxTriangles is used.
	textureBytes, modelBytes, shownTriangles int

	warned map[string]bool // the formats of the warnings that have been given
}

// Body is an entity with its geometry, as the map places it.
type Body struct {
	*level.Entity
	Index  int
	Family classes.Family
	// Origin is the entity's origin in the game. For a brush entity, it is the offset from where the brushes were drawn.
	Origin geom.Vec
	// Bounds is empty if the entity has no position.
	Bounds geom.Box
	Faces  []Face
	// IsShown is set for a point entity that is to be drawn.
	IsShown bool
	// IsRevealed is set if the body is drawn even though the game would hide it.
	IsRevealed bool

	solids []solid
	volume volume
	model  *Model // nil until [Scene.ModelOf] is called
}

// IsWorldGeometry reports whether the body is the world, or an entity that the compiler merges into the world.
func (b *Body) IsWorldGeometry() bool { return classes.IsWorldGeometry(b.Class()) }

// HasWorld reports whether a map has any world geometry.
func HasWorld(m *level.Map) bool {
	return slices.ContainsFunc(m.Entities, func(e *level.Entity) bool {
		return e.HasGeometry() && classes.IsWorldGeometry(e.Class())
	})
}

// New builds the scene of what the game would show of a map. If the map has no world, [Options.Tools] is implied.
func New(m *level.Map, library *asset.Library, options Options) (*Scene, error) {
	s := &Scene{
		options:   options,
		library:   library,
		materials: material.NewSet(m, library, nil),
		skins:     map[skinKey]*Skin{},
		frames:    map[framesKey]func() (_, _ []Texture){},
		models:    map[modelKey]*Model{},
		byID:      map[int]*Body{},
		warned:    map[string]bool{},
	}
	isSealed := true
	mesher := mesh.NewMesher(m, s.materials, mesh.Options{
		Uncut:    options.Culling == CullNone,
		Inside:   options.Culling >= Cutaway,
		Unsealed: func(error) { isSealed = false },
		Broken:   options.Warn,
		Warn:     options.Warn,
	})
	s.Map = mesher.Whole()
	s.brushBuilder = mesher.BrushBuilder()
	s.brushBuilder.Cache = true
	s.shadowCasters = sync.OnceValue(func() *Solids { return s.collectSolids(castsShadows, nil) })
	s.storedFloors = sync.OnceValue(s.collectStoredFloors)
	s.indoors = sync.OnceValue(s.computeIndoors)
	s.HasWorld = HasWorld(s.Map)
	s.World = cmp.Or(s.Map.World(), &level.Entity{})
	s.options.Tools = options.Tools || !s.HasWorld
	surface, err := mesher.Mesh(s.Map.With(slices.DeleteFunc(slices.Clone(s.Map.Entities), func(e *level.Entity) bool {
		return !classes.IsWorldGeometry(e.Class()) && !options.Includes(e)
	})))
	if err != nil {
		return nil, err
	}
	// The mesher has already warned of each broken brush.
	s.brushBuilder.Warn = nil
	for _, object := range surface.Objects {
		b := s.addBody(object.Entity, classes.FamilyOf(object.Entity))
		s.addSurfaces(b, surface, object)
		s.addBrushes(b, object.Shift)
		s.addCompiledModel(b, object)
	}
	playerKeys := []level.Pair{{Key: "classname", Value: "player"}, {Key: "origin", Value: "0 0 0"}}
	s.Player = s.addBody(&level.Entity{ID: -1, Pairs: playerKeys}, classes.Players)
	if options.Culling == Cutaway {
		s.cutAway(isSealed)
	}
	for _, b := range s.Bodies {
		for i := range b.Faces {
			f := &b.Faces[i]
			f.Index = s.FaceCount
			f.Body = b
			f.Bounds = geom.EmptyBox()
			for _, winding := range f.Windings {
				f.Bounds = f.Bounds.Union(geom.BoxAround(winding...))
			}
			s.FaceCount++
		}
	}
	return s, nil
}

// FloorNormalZ is the upward part of the normal of the steepest face that the player can stand on.
const FloorNormalZ = 0.7

// MaxCoord bounds the coordinates of a point entity or a camera, and so keeps the renderers' arithmetic finite.
const MaxCoord = 1 << 30

func (s *Scene) addBody(e *level.Entity, family classes.Family) *Body {
	b := &Body{Entity: e, Index: len(s.Bodies), Family: family, Bounds: geom.EmptyBox()}
	b.IsRevealed = s.options.Tools || s.options.Reveals != nil && s.options.Reveals(e)
	origin, placed := e.Vector("origin")
	if e.HasBrushModel() {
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

// BodyByID returns the body that records mean by an id, or nil. In a hand-made stream several bodies may share an id,
// which then means the first of them.
func (s *Scene) BodyByID(id int) *Body { return s.byID[id] }

func (s *Scene) warnOnce(format string, args ...any) {
	if !s.warned[format] {
		s.warned[format] = true
		s.options.Warn(diag.Errorf(s.Map.Pos(0), format, args...))
	}
}

// IsCutaway reports whether the outside has been removed, so that walls hide less than they would in the game.
func (s *Scene) IsCutaway() bool { return s.options.Culling == Cutaway }

// MissingTextures returns an error that lists the textures that are drawn as placeholders, or nil if there are none.
func (s *Scene) MissingTextures() error { return s.materials.Missing() }

// Extent yields points whose convex hull contains everything that is drawn.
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
	return !slices.ContainsFunc(s.Bodies, func(b *Body) bool {
		return len(b.Faces) > 0 || b.IsShown && b != s.Player
	})
}

// Corners returns the eight corners of a box. Bits 0, 1 and 2 of a corner's index select the maximum in x, y and z.
func Corners(box geom.Box) []geom.Vec {
	corners := make([]geom.Vec, 8)
	ends := [2]geom.Vec{box.Min, box.Max}
	for i := range corners {
		corners[i] = geom.Vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
	}
	return corners
}
