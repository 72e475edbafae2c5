package overlay

import (
	"image"

	"mappipe/internal/view/canvas"
	"mappipe/internal/view/changes"
)

// This file has the colours and symbols of changes.

// changeStyle is how one kind of change is drawn. The kinds differ in their badges and lines as well as in their
// colours, which are also apart to those who confuse red and green.
type changeStyle struct {
	onPlan, inView canvas.Colour
	// width and dash are those of an outline, in Units.
	width, dash float64
	// badge and glyph are the rings of a symbol of radius 1, and of the sign on it.
	badge []canvas.Point
	glyph [][]canvas.Point
}

var (
	bar      = canvas.Rect{Min: canvas.Point{-0.6, -0.16}, Max: canvas.Point{0.6, 0.16}}.Ring(0)
	crossbar = canvas.Rect{Min: canvas.Point{-0.16, -0.6}, Max: canvas.Point{0.16, 0.6}}.Ring(0)
)

// unitCircle returns a ring about the origin that stays round when it is enlarged.
func unitCircle(radius float64) []canvas.Point {
	const enlargement = 16
	ring := canvas.Circle(canvas.Point{}, radius*enlargement)
	return canvas.Transformed([][]canvas.Point{ring}, canvas.Point{}, 1.0/enlargement)[0]
}

var changeStyles = [changes.KindCount]changeStyle{
	changes.Added: {
		onPlan: canvas.RGB(0x00734b), inView: canvas.RGB(0x3df0a8), width: 2.2,
		badge: unitCircle(1), glyph: [][]canvas.Point{bar, crossbar},
	},
	changes.Removed: {
		onPlan: canvas.RGB(0xe6470a), inView: canvas.RGB(0xff6a2b), width: 1.8, dash: 4.5,
		badge: canvas.RectAround(canvas.Point{}, canvas.Point{0.88, 0.88}).Ring(0), glyph: [][]canvas.Point{bar},
	},
	changes.Changed: {
		onPlan: canvas.RGB(0x2450e6), inView: canvas.RGB(0x62a0ff), width: 1.4,
		badge: []canvas.Point{{0, -1.2}, {1.2, 0}, {0, 1.2}, {-1.2, 0}}, glyph: [][]canvas.Point{unitCircle(0.32)},
	},
}

// ChangeColour returns the colour of a kind of change in a view.
func ChangeColour(kind changes.Kind) canvas.Colour { return changeStyles[kind].inView }

func (s *Sheet) changeColour(kind changes.Kind) canvas.Colour {
	if s.IsPlan {
		return changeStyles[kind].onPlan
	}
	return changeStyles[kind].inView
}

// paper returns the colour that contrasts with those of the changes.
func (s *Sheet) paper() canvas.Colour {
	if s.IsPlan {
		return white
	}
	return dark
}

// outlinePen returns the pen for the outlines of a kind of change, with its width multiplied by a weight.
func (s *Sheet) outlinePen(kind changes.Kind, weight float64) canvas.Pen {
	style := &changeStyles[kind]
	return canvas.Pen{Colour: s.changeColour(kind), Width: weight * style.width * s.Unit, Dash: style.dash * s.Unit}
}

// beforePen returns the pen for where something was before it was moved or reshaped.
func (s *Sheet) beforePen() canvas.Pen {
	return canvas.Pen{Colour: canvas.Faded(s.changeColour(changes.Changed), 0.85), Width: 1.1 * s.Unit, Dash: 2.2 * s.Unit}
}

// drawBadge draws the symbol of a kind of change. A hollow badge is for a change that is out of sight.
func (s *Sheet) drawBadge(kind changes.Kind, at canvas.Point, radius float64, isHollow bool) {
	style := &changeStyles[kind]
	badge := canvas.Transformed([][]canvas.Point{style.badge}, at, radius)[0]
	ground, sign := s.changeColour(kind), s.paper()
	if isHollow {
		ground, sign = sign, ground
	}
	s.Stroke(canvas.Pen{Colour: sign, Width: 0.32 * radius}, canvas.Closed(badge))
	s.Fill(ground, badge)
	s.Fill(sign, canvas.Transformed(style.glyph, at, radius)...)
}

// Desaturate makes a view nearly grey, so that the changes that are then drawn on it stand out.
func Desaturate(picture *image.RGBA) {
	const greyness = 0.8
	for i := 0; i < len(picture.Pix); i += 4 {
		pixel := picture.Pix[i : i+3]
		colour := canvas.Colour{R: pixel[0], G: pixel[1], B: pixel[2]}
		colour = canvas.Mix(colour, canvas.Grey(colour), greyness)
		copy(pixel, []uint8{colour.R, colour.G, colour.B})
	}
}
