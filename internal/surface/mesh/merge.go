package mesh

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// mergePieces merges coplanar pieces that share an edge and are convex together.
func mergePieces(pieces []geom.Winding) []geom.Winding {
	// Pieces that can be merged were cut at about the same time, and so are near each other in the list.
	const window = 64
	for i := 1; i < len(pieces); i++ {
		for k := i - 1; k >= max(i-window, 0); k-- {
			if pieces[k] == nil {
				continue
			}
			if both := mergePair(pieces[i], pieces[k]); both != nil {
				pieces[i] = both
				pieces[k] = nil
				k = i // the merged piece is tried against all the earlier pieces again
			}
		}
	}
	return slices.DeleteFunc(pieces, func(w geom.Winding) bool { return w == nil })
}

// mergePair returns the union of two windings that share an edge and are convex together, or else nil.
func mergePair(a, b geom.Winding) geom.Winding {
	const same = 1e-6
	for i := range a {
		for k := range b {
			if distanceSquared(&a[i], &b[k]) > same*same {
				continue
			}
			// The shared edge runs from corner i to the next corner in a, and the other way in b.
			at := func(w geom.Winding, index int) *geom.Vec { return &w[(index+len(w))%len(w)] }
			if distanceSquared(at(a, i+1), at(b, k-1)) > same*same {
				continue
			}
			normal := a.Normal()
			start := bulge(at(a, i-1), &a[i], at(b, k+1), &normal)
			end := bulge(at(b, k-2), at(a, i+1), at(a, i+2), &normal)
			if min(start, end) < -same || normal == (geom.Vec{}) {
				return nil
			}
			var both geom.Winding
			if end > same {
				both = append(both, *at(a, i+1))
			}
			for n := 2; n < len(a); n++ {
				both = append(both, *at(a, i+n))
			}
			if start > same {
				both = append(both, a[i])
			}
			for n := 1; n < len(b)-1; n++ {
				both = append(both, *at(b, k+n))
			}
			return both
		}
	}
	return nil
}

// bulge returns how far a corner stands out of the line between its neighbours, seen against a unit normal.
func bulge(before, corner, after, normal *geom.Vec) float64 {
	x := after[0] - before[0]
	y := after[1] - before[1]
	z := after[2] - before[2]
	u := corner[0] - before[0]
	v := corner[1] - before[1]
	w := corner[2] - before[2]
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return 0
	}
	return ((v*z-w*y)*normal[0] + (w*x-u*z)*normal[1] + (u*y-v*x)*normal[2]) / length
}

// distanceSquared returns the square of the distance between two points.
func distanceSquared(a, b *geom.Vec) float64 {
	x := a[0] - b[0]
	y := a[1] - b[1]
	z := a[2] - b[2]
	return x*x + y*y + z*z
}
