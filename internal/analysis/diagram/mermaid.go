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
	var fills, strokes styleGroups
	edges := 0
	for i, c := range flatten(sheets) {
		fmt.Fprintf(out, "  subgraph cluster_%d [%s]\n    direction LR\n", i, mermaidString(c.Title))
		for _, n := range c.Nodes {
			fmt.Fprintf(out, "    %s(%s)\n", n.ID, mermaidString(n.Lines...))
			if n.IsFault {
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
	for i, style := range fills.styles {
		fmt.Fprintf(out, "  classDef look%d %s\n  class %s look%[1]d\n", i, style, strings.Join(fills.members[style], ","))
	}
	for _, style := range strokes.styles {
		fmt.Fprintf(out, "  linkStyle %s %s\n", strings.Join(strokes.members[style], ","), style)
	}
	return out.Flush()
}

// styleGroups lists the nodes or edges that have each style, in the order in which the styles first appeared.
type styleGroups struct {
	styles  []string
	members map[string][]string
}

func (g *styleGroups) add(style, member string) {
	if g.members == nil {
		g.members = map[string][]string{}
	}
	if g.members[style] == nil {
		g.styles = append(g.styles, style)
	}
	g.members[style] = append(g.members[style], member)
}

// mermaidString quotes lines as a label. It writes all but harmless characters as entity codes, since Mermaid reads
// HTML, Markdown, icons and formulas in a label.
func mermaidString(lines ...string) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			text.WriteString("<br>")
		}
		runes := []rune(sanitize(line))
		for k, r := range runes {
			if isHarmless(runes, k) {
				text.WriteRune(r)
			} else {
				fmt.Fprintf(&text, "#%d;", r)
			}
		}
	}
	if text.Len() == 0 {
		return `" "`
	}
	return `"` + text.String() + `"`
}

// isHarmless reports whether a character can be left unescaped. It accepts the characters that are common in labels,
// so that the Mermaid source stays readable.
func isHarmless(line []rune, k int) bool {
	switch r := line[k]; r {
	case '_':
		// Within a word an underscore is not emphasis.
		return k > 0 && unicode.IsLetter(line[k-1])
	case '#', '.', '-':
		// Before a digit these characters begin no heading or list. Nor can they form an entity code, whose final ";" is
		// always escaped.
		return k+1 < len(line) && unicode.IsDigit(line[k+1])
	default:
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,'?=/", r)
	}
}
