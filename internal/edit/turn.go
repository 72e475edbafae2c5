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

// This file turns the keys that hold directions.

// The further keys that hold one.
var (
	// sunKeys are "yaw pitch roll" with pitch positive up, as is the mangle of a light.
	sunKeys = []string{"_sun_mangle", "_sunlight_mangle", "_sun_angle", "sun_mangle", "sunlight_mangle", "_project_mangle"}
	// sourceAngleKeys are "pitch yaw roll", and sourceVectorKeys are an overlay's axes.
	sourceAngleKeys  = []string{"movedir", "pushdir", "launchDirection"}
	sourceVectorKeys = []string{"BasisU", "BasisV", "BasisNormal"}
)

func (mv *mover) turn(k keys) {
	facing := classes.AngleUseOf(mv.m.Game, k.Entity)
	if facing != classes.NoFacing && k.Class() != level.ExternalClass && !mv.rotationMatrix(k) {
		mv.facing(k, facing)
	}
	if classes.IsLight(k.Class()) {
		mv.vector(k, "mangle", mv.lightAngles)
	} else {
		mv.vector(k, "mangle", mv.angles)
	}
	for _, key := range sunKeys {
		mv.vector(k, key, mv.lightAngles)
	}
	switch mv.m.Game {
	case level.Quake, level.Hexen2:
		if _, isVector := level.ParseVector(k.get("movedir")); isVector {
			mv.vector(k, "movedir", mv.bearing)
		}
	case level.Source:
		for _, key := range sourceAngleKeys {
			mv.vector(k, key, mv.angles)
		}
		for _, key := range sourceVectorKeys {
			mv.vector(k, key, mv.bearing)
		}
	case level.Doom3:
		if yaw, ok := decimal.Parse(k.get("movedir")); ok && !isCode(yaw) {
			k.numbers("movedir", mv.angles(geom.Vec{1: yaw})[1])
		}
	}
	if mv.Mirrors() {
		mv.toggleFlag(k, classes.MirrorFlag(k.Entity))
	}
	if rotor, isRotor := classes.RotationKeysOf(mv.m.Game, k.Entity); isRotor {
		mv.rotor(k, rotor)
	}
	if mv.Mirrors() && k.Class() == "prop_door_rotating" {
		mv.mirrorPropDoor(k)
	}
	if classes.IsRotateController(k.Class()) {
		mv.rotateController(k)
	}
}

// bearing turns a vector that is no length, and so does not scale it.
func (mv *mover) bearing(v geom.Vec) geom.Vec { return mv.Direction(v).Mul(1 / mv.MeanScale()) }

var pitchOfCode = map[float64]float64{classes.AngleUp: -90, classes.AngleDown: 90}

func isCode(yaw float64) bool { return pitchOfCode[yaw] != 0 }

// isUpright reports whether the transform keeps up as it is, and shapes as they are.
func (mv *mover) isUpright() bool {
	x, y, z := mv.Linear.Cols()
	const slack = 1e-12
	return x[2] == 0 && y[2] == 0 && z[0] == 0 && z[1] == 0 && math.Abs(x.Len()-z[2])+math.Abs(y.Len()-z[2]) < slack*z[2]
}

// angles turns a "pitch yaw roll". What is mirrored faces as its mirror image does.
func (mv *mover) angles(a geom.Vec) geom.Vec {
	pitch, yaw, roll := a.Elem()
	by := geom.Bearing(mv.Linear[0], mv.Linear[1])
	switch {
	case !mv.isUpright():
		forward, _, up := geom.Rotation(pitch, yaw, roll).Then(mv.Affine).Linear.Cols()
		pitch, yaw, roll = geom.Angles(forward, up)
	case mv.Mirrors():
		yaw = by - yaw
		roll = 0 - roll
	default:
		yaw += by
	}
	if math.Abs(math.Remainder(yaw-a[1], 360)) > 1e-9 {
		return moved(a, geom.Vec{pitch, level.NormalizeAngle(yaw), roll})
	}
	return moved(a, geom.Vec{pitch, a[1], roll})
}

