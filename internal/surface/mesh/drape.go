package mesh

import (
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/material"
)

// This file settles what is seen where patches meet brushes and each other. A patch is never cut, but loses whole triangles.

// drape takes from a patch what is buried. One that lies flush on a face
// takes that part of it away, or if it cannot, is lifted off it.
func (w *burial) drape(b *body, c *curved, index *geom.BVH) {
	buries := func(s side, other *hider) (obstacle, bool) {
		return w.within(s, other, other.isOpaque, func(side) bool { return false })
	}
	var lift geom.Vec
	cover := map[*face][]obstacle{}
	c.buried = map[[3]int]bool{}
	w.eachTriangle(b, c, index, func(s side, corners [3]int) {
		if len(w.uncovered(s, buries)) == 0 {
			c.buried[corners] = true
			return
		}
		w.eachFlush(s, *s.plane, func(other side, piece geom.Winding) {
			o := newObstacle(s.winding, wallsOf(s.winding, s.plane.Normal))
			switch overlaps, _ := w.meet(piece, &o); {
			case !overlaps:
			case c.material.Sight() == material.Stops && s.of.mayHide(other.of):
				cover[other.face] = append(cover[other.face], o)
			default:
				lift = s.plane.Normal.Mul(recess)
			}
		})
	})
	// Each face is cut by itself, so their order plays no part.
	for f, obstacles := range cover {
		var pieces []geom.Winding
		for _, piece := range f.pieces {
			free, _ := w.subtract(piece, obstacles)
			pieces = append(pieces, free...)
		}
		f.pieces = pieces
	}
	for k := range c.Vertices {
		c.Vertices[k].At = c.Vertices[k].At.Add(lift)
	}
}

// eachTriangle shows each of a patch's triangles as the face of a brush that has no other.
func (w *burial) eachTriangle(b *body, c *curved, index *geom.BVH, do func(s side, corners [3]int)) {
	h := &hider{brush: &brush{body: b}}
	for t := range c.Triangles() {
		winding := geom.Winding{c.Vertices[t[0]].At, c.Vertices[t[1]].At, c.Vertices[t[2]].At}
		normal := winding.Normal()
		if normal == (geom.Vec{}) {
			continue
		}
		h.near = h.near[:0]
		index.AnyTouching(geom.BoxAround(winding...).Grown(slack), func(i int) bool {
			h.near = append(h.near, &w.hiders[i])
			return len(h.near) > fewNeighbours
		})
		plane := geom.NewPlane(normal, normal.Dot(winding[0]))
		do(side{&face{material: c.material, plane: &plane, winding: winding, isDrawn: true}, h}, t)
	}
}

// dropTwins leaves only the last of a body's opaque patches that have one shape.
func (b *body) dropTwins() {
	seen := map[string]bool{}
	for i := range slices.Backward(b.curves) {
		if c := &b.curves[i]; c.brush == nil && c.isDrawn && c.material.Sight() == material.Stops {
			var shape []byte
			for _, point := range b.Entity.Patches[c.index].Points {
				shape = fmt.Append(shape, point[:3])
			}
			c.isDrawn = !seen[string(shape)]
			seen[string(shape)] = true
		}
	}
}
