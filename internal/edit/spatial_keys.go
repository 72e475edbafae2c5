package edit

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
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
	for i := range len(k.Pairs) {
		switch pair := k.Pairs[i]; tr.Catalog.UseOf(tr.m.Game, class, pair.Key) {
		case profile.Unlisted:
			tr.suspect(k.Entity, pair)
		case profile.PlaceInXYZ:
			tr.placeInXYZ(k)
		case profile.MinYaw:
			// The range is turned once, with the other directions.
		default:
			k.Pairs[i].Value = tr.spatialValue(k, class, pair)
		}
	}
	for _, pair := range implied {
		if value := tr.spatialValue(k, class, pair); value != pair.Value {
			k.set(pair.Key, value)
		}
	}
}

// spatialValue returns a pair's value as the transform leaves it.
func (tr *transformer) spatialValue(k keyEditor, class string, pair level.Pair) string {
	use := tr.Catalog.UseOf(tr.m.Game, class, pair.Key)
	if !use.IsSpatial() || pair.Value == "" || use >= profile.Direction && tr.KeepsDirections() {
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

// The words by which the name of a key shows what its three numbers are. They are tried in this order.
var (
	unmovedWords = strings.Fields(`color colour rgb tint hsv ambient diffuse specular albedo emissi fog shader render
		scale size radius radii extent dimension bound bbox hull min max grid count speed rate time range version`)
	directionWords = strings.Fields("dir ang axis normal vel vec rot offset force push wind gravity facing")
	placeWords     = strings.Fields("origin pos point dest cent loc target goal start end spot")
)

// suspect warns, once for each key, of an unknown key that looks like a place or a direction which should have changed.
func (tr *transformer) suspect(e *level.Entity, pair level.Pair) {
	v, isVector := level.ParseVector(strings.ReplaceAll(pair.Value, ",", " "))
	if !isVector || tr.suspected[pair.Key] || len(tr.suspected) >= maxWarnings || pair.IsConnection() {
		return
	}
	key := strings.ToLower(pair.Key)
	has := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(key, word) })
	}
	what := "a place"
	switch {
	case has(unmovedWords), v == geom.Vec{} && !has(placeWords):
		return
	case has(directionWords):
		if tr.KeepsDirections() {
			return
		}
		what = "a direction"
	case has(placeWords):
	case strings.HasPrefix(key, "_"), strings.Contains(key, "light"):
		return
	}
	if what == "a place" && tr.point(v) == v {
		return
	}
	tr.suspected[pair.Key] = true
	tr.Warn(diag.Errorf(tr.m.Pos(e.Line),
		"%s keeps %s in its key %s; if that is %s, change it by hand or give the key its type with --defs",
		e, diag.Quote(pair.Value), diag.Quote(pair.Key), what))
}
