package compile

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// comparison tells how to compile a comparison of two floats.
type comparison struct {
	// op compares two operands in the frame, which may have to be swapped. withK is the opcode for a constant on the
	// right, and mirrored is the opcode for a constant on the left.
	op, withK, mirrored code.Op
	swaps, negates      bool
	fold                func(a, b float32) bool
}

//nolint:lll // a table
var comparisons = map[string]*comparison{
	"<":  {code.Less, code.LessK, code.GreaterK, false, false, func(a, b float32) bool { return a < b }},
	"<=": {code.LessOrEqual, code.LessOrEqualK, code.GreaterOrEqualK, false, false, func(a, b float32) bool { return a <= b }},
	">":  {code.Less, code.GreaterK, code.LessK, true, false, func(a, b float32) bool { return a > b }},
	">=": {code.LessOrEqual, code.GreaterOrEqualK, code.LessOrEqualK, true, false, func(a, b float32) bool { return a >= b }},
	"==": {code.Equal, code.EqualK, code.EqualK, false, false, func(a, b float32) bool { return a == b }},
	"!=": {code.Equal, code.EqualK, code.EqualK, false, true, func(a, b float32) bool { return a != b }},
}

var equalities = map[code.Kind]code.Op{
	code.Vector: code.EqualVectors,
	code.String: code.EqualStrings,
	code.Entity: code.EqualEntities,
}

// arithmeticOps holds the other operators on two floats, each with the function that folds two constants.
var arithmeticOps = map[string]struct {
	op   code.Op
	fold func(a, b float32) float32
}{
	"+":  {code.Add, func(a, b float32) float32 { return a + b }},
	"-":  {code.Subtract, func(a, b float32) float32 { return a - b }},
	"*":  {code.Multiply, func(a, b float32) float32 { return a * b }},
	"/":  {code.Divide, func(a, b float32) float32 { return a / b }},
	"%":  {code.Remainder, func(a, b float32) float32 { return float32(code.ToInt32(a) % code.ToInt32(b)) }},
	"&":  {code.BitAnd, func(a, b float32) float32 { return float32(code.ToInt32(a) & code.ToInt32(b)) }},
	"|":  {code.BitOr, func(a, b float32) float32 { return float32(code.ToInt32(a) | code.ToInt32(b)) }},
	"&&": {code.And, func(a, b float32) float32 { return code.FromBool(a != 0 && b != 0) }},
	"||": {code.Or, func(a, b float32) float32 { return code.FromBool(a != 0 || b != 0) }},
}

func (c *compiler) binary(op syntax.Word, l, r value) value {
	isTruth := func(v value) bool { return v.typ == floatType || v.typ == booleanType }
	joins := func(a, b value) bool {
		return a.typ == stringType && (b.typ == stringType || b.typ == floatType || b.typ == vectorType)
	}
	switch both := func(t code.Type) bool { return l.typ == t && r.typ == t }; {
	case both(floatType) && comparisons[op.Text] != nil:
		return c.compare(op, l, r)
	case both(floatType), (op.Text == "&&" || op.Text == "||") && isTruth(l) && isTruth(r):
		return c.arithmetic(op, l, r)
	case (op.Text == "==" || op.Text == "!=") && l.typ.Kind == r.typ.Kind && equalities[l.typ.Kind] != 0:
		c.noteTest(l)
		c.noteTest(r)
		in := code.Instruction{Op: equalities[l.typ.Kind], B: l.slot(), C: r.slot(), When: op.Text == "=="}
		return c.produce(op, floatType, in)
	case op.Text == "+" && (joins(l, r) || joins(r, l)):
		joined := c.emitBinary(op, stringType, code.Concat, c.convert(op, l, stringType), c.convert(op, r, stringType))
		joined.reference = c.noteConcat(l, r)
		return joined
	case op.Text == "+" && both(vectorType):
		return c.emitBinary(op, vectorType, code.AddVectors, l, r)
	case op.Text == "-" && both(vectorType):
		return c.emitBinary(op, vectorType, code.SubtractVectors, l, r)
	case op.Text != "*":
	case both(vectorType):
		return c.emitBinary(op, floatType, code.Dot, l, r)
	case l.typ == floatType && r.typ == vectorType:
		return c.binary(op, r, l)
	case l.typ == vectorType && r.typ == floatType && r.storage == isConstant:
		return c.produce(op, vectorType, code.Instruction{Op: code.ScaleK, B: l.slot(), K: r.number})
	case l.typ == vectorType && r.typ == floatType:
		return c.emitBinary(op, vectorType, code.Scale, l, r)
	}
	c.failMismatch(op, l.typ, r.typ)
	return l
}

func (c *compiler) failMismatch(op syntax.Word, l, r code.Type) {
	hint := ""
	switch {
	case op.Text == "/" && l == vectorType && r == floatType:
		hint = "; multiply it by 1 / x, or use /="
	case op.Text == "+=" && l == stringType:
		hint = "; write s = s + x"
	case op.Text == "&&" || op.Text == "||":
		hint = "; it takes floats and booleans, and !x makes a float of anything"
	case l == booleanType || r == booleanType:
		hint = "; test a boolean by itself, or assign it to a float first"
	case l.Kind == code.Entity && r == floatType && (op.Text == "==" || op.Text == "!="):
		hint = "; null is written $null_entity"
	}
	c.fail(op, "%s does not work on %s and %s%s", op.Text, withArticle(l), withArticle(r), hint)
}

// emitBinary emits an instruction whose two operands are in the frame.
func (c *compiler) emitBinary(at syntax.Node, result code.Type, op code.Op, l, r value) value {
	return c.produce(at, result, code.Instruction{Op: op, B: c.materialize(at, l).slot(), C: c.materialize(at, r).slot()})
}

func (c *compiler) compare(op syntax.Word, l, r value) value {
	info := comparisons[op.Text]
	in := code.Instruction{Op: info.op, B: l.slot(), C: r.slot(), When: !info.negates}
	switch {
	case l.storage == isConstant && r.storage == isConstant:
		return constant(code.FromBool(info.fold(l.number, r.number)))
	case r.storage == isConstant:
		in.Op = info.withK
		in.K = r.number
	case l.storage == isConstant:
		in.Op = info.mirrored
		in.B = r.slot()
		in.K = l.number
	case info.swaps:
		in.B, in.C = in.C, in.B
	}
	return c.produce(op, floatType, in)
}

func (c *compiler) arithmetic(op syntax.Word, l, r value) value {
	info := arithmeticOps[op.Text]
	if l.storage == isConstant && r.storage == isConstant {
		if info.op == code.Divide && r.number == 0 || info.op == code.Remainder && code.ToInt32(r.number) == 0 {
			c.fail(op, "this divides a constant by zero")
		}
		return constant(info.fold(l.number, r.number))
	}
	if l.storage == isConstant && (info.op == code.Add || info.op == code.Multiply) {
		l, r = r, l
	}
	in := code.Instruction{B: l.slot(), K: r.number}
	switch isK := r.storage == isConstant; {
	case isK && info.op == code.Add:
		in.Op = code.AddK
	case isK && info.op == code.Subtract:
		in.Op = code.AddK
		in.K = -r.number
	case isK && info.op == code.Multiply:
		in.Op = code.MultiplyK
	case isK && info.op == code.Divide && r.number != 0:
		in.Op = code.DivideK
	default:
		return c.emitBinary(op, floatType, info.op, l, r)
	}
	return c.produce(op, floatType, in)
}
