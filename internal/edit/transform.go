package edit

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Transform translates, rotates, scales or mirrors entities.
type Transform struct {
	geom.Affine
	// Losses counts the standard faces whose textures come out skewed. If Losses is nil, such faces get Valve's axes
	// instead, and a conversion of the map must follow.
	Losses *dialect.Losses
	// AsPoints transforms the origins of item boxes and of trains' path_corners as plain points. These origins mark a
	// mins corner, so after a rotation or a mirroring the boxes and trains then end up beside their places.
	AsPoints bool
	// Catalog adds what entity definitions say of keys. It may be nil.
	Catalog *classes.Catalog
	// Warn is told of what may have come out wrong.
	Warn func(error)
}

// transformer applies a transform to one map.
type transformer struct {
	Transform
	m            *level.Map
	builder      level.BrushBuilder
	linkedCopies map[string]int             // how many linked groups have each id
	halfSizes    map[*level.Entity]geom.Vec // half the size of each train
	poses        map[*level.Entity]*pose
	suspected    map[string]bool // the unknown keys that have been warned of
	isEntityLump func() bool
}

// Apply transforms some entities of a map. A number that overflows is an error. A compiled model can only be
// translated, by its entity's origin, and that of the world not at all.
func (t Transform) Apply(m *level.Map, entities []*level.Entity) error {
	t.Catalog = cmp.Or(t.Catalog, new(classes.Catalog))
	tr := transformer{Transform: t, m: m, suspected: map[string]bool{}, isEntityLump: sync.OnceValue(m.IsEntityLump)}
	if err := tr.checkModels(entities); err != nil {
		return err
	}
	tr.poses = tr.findPoses(entities)
	var corners []cornerOrigin
	if t.FitsCorners() {
		corners = tr.findCornerOrigins(entities)
	}
	for _, e := range entities {
		tr.entity(e)
		if !e.IsFinite() {
			return diag.Errorf(m.Pos(e.Line), "%s cannot be moved so: one of its numbers would be too large", e)
		}
	}
	tr.refitCorners(corners)
	return nil
}

// hasModel reports whether an entity has a compiled model, be that at hand or in the level that an .ent file is for.
func (tr *transformer) hasModel(e *level.Entity) bool {
	return e.Model != nil || !e.HasGeometry() && e.WantsModel() && tr.isEntityLump()
}

// checkModels returns an error if the transform needs the brushes of an entity that has been compiled.
func (tr *transformer) checkModels(entities []*level.Entity) error {
	if err := tr.m.RequireModels(); err != nil {
		return err
	}
	for _, e := range entities {
		if tr.hasModel(e) && (e.IsWorld() || !tr.KeepsDirections() || !tr.keepsLengths()) {
			const format = "%s cannot be moved so without its brushes, and a compiled level has none; " +
				"--where picks other entities"
			return diag.Errorf(tr.m.Pos(e.Line), format, e)
		}
	}
	return nil
}

// FitsCorners reports whether the transform refits the origins of item boxes and of trains' path_corners. [KeepSealed]
// must then follow.
func (t Transform) FitsCorners() bool { return !t.AsPoints && !t.KeepsDirections() }

// Move translates one entity. A point entity without an origin key is given that key.
func Move(m *level.Map, e *level.Entity, by geom.Vec) {
	if origin, has := e.Vector("origin"); !has && !e.HasGeometry() {
		e.Set("origin", level.FormatVector(origin))
	}
	*e = *transformed(m, e, geom.Translation(by))
}

// MoveBrush translates a brush whose plane equations are measured from 0 0 0, with its textures locked.
func MoveBrush(b *level.Brush, by geom.Vec) {
	tr := transformer{Transform: Transform{Affine: geom.Translation(by), Losses: new(dialect.Losses)}, m: &level.Map{}}
	tr.brush(&level.Entity{Brushes: []level.Brush{*b}}, 0, geom.Vec{}, geom.Vec{})
}

// TurnBrushes turns an entity's brushes about a point by Quake's three angles, with their textures. Its keys stay.
func TurnBrushes(m *level.Map, e *level.Entity, about, angles geom.Vec) {
	turn := geom.Translation(about.Mul(-1)).Then(geom.Rotation(angles.Elem())).Then(geom.Translation(about))
	e.Brushes = transformed(m, e, turn).Brushes
}

// transformed returns a transformed copy of an entity, whatever its textures lose, or the entity itself if that fails.
func transformed(m *level.Map, e *level.Entity, by geom.Affine) *level.Entity {
	changed := e.Clone()
	transform := Transform{Affine: by, Losses: new(dialect.Losses), Warn: func(error) {}}
	if transform.Apply(m, []*level.Entity{changed}) != nil {
		return e
	}
	return changed
}

func (tr *transformer) point(p geom.Vec) geom.Vec { return snapChanged(p, tr.Point(p)) }

// snapChanged removes rounding noise from a transformed point. Coordinates that have not changed are kept exactly.
func snapChanged(from, to geom.Vec) geom.Vec {
	for k := range to {
		if to[k] == from[k] {
			to[k] = from[k]
		} else {
			to[k] = decimal.Snap(to[k])
		}
	}
	return to
}

