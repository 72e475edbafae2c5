package overlay

import (
	"math"
	"slices"

	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/icon"
	"mappipe/internal/view/scene"
)

// This file draws links: their arrows, their ends and their labels.

// linkPath returns a link's polyline, or nil if the link is out of the picture. The line bends to its right, so that
// a link in the other direction has room.
func (s *Sheet) linkPath(l *link, frame *scene.Frame) []canvas.Point {
	const steps = 16
	start := frame.Box(l.from).Centre()
	if l.to == nil {
		if p, ok := s.MarkerPosition(l.from, frame); ok {
			direction := canvas.Point{0.8, -0.6}
			return []canvas.Point{
				p.Add(direction.Mul(s.MarkerRadius)),
				p.Add(direction.Mul(s.MarkerRadius + 24*s.Unit)),
			}
		}
		return nil
	}
	from, to, ok := s.Project(start, frame.Box(l.to).Centre())
	if !ok {
		return nil
	}
	if marker, isIn := s.MarkerPosition(l.from, frame); isIn {
		from = marker
	}
	if marker, isIn := s.MarkerPosition(l.to, frame); isIn {
		to = marker
	}
	direction := to.Sub(from)
	length := direction.Len()
	gap := s.MarkerRadius + 1.5*s.Unit
	if l.kind == classes.Group {
		return []canvas.Point{from, to}
	}
	side := canvas.Point{0, -1}
	if length > 0.01 {
		side = canvas.Point{-direction[1], direction[0]}.Mul(1 / length)
	}
	if length < gap {
		// The ends overlap, so the line goes out and comes back.
		along := canvas.Point{side[1], -side[0]}.Mul(0.6 * gap)
		loopStart := from.Add(side.Mul(0.8 * gap)).Sub(along)
		loopEnd := to.Add(side.Mul(0.8 * gap)).Add(along)
		return canvas.QuadraticBezier(loopStart, from.Add(side.Mul(5*gap)), loopEnd, steps)
	}
	bow := min(0.14*length, 50*s.Unit)
	if l.kind == classes.Path {
		bow = min(bow, 7*s.Unit)
	}
	bend := from.Add(direction.Mul(0.5)).Add(side.Mul(max(bow, 5*gap-length)))
	trimmed := func(end canvas.Point) canvas.Point { return end.Add(bend.Sub(end).Normalize().Mul(gap)) }
	return canvas.QuadraticBezier(trimmed(from), bend, trimmed(to), steps)
}

func (s *Sheet) drawLink(l shownLink) {
	pen := l.style.pen()
	if !s.IsPlan {
		// A level is mostly dark from inside, so the line is made lighter.
		pen.Colour = canvas.Mix(pen.Colour, white, 0.58)
		pen.Width *= 1.15
	}
	pen.Width *= s.Unit
	pen.Dash *= s.Unit
	if l.flash > 0 {
		s.Stroke(canvas.Pen{Colour: canvas.Faded(flashColour, 0.45*l.flash), Width: 11 * s.Unit}, l.line)
		pen = canvas.Pen{
			Colour: canvas.Mix(pen.Colour, flashColour, math.Sqrt(l.flash)),
			Width:  pen.Width * (1 + l.flash),
		}
	}
	s.Stroke(s.casing(pen), l.line)
	if l.kind == classes.Group {
		s.Stroke(pen, l.line)
	} else {
		s.drawArrow(pen, l.line)
	}
}

// drawArrow draws a polyline with an arrowhead at its end.
func (s *Sheet) drawArrow(pen canvas.Pen, line []canvas.Point) {
	length := 4.5*s.Unit + 2.2*pen.Width
	tip := line[len(line)-1]
	shaft := line[:len(line)-1]
	for len(shaft) > 1 && shaft[len(shaft)-1].Sub(tip).Len() < length {
		shaft = shaft[:len(shaft)-1]
	}
	back := shaft[len(shaft)-1].Sub(tip)
	if back.Len() == 0 {
		return
	}
	back = back.Normalize().Mul(length)
	side := canvas.Point{back[1], -back[0]}.Mul(0.42)
	head := []canvas.Point{tip, tip.Add(back).Add(side), tip.Add(back.Mul(0.8)), tip.Add(back).Sub(side)}
	s.Stroke(s.casing(canvas.Pen{}), canvas.Closed(head))
	s.Stroke(pen, append(slices.Clip(shaft), head[2]))
	s.Fill(pen.Colour, head)
}

// drawEnd draws a marker for the body at a link's end, unless the picture already shows the body. It adds a ring if
// the body has just been used.
func (s *Sheet) drawEnd(b *scene.Body, at canvas.Point, flash float64) {
	if flash > 0 {
		ring := canvas.Circle(at, s.MarkerRadius*(3-1.8*flash))
		s.Stroke(canvas.Pen{Colour: canvas.Faded(flashColour, flash), Width: 2.5 * s.Unit}, canvas.Closed(ring))
	}
	s.Group("entity", Describe(b), func() {
		switch {
		case s.IsPlan && b.Family != classes.NoFamily, b.IsShown:
		case b.Family != classes.NoFamily:
			icon.DrawMarker(s.Drawing, b.Family, at, s.MarkerRadius)
		default:
			s.Fill(white, canvas.Circle(at, 0.55*s.MarkerRadius))
			s.Fill(dark, canvas.Circle(at, 0.36*s.MarkerRadius))
		}
	})
}

// labelLinks labels the links where there is room. Paths and aims come last, and each of a sender's target names is
// shown once.
func (s *Sheet) labelLinks(shown []shownLink) {
	type labelKey struct {
		from *scene.Body
		name string
	}
	named := map[labelKey]bool{}
	for _, isPassive := range [...]bool{false, true} {
		for _, l := range slices.Backward(shown) {
			key := labelKey{l.from, l.name}
			if l.name == "" || named[key] || isPassive != (l.kind == classes.Path || l.kind == classes.Aim) {
				continue
			}
			font := canvas.Font{Size: 11.5 * s.Unit, Colour: l.style.pen().Colour, Bold: true}
			text := label{l.name, font, canvas.Faded(white, 0.92)}
			if l.to == nil {
				text.text = l.name + "?"
				named[key] = s.placeLabelBeside(text, l.line[1], 0)
				continue
			}
			var positions []canvas.Point
			for _, fraction := range [...]float64{0.5, 0.38, 0.62, 0.25, 0.75} {
				positions = append(positions, l.line[int(fraction*float64(len(l.line)-1)+0.5)])
			}
			// A label must not cover all of a short arrow.
			isLong := l.line[0].Sub(l.line[len(l.line)-1]).Len() > 2*text.halfSize()[0]+14*s.Unit
			named[key] = isLong && s.placeLabel(text, positions) || s.placeLabelBeside(text, positions[0], s.Unit)
		}
	}
}
