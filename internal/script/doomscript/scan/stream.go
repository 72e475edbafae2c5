package scan

import (
	"fmt"
	"strings"
)

// The limits. Doom 3's own scripts are about 2 MB.
const (
	maxBytes     = 32 << 20 // of source, where a file counts each time that it is included
	maxIncludes  = 10_000
	maxOpenFiles = 64
	maxTokens    = 4_000_000 // that are drawn, with all that macros make
	maxWarnings  = 100
	// MaxDepth is how deep anything may nest.
	MaxDepth = 500
)

// Includer finds the file that an #include names, from within another.
type Includer func(from Source, path string) (Source, error)

// Stream is the tokens of some scripts, one script after another.
type Stream struct {
	Files *Files

	scripts []Source // that are yet to begin
	include Includer
	warn    func(error)
	err     error

	open    []*openFile // innermost last
	macros  map[string]*macro
	pending []Token // that come before the file's next, last first
	// pendingOnly tells that there is nothing beyond the pending tokens: they are a directive's line.
	pendingOnly bool
	end         Pos // just after the last token that came from a file

	bytes, includes, tokens, warnings, depth int
}

type openFile struct {
	scanner
	*file
	conditionals []conditional // the conditionals that it is in
}

// NewStream returns the stream of some scripts. One that an earlier one has included is left out.
func NewStream(scripts []Source, include Includer, warn func(error)) *Stream {
	return &Stream{Files: &Files{byID: map[string]*file{}}, scripts: scripts, include: include, warn: warn, macros: predefined()}
}

// Err returns the first error.
func (s *Stream) Err() error { return s.err }

// Fail ends the stream with an error, unless it has one already.
func (s *Stream) Fail(pos Pos, format string, args ...any) {
	if s.err == nil {
		s.err = s.Files.Errorf(pos, format, args...)
	}
}

// Warn reports something that does not end the stream.
func (s *Stream) Warn(pos Pos, format string, args ...any) {
	s.warnings++
	switch {
	case s.err != nil:
	case s.warnings < maxWarnings:
		s.warn(s.Files.Errorf(pos, format, args...))
	case s.warnings == maxWarnings:
		s.warn(s.Files.Errorf(pos, "%s; further warnings are not shown", fmt.Sprintf(format, args...)))
	}
}

// NextScript moves on to the next script, and reports whether there is one. The last has ended with [End].
func (s *Stream) NextScript() bool {
	for len(s.scripts) > 0 && s.err == nil {
		script := s.scripts[0]
		s.scripts = s.scripts[1:]
		if s.Files.byID[script.ID] == nil {
			isTooLarge := s.bytes+len(script.Text) > maxBytes
			if isTooLarge {
				script.Text = ""
			}
			s.pushFile(script)
			s.end = s.open[0].scanner.base
			if isTooLarge {
				s.Fail(s.end, "the script is larger than the limit of 32 MiB")
			}
			return true
		}
	}
	return false
}

func (s *Stream) pushFile(source Source) {
	f := s.Files.add(source)
	s.open = append(s.open, &openFile{scanner: scanner{text: f.Text, base: f.base}, file: f})
	s.bytes = s.bytes + len(f.Text)
}

// Next returns the next token, with macros expanded.
func (s *Stream) Next() Token {
	for {
		if t := s.nextRaw(); t.Kind != Name || !s.expand(t) {
			return t
		}
	}
}

// nextRaw returns the next token as it stands, after any directives.
func (s *Stream) nextRaw() Token {
	for s.err == nil {
		if last := len(s.pending) - 1; last >= 0 {
			t := s.pending[last]
			s.pending = s.pending[:last]
			return t
		}
		if s.pendingOnly || len(s.open) == 0 {
			break
		}
		switch t := s.scan(false); {
		case t.Kind == End:
			s.popFile()
		case t.Is("#"):
			s.directive(t)
		case s.file().isActive():
			s.end = s.file().scanner.base + Pos(s.file().offset)
			return t
		}
	}
	return Token{Pos: s.end}
}

func (s *Stream) file() *openFile { return s.open[len(s.open)-1] }

// scan returns the open file's next token.
func (s *Stream) scan(inLine bool) Token {
	f := s.file()
	t := f.next(inLine)
	if f.errMessage != "" {
		s.Fail(f.errPos, "%s", f.errMessage)
	}
	s.tokens++
	if s.tokens > maxTokens {
		s.Fail(t.Pos, "the script is longer than the limit of %d tokens", maxTokens)
	}
	if s.err != nil {
		return Token{Pos: t.Pos}
	}
	return t
}

func (s *Stream) popFile() {
	if branches := s.file().conditionals; len(branches) > 0 {
		s.Fail(branches[len(branches)-1].pos, "this has no #endif in its file")
	}
	s.open = s.open[:len(s.open)-1]
}

func (s *Stream) includeFile(path Token) {
	source, err := s.include(s.file().Source, path.Text)
	s.includes++
	switch {
	case err != nil:
		s.Fail(path.Pos, "%v", err)
	case len(s.open) == maxOpenFiles:
		s.Fail(path.Pos, "%s", s.explainDepth(source))
	case s.includes > maxIncludes, s.bytes+len(source.Text) > maxBytes:
		s.Fail(path.Pos, "the includes come to more than the limit of %d files or 32 MiB, with each counted as often as it is included", maxIncludes)
	default:
		s.pushFile(source)
	}
}

// explainDepth finds a cycle. With guards a file may well be open twice, so only the depth shows that one has no end.
func (s *Stream) explainDepth(next Source) string {
	cycle := []string{next.Name}
	for i := len(s.open) - 1; i >= 0; i-- {
		cycle = append([]string{s.open[i].Name}, cycle...)
		if s.open[i].ID == next.ID {
			return "the includes go round in a cycle: " + strings.Join(cycle, " -> ") + "; a guard with #ifndef would end it"
		}
	}
	return fmt.Sprintf("the includes nest deeper than the limit of %d", maxOpenFiles)
}
