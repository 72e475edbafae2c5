package present

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/analysis/wiring"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
)

// maxIndent is the deepest level of indentation, which keeps a long chain on the page.
const maxIndent = 24

// TreeWriter writes machines as trees of text. It escapes all text from a map.
type TreeWriter struct {
	Out   io.Writer
	Modes classes.Modes // the modes that are shown
	// ShowsCauses is set if the machines come from [wiring.Index.Why]. Every line then says what the player can do, and
	// not only the roots.
	ShowsCauses bool
	// PaintTitle and PaintFault highlight titles and faults.
	PaintTitle, PaintFault func(string) string

	out *bufio.Writer // nil until the first machine
}

// Write writes a machine of a file as a tree under a title.
func (t *TreeWriter) Write(file string, m *wiring.Machine) error {
	if t.out == nil {
		t.out = bufio.NewWriter(t.Out)
	} else {
		fmt.Fprint(t.out, "\n")
	}
	out := t.out
	fmt.Fprintf(out, "%s\n", t.PaintTitle(diag.Escape(file+": "+title(m))))
	var rails []string
	for i, b := range m.Tree {
		indent := ""
		rails = rails[:max(b.Depth-1, 0)]
		if b.Link != nil {
			fork, rail := "├─ ", "│  "
			if b.IsLast {
				fork = "└─ "
				rail = "   "
			}
			// The corners of a path stand one below the other.
			if isLastPathLink(b) && i+1 < len(m.Tree) && m.Tree[i+1].Depth > b.Depth && isLastPathLink(m.Tree[i+1]) {
				fork = "├─ "
				rail = ""
			}
			indent = strings.Join(rails[:min(len(rails), maxIndent)], "") + fork
			rails = append(rails, rail)
		}
		fmt.Fprintf(out, "%s%s\n", indent, t.line(b))
	}
	return out.Flush()
}

// isLastPathLink reports whether a branch follows a path, and is the last branch of its parent.
func isLastPathLink(b wiring.Branch) bool {
	return b.IsLast && b.Link != nil && b.Link.Kind == classes.Path
}

// passiveVerbs holds the words for links that are followed backward.
var passiveVerbs = map[classes.LinkKind]string{
	classes.Fire:     "fired by",
	classes.Kill:     "killed by",
	classes.Path:     "gone to from",
	classes.Teleport: "teleported to by",
	classes.Aim:      "aimed at by",
	classes.Unlock:   "unlocked by",
	classes.Strike:   "struck by",
	classes.Call:     "called by",
	classes.Control:  "controlled by",
}

func (t *TreeWriter) line(b wiring.Branch) string {
	var words []string
	switch l := b.Link; {
	case l == nil:
	case l.Kind == classes.Group:
		words = append(words, "moves with")
	case l.Wire != nil && l.Wire.Connection != nil && b.IsBackward:
		words = append(words, linkLabel(l)+" from")
	case l.Wire != nil && l.Wire.Connection != nil:
		words = append(words, linkLabel(l)+" to")
	case b.IsBackward:
		words = append(words, passiveVerbs[l.Kind]+strings.TrimPrefix(linkLabel(l), string(l.Kind)))
	default:
		words = append(words, linkLabel(l))
	}
	node := b.Node
	if node == nil && b.Link.IsLateBound() {
		return diag.Escape(words[0] + " " + diag.Quote(b.Link.Wire.Name.Text) + ", which is " + describeMissingEnd(b.Link))
	}
	if node == nil {
		fault := strings.TrimSpace(": nothing has this name " + danglingModes(b.Link, t.Modes))
		return t.PaintFault(diag.Escape(words[0] + " " + diag.Quote(b.Link.Wire.Name.Text) + fault))
	}
	if b.Others > 0 {
		name := diag.Shorten(b.Link.Wire.Name.Text, maxValueLength)
		return diag.Escape(fmt.Sprintf("%s all %d of [%s] (see above)", words[0], b.Others+1, name))
	}
	words = append(words, node.String())
	if describeNames(node) != "" {
		words = append(words, "["+describeNames(node)+"]")
	}
	if b.IsRepeat {
		return diag.Escape(strings.Join(words, " ")) + " (see above)"
	}
	words = append(append(words, describeSettings(node)...), describeMessage(node))
	if absence := describeAbsence(node, t.Modes); absence != "" {
		words = append(words, "("+absence+")")
	}
	text := diag.Escape(strings.Join(nonEmpty(words...), " "))
	switch action := node.PlayerActionIn(t.Modes); {
	case b.IsEnd, b.Link != nil && !t.ShowsCauses:
	case action != classes.NoAction:
		text += " ← the player " + action.String()
	case b.IsOrphan:
		text += t.PaintFault(" ← nothing sets it off")
	}
	return text
}
