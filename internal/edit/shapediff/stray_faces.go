package shapediff

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file finds the faces of a model that the other shape lacks.

// findStrayFaces notes the parts of a model's faces that the other shape lacks, or has painted otherwise.
func (c *check) findStrayFaces() {
	for i := range c.own.faces {
		f := &c.own.faces[i]
		if isSliver(f.winding) {
			continue
		}
		pieces := []geom.Winding{f.winding}
		var unlike []*face
		for _, other := range c.facesOn(c.other, f.winding, f.plane) {
			if !hasPaintOf(f, other) {
				unlike = append(unlike, other)
				continue
			}
			var covered []geom.Winding
			pieces, covered = c.carve(pieces, other.rim(tolerance))
			other.meet(f, covered)
		}
		for _, other := range unlike {
			if other.plane.Normal.Dot(f.plane.Normal) < 0 && other.surface != level.Liquid {
				continue
			}
			var covered []geom.Winding
			pieces, covered = c.carve(pieces, other.rim(0))
			other.meet(f, covered)
			for _, piece := range covered {
				if !isSliver(piece) {
					c.note(f, piece, other)
				}
			}
		}
		for _, piece := range pieces {
			if c.other.model == nil || c.isSeen(f, piece) {
				c.note(f, piece, nil)
			}
		}
	}
}

// meet notes that some pieces of a compiled face lie on a brush's face.
func (f *face) meet(compiled *face, pieces []geom.Winding) {
	for _, piece := range pieces {
		if f.brush != nil && !f.isMet && f.plane.Normal.Dot(compiled.plane.Normal) > 0 && !isSliver(piece) {
			f.isMet = true
			f.brush.isMet = true
		}
	}
}

// probeDistance is how far in front of a face the contents are asked for, in map units.
const probeDistance = 0.25

// isSeen reports whether a piece of a model's face can be seen. Some compilers keep the faces that look into the sky.
func (c *check) isSeen(f *face, piece geom.Winding) bool {
	_, _, centre := piece.Measure()
	inFront := c.own.model.Hulls[0].Contents(centre.Add(f.plane.Normal.Mul(probeDistance)))
	return inFront&opaque == 0
}
