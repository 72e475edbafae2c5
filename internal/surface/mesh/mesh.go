// Package mesh turns a level into its visible surface.
//
// A map goes in. Each face loses the parts that are inside other brushes, that another face covers, and on
// request that face the void, and is left as convex pieces. Brush records hold those pieces. For a [Mesh] the
// pieces are then welded and T-junctions are fixed, so that there are no cracks. The faces of a compiled level
// have been cut already, and take the same way from there.
//
// Each step has a limit on its work, in proportion to the size of the level. A heap of brushes that exceeds a
// limit keeps hidden faces, or has cracks, and gets a warning.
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
	// All keeps every face, even faces that the game never draws, and keeps each brush as a closed solid by itself.
	All bool
	// Uncut skips culling: each face that is drawn is kept whole, hidden or not, which is quick.
	Uncut bool
	// Inside drops the faces that face the void, if the level is sealed. Otherwise Unsealed is called with the reason.
	Inside   bool
	Unsealed func(error)
	// Smooth is the greatest angle, in degrees, across which normals are smoothed in an entity that has no _phong.
	Smooth float64
	// Subdivide is the number of segments along a block of a patch, or 0 to choose by the block's shape.
	Subdivide           int
	Lightmap, Collision bool
	// Broken is called for each faulty brush, patch or compiled model, and Warn for all other warnings.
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
	Parent *Object // the object's group or layer, or nil
	// Pivot is the point about which the object rotates, and Shift is how far the game moves the object from where
	// it was drawn.
	Pivot, Shift geom.Vec
	// Bounds is the box around the entity's geometry, before Shift. It is empty if the entity has none.
	Bounds geom.Box
	// Lights has one light, or for the world its suns.
	Lights []lightdef.Light

	Surfaces  []Surface
	Colliders []Collider
	// LightmapSize is the side, in texels, that the gaps in the object's lightmap are sized for, or 0 if the object
	// has no lightmap.
	LightmapSize int
}

// Collider is a collision shape: the convex hull of a brush, a curved surface, or the faces of a compiled model.
type Collider struct {
	IsConvex  bool
	Triangles [][3]int32 // indices into Mesh.Points
}

// Mesher meshes one map, or parts of it, for one goroutine.
type Mesher struct {
	options      Options
	whole        *level.Map
	materials    *material.Set
	brushBuilder level.BrushBuilder
	lights       map[*level.Entity][]lightdef.Light
	sealed       *sealedSpace // nil unless the faces that face the void are to be dropped
}

// NewMesher returns the mesher of a map.
func NewMesher(m *level.Map, materials *material.Set, options Options) *Mesher {
	kept := slices.Clone(m.Entities)
	if !options.All {
		kept = slices.DeleteFunc(slices.Clone(m.Exported().Entities), func(e *level.Entity) bool { return e.Hidden })
	}
	mr := &Mesher{options: options, whole: m.With(kept), materials: materials}
	mr.lights = map[*level.Entity][]lightdef.Light{}
	for _, l := range lightdef.Gather(mr.whole) {
		mr.lights[l.Entity] = append(mr.lights[l.Entity], l)
	}
	mr.brushBuilder.Cache = options.Inside
	if options.Inside {
		mr.sealed = newSealedSpace(mr.whole, &mr.brushBuilder, options.Unsealed)
	}
	mr.brushBuilder.Warn = options.Broken
	return mr
}

// Whole returns the map, without the entities that its editor leaves out of a compile.
func (mr *Mesher) Whole() *level.Map { return mr.whole }

// BrushBuilder returns the mesher's brush builder, for callers that need the same solids.
func (mr *Mesher) BrushBuilder() *level.BrushBuilder { return &mr.brushBuilder }

// visible returns the entities of the whole map or of a part, with the visible pieces of each face.
func (mr *Mesher) visible(m *level.Map) ([]*meshEntity, error) {
	if err := mr.whole.RequireModels(); err != nil {
		return nil, err
	}
	entities, err := mr.collectEntities(m)
	if err != nil || mr.options.All || mr.options.Uncut {
		return entities, err
	}
	dropBuriedFaces(entities)
	cullHidden(m, entities, mr.options.Warn)
	if mr.sealed != nil {
		mr.sealed.dropOutside(entities)
	}
	return entities, nil
}

// Mesh meshes the whole map, or a part of it by itself.
func (mr *Mesher) Mesh(m *level.Map) (*Mesh, error) {
	entities, err := mr.visible(m)
	if err != nil {
		return nil, err
	}
	mesh := &Mesh{Map: m}
	objects := map[*level.Entity]*Object{}
	layers := level.NewLayers(m)
	// The entities that never move are welded as one group, and each other entity is a group by itself.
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
		mr.buildSurfaces(mesh, group, &fixer)
		for _, ent := range group {
			mr.finish(mesh, ent)
		}
	}
	if fixer.ranOut {
		const format = "too many vertices lie along edges, so there may be cracks; " +
			"the limit is %d for each corner, and %d more in all"
		mr.options.Warn(diag.Errorf(m.Pos(0), format, edgePointsPerCorner, baseEdgePoints))
	}
	for _, ent := range entities {
		ent.Parent = objects[layers.Parent(ent.Entity)]
	}
	return mesh, nil
}

// finish adds lightmap coordinates and colliders to an entity that has its surfaces, and releases the entity's
// brushes.
func (mr *Mesher) finish(m *Mesh, ent *meshEntity) {
	if mr.options.Lightmap {
		m.packLightmap(ent.Object)
	}
	if mr.options.Collision && !classes.IsPassable(ent.Entity) {
		m.addColliders(ent, m.Map.Game)
	}
	ent.brushes = nil
	ent.curves = nil
	ent.modelFaces = nil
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
