package edit

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// This file transforms the entities that stand for another map.

// CanPlace reports whether the keys of an entity can state where the transform takes it. That is not so for an external
// map or an instance that is mirrored, since the compilers turn such a map inside out, nor for one that is stretched
// in a way that it has no key for, nor where the result depends on the size of its brushes. Such an entity has to be
// expanded.
func (t Transform) CanPlace(m *level.Map, e *level.Entity) bool {
	if !e.IsIncluder() || e.IsIdleInstance() {
		return true
	}
	scale := t.MeanScale()
	x, y, z := t.Linear.Cols()
	const slack = 1e-9
	isUniform := math.Abs(x.Len()-scale)+math.Abs(y.Len()-scale)+math.Abs(z.Len()-scale) < slack*scale
	isScaled := math.Abs(scale-1) >= slack
	if e.Class() == level.InstanceClass {
		return !t.Mirrors() && isUniform && !isScaled
	}
	compiled := compiledFrom(e)
	addsHeight := func(row *profile.LengthRow) bool { return row.AddsHeight }
	needsSize := t.FitsCorners() && m.Profile().MovesByMins.Has(compiled.Class()) ||
		isScaled && slices.ContainsFunc(m.Profile().LengthsOf(compiled), addsHeight)
	return !t.Mirrors() && isUniform && !needsSize
}

// compiledFrom returns a stand-in for the brush entity that the compiler makes of a misc_external_map.
func compiledFrom(e *level.Entity) *level.Entity {
	compiled := &level.Entity{ID: e.ID, Line: e.Line, Pairs: slices.Clone(e.Pairs), Brushes: make([]level.Brush, 1)}
	compiled.Set("classname", cmp.Or(e.Value(level.ExternalClassname), "func_group"))
	return compiled
}

// compiledKeys transforms the keys that a misc_external_map has for the class that it becomes, such as a door's angle.
func (tr *transformer) compiledKeys(e *level.Entity) {
	k := editKeys(tr.m, compiledFrom(e))
	if !tr.keepsLengths() {
		tr.scaleLengths(k)
	}
	if !tr.KeepsDirections() {
		tr.turnDirectionKeys(k)
	}
	k.Set("classname", level.ExternalClass)
	e.SetPairs(k.Pairs)
}

// externalMap rotates and scales the map that a misc_external_map names, by changing the entity's keys.
func (tr *transformer) externalMap(k keyEditor) {
	if k.Class() != level.ExternalClass {
		return
	}
	tr.compiledKeys(k.Entity)
	angles, scale, ok := k.ExternalTransform()
	if !ok {
		return
	}
	switch turned := tr.angles(angles); {
	case turned == angles:
	case k.lastIndex(level.ExternalAngles) < 0 && turned == geom.Vec{1: turned[1]}:
		k.setNumbers(level.ExternalAngle, turned[1])
	default:
		k.setNumbers(level.ExternalAngles, turned[:]...)
		// The compiler would fall back on the yaw if the angles came to 0.
		k.unset(level.ExternalAngle)
	}
	switch scaled := level.Snap(scale.Mul(tr.MeanScale())); {
	case scaled == scale:
	case slices.Min(scaled[:]) == slices.Max(scaled[:]):
		k.setNumbers(level.ExternalScale, scaled[0])
	default:
		k.setNumbers(level.ExternalScale, scaled[:]...)
	}
}
