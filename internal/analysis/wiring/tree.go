package wiring

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
)

// deepestIndent keeps a long chain on the page.
const deepestIndent = 24

// Trees writes machines for people. All text from a map is made safe to show.
type Trees struct {
	Out   io.Writer
	Modes classes.Modes // that are on show
	// Causes tells that the machines answer a why, so that each line says what the player can do.
	Causes bool
	// Stress and Alarm mark titles and faults.
	Stress, Alarm func(string) string

	out *bufio.Writer // nil until the first machine
}

// Write writes a machine of a file as a tree under a title.
func (t *Trees) Write(file string, m *Machine) error {
	if t.out == nil {
		t.out = bufio.NewWriter(t.Out)
	} else {
		fmt.Fprint(t.out, "\n")
	}
	out := t.out
	fmt.Fprintf(out, "%s\n", t.Stress(diag.Escape(file+": "+m.Title())))
	var rails []string
	for i, b := range m.tree {
		indent := ""
		rails = rails[:max(b.depth-1, 0)]
		if b.link != nil {
			fork, rail := "├─ ", "│  "
			if b.last {
				fork = "└─ "
				rail = "   "
			}
			// The corners of a path stand one below the other.
			next := i + 1
			if isAlong(b) && b.last && next < len(m.tree) && m.tree[next].depth > b.depth && isAlong(m.tree[next]) && m.tree[next].last {
				fork = "├─ "
				rail = ""
			}
			indent = strings.Join(rails[:min(len(rails), deepestIndent)], "") + fork
			rails = append(rails, rail)
		}
		fmt.Fprintf(out, "%s%s\n", indent, t.line(b))
	}
	return out.Flush()
}

func isAlong(b branch) bool { return b.link != nil && b.link.Kind == classes.Path }

// passives words links that are followed back.
var passives = map[classes.LinkKind]string{
	classes.Fire: "fired by", classes.Kill: "killed by", classes.Path: "gone to from", classes.Teleport: "teleported to by", classes.Aim: "aimed at by",
	classes.Unlock: "unlocked by", classes.Strike: "struck by", classes.Call: "called by", classes.Control: "controlled by",
}

func (t *Trees) line(b branch) string {
	var words []string
	switch l := b.link; {
	case l == nil:
	case l.Kind == classes.Group:
		words = append(words, "moves with")
	case l.Wire != nil && l.Wire.Connection != nil && b.back:
		words = append(words, l.label()+" from")
	case l.Wire != nil && l.Wire.Connection != nil:
		words = append(words, l.label()+" to")
	case b.back:
		words = append(words, passives[l.Kind]+strings.TrimPrefix(l.label(), string(l.Kind)))
	default:
		words = append(words, l.label())
	}
	p := b.part
	if p == nil && b.link.isLate() {
		return diag.Escape(words[0] + " " + diag.Quote(b.link.Wire.Name.Text) + ", which is " + b.link.lack())
	}
	if p == nil {
		return t.Alarm(diag.Escape(words[0] + " " + diag.Quote(b.link.Wire.Name.Text) + strings.TrimSpace(": nothing has this name "+b.link.where(t.Modes))))
	}
	if b.others > 0 {
		return diag.Escape(fmt.Sprintf("%s all %d of [%s] (see above)", words[0], b.others+1, diag.Shorten(b.link.Wire.Name.Text, maxValue)))
	}
	words = append(words, p.String())
	if p.names() != "" {
		words = append(words, "["+p.names()+"]")
	}
	if b.again {
		return diag.Escape(strings.Join(words, " ")) + " (see above)"
	}
	words = append(append(words, p.settings()...), p.message())
	if absence := p.absence(t.Modes); absence != "" {
		words = append(words, "("+absence+")")
	}
	text := diag.Escape(strings.Join(filled(words...), " "))
	switch deed := p.DeedIn(t.Modes); {
	case b.ends, b.link != nil && !t.Causes:
	case deed != "":
		text += " ← the player " + deed
	case b.orphan:
		text += t.Alarm(" ← nothing sets it off")
	}
	return text
}
