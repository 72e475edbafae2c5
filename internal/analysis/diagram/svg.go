package diagram

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
)

// Sizes in pixels.
const (
	pageMargin    = 20
	headingSize   = 18
	headingHeight = 34
	headLength    = 8
)

// textColour is the colour of text, and of an edge that has no colour of its own.
const textColour Colour = "#333333"

// maxEdges is the maximum number of edges in one picture, counted after bundling.
const maxEdges = 250_000

// svgHeader takes the width, the height, the font size and the colour of text.
const svgHeader = `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s"` +
	` font-family="Helvetica, Arial, sans-serif" font-size="%d" fill="%s">` + "\n" +
	`<rect width="100%%" height="100%%" fill="white"/>` + "\n"

// WriteSVG lays out sheets and draws them, one below the other.
func WriteSVG(w io.Writer, sheets []Sheet) error {
	type page struct {
		top     float64
		layouts []*layout
		corners []point
	}
	pages := make([]page, len(sheets))
	size := point{0, pageMargin}
	edges := 0
	for i, sheet := range sheets {
		p := &pages[i]
		var sizes []point
		for k := range sheet.Clusters {
			c := sheet.Clusters[k].bundled(maxEdges - edges)
			edges += len(c.Edges)
			if edges > maxEdges {
				return fmt.Errorf("the picture has more than the limit of %d arrows", maxEdges)
			}
			p.layouts = append(p.layouts, layOut(c.captioned()))
			sizes = append(sizes, p.layouts[k].size)
		}
		var used point
		p.corners, used = pack(sizes)
		p.top = size[1]
		size = point{max(size[0], used[0], textWidth(sheet.Title, headingSize)), p.top + headingHeight + used[1] + pageMargin}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, svgHeader, formatNumber(size[0]+2*pageMargin), formatNumber(size[1]), fontSize, textColour)
	headingStyle := fmt.Sprintf(` font-size="%d" font-weight="bold"`, headingSize)
	for i, p := range pages {
		writeText(out, point{pageMargin, p.top + headingSize}, headingStyle, sheets[i].Title)
		for k, lay := range p.layouts {
			corner := point{p.corners[k][0] + pageMargin, p.corners[k][1] + p.top + headingHeight}
			fmt.Fprintf(out, `<g class="cluster" transform="translate(%s)">`+"\n", corner)
			lay.writeSVG(out)
			fmt.Fprint(out, "</g>\n")
		}
	}
	fmt.Fprint(out, "</svg>\n")
	return out.Flush()
}

func formatNumber(x float64) string { return strconv.FormatFloat(math.Round(x*10)/10+0, 'f', -1, 64) }

func (p point) String() string { return formatNumber(p[0]) + " " + formatNumber(p[1]) }

func writeText(out *bufio.Writer, at point, attributes, text string) {
	fmt.Fprintf(out, `<text x="%s" y="%s"%s>%s</text>`+"\n",
		formatNumber(at[0]), formatNumber(at[1]), attributes, html.EscapeString(sanitize(text)))
}

// labelStyle returns the SVG attributes for the label of an edge of some colour.
func labelStyle(colour Colour) string {
	return fmt.Sprintf(` font-size="%d" text-anchor="middle" fill="%s"`, labelSize, cmp.Or(colour, textColour))
}

func writeBox(out *bufio.Writer, centre, size point, attributes string) {
	fmt.Fprintf(out, `<rect x="%s" y="%s" width="%s" height="%s" %s/>`+"\n",
		formatNumber(centre[0]-size[0]/2), formatNumber(centre[1]-size[1]/2),
		formatNumber(size[0]), formatNumber(size[1]), attributes)
}

const backgroundColour = "#fafafa"

