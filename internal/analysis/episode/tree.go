package episode

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
)

// maxIndent is the deepest level of indentation, which keeps a long chain on the page.
const maxIndent = 24

// Paints highlight parts of a tree.
type Paints struct{ Root, Fault func(string) string }

// treeWriter writes each level once, under the first level that leads to it.
type treeWriter struct {
	*Episode
	out     *bufio.Writer
	paints  Paints
	heading func(*node) string
	written map[*node]bool
}

// WriteTrees writes the levels as trees of text. It escapes all text from a map.
func (ep *Episode) WriteTrees(w io.Writer, paints Paints) error {
	ep.link()
	t := treeWriter{ep, bufio.NewWriter(w), paints, ep.headings(), map[*node]bool{}}
	for _, root := range ep.startsFirst() {
		if t.written[root] {
			continue
		}
		if len(t.written) > 0 {
			fmt.Fprint(t.out, "\n")
		}
		line := paints.Root(t.describe(root))
		if !root.isLedTo {
			line += " ← " + entryRemark
		}
		fmt.Fprintf(t.out, "%s\n", line)
		t.writeWays(root, nil)
	}
	return t.out.Flush()
}

// describe returns a level's heading and title.
func (t *treeWriter) describe(n *node) string {
	return diag.Escape(strings.TrimSpace(t.heading(n) + " " + n.quotedTitle()))
}

// writeWays writes the branches below a level. The rails are the indentation of each level above it.
func (t *treeWriter) writeWays(n *node, rails []string) {
	t.written[n] = true
	for i, w := range n.ways {
		fork, rail := "├─ ", "│  "
		if i == len(n.ways)-1 {
			fork = "└─ "
			rail = "   "
		}
		fmt.Fprintf(t.out, "%s%s%s\n", strings.Join(rails, ""), fork, t.line(w))
		if !t.written[w.to] && !w.to.isMissing {
			t.writeWays(w.to, append(slices.Clone(rails), rail)[:min(len(rails)+1, maxIndent)])
		}
	}
}

func (t *treeWriter) line(w *way) string {
	modes := ""
	if when := t.describeModes(w); when != "" {
		modes = " (" + when + ")"
	}
	switch {
	case w.to.isMissing:
		return t.paints.Fault(diag.Escape(w.name) + modes + ": " + missingRemark)
	case t.written[w.to]:
		return diag.Escape(t.heading(w.to)) + modes + " (see above)"
	}
	return t.describe(w.to) + modes
}
