package diagram

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// WriteMermaid writes sheets as one Mermaid flowchart.
func WriteMermaid(w io.Writer, sheets []Sheet) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "flowchart LR\n")
	var fills, strokes grouped
	clusters, edges := 0, 0
	for _, sheet := range sheets {
		for _, c := range sheet.Clusters {
			title := c.Title
			if len(sheets) > 1 {
				title = sheet.Title + ": " + title
			}
			fmt.Fprintf(out, "  subgraph cluster_%d [%s]\n    direction LR\n", clusters, mermaidString(title))
			clusters++
			for _, n := range c.Nodes {
				fmt.Fprintf(out, "    %s(%s)\n", n.ID, mermaidString(n.Lines...))
				if n.Fault {
					fills.add("fill:white,stroke:red,color:red,stroke-dasharray:4", n.ID)
				} else {
					fills.add("fill:"+string(n.Fill)+",stroke:gray,color:black", n.ID)
				}
			}
			for _, e := range c.Edges {
				arrow := [...]string{Arrow: "-->", Bar: "--x", Band: "==="}[e.Head]
				if e.Dashed && e.Head == Arrow {
					arrow = "-.->"
				}
				fmt.Fprintf(out, "    %s %s|%s| %s\n", c.Nodes[e.From].ID, arrow, mermaidString(e.Label), c.Nodes[e.To].ID)
				if e.Colour != "" {
					strokes.add("stroke:"+string(e.Colour), strconv.Itoa(edges))
				}
				edges++
			}
			fmt.Fprint(out, "  end\n")
		}
	}
	for i, style := range fills.styles {
		fmt.Fprintf(out, "  classDef look%d %s\n  class %s look%[1]d\n", i, style, strings.Join(fills.members[style], ","))
	}
	for _, style := range strokes.styles {
		fmt.Fprintf(out, "  linkStyle %s %s\n", strings.Join(strokes.members[style], ","), style)
	}
	return out.Flush()
}

// grouped lists what has each style, in the order in which the styles came.
type grouped struct {
	styles  []string
	members map[string][]string
}

func (g *grouped) add(style, member string) {
	if g.members == nil {
		g.members = map[string][]string{}
	}
	if g.members[style] == nil {
		g.styles = append(g.styles, style)
	}
	g.members[style] = append(g.members[style], member)
}

// mermaidString spells all but harmless characters by their codes, since
// Mermaid reads HTML, Markdown, icons and formulas in a label.
func mermaidString(lines ...string) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			text.WriteString("<br>")
		}
		var last rune
		for _, r := range plain(line) {
			// An underscore within a word is no emphasis, and a "#" begins a code only if a ";" ends it.
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,'?=/", r) || r == '_' && unicode.IsLetter(last) {
				text.WriteRune(r)
			} else {
				fmt.Fprintf(&text, "#%d;", r)
			}
			last = r
		}
	}
	if text.Len() == 0 {
		return `" "`
	}
	return `"` + text.String() + `"`
}
