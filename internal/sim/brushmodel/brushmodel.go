// Package brushmodel stands in for the map compiler: a map's brushes go in, and the engine's collision models come
// out. It joins groups and detail to the world, and gives every other brush entity a model of its own.
//
// Boxes are swept against the brushes themselves. A compiled level has its models already, and boxes are traced through
// their hulls.
package brushmodel

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Geometry is the [sim.Geometry] of a map. It makes each model once, when that is first asked for, so it can serve
// several worlds that are started one after another.
type Geometry struct {
	m        *level.Map
	builder  *level.BrushBuilder
	world    *sim.Model
	models   map[*level.Entity]*sim.Model
	warnings []error
}

// New returns the geometry of a map as it ships. Its warnings are about broken brushes.
func New(m *level.Map) *Geometry {
	g := WithBuilder(m, &level.BrushBuilder{})
	g.builder.Warn = func(warning error) { g.warnings = append(g.warnings, warning) }
	return g
}

// WithBuilder is [New] for a caller that has a builder already, which then also gets the warnings.
func WithBuilder(m *level.Map, builder *level.BrushBuilder) *Geometry {
	return &Geometry{m: m.Exported(), builder: builder, models: map[*level.Entity]*sim.Model{}}
}

// isInWorld reports whether an entity's brushes are part of the world's model.
func isInWorld(e *level.Entity) bool { return !e.Hidden && classes.IsWorldSolid(e.Class()) }

// WorldModel returns the model of the brushes of worldspawn, groups and detail.
func (g *Geometry) WorldModel() *sim.Model {
	switch c := g.m.Compiled; {
	case g.world != nil:
	case c != nil && len(c.Models) > 0:
		g.world = ofCompiled(&c.Models[0])
	default:
		sources := slices.DeleteFunc(slices.Clone(g.m.Entities), func(e *level.Entity) bool { return !isInWorld(e) })
		g.world = g.build(sources, true)
		g.warnOfAbsentModels()
	}
	return g.world
}

// warnOfAbsentModels warns if the map is an .ent file by itself, whose entities have no shapes without their level.
func (g *Geometry) warnOfAbsentModels() {
	if i := slices.IndexFunc(g.m.Entities, (*level.Entity).LacksModel); i >= 0 && g.world.Bounds.IsEmpty() {
		const format = "the model of %s is in a compiled level, as is the world's; give that .bsp, beside its .ent"
		g.warnings = append(g.warnings, diag.Errorf(g.m.Pos(g.m.Entities[i].Line), format, g.m.Entities[i]))
	}
}

// ModelOf returns an entity's own model, or nil.
func (g *Geometry) ModelOf(e *level.Entity) *sim.Model {
	if !e.HasBrushModel() || isInWorld(e) {
		return nil
	}
	model := g.models[e]
	if model == nil {
		if e.Model != nil {
			model = ofCompiled(e.Model)
		} else {
			model = g.build([]*level.Entity{e}, false)
		}
		model.Box = g.builder.GameBounds(g.m, e)
		model.Origin = g.m.OriginOffset(e)
		g.models[e] = model
	}
	return model
}

// TakeWarnings returns the warnings since it was last called.
func (g *Geometry) TakeWarnings() []error {
	warnings := g.warnings
	g.warnings = nil
	return warnings
}

// build makes one model of the brushes of some entities.
func (g *Geometry) build(sources []*level.Entity, isWorld bool) *sim.Model {
	var solids, liquids, skies []geom.Convex
	bounds := geom.EmptyBox()
	for _, source := range sources {
		for solid := range g.builder.Solids(g.m, source) {
			contents := solid.Brush.Contents(g.m.Game)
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
			if contents&level.ContentsSky != 0 {
				skies = append(skies, convex)
			}
		}
	}
	model := &sim.Model{Solids: NewCollider(solids), Liquids: NewCollider(liquids), Bounds: bounds}
	if len(skies) > 0 {
		model.Skies = NewCollider(skies)
	}
	return model
}

// OfBox returns the model that is one brush.
func OfBox(box geom.Box) *sim.Model {
	solids := NewCollider([]geom.Convex{{Bounds: box, Kind: level.ContentsSolid}})
	return &sim.Model{Solids: solids, Liquids: NewCollider(nil), Bounds: box, Box: box}
}

// NewCollider returns the collider of some convex solids.
func NewCollider(solids []geom.Convex) sim.Collider { return &collider{geom.NewCollisionModel(solids)} }

type collider struct{ model geom.CollisionModel }

func (c *collider) Trace(s geom.Sweep) geom.Hit { return c.model.Trace(&s) }

func (c *collider) Spans(spans []geom.Span, s geom.Sweep) []geom.Span {
	return c.model.Spans(spans, &s)
}

func (c *collider) Contents(p geom.Vec) level.Contents { return c.model.KindsIn(geom.PointBox(p)) }
