package scan

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
)

const maxParameters = 128

type macro struct {
	body       []Token
	parameters []string
	// isFunctionLike is set if the macro takes a list of arguments in parentheses.
	isFunctionLike bool
	isPredefined   bool
}

// expansion is one use of a macro. Its outer expansion is the use that produced the macro's name, or nil.
type expansion struct {
	macro *macro
	outer *expansion
	depth int
}

// predefinedMacros stand in for the file that Doom 3 reads ahead of every script.
const predefinedMacros = `true=1 TRUE=1 false=0 FALSE=0 NULL=0 UP=-1 DOWN=-2 EAST=0 NORTH=90 WEST=180 SOUTH=270
	SIG_TOUCH=0 SIG_USE=1 SIG_TRIGGER=2 SIG_REMOVED=3 SIG_DAMAGE=4 SIG_BLOCKED=5
	SIG_MOVER_POS1=6 SIG_MOVER_POS2=7 SIG_MOVER_1TO2=8 SIG_MOVER_2TO1=9
	SIG_DOOR_CLOSED=6 SIG_DOOR_OPEN=7 SIG_DOOR_OPENING=8 SIG_DOOR_CLOSING=9`

func predefined() map[string]*macro {
	macros := map[string]*macro{}
	for definition := range strings.FieldsSeq(predefinedMacros) {
		name, value, _ := strings.Cut(definition, "=")
		m := &macro{isPredefined: true}
		s := scanner{text: value}
		for t := s.next(true); t.Kind != End; t = s.next(true) {
			m.body = append(m.body, t)
		}
		macros[name] = m
	}
	return macros
}

func (s *Stream) define(name Token) {
	m := &macro{isFunctionLike: s.file().peek(0) == '('}
	if m.isFunctionLike {
		s.scan(true)
		s.parameters(m)
	}
	m.body = s.restOfLine()
	for i, t := range m.body {
		switch isLast := i == len(m.body)-1; {
		case t.Is("##") && (i == 0 || isLast || m.body[i+1].Is("##")):
			s.Fail(t.Pos, "## needs something on both sides")
		case t.Is("#") && (isLast || m.parameter(m.body[i+1]) < 0):
			s.Fail(t.Pos, "# needs one of the macro's parameters after it")
		}
	}
	if earlier := s.macros[name.Text]; earlier != nil && !earlier.isPredefined {
		s.Warn(name.Pos, "the macro %s is defined again", name)
	}
	s.macros[name.Text] = m
}

func (s *Stream) parameters(m *macro) {
	for t := s.scan(true); !t.Is(")") && s.err == nil; t = s.scan(true) {
		if len(m.parameters) > 0 {
			if !t.Is(",") {
				s.Fail(t.Pos, `expected "," or ")" after a macro's parameter`)
			}
			t = s.scan(true)
		}
		switch {
		case t.Kind != Name:
			s.Fail(t.Pos, "expected the name of a macro's parameter")
		case m.parameter(t) >= 0:
			s.Fail(t.Pos, "the macro has the parameter %s twice", t)
		case len(m.parameters) == maxParameters:
			s.Fail(t.Pos, "the macro has more than the limit of %d parameters", maxParameters)
		}
		m.parameters = append(m.parameters, t.Text)
	}
}

// parameter returns the index of the parameter that a token names, or -1.
func (m *macro) parameter(t Token) int {
	if t.Kind != Name {
		return -1
	}
	return slices.Index(m.parameters, t.Text)
}

// EntityName returns the token after a "$". Predefined macros are not expanded there, so that an entity called
// NORTH does not become 90.
func (s *Stream) EntityName() Token {
	t := s.nextRaw()
	if m := s.macros[t.Text]; t.Kind != Name || m == nil || m.isPredefined || !s.expand(t) {
		return t
	}
	return s.Next()
}

