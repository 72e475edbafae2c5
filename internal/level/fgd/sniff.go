package fgd

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Extensions lists the extensions of definition files.
var Extensions = []string{".fgd", ".def", ".ent"}

// HasExtension reports whether a path ends in one of [Extensions], in any letter case.
func HasExtension(path string) bool {
	return slices.Contains(Extensions, strings.ToLower(filepath.Ext(path)))
}

// classMarks names, for messages, how a class begins in each format.
const classMarks = `an FGD's "@PointClass", a DEF's "/*QUAKED", Doom 3's "entityDef" or Radiant's "<point>"`

// entityDefLine finds a line that begins an entityDef.
var entityDefLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[\r\n}])[ \t\x{feff}]*entityDef\s+[^\s{]+\s*(?:\{|//|/\*)`)
})

// IsXML reports whether a text begins as Radiant's definitions do, and not as a compiled level's .ent file.
func IsXML(text string) bool { return (&scanner{text: text, end: len(text)}).peek() == '<' }

// readText tells the format of a file from its text, and reads it.
func (l *loader) readText(path, text string) error {
	s := &scanner{file: path, text: text, end: len(text), items: &l.items}
	first := s.peek()
	isQuaked := strings.Contains(text, quaked) && !strings.EqualFold(filepath.Ext(path), ".fgd")
	switch {
	case first == '<':
		return l.readENT(s)
	case isQuaked && (first == '@' || !entityDefLine().MatchString(text)):
		return l.readDEF(path, text)
	case first == '{':
		return s.errorAt(s.pos, "this is a map or a compiled level's entities, and not the definitions of their classes")
	case first != '@' && startsWithDeclaration(*s):
		return l.readEntityDefs(s)
	}
	return l.readFGD(s)
}

// startsWithDeclaration reports whether a copy of a scanner finds one of Doom 3's declarations, or only comments.
func startsWithDeclaration(s scanner) bool {
	d := declScanner{&s}
	if d.next() == 0 {
		return true
	}
	kind := d.token()
	if d.next() == '{' {
		// The word "entityDef" may be left out. But then a VMF begins in the same way, so the name must decide.
		return strings.EqualFold(filepath.Ext(s.file), ".def") || entityDefLine().MatchString(s.text)
	}
	d.token()
	return strings.EqualFold(kind, "entityDef") || d.next() == '{' || entityDefLine().MatchString(s.text)
}
