package scan

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/diag"
)

// maxWord is the most bytes in a name or a number.
const maxWord = 1024

// scanner cuts one text into tokens.
type scanner struct {
	text string
	base Pos
	at   int
	// fault is the first error, at faultAt. After it the text has ended.
	fault   string
	faultAt Pos
}

func (s *scanner) fail(at int, message string) {
	if s.fault == "" {
		s.fault = message
		s.faultAt = s.base + Pos(at)
	}
	s.at = len(s.text)
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

// skip passes over blanks and comments, and reports whether a token follows. If
// it is to stay in the line, it stops before anything that ends that.
func (s *scanner) skip(inLine bool) bool {
	for s.at < len(s.text) {
		rest := s.text[s.at:]
		switch c := rest[0]; {
		case inLine && (c == '\n' || c == '\r'):
			return false
		case c <= ' ':
			s.at++
		case strings.HasPrefix(rest, "//"):
			s.at += diag.LineLength(rest)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				s.fail(s.at, "this comment has no end")
			} else {
				s.at += len(comment) + len("/**/")
			}
		case c == '\\' && strings.Trim(rest[1:diag.LineLength(rest)], " \t") == "":
			s.at += diag.LineLength(rest)
			if strings.HasPrefix(s.text[s.at:], "\r\n") {
				s.at++
			}
			s.at = min(s.at+1, len(s.text))
		default:
			return true
		}
	}
	return false
}

// next returns the next token, or End at the end of the text, or of the line if it is to stay in that.
func (s *scanner) next(inLine bool) Token {
	more := s.skip(inLine)
	start, t := s.at, Token{Pos: s.base + Pos(s.at)}
	switch c := s.peek(0); {
	case !more:
	case isDigit(c), c == '.' && isDigit(s.peek(1)):
		t.Kind, t.Text = Number, s.number()
	case isLetter(c):
		s.word()
		t.Kind = Name
		t.Text = s.text[start:s.at]
	case c == '"':
		t.Kind, t.Text = String, s.quoted("string")
	case c == '\'':
		t.Kind, t.Text = Vector, s.quoted("vector")
	default:
		t.Kind, t.Text = Punctuation, s.punctuation()
	}
	if len(t.Text) > maxWord && t.Kind != String {
		s.fail(start, "this is longer than the limit of 1024 characters")
	}
	if s.fault != "" {
		return Token{Pos: s.faultAt}
	}
	return t
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func (s *scanner) word() {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) {
		s.at++
	}
}

// number takes all that could belong to one, so that "1st" is a fault and not two tokens.
func (s *scanner) number() string {
	start, isHex := s.at, s.peek(0) == '0' && s.peek(1)|0x20 == 'x'
	s.word()
	if s.peek(0) == '.' {
		s.at++
		s.word()
	}
	if sign := s.peek(0); !isHex && s.text[s.at-1]|0x20 == 'e' && (sign == '-' || sign == '+') {
		s.at++
		s.word()
	}
	text := s.text[start:s.at]
	if len(text) > maxWord {
		return text
	}
	if _, ok := ParseNumber(text); !ok {
		s.fail(start, diag.Quote(text)+" is not a number")
	}
	return text
}

// pairs holds the punctuation of two characters. Some of it is only for #if.
const pairs = "&& || == != <= >= += -= *= /= %= &= |= ++ -- :: ## << >> "

func (s *scanner) punctuation() string {
	rest := s.text[s.at:]
	for i := 0; i < len(pairs) && len(rest) >= 2; i += 3 {
		if rest[:2] == pairs[i:i+2] {
			s.at += 2
			return rest[:2]
		}
	}
	if !strings.ContainsAny(rest[:1], "+-*/%&|~!<>=.:,;(){}$#?^[]") {
		_, size := utf8.DecodeRuneInString(rest)
		s.fail(s.at, "the character "+diag.Quote(rest[:size])+" has no meaning here")
		return ""
	}
	s.at++
	return rest[:1]
}

func (s *scanner) quoted(what string) string {
	start, quote := s.at, s.peek(0)
	var text []byte
	for s.at++; s.fault == ""; {
		switch c := s.peek(0); {
		case s.at == len(s.text), c == '\n', c == '\r':
			s.fail(start, "this "+what+" does not end on its line")
		case c == quote:
			s.at++
			return string(text)
		case c == '\\':
			text = append(text, s.escape())
		default:
			text = append(text, c)
			s.at = s.at + 1
		}
	}
	return ""
}

func (s *scanner) escape() byte {
	start := s.at
	digits := "0123456789"
	base := 10
	s.at++
	if i := strings.IndexByte(`nrtvbfa\'"?`, s.peek(0)); i >= 0 {
		s.at++
		return "\n\r\t\v\b\f\a\\'\"?"[i]
	}
	if s.peek(0) == 'x' {
		s.at = s.at + 1
		digits = digits + "abcdefABCDEF"
		base = 16
	}
	rest := s.text[s.at:]
	length := len(rest) - len(strings.TrimLeft(rest, digits))
	value, err := strconv.ParseUint(rest[:length], base, 8)
	s.at += length
	switch {
	case length == 0:
		s.fail(start, `this is no escape; a backslash is written \\`)
	case err != nil:
		s.fail(start, "this escape is over 255, the most that a byte holds")
	}
	return byte(value)
}
