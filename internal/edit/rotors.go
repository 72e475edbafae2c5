package edit

import (
	"cmp"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// This file turns what rotates, so that a door that swung into a room still does.

// spin returns what a rotation becomes, given as its axis times its amount. In a mirror it runs the other way.
func (mv *mover) spin(axis geom.Vec) geom.Vec {
	if axis == (geom.Vec{}) {
		return axis
	}
	turned := geom.Unit(mv.Direction(axis)).Mul(axis.Len())
	if mv.Mirrors() {
		return turned.Mul(-1)
	}
	return turned
}

// rotateController turns the amounts of pitch, yaw and roll by which a mod's entity turns some brushes.
func (mv *mover) rotateController(k keys) {
	for _, key := range [...]string{"angles", "rotate"} {
		mv.vector(k, key, func(a geom.Vec) geom.Vec {
			// Roll is about x, pitch about y and yaw about z.
			axis := mv.spin(geom.Vec{a[2], a[0], a[1]})
			return geom.Vec{axis[1], axis[2], axis[0]}
		})
	}
	if yaw, ok := decimal.Parse(k.get("angle")); ok && yaw != 0 && mv.Mirrors() {
		k.numbers("angle", -yaw)
	}
}

// rotor gives a brush entity the flags for its new axis and sense.
func (mv *mover) rotor(k keys, rotor classes.RotationKeys) {
	var axis geom.Vec
	switch flags := k.SpawnFlags(); {
	case flags&rotor.AboutX != 0:
		axis[0] = 1
	case flags&rotor.AboutY != 0:
		axis[1] = 1
	default:
		axis[2] = 1
	}
	turned := mv.spin(axis)
	for i, flag := range [...]uint32{rotor.AboutX, rotor.AboutY, 0} {
		const slack = 1e-9
		if math.Abs(turned[i]) < 1-slack {
			continue
		}
		if axis[i] == 0 {
			ChangeFlags(mv.m, k.Entity, flag, rotor.AboutX|rotor.AboutY)
		}
		if turned[i] < 0 {
			mv.reverse(k, rotor)
		}
		return
	}
	mv.Warn(diag.Errorf(mv.m.Pos(k.Line), "%s keeps the axis about which it rotates, since the game has only x, y and z", k.Entity))
}

func (mv *mover) reverse(k keys, rotor classes.RotationKeys) {
	mv.toggleFlag(k, rotor.Reverse)
	stated, _ := decimal.ParsePrefix(k.get(rotor.AmountKey))
	if amount := cmp.Or(stated, rotor.DefaultAmount); amount != 0 && rotor.Reverse == 0 {
		k.numbers(rotor.AmountKey, -amount)
	}
}

// mirrorPropDoor reverses one of Source's doors that are models, if it opens only one way.
func (mv *mover) mirrorPropDoor(k keys) {
	const key, forward, backward = "opendir", "1", "2"
	switch k.get(key) {
	case forward:
		k.set(key, backward)
	case backward:
		k.set(key, forward)
	}
	mv.Warn(diag.Errorf(mv.m.Pos(k.Line), "%s is a model, which cannot be mirrored; see that it still hangs in its doorway", k.Entity))
}

func (mv *mover) toggleFlag(k keys, flag uint32) {
	ChangeFlags(mv.m, k.Entity, flag&^k.SpawnFlags(), flag)
}
