// Package diag builds messages for people. Positions and text from an input go in. Out come errors that carry
// their position and source line, escaped text that cannot control a terminal, and suggestions for typos.
package diag

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Pos is a position in an input. Lines and columns count from 1, columns in characters; 0 means unknown.
type Pos struct {
	File   string
	Line   int
	Column int
}

// maxPathLength is the maximum number of characters shown of a file's name. A JSON record can supply a name of
// any length.
const maxPathLength = 1024

// String gives "file:line:column", or the file alone if the line is unknown.
// An unknown column reads 1, since editors parse only the full form.
func (p Pos) String() string {
	if p.Line == 0 {
		return Shorten(p.File, maxPathLength)
	}
	return fmt.Sprintf("%s:%d:%d", Shorten(p.File, maxPathLength), p.Line, max(p.Column, 1))
}

// Brief gives "file:line", for the middle of a message.
func (p Pos) Brief() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Error is an error at a position in an input.
type Error struct {
	Pos
	Message string
	// Source is the text of the line, if it should be shown with a marker.
	Source string
	// Notes are further lines, such as a script's call stack.
	Notes []string
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Message }

// WithoutPos returns the text of an error without its position, so that one fault reads the same on any line.
func WithoutPos(err error) string {
	if positioned, ok := errors.AsType[*Error](err); ok {
		return positioned.Message
	}
	return err.Error()
}

// Errorf returns an error at pos.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// At returns an error at a byte offset in text, the content of file.
func At(file, text string, offset int, format string, args ...any) *Error {
	offset = min(max(offset, 0), len(text))
	start := strings.LastIndexAny(text[:offset], "\r\n") + 1
	end := offset + LineLength(text[offset:])
	pos := Pos{file, 1 + CountLines(text[:start]), 1 + utf8.RuneCountInString(text[start:offset])}
	err := Errorf(pos, format, args...)
	err.Source = text[start:end]
	return err
}

// CountLines counts the line ends in text: LF, CRLF and lone CR.
func CountLines(text string) int {
	n := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		n += returns - strings.Count(text, "\r\n")
	}
	return n
}

// LineLength returns the length in bytes of the first line of text, without its line end.
func LineLength(text string) int {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return len(text)
}

// LineEnd returns the line end with which text ends, or "".
func LineEnd(text string) string {
	return text[len(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")):]
}

func charLength(text string) int {
	_, length := utf8.DecodeRuneInString(text)
	return length
}

// excerptRadius is how many characters an excerpt shows on each side of its marker.
const excerptRadius = 60

// Excerpt returns the source line, safe to print, and a line with a marker
// under the error's column. Both are empty if the error has no source.
func (e *Error) Excerpt() (line, marker string) {
	if e.Source == "" {
		return "", ""
	}
	// The line may be the whole of a large file, so only the part that is shown is copied.
	from, at := 0, 0
	for count := 0; count < e.Column-1 && at < len(e.Source); count++ {
		at += charLength(e.Source[at:])
		if count >= excerptRadius {
			from += charLength(e.Source[from:])
		}
	}
	show := func(text string) string { return Escape(strings.ReplaceAll(text, "\t", " ")) }
	before := show(e.Source[from:at])
	after := show(Shorten(e.Source[at:], excerptRadius))
	if from > 0 {
		before = "..." + before
	}
	return before + after, strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
}
