package syntax

import (
	"slices"
	"strings"

	"mappipe/internal/script/doomscript/scan"
)

// maxOperators limits the operators in one expression, since a long chain of them makes a deep tree.
const maxOperators = 10_000

// The binary operators, from the lowest precedence to the highest. The precedence differs from C's.
var (
	logicalOps        = strings.Fields("&& ||")
	assignmentOps     = strings.Fields("= += -= *= /= %= &= |=")
	comparisonOps     = strings.Fields("== != < <= > >=")
	additiveOps       = strings.Fields("+ -")
	multiplicativeOps = strings.Fields("* / % & |")
)

// fullExpression parses an expression that is not part of another expression.
func (p *parser) fullExpression() Node {
	p.operators = 0
	return p.expression()
}

func (p *parser) isAt(operators []string) bool {
	return p.token.Kind == scan.Punctuation && slices.Contains(operators, p.token.Text)
}

func (p *parser) operator() Word {
	p.operators++
	if p.operators > maxOperators {
		p.fail(p.token.Pos, "this expression has more than the limit of %d operators", maxOperators)
	}
	return p.next()
}

// leftAssociative parses operands that are separated by operators of one precedence level.
func (p *parser) leftAssociative(operators []string, operand func(*parser) Node) Node {
	x := operand(p)
	for p.isAt(operators) {
		if assignment, is := x.(*Assignment); is {
			const format = "%s binds tighter than %s, so only the left side is assigned; put the right side in parentheses"
			p.Warn(p.token.Pos, format, assignment.Text, p.token.Text)
		}
		x = &Binary{X: x, Word: p.operator(), Y: operand(p)}
	}
	return x
}

func (p *parser) expression() Node { return p.leftAssociative(logicalOps, (*parser).assignment) }
func (p *parser) comparison() Node { return p.leftAssociative(comparisonOps, (*parser).sum) }
func (p *parser) sum() Node        { return p.leftAssociative(additiveOps, (*parser).product) }
func (p *parser) product() Node    { return p.leftAssociative(multiplicativeOps, (*parser).operand) }

func (p *parser) assignment() Node {
	x := p.comparison()
	if p.isAt(assignmentOps) {
		return &Assignment{X: x, Word: p.operator(), Y: p.assignment()}
	}
	return x
}

func (p *parser) operand() (x Node) {
	p.nest()
	switch {
	case p.token.Is("thread"):
		x = &Unary{p.next(), p.postfix()}
	case p.token.Is("!"), p.token.Is("~"), p.token.Is("-") && p.ahead.Kind != scan.Number && p.ahead.Kind != scan.Vector:
		x = p.prefix()
	default:
		x = p.postfix()
	}
	p.depth--
	return x
}

func (p *parser) prefix() Node {
	x := &Unary{p.next(), p.comparison()}
	if taken, is := x.X.(*Binary); is && x.Text == "-" && !slices.Contains(multiplicativeOps, taken.Text) {
		const format = "this minus takes in all that follows: -a %s b means -(a %[1]s b); " +
			"parentheses would say which is meant"
		p.Warn(x.Pos, format, taken.Text)
	}
	return x
}

func (p *parser) postfix() Node {
	x := p.primary()
	for {
		switch {
		case p.token.Is("."):
			p.operator()
			x = &Member{p.name(), x}
		case p.token.Is("++"), p.token.Is("--"):
			x = &Unary{p.operator(), x}
		case p.token.Is("("):
			x = p.call(x)
		default:
			return x
		}
	}
}

func (p *parser) call(callee Node) *Call {
	call := &Call{Callee: callee}
	switch callee := callee.(type) {
	case *Path:
		call.Word = callee.Word
	case *Member:
		call.Word = callee.Word
	default:
		p.fail(p.token.Pos, "only a function, method or event can be called; is an operator or a semicolon missing?")
	}
	p.operator()
	p.list(")", func() { call.Arguments = append(call.Arguments, p.expression()) })
	return call
}

func (p *parser) primary() Node {
	switch t := p.token; {
	case t.Kind == scan.Number, t.Kind == scan.Vector:
		return p.literal(1)
	case t.Is("-") && (p.ahead.Kind == scan.Number || p.ahead.Kind == scan.Vector):
		p.next()
		return p.literal(-1)
	case t.Kind == scan.String:
		text := ""
		for p.token.Kind == scan.String {
			text = scan.TruncateString(text + scan.TruncateString(p.next().Text))
		}
		// Doom 3's strings end at a zero byte.
		text, _, _ = strings.Cut(text, "\x00")
		return &String{Word{text, t.Pos}}
	case p.accept("$"):
		if kind := p.token.Kind; kind != scan.Name && kind != scan.String && kind != scan.Number {
			p.expected("an entity's name")
		}
		return &Entity{Word{p.next().Text, t.Pos}}
	case t.Is("int"), t.Is("("):
		p.accept("int")
		p.expect("(")
		x := &Unary{Word{t.Text, t.Pos}, p.expression()}
		p.expect(")")
		return x
	case t.Is("sys"):
		return &Path{Word: p.next()}
	case t.Is("++"), t.Is("--"):
		p.fail(t.Pos, "%s goes after its variable", t.Text)
	case !isName(t):
		p.expected("a value")
	}
	qualifiers, name := p.path()
	return &Path{name, qualifiers}
}

func (p *parser) literal(sign float32) Node {
	if p.token.Kind == scan.Number {
		x, _ := scan.ParseNumber(p.token.Text)
		return &Number{p.next(), sign * x}
	}
	v, more, ok := scan.ParseVector(p.token.Text)
	if !ok {
		p.fail(p.token.Pos, "a vector is three numbers with blanks between them, such as '0 -16 8'")
	} else if more {
		p.Warn(p.token.Pos, "what follows a vector's third number is ignored")
	}
	return &Vector{p.next(), [3]float32{sign * v[0], sign * v[1], sign * v[2]}}
}
