package scan

import "mappipe/internal/base/diag"

// conditional is an #if, #ifdef or #ifndef whose #endif has not been reached.
type conditional struct {
	pos Pos
	// active is set if the current branch is compiled, and done if all later branches are to be skipped.
	active, done bool
	hadElse      bool
}

func (f *openFile) isActive() bool {
	return len(f.conditionals) == 0 || f.conditionals[len(f.conditionals)-1].active
}

var directives = []string{
	"include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "warning", "pragma",
}

func (s *Stream) directive(mark Token) {
	name := s.scan(true)
	switch {
	case name.Is("if"), name.Is("ifdef"), name.Is("ifndef"):
		f := s.file()
		f.conditionals = append(f.conditionals, conditional{pos: mark.Pos, done: !f.isActive()})
		if len(f.conditionals) > MaxDepth {
			s.Fail(mark.Pos, "conditionals nest deeper than the limit of %d", MaxDepth)
		}
		s.evalBranch(name)
	case name.Is("elif"), name.Is("else"), name.Is("endif"):
		s.nextBranch(name)
	case !s.file().isActive(), name.Is("pragma"):
		s.restOfLine()
	case name.Is("include"):
		path := s.operand(name, String, "a path in quotes")
		if s.endOfLine(name) {
			s.includeFile(path)
		}
	case name.Is("define"):
		s.define(s.operand(name, Name, "a name"))
	case name.Is("undef"):
		delete(s.macros, s.operand(name, Name, "a name").Text)
		s.endOfLine(name)
	case name.Is("error"):
		s.Fail(mark.Pos, "#error: %s", s.messageText())
	case name.Is("warning"):
		s.Warn(mark.Pos, "#warning: %s", s.messageText())
	default:
		s.Fail(mark.Pos, "there is no directive %s%s", diag.Quote("#"+name.Text), diag.Suggest(name.Text, directives))
	}
}

// nextBranch handles an #elif, #else or #endif.
func (s *Stream) nextBranch(name Token) {
	f := s.file()
	switch last := len(f.conditionals) - 1; {
	case last < 0:
		s.Fail(name.Pos, "this #%s has no #if in its file", name.Text)
	case name.Is("endif"):
		f.conditionals = f.conditionals[:last]
	case f.conditionals[last].hadElse:
		s.Fail(name.Pos, "this #%s comes after the #else", name.Text)
	default:
		s.evalBranch(name)
	}
}

// evalBranch decides whether the branch that a directive begins is active.
func (s *Stream) evalBranch(name Token) {
	f := s.file()
	b := &f.conditionals[len(f.conditionals)-1]
	b.active = false
	switch {
	case name.Is("else"):
		b.active = !b.done
		b.hadElse = true
	case b.done:
		s.restOfLine()
	case name.Is("ifdef"), name.Is("ifndef"):
		b.active = (s.macros[s.operand(name, Name, "a name").Text] != nil) == name.Is("ifdef")
		s.endOfLine(name)
	default:
		b.active = s.evalCondition(name, s.restOfLine())
	}
	b.done = b.done || b.active
}

func (s *Stream) operand(directive Token, kind Kind, what string) Token {
	t := s.scan(true)
	if t.Kind != kind {
		s.Fail(t.Pos, "#%s needs %s", directive.Text, what)
	}
	return t
}

// endOfLine checks that nothing follows a directive, and reports whether the stream is free of errors. It allows
// one semicolon, which editors and people leave there.
func (s *Stream) endOfLine(directive Token) bool {
	if rest := s.restOfLine(); len(rest) > 1 || len(rest) == 1 && !rest[0].Is(";") {
		s.Fail(rest[0].Pos, "expected the end of the line after #%s, not %s", directive.Text, rest[0])
	}
	return s.err == nil
}

func (s *Stream) restOfLine() (tokens []Token) {
	for t := s.scan(true); t.Kind != End; t = s.scan(true) {
		tokens = append(tokens, t)
	}
	return tokens
}

// messageText returns the text of an #error or #warning.
func (s *Stream) messageText() (text string) {
	const maxLength = 400
	for i, t := range s.restOfLine() {
		if i > 0 {
			text += " "
		}
		text += t.Text
		if len(text) > maxLength {
			break
		}
	}
	return diag.Shorten(text, maxLength)
}
