package edit

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// This file handles the entities whose brushes the game itself turns, by their angles. Turning both the brushes and the
// angles would turn such an entity twice.

// pose is the transform of the brushes of a gun or a train, which have to stay drawn facing the same way. It moves,
// scales and mirrors them, and leaves the turn to their owner's angles.
type pose struct {
	geom.Affine
	owner *level.Entity
}

func isBuilt(facing profile.Facing) bool {
	return facing == profile.BuiltFacing || facing == profile.BuiltWithMuzzle
}

// findPoses returns the poses of the entities that are built facing one way, and of those that go with them.
func (tr *transformer) findPoses(entities []*level.Entity) map[*level.Entity]*pose {
	if tr.KeepsDirections() {
		return nil
	}
	facts := tr.m.Profile()
	nameIn := func(e *level.Entity, key string) string { return facts.FoldName(editKeys(tr.m, e).get(key)) }
	poses := map[*level.Entity]*pose{}
	byName := map[string]*pose{}
	byMuzzle := map[string]*pose{}
	pivots := level.Pivots{Map: tr.m}
	var parts []*level.Entity
	for _, e := range entities {
		facing := facts.FacingOf(e)
		if facing == profile.BuiltWithTarget {
			parts = append(parts, e)
		}
		if !isBuilt(facing) && (facing != profile.TurnsBrushes || !tr.losesAxis(e)) {
			continue
		}
		pivot, hasPivot := pivots.Of(e)
		if !hasPivot {
			pivot, hasPivot = e.Vector("origin")
		}
		if !hasPivot {
			continue
		}
		poses[e] = &pose{tr.poseAbout(pivot, tr.orientation(editKeys(tr.m, e))), e}
		byName[nameIn(e, facts.NameKey)] = poses[e]
		if facing == profile.BuiltWithMuzzle {
			byMuzzle[nameIn(e, "target")] = poses[e]
		}
	}
	delete(byName, "")
	delete(byMuzzle, "")
	for _, e := range parts {
		poses[e] = byName[nameIn(e, "target")]
	}
	for i := 0; i < len(entities) && len(byMuzzle) > 0; i++ {
		if p := byMuzzle[nameIn(entities[i], facts.NameKey)]; p != nil && !entities[i].HasGeometry() {
			poses[entities[i]] = p
		}
	}
	return poses
}

// losesAxis reports whether an entity rotates about an axis that the transform takes off x, y and z. Its angles can
// then take the turn.
func (tr *transformer) losesAxis(e *level.Entity) bool {
	row := tr.m.Profile().AxisOf(e)
	// Quake's own game has nothing that rotates, and its mods differ in what the angles mean.
	if row == nil || row.Slides || tr.m.Profile().HasQuakeClasses {
		return false
	}
	_, picked, _ := tr.turnedAxis(editKeys(tr.m, e), row)
	return picked < 0
}

// poseAbout returns the pose of an entity that the game turns about a pivot by some angles.
func (tr *transformer) poseAbout(pivot, angles geom.Vec) geom.Affine {
	before := geom.Rotation(angles.Elem()).Linear
	after := geom.Rotation(tr.angles(angles).Elem()).Linear
	local := geom.Affine{Linear: after.Transpose().Mul3(tr.Linear).Mul3(before)}
	for i, x := range local.Linear {
		local.Linear[i] = decimal.Snap(x)
	}
	return geom.Translation(pivot.Mul(-1)).Then(local).Then(geom.Translation(tr.point(pivot)))
}

// orientation returns the pitch, yaw and roll by which the game turns an entity's brushes.
func (tr *transformer) orientation(k keyEditor) (angles geom.Vec) {
	if rows := tr.matrixOf(k); rows != nil {
		angles[0], angles[1], angles[2] = geom.Angles(geom.Vec(rows[:3]), geom.Vec(rows[6:]))
		return angles
	}
	if stated, ok := level.ParseVector(k.get("angles")); ok && k.lastIndex("angles") > k.lastIndex("angle") {
		return stated
	}
	if yaw, _ := decimal.ParsePrefix(k.get("angle")); !isSpecialYaw(yaw) {
		angles[1] = yaw
	}
	return angles
}

// brushAngles restates the angles by which the game turns an entity's brushes, for the brushes as they are drawn after
// the transform. A turn about z leaves a yaw as it is, and a mirror reverses it.
func (tr *transformer) brushAngles(k keyEditor) {
	old := tr.orientation(k)
	if old == (geom.Vec{}) {
		return
	}
	before := geom.Rotation(old.Elem()).Linear
	after := tr.Linear.Mul3(before).Mul3(tr.Linear.Inv())
	const slack = 1e-9
	if after.ApproxFuncEqual(before, func(a, b float64) bool { return mgl64.Abs(a-b) < slack }) {
		return
	}
	forward, _, up := after.Cols()
	pitch, yaw, roll := geom.Angles(forward, up)
	angles := level.Snap(geom.Vec{pitch, level.NormalizeAngle(yaw), roll})
	switch {
	case tr.matrixOf(k) != nil:
		rows := slices.Clone(after[:])
		for i, x := range rows {
			rows[i] = decimal.Snap(x)
		}
		k.setNumbers(matrixKey, rows...)
	case k.lastIndex("angles") < 0 && angles == geom.Vec{1: angles[1]}:
		k.setNumbers("angle", angles[1])
	default:
		k.unset("angle")
		k.setNumbers("angles", angles[:]...)
	}
}
