package defs

import (
	"strings"

	"mappipe/internal/diag"
)

// quaked begins the comment that defines a class in a DEF. All else there is ignored.
const quaked = "/*QUAKED"

// readDEF reads each comment of the form:
//
//	quaked name [ "(" colour ")" ( "?" | "(" corner ")" "(" corner ")" ) { flag } ]
//	[ "{" { word … ";" } "}" ] free text "*/"
func (l *loader) readDEF(path, text string) error {
	for pos := 0; ; {
		skipped := strings.Index(text[pos:], quaked)
		if skipped < 0 {
			return nil
		}
		start := pos + skipped + len(quaked)
		length := strings.Index(text[start:], "*/")
		if length < 0 {
			return diag.At(path, text, pos+skipped, `this comment has no "*/"`)
		}
		pos = start + length
		s := &scanner{file: path, text: text, pos: start, end: pos, items: &l.items}
		if header := strings.IndexAny(text[start:pos], "\r\n"); header >= 0 {
			s.end = start + header
		}
		c := s.header()
		if s.fault != nil {
			return s.err()
		}
		s.pos, s.end = s.end, pos
		if s.block(c); l.items > maxItems {
			return s.errorAt(start, tooManyItems())
		}
		l.classes = append(l.classes, c)
	}
}

func (s *scanner) header() *Class {
	c := s.newClass()
	c.Name, c.Open = s.name("the name of the class"), true
	if s.peek() != '(' {
		return c
	}
	s.list()
	if c.Brush = s.peek() != '('; c.Brush {
		return c
	}
	corners := s.list()
	if s.peek() == '(' {
		c.Size = boxOf(append(corners, s.list()...))
	}
	c.Point = true
	return c
}

// block reads a class's bases and choices. What looks like a block may be free
// text, so nothing in it is a fault.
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
