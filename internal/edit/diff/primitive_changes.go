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

// hasShapeOf reports whether the primitive, moved by an offset, coincides with another primitive.
func (p *primitive) hasShapeOf(other *primitive, by geom.Vec) bool {
	if p.shapeHash == other.shapeHash {
		return isNear(p.position().Add(by), other.position())
	}
	covers := func(points, others []geom.Vec, by geom.Vec) bool {
		return !slices.ContainsFunc(points, func(a geom.Vec) bool {
			return !slices.ContainsFunc(others, func(b geom.Vec) bool { return isNear(a.Add(by), b) })
		})
	}
	own, others := p.geometry().points, other.geometry().points
	return max(len(own), len(others)) <= geom.MaxPlanes && covers(own, others, by) && covers(others, own, by.Mul(-1))
}

func (e *entity) primitiveChange(change string, p *primitive, detail string) record.Change {
	c := e.change(change, p.kind, p.line, "%s %d %s", p.kind, p.index, detail)
	c.Index = &p.index
	c.At = new(level.Snap(p.position()))
	return c
}

// primitiveChanges lists the changes to a brush or patch. It leaves out a move that the whole entity has made.
func (e *entity) primitiveChanges(before, after *primitive, isEntityMove bool) (changes []record.Change) {
	if before.fullHash == after.fullHash {
		return nil
	}
	var details []string
	by := after.position().Sub(before.position())
	was := before.geometry()
	is := after.geometry()
	switch fits := before.hasShapeOf(after, by); {
	case !fits && is.broken:
		details = []string{"shape, and encloses nothing"}
		by = geom.Vec{}
	case !fits:
		details = []string{fmt.Sprintf("shape, now from %s to %s", formatPoint(after.box.Min), formatPoint(after.box.Max))}
		by = geom.Vec{}
	case !isNear(by, geom.Vec{}) && !isEntityMove:
		changes = append(changes, e.primitiveChange(Moved, after, "by "+formatPoint(by)))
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
		for _, detail := range surfaceChanges(was.parallelSurface(&is.surfaces[i]), &is.surfaces[i], by) {
			if !slices.Contains(details, detail) {
				details = append(details, detail)
			}
		}
	}
	if len(details) > 0 {
		changes = append(changes, e.primitiveChange(Changed, after, "in "+strings.Join(details, "; ")))
		if strings.HasPrefix(details[0], "shape") {
			changes[len(changes)-1].OldShape = before.polygons()
		}
	}
	return changes
}

// parallelSurface returns the surface whose normal is nearest to another surface's, or nil if no normal is close.
func (g *geometry) parallelSurface(other *surface) (nearest *surface) {
	minDistance := 1e-3
	for i := range g.surfaces {
		if apart := g.surfaces[i].plane.Normal.Sub(other.plane.Normal).Len(); apart < minDistance {
			nearest = &g.surfaces[i]
			minDistance = apart
		}
	}
	return nearest
}

// texelTolerance is how far, in texels, a texture may slip and still count as unchanged.
const texelTolerance = 0.05

func surfaceChanges(before, after *surface, by geom.Vec) (details []string) {
	if before == nil {
		return nil
	}
	if !strings.EqualFold(before.texture, after.texture) {
		details = append(details,
			fmt.Sprintf("texture, from %s to %s", diag.Quote(before.texture), diag.Quote(after.texture)))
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
	if before.curveHash != after.curveHash {
		details = append(details, "curve")
	}
	return details
}
