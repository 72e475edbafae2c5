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

// legend is the panel on the right of a plan, and the scale bar at its foot. A thumbnail has room for neither.
type legend struct {
	*overlay.Sheet
	width, footHeight float64                  // of the panel and of the scale bar; 0 if it is left out
	counts            [classes.FamilyCount]int // of the markers
	hollowFamily      classes.Family           // of one of the hollow markers, or NoFamily
}

// newLegend lays out the legend. It also counts the markers that are gone in the frame, so that the legend stays the
// same through an animation.
func (p *Plan) newLegend(s *overlay.Sheet, frame *scene.Frame) *legend {
	l := &legend{Sheet: s}
	for _, b := range p.scene.Bodies {
		if p.hasMarker(b, p.rest) || p.hasMarker(b, frame) {
			l.counts[b.Family]++
		}
	}
	if p.Width >= 240 && p.Height >= 180 {
		l.footHeight = 26 * s.Unit
		bottom := float64(p.Height)
		s.Reserve(canvas.Rect{Min: canvas.Point{0, bottom - l.footHeight}, Max: canvas.Point{330 * s.Unit, bottom}})
	}
	if p.Width >= 480 && p.Height >= 300 {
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
	right := left + length + 8*u + l.font(12).Width(text)
	backdrop := canvas.Rect{Min: canvas.Point{left, y}, Max: canvas.Point{right, y}}.Grown(8 * u)
	l.Fill(canvas.Faded(backgroundColour, 0.8), backdrop.Ring(4*u))
	bar := func(from, to float64) []canvas.Point {
		return canvas.Rect{
			Min: canvas.Point{left + from*length, y - 2.5*u},
			Max: canvas.Point{left + to*length, y + 2.5*u},
		}.Ring(0)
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
		tip := corner.Add(direction.Mul(15))
		l.Stroke(canvas.Pen{Colour: lineColour, Width: 1.2 * u}, []canvas.Point{corner, tip})
		l.Text(tip.Add(geom.Unit(direction.Vec3(0)).Vec2().Mul(7*u)).Sub(canvas.Point{0, u}), small, name)
	}
}

func (l *legend) drawPanel(v *viewport, frame *scene.Frame) {
	u := l.Unit
	l.Fill(panelColour, canvas.Rect{Min: canvas.Point{l.Area.Max[0]}, Max: l.Bounds().Max}.Ring(0))
	left := l.Area.Max[0] + 14*u
	right := l.Bounds().Max[0] - 14*u
	y := 24 * u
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

	entries := slices.Concat(v.overlay.ChangeEntries(), v.inLevelColours(l.markerEntries()...),
		v.inLevelColours(v.surfaceEntries()...), v.overlay.LegendEntries())
	if l.hollowFamily != classes.NoFamily {
		draw := func(s *overlay.Sheet, at canvas.Point) {
			icon.DrawHollowMarker(s.Drawing, l.hollowFamily, at, 8*s.Unit)
		}
		entries = append(entries, v.inLevelColours(overlay.LegendEntry{Name: "Hollow: out of sight", Draw: draw})...)
	}
	// A long list is set closer and smaller.
	l.Unit *= min((l.Bounds().Max[1]-y-4*u)/(float64(len(entries))*21*u), 1)
	for _, entry := range entries {
		entry.Draw(l.Sheet, canvas.Point{left + 9*u, y + 10*l.Unit})
		l.Text(canvas.Point{left + 26*u, y + 10*l.Unit}, l.font(12), entry.Name)
		y += 21 * l.Unit
	}
	l.Unit = u
}

// inLevelColours makes the symbols of some entries recede as the level does.
func (p *Plan) inLevelColours(entries ...overlay.LegendEntry) []overlay.LegendEntry {
	for i, entry := range entries {
		entries[i].Draw = func(s *overlay.Sheet, at canvas.Point) {
			s.Recoloured(p.levelColour, func() { entry.Draw(s, at) })
		}
	}
	return entries
}

// drawRamp draws the key to the floors' colours, and returns the y at which the key ends.
func (l *legend) drawRamp(v *viewport, left, right, y float64) float64 {
	const steps = 40
	u := l.Unit
	l.Text(canvas.Point{left, y}, l.font(12), "Floor height")
	ring := func(from, to float64) []canvas.Point {
		return canvas.Rect{Min: canvas.Point{from, y + 10*u}, Max: canvas.Point{to, y + 20*u}}.Ring(0)
	}
	x := func(step int) float64 { return left + (right-left)*float64(step)/steps }
	for i := range steps {
		l.FillSeamless(v.levelColour(rampAt((float64(i)+0.5)/steps)), ring(x(i), x(i+1)))
	}
	l.Stroke(canvas.Pen{Colour: lineColour, Width: 0.7 * u}, canvas.Closed(ring(left, right)))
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
			draw := func(s *overlay.Sheet, at canvas.Point) { icon.DrawMarker(s.Drawing, family, at, 8*s.Unit) }
			entries = append(entries, overlay.LegendEntry{Name: name, Draw: draw})
		}
	}
	return entries
}

func (p *Plan) surfaceEntries() (entries []overlay.LegendEntry) {
	for _, kind := range legendKinds {
		if p.usedKinds[kind] {
			draw := func(s *overlay.Sheet, at canvas.Point) {
				s.Fill(kind.colour, canvas.RectAround(at, canvas.Point{8, 6}.Mul(s.Unit)).Ring(2*s.Unit))
			}
			entries = append(entries, overlay.LegendEntry{Name: kind.name, Draw: draw})
		}
	}
	return entries
}
