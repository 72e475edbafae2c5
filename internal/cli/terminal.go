package cli

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"unicode/utf8"

	"golang.org/x/term"

	"mappipe/internal/base/diag"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// TerminalSize returns the columns and rows of the terminal that the output goes to, or else 80 by 24.
func (j *Job) TerminalSize() (columns, rows int) {
	for _, file := range []*os.File{j.output.OSFile(), os.Stderr} {
		if columns, rows, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 && rows > 0 {
			return columns, rows
		}
	}
	return 80, 24
}

func wantsColour(file *os.File) bool {
	// The old Windows console shows escape codes as they are.
	understands := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return understands && os.Getenv("NO_COLOR") == "" && isTerminal(file)
}

// Style is a terminal's code for a colour or weight.
type Style string

// The styles, as the parameters of ANSI's "select graphic rendition" sequence.
const (
	Plain   Style = "0"
	Bold    Style = "1"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Magenta Style = "35"
)

// Paint returns text in the style, if colour is wanted.
func (s Style) Paint(text string, colour bool) string {
	if !colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// terminalEscaper filters what goes to a terminal, for the formats that carry a map's bytes as they are. It escapes
// control characters as JSON does, so that a map cannot control the terminal, and shows invalid UTF-8 as Latin-1.
type terminalEscaper struct {
	out     io.Writer
	partial []byte // the start of a character that the last write cut in two
	afterCR bool
}

func (e *terminalEscaper) Write(text []byte) (int, error) {
	var safe []byte
	rest := slices.Concat(e.partial, text)
	for utf8.FullRune(rest) {
		r, size := utf8.DecodeRune(rest)
		if size == 1 {
			r = rune(rest[0])
		}
		switch {
		case r == '\r':
			safe = append(safe, '\n')
		case r == '\n' && e.afterCR:
		case r != '\n' && r != '\t' && diag.IsControl(r):
			safe = fmt.Appendf(safe, `\u%04x`, r)
		default:
			safe = utf8.AppendRune(safe, r)
		}
		rest = rest[size:]
		e.afterCR = r == '\r'
	}
	e.partial = rest
	_, err := e.out.Write(safe)
	return len(text), err
}
