package fgd

import (
	"fmt"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// scanner reads the tokens of an FGD, and of a DEF's headers. The other readers build on it. It keeps its first error,
// and after an error it is at the end of its text.
type scanner struct {
	file, text string
	pos, end   int
	failure    *syntaxError
	// items counts the classes, keys, choices and words of lists in all files.
	items *int
}

// syntaxError is an error with only a byte offset. Finding its line takes time and is put off, since many errors
// in a DEF are ignored.
type syntaxError struct {
	offset  int
	message string
}

func (s *scanner) errorAt(offset int, message string) error {
	return diag.At(s.file, s.text, offset, "%s", message)
}

func (s *scanner) err() error {
	if s.failure == nil {
		return nil
	}
	return s.errorAt(s.failure.offset, s.failure.message)
}

// count adds to the total of items, and fails if the total exceeds maxItems.
func (s *scanner) count(items int) {
	*s.items += items
	if *s.items > maxItems {
		s.fail(s.pos, "%s", tooManyItems())
	}
}

const punctuation = `()[]=:,{};`

func (s *scanner) fail(at int, format string, args ...any) {
	if s.failure == nil {
		s.failure = &syntaxError{at, fmt.Sprintf(format, args...)}
	}
	s.pos = s.end
}

func (s *scanner) unexpected(what string) {
	found := "the end"
	if s.peek() != 0 {
		rest := s.text[s.pos:s.end]
		found = diag.Quote(rest[:max(wordLength(rest), 1)])
	}
	s.fail(s.pos, "expected %s, but found %s", what, found)
}

// peek passes over blanks and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.pos < s.end {
		switch rest := s.text[s.pos:s.end]; {
		case rest[0] <= ' ':
			s.pos++
		case strings.HasPrefix(rest, level.ByteOrderMark):
			// Files that are concatenated leave byte order marks in the middle.
			s.pos += len(level.ByteOrderMark)
		case strings.HasPrefix(rest, "//"):
			s.pos += diag.LineLength(rest)
		default:
			return rest[0]
		}
	}
	return 0
}

// skipComment passes over the comment that comes next, which has the given marks.
func (s *scanner) skipComment(opening, closing string) {
	body, _, isClosed := strings.Cut(s.text[s.pos+len(opening):s.end], closing)
	if !isClosed {
		s.fail(s.pos, "this comment has no %q", closing)
		return
	}
	s.pos += len(opening) + len(body) + len(closing)
}

func (s *scanner) accept(mark byte) bool {
	if s.peek() != mark {
		return false
	}
	s.pos++
	return true
}

func (s *scanner) expect(mark byte) {
	if !s.accept(mark) {
		s.unexpected(`"` + string(mark) + `"`)
	}
}

func wordLength(text string) int {
	for i := range len(text) {
		c := text[i]
		if c <= ' ' || c == '"' || strings.IndexByte(punctuation, c) >= 0 || strings.HasPrefix(text[i:], "//") {
			return i
		}
	}
	return len(text)
}

// word returns the next token if it is a word, and else "".
func (s *scanner) word() string {
	s.peek()
	start := s.pos
	s.pos += wordLength(s.text[start:s.end])
	return s.text[start:s.pos]
}

// name returns the next token, which must be a word.
func (s *scanner) name(what string) string {
	word := s.word()
	if word == "" {
		s.unexpected(what)
	}
	return word
}

// value returns a word or a string. Of strings that are joined by "+" it returns only the first.
func (s *scanner) value() string {
	if s.peek() != '"' {
		return s.word()
	}
	first := s.quoted()
	for s.accept('+') && s.peek() == '"' {
		s.quoted()
	}
	return first
}

func (s *scanner) quoted() string {
	content, _, closed := strings.Cut(s.text[s.pos+1:s.end], `"`)
	if !closed {
		s.fail(s.pos, "this string has no closing quote")
		return ""
	}
	s.pos += len(content) + 2
	return content
}

// skip passes over a token. If the token is an opening bracket, it passes over everything up to the closing
// bracket.
func (s *scanner) skip() {
	s.peek()
	for start, depth := s.pos, 0; ; {
		switch next := s.peek(); {
		case next == 0 && depth > 0:
			s.fail(start, "this bracket is never closed")
			return
		case next == 0:
		case next == '"':
			s.quoted()
		case s.word() != "":
		case next == '(' || next == '[':
			s.pos++
			depth++
		case next == ')' || next == ']':
			s.pos++
			depth--
		default:
			s.pos++
		}
		if depth <= 0 {
			return
		}
	}
}

// list returns the words and strings in the parentheses that come next.
func (s *scanner) list() (items []string) {
	start := s.pos
	for s.expect('('); !s.accept(')'); {
		switch next := s.peek(); {
		case next == 0:
			s.fail(start, "this bracket is never closed")
			return nil
		case strings.IndexByte(punctuation, next) >= 0:
			s.skip()
		default:
			items = append(items, s.value())
			s.count(1)
		}
	}
	return items
}

// boxOf returns the box that six numbers give by its corners, or three numbers by its size, or else nil.
func boxOf(words []string) *geom.Box {
	var corners [2]geom.Vec
	if len(words) != 3 && len(words) != 6 {
		return nil
	}
	for i, word := range words {
		number, ok := decimal.Parse(word)
		if !ok {
			return nil
		}
		corners[i/3][i%3] = number
	}
	if len(words) == 3 {
		return new(geom.BoxAround(corners[0].Mul(-0.5), corners[0].Mul(0.5)))
	}
	return new(geom.BoxAround(corners[:]...))
}
