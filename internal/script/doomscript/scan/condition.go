package scan

import "slices"

// condition works out the expression of an #if, in whole numbers and by C's rules.
type condition struct {
	*Stream
	token Token
	// idle counts the operators around here that have no use for the value.
	idle int
}

// holds reports whether the line of an #if or #elif comes to other than 0.
func (s *Stream) holds(directive Token, line []Token) bool {
	slices.Reverse(line)
	// A directive is met only when no token is pending.
	end := s.end
	s.pending = line
	s.closed = true
	s.end = directive.Pos
	c := condition{Stream: s, token: s.Next()}
	value := c.choice()
	if c.token.Kind != End {
		s.Fail(c.token.Pos, "expected an operator or the end of the line, not %s", c.token)
	}
	s.pending = nil
	s.closed = false
	s.end = end
	return value != 0
}

func (c *condition) accept(text string) bool {
	is := c.token.Is(text)
	if is {
		c.token = c.Next()
	}
	return is
}

func (c *condition) expect(text string) {
	if !c.accept(text) {
		c.Fail(c.token.Pos, "expected %q in the condition, not %s", text, c.token)
	}
}

// part reads what nests, and may be of no account.
func (c *condition) part(counts bool, read func() int64) int64 {
	c.depth++
	if c.depth > MaxDepth {
		c.Fail(c.token.Pos, "the condition nests deeper than the limit of %d", MaxDepth)
		c.token = Token{}
	}
	idle := c.idle
	if !counts {
		c.idle++
	}
	value := read()
	c.idle = idle
	c.depth = c.depth - 1
	return value
}

func (c *condition) choice() int64 {
	value := c.binary(0)
	if !c.accept("?") {
		return value
	}
	yes := c.part(value != 0, c.choice)
	c.expect(":")
	if no := c.part(value == 0, c.choice); value == 0 {
		return no
	}
	return yes
}

// ranks lists C's binary operators from the loosest to the tightest.
var ranks = [][]string{{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}

func (c *condition) binary(rank int) int64 {
	if rank == len(ranks) {
		return c.unary()
	}
	left := c.binary(rank + 1)
	for slices.ContainsFunc(ranks[rank], c.token.Is) {
		op := c.token
		c.token = c.Next()
		settled := op.Is("||") && left != 0 || op.Is("&&") && left == 0
		left = c.apply(op, left, c.part(!settled, func() int64 { return c.binary(rank + 1) }))
	}
	return left
}

func (c *condition) apply(op Token, a, b int64) int64 {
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
	return truth(map[string]bool{
		"||": a != 0 || b != 0, "&&": a != 0 && b != 0, "==": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b,
	}[op.Text])
}

func (c *condition) divide(op Token, a, b int64) int64 {
	switch {
	case b != 0 && op.Is("/"):
		return a / b
	case b != 0:
		return a % b
	case c.idle == 0:
		c.Fail(op.Pos, "the condition divides by zero")
	}
	return 0
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func (c *condition) unary() int64 {
	switch t := c.token; {
	case c.accept("!"):
		return truth(c.part(true, c.unary) == 0)
	case c.accept("~"):
		return ^c.part(true, c.unary)
	case c.accept("-"):
		return -c.part(true, c.unary)
	case c.accept("+"):
		return c.part(true, c.unary)
	case c.accept("("):
		value := c.part(true, c.choice)
		c.expect(")")
		return value
	case t.Is("defined"):
		return c.defined()
	case t.Kind == Name && c.idle == 0:
		c.Fail(t.Pos, "%s is no macro; defined(%s) would ask whether it is", t, t.Text)
	case t.Kind == Name:
	default:
		whole, ok := parseWhole(t.Text)
		if ok && t.Kind == Number && whole.IsInt64() {
			c.token = c.Next()
			return whole.Int64()
		}
		c.Fail(t.Pos, "expected a whole number in the condition, not %s", t)
	}
	c.token = c.Next()
	return 0
}

func (c *condition) defined() int64 {
	name := c.draw()
	enclosed := name.Is("(")
	if enclosed {
		name = c.draw()
	}
	if name.Kind != Name {
		c.Fail(name.Pos, "defined needs a name")
	}
	c.token = c.Next()
	if enclosed {
		c.expect(")")
	}
	return truth(c.macros[name.Text] != nil)
}
