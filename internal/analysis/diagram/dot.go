package diagram

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// WriteDOT writes sheets as one Graphviz graph.
func WriteDOT(w io.Writer, sheets []Sheet) error {
	out := bufio.NewWriter(w)
	// Graphviz's own packing would fill the page better, but loses the labels of edges in clusters.
	fmt.Fprint(out, `digraph wiring {
	rankdir=LR
	fontname=Helvetica
	fontsize=11
	node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11]
	edge [fontname=Helvetica, fontsize=9]
`)
	for i, c := range flatten(sheets) {
		fmt.Fprintf(out, "\tsubgraph cluster_%d {\n\t\tlabel=%s\n", i, dotString(c.Title))
		fmt.Fprint(out, "\t\tlabeljust=l\n\t\tstyle=rounded\n\t\tcolor=gray70\n")
		c.writeDOT(out)
		fmt.Fprint(out, "\t}\n")
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

func (c *Cluster) writeDOT(out *bufio.Writer) {
	for _, n := range c.Nodes {
		attributes := fmt.Sprintf("fillcolor=%q", n.Fill)
		if n.IsFault {
			attributes = "style=dashed, color=red, fontcolor=red"
		}
		fmt.Fprintf(out, "\t\t%s [label=%s, %s]\n", n.ID, dotString(n.Lines...), attributes)
	}
	for _, e := range c.Edges {
		attributes := ""
		switch e.Colour {
		case "":
		case Red:
			attributes = ", color=red, fontcolor=red"
		default:
			attributes = fmt.Sprintf(", color=%q, fontcolor=%[1]q", e.Colour)
		}
		if e.Dashed {
			attributes += ", style=dashed"
		}
		attributes += [...]string{Arrow: "", Bar: ", arrowhead=tee", Band: ", arrowhead=none, penwidth=2"}[e.Head]
		fmt.Fprintf(out, "\t\t%s -> %s [label=%s%s]\n", c.Nodes[e.From].ID, c.Nodes[e.To].ID, dotString(e.Label), attributes)
	}
}

// dotEscaper escapes a quoted DOT string. That includes &, since Graphviz reads HTML entities in plain labels.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotString(lines ...string) string {
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = dotEscaper.Replace(sanitize(line))
	}
	return `"` + strings.Join(shown, `\n`) + `"`
}
