package shapediff

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file finds the faces of brushes that a model lacks.

// opaque is the contents that no face looks into.
const opaque = level.ContentsSolid | level.ContentsSky

// findAbsentFaces notes the parts of the brushes' faces that the model leaves in the open, with no face.
func (c *check) findAbsentFaces() {
	points := &c.other.model.Hulls[0]
	for i := range c.own.faces {
		f := &c.own.faces[i]
		if !f.isDrawn || isSliver(f.winding) {
			continue
		}
		hiding := opaque
		if f.brush.contents&level.ContentsLiquid != 0 || !f.brush.blocks {
			hiding |= level.ContentsLiquid
		}
		lift := f.plane.Normal.Mul(probeDistance)
		c.eachLeaf(points, points.Root, f.winding.Moved(lift), func(lifted geom.Winding, inFront geom.Kinds) {
			if inFront&hiding == 0 {
				c.requireFace(f, lifted.Moved(lift.Mul(-1)))
			}
		})
	}
}

// requireFace notes what is left of a piece of a brush's face, apart from the model's faces and from what other brushes
// hide. The hull does not show those that are illusionary.
func (c *check) requireFace(f *face, piece geom.Winding) {
	pieces := []geom.Winding{piece}
	for _, compiled := range c.facesOn(c.other, piece, f.plane) {
		pieces, _ = c.carve(pieces, compiled.rim(tolerance))
	}
	if len(pieces) == 0 {
		return
	}
	c.own.brushIndex.AnyTouching(grown(geom.BoxAround(piece...), probeDistance), func(i int) (isDone bool) {
		if other := c.own.brushes[i]; other != f.brush && other.mayHide(f) {
			pieces, _ = c.carve(pieces, other.planesBefore(f))
		}
		return len(pieces) == 0 || !c.step(1)
	})
	for _, absent := range pieces {
		if isEdit, isBare := c.judgeAbsent(f, absent); isEdit {
			c.note(f, absent, nil)
			c.flaws[len(c.flaws)-1].isBare = isBare
		}
	}
}

// mayHide reports whether a compiler may drop the part of another brush's face that looks into the brush.
func (b *brush) mayHide(f *face) bool {
	return b.contents != level.ContentsClip && (b.isSolid() || !f.brush.isSolid())
}

// isSolid reports whether the brush is surely solid, or sky, in a model's first hull.
func (b *brush) isSolid() bool { return b.blocks && b.contents&opaque != 0 }

// planesBefore returns the planes round the part of a face's plane that looks into the brush, or that lies on a face of
// the brush which is not drawn.
func (b *brush) planesBefore(f *face) []geom.Plane {
	planes := make([]geom.Plane, len(b.faces))
	for i := range b.faces {
		planes[i] = b.faces[i].plane
		planes[i].Dist += tolerance
		if b.faces[i].isDrawn {
			planes[i].Dist -= probeDistance * planes[i].Normal.Dot(f.plane.Normal)
		}
	}
	return planes
}

// judgeAbsent reports whether an edit, and not the compiler, has kept a piece of a brush's face out of the model.
// Compilers lose faces, and even leave a corner of a brush open in one hull, so it takes a second sign. A bare piece
// lacks only the face, and not the matter behind it.
func (c *check) judgeAbsent(f *face, piece geom.Winding) (isEdit, isBare bool) {
	area, perimeter, centre := piece.Measure()
	behind := c.other.model.Hulls[0].Contents(centre.Sub(f.plane.Normal.Mul(probeDistance)))
	switch b := f.brush; {
	case b.contents&level.ContentsLiquid != 0:
		return behind == 0, false
	case !b.isSolid():
		const minIllusionWidth = 1
		return behind&opaque == 0 && !b.isMet || !f.isMet && 2*area > minIllusionWidth*perimeter, false
	case behind&opaque != 0:
		// The face may have had a texture that is not drawn.
		const minShare, minHoleWidth = 0.25, 16
		whole, _, _ := f.winding.Measure()
		isLarge := area > minShare*whole || 2*area > minHoleWidth*perimeter
		isWall := c.hasRoomAt(centre, f.plane.Normal, wallTolerance) && !c.hasRoomAt(centre, f.plane.Normal, -wallTolerance)
		return !f.isMet && isLarge && isWall && c.mayHaveSkipped(c.other.level), true
	default:
		return !b.isMet || c.hasRoomAt(centre, f.plane.Normal, -wallTolerance), false
	}
}

// hasRoomAt reports whether the model has room for the player at a gap from a point of a face, or has no hull to tell.
func (c *check) hasRoomAt(p, normal geom.Vec, gap float64) bool {
	h := &c.other.model.Hulls[playerHull]
	_, offset := reachOf(grown(h.Box, gap), normal)
	return h.Contents(p.Add(offset)) == 0
}
