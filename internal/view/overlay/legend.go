package overlay

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
)

// LegendEntry is a symbol in a legend, and its name.
type LegendEntry struct {
	Name string
	// Draw draws the symbol about a point.
	Draw func(s *Sheet, at canvas.Point)
}

// LegendEntries returns the entries that explain what the overlay draws on a plan, apart from the changes.
func (o *Overlay) LegendEntries() (entries []LegendEntry) {
	sample := func(pen canvas.Pen, hasHead bool) func(*Sheet, canvas.Point) {
		return func(s *Sheet, at canvas.Point) {
			halfSize := canvas.Point{9 * s.Unit}
			scaled := pen
			scaled.Width = pen.Width * s.Unit
			scaled.Dash = pen.Dash * s.Unit * 0.7
			line := []canvas.Point{at.Sub(halfSize), at.Add(halfSize)}
			if hasHead {
				s.drawArrow(scaled, line)
			} else {
				s.Stroke(scaled, line)
			}
		}
	}
	for i := range linkStyles {
		style := &linkStyles[i]
		if o.ShowsLinks && slices.ContainsFunc(o.links, func(l link) bool { return l.style == style }) {
			entries = append(entries, LegendEntry{style.name, sample(style.pen(), style.kind != classes.Group)})
		}
	}
	if o.Run != nil && len(o.Run.Route(o.Run.End)) > 0 {
		entries = append(entries, LegendEntry{"Player's route", sample(routePen, false)})
	}
	for _, severity := range []record.Severity{record.Error, record.Warning} {
		if count := o.count(severity); count > 0 {
			entries = append(entries, LegendEntry{
				Name: diag.Count(count, string(severity), string(severity)+"s"),
				Draw: func(s *Sheet, at canvas.Point) { s.drawWarningSign(at, severity, 0.85) },
			})
		}
	}
	if i := slices.IndexFunc(o.findings, func(f finding) bool { return len(f.path) > 1 && !f.isSoftLock }); i >= 0 {
		name := "Leak"
		if o.findings[i].isFromSolver {
			name = "As far as he gets"
		}
		entries = append(entries, LegendEntry{name, sample(leakPen, false)})
	}
	entries = append(entries, o.hatchEntries()...)
	if slices.ContainsFunc(o.findings, func(f finding) bool { return len(f.path) > 1 && f.isSoftLock }) {
		entries = append(entries, LegendEntry{"Way in", sample(wayPen, false)})
	}
	return entries
}

func (o *Overlay) hatchEntries() (entries []LegendEntry) {
	for _, style := range o.hatchStyles() {
		entries = append(entries, LegendEntry{style.name, style.drawSwatch})
	}
	return entries
}

// keyEntries returns the entries that explain the colours in a view.
func (o *Overlay) keyEntries() []LegendEntry { return append(o.ChangeEntries(), o.hatchEntries()...) }

// drawKey draws a legend in the top right corner of a view. A thumbnail has no room for that.
func (s *Sheet) drawKey(entries []LegendEntry) {
	const minWidth = 300
	if s.Width < minWidth {
		return
	}
	u := s.Unit
	font := canvas.Font{Size: 13 * u, Colour: white}
	widest := 0.0
	for _, entry := range entries {
		widest = max(widest, font.Width(entry.Name))
	}
	right := s.Area.Max[0] - 8*u
	left := right - widest - 36*u
	for i, entry := range entries {
		y := (19 + 24*float64(i)) * u
		box := canvas.Rect{Min: canvas.Point{left, y - 11*u}, Max: canvas.Point{right, y + 11*u}}
		s.Reserve(box)
		s.labels = append(s.labels, func() {
			s.Fill(canvas.Faded(black, 0.65), box.Ring(4*u))
			entry.Draw(s, canvas.Point{left + 14*u, y})
			s.Text(canvas.Point{left + 28*u, y}, font, entry.Name)
		})
	}
}
