// Package scan turns the files of a Doom 3 script into one stream of tokens.
//
// The preprocessor is no pass of its own: directives are obeyed, and macros
// expanded, as tokens are drawn. A token from a macro's body has the place at
// which the macro was used. There are no keywords, and a sign is never part of a
// number. After the first error the stream yields only [End].
//
// The work on any input is bounded: see the limits in stream.go.
package scan

import "mappipe/internal/base/diag"

// Kind is a kind of token.
type Kind uint8

// The kinds of token.
const (
	End Kind = iota
	Name
	Number
	String
	Vector
	Punctuation
)

// MaxString is how many bytes a string holds. What is longer is cut there.
const MaxString = 127

// Token is a word of the language.
type Token struct {
	// Text is as written, but for a string or vector it is what the quotes hold, with no escapes.
	Text string
	Pos  Pos
	Kind Kind

	// from is the expansion that made it, or nil.
	from *expansion
}

// Is reports whether the token is this name or punctuation.
func (t Token) Is(text string) bool {
	return t.Text == text && (t.Kind == Name || t.Kind == Punctuation)
}

// String names the token in a message.
func (t Token) String() string {
	switch t.Kind {
	case End:
		return "the end"
	case String:
		return "the string " + diag.Quote(t.Text)
	case Vector:
		return "a vector"
	}
	return diag.Quote(t.Text)
}

// TruncateString returns as much of a text as a string holds.
func TruncateString(text string) string { return text[:min(len(text), MaxString)] }
