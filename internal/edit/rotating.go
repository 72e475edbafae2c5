package edit

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/profile"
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

// spin transforms the amounts of pitch, yaw and roll by which something rotates.
func (tr *transformer) spin(a geom.Vec) geom.Vec {
	// Roll is about x, pitch about y and yaw about z.
	axis := tr.angularVector(geom.Vec{a[2], a[0], a[1]})
	return geom.Vec{axis[1], axis[2], axis[0]}
}

// turnedAxis returns the axis that an entity has picked, from 0 to 2, and the axis that the transform makes of it,
// which is -1 if that lies between x, y and z. It reports whether the movement is reversed.
func (tr *transformer) turnedAxis(k keyEditor, row *profile.AxisRow) (old, picked int, isReversed bool) {
	isSet := func(key string) bool { return key != "" && k.get(key) != "" && k.get(key) != "0" }
	switch {
	case k.SpawnFlags()&row.X != 0, isSet(row.XKey):
	case k.SpawnFlags()&row.Y != 0, isSet(row.YKey):
		old = 1
	default:
		old = 2
	}
	var axis geom.Vec
	axis[old] = 1
	turned := tr.angularVector(axis)
	if row.Slides {
		turned = geom.Unit(tr.Direction(axis))
	}
	const slack = 1e-9
	picked = slices.IndexFunc(turned[:], func(x float64) bool { return math.Abs(x) >= 1-slack })
	return old, picked, picked >= 0 && turned[picked] < 0
}

// axis gives an entity that rotates or bobs the spawnflags or the keys for its new axis and direction.
func (tr *transformer) axis(k keyEditor, row *profile.AxisRow) {
	flags := [...]uint32{row.X, row.Y, 0}
	keys := [...]string{row.XKey, row.YKey, ""}
	old, picked, isReversed := tr.turnedAxis(k, row)
	if picked < 0 {
		tr.Warn(diag.Errorf(tr.m.Pos(k.Line),
			"%s keeps the axis on which it moves, since the game has only x, y and z", k.Entity))
		return
	}
	if picked != old {
		ChangeFlags(tr.m, k.Entity, flags[picked], row.X|row.Y)
		if row.XKey != "" {
			k.unset(row.XKey)
			k.unset(row.YKey)
		}
		if keys[picked] != "" {
			k.set(keys[picked], "1")
		}
	}
	if isReversed {
		tr.reverse(k, row)
	}
}

func (tr *transformer) reverse(k keyEditor, row *profile.AxisRow) {
	tr.toggleFlag(k, row.Reverse)
	stated, _ := decimal.ParsePrefix(k.get(row.AmountKey))
	if amount := cmp.Or(stated, row.DefaultAmount); amount != 0 && row.Reverse == 0 {
		k.setNumbers(row.AmountKey, -amount)
	}
}

// yawRange turns the range of yaws within which a turret aims. The game takes no range that passes through east.
func (tr *transformer) yawRange(k keyEditor) {
	from, _ := decimal.ParsePrefix(k.get("minyaw"))
	to, _ := decimal.ParsePrefix(k.get("maxyaw"))
	to = cmp.Or(to, 360)
	width := to - from
	if width >= 360 {
		return
	}
	if tr.Mirrors() {
		from = to
	}
	from = level.NormalizeAngle(tr.angles(geom.Vec{1: from})[1])
	k.setNumbers("minyaw", from)
	k.setNumbers("maxyaw", decimal.Snap(from+width))
	if from+width > 360 {
		tr.Warn(diag.Errorf(tr.m.Pos(k.Line),
			"the yaws of %s now pass through east, beyond which it will not turn", k.Entity))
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
