// Package scan turns the files of a Doom 3 script into one stream of tokens.
//
// The preprocessor is not a separate pass: directives are obeyed, and macros expanded, as tokens are read. A token
// from a macro's body has the position at which the macro was used. There are no keywords, and a sign is never part
// of a number. After the first error the stream yields only [End].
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

// MaxString is the maximum length of a string, in bytes. Longer strings are truncated.
const MaxString = 127

// Token is a name, a literal or an operator, with its position.
type Token struct {
	// Text is the token as written. For a string or vector it is the text between the quotes, with escapes decoded.
	Text string
	Pos  Pos
	Kind Kind

	// from is the macro expansion that produced the token, or nil.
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

// TruncateString cuts a text to the maximum length of a string.
func TruncateString(text string) string { return text[:min(len(text), MaxString)] }
