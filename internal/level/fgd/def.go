package fgd

import (
	"regexp"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
)

// quaked is the word with which a comment defines a class in a DEF. Everything else in a DEF is ignored.
const quaked = "QUAKED"

// quakedLine finds the word QUAKED in a comment: straight after the comment's opening, or else after a banner.
// After a banner the word must be followed by a name and a colour, since game code has banners that contain it.
var quakedLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/\*(QUAKED)|(?:^|[\r\n])[ \t/*=#~_-]*(QUAKED)[ \t]+[^\s(]+[ \t]*\(`)
})

// readDEF reads each comment of the form:
//
//	"/*" [ banner ] quaked name [ "(" colour ")" ( "?" | "(" corner ")" "(" corner ")" ) { flag } ]
//	[ "{" { word … ";" } "}" ] free text "*/"
func (l *loader) readDEF(path, text string) error {
	for pos := 0; ; {
		skipped := strings.Index(text[pos:], "/*")
		if skipped < 0 {
			return nil
		}
		opening := pos + skipped
		body, _, isClosed := strings.Cut(text[opening+len("/*"):], "*/")
		pos = opening + len("/*") + len(body)
		found := quakedLine().FindStringSubmatchIndex(text[opening:pos])
		if found == nil {
			continue
		}
		if !isClosed {
			return diag.At(path, text, opening, `this comment has no "*/"`)
		}
		// One of the two groups has matched, and the other ends at -1.
		start := opening + max(found[3], found[5])
		s := &scanner{file: path, text: text, pos: start, end: pos, items: &l.items}
		if header := strings.IndexAny(text[start:pos], "\r\n"); header >= 0 {
			s.end = start + header
		}
		c := s.header()
		if s.failure != nil {
			return s.err()
		}
		s.pos = s.end
		s.end = pos
		s.block(c)
		if l.items > maxItems {
			return s.errorAt(start, tooManyItems())
		}
		l.classes = append(l.classes, c)
	}
}

func (s *scanner) header() *Class {
	c := s.newClass()
	c.Name = s.name("the name of the class")
	c.Open = true
	if s.peek() != '(' {
		return c
	}
	s.list()
	c.Brush = s.peek() != '('
	if c.Brush {
		return c
	}
	corners := s.list()
	if s.peek() == '(' {
		c.Size = boxOf(append(corners, s.list()...))
	}
	c.Point = true
	return c
}

// block reads a class's bases and choices. What looks like a block may be free text, so nothing in a block is an
// error.
func (s *scanner) block(c *Class) {
	if !s.accept('{') {
		return
	}
	for s.peek() != 0 && s.peek() != '}' {
		switch word := s.word(); {
		case word == "base" && s.peek() == '(':
			c.bases = append(c.bases, s.list()...)
		case word == "choice":
			c.Keys[s.value()] = Key{Type: "choices"}
			s.count(1)
		case word == "":
			s.skip()
		}
	}
}