// entity transforms an entity. Its pose, if it has one, stands in for the transform of its brushes or its place.
func (tr *transformer) entity(e *level.Entity) {
	p := tr.poses[e]
	drawn := tr
	if p != nil {
		drawn = tr.with(p.Affine)
	}
	if p != nil && p.owner != e {
		tr = drawn
	}
	k := editKeys(tr.m, e)
	before := e.PlaneOrigin()
	if !tr.keepsLengths() {
		tr.scaleLengths(k)
	}
	tr.origin(k)
	tr.spatialKeys(k)
	if !tr.KeepsDirections() {
		tr.turnDirectionKeys(k)
	}
	tr.externalMap(k)
	tr.linkedGroup(k)
	after := e.PlaneOrigin()
	for i := range e.Brushes {
		drawn.brush(e, i, before, after)
	}
	for i := range e.Patches {
		drawn.patch(&e.Patches[i])
	}
}

// with returns a transformer for the same map that applies another transform.
func (tr *transformer) with(by geom.Affine) *transformer {
	other := &transformer{Transform: tr.Transform, m: tr.m, suspected: tr.suspected, isEntityLump: tr.isEntityLump}
	other.Affine = by
	return other
}

// vectorKey changes a key that holds a vector.
func (tr *transformer) vectorKey(k keyEditor, key string, change func(geom.Vec) geom.Vec) {
	old := k.get(key)
	if value := tr.vector(k.Entity, level.Pair{Key: key, Value: old}, change); value != old {
		k.set(key, value)
	}
}

// vector returns a pair's value with its vector changed. Missing numbers count as 0, as in the game.
func (tr *transformer) vector(e *level.Entity, pair level.Pair, change func(geom.Vec) geom.Vec) string {
	numbers, ok := decimal.ParseList(pair.Value)
	if v, isVector := level.ParseVector(pair.Value); !ok && isVector {
		numbers = v[:]
		ok = true
	}
	if !ok {
		tr.Warn(diag.Errorf(tr.m.Pos(e.Line),
			"%s keeps its %s, as %s is not three numbers", e, diag.Quote(pair.Key), diag.Quote(pair.Value)))
	}
	var old geom.Vec
	if count := copy(old[:], numbers); count > 0 {
		if v := snapChanged(old, change(old)); v != old {
			return withNumbers(pair.Value, append(v[:], numbers[count:]...)...)
		}
	}
	return pair.Value
}

// withNumbers returns a value with other numbers, in which those that do not change keep their spelling. If any number
// overflows, it returns the value as it was.
func withNumbers(value string, numbers ...float64) string {
	if !decimal.AreFinite(numbers...) {
		return value
	}
	return decimal.ReplaceList(value, numbers...)
}

// setNumbers sets a key to some numbers, as [withNumbers] writes them.
func (k keyEditor) setNumbers(key string, numbers ...float64) {
	if decimal.AreFinite(numbers...) {
		k.set(key, withNumbers(k.get(key), numbers...))
	}
}

func (tr *transformer) origin(k keyEditor) {
	switch {
	case k.IsWorld():
	case tr.hasModel(k.Entity) && k.get("origin") == "":
		k.set("origin", level.FormatVector(tr.point(geom.Vec{})))
	case len(k.Brushes) > 0 && !tr.m.OriginIsPivot(k.Entity):
		// This origin is an offset by which the game shifts the brushes, and the brushes are transformed separately.
		tr.vectorKey(k, "origin", tr.Direction)
	default:
		tr.vectorKey(k, "origin", tr.Point)
	}
}

// linkedGroup updates the matrix in which TrenchBroom records how a linked group is placed relative to its other
// copies.
func (tr *transformer) linkedGroup(k keyEditor) {
	const key, idKey = level.KeyLinkedMatrix, level.KeyLinkedID
	id := k.get(idKey)
	if id != "" && tr.linkedCopies == nil {
		tr.linkedCopies = map[string]int{}
		for _, e := range tr.m.Entities {
			tr.linkedCopies[e.Value(idKey)]++
		}
	}
	old := mgl64.Ident4()
	if rows, _ := decimal.ParseList(k.get(key)); len(rows) == len(old) {
		old = mgl64.Mat4(rows).Transpose()
	} else if id == "" || tr.linkedCopies[id] < 2 {
		return
	}
	step := tr.Linear.Mat4()
	step.SetCol(3, tr.Offset.Vec4(1))
	rows := step.Mul4(old).Transpose()
	was := old.Transpose()
	for i, x := range rows {
		if x != was[i] {
			rows[i] = decimal.Snap(x)
		}
	}
	if rows != was {
		k.setNumbers(key, rows[:]...)
	}
}

func (tr *transformer) patch(p *level.Patch) {
	for i := range p.Points {
		at := (*geom.Vec)(p.Points[i][:3])
		*at = tr.point(*at)
	}
	if tr.Mirrors() {
		// A patch has one side, which the order of its points picks.
		for row := range slices.Chunk(p.Points, p.Height) {
			slices.Reverse(row)
		}
	}
}