func (mv *mover) lightAngles(a geom.Vec) geom.Vec {
	turned := mv.angles(geom.Vec{-a[1], a[0], a[2]})
	return geom.Vec{turned[1], -turned[0], turned[2]}
}

// facing turns "angle" and "angles", and adds one where none would now be the wrong way.
func (mv *mover) facing(k keys, facing classes.AngleUse) {
	_, hasAngles := level.ParseVector(k.get("angles"))
	mv.vector(k, "angles", func(a geom.Vec) geom.Vec { return mv.direction(k, facing, a) })
	hasAngle := k.last("angle") >= 0
	if !hasAngle && (hasAngles || k.last("mangle") >= 0 && facing != classes.MovesAlongAngle) {
		return
	}
	yaw, _ := decimal.ParsePrefix(k.get("angle"))
	switch a := mv.direction(k, facing, geom.Vec{1: yaw}); {
	case a == geom.Vec{1: yaw}:
	case facing == classes.MovesAlongAngle && a[0] != 0, !hasAngle && mv.m.Game == level.Source:
		k.unset("angle")
		k.numbers("angles", a[:]...)
	case a[1] != yaw:
		k.numbers("angle", a[1])
	}
}

// direction is [mover.angles] with the values that mean something else.
func (mv *mover) direction(k keys, facing classes.AngleUse, a geom.Vec) geom.Vec {
	isTrigger := facing == classes.FacesIfStated && strings.HasPrefix(k.Class(), "trigger_")
	coded := a[0] == 0 && a[2] == 0 && isCode(a[1])
	switch {
	case facing == classes.FacesIfStated && a == geom.Vec{} && (k.HasGeometry() || isTrigger || cmp.Or(k.get("angle"), k.get("angles")) == ""):
		return a
	case coded && (mv.isUpright() || facing == classes.FacesAngle):
		return a
	case coded:
		a = geom.Vec{pitchOfCode[a[1]]}
	}
	a = mv.angles(a)
	for code, pitch := range pitchOfCode {
		if a[0] == pitch && !mv.isUpright() && facing != classes.FacesAngle {
			return geom.Vec{1: code}
		}
	}
	if isTrigger && a == (geom.Vec{}) {
		// To a trigger, 0 is no direction.
		a[1] = 360
	}
	return a
}

// rotationMatrix turns Doom 3's "rotation", whose rows are forward, left and up, and reports whether there is one.
func (mv *mover) rotationMatrix(k keys) bool {
	rows, _ := decimal.ParseList(k.get("rotation"))
	if mv.m.Game != level.Doom3 || len(rows) != 9 {
		return false
	}
	eachVector([][]float64{rows}, func(_, axis int, v *geom.Vec) {
		factor := 1 / mv.MeanScale()
		if axis == 1 && mv.Mirrors() {
			factor = -factor
		}
		*v = moved(*v, mv.Direction(*v).Mul(factor))
	})
	k.numbers("rotation", rows...)
	return true
}

// placement turns and scales the map that a misc_external_map names, as if it were there.
func (mv *mover) placement(k keys) {
	if k.Class() != level.ExternalClass {
		return
	}
	angles, scale, ok := k.ExternalTransform()
	if !ok {
		return
	}
	switch turned := mv.angles(angles); {
	case turned == angles:
	case k.last(level.ExternalAngles) >= 0:
		k.numbers(level.ExternalAngles, turned[:]...)
	default:
		k.numbers(level.ExternalAngle, turned[1])
	}
	scaled := level.Snap(scale.Mul(mv.MeanScale()))
	if mv.Mirrors() {
		scaled[1] = -scaled[1]
	}
	switch {
	case scaled == scale:
	case slices.Min(scaled[:]) == slices.Max(scaled[:]):
		k.numbers(level.ExternalScale, scaled[0])
	default:
		k.numbers(level.ExternalScale, scaled[:]...)
	}
}
