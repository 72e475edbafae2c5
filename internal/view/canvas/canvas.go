// Package canvas draws 2D vector graphics.
//
// Shapes and text go into a [Drawing], in pixels from the top left, and come out rasterized on an image or as SVG.
// The package knows nothing of levels, and shows every string that it is given as plain text.
package canvas

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
)

// Point is a position in a drawing, or a vector across it.
type Point = mgl64.Vec2

// Colour is a colour whose alpha is not premultiplied.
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

// Mix returns the colour that is some fraction of the way from a to b.
func Mix(a, b Colour, fraction float64) Colour {
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*fraction + 0.5) }
	return Colour{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Grey returns the grey that is as bright as a colour.
func Grey(c Colour) Colour {
	luma := uint8((77*int(c.R) + 150*int(c.G) + 29*int(c.B)) >> 8)
	return Colour{R: luma, G: luma, B: luma, A: c.A}
}

// Pen draws lines, with round ends and corners.
type Pen struct {
	Colour Colour
	Width  float64
	Dash   float64 // the length of each dash and each gap, or 0
}

// Drawing is a list of shapes, each on top of the shapes before it.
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
	text  string // of a text shape, or the title of a group
	class string
}

// Fill adds the area inside some rings, which are closed polygons that all wind the same way.
func (d *Drawing) Fill(c Colour, rings ...[]Point) {
	d.add(shape{shapeKind: fillShape, Pen: Pen{Colour: c}, paths: rings})
}

// FillSeamless is [Drawing.Fill] for an area that lies edge to edge with other areas. The fill spills over a little,
// so that no seam shows.
func (d *Drawing) FillSeamless(c Colour, rings ...[]Point) {
	d.add(shape{shapeKind: seamlessShape, Pen: Pen{Colour: c}, paths: rings})
}

// Stroke adds polylines.
func (d *Drawing) Stroke(pen Pen, lines ...[]Point) {
	d.add(shape{shapeKind: strokeShape, Pen: pen, paths: lines})
}

func (d *Drawing) add(s shape) {
	if len(s.paths) > 0 && s.Colour.A > 0 {
		d.shapes = append(d.shapes, s)
	}
}

// Group groups the shapes that draw adds. In SVG the group has a class, which must be a plain word, and its title is
// a tooltip.
func (d *Drawing) Group(class, title string, draw func()) {
	d.shapes = append(d.shapes, shape{shapeKind: groupStart, class: class, text: title})
	draw()
	d.shapes = append(d.shapes, shape{shapeKind: groupEnd})
}

// Recoloured passes the colours of the shapes that draw adds through a filter.
func (d *Drawing) Recoloured(filter func(Colour) Colour, draw func()) {
	first := len(d.shapes)
	draw()
	for i := first; i < len(d.shapes); i++ {
		d.shapes[i].Colour = filter(d.shapes[i].Colour)
	}
}
