package shapediff

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// This file guesses which brush the stray parts of a model were made of.

const (
	// maxShift is how far a face may have been moved back, in map units.
	maxShift = 64
	// minVotes is how many of a brush's faces must fit the stray parts.
	minVotes = 2
)

// swallower returns a brush that is known to differ in shape, and has grown over some stray parts of a model, or nil.
func (g *gathering) swallower(cluster []flaw, source *Shape) *brush {
	for _, b := range brushesNear(source, cluster[:1], tolerance) {
		isOutside := func(f flaw) bool { return f.face != nil && !grown(b.box, tolerance).ContainsBox(f.box) }
		if d := g.byBrush[b]; d != nil && d.Kind == Reshaped && !slices.ContainsFunc(cluster, isOutside) {
			return b
		}
	}
	return nil
}

// formerOwner returns the brush that some stray parts of a model were made of before it was moved or cut back, or nil.
// Such a brush is still in line with them, or lies just behind, and has their texture.
func (g *gathering) formerOwner(cluster []flaw, source *Shape) (owner *brush) {
	const maxFlaws = 64
	if slices.ContainsFunc(cluster, func(f flaw) bool { return f.face != nil }) {
		cluster = slices.DeleteFunc(slices.Clone(cluster), func(f flaw) bool { return f.face == nil })
	}
	cluster = cluster[:min(len(cluster), maxFlaws)]
	isFlat := !slices.ContainsFunc(cluster, func(f flaw) bool { return !f.plane.Coincides(cluster[0].plane) })
	mostVotes, leastShift := minVotes, math.Inf(1)
	for _, b := range brushesNear(source, cluster, maxShift) {
		votes, shifts := 0, 0.0
		for i := range b.faces {
			shift, fits := b.faces[i].shiftFrom(cluster)
			if !fits {
				continue
			}
			votes++
			shifts += shift
			if shift > tolerance && (isFlat || g.byBrush[b] != nil) {
				// One face is enough if nothing else has changed, or if the brush is known to have.
				votes++
			}
		}
		if votes > mostVotes || votes == mostVotes && shifts < leastShift {
			owner = b
			mostVotes = votes
			leastShift = shifts
		}
	}
	return owner
}

// shiftFrom returns how far a brush's face lies behind the nearest flaw that it may once have been.
func (f *face) shiftFrom(flaws []flaw) (least float64, fits bool) {
	const minCosine = 0.999
	least = math.Inf(1)
	for _, stray := range flaws {
		if f.plane.Normal.Dot(stray.plane.Normal) < minCosine {
			continue
		}
		isAlike := stray.face == nil && !f.isDrawn || stray.face != nil && hasTextureOf(stray.face, f)
		centre := stray.box.Centre()
		shift := f.plane.Distance(centre) - stray.plane.Distance(centre)
		if isAlike && shift > -tolerance && grown(f.brush.box, shift+tolerance).Touches(stray.box) {
			least = min(least, shift)
		}
	}
	return least, least <= maxShift
}

// brushesNear lists the first of a shape's brushes that come within a distance of some flaws.
func brushesNear(s *Shape, flaws []flaw, distance float64) (near []*brush) {
	const maxBrushes = 256
	box := geom.EmptyBox()
	for _, f := range flaws {
		box = box.Union(f.box)
	}
	s.brushIndex.AnyTouching(grown(box, distance), func(i int) bool {
		near = append(near, s.brushes[i])
		return len(near) == maxBrushes
	})
	return near
}
