package edit

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file transforms the entities that stand for another map.

// CanPlace reports whether the keys of an entity can state where the transform takes it. That is not so for an external
// map or an instance that is mirrored, since the compilers turn such a map inside out, nor for one that is stretched
// in a way that it has no key for. Such an entity has to be expanded.
func (t Transform) CanPlace(e *level.Entity) bool {
	if !e.IsIncluder() || e.IsIdleInstance() {
		return true
	}
	scale := t.MeanScale()
	x, y, z := t.Linear.Cols()
	const slack = 1e-9
	isUniform := math.Abs(x.Len()-scale)+math.Abs(y.Len()-scale)+math.Abs(z.Len()-scale) < slack*scale
	return !t.Mirrors() && isUniform && (e.Class() == level.ExternalClass || math.Abs(scale-1) < slack)
}

// externalMap rotates and scales the map that a misc_external_map names, by changing the entity's keys.
func (tr *transformer) externalMap(k keyEditor) {
	if k.Class() != level.ExternalClass {
		return
	}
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