// expand replaces a macro's name with its body, and reports whether the name was a macro that could be expanded.
func (s *Stream) expand(name Token) bool {
	m := s.macros[name.Text]
	if m == nil {
		return false
	}
	depth := 0
	if name.from != nil {
		depth = name.from.depth
	}
	for use := name.from; use != nil; use = use.outer {
		if use.macro == m {
			return false
		}
	}
	var arguments [][]Token
	if m.isFunctionLike {
		if t := s.nextRaw(); !t.Is("(") {
			if t.Kind != End {
				s.pending = append(s.pending, t)
			}
			return false
		}
		arguments = s.arguments(name, m)
	}
	if depth == MaxDepth {
		s.Fail(name.Pos, "macros nest deeper than the limit of %d", MaxDepth)
	}
	start := len(s.pending)
	s.substitute(name, &expansion{m, name.from, depth + 1}, arguments)
	slices.Reverse(s.pending[start:])
	return true
}

// arguments reads a macro's arguments up to the closing parenthesis, and expands the macros in them.
func (s *Stream) arguments(name Token, m *macro) [][]Token {
	s.depth++
	if s.depth > MaxDepth {
		s.Fail(name.Pos, "macros nest deeper than the limit of %d", MaxDepth)
	}
	arguments := make([][]Token, 1)
	open := 0
	afterDollar := false
	for s.err == nil {
		next := s.Next
		if afterDollar {
			next = s.EntityName
		}
		t := next()
		afterDollar = t.Is("$")
		switch {
		case t.Kind == End:
			s.Fail(name.Pos, "the arguments of the macro %s have no closing parenthesis", name)
		case t.Is(",") && open == 0:
			arguments = append(arguments, nil)
			continue
		case t.Is("("):
			open++
		case t.Is(")"):
			open--
		}
		if open < 0 {
			break
		}
		arguments[len(arguments)-1] = append(arguments[len(arguments)-1], t)
	}
	s.depth--
	if len(m.parameters) == 0 && len(arguments) == 1 && arguments[0] == nil {
		return nil
	}
	if len(arguments) != len(m.parameters) {
		wanted := diag.Count(len(m.parameters), "argument", "arguments")
		s.Fail(name.Pos, "the macro %s takes %s, not %d", name, wanted, len(arguments))
	}
	return arguments
}

// substitute appends a macro's body to the pending tokens, first to last.
func (s *Stream) substitute(name Token, use *expansion, arguments [][]Token) {
	body := use.macro.body
	// pasting is set after a ## that has a token on its left. An empty argument leaves no token there.
	pasting, hasLeft := false, false
	for i := 0; i < len(body) && s.err == nil; i++ {
		own := [1]Token{{Text: body[i].Text, Kind: body[i].Kind, Pos: name.Pos, from: use}}
		tokens := own[:]
		switch parameter := use.macro.parameter(body[i]); {
		case body[i].Is("##"):
			pasting = hasLeft
			continue
		case body[i].Is("#"):
			i++
			own[0].Kind = String
			own[0].Text = stringify(arguments[use.macro.parameter(body[i])])
		case parameter >= 0:
			tokens = arguments[parameter]
		}
		hasLeft = len(tokens) > 0 || pasting
		if pasting && len(tokens) > 0 {
			s.paste(&s.pending[len(s.pending)-1], tokens[0], use)
			tokens = tokens[1:]
		}
		for _, t := range tokens {
			if t.Kind == Name && t.Text == name.Text {
				// A macro does not expand within itself, even when its name comes from an argument.
				t.from = use
			}
			s.pending = append(s.pending, t)
		}
		pasting = false
		s.tokens += len(tokens) + 1
		if s.tokens > maxTokens {
			s.Fail(name.Pos, "macros expand to more than the limit of %d tokens", maxTokens)
		}
	}
}

// stringify concatenates the text of tokens, up to the maximum length of a string.
func stringify(tokens []Token) (text string) {
	for _, t := range tokens[:min(len(tokens), MaxString)] {
		text = TruncateString(text + TruncateString(t.Text))
	}
	return text
}

func (s *Stream) paste(left *Token, right Token, use *expansion) {
	switch {
	case left.Kind == String && right.Kind == String:
		left.Text = stringify([]Token{*left, right})
	case left.Kind != Name || right.Kind != Name && (right.Kind != Number || strings.ContainsAny(right.Text, ".+-")):
		s.Fail(left.Pos, "## joins a name to a name or a whole number, not %s to %s", left, right)
	case len(left.Text)+len(right.Text) > maxTokenLength:
		s.Fail(left.Pos, "## makes a name that is longer than the limit of %d characters", maxTokenLength)
	default:
		left.Text += right.Text
		left.from = use
	}
}
