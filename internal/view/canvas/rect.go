package canvas

import (
	"math"
)

// Rect is an axis-aligned rectangle.
type Rect struct{ Min, Max Point }

// RectAround returns the rectangle with a centre and half a size.
func RectAround(centre, halfSize Point) Rect { return Rect{centre.Sub(halfSize), centre.Add(halfSize)} }

// Bounds returns the rectangle of the whole drawing.
func (d *Drawing) Bounds() Rect { return Rect{Max: Point{float64(d.Width), float64(d.Height)}} }

// Size returns the rectangle's width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Centre returns the rectangle's centre.
func (r Rect) Centre() Point { return r.Min.Add(r.Max).Mul(0.5) }

// Grown returns the rectangle with each side moved out.
func (r Rect) Grown(by float64) Rect { return Rect{r.Min.Sub(Point{by, by}), r.Max.Add(Point{by, by})} }

// Overlaps reports whether two rectangles share a point.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min[0] <= other.Max[0] && other.Min[0] <= r.Max[0] && r.Min[1] <= other.Max[1] && other.Min[1] <= r.Max[1]
}

// Contains reports whether a point is in the rectangle.
func (r Rect) Contains(p Point) bool { return r.Overlaps(Rect{p, p}) }

// ClipLine returns the part of a line that is in the rectangle, and whether any part is.
func (r Rect) ClipLine(a, b Point) (from, to Point, ok bool) {
	first := 0.0
	last := 1.0
	step := b.Sub(a)
	for k, length := range step {
		if length == 0 {
			if a[k] < r.Min[k] || a[k] > r.Max[k] {
				return a, b, false
			}
			continue
		}
		s := (r.Min[k] - a[k]) / length
		t := (r.Max[k] - a[k]) / length
		first = max(first, min(s, t))
		last = min(last, max(s, t))
	}
	return a.Add(step.Mul(first)), a.Add(step.Mul(last)), first <= last
}

// Ring returns the rectangle's outline, with its corners rounded by a radius.
func (r Rect) Ring(radius float64) (ring []Point) {
	inner := r.Grown(-radius)
	corners := []Point{inner.Max, {inner.Min[0], inner.Max[1]}, inner.Min, {inner.Max[0], inner.Min[1]}}
	if radius == 0 {
		return corners
	}
	steps := 1 + int(math.Sqrt(min(radius, 400))*1.3)
	for quarter, corner := range corners {
		for i := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(i)/float64(steps)) * math.Pi / 2)
			p := corner.Add(Point{cos, sin}.Mul(radius))
			if len(ring) == 0 || p.Sub(ring[len(ring)-1]).LenSqr() > 1e-6 {
				ring = append(ring, p)
			}
		}
	}
	return ring
}

// Circle returns a ring about a point.
func Circle(centre Point, radius float64) []Point {
	return RectAround(centre, Point{radius, radius}).Ring(radius)
}

// Closed returns a ring as a polyline that ends where it began.
func Closed(ring []Point) []Point { return append(ring[:len(ring):len(ring)], ring[0]) }

func boundsOf(paths ...[]Point) Rect {
	r := Rect{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, path := range paths {
		for _, p := range path {
			r.Min = Point{min(r.Min[0], p[0]), min(r.Min[1], p[1])}
			r.Max = Point{max(r.Max[0], p[0]), max(r.Max[1], p[1])}
		}
	}
	return r
}
