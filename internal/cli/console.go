package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
)

// console shows errors and warnings.
type console struct {
	tool   string
	out    io.Writer
	colour bool
}

func newConsole(tool string, out io.Writer, colour bool) *console {
	return &console{tool, &diag.CommandGuard{Out: out}, colour}
}

func (c *console) report(err error) { c.show(err, "", Red) }
func (c *console) note(err error)   { c.show(err, "", Plain) }
func (c *console) warn(err error)   { c.show(err, "warning: ", Yellow) }

// show writes "position: what is wrong", and then the line in question with a marker.
// An error that has no position is shown after the tool's name.
func (c *console) show(err error, label string, style Style) {
	positioned, ok := errors.AsType[*diag.Error](err)
	if !ok {
		positioned = diag.Errorf(diag.Pos{File: c.tool}, "%v", err)
	}
	var text strings.Builder
	position := Bold.Paint(diag.Escape(positioned.Pos.String())+":", c.colour)
	fmt.Fprintf(&text, "%s %s\n", position, style.Paint(label+diag.Escape(positioned.Message), c.colour))
	if line, marker := positioned.Excerpt(); marker != "" {
		fmt.Fprintf(&text, "  %s\n  %s\n", line, style.Paint(marker, c.colour))
	}
	for _, note := range positioned.Notes {
		fmt.Fprintf(&text, "  %s\n", diag.Escape(note))
	}
	// If standard error fails there is nowhere to say so.
	_, _ = io.WriteString(c.out, text.String())
}
