package scan

import "slices"

// conditionParser evaluates the expression of an #if, in integers and by C's rules.
type conditionParser struct {
	*Stream
	token Token
	// unevaluated counts the enclosing operators that short-circuit, and so ignore the current operand's value.
	unevaluated int
}

// evalCondition reports whether the expression of an #if or #elif is not 0.
func (s *Stream) evalCondition(directive Token, line []Token) bool {
	slices.Reverse(line)
	// A directive is read only when no token is pending, so this overwrites nothing.
	end := s.end
	s.pending = line
	s.pendingOnly = true
	s.end = directive.Pos
	c := conditionParser{Stream: s, token: s.Next()}
	value := c.ternary()
	if c.token.Kind != End {
		s.Fail(c.token.Pos, "expected an operator or the end of the line, not %s", c.token)
	}
	s.pending = nil
	s.pendingOnly = false
	s.end = end
	return value != 0
}

func (c *conditionParser) accept(text string) bool {
	is := c.token.Is(text)
	if is {
		c.token = c.Next()
	}
	return is
}

func (c *conditionParser) expect(text string) {
	if !c.accept(text) {
		c.Fail(c.token.Pos, "expected %q in the condition, not %s", text, c.token)
	}
}

// nested parses a subexpression within the limit on depth. If evaluated is false, the value is going to be ignored,
// so division by zero and unknown names are not errors.
func (c *conditionParser) nested(evaluated bool, read func() int64) int64 {
	c.depth++
	if c.depth > MaxDepth {
		c.Fail(c.token.Pos, "the condition nests deeper than the limit of %d", MaxDepth)
		c.token = Token{}
	}
	unevaluated := c.unevaluated
	if !evaluated {
		c.unevaluated++
	}
	value := read()
	c.unevaluated = unevaluated
	c.depth--
	return value
}

func (c *conditionParser) ternary() int64 {
	value := c.binary(0)
	if !c.accept("?") {
		return value
	}
	yes := c.nested(value != 0, c.ternary)
	c.expect(":")
	no := c.nested(value == 0, c.ternary)
	if value == 0 {
		return no
	}
	return yes
}

// precedenceLevels lists C's binary operators from the loosest to the tightest.
var precedenceLevels = [][]string{
	{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"},
}

func (c *conditionParser) binary(level int) int64 {
	if level == len(precedenceLevels) {
		return c.unary()
	}
	left := c.binary(level + 1)
	for slices.ContainsFunc(precedenceLevels[level], c.token.Is) {
		op := c.token
		c.token = c.Next()
		shortCircuits := op.Is("||") && left != 0 || op.Is("&&") && left == 0
		left = c.apply(op, left, c.nested(!shortCircuits, func() int64 { return c.binary(level + 1) }))
	}
	return left
}

func (c *conditionParser) apply(op Token, a, b int64) int64 {
	switch op.Text {
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "&":
		return a & b
	case "<<":
		return a << uint64(b)
	case ">>":
		return a >> uint64(b)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/", "%":
		return c.divide(op, a, b)
	}
	return boolToInt(map[string]bool{
		"||": a != 0 || b != 0, "&&": a != 0 && b != 0,
		"==": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b,
	}[op.Text])
}

func (c *conditionParser) divide(op Token, a, b int64) int64 {
	switch {
	case b != 0 && op.Is("/"):
		return a / b
	case b != 0:
		return a % b
	case c.unevaluated == 0:
		c.Fail(op.Pos, "the condition divides by zero")
	}
	return 0
}

func boolToInt(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func (c *conditionParser) unary() int64 {
	switch t := c.token; {
	case c.accept("!"):
		return boolToInt(c.nested(true, c.unary) == 0)
	case c.accept("~"):
		return ^c.nested(true, c.unary)
	case c.accept("-"):
		return -c.nested(true, c.unary)
	case c.accept("+"):
		return c.nested(true, c.unary)
	case c.accept("("):
		value := c.nested(true, c.ternary)
		c.expect(")")
		return value
	case t.Is("defined"):
		return c.defined()
	case t.Kind == Name && c.unevaluated == 0:
		c.Fail(t.Pos, "%s is no macro; defined(%s) would ask whether it is", t, t.Text)
	case t.Kind == Name:
	default:
		integer, ok := parseInteger(t.Text)
		if ok && t.Kind == Number && integer.IsInt64() {
			c.token = c.Next()
			return integer.Int64()
		}
		c.Fail(t.Pos, "expected a whole number in the condition, not %s", t)
	}
	c.token = c.Next()
	return 0
}

func (c *conditionParser) defined() int64 {
	name := c.nextRaw()
	enclosed := name.Is("(")
	if enclosed {
		name = c.nextRaw()
	}
	if name.Kind != Name {
		c.Fail(name.Pos, "defined needs a name")
	}
	c.token = c.Next()
	if enclosed {
		c.expect(")")
	}
	return boolToInt(c.macros[name.Text] != nil)
}
