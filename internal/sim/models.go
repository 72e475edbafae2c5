package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Collider is one kind of matter in a [Model], which boxes are swept against. Brushes implement it, and so do the hulls
// of a compiled level. It never changes, so clones and goroutines share it.
type Collider interface {
	// Trace returns how far a sweep gets. Its box is one of the three that [Hull] returns.
	Trace(s geom.Sweep) geom.Hit
	// Spans appends the parts of a sweep that lie in matter, in the order in which the sweep enters them. They are exact
	// for a point and for the player's box. Those of a narrower box lie where the player would be in matter wherever he
	// covered the box. Those of a wider box take in all places where he would be so anywhere within it.
	Spans(spans []geom.Span, s geom.Sweep) []geom.Span
	// Contents returns the contents of all matter that is at a point.
	Contents(p geom.Vec) level.Contents
}

// Model is the shape of the world or of one brush entity, where it was drawn. It never changes.
type Model struct {
	// Solids also holds clip and sky. Only the world's model has anything in Liquids.
	Solids, Liquids Collider
	// Skies holds the sky by itself, and may be nil.
	Skies Collider
	// Bounds is the box round all its matter, and is empty if it has none.
	Bounds geom.Box
	// Box is the size that the game sees, and Origin where the entity starts.
	Box    geom.Box
	Origin geom.Vec
	// Pivot is the point of the drawn matter that lies at the entity's origin. Bounds and Box are about that point.
	Pivot geom.Vec
}

// Geometry gives a level its models: the work of a map compiler.
type Geometry interface {
	// WorldModel returns the level's fixed geometry.
	WorldModel() *Model
	// ModelOf returns an entity's own model, or nil for a point entity and for one that is part of the world's.
	ModelOf(e *level.Entity) *Model
	// TakeWarnings returns what has been found wrong with the models since it was last called.
	TakeWarnings() []error
}

// setBrushModel gives a brush entity its origin, its model and its box.
func (w *World) setBrushModel(e *Entity) {
	model := w.geometry.ModelOf(e.Source)
	w.takeGeometryWarnings()
	if model == nil {
		return
	}
	e.Origin = ClampVec(model.Origin)
	if !model.Bounds.IsEmpty() {
		e.Box = model.Box
		e.model = model
	}
}

// BrushModelOf returns the model of one of the map's entities, or nil. It serves only until those have spawned.
func (w *World) BrushModelOf(source *level.Entity) *Model { return w.geometry.ModelOf(source) }

// SetModel gives an entity the brushes that it has while it is SolidBSP. The model may be nil.
func (e *Entity) SetModel(model *Model) { e.model = model }

// PivotOf returns the point of the map about which one of a mod's brush entities turns, or zero. Such an entity's
// origin less that point is its offset from where it was drawn.
func (w *World) PivotOf(e *Entity) geom.Vec {
	if !w.isExact || e.Source == nil || len(e.Source.Brushes) == 0 {
		return geom.Vec{}
	}
	return e.MapOrigin.Sub(w.Map.OriginOffset(e.Source))
}

func (w *World) takeGeometryWarnings() {
	for _, warning := range w.geometry.TakeWarnings() {
		w.AddWarning(warning)
	}
}

// Solids returns the solid matter of the world or of a brush entity, where it was drawn, or nil for a point entity.
func (w *World) Solids(e *Entity) Collider {
	switch {
	case e.Ref == Worldspawn:
		return w.worldModel.Solids
	case e.model == nil:
		return nil
	}
	return e.model.Solids
}

// Liquids returns the world's water, slime and lava.
func (w *World) Liquids() Collider { return w.worldModel.Liquids }

// Bounds returns the box round the world's model.
func (w *World) Bounds() geom.Box { return w.worldModel.Bounds }
