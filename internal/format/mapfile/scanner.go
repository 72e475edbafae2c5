package mapfile

import (
	"fmt"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
)

// scanner reads tokens on demand, since what a byte means depends on what the grammar expects. Tokens are slices of the
// source, so the scanner does not allocate.
//
// The first error is kept, and moves the scanner to the end of the source. So callers need not check each step, as long
// as their loops stop at the end.
type scanner struct {
	src  string
	pos  int
	last int // where the last token ended
	err  *syntaxError
	// reached is how far the source had been read when the error was found.
	reached int

	// If counts is not nil, the objects that are read are counted against their limits.
	counts *limit.Counter
	// commentsCounted is the end of the last comment that was counted, since a comment may be scanned twice.
	commentsCounted int
	// If spans is not nil, it collects the span of each value that is read.
	spans *[]span
	// If comments is not nil, it collects the comments that are skipped.
	comments *[]string
}

type syntaxError struct {
	offset  int
	message string
}

type span struct{ start, end int }

// eof is what peek returns at the end of the source. No token begins with it.
const eof = 0

func isBlank(c byte) bool   { return c <= ' ' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// stopsWord marks the bytes that always end a word.
var stopsWord = func() (table [256]bool) {
	for c := range table {
		table[c] = isBlank(byte(c)) || strings.IndexByte(`{}()[]";`, byte(c)) >= 0
	}
	return table
}()

func (s *scanner) fail(offset int, format string, args ...any) {
	if s.err == nil {
		s.err = &syntaxError{offset, fmt.Sprintf(format, args...)}
		s.reached = s.pos
	}
	s.pos = len(s.src)
}

// count adds n objects of a kind, and reports whether they are within the limit. If they are not, the scanner fails.
func (s *scanner) count(kind limit.Kind, n int) bool {
	if s.counts == nil {
		return true
	}
	err := s.counts.Add(kind, n)
	if err != nil {
		s.fail(s.pos, "by here the map has %v", err)
	}
	return err == nil
}

// unexpected fails at the next token.
func (s *scanner) unexpected(want string) {
	found := "the end of the file"
	if s.peek() != eof {
		found = diag.Quote(s.src[s.pos:max(s.wordEnd(), s.pos+1)])
		if s.src[s.pos] == '"' {
			found = "a string"
		}
	}
	s.fail(s.pos, "expected %s, found %s", want, found)
}

// peek skips blanks and comments, and returns the next token's first byte.
func (s *scanner) peek() byte {
	for s.pos < len(s.src) {
		switch c := s.src[s.pos]; {
		case isBlank(c):
			s.pos++
		case c != '/' && c != ';' && c != '#':
			return c
		case s.comment() == "" && s.err == nil:
			return c
		}
	}
	return eof
}

// comment reads the comment that begins at the current position, or returns "".
func (s *scanner) comment() string {
	rest := s.src[s.pos:]
	var length, lines int
	switch {
	case isLineComment(rest):
		length = diag.LineLength(rest)
		lines = 1
	case strings.HasPrefix(rest, "/*"):
		inner := strings.Index(rest[2:], "*/")
		if inner < 0 {
			s.pos = len(s.src)
			s.fail(s.pos-len(rest), `this comment is never closed with "*/"`)
			return ""
		}
		length = inner + 4
		lines = 1 + diag.CountLines(rest[2:2+inner])
	default:
		return ""
	}
	s.pos += length
	if s.pos > s.commentsCounted {
		s.commentsCounted = s.pos
		s.count(limit.Comments, lines)
	}
	if s.comments != nil {
		*s.comments = append(*s.comments, rest[:length])
	}
	return rest[:length]
}

func isLineComment(text string) bool {
	return text != "" && (text[0] == ';' || text[0] == '#' || strings.HasPrefix(text, "//"))
}

func (s *scanner) skipBlanks() {
	for s.pos < len(s.src) && isBlank(s.src[s.pos]) {
		s.pos++
	}
}

// accept reads one byte of punctuation, if it comes next.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	s.last = s.pos
	return true
}

func (s *scanner) expect(c byte) {
	if rest := s.src[s.pos:]; len(rest) > 1 && rest[0] == ' ' && rest[1] == c {
		s.pos += 2
		s.last = s.pos
	} else if !s.accept(c) {
		s.unexpected(`"` + string(c) + `"`)
	}
}

// endsWord reports whether a word ends at offset i.
func (s *scanner) endsWord(i int) bool {
	if i == len(s.src) || stopsWord[s.src[i]] {
		return true
	}
	return s.src[i] == '/' && i+1 < len(s.src) && (s.src[i+1] == '/' || s.src[i+1] == '*')
}

func (s *scanner) wordEnd() int {
	i := s.pos
	for !s.endsWord(i) {
		i++
	}
	return i
}

// atWord reports whether the next token is a word.
func (s *scanner) atWord() bool { return !stopsWord[s.peek()] }

