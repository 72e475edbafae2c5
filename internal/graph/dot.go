package graph

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// WriteDOT writes the wiring of maps as one Graphviz graph, with a cluster for
// each map if there are several. Entities without links are left out.
func WriteDOT(w io.Writer, graphs []*Graph) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, `digraph wiring {
	rankdir=LR
	node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11]
	edge [fontname=Helvetica, fontsize=9]
`)
	if len(graphs) == 1 {
		graphs[0].writeDOT(out, "\t", "")
	} else {
		for i, g := range graphs {
			fmt.Fprintf(out, "\tsubgraph cluster_%d {\n\t\tlabel=%s\n", i, label(g.Map.File))
			g.writeDOT(out, "\t\t", fmt.Sprintf("m%d_", i))
			fmt.Fprint(out, "\t}\n")
		}
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

// writeDOT declares each node before the first edge that needs it.
func (g *Graph) writeDOT(out *bufio.Writer, indent, prefix string) {
	declared := map[*level.Entity]bool{}
	node := func(e *level.Entity) string {
		id := fmt.Sprintf("%se%d", prefix, e.ID)
		if !declared[e] {
			declared[e] = true
			text := label(e.String(), classes.Name(g.Map.Game, e))
			fmt.Fprintf(out, "%s%s [label=%s, fillcolor=%q]\n", indent, id, text, fill(e.Class()))
		}
		return id
	}
	missing := 0
	for link := range g.Links() {
		var to string
		from, style := node(link.From), edgeStyles[link.Kind]
		if link.To != nil {
			to = node(link.To)
		} else {
			missing++
			to, style = fmt.Sprintf("%smissing%d", prefix, missing), ", color=red, fontcolor=red"
			fmt.Fprintf(out, "%s%s [label=%s, style=dashed%s]\n", indent, to, label("nothing is named", link.Name), style)
		}
		fmt.Fprintf(out, "%s%s -> %s [label=%q%s]\n", indent, from, to, link.Kind, style)
	}
}

var edgeStyles = map[classes.LinkKind]string{
	classes.Kill:     ", arrowhead=tee, color=darkorange3",
	classes.Path:     ", style=dashed, color=darkgreen",
	classes.Teleport: ", color=purple",
	classes.Aim:      ", style=dotted, color=goldenrod4",
}

func fill(class string) string {
	switch {
	case strings.HasPrefix(class, "trigger_"):
		return "#ffe3bf"
	case strings.HasPrefix(class, "func_"):
		return "#cfe2f7"
	case classes.IsMonster(class):
		return "#e9d3f0"
	case classes.IsItem(class):
		return "#d3efd0"
	case classes.IsLight(class):
		return "#fff8b8"
	}
	return "#ececec"
}

// maxLabel is the most characters in a line of a label.
const maxLabel = 80

// labelEscaper also escapes &, since Graphviz reads HTML entities in plain labels.
var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\ufffe", "?", "\uffff", "?")

// label returns a DOT string that shows each line that is not empty as plain text.
func label(lines ...string) string {
	var shown []string
	for _, line := range lines {
		if line != "" {
			shown = append(shown, labelEscaper.Replace(diag.Escape(diag.Shorten(line, maxLabel))))
		}
	}
	return `"` + strings.Join(shown, `\n`) + `"`
}
