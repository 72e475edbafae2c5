package edit

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// This file transforms the keys that the game's profile, or its definitions, say are places, directions or sizes.

// spatialKeys transforms an entity's keys, but for its origin and for those that say which way it faces.
func (tr *transformer) spatialKeys(k keyEditor) {
	class := k.Class()
	var implied []level.Pair
	for _, pair := range tr.Catalog.ImpliedKeys(tr.m.Game, k.Entity) {
		if k.lastIndex(pair.Key) < 0 {
			implied = append(implied, pair)
		}
	}
	var done []string
	for i := range len(k.Pairs) {
		pair := k.Pairs[i]
		use := tr.Catalog.UseOf(tr.m.Game, class, pair.Key)
		// These uses change further keys, which must happen only once however often the key is repeated.
		if use == profile.PlaceInXYZ || use == profile.Mins || use == profile.WorldMins {
			if slices.Contains(done, strings.ToLower(pair.Key)) {
				continue
			}
			done = append(done, strings.ToLower(pair.Key))
		}
		switch use {
		case profile.Unlisted:
			tr.suspect(k.Entity, pair)
		case profile.PlaceInXYZ:
			tr.placeInXYZ(k)
		case profile.Mins:
			tr.box(k, pair.Key, tr.Direction)
		case profile.WorldMins:
			tr.box(k, pair.Key, tr.Point)
		case profile.Tied:
			if !tr.KeepsDirections() {
				tr.warnOnce(k.Entity, pair, "it depends on the world's axes, so change it by hand")
			}
		case profile.MinYaw:
			// The range is turned once, with the other directions.
		default:
			k.Pairs[i].Value = tr.spatialValue(k, use, pair)
		}
	}
	for _, pair := range implied {
		use := tr.Catalog.UseOf(tr.m.Game, class, pair.Key)
		if value := tr.spatialValue(k, use, pair); value != pair.Value {
			k.set(pair.Key, value)
		}
	}
	for i := range k.Connections {
		tr.parameter(k, &k.Connections[i])
	}
}

// parameter transforms the place or the direction that a connection sends.
func (tr *transformer) parameter(k keyEditor, c *level.Connection) {
	key, value, _ := strings.Cut(c.Parameter, " ")
	pair := level.Pair{Key: key, Value: value}
	_, isVector := level.ParseVector(value)
	switch input := strings.ToLower(c.Input); {
	case input == "settargetposition":
		c.Parameter = tr.places(c.Parameter, ",")
	case input != "addoutput", !isVector:
	case strings.EqualFold(key, "origin"):
		c.Parameter = key + " " + tr.vector(k.Entity, pair, tr.Point)
	default:
		c.Parameter = key + " " + tr.spatialValue(k, tr.Catalog.UseOf(tr.m.Game, "", key), pair)
	}
}

// box transforms a box that stays upright, given the key of its mins.
func (tr *transformer) box(k keyEditor, minsKey string, change func(geom.Vec) geom.Vec) {
	maxsKey := strings.Replace(strings.ToLower(minsKey), "min", "max", 1)
	mins, hasMins := level.ParseVector(k.get(minsKey))
	maxs, hasMaxs := level.ParseVector(k.get(maxsKey))
	if !hasMins || !hasMaxs {
		return
	}
	box := geom.EmptyBox()
	for i := range 8 {
		corner := mins
		for axis := range corner {
			if i>>axis&1 != 0 {
				corner[axis] = maxs[axis]
			}
		}
		box = box.Union(geom.BoxAround(snapChanged(corner, change(corner))))
	}
	k.setNumbers(minsKey, box.Min[:]...)
	k.setNumbers(maxsKey, box.Max[:]...)
}

// spatialValue returns a pair's value as the transform leaves it.
func (tr *transformer) spatialValue(k keyEditor, use profile.Use, pair level.Pair) string {
	if !use.IsSpatial() || pair.Value == "" || use.IsDirection() && tr.KeepsDirections() {
		return pair.Value
	}
	vector := func(change func(geom.Vec) geom.Vec) string { return tr.vector(k.Entity, pair, change) }
	numbers, _ := decimal.ParseList(pair.Value)
	switch {
	case use == profile.Place, use == profile.PlaceOrZero && slices.ContainsFunc(numbers, isNotZero):
		return vector(tr.Point)
	case use == profile.Places:
		return tr.places(pair.Value, ",")
	case use == profile.Curve:
		return tr.curve(pair.Value)
	case use == profile.Offset:
		return vector(tr.Direction)
	case use == profile.LocalOffset:
		return vector(tr.localOffset)
	case use == profile.Mangle:
		return vector(tr.lightAngles)
	case use == profile.SpinAxis:
		return vector(tr.angularVector)
	case use == profile.Spin:
		return vector(tr.spin)
	case use == profile.Angles && len(numbers) != 1:
		return vector(tr.angles)
	case use == profile.Direction && len(numbers) == 3:
		return vector(tr.unscaledDirection)
	case use == profile.Matrix && len(numbers) == 9 && !k.matches(pair, matrixKey):
		return withNumbers(pair.Value, tr.matrix(numbers)...)
	case use == profile.Size && len(numbers) > 0:
		for i := range numbers {
			numbers[i] = tr.size(numbers[i])
		}
		return withNumbers(pair.Value, numbers...)
	case len(numbers) == 1:
		return withNumbers(pair.Value, tr.scalar(use, numbers[0]))
	}
	return pair.Value
}

func isNotZero(x float64) bool { return x != 0 }

// scalar transforms a key's only number.
func (tr *transformer) scalar(use profile.Use, x float64) float64 {
	switch {
	case use == profile.Height:
		return tr.point(geom.Vec{2: x})[2]
	case use == profile.Lateral:
		return snapChanged(geom.Vec{1: x}, tr.localOffset(geom.Vec{1: x}))[1]
	case (use == profile.Yaw || use == profile.Angles) && !isSpecialYaw(x):
		return tr.angles(geom.Vec{1: x})[1]
	case use == profile.YawSpin && tr.Mirrors():
		return 0 - x
	}
	return x
}

func (tr *transformer) size(x float64) float64 {
	if tr.keepsLengths() {
		return x
	}
	return decimal.Snap(x * tr.MeanScale())
}

// localOffset transforms a distance along an entity's own axes. A mirrored entity has its left and its right swapped.
func (tr *transformer) localOffset(v geom.Vec) geom.Vec {
	if tr.Mirrors() {
		v[1] = 0 - v[1]
	}
	return geom.Vec{tr.size(v[0]), tr.size(v[1]), tr.size(v[2])}
}

// places transforms the points in a text, which may have a separator between them.
func (tr *transformer) places(text, separator string) string {
	parts := strings.Split(text, separator)
	for i, part := range parts {
		numbers, _ := decimal.ParseList(part)
		if len(numbers) == 0 || len(numbers)%3 != 0 {
			continue
		}
		for point := range slices.Chunk(numbers, 3) {
			*(*geom.Vec)(point) = tr.point(geom.Vec(point))
		}
		parts[i] = withNumbers(part, numbers...)
	}
	return strings.Join(parts, separator)
}

// curve transforms the points of "3 ( x y z … )".
func (tr *transformer) curve(text string) string {
	count, points, isOpened := strings.Cut(text, "(")
	if !isOpened {
		return text
	}
	return count + "(" + tr.places(points, ")")
}

func (tr *transformer) placeInXYZ(k keyEditor) {
	place := tr.point(geom.Vec{k.Number("x"), k.Number("y"), k.Number("z")})
	for axis, key := range [...]string{"x", "y", "z"} {
		k.setNumbers(key, place[axis])
	}
}
