package fgd

import "strings"

// declScanner reads the tokens of Doom 3's declarations: braces, strings and words. Unlike an FGD they have block
// comments, and their words may hold punctuation.
type declScanner struct{ *scanner }

// next passes over blanks and comments, and returns the next byte, or 0 at the end.
func (d declScanner) next() byte {
	for d.peek() == '/' && strings.HasPrefix(d.text[d.pos:], "/*") {
		d.skipComment("/*", "*/")
	}
	return d.peek()
}

// token returns the next brace, string or word, or "" at the end.
func (d declScanner) token() string {
	first := d.next()
	start := d.pos
	switch first {
	case '"':
		return d.joinedString()
	case '{', '}':
		d.pos++
	default:
		for d.pos < d.end && !endsDeclWord(d.text[d.pos:]) {
			d.pos++
		}
	}
	return d.text[start:d.pos]
}

func endsDeclWord(rest string) bool {
	return rest[0] <= ' ' || strings.IndexByte(`"{}`, rest[0]) >= 0 ||
		strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*")
}

// joinedString returns the next string, with those that backslashes join to it.
func (d declScanner) joinedString() string {
	var joined strings.Builder
	for {
		start := d.pos
		part := d.quotedWithEscapes()
		if strings.ContainsAny(part, "\r\n") {
			d.fail(start, "this string has no closing quote on its line")
		}
		joined.WriteString(part)
		if d.next() != '\\' {
			return joined.String()
		}
		d.pos++
		if d.next() != '"' {
			return joined.String()
		}
	}
}

// quotedWithEscapes returns the next string. The game knows no escapes, so a path may end in a backslash. But files
// that only editors read have \" in their help, which shows by the word that runs on from the quote.
func (d declScanner) quotedWithEscapes() string {
	start := d.pos
	content := d.quoted()
	if !strings.HasSuffix(content, `\`) || d.pos == d.end || endsDeclWord(d.text[d.pos:]) || d.text[d.pos] == '\\' {
		return content
	}
	for strings.HasSuffix(content, `\`) {
		// The escaped quote opens the next piece.
		d.pos--
		content = d.quoted()
	}
	if d.failure != nil {
		return ""
	}
	return strings.ReplaceAll(d.text[start+1:d.pos-1], `\"`, `"`)
}

// skipBlock passes over the braces that come next, with all that is in them. A block that is never closed takes the
// rest of its file and is no error, as in the game, one of whose own files has such a block.
func (d declScanner) skipBlock() {
	for depth := 0; ; {
		switch d.next() {
		case 0:
			return
		case '{':
			depth++
		case '}':
			depth--
		}
		d.token()
		if depth == 0 {
			return
		}
	}
}
