package floorplan

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// This file removes the hidden parts of polygons and lines. It works in view coordinates: x to the right, y up and z
// toward the eye.

// occluder is a polygon that hides what is behind it.
type occluder struct {
	// volume is the planes around the space that the polygon hides.
	volume []geom.Plane
	box    geom.Box
}

// epsilon is the width, in map units, below which a sliver is not worth drawing or cutting.
const epsilon = 0.01

// newOccluder returns the occluder of a polygon that faces the eye.
func newOccluder(ring geom.Winding, normal geom.Vec) occluder {
	const thickness = 0.05
	o := occluder{
		volume: []geom.Plane{{Normal: normal, Dist: normal.Dot(ring[0]) - thickness}},
		box:    geom.BoxAround(ring...),
	}
	for i, corner := range ring {
		if next := ring[(i+1)%len(ring)]; next.Sub(corner).Vec2().Len() > epsilon/10 {
			outward := geom.Vec{next[1] - corner[1], corner[0] - next[0]}
			o.volume = append(o.volume, geom.NewPlane(outward, outward.Dot(corner)))
		}
	}
	return o
}

// occluderSet is some occluders with a spatial index.
type occluderSet struct {
	all   []occluder
	index *geom.BVH
	// budget is how many occluder tests are left for a picture, beyond the freeTests of each polygon or line.
	budget int
}

func newOccluderSet(all []occluder) *occluderSet {
	boxes := make([]geom.Box, len(all))
	for i := range all {
		boxes[i] = all[i].box
	}
	return &occluderSet{all: all, index: geom.NewBVH(boxes)}
}

// freeTests is how many occluders are always tested against a polygon or line, whatever the budget.
const freeTests = 32

// resetBudget starts a picture. It allows far more tests than a real level needs, but so few that a pile of
// overlapping brushes takes little time.
func (s *occluderSet) resetBudget() { s.budget = 2_000_000 + 8*freeTests*len(s.all) }

// each calls hide for the occluders that may be in front of a box, until hide returns true or the budget runs out.
func (s *occluderSet) each(box geom.Box, hide func(i int) bool) {
	box.Max[2] = math.Inf(1)
	tries := 0
	s.index.AnyTouching(box, func(i int) bool {
		tries++
		if tries > freeTests {
			s.budget--
		}
		return hide(i) || tries >= freeTests && s.budget <= 0
	})
}

// hides reports whether a point is hidden.
func (s *occluderSet) hides(p geom.Vec) (isHidden bool) {
	s.each(geom.BoxAround(p), func(i int) bool {
		_, _, isHidden = geom.ClipFractions(p, p, s.all[i].volume)
		return isHidden
	})
	return isHidden
}

// visibleParts returns the parts of some convex polygons that the first count occluders do not hide.
func (s *occluderSet) visibleParts(rings []geom.Winding, count int) []geom.Winding {
	const maxRings, freeRings = 256, 4
	s.each(geom.BoxAround(slices.Concat(rings...)...), func(i int) bool {
		if i < count {
			var left []geom.Winding
			for _, ring := range rings {
				left = s.all[i].appendVisibleParts(left, ring)
			}
			s.budget -= len(rings) / freeRings
			rings = left
		}
		return len(rings) == 0 || len(rings) > maxRings || len(rings) > freeRings && s.budget <= 0
	})
	return rings
}

// appendVisibleParts appends the convex parts of a ring that the occluder does not hide.
func (o *occluder) appendVisibleParts(rings []geom.Winding, ring geom.Winding) []geom.Winding {
	before := len(rings)
	inside := ring
	for _, plane := range o.volume {
		switch minDistance, maxDistance := inside.DistanceRange(plane); {
		case minDistance > -epsilon:
			return append(rings[:before], ring)
		case maxDistance > epsilon:
			rings = append(rings, inside.AppendClipped(nil, plane.Flipped()))
			inside = inside.AppendClipped(nil, plane)
		}
	}
	return rings
}

// segment is the two ends of a straight line.
type segment [2]geom.Vec

// appendVisibleSegments appends the parts of a segment that no occluder in any of the sets hides.
func appendVisibleSegments(lines []segment, l segment, sets ...*occluderSet) []segment {
	var hidden [][2]float64
	for _, s := range sets {
		s.each(geom.BoxAround(l[:]...), func(i int) bool {
			first, last, ok := geom.ClipFractions(l[0], l[1], s.all[i].volume)
			if ok {
				hidden = append(hidden, [2]float64{first, last})
			}
			return ok && last-first == 1
		})
	}
	slices.SortFunc(hidden, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	const minLength = 0.5 // map units
	direction := l[1].Sub(l[0])
	from := 0.0
	for _, span := range append(hidden, [2]float64{1, 1}) {
		if (span[0]-from)*direction.Vec2().Len() > minLength {
			lines = append(lines, segment{l[0].Add(direction.Mul(from)), l[0].Add(direction.Mul(span[0]))})
		}
		from = max(from, span[1])
	}
	return lines
}
