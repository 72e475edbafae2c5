package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/edit/shapediff"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// This file words the differences between an entity's shapes in two builds.

// reshapingKeys are the keys by which a compiler gives an entity another shape than that of its brushes.
var reshapingKeys = []string{"zhlt_usemodel", "zhlt_transform"}

func (c *compiledComparison) shapeChanges(pair [2]*match.Entity) (changes []record.Change) {
	if slices.ContainsFunc(reshapingKeys, func(key string) bool { return pair[0].Value(key) != "" }) {
		return nil
	}
	first, second := c.shapeOf(pair, 0), c.shapeOf(pair, 1)
	switch after := pair[1]; {
	case first == nil && second == nil, pair[0].LacksModel() && first == nil, after.LacksModel() && second == nil:
		return nil
	case first == nil:
		return []record.Change{newChange(after, Changed, "entity", 0, "to have brushes")}
	case second == nil:
		return []record.Change{newChange(after, Changed, "entity", 0, "to have no brushes")}
	}
	differences := c.shapes.Compare(first, second)
	if by, isMove := moveOf(pair); isMove && len(differences) > 0 {
		return []record.Change{moveChange(pair[1], by)}
	}
	for _, d := range differences {
		changes = append(changes, c.shapeChange(d, pair))
	}
	return changes
}

// shapeOf returns the shape of one of a pair of entities, or nil if it has none.
func (c *compiledComparison) shapeOf(pair [2]*match.Entity, side int) *shapediff.Shape {
	b := c.builds[side]
	entities := b.parts[pair[side].Entity]
	switch {
	case len(entities) == 0, side != c.source && entities[0].Model == nil:
		return nil
	case side != c.source:
		return shapediff.OfModel(b.original, entities[0].Model)
	}
	parts := make([]shapediff.Part, len(entities))
	for i, e := range entities {
		parts[i] = shapediff.Part{Entity: e, OwnBrushes: c.ownBrushes(e)}
	}
	// The source is read by the rules of the game that it has been compiled for.
	m := b.original.With(nil)
	m.Game = c.builds[1-side].Game
	return c.shapes.OfBrushes(m, parts, c.pivotOf(pair))
}

// pivotOf returns the point of a source entity that the compiler has moved to 0 0 0.
func (c *compiledComparison) pivotOf(pair [2]*match.Entity) geom.Vec {
	b := c.builds[c.source]
	if _, hasPivot := b.pivots.Of(b.originals[pair[c.source].Entity]); hasPivot {
		return pair[1-c.source].PlaneOrigin()
	}
	return geom.Vec{}
}

// moveOf returns the offset between the boxes of two brush entities, if they have one size and are apart.
func moveOf(pair [2]*match.Entity) (by geom.Vec, isMove bool) {
	const tolerance = 0.1
	from, to := pair[0].Bounds(), pair[1].Bounds()
	if from.IsEmpty() || to.IsEmpty() {
		return by, false
	}
	by = to.Min.Sub(from.Min)
	return by, by.Len() > tolerance && to.Size().Sub(from.Size()).Len() < tolerance
}

// shapeChange returns the record of a difference. It is placed at the source's brush, if there is one.
func (c *compiledComparison) shapeChange(d shapediff.Difference, pair [2]*match.Entity) record.Change {
	kind := map[shapediff.Kind]string{shapediff.OnlyInFirst: Removed, shapediff.OnlyInSecond: Added}[d.Kind]
	side := 1
	if d.Entity != nil {
		side = c.source
	} else if kind == Removed {
		side = 0
	}
	// The shapes are in the coordinates of the compiled model.
	offset := pair[1].PlaneOrigin()
	if c.source == 1 {
		offset = pair[0].PlaneOrigin()
	}
	if pair[1].IsWorld() {
		offset = geom.Vec{}
	}
	box := d.Box.Moved(offset)
	change := newChange(pair[side], cmp.Or(kind, Changed), "brush", 0, "%s %s", subjectOf(d), detailOf(d, box))
	change.At = new(level.Snap(box.Centre()))
	if d.Entity != nil {
		change.ID = d.Entity.ID
		change.Classname = d.Entity.Class()
		change.Line = cmp.Or(d.Entity.Brushes[d.Brush].Line, d.Entity.Line)
		if d.Brush >= c.ownBrushes(d.Entity) {
			change.Line = d.Entity.Line
		}
	}
	if isBrush(d) {
		change.Index = new(d.Brush)
	}
	if side == 0 {
		change.NewFile = pair[1].Map.File
	}
	if side == 0 || !isBrush(d) {
		change.OldShape = polygonsAt(d.Polygons, offset)
	}
	return change
}

// isBrush reports whether a difference is that of one of the source's brushes.
func isBrush(d shapediff.Difference) bool { return d.Entity != nil && !d.IsBeside }

func subjectOf(d shapediff.Difference) string {
	switch {
	case isBrush(d):
		return fmt.Sprint("brush ", d.Brush)
	case d.Polygons == nil:
		return "clipping"
	}
	return "faces"
}

// detailOf returns the rest of a difference's message, after its subject.
func detailOf(d shapediff.Difference, box geom.Box) string {
	place := "at " + level.FormatPlace(rounded(box.Centre()))
	if !isBrush(d) && d.Polygons != nil {
		place = fmt.Sprintf("from %s to %s", level.FormatPlace(rounded(box.Min)), level.FormatPlace(rounded(box.Max)))
	}
	if d.IsBeside {
		return fmt.Sprint(place, ", beside brush ", d.Brush)
	}
	switch d.Kind {
	case shapediff.Reshaped:
		return place + " in shape or position"
	case shapediff.Repainted:
		const maxPaints = 8
		var details []string
		for _, paint := range d.Paints[:min(len(d.Paints), maxPaints)] {
			detail := fmt.Sprintf("texture, from %s to %s", textureName(paint[0]), textureName(paint[1]))
			if paint[0] == paint[1] {
				detail = "alignment"
			}
			details = append(details, detail)
		}
		return place + " in " + strings.Join(details, "; ")
	}
	return place
}

func textureName(texture string) string {
	if texture == "" {
		return "one that is not drawn"
	}
	return diag.Quote(texture)
}

// rounded rounds a point to whole units, since compiled faces are not exact.
func rounded(p geom.Vec) geom.Vec {
	return geom.Vec{math.Round(p[0]) + 0, math.Round(p[1]) + 0, math.Round(p[2]) + 0}
}

func polygonsAt(windings []geom.Winding, offset geom.Vec) (polygons [][]geom.Vec) {
	for _, winding := range windings {
		polygons = append(polygons, polygonAt(winding, offset))
	}
	return polygons
}
