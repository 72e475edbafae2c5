package canvas

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"mappipe/internal/base/parallel"
)

// bandHeight is how many rows a goroutine paints at once.
const bandHeight = 128

// filledShape is a shape that has been converted to rings to fill.
type filledShape struct {
	*shape
	rings  [][]Point
	bounds Rect
}

// Paint rasterizes the drawing onto an image of the same size, using all cores.
func (d *Drawing) Paint(img *image.RGBA) {
	var areas []filledShape
	for i := range d.shapes {
		a := filledShape{shape: &d.shapes[i], rings: d.shapes[i].paths}
		switch a.shapeKind {
		case textShape:
			a.rings = a.glyphRings()
		case strokeShape:
			a.rings = a.strokeRings(d.Bounds().Grown(a.Width))
		}
		a.bounds = boundsOf(a.rings...)
		if a.bounds.Overlaps(d.Bounds()) {
			areas = append(areas, a)
		}
	}
	parallel.Each((d.Height+bandHeight-1)/bandHeight, func() func(int) {
		p := &painter{img: img}
		return func(band int) {
			within := d.Bounds()
			within.Min[1] = float64(band * bandHeight)
			within.Max[1] = float64(min((band+1)*bandHeight, d.Height))
			for i := range areas {
				if areas[i].bounds.Overlaps(within) {
					p.paint(&areas[i], within)
				}
			}
		}
	})
}

// strokeRings returns rings that together cover the part of a stroke that is in view.
func (s *shape) strokeRings(view Rect) (rings [][]Point) {
	const minRoundWidth = 1.3 // on a thinner line a round end does not show
	radius := s.Width / 2
	add := func(a, b Point) {
		if step := b.Sub(a); step.Len() > 0 {
			side := Point{step[1], -step[0]}.Mul(radius / step.Len())
			rings = append(rings, []Point{a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)})
		}
		if s.Width >= minRoundWidth {
			rings = append(rings, Circle(a, radius), Circle(b, radius))
		}
	}
	for _, line := range s.paths {
		travelled := 0.0 // along the line
		for i := 1; i < len(line); i++ {
			a, b, ok := view.ClipLine(line[i-1], line[i])
			length := b.Sub(a).Len()
			switch {
			case !ok:
			case s.Dash == 0 || length == 0:
				add(a, b)
			default:
				at := func(distance float64) Point { return a.Add(b.Sub(a).Mul(min(max(distance/length, 0), 1))) }
				for start := -math.Mod(travelled, 2*s.Dash); start < length; start += 2 * s.Dash {
					if start+s.Dash > 0 {
						add(at(start), at(start+s.Dash))
					}
				}
				travelled += length
			}
		}
	}
	return rings
}

// painter is one goroutine's working space.
type painter struct {
	img        *image.RGBA
	rasterizer vector.Rasterizer
	coverage   []uint8
}

func (p *painter) paint(a *filledShape, within Rect) {
	r := image.Rect(
		int(max(a.bounds.Min[0], within.Min[0])), int(max(a.bounds.Min[1], within.Min[1])),
		int(math.Ceil(min(a.bounds.Max[0], within.Max[0]))), int(math.Ceil(min(a.bounds.Max[1], within.Max[1]))))
	if r.Empty() {
		return
	}
	z := &p.rasterizer
	corner := Point{float64(r.Min.X), float64(r.Min.Y)}
	z.Reset(r.Dx(), r.Dy())
	window := Rect{corner, Point{float64(r.Max.X), float64(r.Max.Y)}}
	for _, ring := range a.rings {
		ring = clipRing(ring, window)
		if len(ring) < 3 {
			continue
		}
		z.MoveTo(float32(ring[0][0]-corner[0]), float32(ring[0][1]-corner[1]))
		for _, at := range ring[1:] {
			z.LineTo(float32(at[0]-corner[0]), float32(at[1]-corner[1]))
		}
		z.ClosePath()
	}
	if size := r.Dx() * r.Dy(); len(p.coverage) < size {
		p.coverage = make([]uint8, 2*size)
	}
	mask := &image.Alpha{Pix: p.coverage[:r.Dx()*r.Dy()], Stride: r.Dx(), Rect: z.Bounds()}
	z.DrawOp = draw.Src
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	for y := range r.Dy() {
		a.blend(p.img.Pix[p.img.PixOffset(r.Min.X, r.Min.Y+y):], mask.Pix[y*mask.Stride:][:mask.Stride])
	}
}

// blend blends the shape's colour into a row of pixels, by each pixel's coverage.
func (s *shape) blend(pixels, coverage []uint8) {
	colour := [4]uint32{uint32(s.Colour.R), uint32(s.Colour.G), uint32(s.Colour.B), 255}
	for x, covered := range coverage {
		if covered == 0 {
			continue
		}
		alpha := uint32(covered)
		if s.shapeKind == seamlessShape {
			// With the coverage doubled, one of two shapes that share a pixel covers all of it.
			alpha = min(2*alpha+1, 255)
		}
		alpha = alpha * uint32(s.Colour.A) / 255
		for k, old := range [4]uint8(pixels[4*x:]) {
			pixels[4*x+k] = uint8((colour[k]*alpha + uint32(old)*(255-alpha) + 127) / 255)
		}
	}
}

// clipRing returns the part of a ring that is in a rectangle.
func clipRing(ring []Point, to Rect) []Point {
	bounds := boundsOf(ring)
	if !bounds.Overlaps(to) {
		return nil
	}
	for k := range 2 {
		if bounds.Min[k] < to.Min[k] {
			ring = clipToHalfPlane(ring, k, to.Min[k], 1)
		}
		if bounds.Max[k] > to.Max[k] {
			ring = clipToHalfPlane(ring, k, to.Max[k], -1)
		}
	}
	return ring
}

// clipToHalfPlane returns the part of a ring that is above (1) or below (-1) a limit along an axis.
func clipToHalfPlane(ring []Point, axis int, limit, side float64) []Point {
	kept := make([]Point, 0, len(ring)+2)
	for i, to := range ring {
		from := ring[(i+len(ring)-1)%len(ring)]
		before := side * (from[axis] - limit)
		after := side * (to[axis] - limit)
		if before*after < 0 {
			crossing := from.Add(to.Sub(from).Mul(before / (before - after)))
			crossing[axis] = limit
			kept = append(kept, crossing)
		}
		if after >= 0 {
			kept = append(kept, to)
		}
	}
	return kept
}
