package geom

// Ray is a half-line. Distances along it are in lengths of its direction.
type Ray struct {
	Origin, Direction Vec
	inverse           Vec
}

// NewRay returns the ray from origin along direction.
func NewRay(origin, direction Vec) Ray {
	return Ray{origin, direction, Vec{1 / direction[0], 1 / direction[1], 1 / direction[2]}}
}

// At returns the point at distance t.
func (r *Ray) At(t float64) Vec { return r.Origin.Add(r.Direction.Mul(t)) }

// meets reports whether the ray is in the box anywhere up to limit. A ray in
// the plane of a side gives NaN there, which the comparisons pass over.
func (r *Ray) meets(box *Box, limit float64) bool {
	enter := 0.0
	for k := range 3 {
		near := (box.Min[k] - r.Origin[k]) * r.inverse[k]
		far := (box.Max[k] - r.Origin[k]) * r.inverse[k]
		if r.inverse[k] < 0 {
			near, far = far, near
		}
		if near > enter {
			enter = near
		}
		if far < limit {
			limit = far
		}
	}
	return enter <= limit
}

// Enters returns where the ray enters the solid inside the planes, and through
// which of them. The plane is -1 if it misses, or starts inside, or would enter
// only beyond limit.
func (r *Ray) Enters(planes []Plane, limit float64) (distance float64, plane int) {
	plane = -1
	o, d := &r.Origin, &r.Direction
	for i := range planes {
		n := &planes[i].Normal
		height := n[0]*o[0] + n[1]*o[1] + n[2]*o[2] - planes[i].Dist
		descent := -(n[0]*d[0] + n[1]*d[1] + n[2]*d[2])
		switch {
		case height > 0 && descent <= 0:
			return 0, -1
		case height > 0:
			if t := height / descent; t > distance {
				distance, plane = t, i
			}
		case descent < 0:
			if t := height / descent; t < limit {
				limit = t
			}
		}
	}
	if distance > limit {
		return 0, -1
	}
	return distance, plane
}
