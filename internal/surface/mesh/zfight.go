package mesh

import (
	"slices"

	"mappipe/internal/base/geom"
)

// This file separates coplanar faces of different entities, which would z-fight. Neither face can be dropped,
// because either may be seen alone.

const (
	// recessDepth is how far, in map units, the z-fighting part of a face is set back.
	recessDepth = 1.0 / 32
	// maxRecesses is how many times a part may be set back, where more than two faces meet.
	maxRecesses = 3
)

func (c *culler) resolveZFighting() {
	var left []occluderFace
	for i := range c.occluders {
		if occ := &c.occluders[i]; occ.entity.mobility != worldSolid && !occ.isCrowded {
			occ.eachFace(func(s occluderFace) { left = append(left, s) })
		}
	}
	for depth := range maxRecesses {
		left = slices.DeleteFunc(left, func(s occluderFace) bool { return !c.recessFace(s, recessDepth*float64(depth)) })
	}
}

// separateModels resolves the z-fighting between the faces of some entities' compiled models. Each face stands for a
// brush that hides nothing.
func (c *culler) separateModels(entities []*meshEntity) {
	var all, recessible []occluder
	for _, ent := range entities {
		for i := range ent.modelFaces {
			if len(ent.modelFaces[i].pieces) == 0 {
				continue
			}
			occ := occluder{
				brush:  &brush{entity: ent, faces: ent.modelFaces[i : i+1]},
				bounds: geom.BoxAround(ent.modelFaces[i].winding...).Grown(coplanarMargin),
				order:  len(all),
			}
			all = append(all, occ)
			if ent.mobility != worldSolid {
				recessible = append(recessible, occ)
			}
		}
	}
	if len(recessible) == 0 {
		return
	}
	c.occluders = recessible
	c.findParallelNeighbours(all)
	c.resolveZFighting()
	c.hasUnseparated = c.hasUnseparated || c.work < 0
}

// findParallelNeighbours gives each of the culler's occluders, which are single faces, those among some others that
// touch it, face the same way and are of another entity.
func (c *culler) findParallelNeighbours(others []occluder) {
	// A neighbour costs memory, and so counts for more than a test.
	const workPerTest, workPerNeighbour = 8, 200
	boxes := make([]geom.Box, len(c.occluders))
	for i := range c.occluders {
		boxes[i] = c.occluders[i].bounds
	}
	index := geom.NewBVH(boxes)
	for i := 0; i < len(others) && c.work >= 0; i++ {
		other := &others[i]
		index.Touching(other.bounds, func(k int) {
			c.work -= workPerTest
			occ := &c.occluders[k]
			if occ.entity != other.entity && occ.faces[0].plane.Normal.Dot(other.faces[0].plane.Normal) >= parallelCosine {
				c.work -= workPerNeighbour
				occ.neighbours = append(occ.neighbours, other)
			}
		})
	}
}

func (s *subtractor) liesOn(piece geom.Winding, plane geom.Plane) bool {
	minDist, maxDist := s.distanceRange(piece, plane)
	return minDist >= -coplanarEpsilon && maxDist <= coplanarEpsilon
}

// eachCoplanar calls do for each piece of a neighbouring brush that lies on the plane, faces the same way as s,
// and may overlap s. The plane is the plane of s, or is set back from it.
func (c *culler) eachCoplanar(s occluderFace, plane geom.Plane, do func(other occluderFace, piece geom.Winding)) {
	bounds := geom.BoxAround(s.winding...).Grown(coplanarMargin.Add(geom.Vec{1, 1, 1}.Mul(maxRecesses * recessDepth)))
	for _, other := range s.owner.neighbours {
		c.work -= len(other.faces)
		if c.work < 0 {
			return
		}
		for i := range other.faces {
			f := occluderFace{&other.faces[i], other}
			if f.plane.Normal.Dot(s.plane.Normal) < parallelCosine {
				continue
			}
			for _, piece := range f.pieces {
				if c.liesOn(piece, plane) && bounds.Touches(geom.BoxAround(piece...)) {
					do(f, piece)
				}
			}
		}
	}
}

// recessFace finds the parts of a face that are set back by depth and lie on a higher-ranking face, and moves
// them a step further into their brush. It reports whether it found such a face.
func (c *culler) recessFace(s occluderFace, depth float64) bool {
	plane := geom.Plane{Normal: s.plane.Normal, Dist: s.plane.Dist - depth}
	c.cutouts = c.cutouts[:0]
	c.eachCoplanar(s, plane, func(other occluderFace, piece geom.Winding) {
		if other.owner.entity != s.owner.entity && other.outranks(s) {
			c.cutouts = append(c.cutouts, newCutout(piece, edgePlanes(piece, other.plane.Normal)))
		}
	})
	if len(c.cutouts) == 0 {
		return false
	}
	var pieces []geom.Winding
	for _, piece := range s.pieces {
		if !c.liesOn(piece, plane) {
			pieces = append(pieces, piece)
			continue
		}
		free, covered := c.subtract(piece, c.cutouts)
		for _, part := range mergePieces(covered) {
			part = slices.Clone(part)
			for i := range part {
				part[i] = part[i].Sub(s.plane.Normal.Mul(recessDepth))
			}
			free = append(free, part)
		}
		pieces = append(pieces, free...)
	}
	s.pieces = pieces
	return true
}

// edgePlanes returns an outward plane through each edge of a winding, except for edges shorter than sliverWidth.
func edgePlanes(w geom.Winding, normal geom.Vec) (planes []geom.Plane) {
	for i, corner := range w {
		if outward := w[(i+1)%len(w)].Sub(corner).Cross(normal); outward.Len() > sliverWidth {
			planes = append(planes, geom.NewPlane(outward, outward.Dot(corner)))
		}
	}
	return planes
}
