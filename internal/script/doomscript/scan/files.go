package scan

import (
	"sort"
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/diag"
)

// Pos is a position in one of a program's [Files].
type Pos int32

// Source is the content of a file.
type Source struct {
	Name string // for messages
	// ID is the same however the file is reached.
	ID   string
	Text string
}

type file struct {
	Source
	base  Pos
	lines []int32 // the offset at which each line starts
}

// Files maps a [Pos] to its file, line and column.
type Files struct {
	list []*file
	byID map[string]*file
	next Pos
}

func (f *Files) add(source Source) *file {
	if known := f.byID[source.ID]; known != nil {
		return known
	}
	lineBreaks := max(strings.Count(source.Text, "\n"), strings.Count(source.Text, "\r"))
	added := &file{Source: source, base: f.next, lines: make([]int32, 1, 1+lineBreaks)}
	for i := range len(source.Text) {
		if c := source.Text[i]; c == '\n' || c == '\r' && (i+1 == len(source.Text) || source.Text[i+1] != '\n') {
			added.lines = append(added.lines, int32(i+1))
		}
	}
	f.list = append(f.list, added)
	f.byID[source.ID] = added
	f.next += Pos(len(source.Text)) + 1
	return added
}

func (f *Files) find(pos Pos) (in *file, line int) {
	in = f.list[sort.Search(len(f.list), func(i int) bool { return f.list[i].base > pos })-1]
	return in, sort.Search(len(in.lines), func(i int) bool { return in.lines[i] > int32(pos-in.base) })
}

// Line returns the file and line of a position.
func (f *Files) Line(pos Pos) diag.Pos {
	in, line := f.find(pos)
	return diag.Pos{File: in.Name, Line: line}
}

// Errorf returns an error at a position, with the source line attached.
func (f *Files) Errorf(pos Pos, format string, args ...any) *diag.Error {
	in, line := f.find(pos)
	rest := in.Text[in.lines[line-1]:]
	column := 1 + utf8.RuneCountInString(rest[:int32(pos-in.base)-in.lines[line-1]])
	err := diag.Errorf(diag.Pos{File: in.Name, Line: line, Column: column}, format, args...)
	err.Source = rest[:diag.LineLength(rest)]
	return err
}

// Excerpt returns the source line of a position, cut to maxLength bytes.
func (f *Files) Excerpt(pos Pos, maxLength int) string {
	in, line := f.find(pos)
	rest := in.Text[in.lines[line-1]:]
	return rest[:diag.LineLength(rest[:min(len(rest), maxLength)])]
}
