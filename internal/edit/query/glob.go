package query

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// glob compiles a glob: * for any text, including slashes and line ends, ? for one character, and [a-z] or [!a-z] for
// a character of a set. A backslash escapes any of *?[]\. Before any other character it stands for itself, as in a
// Windows path.
func (p *parser) glob(glob token, ignoreCase bool) (*regexp.Regexp, error) {
	var out strings.Builder
	if ignoreCase {
		out.WriteString("(?i)")
	}
	out.WriteString("(?s)^")
	for i := 0; i < len(glob.text); {
		rest := glob.text[i:]
		_, size := utf8.DecodeRuneInString(rest)
		switch {
		case rest[0] == '*':
			out.WriteString("(.*)")
		case rest[0] == '?':
			out.WriteString(".")
		case rest[0] == '[':
			set, length := characterSet(rest)
			if length == 0 {
				return nil, p.errorAt(glob.offset+i, `this "[" is never closed; write \[ for the character`)
			}
			out.WriteString(set)
			size = length
		case rest[0] == '\\' && len(rest) > 1 && strings.IndexByte(`*?[]\`, rest[1]) >= 0:
			out.WriteString(rest[:2])
			size = 2
		default:
			out.WriteString(regexp.QuoteMeta(rest[:size]))
		}
		i += size
	}
	pattern, err := regexp.Compile(out.String() + "$")
	if err != nil {
		return nil, p.errorAt(glob.offset, "this glob has a range that runs backwards, or is not UTF-8")
	}
	return pattern, nil
}

// CompileGlob compiles a glob to a regular expression that ignores case. The expression has a group for each star.
func CompileGlob(text string) (*regexp.Regexp, error) {
	p := parser{text: text}
	return p.glob(token{text: text}, true)
}

// characterSet translates the character set at the start of text, and returns its length, or 0 if it is not closed.
func characterSet(text string) (set string, length int) {
	set, first := "[", 1
	if strings.HasPrefix(text, "[!") || strings.HasPrefix(text, "[^") {
		set = "[^"
		first = 2
	}
	// The first member may be a bracket.
	end := strings.IndexByte(text[min(first+1, len(text)):], ']')
	if end < 0 {
		return "", 0
	}
	end += first + 1
	return set + regexp.QuoteMeta(text[first:end]) + "]", end + 1
}
