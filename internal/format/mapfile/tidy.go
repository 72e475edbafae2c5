package mapfile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// Tidy drops a map's source layout, so that the map is written as TrenchBroom would write it. Comments are kept, each
// on a line above the object that it stood by.
func Tidy(m *level.Map) {
	header := commentsIn(m.Text.Open)
	if len(m.Entities) == 0 {
		m.Text.Close = m.Text.Open + m.Text.Close
	}
	m.BOM = false
	m.Text.Open = ""
	keepComments(&m.Text.Close)
	if m.Text.Close != "" {
		m.Text.Close += "\n"
	}
	for _, e := range m.Entities {
		if e.Text.Open != "" {
			e.Comments = commentsIn(e.Text.Open)
		}
		e.Comments = asLineComments(append(header, e.Comments...))
		e.Text.Open = ""
		header = nil
		eachSource(e, keepComments)
		// TrenchBroom reads no pair after a brush.
		for i := range e.Pairs {
			e.Pairs[i].After = 0
		}
	}
}

// eachSource visits the source text of an entity and of every object in it.
func eachSource(e *level.Entity, visit func(*string)) {
	pairs := func(pairs []level.Pair) {
		for i := range pairs {
			visit(&pairs[i].Text)
		}
	}
	visit(&e.Text.Open)
	visit(&e.Text.Close)
	pairs(e.Pairs)
	for i := range e.Brushes {
		b := &e.Brushes[i]
		visit(&b.Text.Open)
		visit(&b.Text.Close)
		pairs(b.Notes)
		for k := range b.Faces {
			visit(&b.Faces[k].Text)
		}
	}
	for i := range e.Patches {
		visit(&e.Patches[i].Text)
	}
}

func keepComments(text *string) { *text = strings.Join(asLineComments(commentsIn(*text)), "\n") }

// asLineComments returns comments as lines that begin with "//", the one kind that every tool reads.
func asLineComments(comments []string) (lines []string) {
	for _, comment := range comments {
		if strings.HasPrefix(comment, "/*") {
			comment = strings.TrimSuffix(comment[2:], "*/")
		} else if comment != "" && (comment[0] == ';' || comment[0] == '#') {
			comment = comment[1:]
		}
		for _, line := range splitLines(comment) {
			line = strings.TrimSpace(line)
			if line != "" && !strings.HasPrefix(line, "//") {
				line = "// " + line
			}
			if line != "" && !isGeneratedComment(line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

var generatedCommentPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^//(TX[12]|(?i)\s*(entity|brush|primitive|patch)\s*\d+\s*$)`)
})

// isGeneratedComment reports whether the writer generates this comment, as it does "// brush 12" and "//TX1".
func isGeneratedComment(comment string) bool { return generatedCommentPattern().MatchString(comment) }

// commentsIn returns the comments in the source text of one object, except for generated comments.
func commentsIn(text string) (comments []string) {
	// An editor's number comes before every brush, and is not worth a parse.
	if length := diag.LineLength(text); strings.HasPrefix(text, "// ") && isGeneratedComment(text[:length]) {
		text = text[length:]
	}
	if !mayHaveComment(text) {
		return nil
	}
	face := func(syntax level.Syntax) func(*parser) {
		return func(p *parser) { p.faceFields(new(level.Face), syntax) }
	}
	patch := func(p *parser) { p.patchWithBraces() }
	grammars := [...]func(*parser){
		face(level.Standard), face(level.BrushDef), face(level.BrushDef3), patch, (*parser).skipTokens,
	}
	// Only the grammar tells a comment from a texture's name.
	for _, read := range grammars {
		comments = comments[:0]
		p := parser{scanner: scanner{src: text, comments: &comments}}
		read(&p)
		if p.peek() == eof && p.err == nil {
			return slices.DeleteFunc(comments, isGeneratedComment)
		}
	}
	return nil
}

// mayHaveComment is a fast filter for commentsIn, which is called for every face and nearly always finds nothing.
func mayHaveComment(text string) bool {
	has := func(c byte) bool { return strings.IndexByte(text, c) >= 0 }
	return has(';') || has('#') || has('/') && (strings.Contains(text, "//") || strings.Contains(text, "/*"))
}

func (p *parser) skipTokens() {
	for next := p.peek(); next != eof; next = p.peek() {
		if next == '"' {
			p.quoted()
		} else {
			p.pos = max(p.wordEnd(), p.pos+1)
		}
	}
}
