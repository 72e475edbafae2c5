package diag

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// CommandGuard is a writer that filters the log of a CI job, so that no text from a map or a script is taken for
// a command to the job's runner. GitHub's runner obeys a line that begins with "::" after any blanks, and "##["
// anywhere in a line. Azure's runner obeys "##vso[". The guard writes the last character of each prefix as a
// JSON escape.
type CommandGuard struct {
	Out io.Writer
	// AllowsCommands lets a line begin with "::", for a writer that makes commands itself.
	AllowsCommands bool

	nonBlanks int    // how many non-blank characters the current line has
	recent    []byte // the last bytes that were written
}

// maxPrefixLength is the maximum number of bytes before the bracket of a command.
const maxPrefixLength = len("##vso")

func (g *CommandGuard) Write(text []byte) (int, error) {
	safe := make([]byte, 0, len(g.recent)+len(text))
	safe = append(safe, g.recent...)
	for _, c := range text {
		if g.completesCommand(safe, c) {
			safe = fmt.Appendf(safe, `\u%04x`, c)
		} else {
			safe = append(safe, c)
		}
		switch {
		case c == '\n', c == '\r':
			g.nonBlanks = 0
		case c > ' ' && c < utf8.RuneSelf:
			// The runner trims Unicode's blanks too, so no character beyond ASCII counts as non-blank.
			g.nonBlanks++
		}
	}
	_, err := g.Out.Write(safe[len(g.recent):])
	g.recent = append(g.recent[:0], safe[max(len(safe)-maxPrefixLength, 0):]...)
	return len(text), err
}

func (g *CommandGuard) completesCommand(before []byte, c byte) bool {
	if c != ':' && c != '[' {
		return false
	}
	tail := string(before[max(len(before)-maxPrefixLength, 0):])
	if c == ':' {
		return !g.AllowsCommands && g.nonBlanks == 1 && strings.HasSuffix(tail, ":")
	}
	return strings.HasSuffix(tail, "##") || strings.EqualFold(tail, "##vso")
}
