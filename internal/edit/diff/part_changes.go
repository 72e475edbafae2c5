package diff

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// fits reports whether the part, moved by an offset, has the shape of another.
func (p *part) fits(other *part, by geom.Vec) bool {
	if p.shape == other.shape {
		return isNear(p.place().Add(by), other.place())
	}
	covers := func(points, others []geom.Vec, by geom.Vec) bool {
		return !slices.ContainsFunc(points, func(a geom.Vec) bool {
			return !slices.ContainsFunc(others, func(b geom.Vec) bool { return isNear(a.Add(by), b) })
		})
	}
	own, others := p.form().points, other.form().points
	return max(len(own), len(others)) <= geom.MaxPlanes && covers(own, others, by) && covers(others, own, by.Mul(-1))
}

func (e *entity) partChange(change string, p *part, detail string) record.Change {
	c := e.change(change, p.what, p.line, "%s %d %s", p.what, p.index, detail)
	c.Index, c.At = &p.index, new(level.Snap(p.place()))
	return c
}

// partChanges says nothing of a move that is the whole entity's.
func (e *entity) partChanges(before, after *part, isEntityMove bool) (changes []record.Change) {
	if before.all == after.all {
		return nil
	}
	var details []string
	by := after.place().Sub(before.place())
	was := before.form()
	is := after.form()
	switch fits := before.fits(after, by); {
	case !fits && is.broken:
		details = []string{"shape, and encloses nothing"}
		by = geom.Vec{}
	case !fits:
		details = []string{fmt.Sprintf("shape, now from %s to %s", spell(after.box.Min), spell(after.box.Max))}
		by = geom.Vec{}
	case !isNear(by, geom.Vec{}) && !isEntityMove:
		changes = append(changes, e.partChange(Moved, after, "by "+spell(by)))
		changes[0].By = new(level.Snap(by))
	}
	if before.hidden != after.hidden {
		details = append(details, "being "+visibility(after.hidden))
	}
	if max(len(was.surfaces), len(is.surfaces)) > geom.MaxPlanes {
		details = append(details, "faces, which are too many to compare")
		is.surfaces = nil
	}
	for i := range is.surfaces {
		for _, detail := range surfaceChanges(was.facing(&is.surfaces[i]), &is.surfaces[i], by) {
			if !slices.Contains(details, detail) {
				details = append(details, detail)
			}
		}
	}
	if len(details) > 0 {
		changes = append(changes, e.partChange(Changed, after, "in "+strings.Join(details, "; ")))
	}
	return changes
}

// facing returns the surface that faces most as another does, or nil if none does at all.
func (f *form) facing(other *surface) (nearest *surface) {
	least := 1e-3
	for i := range f.surfaces {
		if apart := f.surfaces[i].plane.Normal.Sub(other.plane.Normal).Len(); apart < least {
			nearest = &f.surfaces[i]
			least = apart
		}
	}
	return nearest
}

// texelTolerance is how far a texture may slip and count as where it was.
const texelTolerance = 0.05

func surfaceChanges(before, after *surface, by geom.Vec) (details []string) {
	if before == nil {
		return nil
	}
	if !strings.EqualFold(before.texture, after.texture) {
		details = append(details, fmt.Sprintf("texture, from %s to %s", diag.Quote(before.texture), diag.Quote(after.texture)))
	}
	for i, uv := range after.texels {
		was := before.texels[min(i, len(before.texels)-1)]
		if before.projection != nil {
			was = before.projection.UV(after.at[i].Sub(by))
		}
		if math.Hypot(uv[0]-was[0], uv[1]-was[1]) > texelTolerance {
			details = append(details, "alignment")
			break
		}
	}
	if before.flags != after.flags {
		details = append(details, fmt.Sprintf("flags, from %s to %s", diag.Quote(before.flags), diag.Quote(after.flags)))
	}
	if before.bends != after.bends {
		details = append(details, "curve")
	}
	return details
}
