// Package edit changes entities in place, keeping their textures locked.
package edit

import (
	"math"

	"mappipe/internal/decimal"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// Move moves an entity of a map. Every texture moves with its face.
func Move(m *level.Map, e *level.Entity, by geom.Vec) {
	// Plane equations are measured from the origin, so they move with it.
	equationsBy := by
	// An origin that shifts the brushes must stay, or they would move twice.
	if origin, has := e.Vector("origin"); len(e.Brushes)+len(e.Patches) == 0 || has && m.OriginIsPivot(e) {
		e.Set("origin", level.FormatVector(origin.Add(by)))
		if !e.IsWorld() {
			equationsBy = geom.Vec{}
		}
	}
	for i := range e.Brushes {
		for k := range e.Brushes[i].Faces {
			moveFace(&e.Brushes[i].Faces[k], by, equationsBy)
		}
	}
	for i := range e.Patches {
		for k := range e.Patches[i].Points {
			movePoint((*geom.Vec)(e.Patches[i].Points[k][:3]), by)
		}
	}
}

func moveFace(f *level.Face, by, equationBy geom.Vec) {
	// Only the axes are used, which do not depend on the entity's origin.
	projection := f.Projection(geom.Vec{})
	for k, axis := range projection.Axes {
		switch texels := axis.Dot(by); {
		case f.Syntax.HasMatrix():
			f.Axes[k][2] = add(f.Axes[k][2], -texels/level.GuessedImageSize)
		case f.Syntax == level.Standard, f.Syntax == level.Valve:
			f.Offset[k] = add(f.Offset[k], -texels)
		}
	}
	if f.Syntax == level.BrushDef3 {
		f.Equation[3] = add(f.Equation[3], -geom.Vec(f.Equation[:3]).Dot(equationBy))
		return
	}
	for i := range f.Points {
		movePoint(&f.Points[i], by)
	}
}

func movePoint(p *geom.Vec, by geom.Vec) {
	for k := range p {
		p[k] = add(p[k], by[k])
	}
}

// add returns x + change, without the long tail of digits that binary fractions
// leave on a short decimal sum. A change that overflows is not made.
func add(x, change float64) float64 {
	const noise = 1e-11
	sum := x + change
	if change == 0 || math.IsInf(sum, 0) || math.IsNaN(sum) {
		return x
	}
	if short := decimal.Round(sum); math.Abs(short-sum) < noise {
		return short
	}
	return sum
}
