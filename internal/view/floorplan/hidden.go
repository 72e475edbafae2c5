package floorplan

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// This file works out which parts of polygons and lines others hide. Its
// coordinates are those of the view: x to the right, y up and z toward the eye.

// screen is a polygon that hides what is behind it.
type screen struct {
	// shadow encloses all that it hides.
	shadow []geom.Plane
	box    geom.Box
}

// sliver is the width, in map units, of what is not worth drawing or cutting.
const sliver = 0.01

// newScreen returns that of a polygon that faces the eye.
func newScreen(ring geom.Winding, normal geom.Vec) screen {
	const thickness = 0.05
	s := screen{shadow: []geom.Plane{{Normal: normal, Dist: normal.Dot(ring[0]) - thickness}}, box: geom.BoxAround(ring...)}
	for i, corner := range ring {
		if next := ring[(i+1)%len(ring)]; next.Sub(corner).Vec2().Len() > sliver/10 {
			outward := geom.Vec{next[1] - corner[1], corner[0] - next[0]}
			s.shadow = append(s.shadow, geom.NewPlane(outward, outward.Dot(corner)))
		}
	}
	return s
}

// screens are some of those, under an index.
type screens struct {
	all   []screen
	index *geom.BVH
	// patience is how many tries are left for a picture, beyond the few that each polygon or line always has.
	patience int
}

func newScreens(all []screen) *screens {
	boxes := make([]geom.Box, len(all))
	for i := range all {
		boxes[i] = all[i].box
	}
	return &screens{all: all, index: geom.NewBVH(boxes)}
}

// freeTries is how many screens are always tried against a polygon or line.
const freeTries = 32

// beginPicture allows far more tries than a real level needs, and so few that a heap of brushes takes only a moment.
func (s *screens) beginPicture() { s.patience = 2_000_000 + 8*freeTries*len(s.all) }

// each calls hide for the screens that may be in front of a box, until it returns true.
func (s *screens) each(box geom.Box, hide func(i int) bool) {
	box.Max[2] = math.Inf(1)
	tries := 0
	s.index.AnyTouching(box, func(i int) bool {
		tries++
		if tries > freeTries {
			s.patience--
		}
		return hide(i) || tries >= freeTries && s.patience <= 0
	})
}

// hide reports whether a point is hidden.
func (s *screens) hide(p geom.Vec) (isHidden bool) {
	s.each(geom.BoxAround(p), func(i int) bool {
		_, _, isHidden = geom.ClipFractions(p, p, s.all[i].shadow)
		return isHidden
	})
	return isHidden
}

// uncovered returns what the first so many screens leave to be seen of some convex polygons.
func (s *screens) uncovered(rings []geom.Winding, count int) []geom.Winding {
	const mostRings, freeRings = 256, 4
	s.each(geom.BoxAround(slices.Concat(rings...)...), func(i int) bool {
		if i < count {
			var left []geom.Winding
			for _, ring := range rings {
				left = s.all[i].appendUncovered(left, ring)
			}
			rings, s.patience = left, s.patience-len(rings)/freeRings
		}
		return len(rings) == 0 || len(rings) > mostRings || len(rings) > freeRings && s.patience <= 0
	})
	return rings
}

func (s *screen) appendUncovered(rings []geom.Winding, ring geom.Winding) []geom.Winding {
	before, inside := len(rings), ring
	for _, plane := range s.shadow {
		switch least, most := inside.DistanceRange(plane); {
		case least > -sliver:
			return append(rings[:before], ring)
		case most > sliver:
			rings, inside = append(rings, inside.AppendClipped(nil, plane.Flipped())), inside.AppendClipped(nil, plane)
		}
	}
	return rings
}

// line is straight.
type line [2]geom.Vec

// appendSeen appends the parts of a line that no screen of some sets hides.
func appendSeen(lines []line, l line, sets ...*screens) []line {
	var hidden [][2]float64
	for _, s := range sets {
		s.each(geom.BoxAround(l[:]...), func(i int) bool {
			first, last, ok := geom.ClipFractions(l[0], l[1], s.all[i].shadow)
			if ok {
				hidden = append(hidden, [2]float64{first, last})
			}
			return ok && last-first == 1
		})
	}
	slices.SortFunc(hidden, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	const shortest = 0.5 // map units
	way, from := l[1].Sub(l[0]), 0.0
	for _, span := range append(hidden, [2]float64{1, 1}) {
		if (span[0]-from)*way.Vec2().Len() > shortest {
			lines = append(lines, line{l[0].Add(way.Mul(from)), l[0].Add(way.Mul(span[0]))})
		}
		from = max(from, span[1])
	}
	return lines
}
