package diff

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

func primitiveChange(change string, p *match.Primitive, detail string) record.Change {
	c := newChange(p.Owner, change, p.Kind(), p.Line(), "%s %d %s", p.Kind(), p.Index, detail)
	c.Index = new(p.Index)
	c.At = new(level.Snap(p.Position()))
	return c
}

// wholePrimitiveChange returns the record of a brush or patch that was added or removed.
func (c comparison) wholePrimitiveChange(kind string, p *match.Primitive) record.Change {
	change := primitiveChange(kind, p, "at "+level.FormatPlace(p.Position()))
	if kind == Removed {
		change.OldShape = c.polygonsOf(p)
	}
	return change
}

// primitiveChanges lists the changes to a brush or patch. It leaves out a move that the whole entity has made.
func (c comparison) primitiveChanges(before, after *match.Primitive, isEntityMove bool) (changes []record.Change) {
	var details []string
	if c.newEntity(before.Owner) != after.Owner {
		details = append(details, "its entity, which was "+before.Owner.String())
	}
	by, hasSameShape := before.OffsetTo(after)
	if hasSameShape && by != (geom.Vec{}) && !isEntityMove {
		changes = append(changes, primitiveChange(Moved, after, "by "+level.FormatPlace(by)))
		changes[0].By = new(level.Snap(by))
	}
	details = append(details, Differences(before, after)...)
	if len(details) > 0 {
		change := primitiveChange(Changed, after, "in "+strings.Join(details, "; "))
		if !hasSameShape {
			change.OldShape = c.polygonsOf(before)
		}
		changes = append(changes, change)
	}
	return changes
}

// Differences lists how two versions of a brush or patch differ, but for their position and their entity. Each item
// completes "changed in …".
func Differences(before, after *match.Primitive) (details []string) {
	by, hasSameShape := before.OffsetTo(after)
	if before.IsWrittenAs(after) || hasSameShape && before.HasOnlyMoved(after, by) {
		return nil
	}
	was := before.Geometry()
	is := after.Geometry()
	switch box := after.Bounds(); {
	case !hasSameShape && is.IsBroken:
		details = []string{"shape, and encloses nothing"}
		by = geom.Vec{}
	case !hasSameShape:
		details = []string{fmt.Sprintf("shape, now from %s to %s", level.FormatPlace(box.Min), level.FormatPlace(box.Max))}
		by = geom.Vec{}
	}
	if before.IsHidden() != after.IsHidden() {
		details = append(details, "being "+visibility(after.IsHidden()))
	}
	if max(len(was.Surfaces), len(is.Surfaces)) > geom.MaxPlanes {
		return append(details, "faces, which are too many to compare")
	}
	for i := range is.Surfaces {
		for _, detail := range surfaceChanges(was.Parallel(&is.Surfaces[i]), &is.Surfaces[i], by) {
			if !slices.Contains(details, detail) {
				details = append(details, detail)
			}
		}
	}
	return details
}

func surfaceChanges(before, after *match.Surface, by geom.Vec) (details []string) {
	if before == nil {
		return nil
	}
	if !strings.EqualFold(before.Texture, after.Texture) {
		details = append(details,
			fmt.Sprintf("texture, from %s to %s", diag.Quote(before.Texture), diag.Quote(after.Texture)))
	}
	if !after.IsAlignedAs(before, by) {
		details = append(details, "alignment")
	}
	if before.Flags != after.Flags {
		details = append(details, fmt.Sprintf("flags, from %s to %s", diag.Quote(before.Flags), diag.Quote(after.Flags)))
	}
	if !after.HasCurveOf(before) {
		details = append(details, "curve")
	}
	return details
}

// polygonAt returns a copy of some corners at an offset, snapped for writing.
func polygonAt(corners geom.Winding, offset geom.Vec) []geom.Vec {
	polygon := corners.Moved(offset)
	for i := range polygon {
		polygon[i] = level.Snap(polygon[i])
	}
	return polygon
}

// polygonsOf returns a brush's windings, or the cells of a patch's control grid, where the game puts them.
func (c comparison) polygonsOf(p *match.Primitive) (polygons [][]geom.Vec) {
	offset, isKnown := c.offsets[p.Owner]
	if !isKnown {
		offset = p.Owner.Map.OriginOffset(p.Owner.Entity)
		c.offsets[p.Owner] = offset
	}
	add := func(corners ...geom.Vec) { polygons = append(polygons, polygonAt(corners, offset)) }
	geo := p.Geometry()
	if p.Patch != nil {
		height := p.Patch.Height
		for i := range len(geo.Points) - height {
			if i%height < height-1 {
				add(geo.Points[i], geo.Points[i+height], geo.Points[i+height+1], geo.Points[i+1])
			}
		}
		return polygons
	}
	for i := 0; i < len(geo.Surfaces) && !geo.IsBroken; i++ {
		add(geo.Surfaces[i].Corners...)
	}
	return polygons
}
