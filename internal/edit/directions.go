package edit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file rotates and mirrors the keys that hold directions.

// These keys hold directions too, besides angle, angles and mangle.
var (
	// sunKeys are "yaw pitch roll" with pitch positive up, as is the mangle of a light.
	sunKeys = []string{"_sun_mangle", "_sunlight_mangle", "_sun_angle", "sun_mangle", "sunlight_mangle", "_project_mangle"}
	// sourceAngleKeys are "pitch yaw roll", and sourceVectorKeys are an overlay's axes.
	sourceAngleKeys  = []string{"movedir", "pushdir", "launchDirection"}
	sourceVectorKeys = []string{"BasisU", "BasisV", "BasisNormal"}
)

func (tr *transformer) turnDirectionKeys(k keyEditor) {
	facing := classes.AngleUseOf(tr.m.Game, k.Entity)
	if facing != classes.NoFacing && k.Class() != level.ExternalClass && !tr.rotationMatrix(k) {
		tr.facing(k, facing)
	}
	if classes.IsLight(k.Class()) {
		tr.vectorKey(k, "mangle", tr.lightAngles)
	} else {
		tr.vectorKey(k, "mangle", tr.angles)
	}
	for _, key := range sunKeys {
		tr.vectorKey(k, key, tr.lightAngles)
	}
	switch tr.m.Game {
	case level.Quake, level.Hexen2:
		if _, isVector := level.ParseVector(k.get("movedir")); isVector {
			tr.vectorKey(k, "movedir", tr.unscaledDirection)
		}
	case level.Source:
		for _, key := range sourceAngleKeys {
			tr.vectorKey(k, key, tr.angles)
		}
		for _, key := range sourceVectorKeys {
			tr.vectorKey(k, key, tr.unscaledDirection)
		}
	case level.Doom3:
		if yaw, ok := decimal.Parse(k.get("movedir")); ok && !isSpecialYaw(yaw) {
			k.setNumbers("movedir", tr.angles(geom.Vec{1: yaw})[1])
		}
	}
	if tr.Mirrors() {
		tr.toggleFlag(k, classes.MirrorFlag(k.Entity))
	}
	if keys, isRotor := classes.RotationKeysOf(tr.m.Game, k.Entity); isRotor {
		tr.rotor(k, keys)
	}
	if tr.Mirrors() && k.Class() == "prop_door_rotating" {
		tr.mirrorPropDoor(k)
	}
	if classes.IsRotateController(k.Class()) {
		tr.rotateController(k)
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

// facing transforms "angle" and "angles". It adds one of these keys if the default direction would be wrong.
func (tr *transformer) facing(k keyEditor, facing classes.AngleUse) {
	_, hasAngles := level.ParseVector(k.get("angles"))
	tr.vectorKey(k, "angles", func(a geom.Vec) geom.Vec { return tr.facingAngles(k, facing, a) })
	hasAngle := k.lastIndex("angle") >= 0
	if !hasAngle && (hasAngles || k.lastIndex("mangle") >= 0 && facing != classes.MovesAlongAngle) {
		return
	}
	yaw, _ := decimal.ParsePrefix(k.get("angle"))
	switch a := tr.facingAngles(k, facing, geom.Vec{1: yaw}); {
	case a == geom.Vec{1: yaw}:
	case facing == classes.MovesAlongAngle && a[0] != 0, !hasAngle && tr.m.Game == level.Source:
		k.unset("angle")
		k.setNumbers("angles", a[:]...)
	case a[1] != yaw:
		k.setNumbers("angle", a[1])
	}
}

// facingAngles is [transformer.angles] with the special values: -1 and -2 for up and down, and 0 for no direction.
func (tr *transformer) facingAngles(k keyEditor, facing classes.AngleUse, a geom.Vec) geom.Vec {
	isTrigger := facing == classes.FacesIfStated && strings.HasPrefix(k.Class(), "trigger_")
	hasNoAngle := cmp.Or(k.get("angle"), k.get("angles")) == ""
	coded := a[0] == 0 && a[2] == 0 && isSpecialYaw(a[1])
	switch {
	case facing == classes.FacesIfStated && a == geom.Vec{} && (k.HasGeometry() || isTrigger || hasNoAngle):
		return a
	case coded && (tr.isUpright() || facing == classes.FacesAngle):
		return a
	case coded:
		a = geom.Vec{pitchOfSpecialYaw[a[1]]}
	}
	a = tr.angles(a)
	for code, pitch := range pitchOfSpecialYaw {
		if a[0] == pitch && !tr.isUpright() && facing != classes.FacesAngle {
			return geom.Vec{1: code}
		}
	}
	if isTrigger && a == (geom.Vec{}) {
		// To a trigger, 0 is no direction.
		a[1] = 360
	}
	return a
}

// rotationMatrix transforms Doom 3's "rotation", whose rows are forward, left and up. It reports whether the entity
// has that key.
func (tr *transformer) rotationMatrix(k keyEditor) bool {
	rows, _ := decimal.ParseList(k.get("rotation"))
	if tr.m.Game != level.Doom3 || len(rows) != 9 {
		return false
	}
	eachVector([][]float64{rows}, func(_, axis int, v *geom.Vec) {
		factor := 1 / tr.MeanScale()
		if axis == 1 && tr.Mirrors() {
			factor = -factor
		}
		*v = snapChanged(*v, tr.Direction(*v).Mul(factor))
	})
	k.setNumbers("rotation", rows...)
	return true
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
	case k.lastIndex(level.ExternalAngles) >= 0:
		k.setNumbers(level.ExternalAngles, turned[:]...)
	default:
		k.setNumbers(level.ExternalAngle, turned[1])
	}
	scaled := level.Snap(scale.Mul(tr.MeanScale()))
	if tr.Mirrors() {
		scaled[1] = -scaled[1]
	}
	switch {
	case scaled == scale:
	case slices.Min(scaled[:]) == slices.Max(scaled[:]):
		k.setNumbers(level.ExternalScale, scaled[0])
	default:
		k.setNumbers(level.ExternalScale, scaled[:]...)
	}
}
