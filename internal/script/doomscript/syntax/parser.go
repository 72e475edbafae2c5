package syntax

import (
	"slices"
	"strings"

	"mappipe/internal/script/doomscript/scan"
)

var (
	builtInTypes = strings.Fields("void float vector string boolean entity")
	keywords     = strings.Fields("object namespace scriptEvent if else while do for break continue return thread int sys")
	reserved     = slices.Concat(builtInTypes, keywords)
)

// parser is a recursive descent parser. It records its first error in the stream, after which every token is End.
type parser struct {
	*scan.Stream
	token, ahead scan.Token
	depth        int
	operators    int // the number of operators in the current full expression
	locals       []*Variables
}

// Parse returns the declarations of all the scripts in a stream.
func Parse(stream *scan.Stream) ([]Node, error) {
	var declarations []Node
	for stream.NextScript() {
		p := parser{Stream: stream}
		p.next()
		p.next()
		for p.token.Kind != scan.End {
			declarations = p.declaration(declarations)
		}
	}
	return declarations, stream.Err()
}

// next advances by one token, and returns the token that it has consumed.
func (p *parser) next() Word {
	passed := Word{p.token.Text, p.token.Pos}
	p.token = p.ahead
	if p.token.Is("$") {
		p.ahead = p.EntityName()
	} else {
		p.ahead = p.Next()
	}
	return passed
}

func (p *parser) fail(pos scan.Pos, format string, args ...any) {
	p.Fail(pos, format, args...)
	p.token.Kind = scan.End
	p.ahead.Kind = scan.End
}

// unsupportedOperators names the features of other languages that people try to use, by their operators.
var unsupportedOperators = map[string]string{
	"<<": "shifts", ">>": "shifts", "^": "exclusive or", "?": "?: operator", "[": "arrays",
}

func (p *parser) expected(what string) {
	hint := ""
	if lacks := unsupportedOperators[p.token.Text]; lacks != "" && p.token.Kind == scan.Punctuation {
		hint = "; the language has no " + lacks
	}
	p.fail(p.token.Pos, "expected %s, not %s%s", what, p.token, hint)
}

func (p *parser) accept(text string) bool {
	is := p.token.Is(text)
	if is {
		p.next()
	}
	return is
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(`"` + text + `"`)
	}
}

func isName(t scan.Token) bool { return t.Kind == scan.Name && !slices.Contains(reserved, t.Text) }

func (p *parser) name() Word {
	switch {
	case p.token.Kind != scan.Name:
		p.expected("a name")
	case !isName(p.token):
		p.fail(p.token.Pos, "expected a name, and %s is a reserved word", p.token)
	}
	return p.next()
}

// path parses a name with the qualifiers before it, as in "a::b::name".
func (p *parser) path() (qualifiers []Word, name Word) {
	for name = p.name(); p.accept("::"); name = p.name() {
		qualifiers = append(qualifiers, name)
	}
	return qualifiers, name
}

// nest increments the depth and checks its limit. The caller decrements the depth again.
func (p *parser) nest() {
	p.depth++
	if p.depth > scan.MaxDepth {
		p.fail(p.token.Pos, "this nests deeper than the limit of %d", scan.MaxDepth)
	}
}

// braces parses "{", calls read until the matching "}", and returns that closing brace's position.
func (p *parser) braces(read func()) scan.Pos {
	open := p.token.Pos
	p.expect("{")
	p.nest()
	for !p.token.Is("}") && p.token.Kind != scan.End {
		read()
	}
	p.depth--
	if p.token.Kind == scan.End {
		p.fail(p.token.Pos, `the script ends with no "}" for the "{" at %s`, p.Files.Line(open).Brief())
	}
	return p.next().Pos
}

// list calls read for each item of a comma-separated list, and consumes the closing token.
func (p *parser) list(end string, read func()) {
	if p.accept(end) {
		return
	}
	read()
	for p.accept(",") {
		read()
	}
	p.expect(end)
}
