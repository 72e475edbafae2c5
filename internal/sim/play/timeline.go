package play

import (
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// maxIndent keeps a long chain of causes on the page.
const maxIndent = 24

// Timeline writes a run for people: a line for each command and event, with
// each effect indented under its cause. All text from a map is made safe to show.
type Timeline struct {
	Out io.Writer
	// Highlight, if set, marks the lines of commands.
	Highlight func(string) string

	indent int // the indent of the events that nothing else has caused
	err    error
}

// Game writes the line that says which game runs.
func (t *Timeline) Game(name string) {
	if t != nil {
		t.line(0, "the game is "+diag.Escape(name))
	}
}

// Event writes an event's line.
func (t *Timeline) Event(event record.Event) error {
	t.line(event.T, strings.Repeat("  ", min(t.indent+event.Depth, maxIndent))+diag.Escape(Sentence(&event)))
	return t.err
}

// begin shows a command. The events that follow a command which takes no time are its effects, and a wait shows only in
// the times.
func (t *Timeline) begin(c *Command, w *sim.World) {
	if t == nil {
		return
	}
	t.indent = 0
	switch c.verb.name {
	case "wait", "expect", "also":
	case "move":
		t.command(c, w, "")
	default:
		t.indent = 1
		t.command(c, w, "")
	}
}

// verdict shows an expectation, and whether it holds.
func (t *Timeline) verdict(c *Command, w *sim.World, holds bool) {
	switch {
	case t == nil:
	case holds:
		t.command(c, w, ": ok")
	default:
		t.command(c, w, ": FAILED")
	}
}

func (t *Timeline) command(c *Command, w *sim.World, verdict string) {
	text := "> " + diag.Escape(strings.TrimSpace(c.at.Source)) + verdict
	if t.Highlight != nil {
		text = t.Highlight(text)
	}
	t.line(sim.Seconds(w.Ticks()), text)
}

func (t *Timeline) line(time float64, text string) {
	if t.err == nil {
		_, t.err = fmt.Fprintf(t.Out, "%7.3f  %s\n", time, text)
	}
}
