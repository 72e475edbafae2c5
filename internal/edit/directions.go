package edit

import (
	"cmp"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
)

// This file rotates and mirrors the keys that say which way an entity faces and moves.

// matrixKey holds an entity's orientation in Doom 3, where it overrides "angle".
const matrixKey = "rotation"

func (tr *transformer) turnDirectionKeys(k keyEditor) {
	facing, key, implied := tr.Catalog.FacingOf(tr.m.Game, k.Entity)
	isPosed := tr.poses[k.Entity] != nil
	matrix := tr.matrixOf(k)
	switch {
	case facing == profile.NoFacing, facing == profile.BuiltWithTarget:
	case facing == profile.AngleIsCone:
		tr.vectorKey(k, "angles", tr.angles)
	case (facing == profile.TurnsBrushes || isBuilt(facing)) && !isPosed:
		tr.brushAngles(k)
	case facing != profile.MovesAlong && matrix != nil:
		k.setNumbers(matrixKey, tr.matrix(matrix)...)
	case facing == profile.AimsByPitch && !tr.isUpright():
		tr.pitchedLight(k)
	default:
		tr.facing(k, facing, level.Pair{Key: key, Value: implied})
	}
	if tr.Mirrors() {
		tr.toggleFlag(k, classes.MirrorFlag(k.Entity))
	}
	switch row := tr.m.Profile().AxisOf(k.Entity); {
	case row == nil:
	case isPosed, row.IsOwn && facing == profile.FacesEast:
		// The angles have taken the turn, and have left only the swap of left and right.
		tr.with(geom.Scaling(geom.Vec{1, math.Copysign(1, tr.Linear.Det()), 1})).axis(k, row)
	default:
		tr.axis(k, row)
	}
	if tr.Mirrors() && k.Class() == "prop_door_rotating" {
		tr.mirrorPropDoor(k)
	}
	if tr.m.Profile().UseOf(k.Class(), "minyaw") == profile.MinYaw {
		tr.yawRange(k)
	}
}

// unscaledDirection transforms a vector whose length is not a distance, and so must not be scaled.
func (tr *transformer) unscaledDirection(v geom.Vec) geom.Vec {
	return tr.Direction(v).Mul(1 / tr.MeanScale())
}

var pitchOfSpecialYaw = map[float64]float64{classes.AngleUp: -90, classes.AngleDown: 90}

func isSpecialYaw(yaw float64) bool { return pitchOfSpecialYaw[yaw] != 0 }

// isUpright reports whether the transform keeps the z axis pointing up, and scales all axes alike.
func (tr *transformer) isUpright() bool {
	x, y, z := tr.Linear.Cols()
	const slack = 1e-12
	return x[2] == 0 && y[2] == 0 && z[0] == 0 && z[1] == 0 && math.Abs(x.Len()-z[2])+math.Abs(y.Len()-z[2]) < slack*z[2]
}

// angles transforms a "pitch yaw roll". A mirrored entity faces the way that its mirror image does.
func (tr *transformer) angles(a geom.Vec) geom.Vec {
	pitch, yaw, roll := a.Elem()
	by := geom.Bearing(tr.Linear[0], tr.Linear[1])
	switch {
	case !tr.isUpright():
		forward, _, up := geom.Rotation(pitch, yaw, roll).Then(tr.Affine).Linear.Cols()
		pitch, yaw, roll = geom.Angles(forward, up)
	case tr.Mirrors():
		yaw = by - yaw
		roll = 0 - roll
	default:
		yaw += by
	}
	if math.Abs(math.Remainder(yaw-a[1], 360)) > 1e-9 {
		return snapChanged(a, geom.Vec{pitch, level.NormalizeAngle(yaw), roll})
	}
	return snapChanged(a, geom.Vec{pitch, a[1], roll})
}

func (tr *transformer) lightAngles(a geom.Vec) geom.Vec {
	turned := tr.angles(geom.Vec{-a[1], a[0], a[2]})
	return geom.Vec{turned[1], -turned[0], turned[2]}
}

