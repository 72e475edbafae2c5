package lightmap

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/scene"
)

// This file places the samples at which a face is lit.

// sampleGrid is a rectangle of samples on a face. Sample i, k has the coordinates (First[0] + i) × Spacing and
// (First[1] + k) × Spacing along [scene.Face.Axes]. First is even and Count is odd, so that every second sample makes
// up a coarse grid.
type sampleGrid struct {
	Spacing      float64
	First, Count [2]int
}

// sample is a point at which light is gathered.
type sample struct {
	pos, normal geom.Vec
	isUsed      bool // whether the sample is near enough to the face to affect it
}

const (
	// surfaceOffset is how far in front of a face its samples are, in map units.
	surfaceOffset = 1
	// sampleMargin is how far beyond a face's edge, in spacings, a sample still affects the face.
	sampleMargin = 2.2
	// safeInset is how far inside a face's edge, in map units, a sample is safe from the next wall.
	safeInset = 0.4
)

// outline is one winding of a face, prepared for finding the part that is nearest to a sample.
type outline struct {
	corners geom.Winding
	normals []geom.Vec
	sides   []geom.Plane
	bounds  geom.Box
	centre  geom.Vec
}

func outlinesOf(f *scene.Face) []outline {
	outlines := make([]outline, len(f.Windings))
	for i, winding := range f.Windings {
		o := outline{
			corners: winding,
			bounds:  geom.BoxAround(winding...),
			sides:   winding.AppendEdgePlanes(nil, f.Normal),
		}
		if f.Normals != nil {
			o.normals = f.Normals[i]
		}
		for _, corner := range winding {
			o.centre = o.centre.Add(corner.Mul(1 / float64(len(winding))))
		}
		outlines[i] = o
	}
	return outlines
}

// distanceOutside returns a point's greatest distance outside any side of the outline. It is negative for a point
// inside.
func (o *outline) distanceOutside(p *geom.Vec) float64 {
	farthest := math.Inf(-1)
	for i := range o.sides {
		n := &o.sides[i].Normal
		if d := n[0]*p[0] + n[1]*p[1] + n[2]*p[2] - o.sides[i].Dist; d > farthest {
			farthest = d
		}
	}
	return farthest
}

// nearestOnSide returns the point of a side that is nearest to p, and its fraction of the way along the side.
func (o *outline) nearestOnSide(side int, p geom.Vec) (nearest geom.Vec, weight float64) {
	from := o.corners[side]
	along := o.corners[(side+1)%len(o.corners)].Sub(from)
	weight = min(max(p.Sub(from).Dot(along)/(along.LenSqr()+1e-12), 0), 1)
	return from.Add(along.Mul(weight)), weight
}

// normalAt returns the smoothed normal at a point: a blend of the normals along the sides, weighted toward the
// nearest.
func (o *outline) normalAt(p geom.Vec) (sum geom.Vec) {
	for i, from := range o.normals {
		nearest, weight := o.nearestOnSide(i, p)
		normal := from.Mul(1 - weight).Add(o.normals[(i+1)%len(o.normals)].Mul(weight))
		sum = sum.Add(normal.Mul(1 / (nearest.Sub(p).LenSqr() + 1e-3)))
	}
	return geom.Unit(sum)
}

// appendSamples appends the samples of a grid on a face, row by row.
func (b *Baker) appendSamples(samples []sample, f *scene.Face, grid sampleGrid) []sample {
	first, second, normalAxis := f.Axes()
	plane := f.Plane(0)
	pointAt := func(i, k int) (p geom.Vec) {
		p[first] = float64(grid.First[0]+i) * grid.Spacing
		p[second] = float64(grid.First[1]+k) * grid.Spacing
		p[normalAxis] = -plane.Distance(p) / plane.Normal[normalAxis]
		return p
	}
	reach := sampleMargin * grid.Spacing / math.Abs(plane.Normal[normalAxis])
	columns, rows := grid.Count[0], grid.Count[1]
	area := geom.BoxAround(pointAt(0, 0), pointAt(columns, 0), pointAt(0, rows), pointAt(columns, rows))
	area = area.Grown(geom.Vec{reach, reach, reach})
	var near []*outline
	outlines := b.faces[f.Index].outlines
	for i := range outlines {
		if outlines[i].bounds.Touches(area) {
			near = append(near, &outlines[i])
		}
	}
	lastOccluder := int32(0)
	for k := range rows {
		for i := range columns {
			samples = append(samples, b.sampleAt(pointAt(i, k), f, near, reach, &lastOccluder))
		}
	}
	return samples
}

// sampleAt returns the sample for a point in a face's plane. A sample beyond the face's edge stays where it is if it
// is in the open, so that the next face has the same sample. A sample behind a wall would bring darkness, or another
// room's light, and is moved onto the face.
func (b *Baker) sampleAt(p geom.Vec, f *scene.Face, near []*outline, reach float64, lastOccluder *int32) sample {
	var home *outline
	outside := reach
	up := f.Normal.Mul(surfaceOffset)
	for _, o := range near {
		if distance := o.distanceOutside(&p); distance < outside {
			home = o
			outside = distance
		}
	}
	if home == nil {
		return sample{}
	}
	s := sample{p.Add(up), f.Normal, true}
	edge := p
	if outside > 0 {
		distance := reach * reach
		for side := range home.corners {
			if nearest, _ := home.nearestOnSide(side, p); nearest.Sub(p).LenSqr() < distance {
				edge = nearest
				distance = nearest.Sub(p).LenSqr()
			}
		}
		if edge == p {
			return sample{}
		}
	}
	inward := home.centre.Sub(edge)
	length := inward.Len() + 1e-9
	toward := func(distance float64) geom.Vec { return edge.Add(inward.Mul(min(distance/length, 1))).Add(up) }
	if outside > -safeInset && !b.solids.IsClear(toward(surfaceOffset), s.pos, lastOccluder) {
		s.pos = toward(surfaceOffset)
	}
	// A part of a door may be in a wall, and so may the foot of a face in a sharp corner.
	const tries, step = 6, 8
	for try := 1; try <= tries && b.solids.Contains(s.pos); try++ {
		s.pos = toward(float64(try * step))
	}
	if home.normals != nil {
		if smooth := home.normalAt(edge); smooth != (geom.Vec{}) {
			s.normal = smooth
		}
	}
	return s
}
