package geom

import "math"

// Box is an axis-aligned box. It includes its surface.
type Box struct{ Min, Max Vec }

// EmptyBox returns the box that contains no point, from which bounds are grown.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{Vec{inf, inf, inf}, Vec{-inf, -inf, -inf}}
}

// BoxAround returns the bounds of the points.
func BoxAround(points ...Vec) Box {
	box := EmptyBox()
	for i := range points {
		for k, x := range &points[i] {
			if x < box.Min[k] {
				box.Min[k] = x
			}
			if x > box.Max[k] {
				box.Max[k] = x
			}
		}
	}
	return box
}

// IsEmpty reports whether the box contains no point.
func (b Box) IsEmpty() bool { return b.Min[0] > b.Max[0] }

// Union returns the bounds of both boxes.
func (b Box) Union(other Box) Box {
	b.include(&other)
	return b
}

func (b *Box) include(other *Box) {
	for k := range 3 {
		if other.Min[k] < b.Min[k] {
			b.Min[k] = other.Min[k]
		}
		if other.Max[k] > b.Max[k] {
			b.Max[k] = other.Max[k]
		}
	}
}

// Grown returns the box with each face moved out by the margin on its axis.
func (b Box) Grown(margin Vec) Box { return Box{b.Min.Sub(margin), b.Max.Add(margin)} }

// Moved returns the box shifted by offset.
func (b Box) Moved(offset Vec) Box { return Box{b.Min.Add(offset), b.Max.Add(offset)} }

// Size returns the lengths of the box's sides.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.Min.Add(b.Max).Mul(0.5) }

// Touches reports whether the boxes share a point.
func (b Box) Touches(other Box) bool { return b.touches(&other) }

func (b *Box) touches(other *Box) bool {
	return b.Min[0] <= other.Max[0] && b.Max[0] >= other.Min[0] &&
		b.Min[1] <= other.Max[1] && b.Max[1] >= other.Min[1] &&
		b.Min[2] <= other.Max[2] && b.Max[2] >= other.Min[2]
}

// ContainsBox reports whether all of other is inside b.
func (b Box) ContainsBox(other Box) bool { return b.Contains(other.Min) && b.Contains(other.Max) }

// Contains reports whether p is in the box.
func (b Box) Contains(p Vec) bool { return b.contains(&p) }

func (b *Box) contains(p *Vec) bool {
	return b.Min[0] <= p[0] && p[0] <= b.Max[0] &&
		b.Min[1] <= p[1] && p[1] <= b.Max[1] &&
		b.Min[2] <= p[2] && p[2] <= b.Max[2]
}

// Nearest returns the point of the box that is nearest to p.
func (b Box) Nearest(p Vec) Vec {
	for k := range p {
		p[k] = min(max(p[k], b.Min[k]), b.Max[k])
	}
	return p
}

// Inset returns the box with each face moved in by a margin, but not past the middle.
func (b Box) Inset(margin float64) Box {
	half := b.Size().Mul(0.5)
	return b.Grown(Vec{-min(margin, half[0]), -min(margin, half[1]), -min(margin, half[2])})
}

// DistanceRange returns the minimum and maximum signed distance of the box's corners from the plane.
func (b *Box) DistanceRange(plane Plane) (minDist, maxDist float64) {
	minDist = -plane.Dist
	maxDist = -plane.Dist
	for k, x := range &plane.Normal {
		if x > 0 {
			minDist += x * b.Min[k]
			maxDist += x * b.Max[k]
		} else {
			minDist += x * b.Max[k]
			maxDist += x * b.Min[k]
		}
	}
	return minDist, maxDist
}

// Planes returns the six planes that enclose the box.
func (b Box) Planes() []Plane {
	planes := make([]Plane, 6)
	for k := range 3 {
		planes[2*k].Normal[k] = -1
		planes[2*k].Dist = -b.Min[k]
		planes[2*k+1].Normal[k] = 1
		planes[2*k+1].Dist = b.Max[k]
	}
	return planes
}