// facing transforms "angle" and "angles". If the entity has no key for its direction, and the implied one would now be
// wrong, the key is added.
func (tr *transformer) facing(k keyEditor, facing profile.Facing, implied level.Pair) {
	turn := func(a geom.Vec) geom.Vec { return tr.facingAngles(k, facing, a) }
	angles, hasAngles := level.ParseVector(k.get("angles"))
	if yaw := k.Number("angle"); facing == profile.AimsByPitch && hasAngles && yaw > 0 {
		// The compiler falls back on the angles' yaw if "angle" comes to 0.
		k.setNumbers("angles", angles[0], yaw, angles[2])
	}
	tr.vectorKey(k, "angles", turn)
	key := "angle"
	value := k.get(key)
	switch hasMangle := k.lastIndex("mangle") >= 0; {
	case k.lastIndex(key) >= 0:
	case hasAngles, hasMangle && facing != profile.MovesAlong, !k.HasGeometry() && k.lastIndex("origin") < 0:
		return
	default:
		key = implied.Key
		value = implied.Value
	}
	if key != "angle" {
		if key == "mangle" && classes.IsLight(k.Class()) {
			turn = tr.lightAngles
		}
		implied.Value = cmp.Or(implied.Value, "0 0 0")
		if turned := tr.vector(k.Entity, implied, turn); turned != implied.Value {
			k.set(key, turned)
		}
		return
	}
	yaw, _ := decimal.ParsePrefix(value)
	switch a := turn(geom.Vec{1: yaw}); {
	case a == geom.Vec{1: yaw}:
	case a[0] != 0 && (facing == profile.MovesAlong || tr.m.Profile().AngleKey == "angles"):
		k.unset("angle")
		k.setNumbers("angles", a[:]...)
	case a[1] != yaw:
		k.setNumbers("angle", a[1])
	}
}

// facingAngles is [transformer.angles] with the special values: -1 and -2 for up and down, and 0 for no direction.
func (tr *transformer) facingAngles(k keyEditor, facing profile.Facing, a geom.Vec) geom.Vec {
	isOptional := facing == profile.Unstated || facing == profile.FacesIfStated
	isModel := !isOptional && facing != profile.NoneAtZero && facing != profile.MovesAlong
	hasNoAngle := cmp.Or(k.get("angle"), k.get("angles")) == ""
	coded := a[0] == 0 && a[2] == 0 && isSpecialYaw(a[1])
	switch {
	case a == geom.Vec{} && (facing == profile.NoneAtZero || isOptional && (k.HasGeometry() || hasNoAngle)):
		return a
	case coded && (tr.isUpright() || isModel):
		return a
	case coded:
		a = geom.Vec{pitchOfSpecialYaw[a[1]]}
	}
	a = tr.angles(a)
	for code, pitch := range pitchOfSpecialYaw {
		if a[0] == pitch && !tr.isUpright() && !isModel && !tr.m.Profile().HasConnections {
			return geom.Vec{1: code}
		}
	}
	if facing == profile.NoneAtZero && a == (geom.Vec{}) {
		a[1] = 360
	}
	return a
}

// pitchedLight transforms a light whose key "pitch" replaces the pitch of its angles. Both are positive up.
func (tr *transformer) pitchedLight(k keyEditor) {
	a, _ := level.ParseVector(k.get("angles"))
	stated, _ := decimal.ParsePrefix(k.get("pitch"))
	a[0] = -cmp.Or(stated, a[0])
	a = tr.angles(a)
	a[0] = 0 - a[0]
	k.setNumbers("angles", a[:]...)
	k.setNumbers("pitch", a[0])
}

// matrixOf returns the nine numbers of an entity's matrixKey, or nil.
func (tr *transformer) matrixOf(k keyEditor) []float64 {
	rows, _ := decimal.ParseList(k.get(matrixKey))
	if len(rows) != 9 || tr.m.Profile().UseOf(k.Class(), matrixKey) != profile.Matrix {
		return nil
	}
	return rows
}

// matrix transforms in place, and returns, a matrix whose rows are forward, left and up.
func (tr *transformer) matrix(rows []float64) []float64 {
	eachVector([][]float64{rows}, func(_, axis int, v *geom.Vec) {
		factor := 1 / tr.MeanScale()
		if axis == 1 && tr.Mirrors() {
			factor = -factor
		}
		*v = snapChanged(*v, tr.Direction(*v).Mul(factor))
	})
	return rows
}
