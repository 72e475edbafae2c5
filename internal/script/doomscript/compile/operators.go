package compile

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// comparison is how two floats are compared.
type comparison struct {
	// op takes two places, which may have to be swapped. withK has a constant on the right, and mirrored on the left.
	op, withK, mirrored code.Op
	swaps, denies       bool
	holds               func(a, b float32) bool
}

var comparisons = map[string]*comparison{
	"<":  {code.Less, code.LessK, code.GreaterK, false, false, func(a, b float32) bool { return a < b }},
	"<=": {code.LessOrEqual, code.LessOrEqualK, code.GreaterOrEqualK, false, false, func(a, b float32) bool { return a <= b }},
	">":  {code.Less, code.GreaterK, code.LessK, true, false, func(a, b float32) bool { return a > b }},
	">=": {code.LessOrEqual, code.GreaterOrEqualK, code.LessOrEqualK, true, false, func(a, b float32) bool { return a >= b }},
	"==": {code.Equal, code.EqualK, code.EqualK, false, false, func(a, b float32) bool { return a == b }},
	"!=": {code.Equal, code.EqualK, code.EqualK, false, true, func(a, b float32) bool { return a != b }},
}

var equalities = map[code.Kind]code.Op{code.Vector: code.EqualVectors, code.String: code.EqualTexts, code.Entity: code.EqualEntities}

// arithmetic has the other operators on two floats, and what they make of two constants.
var arithmetic = map[string]struct {
	op   code.Op
	fold func(a, b float32) float32
}{
	"+":  {code.Add, func(a, b float32) float32 { return a + b }},
	"-":  {code.Subtract, func(a, b float32) float32 { return a - b }},
	"*":  {code.Multiply, func(a, b float32) float32 { return a * b }},
	"/":  {code.Divide, func(a, b float32) float32 { return a / b }},
	"%":  {code.Remainder, func(a, b float32) float32 { return float32(code.Whole(a) % code.Whole(b)) }},
	"&":  {code.BitAnd, func(a, b float32) float32 { return float32(code.Whole(a) & code.Whole(b)) }},
	"|":  {code.BitOr, func(a, b float32) float32 { return float32(code.Whole(a) | code.Whole(b)) }},
	"&&": {code.And, func(a, b float32) float32 { return code.Truth(a != 0 && b != 0) }},
	"||": {code.Or, func(a, b float32) float32 { return code.Truth(a != 0 || b != 0) }},
}

func (c *compiler) binary(op syntax.Word, l, r value) value {
	isTruth := func(v value) bool { return v.typ == float || v.typ == boolean }
	joins := func(a, b value) bool { return a.typ == text && (b.typ == text || b.typ == float || b.typ == vector) }
	switch both := func(t code.Type) bool { return l.typ == t && r.typ == t }; {
	case both(float) && comparisons[op.Text] != nil:
		return c.compare(op, l, r)
	case both(float), (op.Text == "&&" || op.Text == "||") && isTruth(l) && isTruth(r):
		return c.calculate(op, l, r)
	case (op.Text == "==" || op.Text == "!=") && l.typ.Kind == r.typ.Kind && equalities[l.typ.Kind] != 0:
		c.noteTest(l)
		c.noteTest(r)
		return c.produce(op, float, code.Instruction{Op: equalities[l.typ.Kind], B: l.slot(), C: r.slot(), When: op.Text == "=="})
	case op.Text == "+" && (joins(l, r) || joins(r, l)):
		joined := c.operate(op, text, code.Join, c.convert(op, l, text), c.convert(op, r, text))
		joined.reference = c.noteJoin(l, r)
		return joined
	case op.Text == "+" && both(vector):
		return c.operate(op, vector, code.AddVectors, l, r)
	case op.Text == "-" && both(vector):
		return c.operate(op, vector, code.SubtractVectors, l, r)
	case op.Text != "*":
	case both(vector):
		return c.operate(op, float, code.Dot, l, r)
	case l.typ == float && r.typ == vector:
		return c.binary(op, r, l)
	case l.typ == vector && r.typ == float && r.where == isConstant:
		return c.produce(op, vector, code.Instruction{Op: code.ScaleK, B: l.slot(), K: r.number})
	case l.typ == vector && r.typ == float:
		return c.operate(op, vector, code.Scale, l, r)
	}
	c.mismatch(op, l.typ, r.typ)
	return l
}

func (c *compiler) mismatch(op syntax.Word, l, r code.Type) {
	hint := ""
	switch {
	case op.Text == "/" && l == vector && r == float:
		hint = "; multiply it by 1 / x, or use /="
	case op.Text == "+=" && l == text:
		hint = "; write s = s + x"
	case op.Text == "&&" || op.Text == "||":
		hint = "; it takes floats and booleans, and !x makes a float of anything"
	case l == boolean || r == boolean:
		hint = "; test a boolean by itself, or assign it to a float first"
	case l.Kind == code.Entity && r == float && (op.Text == "==" || op.Text == "!="):
		hint = "; null is written $null_entity"
	}
	c.fail(op, "%s does not work on %s and %s%s", op.Text, article(l), article(r), hint)
}

// operate emits an instruction on two places.
func (c *compiler) operate(at syntax.Node, result code.Type, op code.Op, l, r value) value {
	return c.produce(at, result, code.Instruction{Op: op, B: c.inFrame(at, l).slot(), C: c.inFrame(at, r).slot()})
}

func (c *compiler) compare(op syntax.Word, l, r value) value {
	how := comparisons[op.Text]
	in := code.Instruction{Op: how.op, B: l.slot(), C: r.slot(), When: !how.denies}
	switch {
	case l.where == isConstant && r.where == isConstant:
		return constant(code.Truth(how.holds(l.number, r.number)))
	case r.where == isConstant:
		in.Op = how.withK
		in.K = r.number
	case l.where == isConstant:
		in.Op, in.B, in.K = how.mirrored, r.slot(), l.number
	case how.swaps:
		in.B, in.C = in.C, in.B
	}
	return c.produce(op, float, in)
}

func (c *compiler) calculate(op syntax.Word, l, r value) value {
	how := arithmetic[op.Text]
	if l.where == isConstant && r.where == isConstant {
		if how.op == code.Divide && r.number == 0 || how.op == code.Remainder && code.Whole(r.number) == 0 {
			c.fail(op, "this divides a constant by zero")
		}
		return constant(how.fold(l.number, r.number))
	}
	if l.where == isConstant && (how.op == code.Add || how.op == code.Multiply) {
		l, r = r, l
	}
	in := code.Instruction{B: l.slot(), K: r.number}
	switch isK := r.where == isConstant; {
	case isK && how.op == code.Add:
		in.Op = code.AddK
	case isK && how.op == code.Subtract:
		in.Op = code.AddK
		in.K = -r.number
	case isK && how.op == code.Multiply:
		in.Op = code.MultiplyK
	case isK && how.op == code.Divide && r.number != 0:
		in.Op = code.DivideK
	default:
		return c.operate(op, float, how.op, l, r)
	}
	return c.produce(op, float, in)
}
