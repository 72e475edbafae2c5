package geom

import "math"

// Ray is a half-line. Distances along it are in lengths of its direction.
type Ray struct {
	Origin, Direction Vec
	inverse           Vec
	// above and below are the origin moved by an epsilon each way, so that a ray along the side of a box hits the box.
	above, below Vec
}

// NewRay returns the ray from origin along direction.
func NewRay(origin, direction Vec) Ray {
	r := Ray{Origin: origin, Direction: direction}
	for k, x := range origin {
		epsilon := 1e-12 * (1 + math.Abs(x))
		r.inverse[k] = 1 / direction[k]
		r.above[k] = x + epsilon
		r.below[k] = x - epsilon
	}
	return r
}

// At returns the point at distance t.
func (r *Ray) At(t float64) Vec { return r.Origin.Add(r.Direction.Mul(t)) }

// hitsBox reports whether the ray is in the box, or within an epsilon of the box, anywhere up to limit.
func (r *Ray) hitsBox(box *Box, limit float64) bool {
	inX, outX := r.slabRange(box, 0)
	inY, outY := r.slabRange(box, 1)
	inZ, outZ := r.slabRange(box, 2)
	return max(inX, inY, inZ, 0) <= min(outX, outY, outZ, orderedBits(math.Abs(limit)))
}

// slabRange returns the distances at which the ray enters and leaves the slab between two opposite sides of a
// box, as [orderedBits].
func (r *Ray) slabRange(box *Box, axis int) (in, out int64) {
	a := orderedBits((box.Min[axis] - r.above[axis]) * r.inverse[axis])
	b := orderedBits((box.Max[axis] - r.below[axis]) * r.inverse[axis])
	return min(a, b), max(a, b)
}

// orderedBits maps a distance to an integer of the same sign, and keeps the order of positive distances.
// Integers are compared without branches, which here are so hard to predict that they cost a third of the time.
func orderedBits(distance float64) int64 { return int64(math.Float64bits(distance)) }

// Enters returns the distance at which the ray enters the solid inside the planes, and the index of the entry
// plane. The index is -1 if the ray misses, or starts inside, or would enter only beyond limit.
func (r *Ray) Enters(planes []Plane, limit float64) (distance float64, plane int) {
	plane = -1
	o, d := &r.Origin, &r.Direction
	for i := range planes {
		n := &planes[i].Normal
		dist := n[0]*o[0] + n[1]*o[1] + n[2]*o[2] - planes[i].Dist
		descent := -(n[0]*d[0] + n[1]*d[1] + n[2]*d[2])
		switch {
		case dist > 0 && descent <= 0:
			return 0, -1
		case dist > 0:
			if t := dist / descent; t > distance {
				distance = t
				plane = i
			}
		case descent < 0:
			if t := dist / descent; t < limit {
				limit = t
			}
		}
	}
	if distance > limit {
		return 0, -1
	}
	return distance, plane
}
