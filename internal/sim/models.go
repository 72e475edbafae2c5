package sim

import (
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// model is the brushes of the world or of one entity, where they were drawn.
// It never changes, so clones share it.
type model struct {
	solids, liquids geom.Obstacles
	bounds          geom.Box // of an entity's solids
}

// BuildWorld makes the level's fixed geometry from the brushes of these
// entities, and reports whether they have any.
func (w *World) BuildWorld(sources []*level.Entity) bool {
	var solids, liquids []geom.Convex
	shaper := level.Shaper{Warn: w.warn}
	w.inGeometry = map[*level.Entity]bool{}
	for _, source := range sources {
		w.inGeometry[source] = true
		for solid := range shaper.Solids(w.Map, source) {
			switch contents := solid.Brush.Contents(w.Map.Game); {
			case contents&level.InLiquid != 0:
				liquids = append(liquids, geom.NewConvex(solid.Polyhedron, solid.Planes, contents))
			case contents != 0:
				solids = append(solids, geom.NewConvex(solid.Polyhedron, solid.Planes, contents))
			}
		}
	}
	w.geometry = &model{solids: geom.NewObstacles(solids), liquids: geom.NewObstacles(liquids)}
	return len(solids)+len(liquids) > 0
}

// shape gives a brush entity its model, and the box that id's compiler gives it.
// That leaves out clip brushes, unless there is nothing else.
func (e *Entity) shape(shaper *level.Shaper, m *level.Map) {
	var solids []geom.Convex
	drawn, all := geom.EmptyBox(), geom.EmptyBox()
	for solid := range shaper.Solids(m, e.Source) {
		contents := solid.Brush.Contents(m.Game)
		if contents == 0 {
			continue
		}
		if all = all.Union(solid.Bounds()); contents != level.InClip {
			// Only the world has liquid and sky.
			contents, drawn = level.InSolid, drawn.Union(solid.Bounds())
		}
		solids = append(solids, geom.NewConvex(solid.Polyhedron, solid.Planes, contents))
	}
	if all.IsEmpty() {
		return
	}
	if e.Box = drawn; drawn.IsEmpty() {
		e.Box = all
	}
	e.model = &model{solids: geom.NewObstacles(solids), bounds: all}
}

// Contents tells what of the world is at a point: air, or one of solid, sky and the liquids.
func (w *World) Contents(p geom.Vec) level.Contents {
	found := w.geometry.solids.KindsIn(geom.Speck(p)) | w.geometry.liquids.KindsIn(geom.Speck(p))
	for _, contents := range [...]level.Contents{level.InSolid, level.InSky, level.InLava, level.InSlime, level.InWater} {
		if found&contents != 0 {
			return contents
		}
	}
	return 0
}

// Liquid returns the liquid at a point, or 0.
func (w *World) Liquid(p geom.Vec) level.Contents {
	if w.geometry.liquids.KindsIn(geom.Speck(p)) == 0 {
		return 0
	}
	return w.Contents(p) & level.InLiquid
}

// CrossesSurface reports whether a line passes into or out of liquid.
func (w *World) CrossesSurface(from, to geom.Vec) bool {
	hit := w.geometry.liquids.Trace(&geom.Sweep{Box: geom.Speck(from), Way: to.Sub(from)})
	return hit.Fraction < 1 || hit.StartSolid && !hit.AllSolid
}
