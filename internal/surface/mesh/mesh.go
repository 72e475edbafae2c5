// Package mesh turns a level into the surface that can be seen of it.
//
// A map goes in. Each face loses what is buried in other brushes, what another
// face covers, and on request what faces the void, and is left as convex pieces.
// Those are what records hold. For a [Mesh] the pieces are then welded, and each
// edge takes in the vertices that lie on it, so that there are no cracks.
//
// Each of those steps has a limit on its work, in proportion to the level. A heap of
// brushes that passes one keeps faces that are hidden, or has cracks, and gets a warning.
package mesh

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/surface/material"
)

// Options says what to mesh.
type Options struct {
	// All keeps every face, also of what the game never draws, and each brush as a closed solid by itself.
	All bool
	// Uncut keeps each face that is drawn whole, hidden or not, which is quick.
	Uncut bool
	// Inside drops what faces the void, if the level is sealed. If it is not, Unsealed is told why.
	Inside   bool
	Unsealed func(error)
	// Smooth is the greatest angle, in degrees, across which normals are smoothed in an entity that has no _phong.
	Smooth float64
	// Subdivide is the segments along a block of a patch, or 0 to go by its shape.
	Subdivide           int
	Lightmap, Collision bool
	// Broken is told of each faulty brush or patch, and Warn of all else.
	Broken, Warn func(error)
}

// Mesh is the surface of a map, in map coordinates.
type Mesh struct {
	Map     *level.Map
	Points  []geom.Vec
	Objects []*Object // in the order of their entities
}

// Object is an entity in a mesh.
type Object struct {
	Entity *level.Entity
	Parent *Object // its group or layer, or nil
	// Pivot is the point about which it turns, and Shift how far the game moves it from where it was drawn.
	Pivot, Shift geom.Vec
	Light        *lightdef.Light

	Surfaces  []Surface
	Colliders []Collider
	// LightmapSize is the side in texels for which the gaps in its lightmap are made, or 0 if it has none.
	LightmapSize int
}

// Collider is a shape that stops bodies: the hull of a brush, or a curved surface.
type Collider struct {
	IsConvex  bool
	Triangles [][3]int32 // of points
}

// Mesher meshes one map, or parts of it, for one goroutine.
type Mesher struct {
	options   Options
	whole     *level.Map
	materials *material.Set
	shaper    level.BrushBuilder
	lights    map[*level.Entity]*lightdef.Light
	sealed    *sealedSpace // nil unless what faces the void is to go
}

// NewMesher returns the mesher of a map.
func NewMesher(m *level.Map, materials *material.Set, options Options) *Mesher {
	kept := slices.Clone(m.Entities)
	if !options.All {
		kept = slices.DeleteFunc(slices.Clone(m.Exported().Entities), func(e *level.Entity) bool { return e.Hidden })
	}
	r := &Mesher{options: options, whole: m.With(kept), materials: materials, lights: map[*level.Entity]*lightdef.Light{}}
	r.whole.WarnOfExternals(options.Warn)
	for _, l := range lightdef.Gather(r.whole) {
		r.lights[l.Entity] = &l
	}
	r.shaper.Cache = options.Inside
	if options.Inside {
		r.sealed = newSealedSpace(r.whole, &r.shaper, options.Unsealed)
	}
	r.shaper.Warn = options.Broken
	return r
}

// Whole returns the map, without the entities that its editor leaves out of a compile.
func (r *Mesher) Whole() *level.Map { return r.whole }

// Shaper returns what works out the mesher's shapes, for others that need them too.
func (r *Mesher) Shaper() *level.BrushBuilder { return &r.shaper }

// visible returns the entities of the whole map or of a part, with what can be seen of each face.
func (r *Mesher) visible(m *level.Map) ([]*meshEntity, error) {
	entities, err := r.collectEntities(m)
	if err != nil || r.options.All || r.options.Uncut {
		return entities, err
	}
	cullHidden(m, entities, r.options.Warn)
	if r.sealed != nil {
		r.sealed.dropOutside(entities)
	}
	return entities, nil
}

// Mesh meshes the whole map, or a part of it by itself.
func (r *Mesher) Mesh(m *level.Map) (*Mesh, error) {
	entities, err := r.visible(m)
	if err != nil {
		return nil, err
	}
	mesh := &Mesh{Map: m}
	objects := map[*level.Entity]*Object{}
	layers := level.NewLayers(m)
	// What never moves is joined, and each other entity is a surface by itself.
	groups := [][]*meshEntity{nil}
	vertices := 0
	for _, ent := range entities {
		for _, brush := range ent.brushes {
			vertices += len(brush.Vertices)
		}
		mesh.Objects = append(mesh.Objects, ent.Object)
		objects[ent.Entity] = ent.Object
		if ent.mobility != movable {
			groups[0] = append(groups[0], ent)
		} else if ent.Entity.HasGeometry() {
			groups = append(groups, []*meshEntity{ent})
		}
	}
	mesh.Points = make([]geom.Vec, 0, vertices)
	fixer := tjunctionFixer{budget: baseEdgePoints}
	for _, group := range groups {
		r.buildSurfaces(mesh, group, &fixer)
		for _, ent := range group {
			r.finish(mesh, ent)
		}
	}
	if fixer.ranOut {
		r.options.Warn(diag.Errorf(m.Pos(0), "too many vertices lie along edges, so there may be cracks; the limit is %d for each corner, and %d more in all", edgePointsPerCorner, baseEdgePoints))
	}
	for _, ent := range entities {
		ent.Parent = objects[layers.Parent(ent.Entity)]
	}
	return mesh, nil
}

// finish adds what a game engine needs to a body that has its surfaces, and lets go of its brushes.
func (r *Mesher) finish(m *Mesh, ent *meshEntity) {
	if r.options.Lightmap {
		m.packLightmap(ent.Object)
	}
	if r.options.Collision && !classes.IsPassable(ent.Entity) {
		m.addColliders(ent, m.Map.Game)
	}
	ent.brushes = nil
	ent.curves = nil
}

// IsEmpty reports whether the mesh has no polygon and no collider.
func (m *Mesh) IsEmpty() bool {
	for _, o := range m.Objects {
		if len(o.Surfaces)+len(o.Colliders) > 0 {
			return false
		}
	}
	return true
}
