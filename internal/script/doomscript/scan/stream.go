package scan

import (
	"fmt"
	"strings"
)

// The limits on a script's source. Doom 3's own scripts are about 2 MB.
const (
	maxBytes     = 32 << 20 // a file counts each time that it is included
	maxIncludes  = 10_000
	maxOpenFiles = 64
	maxTokens    = 4_000_000 // includes the tokens that macros produce
	maxWarnings  = 100
	// MaxDepth limits the nesting of conditionals, macros, blocks and expressions.
	MaxDepth = 500
)

// Includer returns the file that an #include names, given the file that holds the #include.
type Includer func(from Source, path string) (Source, error)

// Stream is the preprocessed tokens of several scripts, one script after another.
type Stream struct {
	Files *Files

	scripts []Source // the scripts that have not been started
	include Includer
	warn    func(error)
	err     error

	open    []*openFile // innermost last
	macros  map[string]*macro
	pending []Token // a stack of tokens that come before the file's next token
	// pendingOnly is set while the pending tokens are a directive's line, so that the stream ends after them.
	pendingOnly bool
	end         Pos // just after the last token that came from a file

	bytes, includes, tokens, warnings, depth int
}

type openFile struct {
	scanner
	*file
	conditionals []conditional // the open conditionals, innermost last
}

// NewStream returns a stream of scripts. It skips a script that an earlier script has included.
func NewStream(scripts []Source, include Includer, warn func(error)) *Stream {
	return &Stream{
		Files:   &Files{byID: map[string]*file{}},
		scripts: scripts,
		include: include,
		warn:    warn,
		macros:  predefined(),
	}
}

// Err returns the first error.
func (s *Stream) Err() error { return s.err }

// Fail ends the stream with an error, unless the stream has already failed.
func (s *Stream) Fail(pos Pos, format string, args ...any) {
	if s.err == nil {
		s.err = s.Files.Errorf(pos, format, args...)
	}
}

// Warn reports a problem that does not end the stream.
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

// NextScript starts the next script, and reports false if there are no more. The previous script must have been
// read up to its [End].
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
	s.bytes += len(f.Text)
}

// Next returns the next token, with macros expanded.
func (s *Stream) Next() Token {
	for {
		t := s.nextRaw()
		if t.Kind != Name || !s.expand(t) {
			return t
		}
	}
}

// nextRaw returns the next token without expanding it. It obeys the directives that come before the token.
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
		const format = "the includes come to more than the limit of %d files or 32 MiB, " +
			"with each counted as often as it is included"
		s.Fail(path.Pos, format, maxIncludes)
	default:
		s.pushFile(source)
	}
}

// explainDepth returns the message for includes that nest too deeply, which names the cycle if there is a cycle.
// With include guards a file can validly be open twice, so only the depth shows that a cycle is endless.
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
