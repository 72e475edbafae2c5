package mesh

import (
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/material"
)

// This file decides what is seen where patches meet brushes and each other. A patch is never cut, but loses
// whole triangles.

// cullPatch marks the triangles of a patch that are hidden inside brushes. A patch that is coplanar with a face
// cuts that part out of the face, or if it cannot hide the face, is lifted off the face.
func (c *culler) cullPatch(ent *meshEntity, patch *curvedFace, index *geom.BVH) {
	hidesInterior := func(s occluderFace, other *occluder) (cutout, bool) {
		return c.coveredPart(s, other, other.isOpaque, func(occluderFace) bool { return false })
	}
	var lift geom.Vec
	cover := map[*face][]cutout{}
	patch.hidden = map[[3]int]bool{}
	c.eachTriangle(ent, patch, index, func(s occluderFace, corners [3]int) {
		if len(c.uncovered(s, hidesInterior)) == 0 {
			patch.hidden[corners] = true
			return
		}
		c.eachCoplanar(s, *s.plane, func(other occluderFace, piece geom.Winding) {
			o := newCutout(s.winding, edgePlanes(s.winding, s.plane.Normal))
			switch overlaps, _ := c.classify(piece, &o); {
			case !overlaps:
			case patch.material.Occlusion() == material.Occludes && s.owner.mayHide(other.owner):
				cover[other.face] = append(cover[other.face], o)
			default:
				lift = s.plane.Normal.Mul(recessDepth)
			}
		})
	})
	// Each face is cut by itself, so the order of the map does not matter.
	for f, cutouts := range cover {
		var pieces []geom.Winding
		for _, piece := range f.pieces {
			free, _ := c.subtract(piece, cutouts)
			pieces = append(pieces, free...)
		}
		f.pieces = pieces
	}
	for k := range patch.Vertices {
		patch.Vertices[k].At = patch.Vertices[k].At.Add(lift)
	}
}

// eachTriangle calls do for each triangle of a patch, presented as the only face of a brush.
func (c *culler) eachTriangle(
	ent *meshEntity, patch *curvedFace, index *geom.BVH, do func(s occluderFace, corners [3]int),
) {
	occ := &occluder{brush: &brush{entity: ent}}
	for t := range patch.Triangles() {
		winding := geom.Winding{patch.Vertices[t[0]].At, patch.Vertices[t[1]].At, patch.Vertices[t[2]].At}
		normal := winding.Normal()
		if normal == (geom.Vec{}) {
			continue
		}
		occ.neighbours = occ.neighbours[:0]
		index.AnyTouching(geom.BoxAround(winding...).Grown(coplanarMargin), func(i int) bool {
			occ.neighbours = append(occ.neighbours, &c.occluders[i])
			return len(occ.neighbours) > baseNeighbours
		})
		plane := geom.NewPlane(normal, normal.Dot(winding[0]))
		do(occluderFace{&face{material: patch.material, plane: &plane, winding: winding, isDrawn: true}, occ}, t)
	}
}

// dropDuplicatePatches leaves only the last of an entity's opaque patches that have the same shape.
func (ent *meshEntity) dropDuplicatePatches() {
	seen := map[string]bool{}
	for i := range slices.Backward(ent.curves) {
		if c := &ent.curves[i]; c.brush == nil && c.isDrawn && c.material.Occlusion() == material.Occludes {
			var shape []byte
			for _, point := range ent.Entity.Patches[c.index].Points {
				shape = fmt.Append(shape, point[:3])
			}
			c.isDrawn = !seen[string(shape)]
			seen[string(shape)] = true
		}
	}
}
