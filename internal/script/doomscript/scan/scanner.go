package scan

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/diag"
)

// maxTokenLength is the maximum length of a name or a number, in bytes.
const maxTokenLength = 1024

// scanner splits one text into tokens.
type scanner struct {
	text   string
	base   Pos
	offset int
	// errMessage is the first error, which is at errPos. After an error the scanner is at the end of the text.
	errMessage string
	errPos     Pos
}

func (s *scanner) fail(at int, message string) {
	if s.errMessage == "" {
		s.errMessage = message
		s.errPos = s.base + Pos(at)
	}
	s.offset = len(s.text)
}

func (s *scanner) peek(ahead int) byte {
	if s.offset+ahead < len(s.text) {
		return s.text[s.offset+ahead]
	}
	return 0
}

// skip passes over white space and comments, and reports whether a token follows. With inLine set, it stops at the
// end of the line.
func (s *scanner) skip(inLine bool) bool {
	for s.offset < len(s.text) {
		rest := s.text[s.offset:]
		switch c := rest[0]; {
		case inLine && (c == '\n' || c == '\r'):
			return false
		case c <= ' ':
			s.offset++
		case strings.HasPrefix(rest, "//"):
			s.offset += diag.LineLength(rest)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				s.fail(s.offset, "this comment has no end")
			} else {
				s.offset += len(comment) + len("/**/")
			}
		case c == '\\' && strings.Trim(rest[1:diag.LineLength(rest)], " \t") == "":
			s.offset += diag.LineLength(rest)
			if strings.HasPrefix(s.text[s.offset:], "\r\n") {
				s.offset++
			}
			s.offset = min(s.offset+1, len(s.text))
		default:
			return true
		}
	}
	return false
}

// next returns the next token. It returns End at the end of the text or, with inLine set, at the end of the line.
func (s *scanner) next(inLine bool) Token {
	more := s.skip(inLine)
	start := s.offset
	t := Token{Pos: s.base + Pos(s.offset)}
	switch c := s.peek(0); {
	case !more:
	case isDigit(c), c == '.' && isDigit(s.peek(1)):
		t.Kind = Number
		t.Text = s.number()
	case isLetter(c):
		s.word()
		t.Kind = Name
		t.Text = s.text[start:s.offset]
	case c == '"':
		t.Kind = String
		t.Text = s.quoted("string")
	case c == '\'':
		t.Kind = Vector
		t.Text = s.quoted("vector")
	default:
		t.Kind = Punctuation
		t.Text = s.punctuation()
	}
	if len(t.Text) > maxTokenLength && t.Kind != String {
		s.fail(start, "this is longer than the limit of 1024 characters")
	}
	if s.errMessage != "" {
		return Token{Pos: s.errPos}
	}
	return t
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func (s *scanner) word() {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) {
		s.offset++
	}
}

// number scans every character that could belong to a number, so that "1st" is an error and not two tokens.
func (s *scanner) number() string {
	start := s.offset
	isHex := s.peek(0) == '0' && s.peek(1)|0x20 == 'x'
	s.word()
	if s.peek(0) == '.' {
		s.offset++
		s.word()
	}
	if sign := s.peek(0); !isHex && s.text[s.offset-1]|0x20 == 'e' && (sign == '-' || sign == '+') {
		s.offset++
		s.word()
	}
	text := s.text[start:s.offset]
	if len(text) > maxTokenLength {
		return text
	}
	if _, ok := ParseNumber(text); !ok {
		s.fail(start, diag.Quote(text)+" is not a number")
	}
	return text
}

// twoCharPunctuation lists the operators of two characters. Some of them are valid only in an #if.
const twoCharPunctuation = "&& || == != <= >= += -= *= /= %= &= |= ++ -- :: ## << >> "

func (s *scanner) punctuation() string {
	rest := s.text[s.offset:]
	for i := 0; i < len(twoCharPunctuation) && len(rest) >= 2; i += 3 {
		if rest[:2] == twoCharPunctuation[i:i+2] {
			s.offset += 2
			return rest[:2]
		}
	}
	if !strings.ContainsAny(rest[:1], "+-*/%&|~!<>=.:,;(){}$#?^[]") {
		_, size := utf8.DecodeRuneInString(rest)
		s.fail(s.offset, "the character "+diag.Quote(rest[:size])+" has no meaning here")
		return ""
	}
	s.offset++
	return rest[:1]
}

func (s *scanner) quoted(what string) string {
	start, quote := s.offset, s.peek(0)
	var text []byte
	s.offset++
	for s.errMessage == "" {
		switch c := s.peek(0); {
		case s.offset == len(s.text), c == '\n', c == '\r':
			s.fail(start, "this "+what+" does not end on its line")
		case c == quote:
			s.offset++
			return string(text)
		case c == '\\':
			text = append(text, s.escape())
		default:
			text = append(text, c)
			s.offset++
		}
	}
	return ""
}

func (s *scanner) escape() byte {
	start := s.offset
	digits := "0123456789"
	base := 10
	s.offset++
	if i := strings.IndexByte(`nrtvbfa\'"?`, s.peek(0)); i >= 0 {
		s.offset++
		return "\n\r\t\v\b\f\a\\'\"?"[i]
	}
	if s.peek(0) == 'x' {
		s.offset++
		digits += "abcdefABCDEF"
		base = 16
	}
	rest := s.text[s.offset:]
	length := len(rest) - len(strings.TrimLeft(rest, digits))
	value, err := strconv.ParseUint(rest[:length], base, 8)
	s.offset += length
	switch {
	case length == 0:
		s.fail(start, `this is no escape; a backslash is written \\`)
	case err != nil:
		s.fail(start, "this escape is over 255, the most that a byte holds")
	}
	return byte(value)
}
