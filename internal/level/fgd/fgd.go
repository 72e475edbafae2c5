package fgd

import (
	"errors"
	"path/filepath"
	"strings"

	"mappipe/internal/base/diag"
)

// readFGD parses a file of this grammar:
//
//	file      = { "@include" string | class | "@" other }
//	class     = "@…Class" { attribute } "=" name [ ":" string ] [ "[" { key | port } "]" ]
//	attribute = word [ "(" … ")" ]
//	key       = word "(" type ")" { "readonly" | "report" } fields [ "=" "[" { value fields } "]" ]
//	port      = ( "input" | "output" ) word "(" type ")" fields
//	fields    = { ":" [ value ] }
func (l *loader) readFGD(s *scanner) error {
	for s.peek() != 0 {
		if s.peek() != '@' {
			s.unexpected("a directive or a class, such as " + classMarks)
			break
		}
		start := s.pos
		switch directive := strings.ToLower(s.word()); {
		case directive == "@include":
			if err := l.include(s, start); err != nil {
				return err
			}
		case strings.HasSuffix(directive, "class"):
			l.classes = append(l.classes, s.class(directive))
		default:
			for s.peek() != 0 && s.peek() != '@' {
				s.skip()
			}
		}
	}
	return s.err()
}

func (l *loader) include(s *scanner, start int) error {
	name := filepath.FromSlash(strings.ReplaceAll(s.value(), `\`, "/"))
	switch {
	case name == "":
		s.unexpected("the name of a file")
	case len(l.seen) >= maxFiles:
		s.fail(start, "more than the limit of %d files are included", maxFiles)
	default:
		l.included = true
		err := l.load(filepath.Join(filepath.Dir(s.file), name))
		if located, isDiag := errors.AsType[*diag.Error](err); !isDiag || located.Line > 0 {
			return err
		}
		s.fail(start, "%v", err)
	}
	return s.err()
}

func (s *scanner) newClass() *Class {
	s.count(itemsPerClass)
	return &Class{Keys: map[string]Key{}, source: s, offset: s.pos}
}

func (s *scanner) class(directive string) *Class {
	c := s.newClass()
	c.Brush = directive == "@solidclass"
	c.Point = !c.Brush && directive != "@baseclass"
	for s.failure == nil && !s.accept('=') {
		if s.peek() == '@' {
			s.unexpected(`"=" and the name of the class`)
		}
		switch attribute := strings.ToLower(s.name(`"=" and the name of the class`)); {
		case s.peek() != '(':
		case attribute == "base":
			c.bases = append(c.bases, s.list()...)
		case attribute == "size":
			c.Size = boxOf(s.list())
		default:
			s.skip()
		}
	}
	c.Name = s.name("the name of the class")
	s.fields()
	if s.accept('[') {
		for s.failure == nil && !s.accept(']') {
			s.key(c)
		}
	}
	return c
}

func (s *scanner) key(c *Class) {
	if s.peek() == '@' {
		s.unexpected(`"]" to end the class ` + diag.Quote(c.Name))
	}
	s.count(1)
	name := s.name(`a key, or "]" to end the class`)
	isPort := s.peek() != '(' && (strings.EqualFold(name, "input") || strings.EqualFold(name, "output"))
	if isPort {
		ports := &c.Outputs
		if strings.EqualFold(name, "input") {
			ports = &c.Inputs
		}
		*ports = append(*ports, s.name("the name of an "+strings.ToLower(name)))
	}
	if s.peek() != '(' {
		s.unexpected("the type of " + diag.Quote(name) + " in parentheses")
	}
	key := Key{Type: strings.ToLower(strings.Join(s.list(), " "))}
	for s.skipModifier() {
	}
	key.Default = s.fields()
	if s.accept('=') {
		for s.expect('['); s.failure == nil && !s.accept(']'); s.fields() {
			if next := s.peek(); next == 0 || next == '@' || strings.IndexByte(punctuation, next) >= 0 {
				s.unexpected(`a choice, or "]" to end the list`)
			}
			key.Choices = append(key.Choices, s.value())
			s.count(1)
		}
	}
	if !isPort {
		c.Keys[name] = key
	}
}

// skipModifier passes over "readonly" or "report", unless that is the next key's name.
func (s *scanner) skipModifier() bool {
	start := s.pos
	if word := strings.ToLower(s.word()); (word == "readonly" || word == "report") && s.peek() != '(' {
		return true
	}
	if s.failure == nil {
		s.pos = start
	}
	return false
}

// fields reads a label, a default and help, and returns the default. The last field may be empty, so a word that
// turns out to begin the next key is put back.
func (s *scanner) fields() (defaultValue string) {
	const defaultField = 1
	for i := 0; s.accept(':'); i++ {
		isWord := s.peek() != '"'
		start := s.pos
		value := s.value()
		word := strings.ToLower(value)
		if isWord && s.failure == nil &&
			(s.peek() == '(' || word == "input" || word == "output" || strings.HasPrefix(word, "@")) {
			s.pos = start
			break
		}
		if i == defaultField {
			defaultValue = value
		}
	}
	return defaultValue
}
