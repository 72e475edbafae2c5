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

// seamWidth is the width of the outline that SVG gets around a [Drawing.FillSeamless] area.
const seamWidth = 0.6

// WriteSVG writes the drawing as SVG, without the paths that are out of view.
func (d *Drawing) WriteSVG(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="Go, Helvetica, Arial, sans-serif" `+
		`stroke-linecap="round" stroke-linejoin="round" stroke-width="%[3]v">`+"\n",
		d.Width, d.Height, seamWidth)
	for i := range d.shapes {
		switch s := &d.shapes[i]; s.shapeKind {
		case groupStart:
			fmt.Fprintf(out, `<g class="%s">`, s.class)
			if s.text != "" {
				fmt.Fprintf(out, "<title>%s</title>", html.EscapeString(diag.EscapeXML(s.text)))
			}
			fmt.Fprint(out, "\n")
		case groupEnd:
			fmt.Fprint(out, "</g>\n")
		case textShape:
			s.writeText(out)
		default:
			s.writePath(out, d.Bounds().Grown(s.Width))
		}
	}
	fmt.Fprint(out, "</svg>\n")
	return out.Flush()
}

func formatNumber(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64) }

// paintAttributes returns the attributes that give a fill or a stroke a colour.
func paintAttributes(what string, c Colour) string {
	attributes := fmt.Sprintf(` %s="#%02x%02x%02x"`, what, c.R, c.G, c.B)
	if c.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%s"`, what, formatNumber(float64(c.A)/255))
	}
	return attributes
}

func (s *shape) writeText(out *bufio.Writer) {
	at := s.paths[0][0]
	attributes := paintAttributes("fill", s.Colour)
	if s.font.Bold {
		attributes += ` font-weight="bold"`
	}
	if s.font.Centred {
		attributes += ` text-anchor="middle"`
	}
	fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s"%s>%s</text>`+"\n",
		formatNumber(at[0]), formatNumber(at[1]), formatNumber(s.font.Size), attributes, html.EscapeString(s.text))
}

func (s *shape) writePath(out *bufio.Writer, view Rect) {
	var data []byte
	for _, path := range s.paths {
		if !boundsOf(path).Overlaps(view) {
			continue
		}
		for i, p := range path {
			data = append(append(data, "M "[min(i, 1)]), formatNumber(p[0])+" "+formatNumber(p[1])...)
		}
		if s.shapeKind != strokeShape {
			data = append(data, 'z')
		}
	}
	attributes := paintAttributes("fill", s.Colour)
	switch {
	case len(data) == 0:
		return
	case s.shapeKind == seamlessShape:
		attributes += paintAttributes("stroke", s.Colour)
	case s.shapeKind == strokeShape:
		attributes = ` fill="none"` + paintAttributes("stroke", s.Colour)
		attributes += ` stroke-width="` + formatNumber(s.Width) + `"`
		if s.Dash > 0 {
			attributes += ` stroke-dasharray="` + formatNumber(s.Dash) + `"`
		}
	}
	fmt.Fprintf(out, `<path d="%s"%s/>`+"\n", data, attributes)
}
