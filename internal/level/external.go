package level

import (
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// The classname and the keys of an entity that includes another map.
const (
	ExternalClass = "misc_external_map"

	ExternalFile      = "_external_map"
	ExternalClassname = "_external_map_classname"
	ExternalAngles    = "_external_map_angles"
	ExternalAngle     = "_external_map_angle"
	ExternalScale     = "_external_map_scale"
)

// ExternalTransform returns the pitch, yaw and roll of an external map, and its scale along each axis. It reports
// whether the entity's keys for them are valid.
func (e *Entity) ExternalTransform() (angles, scale geom.Vec, ok bool) {
	ok = true
	scale = geom.Vec{1, 1, 1}
	read := func(key string) []float64 {
		numbers, valid := decimal.ParseList(e.Value(key))
		ok = ok && valid
		return numbers
	}
	pitchYawRoll := read(ExternalAngles)
	yaw := read(ExternalAngle)
	switch {
	case len(pitchYawRoll) == len(angles):
		angles = geom.Vec(pitchYawRoll)
	case len(pitchYawRoll) > 0 || len(yaw) > 1:
		ok = false
	case len(yaw) == 1:
		angles[1] = yaw[0]
	}
	switch factors := read(ExternalScale); len(factors) {
	case 0:
	case 1:
		scale = scale.Mul(factors[0])
	case len(scale):
		scale = geom.Vec(factors)
	default:
		ok = false
	}
	return angles, scale, ok && scale[0]*scale[1]*scale[2] != 0
}

// WarnOfExternals warns that the brushes of external maps and instances are left out. It is for tools that work only on
// the map's own brushes.
func (m *Map) WarnOfExternals(warn func(error)) {
	kinds := []struct{ class, advice string }{
		{ExternalClass, "; mapcat --expand brings them in"},
		{"func_instance", ""},
	}
	for _, kind := range kinds {
		found := slices.DeleteFunc(slices.Clone(m.Entities), func(e *Entity) bool { return e.Class() != kind.class })
		if len(found) > 0 {
			warn(diag.Errorf(m.Pos(found[0].Line), "left out the brushes of %d %s%s", len(found), kind.class, kind.advice))
		}
	}
}
