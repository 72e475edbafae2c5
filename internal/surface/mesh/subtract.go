package mesh

import (
	"slices"

	"mappipe/internal/base/geom"
)

// This file subtracts convex areas from a convex polygon.

// sliverWidth is the width, in map units, below which a strip is too narrow to cut off.
const sliverWidth = 0.005

// workPerPiece is the work that each new piece is charged, for all its later processing.
const workPerPiece = 400

// cutout is an area to subtract: the area inside its planes, all of which lies within its bounds.
type cutout struct {
	planes []geom.Plane
	bounds geom.Box
	size   float64
}

func newCutout(area geom.Winding, planes []geom.Plane) cutout {
	bounds := geom.BoxAround(area...)
	return cutout{planes, bounds.Grown(coplanarMargin), bounds.Size().LenSqr()}
}

// subtractor holds the working space for subtracting cutouts. Growing its slices leaves earlier slices valid.
type subtractor struct {
	corners        []geom.Vec // of the windings that are being cut
	stack          []*cutout
	free, covered  []geom.Winding
	coveredCorners []geom.Vec // the storage for the windings in covered
	work           int        // the work that may still be done, in corners looked at
}

// distanceRange is [geom.Winding.DistanceRange], counted as work.
func (s *subtractor) distanceRange(w geom.Winding, plane geom.Plane) (minDist, maxDist float64) {
	s.work -= len(w)
	return w.DistanceRange(plane)
}

// clip returns the part of a winding that is inside a plane. The result overwrites s.corners from index place
// on, which may hold the winding's own corners.
func (s *subtractor) clip(w geom.Winding, plane geom.Plane, place int) geom.Winding {
	end := len(s.corners)
	s.corners = w.AppendClipped(s.corners, plane)
	s.corners = append(s.corners[:place], s.corners[end:]...)
	return s.corners[place:]
}

// subtract splits a winding into the free pieces, which are in no cutout, and the covered pieces, which are
// valid only until the next call. If the work limit is reached, it leaves the winding whole.
func (s *subtractor) subtract(w geom.Winding, cutouts []cutout) (free, covered []geom.Winding) {
	s.stack = s.stack[:0]
	s.free = nil
	s.covered = s.covered[:0]
	s.coveredCorners = s.coveredCorners[:0]
	for i := range cutouts {
		s.stack = append(s.stack, &cutouts[i])
	}
	if len(cutouts) > 0 {
		s.divide(w, s.stack)
	}
	if len(s.covered) == 0 || s.work < 0 {
		return []geom.Winding{w}, nil
	}
	return mergePieces(s.free), s.covered
}

func (s *subtractor) addCovered(w geom.Winding) {
	s.coveredCorners = append(s.coveredCorners, w...)
	s.covered = append(s.covered, s.coveredCorners[len(s.coveredCorners)-len(w):])
}

// divide splits a winding along the planes of one cutout, and recurses on each outside part with the remaining
// cutouts.
func (s *subtractor) divide(w geom.Winding, cutouts []*cutout) {
	s.work -= len(cutouts)
	if s.work < 0 {
		return
	}
	bounds := geom.BoxAround(w...)
	first := len(s.stack)
	used := len(s.corners)
	defer func() {
		s.stack = s.stack[:first]
		s.corners = s.corners[:used]
	}()
	for _, o := range cutouts {
		if !o.bounds.Touches(bounds) {
			continue
		}
		switch reaches, covers := s.classify(w, o); {
		case covers:
			s.addCovered(w)
			return
		case reaches:
			s.stack = append(s.stack, o)
		}
	}
	cutouts = s.stack[first:]
	if len(cutouts) == 0 {
		if area, perimeter, _ := w.Measure(); 4*area > sliverWidth*perimeter {
			s.free = append(s.free, slices.Clone(w))
			s.work -= workPerPiece
		}
		return
	}
	next := chooseCutout(cutouts, bounds.Centre())
	o := cutouts[next]
	cutouts[next] = cutouts[0]
	// Axial cuts come first, as they stay on the grid and keep the other cuts short.
	for _, axial := range [...]bool{true, false} {
		for _, plane := range o.planes {
			if plane.IsAxial() != axial {
				continue
			}
			switch minDist, maxDist := s.distanceRange(w, plane); {
			case maxDist <= sliverWidth:
			case minDist >= -sliverWidth:
				s.divide(w, cutouts[1:])
				return
			default:
				s.divide(s.clip(w, plane.Flipped(), len(s.corners)), cutouts[1:])
				w = s.clip(w, plane, used)
			}
		}
	}
	s.addCovered(w)
}

// classify reports whether a cutout reaches into a winding, and whether it covers the whole winding.
func (s *subtractor) classify(w geom.Winding, o *cutout) (reaches, covers bool) {
	used := len(s.corners)
	reaches = true
	covers = true
	for i := 0; reaches && i < len(o.planes) && s.work >= 0; i++ {
		if minDist, maxDist := s.distanceRange(w, o.planes[i]); maxDist > sliverWidth {
			reaches = minDist < -sliverWidth
			covers = false
			if reaches {
				w = s.clip(w, o.planes[i], used)
			}
		}
	}
	s.corners = s.corners[:used]
	return reaches, covers
}

// chooseCutout picks the largest cutout, which leaves the fewest pieces. Among many cutouts it picks the cutout
// nearest the middle, which halves the work.
func chooseCutout(cutouts []*cutout, middle geom.Vec) (best int) {
	const many = 48
	score := func(o *cutout) float64 {
		if len(cutouts) > many {
			return -o.bounds.Centre().Sub(middle).LenSqr()
		}
		return o.size
	}
	for i, o := range cutouts {
		if score(o) > score(cutouts[best]) {
			best = i
		}
	}
	return best
}
