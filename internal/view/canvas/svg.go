package canvas

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"

	"mappipe/internal/base/diag"
)

// tileSpill is the width of the line around a tile in SVG.
const tileSpill = 0.6

// WriteSVG writes the drawing, without what is out of view.
func (d *Drawing) WriteSVG(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round" stroke-width="%[3]v">`+"\n", d.Width, d.Height, tileSpill)
	for i := range d.shapes {
		switch s := &d.shapes[i]; s.kind {
		case groupStart:
			fmt.Fprintf(out, `<g class="%s">`, s.class)
			if s.text != "" {
				fmt.Fprintf(out, "<title>%s</title>", html.EscapeString(diag.EscapeXML(s.text)))
			}
			fmt.Fprint(out, "\n")
		case groupEnd:
			fmt.Fprint(out, "</g>\n")
		case text:
			s.writeText(out)
		default:
			s.writePath(out, d.Bounds().Grown(s.Width))
		}
	}
	fmt.Fprint(out, "</svg>\n")
	return out.Flush()
}

func number(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64) }

// paint returns the attributes that give a fill or a stroke a colour.
func paint(what string, c Colour) string {
	attributes := fmt.Sprintf(` %s="#%02x%02x%02x"`, what, c.R, c.G, c.B)
	if c.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%s"`, what, number(float64(c.A)/255))
	}
	return attributes
}

func (s *shape) writeText(out *bufio.Writer) {
	at, attributes := s.paths[0][0], paint("fill", s.Colour)
	if s.font.Bold {
		attributes += ` font-weight="bold"`
	}
	if s.font.Centred {
		attributes += ` text-anchor="middle"`
	}
	fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s"%s>%s</text>`+"\n", number(at[0]), number(at[1]), number(s.font.Size), attributes, html.EscapeString(s.text))
}

func (s *shape) writePath(out *bufio.Writer, view Rect) {
	var data []byte
	for _, path := range s.paths {
		if !boundsOf(path).Meets(view) {
			continue
		}
		for i, p := range path {
			data = append(append(data, "M "[min(i, 1)]), number(p[0])+" "+number(p[1])...)
		}
		if s.kind != stroke {
			data = append(data, 'z')
		}
	}
	attributes := paint("fill", s.Colour)
	switch {
	case len(data) == 0:
		return
	case s.kind == tile:
		attributes += paint("stroke", s.Colour)
	case s.kind == stroke:
		attributes = ` fill="none"` + paint("stroke", s.Colour) + ` stroke-width="` + number(s.Width) + `"`
		if s.Dash > 0 {
			attributes += ` stroke-dasharray="` + number(s.Dash) + `"`
		}
	}
	fmt.Fprintf(out, `<path d="%s"%s/>`+"\n", data, attributes)
}