func (lay *layout) writeSVG(out *bufio.Writer) {
	writeBox(out, point{lay.size[0] / 2, lay.size[1] / 2}, lay.size, `rx="8" fill="`+backgroundColour+`" stroke="#cccccc"`)
	writeText(out, point{clusterPadding, clusterPadding + fontSize/2}, ` fill="#666666"`, lay.Title)
	for i, e := range lay.Edges {
		lay.curves[i].writeSVG(out, e.Style, lay.axis)
	}
	// Labels are drawn over all edges. Where equal labels would overlap, only the first is drawn.
	taken := map[[2]int]string{}
	for i, e := range lay.Edges {
		at := lay.curves[i].label
		size := point{textWidth(e.Label, labelSize), labelSize + 2}
		row := [2]int{int(at[lay.axis]), int(at[1-lay.axis] / (size[1-lay.axis] + 2))}
		above := [2]int{row[0], row[1] - 1}
		below := [2]int{row[0], row[1] + 1}
		if e.Label == "" || taken[row] == e.Label || taken[above] == e.Label || taken[below] == e.Label {
			continue
		}
		taken[row] = e.Label
		writeBox(out, at, size, `fill="`+backgroundColour+`"`)
		writeText(out, point{at[0], at[1] + labelSize/3}, labelStyle(e.Colour), e.Label)
	}
	for i, n := range lay.Nodes {
		if n.Lines == nil {
			fmt.Fprintf(out, `<circle cx="%s" cy="%s" r="4" fill="%s"/>`+"\n",
				formatNumber(lay.centres[i][0]), formatNumber(lay.centres[i][1]), cmp.Or(n.Fill, textColour))
			continue
		}
		if n.isCaption {
			lay.writeCaption(out, i)
			continue
		}
		attributes := fmt.Sprintf(`rx="5" fill="%s" stroke="#777777"`, n.Fill)
		text := ""
		if n.IsFault {
			attributes = `rx="5" fill="white" stroke="red" stroke-dasharray="4 3"`
			text = ` fill="red"`
		}
		fmt.Fprintf(out, `<g class="node" id="%s" text-anchor="middle"%s>`+"\n", n.ID, text)
		writeBox(out, lay.centres[i], lay.sizes[i], attributes)
		at := lay.centres[i]
		weight := ` font-weight="bold"`
		at[1] += fontSize - 1 - float64(len(n.Lines))*lineHeight/2
		for _, line := range n.Lines {
			writeText(out, at, weight, line)
			at[1] += lineHeight
			weight = ""
		}
		fmt.Fprint(out, "</g>\n")
	}
}

func (lay *layout) writeCaption(out *bufio.Writer, node int) {
	n, at := lay.Nodes[node], lay.centres[node]
	writeBox(out, at, lay.sizes[node], `rx="8" fill="`+backgroundColour+`" stroke="#d0d0d0"`)
	at[1] += labelSize + 1 - float64(len(n.Lines))*lineHeight/2
	for _, line := range n.Lines {
		writeText(out, at, labelStyle(n.Fill), line)
		at[1] += lineHeight
	}
}

func (c *curve) writeSVG(out *bufio.Writer, style Style, axis int) {
	colour := cmp.Or(style.Colour, textColour)
	last := len(c.points) - 1
	tip := c.points[last]
	// beside returns a point some way back from the tip, and some way aside.
	beside := func(back, aside float64) point {
		p := tip
		p[axis] += math.Copysign(back, c.points[last-1][axis]-tip[axis])
		p[1-axis] += aside
		return p
	}
	end := tip
	attributes := `stroke-width="1.2"`
	switch style.Head {
	case Arrow:
		end = beside(headLength, 0)
		fmt.Fprintf(out, `<path d="M%s L%s L%s Z" fill="%s"/>`+"\n",
			tip, beside(headLength, -3.5), beside(headLength, 3.5), colour)
	case Bar:
		end = beside(3, 0)
		fmt.Fprintf(out, `<path d="M%s L%s" stroke="%s" stroke-width="3"/>`+"\n", beside(3, -6), beside(3, 6), colour)
	case Band:
		attributes = `stroke-width="3"`
	case noHead:
	}
	if style.Dashed {
		attributes += ` stroke-dasharray="5 3"`
	}
	fmt.Fprintf(out, `<path class="edge" d="M%s C`, c.points[0])
	for _, p := range c.points[1:last] {
		fmt.Fprintf(out, "%s, ", p)
	}
	fmt.Fprintf(out, `%s" fill="none" stroke="%s" %s/>`+"\n", end, colour, attributes)
}
