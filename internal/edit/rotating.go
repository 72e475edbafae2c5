package edit

import (
	"cmp"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// This file transforms the keys of rotating entities, so that a door that swung into a room still does.

// angularVector transforms a rotation, given as its axis times its amount. A mirror reverses the rotation.
func (tr *transformer) angularVector(axis geom.Vec) geom.Vec {
	if axis == (geom.Vec{}) {
		return axis
	}
	turned := geom.Unit(tr.Direction(axis)).Mul(axis.Len())
	if tr.Mirrors() {
		return turned.Mul(-1)
	}
	return turned
}

// rotateController transforms the amounts of pitch, yaw and roll by which a mod's entity rotates some brushes.
func (tr *transformer) rotateController(k keyEditor) {
	for _, key := range [...]string{"angles", "rotate"} {
		tr.vectorKey(k, key, func(a geom.Vec) geom.Vec {
			// Roll is about x, pitch about y and yaw about z.
			axis := tr.angularVector(geom.Vec{a[2], a[0], a[1]})
			return geom.Vec{axis[1], axis[2], axis[0]}
		})
	}
	if yaw, ok := decimal.Parse(k.get("angle")); ok && yaw != 0 && tr.Mirrors() {
		k.setNumbers("angle", -yaw)
	}
}

// rotor gives a rotating brush entity the spawnflags for its new axis and direction of rotation.
func (tr *transformer) rotor(k keyEditor, keys classes.RotationKeys) {
	var axis geom.Vec
	switch flags := k.SpawnFlags(); {
	case flags&keys.AboutX != 0:
		axis[0] = 1
	case flags&keys.AboutY != 0:
		axis[1] = 1
	default:
		axis[2] = 1
	}
	turned := tr.angularVector(axis)
	for i, flag := range [...]uint32{keys.AboutX, keys.AboutY, 0} {
		const slack = 1e-9
		if math.Abs(turned[i]) < 1-slack {
			continue
		}
		if axis[i] == 0 {
			ChangeFlags(tr.m, k.Entity, flag, keys.AboutX|keys.AboutY)
		}
		if turned[i] < 0 {
			tr.reverse(k, keys)
		}
		return
	}
	tr.Warn(diag.Errorf(tr.m.Pos(k.Line),
		"%s keeps the axis about which it rotates, since the game has only x, y and z", k.Entity))
}

func (tr *transformer) reverse(k keyEditor, keys classes.RotationKeys) {
	tr.toggleFlag(k, keys.Reverse)
	stated, _ := decimal.ParsePrefix(k.get(keys.AmountKey))
	if amount := cmp.Or(stated, keys.DefaultAmount); amount != 0 && keys.Reverse == 0 {
		k.setNumbers(keys.AmountKey, -amount)
	}
}

// mirrorPropDoor reverses a prop_door_rotating of Source's, if the door opens only one way.
func (tr *transformer) mirrorPropDoor(k keyEditor) {
	const key, forward, backward = "opendir", "1", "2"
	switch k.get(key) {
	case forward:
		k.set(key, backward)
	case backward:
		k.set(key, forward)
	}
	tr.Warn(diag.Errorf(tr.m.Pos(k.Line),
		"%s is a model, which cannot be mirrored; see that it still hangs in its doorway", k.Entity))
}

func (tr *transformer) toggleFlag(k keyEditor, flag uint32) {
	ChangeFlags(tr.m, k.Entity, flag&^k.SpawnFlags(), flag)
}
