package canvas_test

import (
	"encoding/xml"
	"image"
	"math"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
	"mappipe/internal/view/canvas"
)

var white = canvas.RGB(0xffffff)

func painted(draw func(*canvas.Drawing)) *image.RGBA {
	d := &canvas.Drawing{Width: 100, Height: 300}
	draw(d)
	img := image.NewRGBA(image.Rect(0, 0, d.Width, d.Height))
	d.Paint(img)
	return img
}

func TestShapesCoverTheirArea(t *testing.T) {
	down := []canvas.Point{{50, 100}, {50, 200}}
	for name, c := range map[string]struct {
		draw func(*canvas.Drawing)
		want float64
	}{
		"a disc": {func(d *canvas.Drawing) {
			d.Fill(white, canvas.Circle(canvas.Point{50, 128}, 40))
		}, math.Pi * 40 * 40},
		"a faint square": {func(d *canvas.Drawing) {
			d.Fill(canvas.Faded(white, 0.5), canvas.RectAround(canvas.Point{30.5, 30.5}, canvas.Point{10, 10}).Ring(0))
		}, 200},
		"a vast one": {func(d *canvas.Drawing) {
			d.Fill(white, canvas.RectAround(canvas.Point{}, canvas.Point{1e12, 1e12}).Ring(0))
		}, 100 * 300},
		"a line": {func(d *canvas.Drawing) {
			d.Stroke(canvas.Pen{Colour: white, Width: 10}, down)
		}, 1000 + math.Pi*25},
		"a dashed line": {func(d *canvas.Drawing) { d.Stroke(canvas.Pen{Colour: white, Width: 1, Dash: 5}, down) }, 50},
		"a vast dashed one": {func(d *canvas.Drawing) {
			d.Stroke(canvas.Pen{Colour: white, Width: 1, Dash: 1}, []canvas.Point{{9, -1e12}, {9, 1e12}})
		}, 150},
	} {
		got := 0.0
		pixels := painted(c.draw).Pix
		for i := 3; i < len(pixels); i += 4 {
			got += float64(pixels[i]) / 255
		}
		if math.Abs(got/c.want-1) > 0.01 {
			t.Errorf("%s covers %v, want %v", name, got, c.want)
		}
	}
}

func TestSeamlessFillsLeaveNoSeam(t *testing.T) {
	if !painted(func(d *canvas.Drawing) {
		d.FillSeamless(white, []canvas.Point{{0, 0}, {100, 0}, {100, 300}})
		d.FillSeamless(white, []canvas.Point{{0, 0}, {100, 300}, {0, 300}})
	}).Opaque() {
		t.Error("the background shows between two triangles")
	}
}

func TestTextIsAsWideAsItsFontSays(t *testing.T) {
	font := canvas.Font{Size: 20, Colour: white, Centred: true}
	img := painted(func(d *canvas.Drawing) { d.Text(canvas.Point{50, 50}, font, "HIGH") })
	left := 100.0
	right := 0.0
	for x := range 100 {
		if img.RGBAAt(x, 50).A > 0 {
			left = min(left, float64(x))
			right = float64(x + 1)
		}
	}
	if math.Abs(left+right-100) > 2 || math.Abs(right-left-font.Width("HIGH")) > 4 {
		t.Errorf("it reaches from %v to %v, and is said to be %v wide", left, right, font.Width("HIGH"))
	}
	lines := font.Wrap("one two three\nfour", font.Width("one two "))
	fixture.SameLines(t, strings.Join(lines, "|"), "one two|three|four")
}

func TestTextStaysTextInSVG(t *testing.T) {
	const hostile = "</text><script>&\x1b\x00\uffff"
	d := &canvas.Drawing{Width: 100, Height: 100}
	d.Group("a", hostile, func() { d.Text(canvas.Point{}, canvas.Font{Size: 9, Colour: white}, hostile) })
	var svg strings.Builder
	var read struct {
		Title string `xml:"g>title"`
		Text  string `xml:"g>text"`
	}
	if err := d.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	err := xml.Unmarshal([]byte(svg.String()), &read)
	if err != nil || read.Text != `</text><script>&\u001b\u0000?` || read.Title != read.Text {
		t.Errorf("got %+v and %v from\n%s", read, err, &svg)
	}
}
