package brushmodel

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
	"mappipe/internal/sim"
)

// This file makes a compiled level's models into the engine's.

// ofCompiled returns a compiled model as the engine collides with it.
func ofCompiled(m *level.Model) *sim.Model {
	model := &sim.Model{
		Solids:  &hullCollider{&m.Hulls, level.ContentsSolid | level.ContentsSky},
		Liquids: NewCollider(nil),
		Bounds:  m.Box,
		Box:     m.Box,
	}
	if m.Number == 0 {
		model.Liquids = &hullCollider{&m.Hulls, level.ContentsLiquid}
		model.Skies = &hullCollider{&m.Hulls, level.ContentsSky}
	}
	return model
}

// hullCollider is the [sim.Collider] of some kinds of matter in a model's hulls.
type hullCollider struct {
	hulls  *[3]hull.Hull
	matter level.Contents
}

// Trace lays the hull that fits the box's width at the box's least corner.
func (c *hullCollider) Trace(s geom.Sweep) geom.Hit {
	h := &c.hulls[sim.HullNumber(s.Box)]
	return h.Trace(s.Box.Min.Sub(h.Box.Min), s.Delta, c.matter&^s.Ignore)
}

// Spans judges any box but a point by the player's hull. A narrower box is in matter if the player is wherever he
// covers it, and a wider one if he is anywhere within it.
func (c *hullCollider) Spans(spans []geom.Span, s geom.Sweep) []geom.Span {
	matter := c.matter &^ s.Ignore
	size := s.Box.Size()
	if size[0] <= geom.PointBox(geom.Vec{}).Max[0]+geom.TouchEpsilon {
		return c.hulls[0].Spans(spans, s.Box.Min, s.Delta, matter)
	}
	h := &c.hulls[1]
	// margin is how far the box stands out of the player's on each side.
	margin := size.Sub(sim.SmallHull).Mul(0.5)
	from := s.Box.Min.Add(margin).Sub(h.Box.Min)
	switch {
	case margin[0] < -geom.TouchEpsilon:
		return h.SpansDeepIn(spans, from, s.Delta, margin.Mul(-1), matter)
	case margin[0] > geom.TouchEpsilon:
		return h.SpansNear(spans, from, s.Delta, margin, matter)
	}
	return h.Spans(spans, from, s.Delta, matter)
}

func (c *hullCollider) Contents(p geom.Vec) level.Contents { return c.hulls[0].Contents(p) & c.matter }
