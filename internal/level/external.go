package level

import (
	"cmp"

	"mappipe/internal/base/decimal"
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

// InstanceClass is the class of Source's entity that includes another map, and InstanceFile the key that names it.
const (
	InstanceClass = "func_instance"
	InstanceFile  = "file"
)

// The classes by which an instance's file tells the editor of its variables, and of its inputs and outputs.
const (
	InstanceParameters = "func_instance_parms"
	InstanceProxy      = "func_instance_io_proxy"
)

// IsIncluder reports whether the entity stands for another map, which the compiler puts in its place.
func (e *Entity) IsIncluder() bool {
	class := e.Class()
	return class == ExternalClass || class == InstanceClass
}

// IsIdleInstance reports whether the entity is an instance that the compiler passes over: hidden, or with no file.
func (e *Entity) IsIdleInstance() bool {
	return e.Class() == InstanceClass && (e.Hidden || e.Value(InstanceFile) == "")
}

// ExternalTransform returns the pitch, yaw and roll of an external map, and its scale along each axis. It reports
// whether the entity's keys for them are valid. As in the compiler, angles of 0 yield to the yaw, and a lone scale of 0
// is 1.
func (e *Entity) ExternalTransform() (angles, scale geom.Vec, ok bool) {
	ok = true
	read := func(key string) []float64 {
		numbers, valid := decimal.ParseList(e.Value(key))
		ok = ok && valid && len(numbers) <= len(angles)
		return numbers
	}
	copy(angles[:], read(ExternalAngles))
	if yaw := read(ExternalAngle); angles == (geom.Vec{}) && len(yaw) > 0 {
		angles[1] = yaw[0]
	}
	if count := copy(scale[:], read(ExternalScale)); count < len(scale) {
		scale = geom.Vec{1, 1, 1}.Mul(cmp.Or(scale[0], 1))
	}
	return angles, scale, ok && scale[0]*scale[1]*scale[2] != 0
}
