package geom

import (
	"math"
	"slices"
)

// Winding is a convex polygon: its corners in order.
type Winding []Vec

// Moved returns a copy of the winding at an offset.
func (w Winding) Moved(by Vec) Winding {
	moved := make(Winding, len(w))
	for i, corner := range w {
		moved[i] = corner.Add(by)
	}
	return moved
}

// DistanceRange returns the minimum and maximum signed distance of the winding's corners from the plane.
func (w Winding) DistanceRange(plane Plane) (minDist, maxDist float64) {
	minDist = math.Inf(1)
	maxDist = math.Inf(-1)
	x, y, z := plane.Normal.Elem()
	for i := range w {
		d := x*w[i][0] + y*w[i][1] + z*w[i][2] - plane.Dist
		if d < minDist {
			minDist = d
		}
		if d > maxDist {
			maxDist = d
		}
	}
	return minDist, maxDist
}

// AppendClipped appends the corners of the part of the winding that is inside the plane.
func (w Winding) AppendClipped(corners []Vec, plane Plane) []Vec {
	if len(w) == 0 {
		return corners
	}
	x, y, z := plane.Normal.Elem()
	from := &w[len(w)-1]
	d0 := x*from[0] + y*from[1] + z*from[2] - plane.Dist
	for i := range w {
		to := &w[i]
		d1 := x*to[0] + y*to[1] + z*to[2] - plane.Dist
		if d0 < -roundingError && d1 > roundingError || d0 > roundingError && d1 < -roundingError {
			t := d0 / (d0 - d1)
			corners = append(corners, Vec{from[0] + t*(to[0]-from[0]), from[1] + t*(to[1]-from[1]), from[2] + t*(to[2]-from[2])})
		}
		if d1 <= roundingError {
			corners = append(corners, *to)
		}
		from = to
		d0 = d1
	}
	return corners
}

// Measure returns the winding's area, perimeter and centroid.
func (w Winding) Measure() (area, perimeter float64, centre Vec) {
	var cx, cy, cz float64
	for i := range w {
		a, b, c := &w[0], &w[i], &w[0]
		if i+1 < len(w) {
			c = &w[i+1]
		}
		ux := b[0] - a[0]
		uy := b[1] - a[1]
		uz := b[2] - a[2]
		vx := c[0] - a[0]
		vy := c[1] - a[1]
		vz := c[2] - a[2]
		part := length(uy*vz-uz*vy, uz*vx-ux*vz, ux*vy-uy*vx) / 2
		area += part
		perimeter += length(c[0]-b[0], c[1]-b[1], c[2]-b[2])
		weight := part / 3
		cx += (a[0] + b[0] + c[0]) * weight
		cy += (a[1] + b[1] + c[1]) * weight
		cz += (a[2] + b[2] + c[2]) * weight
	}
	if area == 0 {
		return 0, perimeter, Vec{}
	}
	return area, perimeter, Vec{cx, cy, cz}.Mul(1 / area)
}

// Normal returns the unit normal of the side from which the winding runs counter-clockwise. The normal is zero
// if the winding has no area.
func (w Winding) Normal() Vec {
	// An area below minArea is only rounding error.
	const minArea = 1e-9
	var sum Vec
	for i := 2; i < len(w); i++ {
		a, b, c := &w[0], &w[i-1], &w[i]
		u := b[0] - a[0]
		v := b[1] - a[1]
		w := b[2] - a[2]
		x := c[0] - a[0]
		y := c[1] - a[1]
		z := c[2] - a[2]
		sum[0] = sum[0] + v*z - w*y
		sum[1] = sum[1] + w*x - u*z
		sum[2] = sum[2] + u*y - v*x
	}
	if sum.LenSqr() < minArea*minArea {
		return Vec{}
	}
	return Unit(sum)
}

// AppendEdgePlanes appends a plane through each edge, given the winding's normal. The planes face outward and
// are perpendicular to the winding.
func (w Winding) AppendEdgePlanes(planes []Plane, normal Vec) []Plane {
	planes = slices.Grow(planes, len(w))
	for i, corner := range w {
		outward := w[(i+1)%len(w)].Sub(corner).Cross(normal)
		planes = append(planes, NewPlane(outward, outward.Dot(corner)))
	}
	return planes
}

// ClipSegment returns the part of the segment from a to b that is inside all the planes, and reports whether
// there is such a part.
func ClipSegment(a, b Vec, planes []Plane) (from, to Vec, ok bool) {
	first, last, ok := ClipFractions(a, b, planes)
	return a.Add(b.Sub(a).Mul(first)), a.Add(b.Sub(a).Mul(last)), ok
}

// ClipFractions is [ClipSegment] with the ends as fractions of the way from a to b.
func ClipFractions(a, b Vec, planes []Plane) (first, last float64, ok bool) {
	last = 1
	for i := range planes {
		from := planes[i].Distance(a)
		to := planes[i].Distance(b)
		switch {
		case from <= 0 && to <= 0:
		case from > 0 && to <= 0:
			first = max(first, from/(from-to))
		case from <= 0 && to > 0:
			last = min(last, from/(from-to))
		default:
			return 0, 0, false
		}
	}
	return first, last, first <= last
}
