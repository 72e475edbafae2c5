package query

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
)

// maxDepth bounds how deeply parentheses and nots may nest.
const maxDepth = 200

const blanks = " \t\r\n"

type parser struct {
	text                  string
	pos                   int
	depth                 int
	ignoreCase            bool
	needsMap, needsModels bool
	cases                 [][]test
	terms                 []Term
}

func (p *parser) errorAt(offset int, format string, args ...any) error {
	return diag.At("predicate", p.text, offset, format, args...)
}

// rest skips blanks, and returns the remaining text.
func (p *parser) rest() string {
	rest := strings.TrimLeft(p.text[p.pos:], blanks)
	p.pos = len(p.text) - len(rest)
	return rest
}

func (p *parser) accept(token string) bool {
	found := strings.HasPrefix(p.rest(), token)
	if found {
		p.pos += len(token)
	}
	return found
}

// atKeyword reports whether the next token is the given word, standing alone.
func (p *parser) atKeyword(word string) bool {
	rest := p.rest()
	if end := strings.IndexAny(rest, blanks+"()"); end >= 0 {
		rest = rest[:end]
	}
	return strings.EqualFold(rest, word)
}

func (p *parser) keyword(word string) bool {
	found := p.atKeyword(word)
	if found {
		p.pos += len(word)
	}
	return found
}

func (p *parser) predicate() (test, error) {
	if p.rest() == "" {
		return nil, p.errorAt(0, "the predicate is empty; '*' matches everything")
	}
	t, err := p.parseOr()
	if err == nil && p.rest() != "" {
		return nil, p.errorAt(p.pos, `this ")" closes nothing`)
	}
	return t, err
}

func (p *parser) parseOr() (test, error) {
	var tests []test
	for len(tests) == 0 || p.keyword("or") {
		t, err := p.parseAnd()
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	return anyOf(tests), nil
}

func (p *parser) parseAnd() (test, error) {
	var tests []test
	for len(tests) == 0 || p.keyword("and") || p.rest() != "" && p.rest()[0] != ')' && !p.atKeyword("or") {
		t, err := p.parseUnary()
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	if p.depth == 0 {
		p.cases = append(p.cases, tests)
	}
	return allOf(tests), nil
}

func (p *parser) parseUnary() (test, error) {
	rest := p.rest()
	start := p.pos
	p.depth++
	if p.depth > maxDepth {
		return nil, p.errorAt(start, "the predicate nests more than the limit of %d deep", maxDepth)
	}
	defer func() { p.depth-- }()
	switch {
	case rest == "" || rest[0] == ')' || p.atKeyword("and") || p.atKeyword("or"):
		return nil, p.errorAt(start, "expected a test here, such as func_door or wait<0")
	case strings.HasPrefix(rest, "&&") || strings.IndexByte("|,!", rest[0]) >= 0 && !strings.HasPrefix(rest, "!="):
		return nil, p.errorAt(start, `join tests with the words "and", "or" and "not"`)
	case p.keyword("not"):
		t, err := p.parseUnary()
		return not(t), err
	case p.accept("("):
		t, err := p.parseOr()
		if err == nil && !p.accept(")") {
			return nil, p.errorAt(start, `this "(" is never closed`)
		}
		return t, err
	}
	return p.term()
}

// token is a name or a value, and where its text begins.
type token struct {
	text   string
	offset int
	quoted bool
}

// term reads a spatial test, a comparison or a glob for the classname.
func (p *parser) term() (test, error) {
	name, err := p.token(nameLength)
	if err != nil {
		return nil, err
	}
	if name.text == "" && !name.quoted {
		return nil, p.errorAt(p.pos, "expected a key's name before this operator")
	}
	// Only a spatial function may have a blank before its parenthesis. After any other name, a blank and a parenthesis
	// begin the next test.
	isSpatial := slices.Contains(spatialFunctions, name.text)
	if strings.HasPrefix(p.text[p.pos:], "(") || isSpatial && strings.HasPrefix(p.rest(), "(") {
		return p.spatialTest(name)
	}
	operator := p.operator()
	if operator == "" {
		if strings.HasPrefix(name.text, "@") && !name.quoted {
			return nil, p.errorAt(p.pos,
				"expected an operator and a value after %s, as in @id=14", diag.Escape(diag.Shorten(name.text, 48)))
		}
		if id, isID := cutID(name); isID {
			return p.comparison(token{text: "@id"}, "=", id)
		}
		p.terms = append(p.terms, Term{Name: "classname", Value: name.text})
		return p.classTest(name)
	}
	rest := p.rest()
	if rest == "" || rest[0] == ')' || p.text[p.pos-1] <= ' ' && (p.atKeyword("and") || p.atKeyword("or")) {
		return nil, p.errorAt(p.pos, `expected a value after %q; write "" for an empty one`, operator)
	} else if strings.IndexByte("<>=~", rest[0]) >= 0 {
		return nil, p.errorAt(p.pos, "the operators are = != ~ !~ < <= > >= and &; put a value that begins so in quotes")
	}
	value, err := p.token(valueLength)
	if err != nil {
		return nil, err
	}
	if id, isID := cutID(value); isID && slices.Contains(idFields, name.text) {
		value = id
	}
	p.terms = append(p.terms, Term{name.text, operator, value.text})
	return p.comparison(name, operator, value)
}

// idFields are the fields that hold an entity's id, which may be written with a "#", as messages show it.
var idFields = []string{"@id", "id", "by", "hit", "corner", "from", "to"}

// cutID removes the "#" from an id such as #14, and reports whether the token is such an id.
func cutID(t token) (token, bool) {
	digits, marked := strings.CutPrefix(t.text, "#")
	isID := marked && !t.quoted && digits != "" && strings.Trim(digits, "0123456789") == ""
	return token{digits, t.offset + 1, false}, isID
}

func (p *parser) operator() string {
	if strings.HasPrefix(p.rest(), "&&") {
		return ""
	}
	for _, operator := range []string{"==", "!=", "!~", "<=", ">=", "=", "~", "<", ">", "&"} {
		if p.accept(operator) {
			return operator
		}
	}
	return ""
}

// token reads quoted text, in which nothing is escaped, or else as many bytes as the length function returns.
func (p *parser) token(length func(string) int) (token, error) {
	rest := p.rest()
	start := p.pos
	if rest[0] != '"' && rest[0] != '\'' {
		p.pos += length(rest)
		return token{p.text[start:p.pos], start, false}, nil
	}
	text, _, closed := strings.Cut(rest[1:], rest[:1])
	if !closed {
		return token{}, p.errorAt(start, "this quote is never closed")
	}
	p.pos += len(text) + 2
	return token{text, start + 1, true}, nil
}

func nameLength(text string) int {
	for i := range len(text) {
		// In a glob, "[!" begins a set of characters.
		if strings.IndexByte(blanks+`()=!~<>&|,"'`, text[i]) >= 0 && !strings.HasSuffix(text[:i+1], "[!") {
			return i
		}
	}
	return len(text)
}

// valueLength returns the length of an unquoted value, which ends at a blank or at a parenthesis that it did not open.
func valueLength(text string) int {
	depth := 0
	for i := range len(text) {
		switch escaped := i > 0 && text[i-1] == '\\'; {
		case strings.IndexByte(blanks, text[i]) >= 0, text[i] == ')' && !escaped && depth == 0:
			return i
		case text[i] == '(' && !escaped:
			depth++
		case text[i] == ')' && !escaped:
			depth--
		}
	}
	return len(text)
}
