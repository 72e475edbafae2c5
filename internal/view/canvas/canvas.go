// Package canvas is flat drawing. Shapes and text go into a [Drawing], in pixels from
// the top left, and come out painted on a picture or as SVG. It knows nothing of
// levels, and every string that it is given is shown as plain text.
package canvas

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
)

// Point is a place in a drawing, or a step across it.
type Point = mgl64.Vec2

// Colour has an alpha that is not multiplied in.
type Colour = color.NRGBA

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Colour {
	return Colour{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Faded returns a colour with its alpha multiplied by a factor from 0 to 1.
func Faded(c Colour, factor float64) Colour {
	c.A = uint8(float64(c.A)*factor + 0.5)
	return c
}

// Mix returns the colour that is some share of the way from a to b.
func Mix(a, b Colour, share float64) Colour {
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return Colour{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Pen draws lines, with round ends and corners.
type Pen struct {
	Colour Colour
	Width  float64
	Dash   float64 // the length of each dash and each gap, or 0
}

// Drawing is shapes, each on top of those before it.
type Drawing struct {
	Width, Height int
	shapes        []shape
}

type shapeKind uint8

const (
	fillShape shapeKind = iota
	seamlessShape
	strokeShape
	textShape
	groupStart
	groupEnd
)

type shape struct {
	shapeKind
	Pen
	paths [][]Point
	font  Font
	text  string // or a group's title
	class string
}

// Fill adds the area inside some rings, which run the same way round.
func (d *Drawing) Fill(c Colour, rings ...[]Point) {
	d.add(shape{shapeKind: fillShape, Pen: Pen{Colour: c}, paths: rings})
}

// FillSeamless is [Drawing.Fill] for an area that lies edge to edge with others. It spills over a little, so that no seam shows.
func (d *Drawing) FillSeamless(c Colour, rings ...[]Point) {
	d.add(shape{shapeKind: seamlessShape, Pen: Pen{Colour: c}, paths: rings})
}

// Stroke adds lines through some points.
func (d *Drawing) Stroke(pen Pen, lines ...[]Point) {
	d.add(shape{shapeKind: strokeShape, Pen: pen, paths: lines})
}

func (d *Drawing) add(s shape) {
	if len(s.paths) > 0 && s.Colour.A > 0 {
		d.shapes = append(d.shapes, s)
	}
}

// Group gathers what draw adds. In SVG it has a class, which must be a plain word, and its title is a tooltip.
func (d *Drawing) Group(class, title string, draw func()) {
	d.shapes = append(d.shapes, shape{shapeKind: groupStart, class: class, text: title})
	draw()
	d.shapes = append(d.shapes, shape{shapeKind: groupEnd})
}
