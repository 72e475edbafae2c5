package overlay

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
)

// This file draws the regions of soft-locks as hatched floors, and the ways into them.

// hatchStyle is how a region's floors are hatched.
type hatchStyle struct {
	name string
	// across is the horizontal direction in which one line of the hatch follows another. On a plan and at iso's slant
	// alike, the lines are parallel to no axis.
	across         geom.Vec
	onPlan, inView canvas.Colour
}

// The first region is that of the best finding, which a run leads into. The others may overlap it.
var (
	firstHatch = hatchStyle{"Soft-lock region", geom.Vec{0.8, -0.6}, canvas.RGB(0x8a12c8), canvas.RGB(0xd678ff)}
	otherHatch = hatchStyle{"Other soft-locks", geom.Vec{0.6, 0.8}, canvas.RGB(0x0b6f86), canvas.RGB(0x58cfe6)}
)

var wayPen = canvas.Pen{Colour: canvas.RGB(0x8a12c8), Width: 1.8, Dash: 4}

const (
	// minHatchSpacing is the least distance between two lines of a view's hatch, in map units.
	minHatchSpacing = 12
	// maxDashes is about the most pieces of line in one picture, for each style of hatch and for the ways in.
	maxDashes = 60_000
)

func (h *hatchStyle) pen(s *Sheet) canvas.Pen {
	if s.IsPlan {
		return canvas.Pen{Colour: canvas.Faded(h.onPlan, 0.75), Width: 1.25 * s.Unit}
	}
	return canvas.Pen{Colour: canvas.Faded(h.inView, 0.7), Width: 1.5 * s.Unit}
}

// drawSwatch draws a sample of the hatch about a point.
func (h *hatchStyle) drawSwatch(s *Sheet, at canvas.Point) {
	box := canvas.RectAround(at, canvas.Point{8, 6}.Mul(s.Unit))
	along := canvas.Point{h.across[1], h.across[0]}.Mul(20 * s.Unit)
	lines := [][]canvas.Point{canvas.Closed(box.Ring(0))}
	for i := -2.0; i <= 2; i++ {
		middle := at.Add(canvas.Point{h.across[0], -h.across[1]}.Mul(4.5 * i * s.Unit))
		if from, to, ok := box.ClipLine(middle.Sub(along), middle.Add(along)); ok {
			lines = append(lines, []canvas.Point{from, to})
		}
	}
	s.Stroke(h.pen(s), lines...)
}

// hatchStyles returns the styles that the regions use.
func (o *Overlay) hatchStyles() []*hatchStyle {
	return []*hatchStyle{&firstHatch, &otherHatch}[:min(len(o.regions), 2)]
}

// drawRegions hatches each region, with the first on top.
func (o *Overlay) drawRegions(s *Sheet) {
	for i := len(o.regions) - 1; i >= 0; i-- {
		r := &o.regions[i]
		s.Group("region", r.title, func() {
			if i == 0 {
				s.drawHatch(&firstHatch, r.floors, maxDashes)
			} else {
				s.drawHatch(&otherHatch, r.floors, maxDashes/float64(len(o.regions)-1))
			}
		})
	}
}

// drawHatch hatches some floors. Where they are out of sight, a plan's hatch is faint, and a view has none.
func (s *Sheet) drawHatch(style *hatchStyle, floors []geom.Winding, dashLimit float64) {
	const minPixelSpacing = 6.5
	area := 0.0
	perimeter := 0.0
	for _, floor := range floors {
		floorArea, floorPerimeter, _ := floor.Measure()
		area += floorArea
		perimeter += floorPerimeter
	}
	spacing := float64(minHatchSpacing)
	if s.IsPlan && s.Scale > 0 {
		spacing = minPixelSpacing * s.Unit / s.Scale
	}
	for (area/spacing+perimeter)/spacing > dashLimit {
		spacing *= 1.5
	}
	var lines sightLines
	for _, floor := range floors {
		nearest, farthest := floor.DistanceRange(geom.Plane{Normal: style.across})
		for i := math.Ceil(nearest / spacing); i*spacing < farthest; i++ {
			if from, to, ok := cutAcross(floor, geom.Plane{Normal: style.across, Dist: i * spacing}); ok {
				lines.add(s, from, to, spacing)
			}
		}
	}
	pen := style.pen(s)
	if !s.IsPlan {
		s.Stroke(canvas.Pen{Colour: canvas.Faded(style.onPlan, 0.35), Width: pen.Width + 2*s.Unit}, lines.seen...)
	}
	s.Stroke(pen, lines.seen...)
	if s.IsPlan {
		s.Stroke(canvas.Pen{Colour: canvas.Faded(pen.Colour, 0.4), Width: pen.Width}, lines.hidden...)
	}
}

// cutAcross returns the line in which a plane cuts a convex polygon, and whether it does.
func cutAcross(polygon geom.Winding, plane geom.Plane) (from, to geom.Vec, ok bool) {
	var crossings []geom.Vec
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		before := plane.Distance(a)
		after := plane.Distance(b)
		if (before > 0) != (after > 0) {
			crossings = append(crossings, a.Add(b.Sub(a).Mul(before/(before-after))))
		}
	}
	if len(crossings) < 2 {
		return from, to, false
	}
	return crossings[0], crossings[1], true
}

// sightLines holds lines in a picture, sorted by whether the level hides them.
type sightLines struct{ seen, hidden [][]canvas.Point }

// add adds a line of the level, whose sight is tested at every step along it.
func (l *sightLines) add(s *Sheet, a, b geom.Vec, step float64) {
	const lift = 1 // keeps a floor from hiding its own hatch
	if _, _, ok := s.Project(a, b); !ok {
		return
	}
	count := math.Ceil(b.Sub(a).Len() / step)
	at := func(i float64) geom.Vec { return a.Add(b.Sub(a).Mul(i / count)) }
	hides := func(i float64) bool { return s.Hides(at(i + 0.5).Add(geom.Vec{2: lift})) }
	for first := 0.0; first < count; {
		isHidden := hides(first)
		end := first + 1
		for end < count && hides(end) == isHidden {
			end++
		}
		switch from, to, ok := s.Project(at(first), at(end)); {
		case !ok:
		case isHidden:
			l.hidden = append(l.hidden, []canvas.Point{from, to})
		default:
			l.seen = append(l.seen, []canvas.Point{from, to})
		}
		first = end
	}
}

// drawWays draws the line of the way into each soft-lock. Lines that would take too many dashes are solid.
func (o *Overlay) drawWays(s *Sheet) {
	pen := canvas.Pen{Colour: wayPen.Colour, Width: wayPen.Width * s.Unit, Dash: wayPen.Dash * s.Unit}
	if !s.IsPlan {
		pen.Colour = firstHatch.inView
	}
	length := 0.0
	for _, f := range o.findings {
		if !f.isSoftLock || len(f.path) < 2 {
			continue
		}
		s.Group("way", f.message, func() {
			parts := s.projectPolyline(f.path)
			length += lengthOf(parts)
			if length > maxDashes*pen.Dash {
				pen.Dash = 0
			}
			// On a plan a casing would cover the player's route, which takes the same way.
			if !s.IsPlan {
				s.Stroke(s.casing(pen), parts...)
			}
			s.Stroke(pen, parts...)
		})
	}
}

func lengthOf(lines [][]canvas.Point) (length float64) {
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			length += line[i].Sub(line[i-1]).Len()
		}
	}
	return length
}
