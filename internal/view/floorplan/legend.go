package floorplan

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/icon"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/scene"
)

// legend is the panel on the right of a chart, and the scale at its foot. A thumbnail has no room for them.
type legend struct {
	*overlay.Sheet
	width, footHeight float64
	counts            [classes.FamilyCount]int
	hollowFamily      classes.Family // of one of the marks that are
}

// newLegend also counts the marks that are gone, so that it holds still through an animation.
func (c *Plan) newLegend(s *overlay.Sheet, frame *scene.Frame) *legend {
	l := &legend{Sheet: s}
	for _, b := range c.scene.Bodies {
		if c.hasMarker(b, c.rest) || c.hasMarker(b, frame) {
			l.counts[b.Family]++
		}
	}
	if c.Width >= 240 && c.Height >= 180 {
		l.footHeight = 26 * s.Unit
		s.Reserve(canvas.Rect{Min: canvas.Point{0, float64(c.Height) - l.footHeight}, Max: canvas.Point{330 * s.Unit, float64(c.Height)}})
	}
	if c.Width >= 480 && c.Height >= 300 {
		l.width = math.Round(178 * s.Unit)
	}
	return l
}

func (l *legend) font(size float64) canvas.Font {
	return canvas.Font{Size: size * l.Unit, Colour: lineColour}
}

func (l *legend) draw(v *viewport, frame *scene.Frame) {
	if l.footHeight > 0 {
		l.Group("scale", "", func() { l.drawScale(v) })
	}
	if l.width > 0 {
		l.Group("legend", "", func() { l.drawPanel(v, frame) })
	}
}

// drawScale draws a bar whose length is a power of two, and the directions of x and y.
func (l *legend) drawScale(v *viewport) {
	const parts = 4
	u := l.Unit
	units := math.Exp2(math.Floor(math.Log2(min(200*u, l.Area.Size()[0]/3) / v.scale)))
	left := 58 * u
	y := l.Area.Max[1] - 16*u
	length := units * v.scale
	text := decimal.String(units) + " units"
	l.Fill(canvas.Faded(backgroundColour, 0.8), canvas.Rect{Min: canvas.Point{left, y}, Max: canvas.Point{left + length + 8*u + l.font(12).Width(text), y}}.Grown(8*u).Ring(4*u))
	bar := func(from, to float64) []canvas.Point {
		return canvas.Rect{Min: canvas.Point{left + from*length, y - 2.5*u}, Max: canvas.Point{left + to*length, y + 2.5*u}}.Ring(0)
	}
	l.Fill(lineColour, bar(0, 1.0/parts), bar(2.0/parts, 3.0/parts))
	l.Stroke(canvas.Pen{Colour: lineColour, Width: u}, canvas.Closed(bar(0, 1)))
	l.Text(canvas.Point{left + length + 8*u, y}, l.font(12), text)

	corner := canvas.Point{22 * u, y}
	small := l.font(10.5)
	small.Centred = true
	if v.Pitch < 90 || v.Yaw != 90 {
		corner = canvas.Point{27 * u, y - 8*u}
	}
	for k, name := range [...]string{"x", "y"} {
		direction := canvas.Point{v.right[k], -v.up[k]}.Mul(u)
		l.Stroke(canvas.Pen{Colour: lineColour, Width: 1.2 * u}, []canvas.Point{corner, corner.Add(direction.Mul(15))})
		l.Text(corner.Add(direction.Mul(15)).Add(geom.Unit(direction.Vec3(0)).Vec2().Mul(7*u)).Sub(canvas.Point{0, u}), small, name)
	}
}

func (l *legend) drawPanel(v *viewport, frame *scene.Frame) {
	u := l.Unit
	l.Fill(panelColour, canvas.Rect{Min: canvas.Point{l.Area.Max[0]}, Max: l.Bounds().Max}.Ring(0))
	left, right, y := l.Area.Max[0]+14*u, l.Bounds().Max[0]-14*u, 24*u
	title := l.font(15)
	title.Bold = true
	for _, line := range title.Wrap(diag.Shorten(v.Title, 54), right-left) {
		fitted := title
		fitted.Size *= min((right-left)/title.Width(line), 1)
		l.Text(canvas.Point{left, y}, fitted, line)
		y += 19 * u
	}
	if frame.IsTimed {
		l.Text(canvas.Point{left, y}, l.font(12), fmt.Sprintf("at %.2f s", frame.Time))
		y += 18 * u
	}
	y = l.drawRamp(v, left, right, y+6*u)

	entries := slices.Concat(l.markerEntries(), v.surfaceEntries(), v.overlay.LegendEntries())
	if l.hollowFamily != classes.NoFamily {
		entries = append(entries, overlay.LegendEntry{Name: "Hollow: out of sight", Draw: func(s *overlay.Sheet, frame canvas.Point) {
			icon.DrawHollowMarker(s.Drawing, l.hollowFamily, frame, 8*s.Unit)
		}})
	}
	// A long list is set closer and smaller.
	whole := l.Unit
	l.Unit *= min((l.Bounds().Max[1]-y-4*u)/(float64(len(entries))*21*u), 1)
	for _, entry := range entries {
		entry.Draw(l.Sheet, canvas.Point{left + 9*u, y + 10*l.Unit})
		l.Text(canvas.Point{left + 26*u, y + 10*l.Unit}, l.font(12), entry.Name)
		y += 21 * l.Unit
	}
	l.Unit = whole
}

// drawRamp explains the floors' colours, and returns where it ends.
func (l *legend) drawRamp(v *viewport, left, right, y float64) float64 {
	const steps = 40
	u := l.Unit
	l.Text(canvas.Point{left, y}, l.font(12), "Floor height")
	for i := range steps {
		x := func(step int) float64 { return left + (right-left)*float64(step)/steps }
		l.FillSeamless(rampAt((float64(i)+0.5)/steps), canvas.Rect{Min: canvas.Point{x(i), y + 10*u}, Max: canvas.Point{x(i + 1), y + 20*u}}.Ring(0))
	}
	l.Stroke(canvas.Pen{Colour: lineColour, Width: 0.7 * u}, canvas.Closed(canvas.Rect{Min: canvas.Point{left, y + 10*u}, Max: canvas.Point{right, y + 20*u}}.Ring(0)))
	for i, z := range [...]float64{v.heights.low, v.heights.middle, v.heights.high} {
		text := decimal.String(z)
		l.Text(canvas.Point{left + (right-left-l.font(11).Width(text))*float64(i)/2, y + 30*u}, l.font(11), text)
	}
	return y + 46*u
}

func (l *legend) markerEntries() (entries []overlay.LegendEntry) {
	for i, count := range l.counts {
		family := classes.Family(i)
		name := icon.Name(family)
		if count > 1 {
			name += fmt.Sprintf(" (%d)", count)
		}
		if count > 0 {
			entries = append(entries, overlay.LegendEntry{Name: name, Draw: func(s *overlay.Sheet, frame canvas.Point) { icon.DrawMarker(s.Drawing, family, frame, 8*s.Unit) }})
		}
	}
	return entries
}

func (c *Plan) surfaceEntries() (entries []overlay.LegendEntry) {
	for _, kind := range legendKinds {
		if c.usedKinds[kind] {
			entries = append(entries, overlay.LegendEntry{Name: kind.name, Draw: func(s *overlay.Sheet, frame canvas.Point) {
				s.Fill(kind.colour, canvas.RectAround(frame, canvas.Point{8, 6}.Mul(s.Unit)).Ring(2*s.Unit))
			}})
		}
	}
	return entries
}
