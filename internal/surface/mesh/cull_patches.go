package mesh

import (
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/material"
)

// This file settles what is seen where patches meet brushes and each other. A patch is never cut, but loses whole triangles.

// cullPatch takes from a patch what is buried. One that lies flush on a face
// takes that part of it away, or if it cannot, is lifted off it.
func (w *culler) cullPatch(b *meshEntity, c *curvedFace, index *geom.BVH) {
	buries := func(s occluderFace, other *occluder) (cutout, bool) {
		return w.coveredPart(s, other, other.isOpaque, func(occluderFace) bool { return false })
	}
	var lift geom.Vec
	cover := map[*face][]cutout{}
	c.hidden = map[[3]int]bool{}
	w.eachTriangle(b, c, index, func(s occluderFace, corners [3]int) {
		if len(w.uncovered(s, buries)) == 0 {
			c.hidden[corners] = true
			return
		}
		w.eachCoplanar(s, *s.plane, func(other occluderFace, piece geom.Winding) {
			o := newCutout(s.winding, edgePlanes(s.winding, s.plane.Normal))
			switch overlaps, _ := w.classify(piece, &o); {
			case !overlaps:
			case c.material.Occlusion() == material.Occludes && s.owner.mayHide(other.owner):
				cover[other.face] = append(cover[other.face], o)
			default:
				lift = s.plane.Normal.Mul(recessDepth)
			}
		})
	})
	// Each face is cut by itself, so their order plays no part.
	for f, cutouts := range cover {
		var pieces []geom.Winding
		for _, piece := range f.pieces {
			free, _ := w.subtract(piece, cutouts)
			pieces = append(pieces, free...)
		}
		f.pieces = pieces
	}
	for k := range c.Vertices {
		c.Vertices[k].At = c.Vertices[k].At.Add(lift)
	}
}

// eachTriangle shows each of a patch's triangles as the face of a brush that has no other.
func (w *culler) eachTriangle(b *meshEntity, c *curvedFace, index *geom.BVH, do func(s occluderFace, corners [3]int)) {
	h := &occluder{brush: &brush{entity: b}}
	for t := range c.Triangles() {
		winding := geom.Winding{c.Vertices[t[0]].At, c.Vertices[t[1]].At, c.Vertices[t[2]].At}
		normal := winding.Normal()
		if normal == (geom.Vec{}) {
			continue
		}
		h.neighbours = h.neighbours[:0]
		index.AnyTouching(geom.BoxAround(winding...).Grown(coplanarMargin), func(i int) bool {
			h.neighbours = append(h.neighbours, &w.occluders[i])
			return len(h.neighbours) > baseNeighbours
		})
		plane := geom.NewPlane(normal, normal.Dot(winding[0]))
		do(occluderFace{&face{material: c.material, plane: &plane, winding: winding, isDrawn: true}, h}, t)
	}
}

// dropDuplicatePatches leaves only the last of a body's opaque patches that have one shape.
func (b *meshEntity) dropDuplicatePatches() {
	seen := map[string]bool{}
	for i := range slices.Backward(b.curves) {
		if c := &b.curves[i]; c.brush == nil && c.isDrawn && c.material.Occlusion() == material.Occludes {
			var shape []byte
			for _, point := range b.Entity.Patches[c.index].Points {
				shape = fmt.Append(shape, point[:3])
			}
			c.isDrawn = !seen[string(shape)]
			seen[string(shape)] = true
		}
	}
}
