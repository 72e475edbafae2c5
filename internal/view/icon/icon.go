// Package icon draws the project's own symbol for each family of entities.
//
// A family goes in. Out comes a round marker on a drawing, for a plan, or a sprite that stands in for a model. The
// symbols are built in, so they need no files of the game.
package icon

import (
	"image"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
)

var white, black = canvas.RGB(0xffffff), canvas.RGB(0x14110f)

// Name returns what a legend calls a family.
func Name(family classes.Family) string { return symbols[family].name }

// Colour returns the colour of a family's symbol.
func Colour(family classes.Family) canvas.Colour { return canvas.RGB(symbols[family].colour) }

// parseRings parses the shapes of a [symbol], and fits them to a square of some size about a point.
func parseRings(shapes string, centre canvas.Point, size float64) (all [][]canvas.Point) {
	for shape := range strings.SplitSeq(shapes, ";") {
		numbers, _ := decimal.ParseList(shape)
		if len(numbers) == 3 {
			all = append(all, canvas.Circle(canvas.Point(numbers), numbers[2]))
		} else if len(numbers) > 0 {
			var ring []canvas.Point
			for xy := range slices.Chunk(numbers, 2) {
				ring = append(ring, canvas.Point(xy))
			}
			all = append(all, ring)
		}
	}
	return canvas.Transformed(all, centre.Sub(canvas.Point{size / 2, size / 2}), size/100)
}

// DrawMarker adds a family's symbol to a drawing, in white on a coloured disc.
func DrawMarker(d *canvas.Drawing, family classes.Family, at canvas.Point, radius float64) {
	symbols[family].drawMarker(d, at, radius, Colour(family), white)
}

// DrawHollowMarker is [DrawMarker] with the colours swapped, for an entity that is out of sight.
func DrawHollowMarker(d *canvas.Drawing, family classes.Family, at canvas.Point, radius float64) {
	symbols[family].drawMarker(d, at, 0.9*radius, white, Colour(family))
}

func (s *symbol) drawMarker(d *canvas.Drawing, at canvas.Point, radius float64, disc, foreground canvas.Colour) {
	const minSymbolRadius = 4
	d.Fill(foreground, canvas.Circle(at, radius*1.14))
	d.Fill(disc, canvas.Circle(at, radius))
	if radius >= minSymbolRadius {
		d.Fill(foreground, parseRings(s.body, at, 1.4*radius)...)
		d.Fill(disc, parseRings(s.detail, at, 1.4*radius)...)
	}
}

// Sprite returns a family's symbol as a square image, with a dark outline and a transparent margin.
func Sprite(family classes.Family) *image.RGBA {
	const side, size, outline = 256, 236, 9
	s := symbols[family]
	centre := canvas.Point{side / 2, side / 2}
	colour := Colour(family)
	edge := black
	detail := canvas.Mix(colour, white, 0.72)
	switch family {
	case classes.Monsters:
		s.body = monsterBody
		s.detail = monsterDetail
		detail = canvas.RGB(0xffe9a0)
	case classes.Flames, classes.Globes:
		edge = canvas.Faded(colour, 0.35)
		detail = canvas.RGB(0xfff3b0)
	case classes.SilverKeys, classes.GoldKeys:
		colour = canvas.Mix(colour, white, 0.3)
		detail = black
	}
	d := canvas.Drawing{Width: side, Height: side}
	body := parseRings(s.body, centre, size)
	for _, ring := range body {
		d.Stroke(canvas.Pen{Colour: edge, Width: outline}, canvas.Closed(ring))
	}
	for _, ring := range body {
		d.Fill(colour, ring)
	}
	d.Fill(detail, parseRings(s.detail, centre, size)...)
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	d.Paint(picture)
	// Shade the sprite as if it were lit from the top left.
	for i := range side * side {
		x, y := i%side, i/side
		pixel := picture.Pix[4*i:][:4]
		for k, channel := range pixel[:3] {
			pixel[k] = uint8(min(int(channel)*(330-x/4-y/3)/256, int(pixel[3])))
		}
	}
	return picture
}