// keyword reads the given word, if it comes next.
func (s *scanner) keyword(word string) bool {
	if s.peek() != word[0] || s.src[s.pos:s.wordEnd()] != word {
		return false
	}
	s.pos += len(word)
	s.last = s.pos
	return true
}

// value moves past a token of the given length that holds a value.
func (s *scanner) value(length int) string {
	start := s.pos
	s.pos += length
	s.last = s.pos
	if s.spans != nil {
		*s.spans = append(*s.spans, span{start, s.pos})
	}
	return s.src[start:s.pos]
}

func (s *scanner) number() float64 {
	s.peek()
	number, length := decimal.Scan(s.src[s.pos:])
	if length == 0 || !s.endsWord(s.pos+length) {
		s.unexpected("a number")
		return 0
	}
	s.value(length)
	return number
}

// numberRun reads enough numbers to fill dst. It has a fast path for a short integer after a single space, which is
// what most of a map consists of.
func (s *scanner) numberRun(dst []float64) {
	const maxLength = len(" -123456 ")
	src, pos := s.src, s.pos
	for k := range dst {
		if pos+maxLength <= len(src) && src[pos] == ' ' && s.spans == nil {
			text := src[pos : pos+maxLength]
			first := 1
			sign := 1
			if text[1] == '-' {
				first = 2
				sign = -1
			}
			whole, i := 0, first
			for ; i < maxLength-1 && text[i]-'0' < 10; i++ {
				whole = 10*whole + int(text[i]-'0')
			}
			if i > first && isBlank(text[i]) {
				dst[k] = float64(whole) * float64(sign)
				pos += i
				continue
			}
		}
		s.pos = pos
		dst[k] = s.number()
		pos = s.pos
	}
	if s.err == nil {
		s.pos = pos
		s.last = pos
	}
}

// numbers fills dst from a list between the two brackets.
func (s *scanner) numbers(opening byte, dst []float64, closing byte) {
	s.expect(opening)
	s.numberRun(dst)
	s.expect(closing)
}

// quoted reads the string at the current position, and returns the text between its quotes.
func (s *scanner) quoted() string {
	start := s.pos
	closing := closingQuote(s.src, s.pos+1)
	if closing-start-1 > limit.MaxToken || closing < 0 && len(s.src)-start-1 > limit.MaxToken {
		s.fail(start, "%v", limit.ErrToken)
		return ""
	}
	// A word right after the closing quote shows that the quote really opens the next string.
	if closing < 0 || !s.endsWord(closing+1) && s.src[closing+1] != '#' {
		s.fail(start, `this string has lost its closing quote, or holds a quote that is not written \"`)
		return ""
	}
	s.value(closing + 1 - start)
	return s.src[start+1 : closing]
}

// closingQuote finds the end of a string whose content begins at i, or returns -1.
func closingQuote(src string, i int) int {
	for ; i < len(src); i++ {
		switch {
		case src[i] == '"':
			return i
		case src[i] != '\\' || i+1 == len(src):
		case src[i+1] == '\\':
			i++
		case src[i+1] == '"':
			// At the end of a line, this is a Windows path that ends in a backslash, and not an escaped quote.
			if rest := strings.TrimLeft(src[i+2:], " \t}"); rest == "" || isLineEnd(rest[0]) {
				return i + 1
			}
			i++
		}
	}
	return -1
}

// texture reads a texture's name. An unquoted name runs to the next blank whatever it contains, so it may even look
// like a comment.
func (s *scanner) texture() string {
	s.skipBlanks()
	if s.pos == len(s.src) {
		s.unexpected("a texture name")
		return ""
	}
	if s.src[s.pos] == '"' {
		return unescapeTexture(s.quoted())
	}
	length := 1
	for s.pos+length < len(s.src) && !isBlank(s.src[s.pos+length]) {
		length++
	}
	if length > limit.MaxToken {
		s.fail(s.pos, "%v", limit.ErrToken)
		return ""
	}
	return s.value(length)
}

func unescapeTexture(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	name := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (text[i+1] == '\\' || text[i+1] == '"') {
			i++
		}
		name = append(name, text[i])
	}
	return string(name)
}

// restOfLine returns the comment that follows the last token on its line, and
// where that line ends. If another token follows instead, the line "ends" with
// the last token.
func (s *scanner) restOfLine() (comment string, lineEnd int) {
	i := s.last
	for i < len(s.src) && (s.src[i] == ' ' || s.src[i] == '\t') {
		i++
	}
	if rest := s.src[i:]; isLineComment(rest) {
		comment = rest[:diag.LineLength(rest)]
		i += len(comment)
	}
	switch {
	case strings.HasPrefix(s.src[i:], "\r\n"):
		return comment, i + 2
	case i == len(s.src):
		return comment, i
	case isLineEnd(s.src[i]):
		return comment, i + 1
	}
	return "", s.last
}
