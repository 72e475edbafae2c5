package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// This file finds what the compilers make of a brush entity's origin.

// OriginOffset returns how far the game moves a brush entity from where it was drawn. The offset is the entity's origin
// key, unless that key only marks a pivot.
func (m *Map) OriginOffset(e *Entity) geom.Vec {
	origin := e.PlaneOrigin()
	if origin == (geom.Vec{}) || m.OriginIsPivot(e) {
		return geom.Vec{}
	}
	return origin
}

// OriginIsPivot reports whether a brush entity's origin key only marks the point about which the entity rotates. In a
// game whose origins shift, that still holds where the compiler replaces the key, and for entities that are merged into
// the world, whose keys the game never gets. It never holds for a compiled model.
func (m *Map) OriginIsPivot(e *Entity) bool {
	if e.Model != nil {
		return false
	}
	class := e.Class()
	joinsWorld := class == "func_group" || strings.HasPrefix(class, "func_detail")
	return !m.Profile().OriginShifts || joinsWorld || m.Profile().PivotsOnTarget.Has(class) || m.OriginBrush(e) >= 0
}

// OriginBrush returns the index of an entity's first origin brush, or -1.
func (m *Map) OriginBrush(e *Entity) int {
	return slices.IndexFunc(e.Brushes, func(b Brush) bool { return b.IsOrigin(m.Game) })
}

// Pivots finds the origins that the compiler gives the brush entities of a map. It is not safe for concurrent use.
type Pivots struct {
	Map *Map

	builder BrushBuilder
	// named has the first entity of each targetname, once that is needed.
	named map[string]*Entity
}

// Of returns the origin that the compiler gives a brush entity, if it gives one: the centre of its origin brush, or for
// some classes the origin of its target.
func (p *Pivots) Of(e *Entity) (pivot geom.Vec, isGiven bool) {
	if len(e.Brushes) == 0 || e.IsWorld() {
		return pivot, false
	}
	if i := p.Map.OriginBrush(e); i >= 0 {
		if solid, err := p.builder.Solid(e, i, e.PlaneOrigin()); err == nil {
			return solid.Bounds().Centre(), true
		}
	}
	if !p.Map.Profile().PivotsOnTarget.Has(e.Class()) {
		return pivot, false
	}
	if p.named == nil {
		p.named = map[string]*Entity{}
		for _, other := range slices.Backward(p.Map.Entities) {
			p.named[other.Value("targetname")] = other
		}
		delete(p.named, "")
	}
	if target := p.named[e.Value("target")]; target != nil {
		pivot, _ = target.Vector("origin")
	}
	return pivot, true
}
