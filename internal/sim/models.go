package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// model is the brushes of the world or of one entity, where they were drawn.
// It never changes, so clones share it.
type model struct {
	solids, liquids geom.CollisionModel
	box, bounds     geom.Box // an entity's own, and that of all its solids
}

// ModelCache holds the models of one map, so that worlds that are started one after
// another need to make each only once.
type ModelCache struct {
	builder *level.BrushBuilder
	world   *model
	models  map[*level.Entity]*model
}

// NewModelCache returns Shapes that take their brushes from a shaper.
func NewModelCache(shaper *level.BrushBuilder) *ModelCache {
	return &ModelCache{builder: shaper, models: map[*level.Entity]*model{}}
}

// BuildWorld makes the level's fixed geometry from the brushes of these
// entities, and reports whether they have any.
func (w *World) BuildWorld(sources []*level.Entity) bool {
	w.inWorldModel = map[*level.Entity]bool{}
	for _, source := range sources {
		w.inWorldModel[source] = true
	}
	if w.modelCache.world == nil {
		w.modelCache.world = w.modelCache.build(w.Map, sources, true)
	}
	w.worldModel = w.modelCache.world
	return !w.worldModel.bounds.IsEmpty()
}

func (s *ModelCache) build(m *level.Map, sources []*level.Entity, isWorld bool) *model {
	var solids, liquids []geom.Convex
	bounds := geom.EmptyBox()
	for _, source := range sources {
		for solid := range s.builder.Solids(m, source) {
			contents := solid.Brush.Contents(m.Game)
			if contents == 0 {
				continue
			}
			if !isWorld && contents != level.ContentsClip {
				// Only the world has liquid and sky.
				contents = level.ContentsSolid
			}
			convex := geom.NewConvex(solid.Polyhedron, solid.Planes, contents)
			bounds = bounds.Union(convex.Bounds)
			if contents&level.ContentsLiquid != 0 {
				liquids = append(liquids, convex)
			} else {
				solids = append(solids, convex)
			}
		}
	}
	return &model{solids: geom.NewCollisionModel(solids), liquids: geom.NewCollisionModel(liquids), bounds: bounds}
}

// setBrushModel gives a brush entity its model and its box.
func (e *Entity) setBrushModel(s *ModelCache, m *level.Map) {
	made := s.models[e.Source]
	if made == nil {
		made = s.build(m, []*level.Entity{e.Source}, false)
		made.box, s.models[e.Source] = s.builder.GameBounds(m, e.Source), made
	}
	if !made.bounds.IsEmpty() {
		e.Box = made.box
		e.model = made
	}
}

// Solids returns the brushes of the world or of a brush entity, where they were drawn, or nil.
func (w *World) Solids(e *Entity) *geom.CollisionModel {
	switch {
	case e.Ref == Worldspawn:
		return &w.worldModel.solids
	case e.model == nil:
		return nil
	}
	return &e.model.solids
}

// Liquids returns the world's.
func (w *World) Liquids() *geom.CollisionModel { return &w.worldModel.liquids }

// Bounds returns those of the world's brushes.
func (w *World) Bounds() geom.Box { return w.worldModel.bounds }
